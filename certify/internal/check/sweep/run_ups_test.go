package sweep

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// sluggish makes a player slow to gain speed, on the ground or in the air or both, and perhaps quick to lose it.
func sluggish(random testworld.Source, p *level.Player) {
	p.RunSpeed = random.Between(250, 600)
	p.Acceleration = testworld.Pick(random, 60, 150, 300, 600, 0.0)
	p.AirAcceleration = testworld.Pick(random, 20, 20, 40, 80, 300.0)
	p.Braking = testworld.Pick(random, 0, 100, 2000.0)
	p.AirBraking = testworld.Pick(random, 0, 20, 2000.0)
}

// ledgesInTheSky returns a world of short ledges with gaps between them, and a few walls, roofs, ramps, zones, platforms and other things.
func ledgesInTheSky(t *testing.T, random testworld.Source) *physics.World {
	t.Helper()
	for {
		l, p := testworld.Flat(), random.Player()
		sluggish(random, &p)
		p.Width, p.Height, p.TickRate = random.Between(4, 24), 16, 30
		p.AirJumps = min(p.AirJumps, 1)
		l.Start = level.Point{X: 320, Y: testworld.Pick(random, 200, 200, 260.0)}
		l.Shapes[0].Points = testworld.Box(310, 180, 330+random.Between(0, 60), 200)
		for range 1 + random.IntN(8) {
			x, y := random.Between(100, 540), random.Between(40, 260)
			size := testworld.Pick(random, level.Point{X: 8, Y: 8}, level.Point{X: 30, Y: 8}, level.Point{X: 90, Y: 8}, level.Point{X: 8, Y: 150})
			kind := testworld.Pick(random, level.Solid, level.Solid, level.Solid, level.OneWay, level.OneWay, level.Hazard)
			testworld.Add(l, kind, testworld.Box(x, y, x+size.X, y+size.Y)...)
		}
		x, y := random.Between(200, 400), random.Between(60, 200)
		switch kind := testworld.Pick(random, level.Solid, level.Ladder, level.Target, level.Zone, level.OneWay, "", "", "", ""); kind {
		case "":
		case level.Solid:
			testworld.Add(l, kind, testworld.Path(x, y, x+30, y, x+30, y+random.Between(5, 60))...)
		case level.Zone:
			effect := testworld.Pick(random, level.Effect{RunSpeed: 200}, level.Effect{RunSpeed: -150}, level.Effect{GravityScale: 0.5})
			testworld.Add(l, kind, testworld.Box(x, y, x+100, y+100)...).Effect = &effect
		case level.OneWay:
			testworld.Add(l, kind, testworld.Box(x, y, x+40, y+4)...).Motion = &level.Motion{Path: []level.Waypoint{{}, {T: 1, X: 80}}, Period: 2}
		default:
			testworld.Add(l, kind, testworld.Box(x, y, x+16, y+16)...)
		}
		if w := testworld.Build(t, l, &p); w != nil {
			return w
		}
	}
}

// race visits the states of runs that go on from places and speeds that have been seen little.
func race(random testworld.Source, w *physics.World, ticks int, visit func(*physics.State)) {
	type kind struct{ x, y, vx int64 }
	seen, found := map[kind]bool{}, []physics.State{w.Start}
	for ticks > 0 {
		s, in := testworld.Pick(random, found...), random.Buttons()
		// A body on the ground could have waited for any time.
		p := w.Begin()
		p.Clock = random.Int64N(60)
		for range 80 {
			if ticks--; random.OneIn(20) {
				in = random.Buttons()
			} else if random.OneIn(6) {
				in ^= physics.Jump
			}
			if outcome, _ := w.Step(&s, in, &p); outcome != physics.Playing {
				break
			}
			visit(&s)
			if at := (kind{s.X >> 18, s.Y >> 18, s.VX >> 14}); s.Grounded() && !seen[at] {
				seen[at] = true
				found = append(found, s)
			}
		}
	}
}

