package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A flight bounds the vertical speed of a move, and holds the counters after it.
type flight struct {
	low, high        int64
	airJumps, coyote int8
	// A hover stands for every slower rise too: it may stay where it is until
	// its fastest speed has run out, and only then falls. Since the sweep takes no
	// account of time, that covers the flights that begin to fall sooner.
	hover bool
	// A takeOff gets the margin.
	takeOff bool
	// A climb passes down through one-way floors.
	climb bool
}

// jumping returns the first move of a jump.
func jumping(speeds physics.Speeds, airJumps int8) flight {
	return flight{low: speeds.Low, high: speeds.High, airJumps: airJumps}
}

// A band is the airborne states that have one flight ahead of them and one top.
type band struct {
	bandKey
	strips []strip
	queued bool
}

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
	*setting.Setting
	found Closure
	// speed and rise are the most that one tick moves across and flies up, and dip the most that it follows the ground down.
	speed, rise, dip int64
	// carried is the most that a platform adds to a tick's move.
	carried physics.Vec
	// row is the height to which take-offs are rounded, so that there are few enough of them.
	row int64
	// loose says that the player has several profiles, or may be stopped by what the sweep does not see.
	// Each flight then stands for all that are lower.
	loose   bool
	perches []perch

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
	engine
	// These are scratch space, kept to spare the allocator.
	motions []physics.Motion
	lifts   []physics.Lift
}

// newSweep makes the setting's world one with a stage's doors open and its ablest body.
func (sw *Sweeper) newSweep(stage physics.Stage, denied denial, from []physics.Box) *sweep {
	open := sw.WorldAt(stage)
	w := new(*open)
	w.Body, sw.World = open.Ablest(stage, nil), w
	fields := slices.DeleteFunc(slices.Clone(w.Fields), func(z physics.Zone) bool { return z.Shape == denied.field })
	fastest := open.Ablest(stage, fields)
	_, carried := open.Fastest()
	s := &sweep{
		Setting: sw.Setting, speed: fastest.Run, carried: carried, loose: stage != 0 || len(fields)+len(w.Platforms) > 0 || w.Fatigue.Steps > 0,
		found: Closure{World: open, Touched: make([]bool, len(w.Level.Shapes)), Death: w.TimeLimit > 0 || len(w.Roamers) > 0},
		bands: map[bandKey]*band{}, footing: make([][]foothold, len(w.Pieces)), ladders: map[*physics.Zone]bool{}, slips: map[slipKey]bool{},
		stood: make([][2]int64, len(w.Pieces)), flood: newFlood(w), queues: make([][]*band, w.Body.AirJumps+1), engine: newEngine(w, !denied.engine),
	}
	s.Work.Pay(work.Scan, len(s.found.Touched)+len(s.flood.first)+len(s.flood.seen))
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
	fastest.Run = s.speed
	if s.rise = max(fastest.FastestRise(steepest), 0) + carried.Y; len(w.Targets) > 0 {
		s.rise = max(s.rise, w.Body.Bounce)
	}
	s.row = max(w.Body.Jump*w.Body.Jump/w.Body.Gravity/80, physics.Pixel)
	s.findPerches(fields, steepest)
	s.inTime(from, steepest)
	return s
}

// begin adds the first states. Unless they are of the sweep's own stage, their pieces mean nothing here, and they are dropped in.
func (s *sweep) begin(from []physics.Box, sameStage bool) {
	for _, b := range from {
		switch {
		case b.Grounded() && sameStage:
			s.walkers = append(s.walkers, physics.Span{Piece: b.Piece, X0: b.X0, X1: b.X1})
		case s.loose:
			s.add(b.Bounds(), flight{high: max(b.VY, 0), airJumps: s.World.Body.AirJumps, coyote: b.Coyote, takeOff: true})
			s.meetPerches(b.Bounds())
		default:
			s.goOn(b.Bounds(), flight{low: b.VY, high: b.VY, airJumps: b.AirJumps, coyote: b.Coyote})
		}
	}
}

// run sweeps until nothing new is reached, or that is enough.
func (s *sweep) run(enough func(*Closure) bool) error {
	for {
		// Work that runs out cuts loops short, so the budget is looked at last of all.
		if err := cmp.Or(s.Work.Spend(work.Step, 1, s.World.Start.Box().Bounds()), s.Work.Interrupted()); err != nil {
			return err
		}
		spent := slices.IndexFunc(s.queues, func(q []*band) bool { return len(q) > 0 })
		if len(s.walkers)+len(s.hanging) == 0 && spent < 0 || enough(&s.found) {
			return nil
		}
		// The ground goes first, and then each jump in turn, so that flights from all over share their bands.
		if last := len(s.walkers) - 1; last >= 0 {
			span := s.walkers[last]
			s.walkers = s.walkers[:last]
			s.standOn(span)
		} else if last := len(s.hanging) - 1; last >= 0 {
			r := s.hanging[last]
			s.hanging = s.hanging[:last]
			s.leaveHanging(r)
		} else {
			b := s.queues[spent][0]
			s.queues[spent] = s.queues[spent][1:]
			s.moveBand(b)
		}
	}
}

