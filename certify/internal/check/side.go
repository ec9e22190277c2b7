package check

import (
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
func (c *Checker) carry(next *pool, t *tracked, m *physics.Motion) error {
	if len(c.w.Fills) > 0 {
		if err := c.avoidsFills(m); err != nil {
			return err
		}
	}
	if c.margin > 0 && len(c.w.Snags) > 0 {
		if err := c.avoidsSnags(m); err != nil {
			return err
		}
	}
	if c.Purpose == Escaping {
		return c.escape(next, *t, m)
	}
	if err := c.staysSafe(t, m); err != nil {
		return err
	}
	if c.alone(min(m.From.X0, m.X0), max(m.From.X1, m.X1)) {
		c.keep(next, t)
		return nil
	}
	if c.w.HasActing {
		if err := c.keepsOff(t); err != nil {
			return err
		}
	}
	if c.Purpose == Visiting {
		for _, goal := range c.near(c.w.Goals, m.X0-c.w.Body.HalfWidth, m.X1+c.w.Body.HalfWidth) {
			if !m.Within(c.w.Body.Touching(goal.Rect)).Empty() {
				return reject(ClaimReach, m.Bounds(), "a run touches a goal on its way")
			}
		}
	}
	if len(c.w.Targets)+len(c.run.items) == 0 {
		c.meetGoals(next, *t, 0)
		return nil
	}
	return c.meetTargets(next, *t, m, 0)
}

// A Visit is where a way ends, and what it has taken by then.
type Visit struct {
	States []physics.Box
	Gone   Taken
	Counters
}

// Ways checks a tree of segments that grows from node 0, the start, and returns its nodes.
func (c *Checker) Ways(ways []cert.Segment) (map[int]Visit, error) {
	c.Purpose = Visiting
	settled, err := c.Settle()
	if err != nil {
		return nil, err
	}
	visits, shapes := map[int]Visit{0: {States: slices.Clone(settled), Counters: c.Before}}, Takeable(c.w.Level)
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
	d, ends, err := c.playWhole(s, &from, takes)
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
	visits[s.To[0]] = Visit{slices.Clone(ends), from.Gone.With(takes), c.run.After}
	return nil
}

// playWhole checks all of a segment's own claims, and returns its doorway and where it ends.
func (c *Checker) playWhole(s *cert.Segment, from *Visit, takes []int) (doorway, []physics.Box, error) {
	c.Enter(from.Gone)
	d, err := c.doorwayOf(s)
	if err == nil {
		c.Before = d.entering(from.States, from.Counters)
		err = c.approachIsSafe(s, &d, from.Gone)
	}
	if err != nil {
		return d, nil, err
	}
	figures, ends, err := c.Play(s, from.Gone, takes)
	if err == nil {
		err = c.compare(s, &figures, ends)
	}
	return d, ends, err
}

// Draft plays a segment with its approach, as the checks of a whole certificate will, but compares no figures.
func (c *Checker) Draft(s *cert.Segment, gone Taken, takes []int) (Figures, []physics.Box, error) {
	figures, ends, err := c.Play(s, gone, takes)
	if err != nil || s.Approach == (level.Rect{}) {
		return figures, ends, err
	}
	// Walking the approach uses the space that holds them.
	ends = slices.Clone(ends)
	c.Enter(gone)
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
