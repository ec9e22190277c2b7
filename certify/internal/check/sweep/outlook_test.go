package sweep

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// firstMissed returns the first of some moves that an outlook rules out, if all that is unmet is the place where they led. It is -1 for none.
func (s *sweep) firstMissed(moves []move, place physics.Rect) int {
	s.clearOutlook()
	s.markAll(place)
	s.spreadNeeds()
	s.markRelays()
	return slices.IndexFunc(moves, func(m move) bool {
		_, ok := s.promising(m)
		return !ok
	})
}

// flightOf plays from a state in the air until the body is held up or dead. It returns the moves, and where the last ended.
func flightOf(h *shadow) (moves []move, end physics.Rect, contacts physics.Contact) {
	in, fickle := h.Buttons(), testworld.Pick(h.Source, 4, 20, 100)
	for range 1 + h.IntN(150) {
		if h.OneIn(fickle) {
			in = h.Buttons()
		}
		from, steered := h.state.Box().Bounds(), h.state
		h.bare.Move(&steered, in)
		outcome, contact := h.Root.Step(&h.state, in, &physics.Progress{Taken: h.taken})
		if outcome != physics.Playing || steered.Climbing || physics.Abs(h.state.X-from.X0) > testworld.Width*physics.Pixel/2 {
			break
		}
		moves = append(moves, move{from, flight{high: steered.VY, airJumps: steered.AirJumps, coyote: steered.Coyote}})
		end = h.state.Box().Bounds()
		contacts |= contact
		// A rise that meets walkable ground goes on as one of its take-offs.
		if contact&physics.Landed != 0 || len(h.Root.GroundIn(nil, end)) > 0 {
			break
		}
	}
	return moves, end, contacts
}

// Wherever a real flight gets to, the outlook must call each of its moves promising if that place is unmet.
func TestTheOutlookHoldsEveryFlight(t *testing.T) {
	t.Parallel()
	flights, glanced, ruledOut := 0, 0, 0
	for seed := range testworld.Rounds(int(testenv.Count(300, 1500))) {
		random := testworld.Seeded(seed)
		w := strewn(t, random)
		for range 20 {
			from, ok := anywhere(random, w)
			if !ok || from.Grounded() || w.Wrap != (physics.Vec{}) {
				continue
			}
			from.Coyote = testworld.Pick(random, 0, w.Body.CoyoteTicks)
			h := newShadow(t, random, w, from)
			moves, end, contacts := flightOf(h)
			if len(moves) == 0 {
				continue
			}
			if missed := h.ahead.firstMissed(moves, end); missed >= 0 {
				t.Fatalf("seed %d: the outlook rules out %+v, which got to %+v", seed, moves[missed], end)
			}
			flights++
			if contacts&physics.Glanced != 0 {
				glanced++
			}
			if h.ahead.firstMissed(moves[:1], end.Moved(physics.Vec{Y: 150 * physics.Pixel})) >= 0 {
				ruledOut++
			}
		}
	}
	if t.Log(flights, glanced, ruledOut); glanced < flights/50 || ruledOut < flights/4 {
		t.Errorf("of %d flights, only %d glanced, and %d could not have got much higher", flights, glanced, ruledOut)
	}
}

// Only the way through a one-way floor leads out of this shaft.
func TestTheOutlookSeesThroughOneWayFloors(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	testworld.Add(l, level.Solid, testworld.Box(0, 64, 300, 400)...)
	testworld.Add(l, level.Solid, testworld.Box(340, 64, 640, 130)...)
	testworld.Add(l, level.OneWay, testworld.Box(300, 90, 340, 100)...)
	w := testworld.Build(t, l, &p)
	jump := move{w.Start.Box().Bounds(), flight{high: w.Body.Jump}}
	if New(t.Context(), w, 0).blindSweep().firstMissed([]move{jump}, physics.FixedRect(level.Rect{X0: 400, Y0: 135, X1: 400, Y1: 135})) >= 0 {
		t.Error("the outlook rules out the jump")
	}
}

