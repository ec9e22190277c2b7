package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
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
			if err := c.pass(t, z, c.gapToAdversary(i, t, m, f.Clearance)); err != nil {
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
		f.Clearance = min(f.Clearance, gap)
		if gap < c.Margin {
			return claim.Reject(claim.Clearance, t.Bounds(), "a run touches the hazard %q", c.ID(z))
		}
	} else if gap < c.Margin {
		t.hurt(z.Damage, c.World.Immunity)
		f.Wounds = max(f.Wounds, int64(t.wounds))
		if f.Wounds >= c.World.Health {
			return claim.Reject(claim.Health, t.Bounds(), "a run may lose all its health to %q", c.ID(z))
		}
	}
	return nil
}

// alone reports whether a body between x0 and x1 is out of reach of every target, goal, item that
// counts and edge that wraps, so that the rest of [Checker.carry] would do nothing. It remembers the last clear stretch.
func (c *Checker) alone(x0, x1 int64) bool {
	if c.run.clear.holds(x0, x1) {
		return true
	}
	if c.World.Wrap != (physics.Vec{}) {
		return false
	}
	reach := c.World.Body.HalfWidth + c.Margin + 1
	around := stretch{x0: -1 << 60, x1: 1 << 60}
	narrow := func(things physics.Zones) {
		before, after := things.Around(x0-reach, x1+reach)
		around.x0 = max(around.x0, before+reach)
		around.x1 = min(around.x1, after-reach)
	}
	narrow(c.World.Targets)
	narrow(c.World.Goals)
	if len(c.run.items) > 0 || c.World.HasActing {
		narrow(c.World.Items)
	}
	c.run.clear = around
	return around.holds(x0, x1)
}

// A stretch is a range of x.
type stretch struct{ x0, x1 int64 }

func (s stretch) holds(x0, x1 int64) bool { return s.x0 <= x0 && x1 <= s.x1 }
