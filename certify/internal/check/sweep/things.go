package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// brush notes the hazards, fills and targets that a tick's path might touch, if it stays in a rectangle or follows ground out of it.
// The tick's vertical speed is at least vy, and a slip may take it on to anywhere in slid.
func (s *sweep) brush(swept physics.Rect, vy int64, slid physics.Rect) {
	b := &s.World.Body
	swept = swept.Union(slid)
	swept.Y0 -= s.dip
	swept.Y1 += s.dip
	s.found.Death = s.found.Death || s.mayTouch(s.World.Hazards, swept) || s.mayTouch(s.World.Fills, swept)
	targets := s.near(s.World.Targets, swept)
	for i := range targets {
		z := &targets[i]
		touching := s.touching(z)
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
			s.arrive(soon, ends, flight{low: b.Bounce, high: b.Bounce, airJumps: b.AirJumps})
		}
	}
}

// touching returns the positions at which the body is within the margin of a thing.
func (s *sweep) touching(z *physics.Zone) physics.Rect {
	return s.World.Body.Touching(z.Rect).Grown(s.Margin)
}

func (s *sweep) touch(z *physics.Zone) {
	s.found.Touched[z.Shape] = true
	s.found.Boosts |= z.Boost
}

// prizes lists some items and goals that have not been touched.
type prizes struct{ items, goals []*physics.Zone }

// findPrizes lists those that a body in a rectangle might touch.
func (s *sweep) findPrizes(p *prizes, feet physics.Rect) {
	p.items = p.items[:0]
	p.goals = p.goals[:0]
	items := s.near(s.World.Items, feet)
	for i := range items {
		if z := &items[i]; !s.found.Touched[z.Shape] && s.touching(z).Meets(feet) {
			p.items = append(p.items, z)
		}
	}
	if s.found.Goal {
		return
	}
	goals := s.near(s.World.Goals, feet)
	for i := range goals {
		if z := &goals[i]; s.touching(z).Meets(feet) {
			p.goals = append(p.goals, z)
		}
	}
}

// take notes those of some prizes that a tick which ends in an area might touch.
func (s *sweep) take(p *prizes, a physics.Area) {
	s.Work.Pay(work.Lookup, len(p.items)+len(p.goals))
	for _, z := range p.items {
		if !s.found.Touched[z.Shape] && !a.Within(s.touching(z)).Empty() {
			s.touch(z)
		}
	}
	for _, z := range p.goals {
		s.found.Goal = s.found.Goal || !a.Within(s.touching(z)).Empty()
	}
}

// collect notes the items and goals that a tick which ends in an area might touch.
func (s *sweep) collect(a physics.Area) {
	s.findPrizes(&s.prizes, a.Bounds())
	s.take(&s.prizes, a)
}

// near returns some things, among which are all that a body whose feet are in a rectangle might come within the margin of.
func (s *sweep) near(things physics.Zones, feet physics.Rect) physics.Zones {
	if len(things) == 0 {
		return nil
	}
	return s.NearRect(things, s.World.Body.Covering(feet).Grown(s.Margin))
}

// mayTouch reports whether a body whose feet stay in a rectangle might come within the margin of one of the things.
func (s *sweep) mayTouch(things physics.Zones, feet physics.Rect) bool {
	near := s.near(things, feet)
	for i := range near {
		if s.touching(&near[i]).Meets(feet) {
			return true
		}
	}
	return false
}
