package setting

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Steepest returns the steepest slope that a body can stand on in a world.
func Steepest(w *physics.World) (slope int64) {
	for i := range w.Pieces {
		slope = max(slope, physics.Abs(w.Pieces[i].Slope))
	}
	return slope
}

// MostBorders returns how many borders between slabs a move of some length may cross.
func MostBorders(w *physics.World, length int64) int64 {
	first, most := 0, 0
	for i := range w.Slabs {
		for w.Slabs[first].X1 < w.Slabs[i].X0-length {
			first++
		}
		most = max(most, i-first)
	}
	return int64(most)
}

// Standing returns the states of a body at rest anywhere on a span.
func Standing(w *physics.World, span physics.Span) physics.Box {
	return physics.Box{Area: w.On(span), Mode: w.Body.Standing(span.Piece, 0)}
}