func sweptWithRunUps(t *testing.T, w *physics.World, budget int) *sweep {
	t.Helper()
	sweeper := New(t.Context(), w, 0)
	sweeper.Work.Reset(budget)
	s := sweeper.newSweep(0, denial{zone: noZone, suddenSpeed: true}, nil, 0)
	s.begin([]physics.Box{w.Start.Box()}, true)
	if s.run(func(*Closure) bool { return false }) != nil {
		return nil
	}
	return s
}

// allowedSpeed returns the most speed in a direction that the sweep allows on the ground in a rectangle, or -1 if it has not got there.
func (s *sweep) allowedSpeed(at physics.Rect, heading int) int64 {
	allowed := int64(-1)
	for _, span := range s.found.Ground {
		if s.slopes(span) && !s.World.On(span).Within(at).Empty() {
			return s.speed
		}
	}
	for _, st := range s.runUps.stations {
		if _, place := placesOf(at, directions[heading]); st.hold != nil && st.Meets(at) {
			allowed = max(allowed, s.runUps.speedAfter(place-st.origins[heading]))
		}
	}
	return allowed
}

// This is the induction behind a refutation by run-ups: no run stands anywhere faster than the sweep allows there.
func TestNoRunIsFasterThanItsRunUp(t *testing.T) {
	t.Parallel()
	swept, nearly := 0, 0
	levels := int(testenv.Count(60, 400))
	for seed := range testworld.Rounds(levels) {
		random := testworld.Seeded(seed)
		w := ledgesInTheSky(t, random)
		s := sweptWithRunUps(t, w, 400_000)
		if s == nil {
			continue
		}
		swept++
		cameClose := false
		race(random, w, 12_000, func(state *physics.State) {
			for heading := 0; heading < len(directions) && state.Grounded(); heading++ {
				speed, allowed := state.VX*directions[heading], s.allowedSpeed(state.Box().Bounds(), heading)
				if allowed < max(speed, 0) {
					t.Fatalf("seed %d: the sweep allows a speed of %d, and a run gets to %+v", seed, allowed, *state)
				}
				cameClose = cameClose || allowed < s.speed && 10*speed > 8*allowed
			}
		})
		if cameClose {
			nearly++
		}
	}
	if t.Log(swept, nearly); swept < levels/2 || nearly < swept/8 {
		t.Errorf("only %d levels were swept, and in %d a run came close to a bound", swept, nearly)
	}
}

// The gap takes more speed than the start's island gives. A player has to go back to a runway, land on the island at speed, and run on.
func TestGroundIsSweptAgainForALongerRunUp(t *testing.T) {
	t.Parallel()
	for _, hasRunway := range []bool{false, true} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		p.RunSpeed, p.Acceleration, p.AirAcceleration, p.JumpSpeed = 600, 300, 20, 150
		l.Width = 1400
		l.Start = level.Point{X: 800, Y: 64}
		l.Shapes[0].Points = testworld.Box(700, 0, 920, 64)
		testworld.Add(l, level.Solid, testworld.Box(1110, 0, l.Width, 64)...)
		l.Goals = []level.Rect{{X0: 1300, Y0: 64, X1: 1320, Y1: 100}}
		if hasRunway {
			testworld.Add(l, level.Solid, testworld.Box(0, 0, 620, 64)...)
		}
		closure, err := New(t.Context(), testworld.Build(t, l, &p), 0).SweepWithRunUps(nil)
		if err != nil || closure.MayWin() != hasRunway {
			t.Errorf("with a runway %v, the sweep is wrong, or fails with %v", hasRunway, err)
		}
	}
}

// A faster landing would add to what is known of a floor, until that has been reached at the top speed.
func TestGroundIsUnmetUntilItHasTheTopSpeed(t *testing.T) {
	t.Parallel()
	for width, isUnmet := range map[float64]bool{100: true, 500: false} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		p.Acceleration, p.AirAcceleration = 300, 20
		left, right := l.Start.X-width/2, l.Start.X+width/2
		testworld.Add(l, level.Solid, testworld.Box(0, 64, left, 300)...)
		testworld.Add(l, level.Solid, testworld.Box(right, 64, l.Width, 300)...)
		testworld.Add(l, level.Solid, testworld.Box(0, 300, l.Width, 320)...)
		s := sweptWithRunUps(t, testworld.Build(t, l, &p), 1_000_000)
		s.lookOut()
		fall := move{from: s.World.Start.Box().Bounds().Moved(physics.Vec{Y: 50 * physics.Pixel})}
		if _, isPromising := s.promising(fall); isPromising != isUnmet {
			t.Errorf("in a room %g px wide, whether a fall is promising is %v", width, isPromising)
		}
	}
}