// add records states that are about to make a flight's move, less those that are known.
func (s *sweep) add(r physics.Rect, f flight) {
	s.Work.Pay(work.Step, 1)
	if s.Work.Spent() {
		return
	}
	if s.loose {
		// A climb or a dive may go down faster than any fall.
		f.low, f.hover = min(f.low, -s.World.Body.MaxFall), f.high > 0
	}
	key := bandKey{f, r.Y1}
	b := s.bands[key]
	if b == nil {
		b = &band{bandKey: key}
		s.bands[key] = b
		s.Work.Pay(work.Band, 1)
	}
	s.Work.Pay(work.Scan, len(b.strips))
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
		spent := s.World.Body.AirJumps - f.airJumps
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
	s.found.Death = s.found.Death || !s.World.Alive.Contains(r)
	alive := physics.AreaOf(r).Within(s.World.Alive)
	if alive.Empty() {
		return
	}
	var parts [4]physics.Area
	var boxes [4]physics.Box
	for _, part := range s.Survivors(parts[:0], alive) {
		for _, b := range s.World.Wrapped(boxes[:0], physics.Box{Area: part, Mode: physics.Mode{Piece: physics.Airborne}}) {
			s.goOn(b.Bounds(), moved)
		}
	}
}

// goOn adds every next move of states in the air: on with the flight, a cut, a jump, or onto a ladder.
func (s *sweep) goOn(r physics.Rect, moved flight) {
	b := &s.World.Body
	s.gripLadders(r)
	s.meetPerches(physics.Rect{X0: r.X0, Y0: r.Y0 + min(b.Pull(moved.high), 0), X1: r.X1, Y1: r.Y1})
	if moved.coyote > 0 {
		s.add(r, jumping(b.Jumps(0, 0), moved.airJumps))
	}
	if moved.airJumps > 0 {
		jump := jumping(b.AirJumpSpeeds(), moved.airJumps-1)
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
	if left, cuts := b.Cut(next.high); cuts && next.high > 0 && !next.hover {
		// A cut on the last tick of a rise has no slower rises to stand for.
		next.low, next.high, next.hover = 0, left, b.Pull(next.high) > 0
		s.add(s.inStep(r, next), next)
	}
}

// inStep raises the top of a flight that is not exact anyway, until its apex is
// on a row. A flight keeps its apex, so this does not add up from tick to tick.
func (s *sweep) inStep(r physics.Rect, f flight) physics.Rect {
	if b := &s.World.Body; (f.hover || f.low < f.high) && f.high > -b.MaxFall {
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
	b := &s.World.Body
	for ladders, i := s.Near(s.World.Ladders, r.X0, r.X1), 0; i < len(ladders); i++ {
		if grip := b.Gripping(ladders[i].Rect, physics.Down); grip.Meets(r) && !s.ladders[&ladders[i]] {
			s.ladders[&ladders[i]] = true
			s.add(grip, flight{low: -b.Climb, high: b.Climb, airJumps: b.AirJumps, coyote: 1, takeOff: true, climb: true})
			s.goOn(grip, flight{airJumps: b.AirJumps, coyote: 1})
		}
	}
}

func roundUp(v, step int64) int64 { return v + (step-v%step)%step }

// inTime narrows where the player can be alive to how far the time limit lets them get from some states.
func (s *sweep) inTime(from []physics.Box, steepest int64) {
	w := s.World
	// A steep slope pushes a body along faster than it runs.
	steep := func(slab physics.Slab) bool {
		return slices.ContainsFunc(slab.Layers, func(l physics.Layer) bool {
			return max(physics.Abs(l.Floor.Slope), physics.Abs(l.Ceiling.Slope)) > w.Body.MaxSlope
		})
	}
	if w.TimeLimit == 0 || w.Wrap.X != 0 || slices.ContainsFunc(w.Slabs, steep) || slices.ContainsFunc(s.Root.Slabs, steep) {
		return
	}
	pace := s.speed + s.Margin + s.carried.X
	if s.lenient {
		// Godot turns some of a rise or a fall that meets a slope into a move across, and is a little faster downhill.
		pace += (s.speed + s.rise + w.Body.FallGravity) * min(steepest, physics.Fine/2) / physics.Fine
	}
	around, distance := setting.Nothing(), min(pace, 1<<32)*w.TimeLimit
	for _, b := range from {
		around = around.Union(b.Bounds())
	}
	w.Alive.X0, w.Alive.X1 = max(w.Alive.X0, around.X0-distance), min(w.Alive.X1, around.X1+distance)
}
