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
	c.Purpose, c.World = witness.Escaping, closure.World
	if start := c.World.Start.Box().Bounds(); len(closure.Wedges) > 0 || c.World.Wrap.Y != 0 || closure.Rides {
		return claim.Reject(claim.Chain, start, "a player might lodge between steep slopes, ride a platform, or fall for ever")
	}
	doorways, ranks := map[int]*witness.Doorway{}, map[int]int{}
	if route != nil && LeadsHome(c.World) {
		home, err := c.DoorwayOf(route)
		if err != nil {
			return err
		}
		doorways[cert.Home], ranks[cert.Home] = &home, 0
	}
	// covered is the union of the doorways, by piece.
	covered, shapes := map[int32][]physics.Span{}, setting.Takeable(c.World.Level)
	for i, s := range slices.Backward(escapes) {
		with, err := witness.TakesOf(&cert.Segment{Takes: s.With}, shapes, nil)
		from := witness.Visit{Gone: setting.Taken{}.With(with), Counters: witness.Counters{}.Lingered()}
		c.Work.Pay(work.Step, 1+len(with))
		if err == nil && c.Root.StageOf(from.Gone.Has) != closure.World.Stage {
			continue
		}
		if err != nil || len(with) != bits.OnesCount64(uint64(closure.World.Stage)) {
			return claim.InSegment(i, claim.Reject(claim.Chain, physics.FixedRect(s.Entry.Rect), "an escape may be with nothing but power-ups and keys"))
		}
		d, ends, err := c.PlayWhole(&s, &from, nil)
		if err != nil {
			return claim.InSegment(i, err)
		}
		for _, to := range s.To {
			if next := doorways[to]; next != nil && ranks[to] < s.Rank {
				if ends, err = c.NotIn(next, ends); err != nil {
					return err
				}
			}
		}
		if len(ends) > 0 || len(s.Takes) > 0 || doorways[s.From] != nil || !witness.AtRest(d.Carried) {
			return claim.InSegment(i, claim.Reject(claim.Chain, physics.FixedRect(s.Exit.Rect), "an escape must lead from rest at a node of its own to death, the goal or a later escape, and take nothing"))
		}
		doorways[s.From], ranks[s.From] = &d, s.Rank
		for _, span := range d.Spans {
			covered[span.Piece] = append(covered[span.Piece], span)
		}
	}
	for _, spans := range covered {
		slices.SortFunc(spans, func(a, b physics.Span) int { return cmp.Compare(a.X0, b.X0) })
	}
	for _, span := range closure.Ground {
		b := physics.Box{Area: closure.World.On(span), Mode: c.World.Body.Standing(span.Piece, 0)}
		if left, err := c.NotIn(&witness.Doorway{Spans: covered[span.Piece]}, []physics.Box{b}); err != nil {
			return err
		} else if len(left) > 0 {
			return claim.Reject(claim.Chain, left[0].Bounds(), "no escape leaves this ground")
		}
	}
	return nil
}

// LeadsHome reports whether a route can be played again from its beginning by a player at this stage,
// whichever targets are gone and however much time has passed.
func LeadsHome(w *physics.World) bool {
	return w.Stage == 0 && (w.Body.Bounce == 0 || len(w.Targets) == 0) && w.Health == 0 && w.Fatigue.Steps == 0 && len(w.Roamers) == 0
}
