package route

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Line is a path of the feet.
type Line []level.Point

// A Leg is a segment as the page shows it.
type Leg struct {
	Kind cert.SegmentKind `json:"kind"`
	Name string           `json:"name"`
	// Steps is the witness in words.
	Steps []string `json:"steps"`
	// Bounds holds the runs that were played.
	Bounds level.Rect `json:"bounds"`
	// Flights holds each time in the air: for each, an arc for every run, in order of take-off.
	Flights [][]Line `json:"flights"`
	// Window is the ground that the first jump works from, and WindowTicks how long it takes to cross, or 0 for a jump from rest.
	Window      Line    `json:"window"`
	WindowTicks float64 `json:"window_ticks"`
	// Certified says that the checker has accepted the window. Otherwise it was found by play.
	Certified bool `json:"certified"`
	// Buffer is the ground that the jump needs: for its run-up, and to land and get ready again.
	Buffer []Line      `json:"buffer"`
	Ticks  int         `json:"ticks"`
	Safety cert.Safety `json:"safety"`
}

// Legs plays each segment at its earliest and its latest. The widest windows take the place of those that are claimed.
func (r *Route) Legs(widest []certify.Window, runUp, runOut float64) []Leg {
	segments := slices.Clone(r.Segments)
	for _, w := range widest {
		segments[w.Segment].Window = w.Window
	}
	legs := make([]Leg, len(r.Segments))
	for i := range legs {
		s := &segments[i]
		l := &legs[i]
		*l = Leg{Kind: s.Kind, Name: r.name(s), Steps: r.steps(s), Ticks: s.Ticks, Safety: s.Safety}
		early := r.Begin(i, 0)
		late := r.Begin(i, 1)
		l.Bounds = physics.Rect{X0: early.X, Y0: early.Y, X1: early.X, Y1: early.Y}.Pixels()
		late.Delay = func() int { return r.Slack }
		l.record(early, s.Phases)
		l.record(late, s.Phases)
		if runs := r.takeOffs(i, 0); len(runs) > 0 {
			r.addWindow(l, s, runs)
			l.addBuffer(s, runs[0], late, runUp, runOut)
		}
		for _, arcs := range l.Flights {
			slices.SortStableFunc(arcs, func(a, b Line) int { return int(math.Round(16 * (a[0].X - b[0].X))) })
		}
	}
	return legs
}

// Path returns the path of the feet in a run that is never late. It is broken where the level wraps.
func (r *Route) Path() []Line {
	if len(r.Segments) == 0 {
		return nil
	}
	run := replay.New(r.World)
	before := run.State
	lines := []Line{{pointOf(run.X, run.Y)}}
	run.Watch = func(run *replay.Run) {
		if wraps(run.X-before.X, run.World.Wrap.X) || wraps(run.Y-before.Y, run.World.Wrap.Y) {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], rounded(pointOf(run.X, run.Y)))
		before = run.State
	}
	r.Follow(run, 0, func(int) {})
	return lines
}

// addBuffer adds the ground for the run-up to the window, and that for running out beyond the landing.
func (l *Leg) addBuffer(s *cert.Segment, takeOff, landed *replay.Run, runUp, runOut float64) {
	before := level.Rect{X0: l.Window[0].X, X1: l.Window[len(l.Window)-1].X}
	after := s.Exit.Rect
	if heading(s) > 0 {
		before.X0 -= runUp
		after.X1 += runOut
	} else {
		before.X1 += runUp
		after.X0 -= runOut
	}
	l.Buffer = append(l.Buffer, groundAround(takeOff, before.X0, before.X1))
	if len(s.To) > 0 && landed.Grounded() {
		l.Buffer = append(l.Buffer, groundAround(landed, after.X0, after.X1))
	}
}

func (r *Route) addWindow(l *Leg, s *cert.Segment, runs []*replay.Run) {
	first := physics.Pixels(runs[0].X)
	last := physics.Pixels(runs[len(runs)-1].X)
	x0 := min(first, last)
	x1 := max(first, last)
	// A jump from rest has ground that it works from, but no moment that can be missed.
	if firstJump(s) > 0 {
		l.WindowTicks = float64(len(runs))
	}
	l.Certified = s.Window != (cert.Window{})
	if l.Certified {
		x0 = s.Window.X0
		x1 = s.Window.X1
		l.WindowTicks = s.Window.Ticks
	}
	l.Window = groundAround(runs[len(runs)/2], x0, x1)
	if len(l.Window) == 0 {
		l.Window = Line{pointOf(runs[0].X, runs[0].Y), pointOf(runs[len(runs)-1].X, runs[0].Y)}
	}
	runs = slices.DeleteFunc(slices.Clone(runs), func(run *replay.Run) bool { return run.X < physics.Fixed(x0) || run.X > physics.Fixed(x1) })
	if l.Certified && len(runs) > 0 && len(l.Flights) > 0 {
		l.record(fork(runs[0]), s.Phases[firstJump(s):])
		l.record(fork(runs[len(runs)-1]), s.Phases[firstJump(s):])
	}
}

