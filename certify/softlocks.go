package certify

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A softlockSearch is what came of looking for softlocks.
type softlockSearch struct {
	// ways holds the tour's way to each softlock.
	ways []int
	// stuck holds the ground from which no way out was found, and no trap was proven.
	stuck []physics.Rect
	// searchRanOut and sweepRanOut say that those were cut short by their budgets.
	searchRanOut, sweepRanOut bool
}

// findSoftlocks adds the escapes to the certificate, or else the softlocks.
func (s *session) findSoftlocks() *softlockSearch {
	s.begin("looking for softlocks")
	c, found := s.Certificate, &softlockSearch{}
	var route *cert.Segment
	if len(c.Segments) > 0 {
		route = &c.Segments[0]
	}
	// One budget covers every sweep, as it will when they are checked.
	sweeper := sweep.New(s.ctx, s.w, physics.Fixed(c.Margin))
	var escapes []cert.Segment
	err := sweeper.Stages(s.closure, func(closure *sweep.Closure) error {
		search := prove.New(s.ctx, closure.World, 0, 0, witness.Escaping).SearchEscapes(closure, route)
		search.Run(s.scaled(brisk))
		found.ways = append(found.ways, s.findTraps(search, sweeper, closure.World)...)
		if closure.Rides {
			return nil
		}
		search.Run(s.scaled(dogged))
		found.searchRanOut = found.searchRanOut || search.RanOut()
		for _, span := range search.Stuck() {
			if ground := closure.World.On(span).Bounds(); !slices.Contains(found.stuck, ground) {
				found.stuck = append(found.stuck, ground)
			}
		}
		escapes = append(escapes, search.Escapes()...)
		return nil
	})
	found.sweepRanOut = err != nil || sweeper.Work.Spent()
	if _, why := s.softlockDoubt(found); why == "" && len(found.ways) == 0 {
		c.Escapes = escapes
	}
	return found
}

// softlockDoubt returns the first reason why there may be softlocks that were not found, or nothing.
func (s *session) softlockDoubt(found *softlockSearch) (at level.Point, why string) {
	switch start := s.w.Level.Start; {
	case len(found.stuck) > 0:
		at = middleOf(found.stuck[0].Pixels())
		where := s.at(at)
		if len(found.stuck) > 1 {
			where += fmt.Sprintf(", the first of %d such places", len(found.stuck))
		}
		why = "undecided whether a player can be stuck at " + where + ": no way out was found, and no trap was proven"
		return at, why + s.ifSearchRanOut(found.searchRanOut || found.sweepRanOut)
	case found.sweepRanOut:
		return start, "some softlocks are undecided: " + s.ranOut("the sweep")
	case len(s.closure.Wedges) > 0:
		at = pointOf(s.closure.Wedges[0])
		return at, "undecided whether a player can lodge between the steep slopes at " + s.at(at)
	case s.w.Wrap.Y != 0:
		return start, "undecided whether a player can fall for ever, since the level wraps from top to bottom"
	case s.closure.Rides:
		return start, "undecided whether a player can be stuck on or near a moving platform"
	}
	return at, ""
}

// reportUndecided says once what was shown neither way about getting stuck. Either search may be nil.
func (s *session) reportUndecided(softlocks *softlockSearch, left *stranding) {
	c := s.Certificate
	if softlocks != nil {
		// Whether a player can die in a dead end hardly matters.
		softlocks.stuck = slices.DeleteFunc(softlocks.stuck, func(ground physics.Rect) bool {
			return slices.ContainsFunc(c.DeadEnds, func(d cert.DeadEnd) bool { return meetsAny(d.Ground, ground) })
		})
		if at, why := s.softlockDoubt(softlocks); why != "" {
			s.find(Undecided, at, "%s", why)
			return
		}
	}
	if left != nil && len(c.DeadEnds)+len(c.Softlocks) == 0 {
		at, why := left.doubt()
		s.find(Undecided, at, "undecided whether there is a dead end at %s: %s%s", s.at(at), why, s.ifSearchRanOut(left.ranOut))
	}
}

func meetsAny(ground []level.Rect, r physics.Rect) bool {
	return slices.ContainsFunc(ground, func(g level.Rect) bool { return physics.FixedRect(g).Meets(r) })
}

// findTraps adds the softlocks among the ground of one stage that has no escape yet. It returns the tour's way to each.
func (s *session) findTraps(search *prove.EscapeSearch, sweeper *sweep.Sweeper, w *physics.World) (kept []int) {
	c := s.Certificate
	trapped := map[int32]int{}
	var traps []*sweep.Closure
	var ways []int
	free := newHavens(w.Stage, search.Ending())
	for _, span := range search.Stuck() {
		if _, known := trapped[span.Piece]; known {
			continue
		}
		way, at, reachable := s.toured().Stands(w.Stage, span.Piece)
		if !reachable {
			continue
		}
		sweeper.Enter(search.Gone())
		trap := free.sweepForTrap(sweeper, at, (*sweep.Closure).MayEnd)
		if trap == nil || trap.MayPlay() {
			continue
		}
		// A trap that leads into others is one softlock with them.
		for i := 0; i < len(trap.Ground) && trap.World.Stage == w.Stage; i++ {
			piece := trap.Ground[i].Piece
			other, known := trapped[piece]
			if known && other < len(traps) && traps[other] != nil && includesGround(trap, traps[other]) {
				traps[other] = nil
			}
			trapped[piece] = len(traps)
		}
		traps = append(traps, trap)
		ways = append(ways, way)
		search.GiveUp(trap)
	}
	for i, trap := range traps {
		if trap == nil {
			continue
		}
		// The same ground may trap a player at several stages.
		ground := drafting.Ground(trap)
		if !slices.ContainsFunc(c.Softlocks, func(s cert.Softlock) bool { return slices.Equal(s.Ground, ground) }) {
			kept = append(kept, ways[i])
			c.Softlocks = append(c.Softlocks, cert.Softlock{Ground: ground})
		}
	}
	return kept
}

func includesGround(outer, inner *sweep.Closure) bool {
	isOutside := func(span physics.Span) bool { return !slices.Contains(outer.Ground, span) }
	return !slices.ContainsFunc(inner.Ground, isOutside)
}

func (s *session) reportSoftlock(softlock *cert.Softlock) {
	at, how := s.w.Level.Start, "from the start"
	var path []level.Point
	if softlock.Node > 0 {
		way := s.Certificate.Ways[softlock.Node-1]
		at = middleOf(way.Exit.Rect)
		path = s.pathOf(s.Certificate.Ways, softlock.Node-1)
		how = s.howBy(&way)
	}
	s.find(Softlock, at, "softlock at %s: a player gets there %s, and can then neither win nor die", s.at(at), how)
	s.Findings[len(s.Findings)-1].Path = path
}
