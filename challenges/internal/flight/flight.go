// Package flight measures jumps at top speed: where one passes a height, and what all those from a window stay above.
package flight

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An Arc is a flight to the right at top speed.
type Arc struct {
	physics.Vec
	// Heights holds the height over the take-off after each tick, and Run is the length of a tick.
	Heights []int64
	Run     int64
}

// abyss is lower than any ground.
const abyss = -1 << 40

// At returns the height of the feet at x.
func (a *Arc) At(x int64) int64 {
	tick := (x - a.X) / a.Run
	part := (x - a.X) % a.Run
	if x < a.X || tick+1 >= int64(len(a.Heights)) {
		return abyss
	}
	return a.Y + a.Heights[tick] + (a.Heights[tick+1]-a.Heights[tick])*part/a.Run
}

// Over returns where the flight is at or above y, and its falling speed as that ends.
func (a *Arc) Over(y int64) (x0, x1, speed int64, ok bool) {
	x0, ok = a.X, a.Y >= y
	for tick := 1; tick < len(a.Heights); tick++ {
		from := a.Y + a.Heights[tick-1]
		to := a.Y + a.Heights[tick]
		if (from >= y) == (to >= y) {
			continue
		}
		x := a.X + int64(tick-1)*a.Run + (y-from)*a.Run/(to-from)
		if to < y {
			return x0, x, from - to, ok
		}
		x0, ok = x+1, true
	}
	return 0, 0, 0, false
}

// A Tube is the extreme flights of a window.
type Tube []Arc

// A Crossing says where a tube passes a height.
type Crossing struct {
	// Every flight is above the height from Up to First, and has come down through it by Last.
	Up, First, Last int64
	// Speed is the fastest fall through it, and Slowest the slowest.
	Speed, Slowest int64
}

// Cross returns false if there is no stretch in which every flight is above y.
func (t Tube) Cross(y int64) (Crossing, bool) {
	c := Crossing{Up: -1 << 60, First: 1 << 60, Last: -1 << 60, Slowest: 1 << 60}
	for i := range t {
		x0, x1, speed, ok := t[i].Over(y)
		if !ok {
			return c, false
		}
		c.Up = max(c.Up, x0)
		c.First = min(c.First, x1)
		c.Last = max(c.Last, x1)
		c.Speed = max(c.Speed, speed)
		c.Slowest = min(c.Slowest, speed)
	}
	return c, c.Up < c.First
}

// Under returns the height of the lowest flight at x.
func (t Tube) Under(x int64) int64 {
	y := int64(1 << 60)
	for i := range t {
		y = min(y, t[i].At(x))
	}
	return y
}

// Top returns the greatest height of any flight.
func (t Tube) Top() int64 {
	top := int64(abyss)
	for i := range t {
		top = max(top, t[i].Y+slices.Max(t[i].Heights))
	}
	return top
}
