package challenges

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// With returns the jumper as an effect changes it, or false if its jump is then too long to plan for.
func (j *Jumper) With(e level.Effect) (*Jumper, bool) {
	b := j.Body.With(j.Body.NewEffect(&e))
	b.AirJumps += b.ExtraJumps
	b.ExtraJumps = 0
	next, ok := NewJumper(b, int(j.Slack), j.Margin)
	next.Tire(j.mostLoss)
	next.Grid = j.Grid
	next.Tiling = j.Tiling
	next.Loss = j.Loss
	next.firstRise = j.firstRise
	return next, ok
}

// Tire says how much speed the jump can ever lose. What a player must climb is then sized for the weakest jump.
func (j *Jumper) Tire(loss int64) {
	j.mostLoss, j.Loss = loss, loss
	weak := j.tired()
	launch := max(weak.Launch(0, 0), 0)
	j.weakestRise = max(launch+physics.Coast(launch, weak.Gravity), px)
}

// MostLoss returns how much speed the jump can ever lose.
func (j *Jumper) MostLoss() int64 { return j.mostLoss }

// tired returns the body at the worst fatigue that jumps must allow for now.
func (j *Jumper) tired() physics.Body {
	b := j.Body
	b.Jump -= j.Loss
	return b
}

// FixedShare returns so many hundredths of the rise that the level began with. It sizes what should look the same all through a level.
func (j *Jumper) FixedShare(percent int64) int64 { return j.RoundUp(j.firstRise * percent / 100) }
