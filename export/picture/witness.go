package picture

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A proof is a certificate turned into geometry.
type proof struct {
	legs []leg
	// envelope is the line that the head can reach from the ground that the witness uses.
	envelope []path
	// offsets holds, by their ids, where moving things are as a witness comes nearest to them.
	offsets map[string]point
}

// A leg is what one segment's extreme runs did.
type leg struct {
	segment *cert.Segment
	// flights holds each time in the air: for each, one arc for every run, in order of take-off.
	flights [][]path
	// window holds the stretches of the take-off window, as lines under the feet.
	window []ledge
	// takeOff is where the label points.
	takeOff point
	// timing is that of one run.
	timing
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

// A ledge is a straight stretch of the feet's positions. A box stands on its
// corner, so on a slope they are lift above the ground.
type ledge struct {
	line path
	lift float64
}

// maxTicks bounds the replaying for one picture, whatever the certificate says.
const maxTicks = 1_000_000

type witness struct {
	world *physics.World
	taken []bool
	// age is the most ticks that can have passed since the jump was last restored.
	age       int64
	treads    []*tread
	ticksLeft int
}

// replayProof plays the certificate. A level whose start is inside a wall has no runs to show.
func replayProof(f *cert.File) proof {
	// Each segment is played on a clock of its own, which says nothing about the time limit.
	untimed := f.Level
	untimed.TimeLimit = 0
	world, err := physics.NewWorld(&untimed, &f.Player)
	if err != nil {
		return proof{}
	}
	w := witness{world: world, taken: make([]bool, len(f.Level.Shapes)), ticksLeft: maxTicks}
	indexOf := map[string]int{}
	for i := range f.Level.Shapes {
		indexOf[f.Level.Shapes[i].ID] = i
	}
	var p proof
	mark := func(s *cert.Segment, taken bool) {
		for _, id := range s.Takes {
			if i, found := indexOf[id]; found {
				if w.taken[i] = taken; taken && f.Level.Shapes[i].Restores {
					w.age = 0
				}
			}
		}
	}
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		mark(s, false) // another branch may have taken the same
		p.legs = append(p.legs, w.leg(s, f.Certificate.Slack, i == 0))
		mark(s, true)
		w.age += int64(max(s.Ticks, 0))
	}
	if trace := f.Certificate.Trace; len(trace) > 0 {
		whole := leg{segment: &cert.Segment{Kind: cert.Move}}
		whole.add(w.play(replay.New(world), trace, 0))
		p.legs = append(p.legs, whole)
	}
	p.envelope, p.offsets = w.envelope(), map[string]point{}
	for _, l := range slices.Backward(p.legs) {
		for shape, m := range l.meetings {
			p.offsets[f.Level.Shapes[shape].ID] = m.offset
		}
	}
	return p
}

// starts returns runs at both ends of a segment's entry. An adversary that the
// segment watches comes for the player, or stands at either end of its range. The others keep still.
func (w *witness) starts(s *cert.Segment, first bool) []*replay.Run {
	if w.ticksLeft -= len(w.taken) / 64; w.ticksLeft <= 0 {
		return nil
	}
	base := replay.New(w.world)
	base.Take(func(shape int) bool { return w.taken[shape] })
	base.Adversary = func(*replay.Run) {}
	var starts []*replay.Run
	for _, x := range slices.Compact([]float64{s.Entry.X0, s.Entry.X1}) {
		if r := forked(base); r.StandAt(s.Entry, physics.Fixed(x)) {
			starts = append(starts, r)
		}
	}
	if first && starts == nil {
		starts = append(starts, base)
	}
	watching := slices.IndexFunc(s.Phases, func(p cert.Phase) bool { return p.Of != "" })
	if watching < 0 {
		return starts
	}
	foe := w.world.RoamerNamed(s.Phases[watching].Of)
	for i, n := 0, len(starts); i < n && foe >= 0; i++ {
		for _, end := range [...]int64{w.world.Roamers[foe].Mover.Range.X0, w.world.Roamers[foe].Mover.Range.X1} {
			r := forked(starts[i])
			r.Foes[foe], starts = end, append(starts, r)
		}
		starts[i].Adversary = func(r *replay.Run) { r.Wills[foe] = -r.World.Distance(foe, r.X, r.Foes[foe]) }
	}
	return starts
}

func forked(r *replay.Run) *replay.Run {
	fork := *r
	fork.Progress = r.Clone()
	return &fork
}

