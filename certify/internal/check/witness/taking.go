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
	items := c.NearRect(c.World.Items, c.World.Body.Covering(t.Bounds()).Grown(c.Margin))
	for i := range items {
		z := &items[i]
		isThis := func(claimed *physics.Zone) bool { return claimed.Index == z.Index }
		if !z.Acts() || c.run.isTaken(t, z.Shape) || slices.ContainsFunc(c.run.items, isThis) {
			continue
		}
		if !t.Within(c.World.Body.Touching(z.Rect).Grown(c.Margin)).Empty() {
			return claim.Reject(claim.Reach, t.Bounds(), "a run may take %q, which the segment does not claim", c.ID(z))
		}
	}
	return nil
}

// meetTargets follows a box past some targets near its motion. The only contact allowed
// is a sure landing on a target that the segment claims to take. Like the steps after it, it uses up the box.
func (c *Checker) meetTargets(next *pool, t *tracked, m *physics.Motion, targets physics.Zones) error {
	b := &c.World.Body
	for i := 0; i < len(targets) && !t.Empty(); i++ {
		z := &targets[i]
		from := m.From
		move := m.Impact
		bit := c.run.bit(z.Shape)
		matters := bit != 0 || z.Harmful || z.Acts() || b.Bounce != 0
		if !matters || c.run.isTaken(t, z.Shape) {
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
		landed := *t
		landed.Box = physics.Box{Area: low, Mode: b.Bounced(t.Mode)}
		landed.taken = t.taken | bit
		c.Work.Pay(work.Lookup, len(targets))
		if err := c.meetTargets(next, &landed, m, targets[i+1:]); err != nil {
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
func (c *Checker) meetItems(next *pool, t *tracked, first int) {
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
		var buffer [4]physics.Area
		for _, outside := range t.Outside(buffer[:0], touching) {
			missed := *t
			missed.Area = outside
			c.Work.Pay(work.Step, 1)
			c.meetItems(next, &missed, i+1)
		}
		t.Area = t.Within(near)
		t.taken |= bit
		t.take(z)
	}
	c.meetGoals(next, t)
}

// meetGoals drops the states that have surely won, and pools the rest.
func (c *Checker) meetGoals(next *pool, t *tracked) {
	if t.Empty() {
		return
	}
	var goals physics.Zones
	if c.run.mayWin && t.taken == c.run.all {
		goals = c.NearRect(c.World.Goals, c.World.Body.Covering(t.Bounds()))
	}
	c.passGoals(next, t, goals)
}

func (c *Checker) passGoals(next *pool, t *tracked, goals physics.Zones) {
	for i := 0; i < len(goals) && !c.Work.Spent(); i++ {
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
		var buffer [4]physics.Area
		for _, outside := range t.Outside(buffer[:0], touching) {
			rest := *t
			rest.Area = outside
			c.Work.Pay(work.Step, 1)
			c.Work.Pay(work.Lookup, len(goals)-i-1)
			c.passGoals(next, &rest, goals[i+1:])
		}
		return
	}
	if c.World.Wrap == (physics.Vec{}) {
		c.keep(next, t)
		return
	}
	c.boxes = c.World.Wrapped(c.boxes[:0], t.Box)
	for _, t.Box = range c.boxes {
		c.keep(next, t)
	}
}
