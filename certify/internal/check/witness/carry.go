package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// carry takes a motion's states through all that they touch, and into next.
func (c *Checker) carry(next *pool, t *tracked, m *physics.Motion) error {
	end := m.Bounds()
	swept := end.Union(m.From.Bounds())
	if len(c.World.Fills) > 0 {
		if err := c.avoidsFills(m, swept); err != nil {
			return err
		}
	}
	if c.Margin > 0 && len(c.World.Snags) > 0 {
		if err := c.avoidsSnags(swept); err != nil {
			return err
		}
	}
	if c.Purpose == Escaping {
		return c.escape(next, *t, m, swept)
	}
	if err := c.staysSafe(t, m, end, swept); err != nil {
		return err
	}
	if c.World.HasActing {
		if err := c.keepsOff(t); err != nil {
			return err
		}
	}
	if c.Purpose == Visiting {
		for _, goal := range c.NearRect(c.World.Goals, c.World.Body.Covering(end)) {
			if !m.Within(c.World.Body.Touching(goal.Rect)).Empty() {
				return claim.Reject(claim.Reach, m.Bounds(), "a run touches a goal on its way")
			}
		}
	}
	if len(c.World.Targets)+len(c.run.items) == 0 {
		c.meetGoals(next, t)
		return nil
	}
	return c.meetTargets(next, t, m, c.NearRect(c.World.Targets, c.World.Body.Covering(swept).Grown(c.Margin)))
}

// staysSafe checks a motion against the level's edges, limits, hazards and adversaries, and notes its figures.
// The rectangles bound its end and all of it.
func (c *Checker) staysSafe(t *tracked, m *physics.Motion, end, swept physics.Rect) error {
	w, f := c.World, &c.run.Figures
	if m.Contact&physics.Glanced != 0 {
		return claim.Reject(claim.Reach, end, "a run glances off a slope, which engines do not agree on")
	}
	if !w.Alive.Contains(end.Grown(c.Margin)) {
		return claim.Reject(claim.Reach, end, "a run falls out of the level")
	}
	if w.TimeLimit > 0 && c.elapsed(t) > w.TimeLimit {
		return claim.Reject(claim.Time, end, "a run may not have won when the limit of %d ticks runs out", w.TimeLimit)
	}
	f.Tube = f.Tube.Union(swept)
	if w.Sloped && m.Grounded() {
		f.Steepest = max(f.Steepest, physics.Abs(w.Pieces[m.Piece].Slope))
	}
	if len(w.Hazards)+len(w.Roamers) > 0 {
		if err := c.passAll(t, m, swept); err != nil {
			return err
		}
	}
	c.Work.Pay(work.Step, 1)
	return c.Work.Check(end)
}

// passAll takes a motion past the hazards and adversaries. One that is further off
// than the clearance so far, which is never less than the margin, changes nothing.
func (c *Checker) passAll(t *tracked, m *physics.Motion, swept physics.Rect) error {
	w, f := c.World, &c.run.Figures
	near := w.Body.Covering(swept).Grown(f.Clearance)
	hazards := w.Hazards.NearRect(near)
	for i := range hazards {
		if z := &hazards[i]; z.Meets(near) {
			if err := c.pass(t, z, c.gap(t, z, m, f.Clearance)); err != nil {
				return err
			}
		}
	}
	for i := range w.Roamers {
		if z := &w.Roamers[i]; z.Meets(near) && c.roamed(z, t).Meets(near) {
			if err := c.pass(t, z, c.gapToAdversary(i, t, m, f.Clearance)); err != nil {
				return err
			}
		}
	}
	c.Work.Pay(work.Lookup, len(hazards))
	c.Work.Pay(work.Scan, len(w.Roamers))
	return nil
}

// pass notes how near a motion comes to a hazard, and what that costs.
func (c *Checker) pass(t *tracked, z *physics.Zone, gap int64) error {
	f := &c.run.Figures
	if z.Damage == 0 || c.run.lingers {
		if gap < c.Margin {
			return claim.Reject(claim.Clearance, t.Bounds(), "a run touches the hazard %q", c.ID(z))
		}
		f.Clearance = min(f.Clearance, gap)
	} else if gap < c.Margin {
		t.hurt(z.Damage, c.World.Immunity)
		f.Wounds = max(f.Wounds, int64(t.wounds))
		if f.Wounds >= c.World.Health {
			return claim.Reject(claim.Health, t.Bounds(), "a run may lose all its health to %q", c.ID(z))
		}
	}
	return nil
}

// mindsItems reports whether touching an item can matter to the segment.
func (c *Checker) mindsItems() bool { return len(c.run.items) > 0 || c.World.HasActing }
