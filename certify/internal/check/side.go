package check

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Purpose is what segments are played for.
type Purpose uint8

// The purposes.
const (
	// Winning: every run stays alive.
	Winning Purpose = iota
	// Visiting: every run also keeps off the goals, which might end it.
	Visiting
	// Escaping: a run may as well die as win, and any target may be there or gone.
	Escaping
)

// carry takes a motion's states through all that they touch, and into next.
func (c *Checker) carry(next *pool, t tracked, m *physics.Motion) error {
	if c.Purpose == Escaping {
		return c.escape(next, t, m)
	}
	if err := c.staysSafe(m); err != nil {
		return err
	}
	if c.Purpose == Visiting {
		for _, goal := range c.near(c.w.Goals, m.X0-c.w.Body.HalfWidth, m.X1+c.w.Body.HalfWidth) {
			if !m.Within(c.w.Body.Touching(goal.Rect)).Empty() {
				return reject(ClaimReach, m.Bounds(), "a run touches a goal on its way")
			}
		}
	}
	if len(c.w.Targets)+len(c.run.items) == 0 {
		c.meetGoals(next, t, 0)
		return nil
	}
	return c.meetTargets(next, t, m, 0)
}

// escape drops the states that surely die. Those that only might are followed
// as if they lived, which is the harder case.
func (c *Checker) escape(next *pool, t tracked, m *physics.Motion) error {
	b, swept := &c.w.Body, m.Bounds().Union(m.From.Bounds())
	if m.Contact&physics.Glanced != 0 {
		return reject(ClaimReach, swept, "a run glances off a slope, which engines do not agree on")
	}
	// An approach is walked both ways, so either end of its motions may be the one above a target.
	for targets, i := c.near(c.w.Targets, swept.X0-b.HalfWidth, swept.X1+b.HalfWidth), 0; b.Bounce > 0 && i < len(targets); i++ {
		if z := &targets[i]; swept.Y1 >= z.Y1 && b.Gap(z, m.From, m.Area, 0) < 0 {
			return reject(ClaimReach, swept, "a run may or may not bounce on the target %q", c.w.Level.Shapes[z.Shape].ID)
		}
	}
	var buffer [4]physics.Area
	for _, t.Area = range c.survivors(buffer[:0], t.Within(c.w.Alive)) {
		c.meetGoals(next, t, 0)
	}
	return c.spend(1, swept)
}

// A Visit is where a way ends, and what it has taken by then.
type Visit struct {
	States []physics.Box
	Gone   Taken
}

// Ways checks a tree of segments that grows from node 0, the start, and returns its nodes.
func (c *Checker) Ways(ways []cert.Segment) (map[int]Visit, error) {
	c.Purpose = Visiting
	settled, err := c.Settle()
	if err != nil {
		return nil, err
	}
	visits, shapes := map[int]Visit{0: {States: slices.Clone(settled)}}, Takeable(c.w.Level)
	for i := range ways {
		if err := c.way(&ways[i], visits, shapes); err != nil {
			return nil, inSegment(i, err)
		}
	}
	return visits, nil
}

func (c *Checker) way(s *cert.Segment, visits map[int]Visit, shapes map[string]int) error {
	from, known := visits[s.From]
	if !known || len(s.To) != 1 || visits[s.To[0]].States != nil {
		return reject(ClaimChain, physics.FixedRect(s.Entry.Rect), "a way must lead from an earlier node to one new one")
	}
	takes, err := takesOf(s, shapes, from.Gone)
	if err != nil {
		return err
	}
	d, ends, err := c.playWhole(s, from.Gone, takes)
	if err != nil {
		return err
	}
	outside, err := c.notIn(&d, from.States)
	if err != nil {
		return err
	}
	if len(outside) > 0 {
		return reject(ClaimChain, outside[0].Bounds(), "node %d is not in its entry", s.From)
	}
	visits[s.To[0]] = Visit{slices.Clone(ends), from.Gone.With(takes)}
	return nil
}

