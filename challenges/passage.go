package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// spareTicks is how many ticks a moving thing keeps in hand at each end of its timing, since an engine may be a tick out of step.
const spareTicks = 2

// A Passage bounds where the runs are that wait for a clock guard, and then hold right over level ground or through the air.
// Its time is the ticks since the guard opened.
type Passage struct {
	*Jumper
	// The runs wait from X0 to X1.
	X0, X1 int64
	// Width is that of the guard.
	Width int64
}

// gone returns how far a run has got so many ticks after leaving rest.
func (j *Jumper) gone(ticks int64) int64 {
	b := &j.Body
	rising := min(max(ticks, 0), b.Run/b.Acceleration)
	return b.Acceleration*rising*(rising+1)/2 + max(ticks-rising, 0)*b.Run
}

// ticksFor returns how long it takes to go a distance from rest.
func (j *Jumper) ticksFor(distance int64) int64 {
	ticks := max(distance/j.Body.Run, 0)
	for j.gone(ticks) < distance {
		ticks++
	}
	return ticks
}

// first returns a time before which no run is at x, and last one by which all are past it.
func (p *Passage) first(x int64) int64 { return p.ticksFor(x-p.X1-p.Margin) - 1 - spareTicks }

func (p *Passage) last(x int64) int64 {
	return p.ticksFor(x-p.X0+p.Margin) + p.Width - 1 + p.Slack + spareTicks
}

// beside returns the times between which a run may be over or under something.
func (p *Passage) beside(x0, x1 int64) (from, to int64) {
	sideRoom := p.Body.HalfWidth + p.Margin + pad
	return p.first(x0 - sideRoom), p.last(x1 + sideRoom)
}

// A Shuttle goes back and forth. From the time Start it stays at home, goes out By an offset, stays away, and comes back.
type Shuttle struct {
	By                           physics.Vec
	Start, Stay, Out, Away, Back int64
}

// Period returns the ticks of one round.
func (s *Shuttle) Period() int64 { return s.Stay + s.Out + s.Away + s.Back }
