package check

import "github.com/surefoot-pcg/surefoot/internal/physics"

// near returns the zones between x0 and x1, and pays for looking at them. Once
// the budget is spent it returns none, since the answer will be thrown away.
func (c *Checker) near(zones physics.Zones, x0, x1 int64) physics.Zones {
	if len(zones) == 0 || c.Work < 0 {
		return nil
	}
	zones = zones.Near(x0, x1)
	c.Work -= len(zones) / 4
	return zones
}

// brush notes the hazards, fills and targets that a tick's path might touch, if it stays in a rectangle or follows ground out of it.
// The tick's vertical speed is at least vy, and a slip may take it on to anywhere in slid.
func (s *sweep) brush(swept physics.Rect, vy int64, slid physics.Rect) {
	b, reach := &s.w.Body, s.w.Body.HalfWidth+s.margin
	swept = swept.Union(slid)
	swept.Y0, swept.Y1 = swept.Y0-s.dip, swept.Y1+s.dip
	s.Death = s.Death || s.mayTouch(s.w.Hazards, swept) || s.mayTouch(s.w.Fills, swept)
	targets := s.near(s.w.Targets, swept.X0-reach, swept.X1+reach)
	for i := range targets {
		z := &targets[i]
		touching := b.Touching(z.Rect).Grown(s.margin)
		if !touching.Meets(swept) {
			continue
		}
		if s.Death = s.Death || z.Harmful; swept.Y1 < z.Sill() {
			continue
		}
		if s.touch(z); b.Bounce > 0 {
			// The tick began above the target's top, and ends under it.
			past, under := s.speed+s.carried.X, s.dip+s.carried.Y-min(vy, 0)
			ends := slid.Union(physics.Rect{X0: max(swept.X0, touching.X0-past), Y0: z.Sill() - under, X1: min(swept.X1, touching.X1+past)})
			ends.Y1 = z.Y1 + s.margin
			// The tick may also have landed and walked on, which gives the air jumps back.
			s.arrive(ends, flight{low: b.Bounce, high: b.Bounce, airJumps: b.AirJumps})
		}
	}
}

func (s *sweep) touch(z *physics.Zone) { s.Touched[z.Shape], s.Boosts = true, s.Boosts|z.Boost }

// collect notes the items and goals that a tick which ends in an area might touch.
func (s *sweep) collect(a physics.Area) {
	b, reach := &s.w.Body, s.w.Body.HalfWidth+s.margin
	touches := func(z *physics.Zone) bool { return !a.Within(b.Touching(z.Rect).Grown(s.margin)).Empty() }
	items := s.near(s.w.Items, a.X0-reach, a.X1+reach)
	for i := range items {
		if !s.Touched[items[i].Shape] && touches(&items[i]) {
			s.touch(&items[i])
		}
	}
	for goals, i := s.near(s.w.Goals, a.X0-reach, a.X1+reach), 0; i < len(goals) && !s.Goal; i++ {
		s.Goal = touches(&goals[i])
	}
}

// survivors appends the parts of an area in which a run might go on after the
// tick: those not surely in a hazard, or at a goal that asks for nothing more.
func (c *Checker) survivors(out []physics.Area, a physics.Area) []physics.Area {
	if a.Empty() {
		return out
	}
	first, reach := len(out), c.w.Body.HalfWidth
	out = append(out, a)
	cutOut := func(zones physics.Zones) {
		for i := 0; i < len(zones) && c.Work >= 0; i++ {
			x0, x1 := c.surelyIn(&zones[i], a)
			if x0 > x1 {
				continue
			}
			c.Work -= (len(out) - first) / 4
			for j, n := first, len(out); j < n; j++ {
				if right := out[j].Between(x1+1, out[j].X1); out[j].X0 <= x1 && !right.Empty() {
					out = append(out, right)
				}
				if out[j].X0 <= x1 {
					out[j] = out[j].Between(out[j].X0, x0-1)
				}
			}
		}
	}
	cutOut(c.near(c.w.Hazards, a.X0-reach, a.X1+reach))
	if len(c.w.Required) == 0 {
		cutOut(c.near(c.w.Goals, a.X0-reach, a.X1+reach))
	}
	kept := out[:first]
	for _, part := range out[first:] {
		if !part.Empty() {
			kept = append(kept, part)
		}
	}
	return kept
}

// surelyIn returns a range of x over which all of an area overlaps a zone by
// more than the margin, at any time and to the end of the run. The zone is convex, so the range's two ends are proof enough.
func (c *Checker) surelyIn(z *physics.Zone, a physics.Area) (x0, x1 int64) {
	// A quarter of a pixel more makes up for the rounding in physics.Clears.
	const step = physics.Pixel / 4
	b, depth := &c.w.Body, -c.margin-step
	core := b.Touching(z.Rect).Grown(depth)
	if a = a.Between(core.X0, core.X1); a.Empty() || !core.Meets(a.Bounds()) || z.Mover != nil || z.Damage > 0 && c.survivable {
		return 1, 0
	}
	inside := func(x int64) bool {
		c.Work--
		column := a.Between(x, x).Corners()
		return !b.Clears(z, column[0], column[0], depth) && !b.Clears(z, column[3], column[3], depth)
	}
	// edge halves its way from a point inside toward a limit.
	edge := func(in, limit int64) int64 {
		if inside(limit) {
			return limit
		}
		for physics.Abs(limit-in) > step {
			if middle := (in + limit) / 2; inside(middle) {
				in = middle
			} else {
				limit = middle
			}
		}
		return in
	}
	for _, x := range [...]int64{(a.X0 + a.X1) / 2, a.X0, a.X1} {
		if inside(x) {
			return edge(x, a.X0), edge(x, a.X1)
		}
	}
	return 1, 0
}