// groundAround returns the ground between x0 and x1 that a body can walk on from where it stands.
func groundAround(run *replay.Run, x0, x1 float64) (line Line) {
	if !run.Grounded() {
		return nil
	}
	left := physics.Fixed(x0)
	right := physics.Fixed(x1)
	spans, _ := run.World.Spread(nil, physics.Span{Piece: run.Piece, X0: run.X, X1: run.X}, 2*max(run.X-left, 0), 2*max(right-run.X, 0))
	slices.SortFunc(spans, func(a, b physics.Span) int { return int(sign(a.X0 - b.X0)) })
	for _, span := range spans {
		from := max(span.X0, left)
		to := min(span.X1, right)
		if from <= to {
			piece := &run.World.Pieces[span.Piece]
			line = append(line, pointOf(from, piece.Height(from)), pointOf(to, piece.Height(to)))
		}
	}
	return line
}

// record plays phases, and adds the run's arcs to the leg.
func (l *Leg) record(run *replay.Run, phases []cert.Phase) {
	var arcs []Line
	before := run.State
	flying := false
	run.Watch = func(run *replay.Run) {
		at := rounded(pointOf(run.X, run.Y))
		wrap := run.World.Wrap
		l.Bounds = level.Rect{X0: min(l.Bounds.X0, at.X), Y0: min(l.Bounds.Y0, at.Y), X1: max(l.Bounds.X1, at.X), Y1: max(l.Bounds.Y1, at.Y)}
		wrapped := wraps(run.X-before.X, wrap.X) || wraps(run.Y-before.Y, wrap.Y)
		if !wrapped && (flying || !run.Stands()) {
			if !flying {
				arcs = append(arcs, Line{rounded(pointOf(before.X, before.Y))})
			}
			arcs[len(arcs)-1] = append(arcs[len(arcs)-1], at)
		}
		// A bounce starts a new arc, so that each has one summit.
		bounced := flying && before.VY <= 0 && run.VY > 0
		flying = !run.Stands() && !wrapped && !bounced
		before = run.State
	}
	if !run.Play(phases) {
		return
	}
	for i, arc := range arcs {
		if i == len(l.Flights) {
			l.Flights = append(l.Flights, nil)
		}
		l.Flights[i] = append(l.Flights[i], arc)
	}
}

// wraps reports whether one tick's step went round a level that repeats after a period, which is 0 if it does not.
func wraps(step, period int64) bool {
	return period > 0 && 2*physics.Abs(step) > period
}

// rounded keeps what is only drawn short to send.
func rounded(p level.Point) level.Point {
	return level.Point{X: math.Round(p.X*4) / 4, Y: math.Round(p.Y*4) / 4}
}

// Ceiling returns the lines that the head can reach from each run of ground.
func Ceiling(w *physics.World) (lines []Line) {
	done := make([]bool, len(w.Pieces))
	heights := map[int64]int64{}
	inside := physics.FixedRect(level.Rect{X1: w.Level.Width, Y1: w.Level.Height - 1})
	for first := range w.Pieces {
		var line Line
		for i := first; i >= 0 && !done[i]; i = int(w.Pieces[i].Next(1)) {
			p := &w.Pieces[i]
			b := &w.Body
			if _, known := heights[p.Slope]; !known {
				flight := b.Envelope(max(b.Launch(b.Run, p.Slope), b.Launch(-b.Run, p.Slope)), 0)
				heights[p.Slope] = b.Height + flight.Rise()
			}
			x0 := max(p.X0, inside.X0)
			x1 := min(p.X1, inside.X1)
			done[i] = true
			if x0 <= x1 && inside.Holds(x0, p.Height(x0)) {
				left := pointOf(x0, p.Height(x0)+heights[p.Slope])
				right := pointOf(x1, p.Height(x1)+heights[p.Slope])
				line = append(line, rounded(left), rounded(right))
			}
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines
}
