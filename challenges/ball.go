package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A Ball bounces round a court at a steady speed, as that of a rally does. In one
// period it goes Across and back so many times, and Up and down so many.
//
// A period is 4 * Across * Up steps. The ball meets the sides on even steps and the floor and the top on odd ones, and so never a corner.
type Ball struct {
	// Home is the ball in the court's bottom left corner, and Stride how far it goes in a step.
	Home       physics.Rect
	Stride     physics.Vec
	Across, Up int64
	// Step is in ticks. At the time Start the ball leaves the left side.
	Step, Start int64
}

// Period returns the ticks of one round.
func (b *Ball) Period() int64 { return 4 * b.Across * b.Up * b.Step }

// At returns how far the ball is from home, so many ticks after Start.
func (b *Ball) At(tick int64) physics.Vec {
	fold := func(tick, leg int64) int64 { return leg - physics.Abs(tick%(2*leg)-leg) }
	return physics.Vec{
		X: b.Stride.X * fold(tick, 2*b.Up*b.Step) / b.Step,
		Y: b.Stride.Y * fold(tick+b.Step, 2*b.Across*b.Step) / b.Step,
	}
}

// Dodge times a ball so that the runs pass under it, along the court's floor. It takes the middle of the longest stretch
// of times that allow that, and reports whether there is one.
func (p *Passage) Dodge(b *Ball) bool {
	period := b.Period()
	hits := make([]bool, period)
	for tick := range period {
		now := b.At(tick)
		next := b.At(tick + 1)
		if min(now.Y, next.Y) > p.Body.Height+p.Margin+pad {
			continue
		}
		from, to := p.beside(b.Home.X0+min(now.X, next.X), b.Home.X1+max(now.X, next.X))
		for time := from - 1; time <= min(to, from+period); time++ {
			hits[((time-tick)%period+period)%period] = true
		}
	}
	var stretch, longest int64
	for start := range 2 * period {
		stretch++
		if hits[start%period] {
			stretch = 0
		} else if stretch > longest {
			longest = stretch
			b.Start = start - stretch/2
		}
	}
	return longest > 0
}