// leg plays a segment from each of its starts, fresh and on time, then tired and
// as late as may be. It also plays its jump from both ends of its window.
func (w *witness) leg(s *cert.Segment, slack int, first bool) leg {
	l := leg{segment: s, takeOff: centre(s.Entry.Rect)}
	var launch *replay.Run
	for _, start := range w.starts(s, first) {
		tired := forked(start)
		tired.Age = w.age
		for _, run := range [...]*run{w.play(start, timed(s.Phases, false), 0), w.play(tired, timed(s.Phases, true), slack)} {
			if l.add(run); launch == nil && run != nil {
				launch = run.launch
			}
		}
	}
	if launch != nil {
		l.takeOff = pixels(launch.X, launch.Y)
	}
	if launch != nil && launch.Grounded() && s.Window != (cert.Window{}) {
		jump := slices.IndexFunc(s.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
		w.addWindow(&l, launch, s.Phases[jump:], slack)
	}
	for _, arcs := range l.flights {
		slices.SortStableFunc(arcs, func(a, b path) int { return cmp.Compare(a[0].X, b[0].X) })
	}
	return l
}

// timed returns the phases with the first clock guard narrowed to its first tick, or its last.
func timed(phases []cert.Phase, last bool) []cert.Phase {
	i := slices.IndexFunc(phases, func(p cert.Phase) bool { return p.Until == cert.Clock })
	if i < 0 {
		return phases
	}
	phases = slices.Clone(phases)
	if last {
		phases[i].At = float64((int(phases[i].At) + phases[i].Width - 1) % phases[i].Period)
	}
	phases[i].Width = 1
	return phases
}

// addWindow finds the window on the ground around a launch, and plays the jump from its ends.
func (w *witness) addWindow(l *leg, launch *replay.Run, phases []cert.Phase, slack int) {
	world := launch.World
	x0, x1 := physics.Fixed(l.segment.Window.X0), physics.Fixed(l.segment.Window.X1)
	spans, _ := world.Spread(nil, physics.Span{Piece: launch.Piece, X0: launch.X, X1: launch.X}, max(launch.X-x0, 0), max(x1-launch.X, 0))
	for _, span := range spans {
		from, to, piece := max(span.X0, x0), min(span.X1, x1), &world.Pieces[span.Piece]
		if from > to {
			continue
		}
		line := path{pixels(from, piece.Height(from)), pixels(to, piece.Height(to))}
		l.window = append(l.window, ledge{line, physics.Pixels(world.Body.HalfWidth * physics.Abs(piece.Slope) / physics.Fine)})
		if middle := (x0 + x1) / 2; from <= middle && middle <= to {
			l.takeOff = pixels(middle, piece.Height(middle))
		}
		for _, x := range [...]int64{x0, x1} {
			if from <= x && x <= to {
				start := *launch
				start.State = physics.State{X: x, Y: piece.Height(x), Mode: world.Body.Standing(span.Piece, launch.VX)}
				l.add(w.play(&start, phases, 0))
				l.add(w.play(&start, phases, slack))
			}
		}
	}
}

// A run is the lines of one playthrough.
type run struct {
	arcs []path
	timing
	// launch is the run just before the jump button was first pressed, if it was standing then.
	launch *replay.Run
}

func (l *leg) add(r *run) {
	if r == nil {
		return
	}
	if l.rides == nil && l.cues == nil && l.meetings == nil {
		l.timing = r.timing
	}
	for i, arc := range r.arcs {
		if i == len(l.flights) {
			l.flights = append(l.flights, nil)
		}
		l.flights[i] = append(l.flights[i], arc)
	}
}

// play plays on from a copy of start. It returns nil if the run dies or never ends, as it may when the certificate is false.
func (w *witness) play(start *replay.Run, phases []cert.Phase, delay int) *run {
	if w.ticksLeft -= len(w.taken) / 256; w.ticksLeft <= 0 {
		return nil
	}
	var out run
	r, jumped := forked(start), false
	r.Delay, r.Watch = func() int { return delay }, w.tracer(&out, r.State)
	for i, phase := range phases {
		if strings.Contains(phase.Hold, "J") && !jumped {
			if jumped = true; r.Stands() {
				out.launch = forked(r)
			}
		}
		at := pixels(r.X, r.Y)
		if !r.Play(phases[i : i+1]) {
			return nil
		}
		switch {
		case phase.Until == cert.Clock:
			out.cues = append(out.cues, cue{waitKey, at})
		case phase.Of != "" && !slices.ContainsFunc(phases[:i], func(p cert.Phase) bool { return p.Of != "" }):
			out.cues = append(out.cues, cue{watchKey, at})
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
	flying, riding := false, false
	return func(r *replay.Run) {
		wrapped := passes(r.X-before.X, w.world.Wrap.X) || passes(r.Y-before.Y, w.world.Wrap.Y)
		rides := r.Riding != 0 && r.Riding == before.Riding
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
		before, flying, riding = r.State, !r.Stands() && !wrapped && !bounced, rides
		if w.ticksLeft -= 1 + len(r.Foes)/16; w.ticksLeft <= 0 {
			r.Outcome = physics.Died
		}
	}
}

// meet notes where the moving things around a run are, if it is nearer to them than before.
func (w *witness) meet(t *timing, r *replay.Run) {
	note := func(z *physics.Zone, touches bool) {
		if z.Mover == nil || !touches && (r.X < z.X0 || r.X > z.X1) {
			return
		}
		offset := z.Mover.Offset(r.Clock)
		m := meeting{pixels(offset.X, offset.Y), physics.Abs((z.Home.X0+z.Home.X1)/2 + offset.X - r.X)}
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
		for zones, i := all.Near(r.X-r.World.Body.HalfWidth, r.X+r.World.Body.HalfWidth), 0; i < len(zones); i++ {
			if z := &zones[i]; !w.taken[z.Shape] {
				note(z, r.Taken[z.Shape])
			}
		}
	}
}

// passes reports whether a step is so long that it must have gone through an edge that wraps.
func passes(step, wrap int64) bool { return wrap > 0 && 2*physics.Abs(step) > wrap }
