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
	outcome, contact := r.World.Step(&r.State, in, &r.Progress)
	// A body that dies is left in the world that it died in.
	if r.Stage != r.World.Stage && outcome != physics.Died {
		r.World = r.World.At(r.Stage)
	}
	r.Outcome = outcome
	r.Contacts |= contact
	r.Held = in
	r.Ticks++
	if r.Watch != nil {
		r.Watch(r)
	}
}

// Play plays the phases in order. It returns false if the run dies or gets stuck.
func (r *Run) Play(phases []cert.Phase) bool {
	for i := range phases {
		in := physics.ParseButtons(phases[i].Hold)
		if !r.playUntilGuard(in, &phases[i]) {
			return false
		}
		if r.Delay != nil {
			for range r.Delay() {
				r.Tick(in)
			}
		}
	}
	return r.Outcome != physics.Died
}

// playUntilGuard holds some buttons until a phase's guard is true or the run is over. It returns false if the run gets stuck.
func (r *Run) playUntilGuard(in physics.Buttons, phase *cert.Phase) bool {
	guard := GuardOf(r.World, phase)
	for ticks := 1; r.Outcome == physics.Playing; ticks++ {
		before := r.State
		r.Tick(in)
		if r.Passes(&guard, ticks) || r.Outcome != physics.Playing {
			break
		}
		hasStopped := r.State == before && !r.waits(phase)
		if hasStopped || ticks == patience {
			return false
		}
	}
	return true
}

// waits reports whether a phase may yet end although the body is not moving.
func (r *Run) waits(phase *cert.Phase) bool {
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

// StandAt puts the body on the ground of a footing, at the x nearest to the one given.
// It returns false if the footing holds no ground.
func (r *Run) StandAt(f cert.Footing, x int64) bool {
	w := r.World
	carried := physics.Mode{VX: w.Body.Speed(f.VX), Timers: f.Timers}
	found := false
	for _, span := range w.GroundIn(nil, physics.FixedRect(f.Rect)) {
		nearest := min(max(x, span.X0), span.X1)
		if found && physics.Abs(nearest-x) >= physics.Abs(r.X-x) {
			continue
		}
		r.State = physics.State{X: nearest, Y: w.Pieces[span.Piece].Height(nearest), Mode: w.Body.StandingWith(span.Piece, carried)}
		found = true
	}
	return found
}
