package tally

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A course is a level in which Godot may be quicker than the rules. It starts near (100, 600).
type course struct {
	name string
	// ground runs on from there through these points.
	ground []float64
	add    func(*level.Level, testworld.Source)
	// way is held all the time.
	way string
}

func oneWayStack(margin float64) func(*level.Level, testworld.Source) {
	return func(l *level.Level, random testworld.Source) {
		step := random.Between(20, 84)
		for y := 600 + step; y < 1100; y += step {
			testworld.Add(l, level.OneWay, testworld.Box(0, y-12, 300, y)...).OneWayMargin = margin
		}
	}
}

func smallSteps() (ground []float64) {
	for step := range 40 {
		x, y := float64(110+7*step), float64(600-7*step)
		ground = append(ground, x, y, x, y-7)
	}
	return append(ground, 1200, 320)
}

var courses = []course{
	{name: "down 45 degrees", way: "R", ground: []float64{120, 600, 700, 20, 1200, 20}},
	{name: "far down onto 45 degrees", way: "R", ground: []float64{104, 600, 104, 400, 494, 10, 1200, 10}},
	{name: "down a gentle slope", way: "R", ground: []float64{120, 600, 1200, 240}},
	{name: "up 45 degrees", way: "R", ground: []float64{120, 600, 500, 980, 1200, 980}},
	{name: "over hills", way: "R", ground: []float64{140, 600, 200, 650, 270, 590, 330, 620, 420, 540, 500, 600, 600, 520, 1200, 520}},
	{name: "down stairs", way: "R", ground: []float64{140, 600, 140, 570, 220, 570, 220, 530, 330, 530, 330, 500, 1200, 500}},
	{name: "down steps that a snap follows", way: "R", ground: smallSteps()},
	{name: "down a wall past a ledge", way: "R", ground: []float64{140, 600, 140, 20, 1200, 20}, add: func(l *level.Level, _ testworld.Source) {
		testworld.Add(l, level.Solid, testworld.Box(166, 300, 300, 900)...)
	}},
	{name: "up one-way platforms", ground: []float64{1200, 600}, add: oneWayStack(0)},
	{name: "up one-way platforms with a margin", ground: []float64{1200, 600}, add: oneWayStack(8)},
}

// scene returns a run that, from some tick on, jumps whenever it can.
func (c *course) scene(random testworld.Source) testworld.Scene {
	l := &level.Level{Width: 1200, Height: 1200, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 600}}
	testworld.Add(l, level.Solid, testworld.Path(slices.Concat([]float64{0, 0, 0, 600}, c.ground, []float64{1200, 0})...)...)
	l.Start.X -= random.Between(0, 5)
	if c.add != nil {
		c.add(l, random)
	}
	s := testworld.Scene{Level: l, Player: level.DefaultPlayer(), Snap: testworld.Pick(random, 1.0, 8, 32)}
	begins := random.IntN(testworld.Pick(random, 4, 40, 200))
	for tick := range 120 {
		if tick >= begins && (tick-begins)%2 == 0 {
			s.Inputs = append(s.Inputs, c.way+"J")
		} else {
			s.Inputs = append(s.Inputs, c.way)
		}
	}
	return s
}

// landing returns the first tick that lands, or 1.
func landing(frames []testworld.Frame) int64 {
	for i := 1; i < len(frames); i++ {
		if frames[i].Grounded && !frames[i-1].Grounded {
			return int64(i + 1)
		}
	}
	return 1
}

func TestGodotDoesNotBeatTheTally(t *testing.T) {
	t.Parallel()
	runs := int(testenv.Count(4, 30))
	var scenes []testworld.Scene
	for i := range len(courses) * runs {
		scenes = append(scenes, courses[i/runs].scene(testworld.Seeded(i)))
	}
	near := 0
	for i, frames := range testworld.InGodot(t, scenes) {
		scene := &scenes[i]
		for _, ticks := range [...]int64{15, 30, landing(frames), 110} {
			// The first frame ends the first tick.
			at := level.Point{X: frames[ticks-1].X, Y: frames[ticks-1].Y}
			l := withGoalAt(*scene.Level, &scene.Player, at)
			w := testworld.Build(t, &l, &scene.Player)
			least, _ := ask(t, w, 0, Question{Measure: Ticks, Below: ticks + 1})
			soaring, _ := ask(t, w, 0, Question{Measure: Ticks, Below: ticks + 1, Soars: true})
			if max(least, soaring) > ticks {
				t.Errorf("%s: run %d gets to %v in %d ticks, which the tally rules out", courses[i/runs].name, i, at, ticks)
			}
			if least*10 >= ticks*9 {
				near++
			}
		}
	}
	if t.Logf("%d of %d bounds are within a tenth of Godot's run", near, 4*len(scenes)); near < len(scenes)/2 {
		t.Error("too few of them say anything")
	}
}

// Godot does not get a body all the way out of a deep lift at once, so that even a brisk rise is left on the floor.
func TestGodotJumpsAgainFromADeepLift(t *testing.T) {
	t.Parallel()
	l := &level.Level{Width: 1200, Height: 1200, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 600}}
	testworld.Add(l, level.Solid, testworld.Box(0, 0, 1200, 600)...)
	testworld.Add(l, level.OneWay, testworld.Box(-300, 460, 500, 900)...).OneWayMargin = 240
	scene := testworld.Scene{Level: l, Player: level.DefaultPlayer(), Inputs: slices.Repeat([]string{"J", "-"}, 15)}
	frames := testworld.InGodot(t, []testworld.Scene{scene})[0]
	ticks := int64(len(frames))
	last := level.Point{X: frames[ticks-1].X, Y: frames[ticks-1].Y}
	if last.Y < 960 {
		t.Fatalf("Godot gets only to %v, and so has not jumped from the top", last)
	}
	won := withGoalAt(*l, &scene.Player, last)
	if least, _ := ask(t, testworld.Build(t, &won, &scene.Player), 0, Question{Measure: Ticks, Below: ticks + 1}); least > ticks {
		t.Errorf("Godot gets to %v in %d ticks, which the tally rules out", last, ticks)
	}
}

// The exported player snaps as far as a tick's run drops on the steepest ground, which for a fast one is more than usual.
func TestGodotSnapsAsFarAsTheSlopesNeed(t *testing.T) {
	t.Parallel()
	l := &level.Level{Width: 1200, Height: 1200, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 600}}
	testworld.Add(l, level.Solid, testworld.Path(0, 0, 0, 600, 110, 600, 110, 541, 1000, 541, 1200, 741, 1200, 0)...)
	scene := testworld.Scene{Level: l, Player: level.DefaultPlayer(), Inputs: testworld.Script("R*2"), Snap: 61}
	scene.Player.RunSpeed = 3600
	frames := testworld.InGodot(t, []testworld.Scene{scene})[0]
	last := level.Point{X: frames[1].X, Y: frames[1].Y}
	if last.Y > 542 {
		t.Fatalf("Godot is at %v, and so has not snapped", last)
	}
	won := withGoalAt(*l, &scene.Player, last)
	if least, _ := ask(t, testworld.Build(t, &won, &scene.Player), 0, Question{Measure: Ticks, Below: 3}); least > 2 {
		t.Errorf("Godot gets to %v in two ticks, which the tally rules out", last)
	}
}
