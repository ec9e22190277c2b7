package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// keepsOff checks that a box is clear of each item that acts, unless the segment takes it.
// Otherwise a run could take it unseen, and later be counted on to find it there.
func (c *Checker) keepsOff(t *tracked) error {
	reach := c.World.Body.HalfWidth + c.Margin
	items := c.Near(c.World.Items, t.X0-reach, t.X1+reach)
	for i := range items {
		z := &items[i]
		if !z.Acts() || c.run.isTaken(t, z.Shape) || slices.Contains(c.run.items, z) {
			continue
		}
		if !t.Within(c.World.Body.Touching(z.Rect).Grown(c.Margin)).Empty() {
			return claim.Reject(claim.Reach, t.Bounds(), "a run may take %q, which the segment does not claim", c.ID(z))
		}
	}
	return nil
}

// meetTargets follows a box past the targets near its motion, from the one at
// index first. The only contact allowed is a sure landing on a target that the
// segment claims to take.
func (c *Checker) meetTargets(next *pool, t tracked, m *physics.Motion, first int) error {
	b := &c.World.Body
	reach := c.World.Body.HalfWidth + c.Margin
	targets := c.World.Targets.Near(min(m.From.X0, m.X0)-reach, max(m.From.X1, m.X1)+reach)
	c.Work.Pay(work.Lookup, len(targets))
	for i := first; i < len(targets) && !t.Empty(); i++ {
		z := &targets[i]
		from := m.From
		move := m.Impact
		bit := c.run.bit(z.Shape)
		matters := bit != 0 || z.Harmful || z.Acts() || b.Bounce != 0
		if !matters || c.run.isTaken(&t, z.Shape) {
			continue
		}
		if before, after, ok := t.offsets(z.Mover); ok {
			// From here on the target stands where the tick leaves it, and the body's start moves with it.
			by := after.Minus(before)
			z = &physics.Zone{Rect: z.Home.Moved(after), Shape: z.Shape}
			from = from.Moved(by.X, by.Y)
			move = move.Minus(by)
		}
		if min(from.Bounds().Y0, t.Bounds().Y0) >= z.Y1 || b.Gap(z, from, t.Area, c.Margin) >= c.Margin {
			continue
		}
		falling := m.Contact == 0 && !m.Stands() && m.Impact.Y < 0 && move.Y < 0 && z.Mover == nil
		low := t.Below(physics.Level(z.Y1 - 1))
		if falling && low.Empty() {
			continue
		}
		// A state that began the tick under the top must have been inside the target,
		// where only an earlier landing can have put it. From beside it, it runs into the side.
		inside := b.Touching(z.Rect)
		under := low.Moved(-move.X, -move.Y).Below(physics.Level(z.Y1 - 1))
		top := inside.Grown(-c.Margin)
		sideways := !under.Empty() && (under.X0 < inside.X0 || under.X1 > inside.X1)
		onTop := top.X0 <= low.X0 && low.X1 <= top.X1 && top.Y0 <= low.Bounds().Y0
		if bit == 0 || !falling || sideways || !onTop {
			return claim.Reject(claim.Reach, t.Bounds(), "a run meets the target %q other than by a claimed, sure landing", c.ID(z))
		}
		landed := t
		landed.Box = physics.Box{Area: low, Mode: b.Bounced(t.Mode)}
		landed.taken = t.taken | bit
		if err := c.meetTargets(next, landed, m, i+1); err != nil {
			return err
		}
		// The top may be lower by the margin, so some states both land and go on.
		t.Area = t.Above(physics.Level(z.Y1 - c.Margin))
	}
	c.meetItems(next, t, 0)
	return c.Work.Check(t.Bounds())
}

// meetItems marks the states that surely touch the items that the segment claims to take.
// Those within the margin of one that acts go on both with it and without.
func (c *Checker) meetItems(next *pool, t tracked, first int) {
	for i := first; i < len(c.run.items) && !t.Empty(); i++ {
		z := c.run.items[i]
		touching := c.World.Body.Touching(z.Rect).Grown(-c.Margin)
		bit := c.run.bit(z.Shape)
		near := touching
		if z.Acts() {
			near = touching.Grown(2 * c.Margin)
		}
		if t.taken&bit != 0 || !near.Meets(t.Bounds()) || c.Work.Spent() {
			continue
		}
		missed := t
		for _, missed.Area = range t.Outside(nil, touching) {
			c.Work.Pay(work.Step, 1)
			c.meetItems(next, missed, i+1)
		}
		t.Area = t.Within(near)
		t.taken |= bit
		t.take(z)
	}
	c.meetGoals(next, t, 0)
}

// meetGoals drops the states that have surely won, and pools the rest.
func (c *Checker) meetGoals(next *pool, t tracked, first int) {
	if t.Empty() {
		return
	}
	if c.run.mayWin && t.taken == c.run.all && !c.Work.Spent() {
		goals := c.World.Goals.Near(t.X0-c.World.Body.HalfWidth, t.X1+c.World.Body.HalfWidth)
		c.Work.Pay(work.Lookup, len(goals))
		for i := first; i < len(goals); i++ {
			// A run may end as soon as it touches the goal, and must once it is the margin inside.
			touching := c.World.Body.Touching(goals[i].Rect)
			if ending := t.Within(touching); !ending.Empty() {
				c.run.Exit = c.run.Exit.Union(ending.Bounds())
			}
			touching = touching.Grown(-c.Margin)
			if t.Within(touching).Empty() {
				continue
			}
			c.run.Ticks = max(c.run.Ticks, int(t.ticks))
			for _, t.Area = range t.Outside(nil, touching) {
				c.Work.Pay(work.Step, 1)
				c.meetGoals(next, t, i+1)
			}
			return
		}
	}
	if c.World.Wrap == (physics.Vec{}) {
		c.keep(next, &t)
		return
	}
	c.boxes = c.World.Wrapped(c.boxes[:0], t.Box)
	for _, t.Box = range c.boxes {
		c.keep(next, &t)
	}
}
