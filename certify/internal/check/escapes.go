package check

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// escape drops the states that surely die, or take a boost. Those that only might die
// are followed as if they lived, which is the harder case.
func (c *Checker) escape(next *pool, t tracked, m *physics.Motion) error {
	b, swept := &c.w.Body, m.Bounds().Union(m.From.Bounds())
	if m.Contact&physics.Glanced != 0 {
		return reject(ClaimReach, swept, "a run glances off a slope, which engines do not agree on")
	}
	var buffer [4]physics.Area
	parts := c.survivors(buffer[:0], t.Within(c.w.Alive))
	drop := func(z *physics.Zone) {
		var rest []physics.Area
		for _, part := range parts {
			rest = part.Outside(rest, b.Touching(z.Rect))
		}
		parts, c.Work = rest, c.Work-len(parts)
	}
	for targets, i := c.near(c.w.Targets, swept.X0-b.HalfWidth, swept.X1+b.HalfWidth), 0; i < len(targets) && c.Work >= 0; i++ {
		// The stage says whether a key is there. An approach is walked both ways, so either end of its motions may be the one above a target.
		switch z := &targets[i]; {
		case z.Boost&^c.w.Stage != 0 && z.Mover == nil && m.From.Bounds().Y0 >= z.Y1:
			drop(z)
		case z.Boost == 0 && b.Bounce > 0 && swept.Y1 >= z.Sill() && b.Gap(z, m.From, m.Area, 0) < 0:
			return reject(ClaimReach, swept, "a run may or may not land on the target %q", c.id(z))
		}
	}
	for items, i := c.near(c.w.Items, swept.X0-b.HalfWidth, swept.X1+b.HalfWidth), 0; i < len(items) && c.Work >= 0; i++ {
		if items[i].Boost&^c.w.Stage != 0 {
			drop(&items[i])
		}
	}
	for _, t.Area = range parts {
		c.meetGoals(next, t, 0)
	}
	return c.spend(1, swept)
}

// Stages yields each set of boosts that a player might have, with the closure of the start for one who has no others.
// first, if not nil, is the closure for a level that has no boosts.
func (c *Checker) Stages(first *Closure, yield func(*Closure) error) error {
	stages := []physics.Stage{0}
	for i := 0; i < len(stages); i++ {
		closure, err := first, c.spend(len(stages), c.root.Start.Box().Bounds())
		if err == nil && (closure == nil || len(c.root.Boosts) > 0) {
			closure, err = c.SweepStage(stages[i])
		}
		if err == nil {
			err = yield(closure)
		}
		if err != nil {
			return err
		}
		for boost := range c.root.Boosts {
			if more := stages[i] | closure.Boosts&(1<<boost); !slices.Contains(stages, more) {
				stages = append(stages, more)
			}
		}
	}
	return nil
}

// Escapes checks that no player with just the boosts of a closure's stage can be stuck alive: from
// anywhere on its ground, some escape wins, dies or takes one more boost, which can happen only so often.
// route is the first segment of a route that has been checked, or nil.
//
// A player who is not at rest gets there, or dies, by holding only down: friction and
// gravity see to that, unless there is a wedge, a moving platform, or the level wraps from top to bottom.
func (c *Checker) Escapes(escapes []cert.Segment, route *cert.Segment, closure *Closure) error {
	c.Purpose, c.w = Escaping, closure.World
	if start := c.w.Start.Box().Bounds(); len(closure.Wedges) > 0 || c.w.Wrap.Y != 0 || closure.Rides {
		return reject(ClaimChain, start, "a player might lodge between steep slopes, ride a platform, or fall for ever")
	}
	doorways, ranks := map[int]*doorway{}, map[int]int{}
	if route != nil && LeadsHome(c.w) {
		home, err := c.doorwayOf(route)
		if err != nil {
			return err
		}
		doorways[cert.Home], ranks[cert.Home] = &home, 0
	}
	// covered is the union of the doorways, by piece.
	covered, shapes := map[int32][]physics.Span{}, Takeable(c.w.Level)
	for i, s := range slices.Backward(escapes) {
		with, err := takesOf(&cert.Segment{Takes: s.With}, shapes, nil)
		from := Visit{Gone: Taken{}.With(with), Counters: Counters{}.Lingered()}
		if c.Work -= 1 + len(with); err == nil && c.root.StageOf(from.Gone.Has) != closure.World.Stage {
			continue
		}
		if err != nil || len(with) != bits.OnesCount64(uint64(closure.World.Stage)) {
			return inSegment(i, reject(ClaimChain, physics.FixedRect(s.Entry.Rect), "an escape may be with nothing but power-ups and keys"))
		}
		d, ends, err := c.playWhole(&s, &from, nil)
		if err != nil {
			return inSegment(i, err)
		}
		for _, to := range s.To {
			if next := doorways[to]; next != nil && ranks[to] < s.Rank {
				if ends, err = c.notIn(next, ends); err != nil {
					return err
				}
			}
		}
		if len(ends) > 0 || len(s.Takes) > 0 || doorways[s.From] != nil || d.carried != atRest {
			return inSegment(i, reject(ClaimChain, physics.FixedRect(s.Exit.Rect), "an escape must lead from rest at a node of its own to death, the goal or a later escape, and take nothing"))
		}
		doorways[s.From], ranks[s.From] = &d, s.Rank
		for _, span := range d.spans {
			covered[span.Piece] = append(covered[span.Piece], span)
		}
	}
	for _, spans := range covered {
		slices.SortFunc(spans, func(a, b physics.Span) int { return cmp.Compare(a.X0, b.X0) })
	}
	for _, span := range closure.Ground {
		b := physics.Box{Area: closure.World.On(span), Mode: c.w.Body.Standing(span.Piece, 0)}
		if left, err := c.notIn(&doorway{spans: covered[span.Piece]}, []physics.Box{b}); err != nil {
			return err
		} else if len(left) > 0 {
			return reject(ClaimChain, left[0].Bounds(), "no escape leaves this ground")
		}
	}
	return nil
}

// LeadsHome reports whether a route can be played again from its beginning by a player at this stage,
// whichever targets are gone and however much time has passed.
func LeadsHome(w *physics.World) bool {
	return w.Stage == 0 && (w.Body.Bounce == 0 || len(w.Targets) == 0) && w.Health == 0 && w.Fatigue.Steps == 0 && len(w.Roamers) == 0
}
