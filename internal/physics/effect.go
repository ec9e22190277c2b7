package physics

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// An Effect is a [level.Effect] in units.
type Effect struct {
	Jump, Run int64
	// Gravity is a multiple of Pixel.
	Gravity  int64
	AirJumps int8
}

// With returns the body as an effect changes it.
func (b Body) With(e *Effect) Body {
	// The upper bounds only keep a long chain of heavy effects from overflowing.
	const mostGravity = 4 * terminalSpeed
	b.Jump = max(b.Jump+e.Jump, 0)
	b.Run = max(b.Run+e.Run, 1)
	b.Gravity = clamp(b.Gravity*e.Gravity/Pixel, 1, mostGravity)
	b.FallGravity = clamp(b.FallGravity*e.Gravity/Pixel, 1, mostGravity)
	b.ExtraJumps = min(max(b.ExtraJumps+e.AirJumps, -b.AirJumps), 2*mostAirJumps)
	return b
}

// bestOf returns what helps most of two effects, number by number.
func bestOf(a, b Effect) Effect {
	return Effect{
		Jump:     max(a.Jump, b.Jump),
		Run:      max(a.Run, b.Run),
		Gravity:  min(a.Gravity, b.Gravity),
		AirJumps: max(a.AirJumps, b.AirJumps),
	}
}

// Lifts reports whether the effect can get a body higher, or keep it up longer.
func (e *Effect) Lifts() bool { return e.Jump > 0 || e.Gravity < Pixel || e.AirJumps > 0 }

// Ablest returns a body that is at least as able as the player with any of a stage's
// boosts, in any one of the zones. It has all its air jumps in AirJumps.
func (w *World) Ablest(stage Stage, zones Zones) Body {
	noEffect := Effect{Gravity: Pixel}
	b := w.stages.first.Body
	for i, boost := range w.Boosts {
		if stage.has(i) && boost.Effect != nil {
			help := bestOf(noEffect, *boost.Effect)
			b = b.With(&help)
		}
	}
	best := noEffect
	for i := range zones {
		best = bestOf(best, *zones[i].Effect)
	}
	b = b.With(&best)
	b.AirJumps += b.ExtraJumps
	b.ExtraJumps = 0
	return b
}

// Fastest returns the ablest body that the level can make of the player, and the most that a platform carries it in a tick.
func (w *World) Fastest() (body Body, carried Vec) {
	for i := range w.Platforms {
		speed := w.Platforms[i].Mover.Speed
		carried = Vec{max(carried.X, speed.X), max(carried.Y, speed.Y)}
	}
	return w.Ablest(w.AllBoosts(), w.Fields), carried
}

const mostAirJumps = 8

// checkEffects holds the ablest body to the limits of a player, which keep the arithmetic in range.
func (w *World) checkEffects() error {
	const fastest, highest = 20_000, 1 << 14 * Pixel
	if len(w.Boosts)+len(w.Fields) == 0 {
		return nil
	}
	b, _ := w.Fastest()
	up := max(b.Jump, b.Bounce, b.AirJumpSpeeds().High)
	if max(b.Jump, b.Run) <= b.Speed(fastest) && b.AirJumps <= mostAirJumps && up*up/(2*b.Gravity) <= highest {
		return nil
	}
	return &level.Error{
		Key:   "level.shapes",
		Cause: fmt.Sprintf("the power-ups and zones together give the player more than %d px/s, %d air jumps or a jump of %d px", fastest, mostAirJumps, highest/Pixel),
		Hint:  "weaken their effects",
	}
}

// Runners returns the body at its slowest and at its fastest between x0 and x1, for the zones there.
func (w *World) Runners(x0, x1 int64) (slowest, fastest Body) {
	slowest, fastest = w.Body, w.Body
	zones := w.Fields.Near(x0, x1)
	for i := range zones {
		run := w.Body.With(zones[i].Effect).Run
		slowest.Run = min(slowest.Run, run)
		fastest.Run = max(fastest.Run, run)
	}
	return slowest, fastest
}
