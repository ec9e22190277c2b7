package check

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Closure holds everything that a player can get to from some states, by any
// input at all, and perhaps more. What it leaves out is out of reach.
//
// It is found by a sweep, which gives the player more than the rules do: any
// horizontal speed up to the top one on every tick, the margin at each take-off,
// hazards that are smaller by the margin and seen only where a tick ends, and
// targets that can be bounced on for ever.
type Closure struct {
	Ground []physics.Span
	// Touched says, for each shape that is a target or an item, whether it might be taken.
	Touched []bool
	// Goal and Death say whether the player might touch a goal, and might die.
	Goal, Death bool
	// Wedges lists the places between steep slopes where the player might lodge.
	Wedges []physics.Vec
}

// MayWin reports whether the sweep leaves any hope of winning.
func (cl *Closure) MayWin(w *physics.World) bool {
	for _, shape := range w.Required {
		if !cl.Touched[shape] {
			return false
		}
	}
	return cl.Goal
}

// A flight bounds the vertical speed of a move, and holds the counters after it.
type flight struct {
	low, high        int64
	airJumps, coyote int8
	// A hover stands for every slower rise too: it may stay where it is until
	// its fastest speed has run out, and only then falls. Since nothing in a level
	// moves, that covers the flights that begin to fall sooner.
	hover bool
	// A takeOff gets the margin.
	takeOff bool
	// A climb passes down through one-way floors.
	climb bool
}

// A band is the airborne states that have one flight ahead of them and one top.
type band struct {
	bandKey
	strips []strip
	queued bool
}

// bandWork is the price of a new band, which is high to bound a sweep's memory.
const bandWork = 24

type bandKey struct {
	flight
	top int64
}

// A strip is a rectangle of a band, which is done once it has been moved.
type strip struct {
	x0, x1, bottom int64
	done           bool
}

type sweep struct {
	*Checker
	Closure
	// speed and rise are the most that one tick moves across and flies up, and dip the most that it follows the ground down.
	speed, rise, dip int64
	// row is the height to which take-offs are rounded, so that there are few enough of them.
	row int64

	bands map[bandKey]*band
	// queues holds the bands that wait to be moved, by the number of air jumps spent.
	queues  [][]*band
	footing [][]foothold
	walkers []physics.Span
	// stood has, for each piece, two x between which all walks have been made, so that a landing adds nothing.
	stood   [][2]int64
	ladders map[*physics.Zone]bool
	slips   map[slipKey]bool
	flood   flood
}

func (c *Checker) newSweep(from []physics.Box) *sweep {
	w := c.w
	s := &sweep{
		Checker: c, Closure: Closure{Touched: make([]bool, len(w.Level.Shapes))}, speed: w.Body.Run,
		bands: map[bandKey]*band{}, footing: make([][]foothold, len(w.Pieces)), ladders: map[*physics.Zone]bool{}, slips: map[slipKey]bool{},
		stood: make([][2]int64, len(w.Pieces)), flood: newFlood(w), queues: make([][]*band, w.Body.AirJumps+1),
	}
	s.Work -= (len(s.Touched) + len(s.flood.first) + len(s.flood.seen)) / 8
	if len(w.Ladders) > 0 {
		s.speed = max(s.speed, w.Body.Climb)
	}
	var steepest, steps int64
	for i := range w.Pieces {
		steepest = max(steepest, physics.Abs(w.Pieces[i].Slope))
	}
	// Besides its slope, the ground may step by a Seam at each border that a tick crosses.
	for first, i := 0, 0; i < len(w.Slabs); i++ {
		for w.Slabs[first].X1 < w.Slabs[i].X0-s.speed {
			first++
		}
		steps = max(steps, int64(i-first))
	}
	s.dip = s.speed*steepest/physics.Fine + steps*(physics.Seam+1)
	// A player who leaves a ladder may still be faster than a runner.
	fastest := w.Body
	fastest.Run = s.speed
	if s.rise = max(fastest.FastestLaunch(steepest), 0); len(w.Targets) > 0 {
		s.rise = max(s.rise, w.Body.Bounce)
	}
	s.row = max(w.Body.Jump*w.Body.Jump/w.Body.Gravity/80, physics.Pixel)
	for _, b := range from {
		if b.Grounded() {
			s.walkers = append(s.walkers, physics.Span{Piece: b.Piece, X0: b.X0, X1: b.X1})
		} else {
			s.goOn(b.Bounds(), flight{low: b.VY, high: b.VY, airJumps: b.AirJumps, coyote: b.Coyote})
		}
	}
	return s
}

