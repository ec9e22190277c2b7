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
	world     *physics.World
	taken     []bool
	trodden   []bool
	ticksLeft int
}

// replayProof plays the certificate. A level whose start is inside a wall has no runs to show.
func replayProof(f *cert.File) proof {
	world, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return proof{}
	}
	w := witness{world, make([]bool, len(f.Level.Shapes)), make([]bool, len(world.Pieces)), maxTicks}
	indexOf := map[string]int{}
	for i := range f.Level.Shapes {
		indexOf[f.Level.Shapes[i].ID] = i
	}
	var p proof
	mark := func(ids []string, taken bool) {
		for _, id := range ids {
			if i, found := indexOf[id]; found {
				w.taken[i] = taken
			}
		}
	}
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		mark(s.Takes, false) // another branch may have taken the same
		p.legs = append(p.legs, w.leg(s, f.Certificate.Slack, i == 0))
		mark(s.Takes, true)
	}
	if trace := f.Certificate.Trace; len(trace) > 0 {
		whole := leg{segment: &cert.Segment{Kind: cert.Move}}
		whole.add(w.play(world.Start, trace, 0))
		p.legs = append(p.legs, whole)
	}
	p.envelope = w.envelope()
	return p
}

// leg plays a segment from both ends of its entry, on time and as late as may
// be, and its jump from both ends of its window.
func (w *witness) leg(s *cert.Segment, slack int, first bool) leg {
	l := leg{segment: s, takeOff: centre(s.Entry.Rect)}
	var starts []physics.State
	for _, x := range [...]float64{s.Entry.X0, s.Entry.X1} {
		if r := (replay.Run{World: w.world}); r.StandAt(s.Entry, physics.Fixed(x)) {
			starts = append(starts, r.State)
		}
	}
	if first && starts == nil {
		starts = append(starts, w.world.Start)
	}
	jump := slices.IndexFunc(s.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
	var launch *physics.State
	for _, start := range slices.Compact(starts) {
		for _, delay := range slices.Compact([]int{0, slack}) {
			run := w.play(start, s.Phases, delay)
			l.add(run)
			if launch == nil && run != nil {
				launch = run.launch
			}
		}
	}
	if launch != nil {
		l.takeOff = pixels(launch.X, launch.Y)
	}
	if launch != nil && s.Window != (cert.Window{}) {
		w.addWindow(&l, launch, s.Phases[jump:], slack)
	}
	for _, arcs := range l.flights {
		slices.SortStableFunc(arcs, func(a, b path) int { return cmp.Compare(a[0].X, b[0].X) })
	}
	return l
}

// addWindow finds the window on the ground around a launch, and plays the jump from its ends.
func (w *witness) addWindow(l *leg, launch *physics.State, phases []cert.Phase, slack int) {
	world := w.world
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
				start := physics.State{X: x, Y: piece.Height(x), Mode: world.Body.Standing(span.Piece, launch.VX)}
				l.add(w.play(start, phases, 0))
				l.add(w.play(start, phases, slack))
			}
		}
	}
}

// A run is the arcs of one playthrough.
type run struct {
	arcs []path
	// launch is the state before the jump button was first pressed, if that was on the ground.
	launch *physics.State
}

func (l *leg) add(r *run) {
	if r == nil {
		return
	}
	for i, arc := range r.arcs {
		if i == len(l.flights) {
			l.flights = append(l.flights, nil)
		}
		l.flights[i] = append(l.flights[i], arc)
	}
}

// play returns nil if the run dies or never ends, as it may when the certificate is false.
func (w *witness) play(start physics.State, phases []cert.Phase, delay int) *run {
	if w.ticksLeft -= len(w.taken) / 256; w.ticksLeft <= 0 {
		return nil
	}
	var out run
	before, flying, jumped := start, false, false
	r := replay.Run{World: w.world, State: start, Progress: w.world.Begin(), Delay: func() int { return delay }}
	copy(r.Taken, w.taken)
	r.Watch = func(r *replay.Run) {
		if r.JumpHeld && !jumped && before.Grounded() {
			launch := before
			out.launch = &launch
		}
		wrapped := passes(r.X-before.X, w.world.Wrap.X) || passes(r.Y-before.Y, w.world.Wrap.Y)
		if !wrapped && (flying || !r.Grounded()) {
			// A bounce starts a new arc, so that each has one summit.
			if !flying {
				out.arcs = append(out.arcs, path{pixels(before.X, before.Y)})
			}
			last := &out.arcs[len(out.arcs)-1]
			*last = append(*last, pixels(r.X, r.Y))
		}
		if r.Grounded() {
			w.trodden[r.Piece] = true
		}
		bounced := flying && before.VY <= 0 && r.VY > 0
		before, flying, jumped = r.State, !r.Grounded() && !wrapped && !bounced, jumped || r.JumpHeld
		if w.ticksLeft--; w.ticksLeft <= 0 {
			r.Outcome = physics.Died
		}
	}
	if !r.Play(phases) {
		return nil
	}
	return &out
}

// passes reports whether a step is so long that it must have gone through an edge that wraps.
func passes(step, wrap int64) bool { return wrap > 0 && 2*physics.Abs(step) > wrap }

// envelope follows each run of ground that the witness has stood on.
func (w *witness) envelope() []path {
	pieces, body := w.world.Pieces, &w.world.Body
	var lines []path
	done := make([]bool, len(pieces))
	for first := range pieces {
		if done[first] || pieces[first].Next(-1) >= 0 {
			continue
		}
		var line path
		used := false
		for i := first; i >= 0 && !done[i]; i = int(pieces[i].Next(1)) {
			piece := &pieces[i]
			reach := headReach(body, piece.Slope)
			line = append(line, pixels(piece.X0, piece.Height(piece.X0)+reach), pixels(piece.X1, piece.Height(piece.X1)+reach))
			done[i], used = true, used || w.trodden[i]
		}
		if used {
			lines = append(lines, line)
		}
	}
	return lines
}

// headReach returns how far above the feet the head can get, from ground of this slope.
func headReach(b *physics.Body, slope int64) int64 {
	// While the body rises it loses Gravity a tick, so its speeds are an arithmetic series.
	rise := func(vy int64) int64 {
		ticks := max(vy+b.Gravity-1, 0) / b.Gravity
		return ticks*vy - b.Gravity*ticks*(ticks-1)/2
	}
	return b.Height + rise(max(b.Launch(b.Run, slope), b.Launch(-b.Run, slope))) + int64(b.AirJumps)*rise(b.Launch(0, 0))
}
