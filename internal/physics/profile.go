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
	scaled := func(gravity int64) int64 { return min(max(gravity*e.Gravity/Pixel, 1), 4*terminalSpeed) }
	b.Jump, b.Run = max(b.Jump+e.Jump, 0), max(b.Run+e.Run, 1)
	b.Gravity, b.FallGravity = scaled(b.Gravity), scaled(b.FallGravity)
	b.ExtraJumps = min(max(b.ExtraJumps+e.AirJumps, -b.AirJumps), 2*mostAirJumps)
	return b
}

// help returns the effect less all in it that hinders.
func (e Effect) help() *Effect {
	return &Effect{max(e.Jump, 0), max(e.Run, 0), min(e.Gravity, Pixel), max(e.AirJumps, 0)}
}

// Lifts reports whether the effect can get a body higher, or keep it up longer.
func (e *Effect) Lifts() bool { return e.Jump > 0 || e.Gravity < Pixel || e.AirJumps > 0 }

// A Stage is a set of the world's Boosts: the power-ups and keys that have been taken.
type Stage uint64

// A Boost is a shape whose taking changes the player or opens doors.
type Boost struct {
	Shape int
	// Effect is nil for a mere key.
	Effect *Effect
}

// AllBoosts is the stage in which everything has been taken.
func (w *World) AllBoosts() Stage { return 1<<len(w.Boosts) - 1 }

// StageOf returns the stage for a set of shapes that are gone.
func (w *World) StageOf(gone func(shape int) bool) (stage Stage) {
	for i, boost := range w.Boosts {
		if gone(boost.Shape) {
			stage |= 1 << i
		}
	}
	return stage
}

// Rebased appends a box of another stage's world as it is in this one. What stood on a door that has opened is left out.
func (w *World) Rebased(out []Box, old *World, b Box) []Box {
	if !b.Grounded() || (w.Stage^old.Stage)&w.stages.keys == 0 {
		return append(out, b)
	}
	return w.onSameGround(out, b, old.Pieces[b.Piece].Line)
}

// onSameGround appends the parts of a box that stand on this world's pieces along a line.
func (w *World) onSameGround(out []Box, b Box, floor Line) []Box {
	for _, span := range w.GroundIn(nil, b.Bounds()) {
		if w.Pieces[span.Piece].same(floor, span.X0) {
			b.Area, b.Piece = w.On(span), span.Piece
			out = append(out, b)
		}
	}
	return out
}

// Tired returns the world with the jump weakened by so many steps of fatigue.
func (w *World) Tired(steps int64) *World {
	if steps == 0 {
		return w
	}
	tired := *w
	tired.Body.Jump = max(w.Body.Jump-steps*w.Fatigue.Loses, 0)
	return &tired
}

// Ablest returns a body that is at least as able as the player with any of a stage's
// boosts, in any one of the fields. It has all its air jumps in AirJumps.
func (w *World) Ablest(stage Stage, fields Zones) Body {
	b := w.stages.first.Body
	for i, boost := range w.Boosts {
		if stage>>i&1 != 0 && boost.Effect != nil {
			b = b.With(boost.Effect.help())
		}
	}
	best := Effect{Gravity: Pixel}
	for i := range fields {
		e := fields[i].Effect
		best = Effect{max(best.Jump, e.Jump), max(best.Run, e.Run), min(best.Gravity, e.Gravity), max(best.AirJumps, e.AirJumps)}
	}
	b = b.With(&best)
	b.AirJumps, b.ExtraJumps = b.AirJumps+b.ExtraJumps, 0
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

// checkProfiles holds the ablest body to the limits of a player, which keep the arithmetic in range.
func (w *World) checkProfiles() error {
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
	for zones, i := w.Fields.Near(x0, x1), 0; i < len(zones); i++ {
		run := w.Body.With(zones[i].Effect).Run
		slowest.Run, fastest.Run = min(slowest.Run, run), max(fastest.Run, run)
	}
	return slowest, fastest
}
