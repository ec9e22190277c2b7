package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// findSoftlocks adds the escapes to the certificate, or else the softlocks. It returns the tour's way to each.
func (s *session) findSoftlocks(toured func() *prove.Tour) (ways []int) {
	c, before := s.Certificate, len(s.Findings)
	var route *cert.Segment
	if len(c.Segments) > 0 {
		route = &c.Segments[0]
	}
	// One budget covers every sweep, as it will when they are checked.
	sweeper := check.New(s.ctx, s.w, 0, physics.Fixed(c.Margin))
	var escapes []cert.Segment
	err := sweeper.Stages(s.closure, func(closure *check.Closure) error {
		exodus := prove.New(s.ctx, closure.World, 0, 0, check.Escaping).Exodus(closure, route)
		exodus.Run(s.scaled(brisk))
		ways = append(ways, s.findTraps(exodus, sweeper, closure.World, toured)...)
		if closure.Rides {
			return nil
		}
		exodus.Run(s.scaled(dogged))
		for _, span := range exodus.Stuck() {
			at := middleOf(closure.World.On(span).Bounds().Pixels())
			if !slices.ContainsFunc(s.Findings[before:], func(f Finding) bool { return f.X == at.X && f.Y == at.Y }) {
				s.find(Undecided, at, "undecided whether a player can be stuck at %s: no way out was found, and no trap was proven", s.at(at))
			}
		}
		escapes = append(escapes, exodus.Escapes()...)
		return nil
	})
	if err != nil {
		s.find(Undecided, s.w.Level.Start, "some softlocks are undecided: there is too much to sweep within the budget")
	}
	for _, wedge := range s.closure.Wedges {
		s.find(Undecided, pointOf(wedge), "undecided whether a player can lodge between the steep slopes at %s", s.at(pointOf(wedge)))
	}
	if s.w.Wrap.Y != 0 {
		s.find(Undecided, s.w.Level.Start, "undecided whether a player can fall for ever, since the level wraps from top to bottom")
	}
	if s.closure.Rides {
		s.find(Undecided, s.w.Level.Start, "undecided whether a player can be stuck on or near a moving platform")
	}
	if len(ways) == 0 && len(s.Findings) == before {
		c.Escapes = escapes
	}
	return ways
}

// findTraps adds the softlocks among the ground of one stage that has no escape yet. It returns the tour's way to each.
func (s *session) findTraps(exodus *prove.Exodus, sweeper *check.Checker, w *physics.World, toured func() *prove.Tour) (kept []int) {
	c := s.Certificate
	trapped := map[int32]int{}
	var traps []*check.Closure
	var ways []int
	for _, span := range exodus.Stuck() {
		if _, known := trapped[span.Piece]; known {
			continue
		}
		way, at, reachable := toured().Stands(w.Stage, span.Piece)
		if !reachable {
			continue
		}
		sweeper.Enter(exodus.Gone())
		trap, err := sweeper.Sweep([]physics.Box{at}, mayEnd)
		if err != nil || mayEnd(trap) || trap.MayPlay() {
			continue
		}
		// A trap that leads into others is one softlock with them.
		for i := 0; i < len(trap.Ground) && trap.World.Stage == w.Stage; i++ {
			piece := trap.Ground[i].Piece
			if other, known := trapped[piece]; known && other < len(traps) && traps[other] != nil && !slices.ContainsFunc(traps[other].Ground, func(g physics.Span) bool { return !slices.Contains(trap.Ground, g) }) {
				traps[other] = nil
			}
			trapped[piece] = len(traps)
		}
		traps, ways = append(traps, trap), append(ways, way)
		exodus.GiveUp(trap)
	}
	for i, trap := range traps {
		if trap == nil {
			continue
		}
		// The same ground may trap a player at several stages.
		if ground := listed(trap); !slices.ContainsFunc(c.Softlocks, func(s cert.Softlock) bool { return slices.Equal(s.Ground, ground) }) {
			kept, c.Softlocks = append(kept, ways[i]), append(c.Softlocks, cert.Softlock{Ground: ground})
		}
	}
	return kept
}

func (s *session) reportSoftlock(softlock *cert.Softlock) {
	at, how := s.w.Level.Start, "from the start"
	var path []level.Point
	if softlock.Node > 0 {
		way := s.Certificate.Ways[softlock.Node-1]
		at, path = middleOf(way.Exit.Rect), s.pathOf(s.Certificate.Ways, softlock.Node-1)
		how = s.howBy(&way)
	}
	s.find(Softlock, at, "softlock at %s: a player gets there %s, and can then neither win nor die%s", s.at(at), how, s.unlessHelped())
	s.Findings[len(s.Findings)-1].Path = path
}
