package sweep

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// blindSweep returns a sweep that never looks out, and so makes every move.
func (sw *Sweeper) blindSweep() *sweep {
	s := sw.newSweep(0, denial{zone: noZone}, nil, 0)
	s.outlook.due = math.MinInt
	return s
}

// waiting returns the bands of all the moves that a blind sweep has yet to make.
func (s *sweep) waiting() []*band {
	for s.nextTurn() >= 0 {
		s.takeTurn(s.nextTurn())
	}
	return slices.Concat(s.queues...)
}

// A shadow follows one run through the sweep, a move at a time. Each move is
// swept afresh, so nothing that was found earlier can hide what the move misses.
type shadow struct {
	testworld.Source
	*Sweeper
	// bare is the world without its solids, where a tick shows what the controller did.
	bare  physics.World
	state physics.State
	taken []bool
	// ahead has recorded the moves that the state may make next.
	ahead *sweep
}

func newShadow(t *testing.T, random testworld.Source, w *physics.World, from physics.State) *shadow {
	t.Helper()
	const far = 1 << 36
	h := &shadow{Source: random, Sweeper: New(t.Context(), w, testworld.Pick[int64](random, 0, 0, physics.Pixel)), bare: *w, state: from, taken: make([]bool, len(w.Level.Shapes))}
	h.bare.Slabs = slices.Clone(w.Slabs)
	for i := range h.bare.Slabs {
		h.bare.Slabs[i].Layers = []physics.Layer{{Floor: physics.Level(-far), Ceiling: physics.Level(far), Piece: physics.Airborne}}
	}
	h.ahead = h.blindSweep()
	h.ahead.begin([]physics.Box{from.Box()}, true)
	return h
}

// around returns the state's position alone, or a part of the strip around it.
func (h *shadow) around(t strip, top int64) physics.Rect {
	r := h.state.Box().Bounds()
	if h.OneIn(4) {
		const most = 12 * physics.Pixel
		r.X0, r.X1 = h.Among(max(t.x0, r.X0-most), r.X0), h.Among(r.X1, min(t.x1, r.X1+most))
		r.Y0, r.Y1 = h.Among(max(t.bottom, r.Y0-most), r.Y0), h.Among(r.Y1, min(top, r.Y1+most))
	}
	return r
}

// widened returns a rectangle, or now and then one that is as long and deep as those of a whole sweep get. Its move must hold no less.
func (h *shadow) widened(r physics.Rect) physics.Rect {
	if h.OneIn(8) {
		const most = 100 * physics.Pixel
		r.X0 -= h.Among(0, most)
		r.X1 += h.Among(0, most)
		r.Y0 -= h.Among(0, most)
	}
	return r
}

// find returns one of the recorded flights that fit, from the state's position: any, or else the slowest.
func (h *shadow) find(slowest bool, fits func(flight) bool) (r physics.Rect, f flight, found bool) {
	n := 0
	for _, b := range h.ahead.waiting() {
		for _, t := range b.strips {
			if fits(b.flight) && (physics.Rect{X0: t.x0, Y0: t.bottom, X1: t.x1, Y1: b.top}).Holds(h.state.X, h.state.Y) {
				if n++; n == 1 || slowest && b.high < f.high || !slowest && h.OneIn(n) {
					r, f = h.around(t, b.top), b.flight
				}
			}
		}
	}
	return r, f, n > 0
}

// sweepMove sweeps only the move that the buttons make, or returns nil if that was not recorded.
func (h *shadow) sweepMove(in physics.Buttons) *sweep {
	m, s := h.state, h.blindSweep()
	if contact := h.bare.Move(&m, in); m.Grounded() || contact&physics.WalkedOff != 0 {
		s.standOn(physics.Span{Piece: h.state.Piece, X0: h.state.X, X1: h.state.X})
		return s
	}
	if h.state.Grounded() {
		h.ahead = h.blindSweep()
		h.ahead.standOn(physics.Span{Piece: h.state.Piece, X0: h.state.X, X1: h.state.X})
	}
	for range 1000 {
		if r, f, found := h.find(false, func(f flight) bool {
			return f.low <= m.VY && m.VY <= f.high && f.airJumps >= m.AirJumps && f.coyote >= m.Coyote && (f.climb || !m.Climbing)
		}); found {
			s.fly(now, h.widened(r), f)
			return s
		}
		// A hover may wait where it is until it has the move.
		r, f, found := h.find(true, func(f flight) bool { return f.hover && f.airJumps >= h.state.AirJumps })
		if !found {
			break
		}
		h.ahead = h.blindSweep()
		h.ahead.fly(now, r, f)
	}
	return nil
}