// waylaid now and then makes a pace wait as a hover does, or joins it to that of a body which has long been at rest.
func waylaid(random testworld.Source, r *runner, at physics.Rect, p *pace) *pace {
	if !random.OneIn(30) {
		return p
	}
	waited, resting := p, r.takingOff(at, [2]int64{-at.X0, at.X0})
	for range 20 {
		waited = r.steered(at, flight{pace: waited, hover: true})
		resting = r.steered(at, flight{pace: resting})
	}
	return testworld.Pick(random, waited, joined(p, resting), joined(resting, p))
}

// A pace that is steered from a flight's own places must allow its speed on every tick, and give it a true origin.
func TestAPaceHoldsEveryFlight(t *testing.T) {
	t.Parallel()
	slowedByTrail := 0
	for seed := range testworld.Rounds(int(testenv.Count(400, 4000))) {
		random := testworld.Seeded(seed)
		w := ledgesInTheSky(t, random)
		fastest, _ := w.Fastest()
		r := newRunner(&w.Body, fastest.Run)
		s := w.Start
		s.Mode = physics.Mode{Piece: physics.Airborne, VX: random.Among(-r.top, r.top), VY: w.Body.Jump}
		var origins [2]int64
		for i, direction := range directions {
			origins[i] = s.X*direction - r.runUp(max(s.VX*direction, 0)) - 1 - testworld.Pick(random, 0, r.runUp(r.top))
		}
		p, in := r.takingOff(s.Box().Bounds(), origins), physics.Buttons(0)
		for tick := 0; tick < 100 && !s.Grounded(); tick++ {
			if random.OneIn(20) {
				in = testworld.Pick(random, 0, physics.Left, physics.Right)
			}
			p = r.steered(s.Box().Bounds(), flight{pace: waylaid(random, &r, s.Box().Bounds(), p)})
			if w.Move(&s, in)&physics.Glanced != 0 || s.Grounded() && w.Sloped {
				break
			}
			origins = r.originsIn(s.Box().Bounds(), p)
			for i, direction := range directions {
				if speed := s.VX * direction; speed > p[i].most || speed > r.speedAfter(s.X*direction-origins[i]) {
					t.Fatalf("seed %d: on tick %d, %+v is faster than %+v allows", seed, tick, s, p[i])
				}
				if r.byTrail(&p[i], s.X*direction) < p[i].most {
					slowedByTrail++
				}
			}
		}
	}
	if slowedByTrail < 100 {
		t.Errorf("a trail bounded only %d speeds", slowedByTrail)
	}
}

