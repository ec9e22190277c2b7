package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

const (
	px   = physics.Pixel
	fine = physics.Fine
	// pad is kept clear beyond the margin, for the checker's rounding and an engine's skin.
	pad = px / 2
	// Tick is one tick in a [Spec.Window].
	Tick = 256
	// longestFlight is the most ticks that a jump may last.
	longestFlight = 4096
	// grain is the step of windows and guards.
	grain = px / 16
	// infinite is beyond any place in a level.
	infinite = 1 << 60
)

// A Jumper is a player running at top speed, with the tolerances to prove.
type Jumper struct {
	Body   physics.Body
	Slack  int64
	Margin int64
	// Rise, AirTicks and Span describe one jump on flat ground.
	Rise, AirTicks, Span int64
	// Grid is the step of every x in a level. With slopes in sixteenths, every y is exact too. Terrain may have a coarser step.
	Grid int64
	Tiling
	// Loss is how much of its speed a jump may have lost to fatigue by now, and mostLoss how much it ever can.
	Loss, mostLoss int64
	// weakestRise is the rise of the weakest jump, and firstRise the rise that the level began with.
	weakestRise, firstRise int64

	// arcs keeps the heights of each flight so far, by its first speed.
	arcs map[int64][]int64
}

// NewJumper returns false if the player cannot jump, or stays in the air too long to plan for.
func NewJumper(body physics.Body, slack int, margin int64) (*Jumper, bool) {
	j := &Jumper{Body: body, Slack: int64(slack), Margin: margin, Grid: px, arcs: map[int64][]int64{}}
	if body.Run < 3*px {
		j.Grid = px / 4
	}
	var y int64
	for vy := body.Launch(0, 0); j.AirTicks == 0 || y > 0; vy = body.Pull(vy) {
		y += vy
		j.AirTicks++
		if j.AirTicks > longestFlight {
			return j, false
		}
		j.Rise = max(j.Rise, y)
	}
	j.Span = j.AirTicks * body.Run
	j.weakestRise = j.Rise
	j.firstRise = j.Rise
	return j, j.Rise >= 2*px
}

// NarrowestWindow is the least window that holds a guard's tick and the slack.
func (j *Jumper) NarrowestWindow() int64 { return (j.Slack+1)*Tick + Tick/16 + Tick*(px/4)/j.Body.Run }

// RunUp returns how far the player runs from rest before reaching top speed.
func (j *Jumper) RunUp() int64 {
	ticks := (j.Body.Run + j.Body.Acceleration - 1) / j.Body.Acceleration
	return j.Body.Acceleration*ticks*(ticks-1)/2 + j.Body.Run
}

// Overrun returns how far past an x guard a run may be when the next phase begins.
func (j *Jumper) Overrun() int64 { return (j.Slack+1)*j.Body.Run + pad }

// SteepestClimb returns a slope up which a jump still clears the ground by a good part of its rise.
func (j *Jumper) SteepestClimb() int64 {
	slope := j.Rise * fine / j.Span * 5 / 4
	if j.Tile > 0 {
		// There is nothing between the gentlest tile and level ground, so it is worth a try.
		slope += slope / 4
	}
	return j.SlopeWithin(slope)
}

// RoundDown rounds down to the grid.
func (j *Jumper) RoundDown(v int64) int64 { return v &^ (j.Grid - 1) }

// RoundUp rounds up to the grid.
func (j *Jumper) RoundUp(v int64) int64 { return j.RoundDown(v + j.Grid - 1) }

// onGrain rounds down to the grain.
func onGrain(x int64) int64 { return x &^ (grain - 1) }

// Share returns so many hundredths of the jump's rise, on the grid. Shapes are sized by it.
func (j *Jumper) Share(percent int64) int64 { return j.RoundUp(j.weakestRise * percent / 100) }

// arc returns the flight from a point whose first tick moves by vy.
func (j *Jumper) arc(x, y, vy int64) flight.Arc {
	heights, ok := j.arcs[vy]
	if !ok {
		heights = make([]int64, 1, 2*j.AirTicks)
		for v, h := vy, int64(0); h > -6*j.Rise && len(heights) < 4*longestFlight; v = j.Body.Pull(v) {
			h += v
			heights = append(heights, h)
		}
		j.arcs[vy] = heights
	}
	return flight.Arc{Vec: physics.Vec{X: x, Y: y}, Heights: heights, Run: j.Body.Run}
}

// slide returns how far back and ahead an engine may slide a landing on a slope.
func (j *Jumper) slide(slope, fall int64) (back, ahead int64) {
	shift := (-fall - slope*j.Body.Run/fine) * slope / (fine + slope*slope/fine)
	return max(-shift, 0), max(shift, 0)
}