// A steep overhang pushes a rising body across much faster than this player runs.
func TestTheOutlookHoldsARiseThatSlipsAlongAnOverhang(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	p.RunSpeed = 20
	// The first tick begins just short of the slope, and the rise ends higher than any fall from it gets.
	foot := level.Point{X: l.Start.X - p.Width/2 + 0.1, Y: l.Start.Y + p.Height + 10}
	testworld.Add(l, level.Solid, foot, level.Point{X: foot.X + 40, Y: foot.Y + 46}, level.Point{X: foot.X, Y: foot.Y + 46})
	w := testworld.Build(t, l, &p)
	var moves []move
	state := w.Start
	for len(moves) == 0 || state.VY > 0 {
		from := state.Box().Bounds()
		w.Move(&state, physics.Right|physics.Jump)
		moves = append(moves, move{from, flight{high: state.VY}})
	}
	if ran := int64(len(moves)) * w.Body.Run; state.X-w.Start.X < 2*ran {
		t.Fatalf("the body got only to %+v", state)
	}
	if missed := New(t.Context(), w, 0).blindSweep().firstMissed(moves, state.Box().Bounds()); missed >= 0 {
		t.Errorf("the outlook rules out %+v, which got to %+v", moves[missed], state)
	}
}

func TestLookingOutIsPaidFor(t *testing.T) {
	t.Parallel()
	const many = 200
	l, p := testworld.Flat(), level.DefaultPlayer()
	for i := range many {
		x := 3 * float64(i)
		testworld.Add(l, level.Solid, testworld.Box(x, 200, x+1, 201+x/100)...)
		testworld.Add(l, level.Item, testworld.Box(0, 400, testworld.Width, 410)...)
	}
	s := New(t.Context(), testworld.Build(t, l, &p), 0).blindSweep()
	before := s.Work.Used()
	s.lookOut()
	if paid := s.Work.Used() - before; paid < work.Lookup.Steps(many*many) {
		t.Errorf("%d items over as many slabs cost only %d steps", many, paid)
	}
}

func TestOnlyHazardsThatFillATunnelAreABarrier(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name          string
		width, height float64
		bars          bool
	}{{"a fire that fills it", 20, 60, true}, {"spikes on its floor", 20, 8, false}, {"a beam that a tick may cross", 1, 60, false}} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		p.Width = 2
		testworld.Add(l, level.Solid, testworld.Box(330, 124, 640, 2000)...)
		testworld.Add(l, level.Hazard, testworld.Box(350, 64, 350+c.width, 64+c.height)...)
		w := testworld.Build(t, l, &p)
		s, jump := New(t.Context(), w, 0).blindSweep(), []move{{w.Start.Box().Bounds(), flight{high: w.Body.Jump}}}
		at := func(x float64) physics.Rect { return physics.FixedRect(level.Rect{X0: x, Y0: 70, X1: x, Y1: 70}) }
		if s.firstMissed(jump, at(345)) >= 0 {
			t.Errorf("%s: the near side is ruled out", c.name)
		}
		if bars := s.firstMissed(jump, at(400)) >= 0; bars != c.bars {
			t.Errorf("%s: whether the far side is ruled out is %v", c.name, bars)
		}
	}
}

// novelty plays one flight, and names the first thing that it meets and the sweep has not.
func (s *sweep) novelty(random testworld.Source, w *physics.World, state physics.State, in physics.Buttons) string {
	p := w.Begin()
	p.Clock = random.Int64N(48)
	for range 200 {
		from := state.X
		outcome, contact := w.Step(&state, in, &p)
		at := state.Box().Bounds()
		inZone := slices.ContainsFunc(w.Fields, func(z physics.Zone) bool { return z.Effect.Lifts() && z.Meets(at) })
		ladder := slices.IndexFunc(w.Ladders, func(z physics.Zone) bool { return w.Body.Gripping(z.Rect, physics.Down).Meets(at) })
		c := cell{slab: w.SlabAt(state.X)}
		c.layer = w.Slabs[c.slab].LayerAt(state.X, state.Y*physics.Fine)
		layer := &w.Slabs[c.slab].Layers[c.layer]
		switch {
		case outcome == physics.Died:
			return nameIf(!s.found.Death, "a death")
		case outcome == physics.Won:
			return nameIf(!s.found.Goal, "a goal")
		case hasMore(p.Taken, s.found.Touched):
			return "a thing"
		case physics.Abs(state.X-from) > testworld.Width*physics.Pixel/2:
			return "an edge that wraps"
		case ladder >= 0:
			return nameIf(!s.ladders[ladder], "a ladder")
		case isSteep(layer) && layer.Floor.Height(state.X) == state.Y && !s.slidOn[s.cells.number(c)]:
			return "a steep floor"
		case state.Riding != 0 || inZone:
			return nameIf(!slices.ContainsFunc(s.perches, func(p perch) bool { return p.reached && p.Meets(at) }), "a perch")
		case state.Grounded():
			return nameIf(!s.found.StandsIn(at), "ground")
		case contact&physics.Landed != 0 || len(w.GroundIn(nil, at)) > 0:
			return ""
		}
		if random.OneIn(20) {
			in = random.Buttons()
		}
	}
	return ""
}

