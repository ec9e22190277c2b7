package setting

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Snap returns the most that an engine reaches down for the ground, if a tick's run drops by up to dip on the steepest slope.
// The exported player reaches down by that, rounded up, and a pixel more.
func Snap(dip int64) int64 { return max(physics.LongestSnap, dip+2*physics.Pixel) }

// Shove returns the most that Godot moves a body across as it lifts it onto a one-way floor. It lifts at right angles to the floor.
func Shove(w *physics.World) int64 {
	var steepest int64
	for at := 0; at < len(w.Slabs) && w.Sloped && w.MostLift > 0; at++ {
		layers := w.Slabs[at].Layers
		for i := range layers {
			if layers[i].OneWay {
				steepest = max(steepest, physics.Abs(layers[i].Floor.Slope))
			}
		}
	}
	return w.MostLift * min(steepest, physics.Fine) / physics.Fine
}

// SlantedLifts returns the one-way slopes that Godot may lift a body in a rectangle onto, if that moves it across by up to shove.
// Such a lift is a move across, and then one straight up that is no longer than the whole.
func SlantedLifts(w *physics.World, r physics.Rect, shove int64) (onto []physics.Span) {
	if shove == 0 {
		return nil
	}
	r.X0 -= shove
	r.X1 += shove
	for _, lift := range w.Lifts(nil, physics.AreaOf(r)) {
		if w.Pieces[lift.Onto.Piece].Slope != 0 {
			onto = append(onto, lift.Onto)
		}
	}
	return onto
}

// Depth bounds how far a living body can be above the bottom of a level, if it leaves nothing faster than rise.
func Depth(w *physics.World, ablest *physics.Body, rise int64) int64 {
	highest := max(w.Start.Y, physics.Fixed(w.Level.Height))
	for i := range w.Level.Shapes {
		highest = max(highest, physics.FixedRect(w.Level.Shapes[i].Bounds()).Y1)
	}
	for _, track := range slices.Concat(w.Platforms, w.Targets) {
		highest = max(highest, track.Y1)
	}
	flight := ablest.Envelope(rise, 0)
	return highest + rise + flight.Rise() - w.Alive.Y0
}