// playWhole checks all of a segment's own claims, and returns its doorway and where it ends.
func (c *Checker) playWhole(s *cert.Segment, gone Taken, takes []int) (doorway, []physics.Box, error) {
	d, err := c.doorwayOf(s)
	if err == nil {
		err = c.approachIsSafe(s, &d, gone)
	}
	if err != nil {
		return d, nil, err
	}
	figures, ends, err := c.Play(s, gone, takes)
	if err == nil {
		err = c.compare(s, &figures, ends)
	}
	return d, ends, err
}

// Draft plays a segment with its approach, as the checks of a whole certificate will, but compares no figures.
func (c *Checker) Draft(s *cert.Segment, gone Taken, takes []int) (Figures, []physics.Box, error) {
	figures, ends, err := c.playDraft(s, gone, takes)
	if err != nil || s.Approach == (level.Rect{}) {
		return figures, ends, err
	}
	d, err := c.doorwayOf(s)
	if err == nil {
		err = c.approachIsSafe(s, &d, gone)
	}
	return figures, ends, err
}

func (d *doorway) allOutside(states []physics.Box) (outside []physics.Box) {
	for _, b := range states {
		outside = d.outside(outside, b)
	}
	return outside
}

// notIn returns the parts of the states that are outside a doorway, if the budget allows.
func (c *Checker) notIn(d *doorway, states []physics.Box) ([]physics.Box, error) {
	if err := c.spend(1+len(states)*len(d.spans)/16, c.w.Start.Box().Bounds()); err != nil {
		return nil, err
	}
	return d.allOutside(states), nil
}

// Escapes checks that no player can be stuck alive: from anywhere on the ground
// of the start's closure, some escape wins or dies. route is the first segment
// of a route that has been checked, or nil.
//
// A player who is not at rest gets there, or dies, by holding only down: friction
// and gravity see to that, unless there is a wedge or the level wraps from top to bottom.
func (c *Checker) Escapes(escapes []cert.Segment, route *cert.Segment, closure *Closure) error {
	c.Purpose = Escaping
	if start := c.w.Start.Box().Bounds(); len(closure.Wedges) > 0 || c.w.Wrap.Y != 0 {
		return reject(ClaimChain, start, "a player might lodge between steep slopes, or fall for ever")
	}
	// A route works whichever targets are gone, so long as none of them bounces the player.
	doorways, ranks := map[int]*doorway{}, map[int]int{}
	if route != nil && (c.w.Body.Bounce == 0 || len(c.w.Targets) == 0) {
		home, err := c.doorwayOf(route)
		if err != nil {
			return err
		}
		doorways[cert.Home], ranks[cert.Home] = &home, 0
	}
	// covered is the union of the doorways, by piece.
	covered := map[int32][]physics.Span{}
	for i, s := range slices.Backward(escapes) {
		d, ends, err := c.playWhole(&s, nil, nil)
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
		if len(ends) > 0 || len(s.Takes) > 0 || doorways[s.From] != nil || d.vx != 0 {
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
		b := physics.Box{Area: c.w.On(span), Mode: c.w.Body.Standing(span.Piece, 0)}
		if left, err := c.notIn(&doorway{spans: covered[span.Piece]}, []physics.Box{b}); err != nil {
			return err
		} else if len(left) > 0 {
			return reject(ClaimChain, left[0].Bounds(), "no escape leaves this ground")
		}
	}
	return nil
}

// Holds checks that a certificate lists all the ground of a closure.
func (c *Checker) Holds(listed []level.Rect, closure *Closure) error {
	rects := make([]physics.Rect, len(listed))
	for i, r := range listed {
		rects[i] = physics.FixedRect(r)
	}
	for _, span := range closure.Ground {
		ground := c.w.On(span).Bounds()
		if !slices.ContainsFunc(rects, func(r physics.Rect) bool { return r.Contains(ground) }) {
			return reject(ClaimClosed, ground, "the player may get to ground that is not listed")
		}
		if err := c.spend(len(rects)/32, ground); err != nil {
			return err
		}
	}
	return nil
}
