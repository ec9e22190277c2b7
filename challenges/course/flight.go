package course

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// An action is a phase, in units.
type action struct {
	hold  physics.Buttons
	until cert.Guard
	at    int64
	// window, if not zero, is for how many ticks the next action must be able to begin, which may be more than the slack asks.
	window int64
}

// A run is one way that a hop may go.
type run struct {
	physics.State
	// tick counts from the first action, and flown from the take-off, before which it is 0.
	tick, flown int32
	// taken has a bit for each target of the arena.
	taken      uint32
	hasHitWall bool
}

// An arena is a world of just the things that a hop is meant to touch. It lies where a level may, at the origin.
type arena struct {
	*Course
	worlds []*physics.World
	origin physics.Vec
	// lowest is a height under which a run has missed.
	lowest   int64
	progress physics.Progress
	// targets lists the shapes that every run must land on.
	targets []int
}

// newArena returns false if the things make no world.
func (c *Course) newArena(things []int, lowest int64) (*arena, bool) {
	bounds := c.Things[things[0]].Rect
	for _, i := range things {
		bounds = bounds.Union(c.Things[i].Rect)
	}
	bounds = bounds.Grown(c.Span + c.Body.Height)
	a := &arena{Course: c, origin: physics.Vec{X: bounds.X0, Y: bounds.Y0}, lowest: lowest - px - bounds.Y0}
	l := &level.Level{
		Width: physics.Pixels(bounds.X1 - bounds.X0), Height: physics.Pixels(bounds.Y1 - bounds.Y0),
		Edges: level.DefaultEdges(), Shapes: make([]level.Shape, len(things)),
	}
	l.Start = level.Point{X: l.Width / 2, Y: l.Height}
	for k, i := range things {
		t := c.Things[i]
		if t.Kind == level.Target {
			// The checker counts only a landing that is sure.
			t.X0, t.X1 = t.X0+c.pad()+c.Body.Run, t.X1-c.pad()-c.Body.Run
			a.targets = append(a.targets, k)
		}
		l.Shapes[k] = level.Shape{Kind: t.Kind, Harmful: t.Kind == level.Target, Points: t.outline(a.origin)}
	}
	w, err := physics.NewWorld(l, c.Numbers)
	if err != nil {
		return nil, false
	}
	w.Body = c.Body
	a.worlds, a.progress = append(a.worlds, w), w.Begin()
	if c.Loss > 0 {
		tired := *w
		tired.Body = c.weakest()
		a.worlds = append(a.worlds, &tired)
	}
	return a, true
}

// A flight is what came of playing some actions. Its places are the course's.
type flight struct {
	Tube
	stop Stance
	// window is the ground that every take-off is from, if all are at top speed.
	window [2]int64
	// timed, if it was asked for, bounds the feet on each tick from the first action.
	timed   []physics.Rect
	isTimed bool
}

var nowhere = physics.Rect{X0: math.MaxInt64, Y0: math.MaxInt64, X1: math.MinInt64, Y1: math.MinInt64}

// ticksPerPart trades the closeness of a tube for its size.
const ticksPerPart = 2

// fly plays the actions from both ends of the stance. It returns false if a run is lost, or they do not all stop at one height.
func (a *arena) fly(actions []action, isTimed bool) (*flight, bool) {
	f := &flight{isTimed: isTimed, stop: Stance{X0: math.MaxInt64, X1: math.MinInt64}}
	f.Parts = make([]Part, 0, 48)
	for _, w := range a.worlds {
		runs, ok := a.starts(w)
		hasJumped := false
		for i := 0; ok && i < len(actions); i++ {
			if actions[i].hold&physics.Jump != 0 && !hasJumped {
				hasJumped = true
				runs, ok = a.takeOffs(w, f, runs)
			}
			if ok {
				runs, ok = a.play(w, f, runs, &actions[i], i+1 == len(actions))
			}
		}
		if !ok {
			return nil, false
		}
		for _, r := range runs {
			x, y := r.X+a.origin.X, r.Y+a.origin.Y
			if f.stop.X0 <= f.stop.X1 && y != f.stop.Y || r.taken != 1<<len(a.targets)-1 {
				return nil, false
			}
			// A run that only just clears a wall keeps all its speed, and may outrun both extremes.
			if r.hasHitWall != runs[0].hasHitWall && !a.isNimble() {
				return nil, false
			}
			f.stop = Stance{min(f.stop.X0, x), max(f.stop.X1, x), y}
		}
	}
	f.Rect = nowhere
	for i := range f.Parts {
		f.Parts[i].Rect = f.Parts[i].Moved(a.origin)
		f.Rect = f.Union(f.Parts[i].Rect)
	}
	for i := range f.timed {
		f.timed[i] = f.timed[i].Moved(a.origin)
	}
	return f, true
}

func (a *arena) starts(w *physics.World) (runs []run, ok bool) {
	// Where speed takes time to gather, a run from between the ends may go furthest.
	apart := int64(1)
	if !a.isNimble() {
		apart = 4
	}
	for i := range apart + 1 {
		x, y := a.At.X0+(a.At.X1-a.At.X0)*i/apart-a.origin.X, a.At.Y-a.origin.Y
		spans := w.GroundIn(nil, physics.Rect{X0: x, Y0: y, X1: x, Y1: y})
		if len(spans) == 0 {
			return nil, false
		}
		runs = append(runs, run{State: physics.State{X: x, Y: y, Mode: w.Body.Standing(spans[0].Piece, 0)}})
	}
	return runs, true
}