// step plays a tick. It returns what the sweep missed of it, if anything.
func (h *shadow) step(in physics.Buttons) (outcome physics.Outcome, contact physics.Contact, missed string) {
	s, before := h.sweepMove(in), slices.Clone(h.taken)
	if s == nil {
		return 0, 0, "the move"
	}
	outcome, contact = h.Root.Step(&h.state, in, &physics.Progress{Taken: h.taken})
	// The level flight past a ledge belongs to the tick that walks off it.
	for again := contact&physics.WalkedOff != 0; again; {
		again = false
		for _, b := range s.waiting() {
			if b.queued && b.takeOff && b.low == 0 && b.high == 0 {
				s.moveBand(b)
				again = true
			}
		}
	}
	onGround := false
	for _, span := range s.found.Ground {
		if h.Root.On(span).Holds(h.state.X, h.state.Y) {
			onGround = onGround || span.Piece == h.state.Piece
			// A rise that meets a slope goes on as one of the slope's take-offs.
			if contact&physics.Glanced != 0 {
				s.standOn(physics.Span{Piece: span.Piece, X0: h.state.X, X1: h.state.X})
			}
		}
	}
	switch h.ahead = s; {
	case outcome == physics.Died && !s.found.Death:
		missed = "a death"
	case outcome == physics.Won && !s.found.Goal:
		missed = "the goal"
	case outcome == physics.Playing && h.state.Grounded() && !onGround:
		missed = "the ground"
	}
	for shape, taken := range h.taken {
		if outcome != physics.Died && taken && !before[shape] && !s.found.Touched[shape] {
			missed = "a thing taken"
		}
	}
	return outcome, contact, missed
}

// strewn returns a random world with more small things in it, and more ladders and one-way floors.
func strewn(t *testing.T, random testworld.Source) *physics.World {
	t.Helper()
	w, p := random.World(t)
	l := *w.Level
	for range testworld.Pick(random, 0, 10, 40) {
		x, y, size := random.Between(0, 600), random.Between(20, 300), testworld.Pick(random, 1, 8, 30.0)
		switch kind := testworld.Pick(random, level.Hazard, level.Target, level.Target, level.Item, level.Ladder, level.OneWay, ""); kind {
		case "":
			l.Goals = append(l.Goals, level.Rect{X0: x, Y0: y, X1: x + size, Y1: y + size})
		default:
			testworld.Add(&l, kind, testworld.Box(x, y, x+size, y+size)...).Required = kind == level.Item && random.OneIn(4)
		}
	}
	// Steps and nooks about as small as a Seam, level and sloped, over and under.
	for range testworld.Pick(random, 0, 0, 3) {
		x, y, tilt := random.Between(0, 500), random.Between(100, 300), testworld.Pick(random, 0, 0, 0.001, 0.3, -1.2)
		kind, gap := testworld.Pick(random, level.Solid, level.Solid, level.OneWay), p.Height+testworld.Pick(random, 0, 0.02, 5, 60)
		for range 8 {
			run := testworld.Pick(random, 0.01, 2, 20, 20)
			testworld.Add(&l, kind, testworld.Path(x, y, x+run, y+run*tilt, x+run, y-30, x, y-30)...)
			testworld.Add(&l, level.Solid, testworld.Path(x, y+gap, x+run, y+gap+run*tilt, x+run, y+gap+30, x, y+gap+30)...)
			x, y = x+run, y+run*tilt+random.Between(-0.04, 0.04)
		}
	}
	if random.OneIn(8) {
		p.MaxSlope = 0
	}
	if random.OneIn(8) {
		p.ClimbSpeed, p.Acceleration, p.InheritSlopeSpeed = 2*p.RunSpeed, 600, true
	}
	if random.OneIn(8) {
		p.JumpSpeed = testworld.Pick(random, 0, 30.0)
	}
	if more := testworld.Build(t, &l, &p); more != nil {
		return more
	}
	return w
}

