// Package replay plays a certificate's phases on single states, as a player
// would. Pictures, tests and the prover use it. It proves nothing.
package replay

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Run is one playthrough.
type Run struct {
	// World is that of the run's stage.
	World *physics.World
	physics.State
	physics.Progress
	Outcome physics.Outcome
	Ticks   int
	// Held is the buttons of the last tick.
	Held physics.Buttons
	// Contacts is everything that the body has met so far.
	Contacts physics.Contact
	// Delay returns how late the next change of phase is. Nil is never late.
	Delay func() int
	// Adversary sets the Wills before each tick. Nil chases the player.
	Adversary func(*Run)
	// Watch, if set, is called after every tick.
	Watch func(*Run)
}

// patience is the most ticks that a phase may last before the run counts as stuck.
const patience = 1 << 20

// New returns a run at the level's start.
func New(w *physics.World) *Run {
	return &Run{World: w.At(0), State: w.Start, Progress: w.Begin()}
}

// Tick plays one tick, unless the run is over.
func (r *Run) Tick(in physics.Buttons) {
	if r.Outcome != physics.Playing {
		return
	}
	if r.Adversary != nil {
		r.Adversary(r)
	} else {
		r.World.Chase(&r.State, &r.Progress)
	}
	var contact physics.Contact
	// A body that dies is left in the world that it died in.
	if r.Outcome, contact = r.World.Step(&r.State, in, &r.Progress); r.Outcome != physics.Died {
		r.World = r.World.At(r.Stage)
	}
	r.Held, r.Contacts = in, r.Contacts|contact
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
			if r.Outcome == physics.Playing && (ticks == patience || r.State == before && !r.waits(phase)) {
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

// waits reports whether a phase may yet end although the body is not moving.
func (r *Run) waits(phase cert.Phase) bool {
	return phase.Until == cert.Ticks || phase.Until == cert.Clock || r.Riding != 0
}

// Take marks shapes as gone without playing, for a run that is put down in the middle of a level.
// Call it before [Run.StandAt], since open doors change the ground.
func (r *Run) Take(gone func(shape int) bool) {
	for shape := range r.Taken {
		r.Taken[shape] = gone(shape)
	}
	r.Stage = r.World.StageOf(gone)
	r.World = r.World.At(r.Stage)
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
		return r.Stands()
	case cert.Rest:
		return r.Stands() && r.VX == 0
	case cert.Clock:
		return (r.Clock+int64(phase.Period)-int64(phase.At))%int64(phase.Period) < int64(phase.Width)
	case cert.DistanceAtLeast, cert.DistanceAtMost:
		foe := r.World.RoamerNamed(phase.Of)
		if foe < 0 {
			return false
		}
		beyond := r.World.Distance(foe, r.X, r.Foes[foe]) - physics.Fixed(phase.At)
		return beyond == 0 || (beyond > 0) == (phase.Until == cert.DistanceAtLeast)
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
			r.State, found = physics.State{X: at, Y: w.Pieces[span.Piece].Height(at), Mode: w.Body.StandingWith(span.Piece, physics.Mode{VX: w.Body.Speed(f.VX), Timers: f.Timers})}, true
		}
	}
	return found
}
