package godot_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// yard returns a walled level of 480 by 400 px, with a floor at 32 and the start on its middle.
func yard(name string) (*cert.File, func(kind level.Kind, x0, y0, x1, y1 float64) *level.Shape) {
	f := bare(name)
	l := &f.Level
	l.Width, l.Height, l.Start, l.Edges = 480, 400, level.Point{X: 241.3, Y: 32}, level.DefaultEdges()
	add := func(kind level.Kind, x0, y0, x1, y1 float64) *level.Shape {
		return testworld.Add(l, kind, testworld.Box(x0, y0, x1, y1)...)
	}
	add(level.Solid, 0, 0, 480, 32)
	return f, add
}

// shuttle goes there and back.
func shuttle(period, x, y float64) *level.Motion {
	return &level.Motion{Period: period, Phase: period / 7, Path: []level.Waypoint{{}, {T: period / 2, X: x, Y: y}}}
}

func lifts() *cert.File {
	f, add := yard("lifts")
	add(level.OneWay, 60, 2, 170, 10).Motion = shuttle(2.3, 0, 181)
	add(level.OneWay, 200, 62, 290, 70).Motion = shuttle(3.1, 130, 47)
	add(level.OneWay, 150, 24, 260, 32).Motion = shuttle(1.9, 91, 0)
	add(level.Solid, 350, -60, 480, 11).Motion = shuttle(2.7, 0, 83)
	add(level.OneWay, 110, 3, 370, 9).Motion = shuttle(6.1, -47, 71)
	add(level.Solid, 0, 32, 41, 121)
	return f
}

func powers() *cert.File {
	f, add := yard("powers")
	f.Level.Fatigue = &level.Fatigue{Every: 0.7, Loses: 33, Steps: 3}
	add(level.Item, 150, 40, 160, 50).Effect = &level.Effect{JumpSpeed: 57, GravityScale: 1.3}
	add(level.Item, 300, 80, 310, 90).Effect = &level.Effect{AirJumps: 1, RunSpeed: -41}
	add(level.Item, 200, 100, 210, 110).Restores = true
	add(level.Zone, 100, 32, 222, 97).Effect = &level.Effect{GravityScale: 0.6, RunSpeed: 70}
	add(level.Zone, 180, 32, 330, 140).Effect = &level.Effect{JumpSpeed: -50}
	key := add(level.Item, 90, 40, 100, 70).ID
	add(level.Door, 352, 32, 368, 400).Key = key
	f.Level.Goals = []level.Rect{{X0: 440, Y0: 32, X1: 480, Y1: 60}}
	return f
}

func dangers() *cert.File {
	f, add := yard("dangers")
	f.Level.TimeLimit, f.Level.Health = 4.5, &level.Health{Points: 7, Immunity: 0.4}
	saw := add(level.Hazard, 100, 70, 120, 90)
	saw.Motion, saw.Damage = shuttle(1.7, 250, -31), 1
	guard := add(level.Hazard, 400, 32, 420, 52)
	guard.Roams, guard.Damage = &level.Roaming{Left: 140, Right: 20, Speed: 113, Waits: 0.5}, 2
	enemy := add(level.Target, 30, 32, 70, 49)
	enemy.Motion, enemy.Harmful = shuttle(2.9, 83, 0), true
	add(level.Target, 260, 60, 320, 70).Motion = shuttle(1.1, -40, 37)
	add(level.Item, 180, 40, 190, 60).Heals = 2
	f.Player.BounceSpeed = 310
	return f
}

type followed struct {
	Level, Scene string
	Buttons      []int
	want         []moment
}

// A moment is what a tick ends with.
type moment struct {
	X, Y          float64
	Health, Taken int64
	Riding, Over  bool
}

// hover is more than the safe margin by which Godot holds a body off what it touches.
const hover = 0.125

func (m moment) near(o moment, within float64) bool {
	beside := math.Abs(m.X-o.X) <= within && math.Abs(m.Y-o.Y) <= within
	m.X, m.Y = o.X, o.Y
	return beside && m == o
}

// wander plays random buttons with Step, up to the first tick that is not modelled, or whose outcome hangs on less than the hover.
func wander(w *physics.World, seed uint64) (run followed) {
	random := rand.New(rand.NewPCG(seed, 0))
	step := func(s *physics.State, in physics.Buttons, p *physics.Progress) (moment, physics.Contact) {
		w.Chase(s, p)
		outcome, contact := w.Step(s, in, p)
		taken := len(slices.DeleteFunc(slices.Clone(p.Taken), func(gone bool) bool { return !gone }))
		return moment{physics.Pixels(s.X), physics.Pixels(s.Y), max(w.Health-p.Wounds, 0), int64(taken), s.Riding != 0, outcome != physics.Playing}, contact
	}
	state, progress, in := w.Start, w.Begin(), physics.Buttons(0)
	for range 300 {
		if random.IntN(14) == 0 {
			in = physics.Buttons(random.IntN(3)) | physics.Jump*physics.Buttons(random.IntN(2))
		}
		before, earlier := state, progress.Clone()
		now, contact := step(&state, in, &progress)
		for _, nudge := range [][2]int64{{-1, 0}, {1, 0}, {0, 1}, {0, -1}} {
			s, p := before, earlier.Clone()
			s.X += nudge[0] * physics.Fixed(hover)
			if !s.Stands() {
				s.Y += nudge[1] * physics.Fixed(hover)
			}
			if w.At(p.Stage).Slabs[w.At(p.Stage).SlabAt(s.X)].LayerAt(s.X, s.Y*physics.Fine) < 0 {
				continue
			}
			if other, _ := step(&s, in, &p); !now.near(other, hover) || s.Stands() != state.Stands() || s.VY != state.VY {
				return run
			}
		}
		// Godot takes a wall for a floor on the tick that runs off a ledge and into it.
		if contact&(physics.Shoved|physics.Glanced) != 0 || contact&physics.HitWall != 0 && before.Riding != 0 && !state.Stands() {
			return run
		}
		run.Buttons, run.want = append(run.Buttons, int(in)), append(run.want, now)
		if now.Over {
			break
		}
	}
	return run
}

func TestEngineFollowsStep(t *testing.T) {
	t.Parallel()
	files := []*cert.File{lifts(), powers(), dangers()}
	p := importedProject(t)
	var runs []followed
	for _, f := range files {
		w := testworld.Build(t, &f.Level, &f.Player)
		for seed := range testenv.Count(4, 60) {
			run := wander(w, seed)
			run.Level, run.Scene = pathOf(f), []string{"powered.tscn", "addons/surefoot/starter/player.tscn"}[seed%2]
			if len(run.want) > 0 {
				runs = append(runs, run)
			}
		}
	}
	var record [][]moment
	p.ask("follow.gd", runs, &record)
	ticks, riding, over, furthest := 0, 0, 0, 0.0
	for i, run := range runs {
		for tick, want := range run.want {
			got := record[i][tick]
			if !got.near(want, 2*hover) {
				t.Errorf("run %d, %s in %s, tick %d: got %+v, want %+v, after %+v", i, run.Scene, run.Level, tick+1, got, want, run.want[max(tick-2, 0):tick])
				break
			}
			ticks, furthest = ticks+1, max(furthest, math.Abs(got.X-want.X), math.Abs(got.Y-want.Y))
			if want.Riding {
				riding++
			}
			if want.Over {
				over++
			}
		}
	}
	t.Logf("%d ticks, %d of them riding, %d ends, at most %.3f px apart", ticks, riding, over, furthest)
	if riding < 100 || over == 0 {
		t.Error("the runs are too short to show anything")
	}
}