// anywhere returns a state on or near a floor, or near a ceiling.
func anywhere(random testworld.Source, w *physics.World) (s physics.State, ok bool) {
	b := &w.Body
	s.X, s.Piece = random.Int64N(testworld.Width*physics.Pixel), physics.Airborne
	slab := &w.Slabs[w.SlabAt(s.X)]
	if len(slab.Layers) == 0 {
		return s, false
	}
	if random.OneIn(3) {
		s.X = random.Among(slab.X0, slab.X1)
	}
	layer, near := testworld.Pick(random, slab.Layers...), random.Among(0, 40*physics.Pixel)
	floor, ceiling := layer.Floor.Height(s.X), layer.Ceiling.Height(s.X)
	s.Y = testworld.Pick(random, min(floor+near, ceiling), max(ceiling-near, floor))
	across, up := b.Run, max(b.Launch(0, 0), 0)
	if len(w.Ladders) > 0 {
		across = max(across, b.Climb)
	}
	if len(w.Targets) > 0 {
		up = max(up, b.Bounce)
	}
	s.VX, s.VY = random.Among(-across, across), random.Among(-min(b.MaxFall, 30*physics.Pixel), up)
	s.AirJumps, s.JumpHeld = testworld.Pick(random, 0, b.AirJumps), random.OneIn(2)
	switch {
	case layer.OneWay && random.OneIn(4):
		// A rise that all but ends just under a one-way floor.
		s.Y, s.VY = floor-physics.Seam/2, min(b.Gravity+1, up)
	case layer.Piece != physics.Airborne && random.OneIn(4):
		s.Y, s.Mode = floor, b.Standing(layer.Piece, s.VX)
	}
	return s, w.Alive.Holds(s.X, s.Y) && physics.Rect{X1: testworld.Width * physics.Pixel, Y1: testworld.Height * physics.Pixel}.Grown(-1).Holds(s.X, s.Y)
}

// This is the induction behind every closure: from a state whose moves are
// recorded, one Step leads to another such state, and does nothing unrecorded.
func TestOneMoveOfTheSweepHoldsOneStep(t *testing.T) {
	t.Parallel()
	seen, faults := [8]int{}, 0
	for seed := 0; seed < testworld.Rounds(int(testenv.Count(200, 500))) && faults < 12; seed++ {
		random := testworld.Seeded(seed)
		w := strewn(t, random)
		for range 12 {
			from, ok := anywhere(random, w)
			h, in := newShadow(t, random, w, from), random.Buttons()
			for tick := 0; ok && tick < 40; tick++ {
				if random.OneIn(5) {
					in = random.Buttons()
				}
				before := h.state
				outcome, contact, missed := h.step(in)
				if missed != "" {
					faults++
					t.Errorf("seed %d: the sweep misses %s when %+v holds %q and gets to %+v, by contact %05b", seed, missed, before, in, h.state, contact)
				}
				ok = outcome == physics.Playing && missed == ""
				for i, happened := range [...]bool{
					outcome == physics.Won, outcome == physics.Died, contact&physics.Landed != 0, contact&physics.WalkedOff != 0,
					contact&physics.HitCeiling != 0, contact&physics.Glanced != 0, h.state.Climbing, h.state.VY == w.Body.Bounce && h.state.VY > 0,
				} {
					if happened {
						seen[i]++
					}
				}
			}
		}
	}
	if t.Log(seen); slices.Min(seen[:]) < int(testenv.Count(8, 20)) && !t.Failed() {
		t.Errorf("too few wins, deaths, landings, ledges, bumps, glances, climbs or bounces: %v", seen)
	}
}