// Sweep returns the closure of some states. If enough is not nil it may end the
// sweep early, and then the closure shows only what it has found so far.
func (c *Checker) Sweep(from []physics.Box, enough func(*Closure) bool) (*Closure, error) {
	s := c.newSweep(from)
	for {
		// Work that runs out cuts loops short, so the budget is looked at last of all.
		if err := cmp.Or(c.spend(1, c.w.Start.Box().Bounds()), c.ctx.Err()); err != nil {
			return nil, err
		}
		spent := slices.IndexFunc(s.queues, func(q []*band) bool { return len(q) > 0 })
		if len(s.walkers) == 0 && spent < 0 || enough != nil && enough(&s.Closure) {
			return &s.Closure, nil
		}
		// The ground goes first, and then each jump in turn, so that flights from all over share their bands.
		if last := len(s.walkers) - 1; last >= 0 {
			span := s.walkers[last]
			s.walkers = s.walkers[:last]
			s.standOn(span)
		} else {
			b := s.queues[spent][0]
			s.queues[spent] = s.queues[spent][1:]
			s.moveBand(b)
		}
	}
}

// add records states that are about to make a flight's move, less those that are known.
func (s *sweep) add(r physics.Rect, f flight) {
	if s.Work--; s.Work < 0 {
		return
	}
	key := bandKey{f, r.Y1}
	b := s.bands[key]
	if b == nil {
		b = &band{bandKey: key}
		s.bands[key] = b
		s.Work -= bandWork
	}
	s.Work -= len(b.strips) / 8
	kept := b.strips[:0]
	for i, old := range b.strips {
		switch {
		case old.x0 > r.X1+1 || r.X0 > old.x1+1:
		case old.bottom <= r.Y0 && old.x0 <= r.X0 && r.X1 <= old.x1:
			b.strips = append(kept, b.strips[i:]...)
			return
		case !old.done && old.bottom == r.Y0:
			r.X0, r.X1 = min(r.X0, old.x0), max(r.X1, old.x1)
			continue
		case r.Y0 <= old.bottom && r.X0 <= old.x0 && old.x1 <= r.X1:
			continue
		case old.bottom <= r.Y0 && old.x0 <= r.X0:
			r.X0 = old.x1 + 1
		case old.bottom <= r.Y0 && r.X1 <= old.x1:
			r.X1 = old.x0 - 1
		}
		kept = append(kept, old)
	}
	b.strips = append(kept, strip{r.X0, r.X1, r.Y0, false}) //nolint:gocritic // kept is b.strips, filtered
	if !b.queued {
		spent := s.w.Body.AirJumps - f.airJumps
		b.queued, s.queues[spent] = true, append(s.queues[spent], b)
	}
}

func (s *sweep) moveBand(b *band) {
	var buffer [8]strip
	waiting := buffer[:0]
	for i := range b.strips {
		if !b.strips[i].done {
			waiting, b.strips[i].done = append(waiting, b.strips[i]), true
		}
	}
	// Neighbours are joined, or a band that grows bit by bit would be slow to search.
	slices.SortFunc(b.strips, func(p, q strip) int { return cmp.Or(cmp.Compare(p.bottom, q.bottom), cmp.Compare(p.x0, q.x0)) })
	joined := b.strips[:1]
	for _, t := range b.strips[1:] {
		if last := &joined[len(joined)-1]; last.bottom == t.bottom && t.x0 <= last.x1+1 {
			last.x1 = max(last.x1, t.x1)
		} else {
			joined = append(joined, t)
		}
	}
	b.strips, b.queued = joined, false
	for _, t := range waiting {
		s.fly(physics.Rect{X0: t.x0, Y0: t.bottom, X1: t.x1, Y1: b.top}, b.flight)
	}
}

