package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A run is the lines of one playthrough.
type run struct {
	// trail is the whole line of the feet. It breaks only at an edge that wraps.
	arcs, trail []path
	timing
	// launch is the run just before the jump button was first pressed, if it was standing then.
	launch *replay.Run
}

// A timing is how a run deals with what moves.
type timing struct {
	// rides holds the feet's lines on platforms, and partings the platforms' outlines as it leaves them.
	rides, partings []path
	cues            []cue
	// meetings is by the index of the shape.
	meetings map[int]meeting
}

// A meeting is when a run first boards a platform or hits a target, or comes nearest to a hazard.
type meeting struct {
	offset point
	apart  int64
}

// A cue is a place where a witness waits for the clock, or watches an adversary.
type cue struct {
	thing
	at point
}

// play plays on from a copy of start. It returns nil if the run dies or never ends, as it may when the certificate is false.
func (w *witness) play(start *replay.Run, phases []cert.Phase, delay int) *run {
	if !w.spend(len(w.taken) / 256) {
		return nil
	}
	var out run
	r := forked(start)
	r.Delay = func() int { return delay }
	r.Watch = w.tracer(&out, r.State)
	firstJump := slices.IndexFunc(phases, jumps)
	firstWatch := slices.IndexFunc(phases, watches)
	for i, phase := range phases {
		if i == firstJump && r.Stands() {
			out.launch = forked(r)
		}
		at := pixels(r.X, r.Y)
		if !r.Play(phases[i : i+1]) {
			return nil
		}
		switch {
		case phase.Until == cert.Clock:
			out.cues = append(out.cues, cue{waitEntry, at})
		case i == firstWatch:
			out.cues = append(out.cues, cue{watchEntry, at})
		}
	}
	return &out
}

// tracer returns what records each tick of a run that begins in a state.
func (w *witness) tracer(out *run, before physics.State) func(*replay.Run) {
	extend := func(lines []path, goesOn bool, r *replay.Run) []path {
		if !goesOn {
			lines = append(lines, path{pixels(before.X, before.Y)})
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], pixels(r.X, r.Y))
		return lines
	}
	flying, riding, trailing := false, false, false
	return func(r *replay.Run) {
		wrapped := passes(r.X-before.X, w.world.Wrap.X) || passes(r.Y-before.Y, w.world.Wrap.Y)
		rides := r.Riding != 0 && r.Riding == before.Riding
		if !wrapped {
			out.trail = extend(out.trail, trailing, r)
		}
		trailing = !wrapped
		switch {
		case rides:
			out.rides = extend(out.rides, riding, r)
		case !wrapped && (flying || !r.Stands()):
			// A bounce or an air jump starts a new arc, so that each has one summit.
			out.arcs = extend(out.arcs, flying, r)
		}
		if !rides && before.Riding != 0 {
			z := &r.World.Platforms[before.Riding-1]
			out.partings = append(out.partings, z.Home.Moved(z.Mover.Offset(r.Clock-1)).Pixels().Points())
		}
		w.meet(&out.timing, r)
		w.tread(r)
		bounced := flying && r.VY > max(before.VY, 0)
		before = r.State
		flying = !r.Stands() && !wrapped && !bounced
		riding = rides
		if !w.spend(1 + len(r.Foes)/16) {
			r.Outcome = physics.Died
		}
	}
}

// meet notes where the moving things around a run are, if it is nearer to them than before.
func (w *witness) meet(t *timing, r *replay.Run) {
	note := func(z *physics.Zone, touches bool) {
		passing := z.X0 <= r.X && r.X <= z.X1
		if z.Mover == nil || !touches && !passing {
			return
		}
		offset := z.Mover.Offset(r.Clock)
		middle := (z.Home.X0+z.Home.X1)/2 + offset.X
		m := meeting{offset: pixels(offset.X, offset.Y), apart: physics.Abs(middle - r.X)}
		if touches {
			m.apart = -1
		}
		if t.meetings == nil {
			t.meetings = map[int]meeting{}
		}
		if old, met := t.meetings[z.Shape]; !met || m.apart < old.apart {
			t.meetings[z.Shape] = m
		}
	}
	if r.Riding != 0 {
		note(&r.World.Platforms[r.Riding-1], true)
	}
	for _, all := range [...]physics.Zones{r.World.Targets, r.World.Hazards} {
		zones := all.Near(r.X-r.World.Body.HalfWidth, r.X+r.World.Body.HalfWidth)
		for i := range zones {
			if z := &zones[i]; !w.taken[z.Shape] {
				note(z, r.Taken[z.Shape])
			}
		}
	}
}

// passes reports whether a step is so long that it must have gone through an edge that wraps.
func passes(step, wrap int64) bool { return wrap > 0 && 2*physics.Abs(step) > wrap }
