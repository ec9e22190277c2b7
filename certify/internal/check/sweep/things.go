package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// brush notes the hazards, fills and targets that a tick's path might touch, if it stays in a rectangle or follows ground out of it.
// The tick's vertical speed is at least vy, and a slip may take it on to anywhere in slid.
func (s *sweep) brush(swept physics.Rect, vy int64, slid physics.Rect) {
	b := &s.World.Body
	reach := s.World.Body.HalfWidth + s.Margin
	swept = swept.Union(slid)
	swept.Y0 -= s.dip
	swept.Y1 += s.dip
	s.found.Death = s.found.Death || s.mayTouch(s.World.Hazards, swept) || s.mayTouch(s.World.Fills, swept)
	targets := s.Near(s.World.Targets, swept.X0-reach, swept.X1+reach)
	for i := range targets {
		z := &targets[i]
		touching := b.Touching(z.Rect).Grown(s.Margin)
		if !touching.Meets(swept) {
			continue
		}
		s.found.Death = s.found.Death || z.Harmful
		if swept.Y1 < z.Sill() {
			continue
		}
		s.touch(z)
		if b.Bounce > 0 {
			// The tick began above the target's top, and ends under it.
			past := s.speed + s.carried.X
			under := s.dip + s.carried.Y - min(vy, 0)
			ends := slid.Union(physics.Rect{X0: max(swept.X0, touching.X0-past), Y0: z.Sill() - under, X1: min(swept.X1, touching.X1+past)})
			ends.Y1 = z.Y1 + s.Margin
			// The tick may also have landed and walked on, which gives the air jumps back.
			s.arrive(ends, flight{low: b.Bounce, high: b.Bounce, airJumps: b.AirJumps})
		}
	}
}

func (s *sweep) touch(z *physics.Zone) {
	s.found.Touched[z.Shape] = true
	s.found.Boosts |= z.Boost
}

// collect notes the items and goals that a tick which ends in an area might touch.
func (s *sweep) collect(a physics.Area) {
	b := &s.World.Body
	reach := s.World.Body.HalfWidth + s.Margin
	touches := func(z *physics.Zone) bool { return !a.Within(b.Touching(z.Rect).Grown(s.Margin)).Empty() }
	items := s.Near(s.World.Items, a.X0-reach, a.X1+reach)
	for i := range items {
		if !s.found.Touched[items[i].Shape] && touches(&items[i]) {
			s.touch(&items[i])
		}
	}
	goals := s.Near(s.World.Goals, a.X0-reach, a.X1+reach)
	for i := 0; i < len(goals) && !s.found.Goal; i++ {
		s.found.Goal = touches(&goals[i])
	}
}

// mayTouch reports whether a body whose feet stay in a rectangle might come within the margin of one of the things.
func (s *sweep) mayTouch(things physics.Zones, feet physics.Rect) bool {
	b := &s.World.Body
	reach := b.HalfWidth + s.Margin
	touches := func(z physics.Zone) bool { return b.Touching(z.Rect).Grown(s.Margin).Meets(feet) }
	return slices.ContainsFunc(s.Near(things, feet.X0-reach, feet.X1+reach), touches)
}
