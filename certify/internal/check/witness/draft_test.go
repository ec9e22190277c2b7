package witness_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A draft is a random strategy. One run of it suggests its guards and where to
// put things in its way, but nothing filters it: most drafts are false.
type draft struct {
	testworld.Source
	player level.Player
	level  level.Level
	seed   int
	slack  int
	margin int64
	run    *replay.Run
	path   []physics.State
}

func newDraft(t *testing.T, seed int) *draft {
	t.Helper()
	s := testworld.Seeded(seed)
	var w *physics.World
	var player level.Player
	if seed%2 == 0 {
		w, player = s.World(t)
	} else {
		// On bare ground more drafts get as far as the things that are put in their way.
		player = s.Player()
		w = testworld.Build(t, testworld.Flat(), &player)
	}
	d := &draft{Source: s, seed: seed, player: player, level: *w.Level, run: replay.New(w)}
	d.slack, d.margin = testworld.Pick(s, 0, 0, 1, 2, 4), testworld.Pick[int64](s, 0, 0, px, px, px/3, 3*px)
	d.run.Watch = func(r *replay.Run) { d.path = append(d.path, r.State) }
	for i := 0; i < 200 && !d.run.Grounded(); i++ {
		d.run.Tick(0)
	}
	d.path = []physics.State{d.run.State}
	return d
}

// around returns a rectangle of random size around a point.
func (d *draft) around(x, y int64, reach float64) level.Rect {
	side := func() float64 { return testworld.Pick(d.Source, 0, d.Between(0, reach/8), d.Between(0, reach)) }
	return level.Rect{X0: physics.Pixels(x) - side(), Y0: physics.Pixels(y) - side(), X1: physics.Pixels(x) + side(), Y1: physics.Pixels(y) + side()}
}

// phases plays and returns some phases, of which the last ends on the ground.
func (d *draft) phases() []cert.Phase {
	var phases []cert.Phase
	r := d.run
	for range d.IntN(4) {
		in, before, ticks := d.Buttons(), clone(r), 1+d.IntN(15)
		for range ticks {
			r.Tick(in)
		}
		guard := func(rose bool, atLeast, atMost cert.Guard, at float64) cert.Phase {
			if rose != d.OneIn(8) {
				return cert.Phase{Until: atLeast, At: at}
			}
			return cert.Phase{Until: atMost, At: at}
		}
		phase := testworld.Pick(d.Source,
			guard(r.X > before.X, cert.XAtLeast, cert.XAtMost, physics.Pixels(r.X)),
			guard(r.Y > before.Y, cert.YAtLeast, cert.YAtMost, physics.Pixels(r.Y)),
			guard(r.VX > before.VX, cert.VXAtLeast, cert.VXAtMost, r.World.Body.PixelsPerSecond(r.VX)),
			cert.Phase{Until: cert.Ticks, At: testworld.Pick(d.Source, float64(ticks), float64(ticks), float64(ticks)-0.5, 0, -3)},
		)
		if d.OneIn(6) {
			phase = cert.Phase{Until: testworld.Pick(d.Source, cert.Grounded, cert.Rest)}
		}
		phase.Hold = in.String()
		r.World, r.State, r.Progress = before.World, before.State, before.Progress
		d.follow(phase)
		phases = append(phases, phase)
	}
	last := cert.Phase{Until: cert.Rest}
	if d.OneIn(2) {
		last = cert.Phase{Hold: d.Buttons().String(), Until: cert.Grounded}
	}
	d.follow(last)
	return append(phases, last)
}

func (d *draft) follow(phase cert.Phase) {
	for ticks := 1; ticks < 150; ticks++ {
		if d.run.Tick(physics.ParseButtons(phase.Hold)); d.run.Holds(phase, ticks) {
			return
		}
	}
}

// furnish puts things on and beside the path, and returns those that the strategy claims to take.
func (d *draft) furnish(path []physics.State) (takes []int) {
	d.level.Shapes = slices.Clone(d.level.Shapes)
	falling := slices.DeleteFunc(slices.Clone(path), func(s physics.State) bool { return s.VY >= 0 })
	for range d.IntN(3) {
		kind, at := testworld.Pick(d.Source, level.Target, level.Target, level.Item, level.Hazard), testworld.Pick(d.Source, path...)
		if kind == level.Target && len(falling) > 0 {
			at = testworld.Pick(d.Source, falling...)
		}
		r := d.around(at.X+d.Among(-1, 1)*int64(d.Between(0, d.player.Width/2+20)*px), at.Y, 20)
		if kind == level.Target && d.OneIn(2) {
			r = d.inTheWay(at)
		}
		if kind == level.Item {
			r = d.around(at.X, at.Y+d.run.World.Body.Height/2, 40)
		}
		if r.X0 < -100 || r.Y0 < -100 || r.X1 > testworld.Width+100 || r.Y1 > testworld.Height+100 {
			continue
		}
		shape := testworld.Add(&d.level, kind, r.Points()...)
		shape.Harmful, shape.Required = kind == level.Target && d.OneIn(2), kind != level.Hazard && d.OneIn(2)
		if kind != level.Hazard && !d.OneIn(5) {
			takes = append(takes, len(d.level.Shapes)-1)
		}
	}
	return takes
}

// inTheWay returns a rectangle whose top and near side are both about where a tick ends.
func (d *draft) inTheWay(at physics.State) level.Rect {
	b := &d.run.World.Body
	near, far := b.HalfWidth-d.Int64N(2*b.Run+8*px), b.HalfWidth+d.Int64N(60*px)
	if at.VX < 0 {
		near, far = -far, -near
	}
	top := at.Y + d.Int64N(2*physics.Abs(at.VY)+1)
	return physics.Rect{X0: at.X + near, Y0: top - d.Int64N(12*px), X1: at.X + far, Y1: top}.Pixels()
}

// addGoal puts a goal near where the run is.
func (d *draft) addGoal() {
	goal := physics.FixedRect(d.around(d.run.X, d.run.Y+d.run.World.Body.Height/2, 80))
	d.level.Goals = append(d.level.Goals, goal.Grown(d.Among(0, 40*px)).Pixels())
}
