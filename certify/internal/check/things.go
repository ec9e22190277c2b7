package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// staysSafe checks a motion against the level's edges, limits, hazards and adversaries, and notes its figures.
func (c *Checker) staysSafe(t *tracked, m *physics.Motion) error {
	end, f := m.Bounds(), &c.run.Figures
	if m.Contact&physics.Glanced != 0 {
		return reject(ClaimReach, end, "a run glances off a slope, which engines do not agree on")
	}
	if !c.w.Alive.Contains(end.Grown(c.margin)) {
		return reject(ClaimReach, end, "a run falls out of the level")
	}
	if c.w.TimeLimit > 0 && c.elapsed(t) > c.w.TimeLimit {
		return reject(ClaimTime, end, "a run may not have won when the limit of %d ticks runs out", c.w.TimeLimit)
	}
	swept := end.Union(m.From.Bounds())
	f.Tube = f.Tube.Union(swept)
	if m.Grounded() {
		f.Steepest = max(f.Steepest, physics.Abs(c.w.Pieces[m.Piece].Slope))
	}
	reach := c.w.Body.HalfWidth + f.Clearance
	hazards := c.w.Hazards.Near(swept.X0-reach, swept.X1+reach)
	for i := range hazards {
		if err := c.pass(t, &hazards[i], c.gap(t, &hazards[i], m, f.Clearance)); err != nil {
			return err
		}
	}
	for i := range c.w.Roamers {
		if z := &c.w.Roamers[i]; z.X0 <= swept.X1+reach && swept.X0-reach <= z.X1 {
			if err := c.pass(t, z, c.gapToFoe(i, t, m, f.Clearance)); err != nil {
				return err
			}
		}
	}
	return c.spend(1+len(hazards)/4+len(c.w.Roamers)/8, end)
}

// pass notes how near a motion comes to a hazard, and what that costs.
func (c *Checker) pass(t *tracked, z *physics.Zone, gap int64) error {
	f := &c.run.Figures
	if z.Damage == 0 || c.run.lingers {
		if f.Clearance = min(f.Clearance, gap); gap < c.margin {
			return reject(ClaimClearance, t.Bounds(), "a run touches the hazard %q", c.id(z))
		}
	} else if gap < c.margin {
		t.hurt(z.Damage, c.w.Immunity)
		if f.Wounds = max(f.Wounds, int64(t.wounds)); f.Wounds >= c.w.Health {
			return reject(ClaimHealth, t.Bounds(), "a run may lose all its health to %q", c.id(z))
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
	if c.w.Wrap != (physics.Vec{}) {
		return false
	}
	reach := c.w.Body.HalfWidth + c.margin + 1
	left, right := nothing.X1, nothing.X0
	for i, zones := range [...]physics.Zones{c.w.Targets, c.w.Goals, c.w.Items} {
		if i < 2 || len(c.run.items) > 0 || c.w.HasActing {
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
	reach := c.w.Body.HalfWidth + c.margin
	for items, i := c.near(c.w.Items, t.X0-reach, t.X1+reach), 0; i < len(items); i++ {
		z := &items[i]
		if z.Acts() && !c.run.gone.Has(z.Shape) && t.taken&c.run.bit(z.Shape) == 0 && !slices.Contains(c.run.items, z) &&
			!t.Within(c.w.Body.Touching(z.Rect).Grown(c.margin)).Empty() {
			return reject(ClaimReach, t.Bounds(), "a run may take %q, which the segment does not claim", c.id(z))
		}
	}
	return nil
}

// meetTargets follows a box past the targets near its motion, from the one at
// index first. The only contact allowed is a sure landing on a target that the
// segment claims to take.
func (c *Checker) meetTargets(next *pool, t tracked, m *physics.Motion, first int) error {
	b, reach := &c.w.Body, c.w.Body.HalfWidth+c.margin
	targets := c.w.Targets.Near(min(m.From.X0, m.X0)-reach, max(m.From.X1, m.X1)+reach)
	c.Work -= len(targets) / 4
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
		if min(from.Bounds().Y0, t.Bounds().Y0) >= z.Y1 || b.Gap(z, from, t.Area, c.margin) >= c.margin {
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
		top, sideways := inside.Grown(-c.margin), !under.Empty() && (under.X0 < inside.X0 || under.X1 > inside.X1)
		if bit == 0 || !falling || sideways || low.X0 < top.X0 || low.X1 > top.X1 || low.Bounds().Y0 < top.Y0 {
			return reject(ClaimReach, t.Bounds(), "a run meets the target %q other than by a claimed, sure landing", c.id(z))
		}
		landed := t
		landed.Box, landed.taken = physics.Box{Area: low, Mode: b.Bounced(t.Mode)}, t.taken|bit
		if err := c.meetTargets(next, landed, m, i+1); err != nil {
			return err
		}
		// The top may be lower by the margin, so some states both land and go on.
		t.Area = t.Above(physics.Level(z.Y1 - c.margin))
	}
	c.meetItems(next, t, 0)
	return c.spend(0, t.Bounds())
}

// meetItems marks the states that surely touch the items that the segment claims to take.
// Those within the margin of one that acts go on both with it and without.
func (c *Checker) meetItems(next *pool, t tracked, first int) {
	for i := first; i < len(c.run.items) && !t.Empty(); i++ {
		z := c.run.items[i]
		touching, bit := c.w.Body.Touching(z.Rect).Grown(-c.margin), c.run.bit(z.Shape)
		near := touching
		if z.Acts() {
			near = touching.Grown(2 * c.margin)
		}
		if t.taken&bit != 0 || !near.Meets(t.Bounds()) || c.Work < 0 {
			continue
		}
		missed := t
		for _, missed.Area = range t.Outside(nil, touching) {
			c.Work--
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
	if c.run.mayWin && t.taken == c.run.all && c.Work >= 0 {
		goals := c.w.Goals.Near(t.X0-c.w.Body.HalfWidth, t.X1+c.w.Body.HalfWidth)
		c.Work -= len(goals) / 4
		for i := first; i < len(goals); i++ {
			// A run may end as soon as it touches the goal, and must once it is the margin inside.
			touching := c.w.Body.Touching(goals[i].Rect)
			if ending := t.Within(touching); !ending.Empty() {
				c.run.Exit = c.run.Exit.Union(ending.Bounds())
			}
			if touching = touching.Grown(-c.margin); t.Within(touching).Empty() {
				continue
			}
			c.run.Ticks = max(c.run.Ticks, int(t.ticks))
			for _, t.Area = range t.Outside(nil, touching) {
				c.Work--
				c.meetGoals(next, t, i+1)
			}
			return
		}
	}
	if c.w.Wrap == (physics.Vec{}) {
		c.keep(next, &t)
		return
	}
	c.boxes = c.w.Wrapped(c.boxes[:0], t.Box)
	for _, t.Box = range c.boxes {
		c.keep(next, &t)
	}
}