func TestAJumpMayInheritALaddersSpeed(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	p.ClimbSpeed, p.Acceleration, p.InheritSlopeSpeed = 2*p.RunSpeed, 600, true
	testworld.Add(l, level.Solid, testworld.Path(400, 64, 600, 164, 600, 64)...)
	testworld.Add(l, level.Ladder, testworld.Box(380, 64, 400, 100)...)
	w := testworld.Build(t, l, &p)
	ramp := w.GroundIn(nil, physics.FixedRect(level.Rect{X0: 450, X1: 450, Y1: 200}))[0]
	from := physics.State{X: ramp.X0, Y: w.Pieces[ramp.Piece].Height(ramp.X0), Mode: w.Body.Standing(ramp.Piece, w.Body.Climb)}
	if _, _, missed := newShadow(t, testworld.Seeded(0), w, from).step(physics.Right | physics.Jump); missed != "" {
		t.Errorf("the sweep misses %s", missed)
	}
}

// Softlock-freedom rests on this: a player who holds only down comes to rest or dies, unless the sweep lists a wedge.
func TestHoldingDownEndsAtRestOrInAWedge(t *testing.T) {
	t.Parallel()
	lodged := 0
	for seed := range testworld.Rounds(400) {
		random := testworld.Seeded(seed)
		w := strewn(t, random)
		for range 20 {
			s, ok := anywhere(random, w)
			taken := make([]bool, len(w.Level.Shapes))
			for tick := 0; ok && w.Wrap.Y == 0 && (!s.Grounded() || s.VX != 0); tick++ {
				before := s
				outcome, _ := w.Step(&s, physics.Down, &physics.Progress{Taken: taken})
				if ok = outcome == physics.Playing; !ok || s != before && tick < 5000 {
					continue
				}
				c := New(t.Context(), w, 0)
				c.Work.Reset(100_000)
				if closure, err := c.Sweep([]physics.Box{s.Box()}, func(c *Closure) bool { return len(c.Wedges) > 0 }); err != nil || len(closure.Wedges) == 0 {
					t.Errorf("seed %d: %+v is lodged after %d ticks, and the sweep finds no wedge (%v)", seed, s, tick, err)
				}
				lodged, ok = lodged+1, false
			}
		}
	}
	if t.Log(lodged); lodged < 20 {
		t.Errorf("only %d runs lodged", lodged)
	}
}

func TestABandHoldsWhatWasAddedAndNoMore(t *testing.T) {
	t.Parallel()
	const size = 12
	l, p := testworld.Flat(), level.DefaultPlayer()
	c := New(t.Context(), testworld.Build(t, l, &p), 0)
	for seed := range testworld.Rounds(500) {
		random, s := testworld.Seeded(seed), c.blindSweep()
		var added, moved [size][size]bool
		paint := func(grid *[size][size]bool, t strip) {
			for x := t.x0; x <= t.x1; x++ {
				for y := t.bottom; y < size; y++ {
					grid[x][y] = true
				}
			}
		}
		for n := 8; n >= 0; n-- {
			x := random.Int64N(size)
			r := physics.Rect{X0: x, Y0: random.Int64N(3), X1: min(x+random.Int64N(5), size-1), Y1: size - 1}
			s.add(r, flight{})
			paint(&added, strip{x0: r.X0, x1: r.X1, bottom: r.Y0})
			if b := s.queues[0][0]; n == 0 || random.OneIn(3) {
				for _, t := range b.strips {
					if !t.done {
						paint(&moved, t)
					}
				}
				// The strips lie in the left wall, so their moves add nothing.
				s.moveBand(b)
			}
		}
		c.Work.Renew()
		if moved != added {
			t.Fatalf("seed %d: %+v is not what was added", seed, s.queues[0][0].strips)
		}
	}
}

// A certificate whose sweep only just fits the budget by the rules must not fail for what Godot adds.
func TestALenientSweepFitsTheBudgetOfOneByTheRules(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	l.Width = 8000
	for i := range 30 {
		x, y := 700+200*float64(i), 64+float64(i*37%50)
		testworld.Add(l, level.Solid, testworld.Path(x, y, x+20, y, x+80, y+12, x+100, y+12, x+50, y-30)...)
	}
	w := testworld.Build(t, l, &p)
	c, start := New(t.Context(), w, 0), []physics.Box{w.Start.Box()}
	if _, err := c.sweepAll(start, 0, denial{zone: noZone, engine: true}, headStart{}, nil); err != nil {
		t.Fatal(err)
	}
	c.Work.Reset(c.Work.Used())
	if _, err := c.Sweep(start, nil); err != nil {
		t.Error(err)
	}
}
