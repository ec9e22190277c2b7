package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// Crusher times a hazard that moves up or down across the runs' way, from x0 to x1. It is harmless for the first
// part of its travel, free, and is made to stay there just while a run may be passing.
func (p *Passage) Crusher(s Shuttle, x0, x1, free int64) Shuttle {
	from, to := p.beside(x0, x1)
	travel := physics.Abs(s.By.Y)
	s.Start = from + s.Back*free/travel
	s.Stay = max(to-s.Out*free/travel-s.Start, 0)
	return s
}
