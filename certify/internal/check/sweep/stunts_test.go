package sweep

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A stunt is a run that random play seldom makes. Unless it says otherwise, it begins at (100, 600).
type stunt struct {
	name  string
	build func(*testworld.Scene)
	// shows says of the run's last frame that the stunt has come off.
	shows func(testworld.Frame) bool
}

func solid(s *testworld.Scene, points ...float64) {
	testworld.Add(s.Level, level.Solid, testworld.Path(points...)...)
}

func hops(count int) []string { return slices.Repeat([]string{"RJ", "R"}, count) }

func isPast(x float64) func(testworld.Frame) bool {
	return func(f testworld.Frame) bool { return f.X > x }
}

func standsUnder(y float64) func(testworld.Frame) bool {
	return func(f testworld.Frame) bool { return f.Grounded && f.Y < y }
}

// heavyRiser makes a slow player whose every fall begins fast, with the last pull on a rise.
func heavyRiser(p *level.Player) {
	p.RunSpeed = 30
	p.JumpSpeed = 10
	p.Gravity = 20_000
	p.FallGravity = 20
}

// overAHazard puts a thin hazard just under the start's ledge, with room for a short player below it.
func overAHazard(s *testworld.Scene) {
	block(level.Solid, 0, 0, 110, 600)(s)
	block(level.Hazard, 110, 590, 900, 598)(s)
	s.Player.Height = 16
	s.Player.JumpSpeed = 100
	s.Snap = 32
	s.Inputs = testworld.Script("R*10")
}

var godotsStunts = []stunt{
	{"hops downhill that fall with the gravity of a rise", func(s *testworld.Scene) {
		solid(s, 0, 0, 0, 600, 100, 600, 700, 0)
		heavyRiser(&s.Player)
		s.Level.Start.X = 111.9
		s.Inputs = hops(20)
	}, isPast(170)},
	{"a rise along a gentle roof", func(s *testworld.Scene) {
		block(level.Solid, 0, 0, 900, 600)(s)
		solid(s, 80, 634, 80, 700, 92, 700, 92, 642)
		s.Player.RunSpeed = 30
		s.Player.JumpSpeed = 1800
		s.Inputs = testworld.Script("RJ*8")
	}, isPast(108)},
	{"a fling from a roof", func(s *testworld.Scene) {
		block(level.Solid, 0, 0, 100, 600)(s)
		solid(s, 60, 622, 60, 700, 150, 700)
		s.Player.RunSpeed = 100
		s.Player.JumpSpeed = 900
		s.Player.AirAcceleration = 100
		s.Inputs = testworld.Script("RJ*60")
	}, isPast(500)},
	{"a stair that only the snap for a steep slope follows", func(s *testworld.Scene) {
		for step := range 10 {
			block(level.Solid, 0, 0, 100+20*float64(step), 600-50*float64(step))(s)
		}
		block(level.Hazard, 290, 0, 2000, 140)(s)
		block(level.Hazard, 360, 280, 2000, 1000)(s)
		solid(s, 1900, 1100, 1950, 1100, 1950, 1150)
		s.Player.RunSpeed = 3600
		s.Player.Acceleration = 3600
		s.Player.AirAcceleration = 20
		s.Snap = 61
		s.Inputs = testworld.Script("R*19 RJ*45")
	}, isPast(1100)},
	{"a snap past a hazard", func(s *testworld.Scene) {
		overAHazard(s)
		block(level.Solid, 110, 0, 900, 570)(s)
	}, standsUnder(571)},
	{"a snap down a wall, past a hazard", func(s *testworld.Scene) {
		overAHazard(s)
		block(level.Solid, 136, 0, 200, 900)(s)
	}, standsUnder(500)},
	{"a deep lift that falls short", func(s *testworld.Scene) {
		block(level.Solid, 0, 0, 1200, 600)(s)
		block(level.OneWay, -300, 460, 2500, 900)(s)
		s.Level.Shapes[1].OneWayMargin = 240
		s.Inputs = hops(7)
	}, func(f testworld.Frame) bool { return 890 < f.Y && f.Y < 899.5 }},
	{"a lift along a slope", func(s *testworld.Scene) {
		block(level.Solid, 0, 0, 1200, 600)(s)
		testworld.Add(s.Level, level.OneWay, testworld.Path(-300, 1200, -300, 100, 800, 100)...).OneWayMargin = 240
		s.Player.RunSpeed = 30
		s.Inputs = hops(4)
	}, isPast(200)},
	{"a lift onto a slope from more than its margin straight below", func(s *testworld.Scene) {
		block(level.Solid, 0, 0, 89, 600)(s)
		testworld.Add(s.Level, level.OneWay, testworld.Path(40, 748, 140, 658, 40, 658)...).OneWayMargin = 16
		s.Player.RunSpeed = 1
		s.Inputs = testworld.Script("J*40")
	}, func(f testworld.Frame) bool { return f.Grounded && f.Y > 685 }},
}

func (st *stunt) scene() testworld.Scene {
	s := testworld.Scene{Player: level.DefaultPlayer()}
	s.Level = &level.Level{Width: 2000, Height: 1200, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 600}}
	st.build(&s)
	return s
}

