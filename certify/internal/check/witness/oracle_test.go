package witness_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

const px = physics.Pixel

// An oracle plays phases on single states, with every delay and with sampled
// displacements. It shares no code with the checker.
type oracle struct {
	testworld.Source
	w     *physics.World
	slack int
	// The runs are displaced by up to margin. They must keep clearance, stay in tube, and last at most ticks.
	margin, clearance int64
	tube              physics.Rect
	ticks             int
	// fault is the first thing that went wrong.
	fault error
}

func (o *oracle) fail(r *replay.Run, what string) {
	if o.fault == nil {
		o.fault = fmt.Errorf("a run %s on tick %d, at %+v", what, r.Ticks, r.State)
	}
	r.Outcome = physics.Died
}

// shifted moves a standing body along the ground, as far as there is any.
func shifted(w *physics.World, s physics.State, dx int64) physics.State {
	direction := min(max(dx, -1), 1)
	for s.X += dx; dx != 0 && (s.X-w.Pieces[s.Piece].End(direction))*direction > 0; {
		if p := &w.Pieces[s.Piece]; p.Next(direction) < 0 {
			s.X = p.End(direction)
		} else {
			s.Piece = p.Next(direction)
		}
	}
	s.Y = w.Pieces[s.Piece].Height(s.X)
	return s
}

func leaves(w *physics.World, s physics.State, in physics.Buttons) bool {
	return s.Grounded() && (w.Move(&s, in)&physics.WalkedOff != 0 || !s.Grounded())
}

func (o *oracle) tick(r *replay.Run, in physics.Buttons) {
	if r.Outcome != physics.Playing {
		return
	}
	if leaves(o.w, r.State, in) {
		if moved := shifted(o.w, r.State, o.Among(-o.margin, o.margin)); leaves(o.w, moved, in) {
			r.State = moved
		}
	}
	from, to := r.State, r.State
	contact := o.w.Move(&to, in)
	r.Tick(in)
	for i := range o.w.Hazards {
		if !o.w.Body.Clears(&o.w.Hazards[i], physics.Vec{X: from.X, Y: from.Y}, physics.Vec{X: to.X, Y: to.Y}, o.clearance) {
			o.fail(r, "is too near a hazard")
		}
	}
	switch {
	case r.Outcome == physics.Died:
		o.fail(r, "dies")
	case contact&physics.Glanced != 0:
		o.fail(r, "glances off a slope")
	case !o.tube.Holds(to.X, to.Y):
		o.fail(r, "leaves the tube")
	case r.Ticks > o.ticks:
		o.fail(r, "is late")
	case o.margin > 0 && contact == physics.Landed && r.State == to && from.JumpHeld == to.JumpHeld && in&(physics.Up|physics.Down) == 0 && !from.Climbing:
		// An engine projects the rest of the move onto the slope.
		m, dx, dy := float64(o.w.Pieces[to.Piece].Slope)/physics.Fine, float64(to.VX), float64(o.w.Body.Pull(from.VY))
		r.State = shifted(o.w, to, int64(testworld.Pick(o.Source, 0, 0.99)*((dx+m*dy)/(1+m*m)-dx)))
		o.w.WrapState(&r.State)
	}
}

func clone(r *replay.Run) *replay.Run {
	c := *r
	c.Progress = r.Clone()
	return &c
}

// mostRuns caps the enumeration, which displacements would otherwise blow up.
const mostRuns = 600

// play returns the runs that have played the phase and have not won.
func (o *oracle) play(runs []*replay.Run, phase cert.Phase) []*replay.Run {
	type key struct {
		physics.State
		taken string
	}
	in, index := physics.ParseButtons(phase.Hold), map[key]int{}
	var after []*replay.Run
	for _, r := range runs {
		o.tick(r, in)
		for ticks := 1; r.Outcome == physics.Playing && !r.Holds(phase, ticks); ticks++ {
			o.tick(r, in)
		}
		for delay := 0; r.Outcome == physics.Playing; delay++ {
			k := key{r.State, takenKey(r.Taken)}
			if i, twice := index[k]; twice {
				after[i].Ticks = max(after[i].Ticks, r.Ticks)
			} else {
				index[k], after = len(after), append(after, clone(r))
			}
			if delay == o.slack {
				break
			}
			o.tick(r, in)
		}
	}
	o.Shuffle(len(after), func(i, j int) { after[i], after[j] = after[j], after[i] })
	return after[:min(len(after), mostRuns)]
}

func takenKey(taken []bool) string {
	var key []byte
	for shape, gone := range taken {
		if gone {
			key = append(key, byte(shape))
		}
	}
	return string(key)
}

// enter returns runs that stand at sampled points of a footing.
func (o *oracle) enter(f cert.Footing) []*replay.Run {
	var runs []*replay.Run
	rect := physics.FixedRect(f.Rect)
	for piece, p := range o.w.Pieces {
		for i := 0; i < 4 && p.X0 <= rect.X1 && rect.X0 <= p.X1; i++ {
			if x := o.Among(max(p.X0, rect.X0), min(p.X1, rect.X1)); rect.Holds(x, p.Height(x)) {
				r := replay.New(o.w)
				r.State = physics.State{X: x, Y: p.Height(x), Mode: o.w.Body.Standing(int32(piece), o.w.Body.Speed(f.VX))}
				r.JumpHeld = i == 0
				runs = append(runs, r)
			}
		}
	}
	return runs
}

// A tally counts what the accepted cases had in them, so that a test can show that it is not vacuous.
type tally map[string]int

func (t tally) short(least int, names ...string) error {
	for _, name := range names {
		if t[name] < least {
			return fmt.Errorf("only %d accepted cases had %q, among %v", t[name], name, slices.Sorted(maps.Keys(t)))
		}
	}
	return nil
}