func nameIf(isNew bool, name string) string {
	if isNew {
		return name
	}
	return ""
}

func hasMore(taken, touched []bool) bool {
	for shape := range taken {
		if taken[shape] && !touched[shape] {
			return true
		}
	}
	return false
}

// sparse returns a world with so little in it that each thing is often all that is unmet.
func sparse(t *testing.T, random testworld.Source) *physics.World {
	t.Helper()
	for {
		l, p := testworld.Flat(), random.Player()
		p.JumpSpeed *= 0.6
		l.Shapes[0].Points = testworld.Box(testworld.Pick(random, 0, 0, 100.0), 0, testworld.Width, 64)
		for range 1 + random.IntN(3) {
			x, y, size := random.Between(0, 560), random.Between(150, 330), testworld.Pick(random, 2, 60.0)
			switch kind := testworld.Pick(random, level.Hazard, level.Target, level.Item, level.Ladder, level.OneWay, level.Solid, level.Zone, "moving", "goal", "steep"); kind {
			case "goal":
				l.Goals = append(l.Goals, level.Rect{X0: x, Y0: y, X1: x + size, Y1: y + size})
			case "steep":
				testworld.Add(l, level.Solid, testworld.Path(x, y, x+20, y, x+20, y+60)...)
			case "moving":
				testworld.Add(l, level.OneWay, testworld.Box(x, y, x+60, y+4)...).Motion = &level.Motion{Path: []level.Waypoint{{}, {T: 0.5, X: 20}}, Period: 1}
			case level.Zone:
				testworld.Add(l, kind, testworld.Box(x, y, x+size, y+size)...).Effect = &level.Effect{GravityScale: 0.5}
			default:
				testworld.Add(l, kind, testworld.Box(x, y, x+size, y+size)...)
			}
		}
		if random.OneIn(6) && !slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.Motion != nil }) {
			l.Edges.Left, l.Edges.Right = level.Wrap, level.Wrap
		}
		if w := testworld.Build(t, l, &p); w != nil {
			return w
		}
	}
}

// At any point in a sweep, a flight that the outlook rules out must meet nothing new.
func TestAFlightThatIsRuledOutMeetsNothingNew(t *testing.T) {
	t.Parallel()
	ruledOut, novel := 0, map[string]int{}
	for seed := range testworld.Rounds(int(testenv.Count(500, 3000))) {
		random := testworld.Seeded(seed)
		w := testworld.Pick(random, sparse, sparse, sparse, strewn)(t, random)
		h := newShadow(t, random, w, w.Start)
		s := h.ahead
		for range testworld.Pick(random, 5, 100, 300) {
			s.goFurther()
		}
		s.lookOut()
		for range 40 {
			from, ok := anywhere(random, w)
			from.Y += random.Int64N(300 * physics.Pixel)
			if !ok || from.Grounded() || !w.Home().Holds(from.X, from.Y) || w.Slabs[w.SlabAt(from.X)].LayerAt(from.X, from.Y*physics.Fine) < 0 {
				continue
			}
			in, steered := random.Buttons(), from
			if h.bare.Move(&steered, in); steered.Climbing {
				continue
			}
			met := s.novelty(random, w, from, in)
			novel[met]++
			if _, ok := s.promising(move{from.Box().Bounds(), flight{high: steered.VY, airJumps: steered.AirJumps}}); ok {
				continue
			}
			if ruledOut++; met != "" {
				t.Fatalf("seed %d: the outlook rules out %+v, which meets %s", seed, from, met)
			}
		}
	}
	if t.Log(ruledOut, novel); ruledOut < 500 || len(novel) < 9 {
		t.Errorf("only %d flights were ruled out, and flights met only %v", ruledOut, novel)
	}
}
