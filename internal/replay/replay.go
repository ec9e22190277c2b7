// Package replay plays a certificate's phases on single states, as a player
// would. Pictures, tests and the prover use it. It proves nothing.
package replay

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Run is one playthrough.
type Run struct {
	World *physics.World
	physics.State
	// Taken has an entry for each of the level's shapes.
	Taken   []bool
	Outcome physics.Outcome
	Ticks   int
	// Contacts is everything that the body has met so far.
	Contacts physics.Contact
	// Delay returns how late the next change of phase is. Nil is never late.
	Delay func() int
	// Watch, if set, is called after every tick.
	Watch func(*Run)
}

// patience is the most ticks that a phase may last before the run counts as stuck.
const patience = 1 << 20

// New returns a run at the level's start.
func New(w *physics.World) *Run {
	return &Run{World: w, State: w.Start, Taken: make([]bool, len(w.Level.Shapes))}
}

// Tick plays one tick, unless the run is over.
func (r *Run) Tick(in physics.Buttons) {
	if r.Outcome != physics.Playing {
		return
	}
	var contact physics.Contact
	r.Outcome, contact = r.World.Step(&r.State, in, r.Taken)
	r.Contacts |= contact
	r.Ticks++
	if r.Watch != nil {
		r.Watch(r)
	}
}

// Play plays the phases in order. It returns false if the run dies or gets stuck.
func (r *Run) Play(phases []cert.Phase) bool {
	for _, phase := range phases {
		in := physics.ParseButtons(phase.Hold)
		for ticks := 1; r.Outcome == physics.Playing; ticks++ {
			before := r.State
			if r.Tick(in); r.Holds(phase, ticks) {
				break
			}
			if r.Outcome == physics.Playing && (ticks == patience || r.State == before && phase.Until != cert.Ticks) {
				return false
			}
		}
		if r.Delay != nil {
			for range r.Delay() {
				r.Tick(in)
			}
		}
	}
	return r.Outcome != physics.Died
}

// Holds reports whether the phase's guard is true now, after it has lasted so many ticks.
func (r *Run) Holds(phase cert.Phase, ticks int) bool {
	switch phase.Until {
	case cert.XAtLeast:
		return r.X >= physics.Fixed(phase.At)
	case cert.XAtMost:
		return r.X <= physics.Fixed(phase.At)
	case cert.YAtLeast:
		return r.Y >= physics.Fixed(phase.At)
	case cert.YAtMost:
		return r.Y <= physics.Fixed(phase.At)
	case cert.VXAtLeast:
		return r.VX >= r.World.Body.Speed(phase.At)
	case cert.VXAtMost:
		return r.VX <= r.World.Body.Speed(phase.At)
	case cert.Ticks:
		return float64(ticks) >= phase.At
	case cert.Grounded:
		return r.Grounded()
	case cert.Rest:
		return r.Grounded() && r.VX == 0
	case cert.Goal:
		return r.Outcome == physics.Won
	}
	return false
}

// StandAt puts the body on the ground of a footing, at the x nearest to the one given.
// It returns false if the footing holds no ground.
func (r *Run) StandAt(f cert.Footing, x int64) bool {
	w, found := r.World, false
	for _, span := range w.GroundIn(nil, physics.FixedRect(f.Rect)) {
		if at := min(max(x, span.X0), span.X1); !found || physics.Abs(at-x) < physics.Abs(r.X-x) {
			r.State, found = physics.State{X: at, Y: w.Pieces[span.Piece].Height(at), Mode: w.Body.Standing(span.Piece, w.Body.Speed(f.VX))}, true
		}
	}
	return found
}
