package certify

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/repair"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// blameKeylessDoor reports a door whose key is not in the level, if nothing rules out a win once it is gone.
// What such a door shuts off may be only a power-up, or a way back, and the player is then stopped somewhere else.
func (s *session) blameKeylessDoor(lead string) bool {
	const mostTries = 4
	l, tries := s.w.Level, 0
	things := setting.Takeable(l)
	for i := range l.Shapes {
		door := &l.Shapes[i]
		if _, hasKey := things[door.Key]; door.Kind != level.Door || hasKey || tries == mostTries {
			continue
		}
		tries++
		open := *l
		open.Shapes = slices.Delete(slices.Clone(l.Shapes), i, i+1)
		if !s.mayBeWon(&open) {
			continue
		}
		at := middleOf(door.Bounds())
		s.find(Blocked, at, "%s: progress stops at %s: %s", lead, s.at(at), s.lockOf(door))
		if s.asked.Diagnose && s.tryRepair(&repair.Game{Level: open, Player: s.f.Player}, repair.Utmost).Proven {
			s.offer(fmt.Sprintf("take away the door %q", door.ID), &open, &s.f.Player)
		}
		return true
	}
	return false
}

// mayBeWon reports whether a changed level escapes the kind of refutation that the session's has met.
func (s *session) mayBeWon(l *level.Level) bool {
	w, err := physics.NewWorld(l, &s.f.Player)
	if err != nil {
		return false
	}
	margin := physics.Fixed(s.Certificate.Margin)
	sweeper := sweep.New(s.ctx, w, margin)
	var closure *sweep.Closure
	if s.Certificate.RunUps {
		closure, err = sweeper.SweepWithRunUps((*sweep.Closure).MayWin)
	} else {
		closure, err = sweeper.Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
	}
	return err == nil && closure.MayWin() && (s.Certificate.Argument == nil || argue.Against(s.ctx, w, margin) == nil)
}
