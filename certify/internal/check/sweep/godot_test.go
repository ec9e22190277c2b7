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

// A brink is a level in which Godot may do more than the rules, a little to the right of x 400.
type brink struct {
	name string
	// ground runs from (0, 400) through these points, and drops at the last.
	ground []float64
	add    func(*testworld.Scene)
	// runUp is the most that a run begins to the left of x 400.
	runUp float64
}

func block(kind level.Kind, x0, y0, x1, y1 float64) func(*testworld.Scene) {
	return func(s *testworld.Scene) { testworld.Add(s.Level, kind, testworld.Box(x0, y0, x1, y1)...) }
}

// hanger is a roof over all the ground, with a wall that hangs from it just past the ledge.
func hanger(wall ...float64) func(*testworld.Scene) {
	return func(s *testworld.Scene) {
		s.Level.Shapes[0].Points = testworld.Box(0, 384, 400, 400)
		block(level.Solid, 0, 440, 600, 900)(s)
		testworld.Add(s.Level, level.Solid, testworld.Path(wall...)...)
	}
}

var brinks = []brink{
	{name: "a ledge", ground: []float64{400, 400}, runUp: 260},
	{name: "a ledge, with coyote time", ground: []float64{400, 400}, runUp: 260, add: func(s *testworld.Scene) { s.Player.CoyoteTicks = 3 }},
	{name: "the top of a ramp", ground: []float64{340, 400, 400, 460}, runUp: 260},
	{name: "a crest", ground: []float64{340, 400, 400, 440, 440, 440}, runUp: 260},
	{name: "the foot of a ramp", ground: []float64{200, 400, 400, 200}, runUp: 380},
	{name: "a step down", ground: []float64{380, 400, 380, 394, 400, 394}, runUp: 260},
	{name: "a slope of 45.4 degrees", ground: []float64{400, 400, 600, 400 + 200*math.Tan(45.4*math.Pi/180)}, runUp: 40},
	{name: "a one-way slope of 45.4 degrees", ground: []float64{900, 400}, runUp: 40, add: func(s *testworld.Scene) {
		testworld.Add(s.Level, level.OneWay, testworld.Path(400, 400, 600, 400+200*math.Tan(45.4*math.Pi/180), 600, 400)...)
	}},
	{name: "a one-way platform just too high", ground: []float64{900, 400}, runUp: 40, add: block(level.OneWay, 300, 470, 900, 485.7)},
	{name: "a one-way platform with a margin", ground: []float64{900, 400}, runUp: 40, add: func(s *testworld.Scene) {
		block(level.OneWay, 300, 470, 900, 492)(s)
		s.Level.Shapes[1].OneWayMargin = 8
	}},
	{name: "a wall past a ledge", ground: []float64{400, 400}, runUp: 40, add: hanger(426, 100, 426, 440, 600, 440, 600, 100)},
	{name: "an overhang past a ledge", ground: []float64{400, 400}, runUp: 40, add: hanger(428, 100, 425, 440, 600, 440, 600, 100)},
	{name: "a steep slope past a ledge", ground: []float64{400, 400}, runUp: 40, add: hanger(424.5, 100, 427, 440, 600, 440, 600, 100)},
	{name: "a ledge that a jump lands on the end of", ground: []float64{400, 400}, runUp: 236, add: func(s *testworld.Scene) {
		// This jump lands early in its last tick, so most of that tick's run is left.
		s.Player.JumpSpeed, s.Inputs = 394, testworld.Script("RJ*49 R RJ*100")
	}},
}

// scene returns a run. Unless the brink gives its inputs, it holds right, and from some tick on jumps whenever it can, in one direction.
func (b *brink) scene(random testworld.Source) testworld.Scene {
	s := testworld.Scene{Player: level.DefaultPlayer(), Snap: testworld.Pick(random, 1.0, 8)}
	s.Level = &level.Level{Width: 1200, Height: 900, Edges: level.DefaultEdges(), Start: level.Point{X: 400 - b.runUp*random.Between(0.5, 1), Y: 470}}
	testworld.Add(s.Level, level.Solid, testworld.Path(slices.Concat([]float64{0, 0, 0, 400}, b.ground, []float64{b.ground[len(b.ground)-2], 0})...)...)
	if b.add != nil {
		b.add(&s)
	}
	// It starts on the ground, wherever that is.
	w, _ := physics.NewWorld(&level.Level{Width: 1200, Height: 900, Edges: s.Level.Edges, Start: s.Level.Start, Shapes: s.Level.Shapes[:1]}, &s.Player)
	x := physics.Fixed(s.Level.Start.X)
	s.Level.Start.Y = physics.Pixels(w.Pieces[w.GroundIn(nil, physics.Rect{X0: x, X1: x, Y1: 1 << 40})[0].Piece].Height(x))
	if s.Inputs != nil {
		s.Level.Start.X = 400 - b.runUp + random.Between(-2, 2)
		return s
	}
	begins, way := random.IntN(testworld.Pick(random, 4, 30, 60)), testworld.Pick(random, "R", "R", "R", "L")
	for tick := range 200 {
		switch {
		case tick < begins:
			s.Inputs = append(s.Inputs, "R")
		case (tick-begins)%2 == 0:
			s.Inputs = append(s.Inputs, way+"J")
		default:
			s.Inputs = append(s.Inputs, way)
		}
	}
	return s
}

