package setting

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Survivors appends the parts of an area in which a run might go on after the
// tick: those not surely in a hazard, or at a goal that asks for nothing more.
func (s *Setting) Survivors(out []physics.Area, a physics.Area) []physics.Area {
	if a.Empty() {
		return out
	}
	first, covered := len(out), s.World.Body.Covering(a.Bounds())
	out = append(out, a)
	cutOut := func(things physics.Zones) {
		for i := 0; i < len(things) && !s.Work.Spent(); i++ {
			x0, x1 := s.surelyIn(&things[i], a)
			if x0 > x1 {
				continue
			}
			s.Work.Pay(work.Lookup, len(out)-first)
			end := len(out)
			for j := first; j < end; j++ {
				part := out[j]
				if part.X0 > x1 {
					continue
				}
				out[j] = part.Between(part.X0, x0-1)
				if right := part.Between(x1+1, part.X1); !right.Empty() {
					out = append(out, right)
				}
			}
		}
	}
	cutOut(s.NearRect(s.World.Hazards, covered))
	if len(s.World.Required) == 0 {
		cutOut(s.NearRect(s.World.Goals, covered))
	}
	kept := out[:first]
	for _, part := range out[first:] {
		if !part.Empty() {
			kept = append(kept, part)
		}
	}
	return kept
}

// surelyIn returns a range of x over which all of an area overlaps a thing by
// more than the margin, at any time and to the end of the run. The thing is convex, so the range's two ends are proof enough.
func (s *Setting) surelyIn(z *physics.Zone, a physics.Area) (x0, x1 int64) {
	// A quarter of a pixel more makes up for the rounding in physics.Clears.
	const step = physics.Pixel / 4
	b, depth := &s.World.Body, -s.Margin-step
	core := b.Touching(z.Rect).Grown(depth)
	a = a.Between(core.X0, core.X1)
	mayBeSurvived := z.Damage > 0 && s.survivable
	if a.Empty() || !core.Meets(a.Bounds()) || z.Mover != nil || mayBeSurvived {
		return 1, 0
	}
	inside := func(x int64) bool {
		s.Work.Pay(work.Step, 1)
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
