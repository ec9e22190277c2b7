// Package softlock checks where a player can be stuck alive, or that there is no such place.
package softlock

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Escapes checks that no player with just the boosts of a closure's stage can be stuck alive: from
// anywhere on its ground, some escape wins, dies or takes one more boost, which can happen only so often.
// route is the first segment of a route that has been checked, or nil.
//
// A player who is not at rest gets there, or dies, by holding only down: friction and
// gravity see to that, unless there is a wedge, a moving platform, or the level wraps from top to bottom.
func Escapes(c *witness.Checker, escapes []cert.Segment, route *cert.Segment, closure *sweep.Closure) error {
	w := closure.World
	c.Purpose = witness.Escaping
	c.World = w
	if len(closure.Wedges) > 0 || w.Wrap.Y != 0 || closure.Rides {
		return claim.Reject(claim.Chain, w.Start.Box().Bounds(), "a player might lodge between steep slopes, ride a platform, or fall for ever")
	}
	e := &exits{
		Checker: c,
		stage:   w.Stage,
		shapes:  setting.Takeable(w.Level),
		nodes:   map[int]*node{},
		covered: map[int32][]physics.Span{},
	}
	if route != nil && LeadsHome(w) {
		home, err := c.DoorwayOf(route)
		if err != nil {
			return err
		}
		e.nodes[cert.Home] = &node{doorway: home}
	}
	for i := range slices.Backward(escapes) {
		if err := e.follow(i, &escapes[i]); err != nil {
			return err
		}
	}
	return e.covers(closure)
}

// exits is what is known of the ways out of one stage.
type exits struct {
	*witness.Checker
	stage  physics.Stage
	shapes map[string]int
	nodes  map[int]*node
	// covered is the union of the escapes' doorways, by piece.
	covered map[int32][]physics.Span
}

// A node is a doorway from which a way out has been shown.
type node struct {
	doorway witness.Doorway
	rank    int
}

// follow plays an escape, unless it is for another stage. Those after it in the list must have been followed.
func (e *exits) follow(index int, s *cert.Segment) error {
	with, err := witness.TakesOf(&cert.Segment{Takes: s.With}, e.shapes, nil)
	e.Work.Pay(work.Step, 1+len(with))
	gone := setting.Taken{}.With(with)
	if err == nil && e.Root.StageOf(gone.Has) != e.stage {
		return nil
	}
	if err != nil || len(with) != bits.OnesCount64(uint64(e.stage)) {
		return claim.InSegment(index, claim.Reject(claim.Chain, physics.FixedRect(s.Entry.Rect), "an escape may be with nothing but power-ups and keys"))
	}
	doorway, ends, err := e.PlayWhole(s, &witness.Visit{Gone: gone, Counters: witness.Counters{}.Lingered()}, nil)
	if err != nil {
		return claim.InSegment(index, err)
	}
	for _, to := range s.To {
		next := e.nodes[to]
		if next == nil || next.rank >= s.Rank {
			continue
		}
		ends, err = e.NotIn(&next.doorway, ends)
		if err != nil {
			return err
		}
	}
	if len(ends) > 0 || len(s.Takes) > 0 || e.nodes[s.From] != nil || !witness.AtRest(doorway.Carried) {
		const rule = "an escape must lead from rest at a node of its own to death, the goal or a later escape, and take nothing"
		return claim.InSegment(index, claim.Reject(claim.Chain, physics.FixedRect(s.Exit.Rect), rule))
	}
	e.nodes[s.From] = &node{doorway: doorway, rank: s.Rank}
	for _, span := range doorway.Spans {
		e.covered[span.Piece] = append(e.covered[span.Piece], span)
	}
	return nil
}

// covers checks that all of a closure's ground is in the doorway of some escape.
func (e *exits) covers(closure *sweep.Closure) error {
	for _, spans := range e.covered {
		slices.SortFunc(spans, func(a, b physics.Span) int { return cmp.Compare(a.X0, b.X0) })
	}
	for _, span := range closure.Ground {
		standing := physics.Box{Area: closure.World.On(span), Mode: e.World.Body.Standing(span.Piece, 0)}
		left, err := e.NotIn(&witness.Doorway{Spans: e.covered[span.Piece]}, []physics.Box{standing})
		if err != nil {
			return err
		}
		if len(left) > 0 {
			return claim.Reject(claim.Chain, left[0].Bounds(), "no escape leaves this ground")
		}
	}
	return nil
}

// LeadsHome reports whether a route can be played again from its beginning by a player at this stage,
// whichever targets are gone and however much time has passed.
func LeadsHome(w *physics.World) bool {
	mayBounce := w.Body.Bounce != 0 && len(w.Targets) > 0
	keepsCount := w.Health != 0 || w.Fatigue.Steps != 0 || len(w.Roamers) > 0
	return w.Stage == 0 && !mayBounce && !keepsCount
}