// checkSweepsTo checks that each kind of sweep lets both right corners of the body get to where they are after some ticks.
func checkSweepsTo(t *testing.T, scene *testworld.Scene, feet level.Point, ticks int) {
	t.Helper()
	l, p := *scene.Level, &scene.Player
	x := feet.X + p.Width/2 - 0.2
	for _, y := range []float64{feet.Y + 0.1, feet.Y + p.Height - 0.2} {
		l.Goals = []level.Rect{{X0: x, Y0: y, X1: x + 0.1, Y1: y + 0.1}}
		for _, limit := range []int{0, ticks} {
			l.TimeLimit = float64(limit) / float64(p.TickRate)
			w := testworld.Build(t, &l, p)
			if closure, err := New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, (*Closure).MayWin); err != nil || !closure.MayWin() {
				t.Errorf("with a limit of %d ticks, a sweep does not get to %v (%v)", limit, l.Goals[0], err)
			}
			if closure, err := New(t.Context(), w, 0).SweepWithRunUps((*Closure).MayWin); err != nil || !closure.MayWin() {
				t.Errorf("with a limit of %d ticks, a sweep with run-ups does not get to %v (%v)", limit, l.Goals[0], err)
			}
		}
	}
}

func TestNoStuntOfGodotsBeatsASweep(t *testing.T) {
	t.Parallel()
	var scenes []testworld.Scene
	for _, st := range godotsStunts {
		// Godot would be given a hazard as a solid. No stunt ends a tick in one.
		scene := st.scene()
		scene.Level.Shapes = slices.DeleteFunc(scene.Level.Shapes, func(s level.Shape) bool { return s.Kind == level.Hazard })
		scenes = append(scenes, scene)
	}
	for i, run := range testworld.InGodot(t, scenes) {
		st, last := godotsStunts[i], run[len(run)-1]
		t.Run(st.name, func(t *testing.T) {
			t.Parallel()
			if !st.shows(last) {
				t.Fatalf("the stunt has not come off: it ends at %+v", last)
			}
			checkSweepsTo(t, new(st.scene()), level.Point{X: last.X, Y: last.Y}, len(run))
		})
	}
}

// A zone makes a sweep loose, and it then begins in another way.
func TestAnAirJumpOnTheFirstTickIsSwept(t *testing.T) {
	t.Parallel()
	for _, hasZone := range []bool{false, true} {
		st := stunt{build: func(s *testworld.Scene) {
			block(level.Hazard, 0, 500, 300, 599.9)(s)
			if hasZone {
				testworld.Add(s.Level, level.Zone, testworld.Box(1500, 500, 1600, 600)...).Effect = &level.Effect{GravityScale: 2}
			}
			s.Player.JumpSpeed = 100
			s.Player.AirJumps = 1
			s.Player.AirJumpSpeed = 600
			s.Player.AirAcceleration = 600
		}}
		scene := st.scene()
		w := testworld.Build(t, scene.Level, &scene.Player)
		state, progress := w.Start, w.Begin()
		const ticks = 90
		for range ticks {
			if outcome, _ := w.Step(&state, physics.Right|physics.Jump, &progress); outcome != physics.Playing {
				t.Fatalf("the run ends at %+v", state)
			}
		}
		checkSweepsTo(t, &scene, level.Point{X: physics.Pixels(state.X), Y: physics.Pixels(state.Y)}, ticks)
	}
}

// Godot turns a landing along a slope and past its foot, so the sweep must know how fast one can be.
func TestNoFallIsFasterThanTheSweepAllows(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*testworld.Scene){
		"after a heavy rise": func(s *testworld.Scene) {
			heavyRiser(&s.Player)
			s.Player.Gravity = 60_000
			s.Level.Start.X = 100.9
		},
		"in a heavy zone": func(s *testworld.Scene) {
			testworld.Add(s.Level, level.Zone, testworld.Box(0, 0, 2000, 1200)...).Effect = &level.Effect{GravityScale: 8}
		},
		"from far over the level": func(s *testworld.Scene) { s.Player.JumpSpeed = 4000 },
	} {
		st := stunt{build: func(s *testworld.Scene) {
			block(level.Solid, 0, 0, 89, 600)(s)
			solid(s, 1900, 0, 2000, 0, 2000, 50)
			s.Player.RunSpeed = 30
			change(s)
		}}
		scene := st.scene()
		w := testworld.Build(t, scene.Level, &scene.Player)
		state, progress := w.Start, w.Begin()
		for state.Y > 0 {
			w.Step(&state, physics.Right|physics.Jump, &progress)
		}
		if allowed := New(t.Context(), w, 0).blindSweep().fall; allowed < -state.VY {
			t.Errorf("%s, a fall gets to a speed of %d, and the sweep allows %d", name, -state.VY, allowed)
		}
	}
}

// A player who steers at once keeps no speed from a roof, so a level may still be refuted for them.
func TestOnlyAPlayerWhoKeepsSpeedIsFlung(t *testing.T) {
	t.Parallel()
	for braking, isFlung := range map[float64]bool{0: false, 30_000: false, 100: true} {
		st := stunt{build: func(s *testworld.Scene) {
			block(level.Solid, 0, 0, 100, 600)(s)
			solid(s, 60, 622, 60, 700, 150, 700)
			s.Level.Goals = []level.Rect{{X0: 700, Y0: 500, X1: 720, Y1: 600}}
			s.Player.RunSpeed = 100
			s.Player.JumpSpeed = 900
			s.Player.AirBraking = braking
		}}
		scene := st.scene()
		w := testworld.Build(t, scene.Level, &scene.Player)
		closure, err := New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, (*Closure).MayWin)
		if err != nil || closure.MayWin() != isFlung {
			t.Errorf("with an air braking of %g, the sweep is wrong, or fails with %v", braking, err)
		}
	}
}