// takeOffs keeps the first and the last run of each speed, and moves them apart by the margin.
func (a *arena) takeOffs(w *physics.World, f *flight, runs []run) (moved []run, ok bool) {
	first, last, isFast := runs[0].X, runs[0].X, true
	for _, r := range runs {
		if !r.Grounded() {
			return nil, false
		}
		first, last = min(first, r.X), max(last, r.X)
		isFast = isFast && physics.Abs(r.VX) == w.Body.Run
		for _, direction := range [...]int64{-1, 1} {
			isBeyond := func(other run) bool {
				return other.VX == r.VX && other.hasHitWall == r.hasHitWall && (other.X-r.X)*direction > 0
			}
			if !f.isTimed && slices.ContainsFunc(runs, isBeyond) {
				continue
			}
			out, piece := r, &w.Pieces[r.Piece]
			out.X += direction * (a.Margin + px/4)
			if (out.X-piece.End(direction))*direction > 0 {
				if piece.Next(direction) == physics.Ledge {
					return nil, false
				}
				out.X = piece.End(direction)
			}
			out.Y = piece.Height(out.X)
			moved = f.add(moved, out)
		}
	}
	if isFast {
		f.window = [2]int64{first + a.origin.X, last + a.origin.X}
	}
	return moved, true
}

// add appends a run, unless it is there already.
func (f *flight) add(runs []run, r run) []run {
	if !f.isTimed {
		r.tick = 0
	}
	if slices.Contains(runs, r) {
		return runs
	}
	return append(runs, r)
}

// play returns the runs as the next action begins, at the earliest and at the latest.
func (a *arena) play(w *physics.World, f *flight, runs []run, act *action, isLast bool) (next []run, ok bool) {
	next = make([]run, 0, 2*len(runs))
	for _, r := range runs {
		late, ok := a.await(w, f, &r, act)
		if !ok {
			return nil, false
		}
		next = f.add(next, r)
		if isLast {
			continue
		}
		for range late {
			if !a.step(w, f, &r, act.hold) {
				return nil, false
			}
		}
		next = f.add(next, r)
	}
	return next, true
}

// await plays a run until an action's guard is true, and returns how many ticks later the next action may begin.
func (a *arena) await(w *physics.World, f *flight, r *run, act *action) (late int64, ok bool) {
	// Nothing takes longer than a slow walk round the arena.
	patience := 4*physics.Fixed(w.Level.Width+w.Level.Height)/min(w.Body.Run, w.Body.Climb) + int64(len(a.heights))
	for ticks := int64(1); ticks < patience; ticks++ {
		was := *r
		if !a.step(w, f, r, act.hold) {
			return 0, false
		}
		if !a.holds(act, r, ticks) {
			if act.until != cert.Ticks && r.State == was.State {
				return 0, false
			}
			continue
		}
		late = max(a.Slack, act.window-1)
		isOnX := act.until == cert.XAtLeast || act.until == cert.XAtMost
		if !isOnX || a.holds(act, &was, ticks) {
			return late, true
		}
		// Some run between the extremes gets just to the guard, and another all but a tick past it.
		isLevel := r.Piece == was.Piece && (!r.Grounded() || r.Y == was.Y)
		if isLevel && w.Slabs[w.SlabAt(act.at-a.origin.X)].LayerAt(act.at-a.origin.X, r.Y*physics.Fine) >= 0 {
			r.X = act.at - a.origin.X
		}
		return late + 1, true
	}
	return 0, false
}

func (a *arena) holds(act *action, r *run, ticks int64) bool {
	switch act.until {
	case cert.XAtLeast:
		return r.X+a.origin.X >= act.at
	case cert.XAtMost:
		return r.X+a.origin.X <= act.at
	case cert.YAtLeast:
		return r.Y+a.origin.Y >= act.at
	case cert.YAtMost:
		return r.Y+a.origin.Y <= act.at
	case cert.Ticks:
		return ticks >= act.at
	case cert.Grounded:
		return r.Grounded()
	default:
		return r.Grounded() && r.VX == 0
	}
}

// step plays one tick, and adds it to the flight.
func (a *arena) step(w *physics.World, f *flight, r *run, in physics.Buttons) bool {
	from := r.State
	for bit, shape := range a.targets {
		a.progress.Taken[shape] = r.taken&(1<<bit) != 0
	}
	outcome, contact := w.Step(&r.State, in, &a.progress)
	if outcome != physics.Playing || contact&physics.Glanced != 0 || r.Y < a.lowest {
		return false
	}
	for bit, shape := range a.targets {
		if a.progress.Taken[shape] {
			r.taken |= 1 << bit
		}
	}
	r.hasHitWall = r.hasHitWall || contact&physics.HitWall != 0
	a.progress.Latest = a.progress.Latest[:0]
	if r.flown > 0 || !r.Grounded() || r.Y != from.Y {
		r.flown++
	}
	swept := physics.Rect{X0: min(from.X, r.X), Y0: min(from.Y, r.Y), X1: max(from.X, r.X), Y1: max(from.Y, r.Y)}
	part := int(r.flown+ticksPerPart-1) / ticksPerPart
	for len(f.Parts) <= part {
		f.Parts = append(f.Parts, Part{Rect: swept})
	}
	p := &f.Parts[part]
	p.Rect = p.Union(swept)
	p.Falls = p.Falls || r.VY <= 2*w.Body.Gravity
	if f.isTimed {
		if int(r.tick) == len(f.timed) {
			f.timed = append(f.timed, swept)
		}
		f.timed[r.tick] = f.timed[r.tick].Union(swept)
		r.tick++
	}
	return true
}
