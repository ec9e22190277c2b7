package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// carry takes a motion's states through all that they touch, and into next.
func (c *Checker) carry(next *pool, t *tracked, m *physics.Motion) error {
	if len(c.World.Fills) > 0 {
		if err := c.avoidsFills(m); err != nil {
			return err
		}
	}
	if c.Margin > 0 && len(c.World.Snags) > 0 {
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
	if c.World.HasActing {
		if err := c.keepsOff(t); err != nil {
			return err
		}
	}
	if c.Purpose == Visiting {
		for _, goal := range c.Near(c.World.Goals, m.X0-c.World.Body.HalfWidth, m.X1+c.World.Body.HalfWidth) {
			if !m.Within(c.World.Body.Touching(goal.Rect)).Empty() {
				return claim.Reject(claim.Reach, m.Bounds(), "a run touches a goal on its way")
			}
		}
	}
	if len(c.World.Targets)+len(c.run.items) == 0 {
		c.meetGoals(next, *t, 0)
		return nil
	}
	return c.meetTargets(next, *t, m, 0)
}

// staysSafe checks a motion against the level's edges, limits, hazards and adversaries, and notes its figures.
func (c *Checker) staysSafe(t *tracked, m *physics.Motion) error {
	end, f := m.Bounds(), &c.run.Figures
	if m.Contact&physics.Glanced != 0 {
		return claim.Reject(claim.Reach, end, "a run glances off a slope, which engines do not agree on")
	}
	if !c.World.Alive.Contains(end.Grown(c.Margin)) {
		return claim.Reject(claim.Reach, end, "a run falls out of the level")
	}
	if c.World.TimeLimit > 0 && c.elapsed(t) > c.World.TimeLimit {
		return claim.Reject(claim.Time, end, "a run may not have won when the limit of %d ticks runs out", c.World.TimeLimit)
	}
	swept := end.Union(m.From.Bounds())
	f.Tube = f.Tube.Union(swept)
	if m.Grounded() {
		f.Steepest = max(f.Steepest, physics.Abs(c.World.Pieces[m.Piece].Slope))
	}
	reach := c.World.Body.HalfWidth + f.Clearance
	hazards := c.World.Hazards.Near(swept.X0-reach, swept.X1+reach)
	for i := range hazards {
		if err := c.pass(t, &hazards[i], c.gap(t, &hazards[i], m, f.Clearance)); err != nil {
			return err
		}
	}
	for i := range c.World.Roamers {
		if z := &c.World.Roamers[i]; z.X0 <= swept.X1+reach && swept.X0-reach <= z.X1 {
			if err := c.pass(t, z, c.gapToFoe(i, t, m, f.Clearance)); err != nil {
				return err
			}
		}
	}
	c.Work.Pay(work.Lookup, len(hazards))
	c.Work.Pay(work.Scan, len(c.World.Roamers))
	return c.Work.Spend(work.Step, 1, end)
}

// pass notes how near a motion comes to a hazard, and what that costs.
func (c *Checker) pass(t *tracked, z *physics.Zone, gap int64) error {
	f := &c.run.Figures
	if z.Damage == 0 || c.run.lingers {
		if f.Clearance = min(f.Clearance, gap); gap < c.Margin {
			return claim.Reject(claim.Clearance, t.Bounds(), "a run touches the hazard %q", c.ID(z))
		}
	} else if gap < c.Margin {
		t.hurt(z.Damage, c.World.Immunity)
		if f.Wounds = max(f.Wounds, int64(t.wounds)); f.Wounds >= c.World.Health {
			return claim.Reject(claim.Health, t.Bounds(), "a run may lose all its health to %q", c.ID(z))
		}
	}
	return nil
}

// alone reports whether a body between x0 and x1 is out of reach of every target, goal, item that
// counts and edge that wraps, so that the rest of [Checker.carry] would do nothing. It remembers the last clear stretch.
func (c *Checker) alone(x0, x1 int64) bool {
	stretch := &c.run.clear
	if stretch[0] <= x0 && x1 <= stretch[1] {
		return true
	}
	if c.World.Wrap != (physics.Vec{}) {
		return false
	}
	reach := c.World.Body.HalfWidth + c.Margin + 1
	left, right := setting.Nothing().X1, setting.Nothing().X0
	for i, zones := range [...]physics.Zones{c.World.Targets, c.World.Goals, c.World.Items} {
		if i < 2 || len(c.run.items) > 0 || c.World.HasActing {
			before, after := zones.Around(x0-reach, x1+reach)
			left, right = max(left, before+reach), min(right, after-reach)
		}
	}
	*stretch = [2]int64{left, right}
	return left <= x0 && x1 <= right
}

// keepsOff checks that a box is clear of each item that acts, unless the segment takes it.
// Otherwise a run could take it unseen, and later be counted on to find it there.
func (c *Checker) keepsOff(t *tracked) error {
	reach := c.World.Body.HalfWidth + c.Margin
	for items, i := c.Near(c.World.Items, t.X0-reach, t.X1+reach), 0; i < len(items); i++ {
		z := &items[i]
		if z.Acts() && !c.run.gone.Has(z.Shape) && t.taken&c.run.bit(z.Shape) == 0 && !slices.Contains(c.run.items, z) &&
			!t.Within(c.World.Body.Touching(z.Rect).Grown(c.Margin)).Empty() {
			return claim.Reject(claim.Reach, t.Bounds(), "a run may take %q, which the segment does not claim", c.ID(z))
		}
	}
	return nil
}

// meetTargets follows a box past the targets near its motion, from the one at
// index first. The only contact allowed is a sure landing on a target that the
// segment claims to take.
func (c *Checker) meetTargets(next *pool, t tracked, m *physics.Motion, first int) error {
	b, reach := &c.World.Body, c.World.Body.HalfWidth+c.Margin
	targets := c.World.Targets.Near(min(m.From.X0, m.X0)-reach, max(m.From.X1, m.X1)+reach)
	c.Work.Pay(work.Lookup, len(targets))
	for i := first; i < len(targets) && !t.Empty(); i++ {
		z, from, move := &targets[i], m.From, m.Impact
		bit := c.run.bit(z.Shape)
		if c.run.gone.Has(z.Shape) || t.taken&bit != 0 || bit == 0 && !z.Harmful && !z.Acts() && b.Bounce == 0 {
			continue
		}
		if before, after, ok := t.offsets(z.Mover); ok {
			// From here on the target stands where the tick leaves it, and the body's start moves with it.
			by := after.Minus(before)
			z, from, move = &physics.Zone{Rect: z.Home.Moved(after), Shape: z.Shape}, from.Moved(by.X, by.Y), move.Minus(by)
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
		inside, under := b.Touching(z.Rect), low.Moved(-move.X, -move.Y).Below(physics.Level(z.Y1-1))
		top, sideways := inside.Grown(-c.Margin), !under.Empty() && (under.X0 < inside.X0 || under.X1 > inside.X1)
		if bit == 0 || !falling || sideways || low.X0 < top.X0 || low.X1 > top.X1 || low.Bounds().Y0 < top.Y0 {
			return claim.Reject(claim.Reach, t.Bounds(), "a run meets the target %q other than by a claimed, sure landing", c.ID(z))
		}
		landed := t
		landed.Box, landed.taken = physics.Box{Area: low, Mode: b.Bounced(t.Mode)}, t.taken|bit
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
		touching, bit := c.World.Body.Touching(z.Rect).Grown(-c.Margin), c.run.bit(z.Shape)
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
		t.Area, t.taken = t.Within(near), t.taken|bit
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
			if touching = touching.Grown(-c.Margin); t.Within(touching).Empty() {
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