// covers reports whether the sweep has gone on from a position, or from one a little higher, since it has a flight only where its ticks end.
func (s *sweep) covers(x, y float64) bool {
	// Godot's positions are floats of 24 bits.
	at := physics.FixedRect(level.Rect{X0: x, Y0: y, X1: x, Y1: y}).Grown(physics.Pixel / 256)
	at.Y1 += 4 * physics.Pixel
	for _, b := range s.bands {
		if b.top >= at.Y0 && slices.ContainsFunc(b.strips, func(t strip) bool { return at.Meets(physics.Rect{X0: t.x0, Y0: t.bottom, X1: t.x1, Y1: b.top}) }) {
			return true
		}
	}
	return false
}

// firstRuledOut returns a tick of one of Godot's flights from which an outlook does not see where that flight ends, or -1.
func (s *sweep) firstRuledOut(run []testworld.Frame) int {
	at := func(f testworld.Frame) physics.Rect {
		// Godot may press a body a little way into a steep slope.
		return physics.FixedRect(level.Rect{X0: f.X, Y0: f.Y, X1: f.X, Y1: f.Y}).Grown(physics.Skin)
	}
	var moves []move
	for tick := 1; tick < len(run) && run[tick].X > 20 && run[tick].X < 1180 && run[tick].Y > 0; tick++ {
		if run[tick].Grounded {
			moves = moves[:0]
			continue
		}
		// A jump's first tick rises by its speed. Coyote time is granted to every later one.
		rise := physics.Fixed(run[tick].Y - run[tick-1].Y)
		moves = append(moves, move{at(run[tick-1]), flight{high: min(rise, s.rise), coyote: s.World.Body.CoyoteTicks}})
		if tick+1 < len(run) && !run[tick+1].Grounded {
			continue
		}
		if missed := s.firstMissed(moves, at(run[tick])); missed >= 0 {
			return tick - len(moves) + 1 + missed
		}
	}
	return -1
}

func TestTheSweepHoldsGodotsRuns(t *testing.T) {
	t.Parallel()
	runs := int(testenv.Count(40, 150))
	var scenes []testworld.Scene
	for i := range len(brinks) * runs {
		scenes = append(scenes, brinks[i/runs].scene(testworld.Seeded(i)))
	}
	frames := testworld.InGodot(t, scenes)
	for i, b := range brinks {
		first := &scenes[i*runs]
		w := testworld.Build(t, first.Level, &first.Player)
		s := New(t.Context(), w, 0).blindSweep()
		s.begin([]physics.Box{w.Start.Box()}, true)
		if err := s.run(func(*Closure) bool { return false }); err != nil {
			t.Fatal(err)
		}
		missed := 0
		for n, run := range frames[i*runs : (i+1)*runs] {
			// Godot's level has no edges.
			tick := slices.IndexFunc(run, func(f testworld.Frame) bool { return f.X < 20 || f.X > 1180 || f.Y < 0 || !s.covers(f.X, f.Y) })
			if tick < 0 || run[tick].X < 20 || run[tick].X > 1180 || run[tick].Y < 0 {
				continue
			}
			if missed++; missed == 1 {
				t.Errorf("%s: run %d leaves the sweep on tick %d, by %+v", b.name, i*runs+n, tick, run[max(tick-2, 0):tick+1])
			}
		}
		if missed > 0 {
			t.Errorf("%s: %d of %d runs leave the sweep", b.name, missed, runs)
		}
		for n, run := range frames[i*runs : (i+1)*runs] {
			if tick := s.firstRuledOut(run); tick >= 0 {
				t.Errorf("%s: the outlook rules out run %d on tick %d, by %+v", b.name, i*runs+n, tick, run[tick-1:min(tick+6, len(run))])
			}
		}
	}
}
