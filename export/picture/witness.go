package picture

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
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
	// colour is the route's here, in a crowd.
	colour color.NRGBA
	// trail and timing are those of one run.
	trail []path
	timing
}

// A ledge is a straight stretch of the feet's positions. A box stands on its
// corner, so on a slope they are lift above the ground.
type ledge struct {
	line path
	lift float64
}

// maxTicks bounds the replaying for one picture, whatever the certificate says.
const maxTicks = 1_000_000

// A witness plays a certificate's segments in order.
type witness struct {
	world  *physics.World
	shapes []level.Shape
	// taken is by the index of the shape, and indexOf gives that for its id.
	taken   []bool
	indexOf map[string]int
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
	w := witness{
		world:     world,
		shapes:    f.Level.Shapes,
		taken:     make([]bool, len(f.Level.Shapes)),
		indexOf:   map[string]int{},
		ticksLeft: maxTicks,
	}
	for i := range f.Level.Shapes {
		w.indexOf[f.Level.Shapes[i].ID] = i
	}
	var p proof
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		w.giveBack(s) // another branch may have taken the same
		p.legs = append(p.legs, w.leg(s, f.Certificate.Slack, i == 0))
		w.take(s)
		w.age += int64(max(s.Ticks, 0))
	}
	if trace := f.Certificate.Trace; len(trace) > 0 {
		whole := leg{segment: &cert.Segment{Kind: cert.Move}}
		whole.add(w.play(replay.New(world), trace, 0))
		p.legs = append(p.legs, whole)
	}
	p.envelope = w.envelope()
	p.offsets = map[string]point{}
	for _, l := range slices.Backward(p.legs) {
		for shape, m := range l.meetings {
			p.offsets[f.Level.Shapes[shape].ID] = m.offset
		}
	}
	return p
}

// giveBack puts back what a segment takes.
func (w *witness) giveBack(s *cert.Segment) {
	for _, id := range s.Takes {
		if i, found := w.indexOf[id]; found {
			w.taken[i] = false
		}
	}
}

func (w *witness) take(s *cert.Segment) {
	for _, id := range s.Takes {
		i, found := w.indexOf[id]
		if !found {
			continue
		}
		w.taken[i] = true
		if w.shapes[i].Restores {
			w.age = 0
		}
	}
}

// spend counts work against the picture's budget, and reports whether any is left.
func (w *witness) spend(ticks int) bool {
	w.ticksLeft -= ticks
	return w.ticksLeft > 0
}

func jumps(p cert.Phase) bool   { return strings.Contains(p.Hold, "J") }
func watches(p cert.Phase) bool { return p.Of != "" }

// starts returns runs at both ends of a segment's entry. An adversary that the
// segment watches comes for the player, or stands at either end of its range. The others keep still.
func (w *witness) starts(s *cert.Segment, first bool) []*replay.Run {
	if !w.spend(len(w.taken) / 64) {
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
	watching := slices.IndexFunc(s.Phases, watches)
	if watching < 0 {
		return starts
	}
	foe := w.world.RoamerNamed(s.Phases[watching].Of)
	if foe < 0 {
		return starts
	}
	beat := w.world.Roamers[foe].Mover.Range
	for _, start := range slices.Clone(starts) {
		for _, end := range [...]int64{beat.X0, beat.X1} {
			r := forked(start)
			r.Foes[foe] = end
			starts = append(starts, r)
		}
		start.Adversary = func(r *replay.Run) { r.Wills[foe] = -r.World.Distance(foe, r.X, r.Foes[foe]) }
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
		early := w.play(start, earliest(s.Phases), 0)
		late := w.play(tired, latest(s.Phases), slack)
		for _, run := range [...]*run{early, late} {
			l.add(run)
			if launch == nil && run != nil {
				launch = run.launch
			}
		}
	}
	if launch != nil {
		l.takeOff = pixels(launch.X, launch.Y)
	}
	if launch != nil && launch.Grounded() && s.Window != (cert.Window{}) {
		jump := slices.IndexFunc(s.Phases, jumps)
		w.addWindow(&l, launch, s.Phases[jump:], slack)
	}
	for _, arcs := range l.flights {
		slices.SortStableFunc(arcs, func(a, b path) int { return cmp.Compare(a[0].X, b[0].X) })
	}
	return l
}

// earliest returns the phases with the first clock guard narrowed to its first tick.
func earliest(phases []cert.Phase) []cert.Phase {
	phases = slices.Clone(phases)
	if guard := firstClockGuard(phases); guard != nil {
		guard.Width = 1
	}
	return phases
}

// latest returns the phases with the first clock guard narrowed to its last tick.
func latest(phases []cert.Phase) []cert.Phase {
	phases = slices.Clone(phases)
	if guard := firstClockGuard(phases); guard != nil {
		guard.At = float64((int(guard.At) + guard.Width - 1) % guard.Period)
		guard.Width = 1
	}
	return phases
}

func firstClockGuard(phases []cert.Phase) *cert.Phase {
	for i := range phases {
		if phases[i].Until == cert.Clock {
			return &phases[i]
		}
	}
	return nil
}

// addWindow finds the window on the ground around a launch, and plays the jump from its ends.
func (w *witness) addWindow(l *leg, launch *replay.Run, phases []cert.Phase, slack int) {
	world := launch.World
	x0, x1 := physics.Fixed(l.segment.Window.X0), physics.Fixed(l.segment.Window.X1)
	spans, _ := world.Spread(nil, physics.Span{Piece: launch.Piece, X0: launch.X, X1: launch.X}, max(launch.X-x0, 0), max(x1-launch.X, 0))
	for _, span := range spans {
		from, to := max(span.X0, x0), min(span.X1, x1)
		if from > to {
			continue
		}
		piece := &world.Pieces[span.Piece]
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

func (l *leg) add(r *run) {
	if r == nil {
		return
	}
	if l.rides == nil && l.cues == nil && l.meetings == nil {
		l.timing = r.timing
	}
	if l.trail == nil {
		l.trail = r.trail
	}
	for i, arc := range r.arcs {
		if i == len(l.flights) {
			l.flights = append(l.flights, nil)
		}
		l.flights[i] = append(l.flights[i], arc)
	}
}
