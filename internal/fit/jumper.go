// Package fit builds challenges around a jump.
//
// It picks the take-off window first. That fixes the earliest and the latest
// flight, and since a flight is concave, whatever is under both is under every
// flight between them. Each obstacle is then made as large as that space
// allows, so the jump works by construction and its window is no wider than asked.
//
//	      earliest .--.--. latest
//	             .'  /\   '.
//	            /   /  \    \
//	___________/___/ ^^ \____\__________
//	          window     landing
//
// Lengths are in the units of package physics. Nothing here is trusted.
package fit

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

const (
	px   = physics.Pixel
	fine = physics.Fine
	// pad is kept clear beyond the margin, for the checker's rounding and an engine's skin.
	pad = px / 2
	// Tick is one tick in a [Plan.Window].
	Tick = 256
	// longestFlight is the most ticks that a jump may last.
	longestFlight = 4096
)

// A Jumper is a player running at top speed, with the tolerances to prove.
type Jumper struct {
	Body   physics.Body
	Slack  int64
	Margin int64
	// Rise, AirTicks and Span describe one jump on flat ground.
	Rise, AirTicks, Span int64
	// Grid is the step of every x in a level. With slopes in sixteenths, every y is exact too.
	Grid int64
	// Loss is how much of its speed a jump may have lost to fatigue by now, and weakest how much it ever can.
	Loss, weakest int64
	// unit is the rise of the weakest jump, and ornament the rise that the level began with.
	unit, ornament int64

	arcs map[int64][]int64
}

// NewJumper returns false if the player cannot jump, or stays in the air too long to plan for.
func NewJumper(body physics.Body, slack int, margin int64) (*Jumper, bool) {
	j := &Jumper{Body: body, Slack: int64(slack), Margin: margin, Grid: px, arcs: map[int64][]int64{}}
	if body.Run < 3*px {
		j.Grid = px / 4
	}
	for vy, y := body.Launch(0, 0), int64(0); j.AirTicks == 0 || y > 0; vy = body.Pull(vy) {
		if y, j.AirTicks = y+vy, j.AirTicks+1; j.AirTicks > longestFlight {
			return j, false
		}
		j.Rise = max(j.Rise, y)
	}
	j.Span, j.unit, j.ornament = j.AirTicks*body.Run, j.Rise, j.Rise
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
func (j *Jumper) SteepestClimb() int64 { return j.Rise * fine / j.Span * 5 / 4 }

// Down and Up round to the grid.
func (j *Jumper) Down(v int64) int64 { return v &^ (j.Grid - 1) }

// Up rounds up to the grid.
func (j *Jumper) Up(v int64) int64 { return j.Down(v + j.Grid - 1) }

// Share returns so many hundredths of the jump's rise, on the grid. Things are sized by it.
func (j *Jumper) Share(percent int64) int64 { return j.Up(j.unit * percent / 100) }

// An Arc is a flight to the right at top speed.
type Arc struct {
	physics.Vec
	heights []int64
	run     int64
}

// arc returns the flight from a point whose first tick moves by vy.
func (j *Jumper) arc(x, y, vy int64) Arc {
	heights, ok := j.arcs[vy]
	if !ok {
		heights = make([]int64, 1, 2*j.AirTicks)
		for v, h := vy, int64(0); h > -6*j.Rise && len(heights) < 4*longestFlight; v = j.Body.Pull(v) {
			h += v
			heights = append(heights, h)
		}
		j.arcs[vy] = heights
	}
	return Arc{physics.Vec{X: x, Y: y}, heights, j.Body.Run}
}

// abyss is lower than any ground.
const abyss = -1 << 40

// At returns the height of the feet at x.
func (a *Arc) At(x int64) int64 {
	tick, part := (x-a.X)/a.run, (x-a.X)%a.run
	if x < a.X || tick+1 >= int64(len(a.heights)) {
		return abyss
	}
	return a.Y + a.heights[tick] + (a.heights[tick+1]-a.heights[tick])*part/a.run
}

// over returns where the flight is at or above y, and its falling speed as that ends.
func (a *Arc) over(y int64) (x0, x1, speed int64, ok bool) {
	x0, ok = a.X, a.Y >= y
	for tick := 1; tick < len(a.heights); tick++ {
		from, to := a.Y+a.heights[tick-1], a.Y+a.heights[tick]
		if (from >= y) == (to >= y) {
			continue
		}
		x := a.X + int64(tick-1)*a.run + (y-from)*a.run/(to-from)
		if to < y {
			return x0, x, from - to, ok
		}
		x0, ok = x+1, true
	}
	return 0, 0, 0, false
}

// A tube is the extreme flights of a window.
type tube []Arc

// A crossing says where a tube passes a height.
type crossing struct {
	// Every flight is above the height from up to first, and has come down through it by last.
	up, first, last int64
	// speed is the fastest fall through it, and slowest the slowest.
	speed, slowest int64
}

func (t tube) cross(y int64) (crossing, bool) {
	c := crossing{up: -1 << 60, first: 1 << 60, last: -1 << 60, slowest: 1 << 60}
	for i := range t {
		x0, x1, speed, ok := t[i].over(y)
		if !ok {
			return c, false
		}
		c = crossing{max(c.up, x0), min(c.first, x1), max(c.last, x1), max(c.speed, speed), min(c.slowest, speed)}
	}
	return c, c.up < c.first
}

// under returns the height of the lowest flight at x.
func (t tube) under(x int64) int64 {
	y := int64(1 << 60)
	for i := range t {
		y = min(y, t[i].At(x))
	}
	return y
}

// slide returns how far back and ahead an engine may slide a landing on a slope.
func (j *Jumper) slide(slope, fall int64) (back, ahead int64) {
	shift := (-fall - slope*j.Body.Run/fine) * slope / (fine + slope*slope/fine)
	return max(-shift, 0), max(shift, 0)
}