// arrive takes the states in which a flight's move has ended, and goes on with those that live.
func (s *sweep) arrive(r physics.Rect, moved flight) {
	s.Death = s.Death || !s.w.Alive.Contains(r)
	alive := physics.AreaOf(r).Within(s.w.Alive)
	if alive.Empty() {
		return
	}
	var parts [4]physics.Area
	var boxes [4]physics.Box
	for _, part := range s.survivors(parts[:0], alive) {
		for _, b := range s.w.Wrapped(boxes[:0], physics.Box{Area: part, Mode: physics.Mode{Piece: physics.Airborne}}) {
			s.goOn(b.Bounds(), moved)
		}
	}
}

// goOn adds every next move of states in the air: on with the flight, a cut, a jump, or onto a ladder.
func (s *sweep) goOn(r physics.Rect, moved flight) {
	b := &s.w.Body
	s.gripLadders(r)
	jump := flight{low: b.Launch(0, 0), high: b.Launch(0, 0), airJumps: moved.airJumps}
	if moved.coyote > 0 {
		s.add(r, jump)
	}
	if jump.airJumps--; jump.airJumps >= 0 {
		// An air jump can start anywhere, so it is made loose: a hover has no cuts
		// to follow, and one that may drop to the floor is like all its neighbours.
		if jump.high > 0 {
			jump.low, jump.hover = -b.MaxFall, true
		}
		s.add(s.inStep(physics.Rect{X0: r.X0, Y0: r.Y0, X1: r.X1, Y1: roundUp(r.Y1, 2*s.row)}, jump), jump)
	}

	next := flight{low: b.Pull(moved.low), high: b.Pull(moved.high), airJumps: moved.airJumps, coyote: max(moved.coyote-1, 0)}
	switch {
	case moved.hover && next.high > 0:
		next.low, next.hover = min(moved.low, 0), true
	case moved.hover:
		next.low, next.high = min(b.Pull(0), b.Pull(1), moved.low), 0
	case moved.low <= 0 && moved.high > 0:
		// Gravity changes at zero, so the ends of the range may not stay its ends.
		next.low, next.high = min(next.low, b.Pull(1)), max(next.high, b.Pull(0))
	case moved.high == -b.MaxFall:
		// Falls at the top speed are put in step with each other, or long shafts would hold too many.
		r.Y1 = roundUp(r.Y1, b.MaxFall)
	}
	s.add(s.inStep(r, next), next)
	if next.high > 0 && !next.hover && b.JumpCut < physics.Pixel {
		next.low, next.high, next.hover = 0, b.Cut(next.high), true
		s.add(s.inStep(r, next), next)
	}
}

// inStep raises the top of a flight that is not exact anyway, until its apex is
// on a row. A flight keeps its apex, so this does not add up from tick to tick.
func (s *sweep) inStep(r physics.Rect, f flight) physics.Rect {
	if b := &s.w.Body; (f.hover || f.low < f.high) && f.high > -b.MaxFall {
		toApex := physics.Coast(max(-f.high, 0), b.FallGravity)
		if f.high > 0 {
			toApex = f.high + physics.Coast(f.high, b.Gravity)
		}
		r.Y1 = roundUp(r.Y1+toApex, s.row) - toApex
	}
	return r
}

// gripLadders lets a player who touches a ladder be anywhere on it, and climb, drop or jump from there.
func (s *sweep) gripLadders(r physics.Rect) {
	b := &s.w.Body
	for ladders, i := s.near(s.w.Ladders, r.X0, r.X1), 0; i < len(ladders); i++ {
		if grip := b.Gripping(ladders[i].Rect, physics.Down); grip.Meets(r) && !s.ladders[&ladders[i]] {
			s.ladders[&ladders[i]] = true
			s.add(grip, flight{low: -b.Climb, high: b.Climb, airJumps: b.AirJumps, coyote: 1, takeOff: true, climb: true})
			s.goOn(grip, flight{airJumps: b.AirJumps, coyote: 1})
		}
	}
}

func roundUp(v, step int64) int64 { return v + (step-v%step)%step }