// Godot must gain no speed that the rules do not: not by pushing at a wall, on a step, under a roof or past a ledge.
func TestGodotIsNoFasterThanItsRunUp(t *testing.T) {
	t.Parallel()
	const levels, runs = 24, 20
	var scenes []testworld.Scene
	for seed := range levels {
		random := testworld.Seeded(seed)
		l, p := testworld.Flat(), level.DefaultPlayer()
		sluggish(random, &p)
		p.Acceleration, p.JumpSpeed, p.CoyoteTicks = testworld.Pick(random, 150, 600.0), 300, testworld.Pick(random, 0, 4)
		l.Start = level.Point{X: 300, Y: 200}
		l.Shapes[0].Points = testworld.Box(290, 180, 330, 200)
		step := testworld.Pick(random, -40, -2, 0.5, 3, 30)
		gap := testworld.Pick(random, 0, 0, 28.0)
		testworld.Add(l, level.Solid, testworld.Box(330+gap, 100, 350+gap, 200+step)...)
		testworld.Add(l, level.Solid, testworld.Box(380+gap, 100, 410+gap, 160)...)
		testworld.Add(l, level.Solid, testworld.Box(250, testworld.Pick(random, 240, 380.0), 340, 390)...)
		for range runs {
			scene, in := testworld.Scene{Level: l, Player: p}, "R"
			for range 240 {
				if random.OneIn(25) {
					in = testworld.Pick(random, "R", "R", "RJ", "RJ", "L", "LJ", "")
				}
				scene.Inputs = append(scene.Inputs, in)
			}
			scenes = append(scenes, scene)
		}
	}
	frames, bounded := testworld.InGodot(t, scenes), 0
	for i := range levels {
		s := sweptWithRunUps(t, testworld.Build(t, scenes[i*runs].Level, &scenes[i*runs].Player), 20_000_000)
		for n, run := range frames[i*runs : (i+1)*runs] {
			for tick := 1; tick < len(run); tick++ {
				f := run[tick]
				at := physics.FixedRect(level.Rect{X0: f.X, Y0: f.Y, X1: f.X, Y1: f.Y}).Grown(physics.Skin)
				if !f.Grounded || len(s.World.GroundIn(nil, at)) == 0 {
					continue
				}
				for heading, direction := range directions {
					allowed := s.allowedSpeed(at, heading)
					if speed := physics.Fixed(f.X-run[tick-1].X) * direction; allowed < 0 || allowed+physics.Skin < speed {
						t.Fatalf("level %d, run %d, tick %d: the sweep allows a speed of %d, and Godot has %d at %+v", i, n, tick, allowed, speed, f)
					}
					if allowed < s.speed {
						bounded++
					}
				}
			}
		}
	}
	if t.Log(bounded); bounded < levels*runs*20 {
		t.Errorf("only %d speeds had a bound", bounded)
	}
}

// A snap keeps a body on the floor all down a stair, so it gains speed there as it does on level ground.
func TestAStairThatGodotSnapsDownIsARunUp(t *testing.T) {
	t.Parallel()
	const steps = 12
	var scenes []testworld.Scene
	for _, c := range []struct{ tread, riser, snap float64 }{{8, 7, 8}, {16, 16, 20}, {16, 30, 32}} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		p.RunSpeed, p.Acceleration, p.AirAcceleration = 600, 600, 20
		l.Width = 2000
		l.Start = level.Point{X: 20, Y: 440}
		l.Shapes[0].Points = testworld.Box(0, 0, l.Width, 20)
		for step := range steps {
			right := 20 + c.tread*float64(step)
			testworld.Add(l, level.Solid, testworld.Box(0, 20, right, 440-c.riser*float64(step))...)
		}
		scenes = append(scenes, testworld.Scene{Level: l, Player: p, Snap: c.snap, Inputs: testworld.Script("R*120")})
	}
	// A first run finds the tick that leaves the stair, and the second jumps in it.
	for i, run := range testworld.InGodot(t, scenes) {
		leaves := slices.IndexFunc(run[1:], func(f testworld.Frame) bool { return !f.Grounded })
		for tick := leaves; tick < len(run); tick++ {
			scenes[i].Inputs[tick] = "RJ"
		}
	}
	for i, run := range testworld.InGodot(t, scenes) {
		scene := &scenes[i]
		at := run[slices.IndexFunc(run, func(f testworld.Frame) bool { return f.Y < 40 })]
		scene.Level.Goals = []level.Rect{{X0: at.X, Y0: at.Y, X1: at.X + 1, Y1: at.Y + 1}}
		testworld.Add(scene.Level, level.Hazard, testworld.Box(0, 20, scene.Level.Width, 30)...)
		closure, err := New(t.Context(), testworld.Build(t, scene.Level, &scene.Player), 0).SweepWithRunUps(nil)
		if err != nil || !closure.MayWin() {
			t.Errorf("with a snap of %g, Godot gets to %+v and the sweep does not (%v)", scene.Snap, at, err)
		}
	}
}
