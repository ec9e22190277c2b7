package certify_test

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// hill lays a slope from x 200 to a plateau that no jump reaches, and puts the goal up there.
func (c *course) hill(degrees float64) {
	top := 64 + 200*math.Tan(degrees*math.Pi/180)
	testworld.Add(&c.Level, level.Solid, testworld.Path(200, 64, 400, top, 600, top, 600, 64)...)
	c.Level.Goals[0].Y0 = top
}

// shelf adds a one-way platform whose top is some way over the jump's apex, and puts the goal on it.
func (c *course) shelf(over, margin float64) {
	top := 64 + 85 + over
	c.add("", level.OneWay, 0, top-16, 600, top).OneWayMargin = margin
	c.Level.Goals[0].Y0 = top + 40
	c.Level.Goals[0].Y1 = top + 60
}

// chute is a ledge high under a roof, with a wall some way past its end. The goal is under the ledge, where only a jump from the wall goes.
func chute(gap float64) *course {
	c := newCourse(0, 600)
	c.Level.Shapes, c.Level.Start = nil, level.Point{X: 442, Y: 500}
	c.add("", level.Solid, 0, 484, 500, 500)
	c.add("", level.Solid, 0, 540, 600, 700)
	c.add("", level.Solid, 500+c.Player.Width+gap, 200, 600, 540)
	c.Level.Goals = []level.Rect{{X0: 200, Y0: 380, X1: 310, Y1: 390}}
	return c
}

// Each of these is lost by the rules. Godot wins it at the first figure with these inputs, and nothing wins it at the second.
var leniencies = map[string]struct {
	won, lost float64
	script    string
	build     func(n float64) *course
}{
	"a slope just too steep": {45.5, 45.7, "R*200", func(degrees float64) *course {
		c := newCourse(0, 600)
		c.hill(degrees)
		return c
	}},
	"a one-way platform just too high": {0.8, 1.3, "J*40 R*90 RJ*20", func(over float64) *course {
		c := newCourse(0, 600)
		c.shelf(over, 0)
		return c
	}},
	"a one-way platform with a margin": {5, 7, "J*40 R*90 RJ*20", func(over float64) *course {
		c := newCourse(0, 600)
		c.shelf(over, 6)
		return c
	}},
	"a wall that is met off a ledge": {2, 14, "R*30 LJ*60", chute},
	"a ledge that a landing runs off": {272, 276, "RJ*49 R RJ*120", func(gap float64) *course {
		c := newCourse(0, 298, 298+gap, 900)
		c.Player.JumpSpeed, c.Level.Start.X = 394, 63.5
		return c
	}},
}

// passes reports whether the body touches the goal in a run of the engine.
func (c *course) passes(run []testworld.Frame) bool {
	g := c.Level.Goals[0]
	return slices.ContainsFunc(run, func(f testworld.Frame) bool {
		return f.X+c.Player.Width/2 > g.X0 && f.X-c.Player.Width/2 < g.X1 && f.Y+c.Player.Height > g.Y0 && f.Y < g.Y1
	})
}

func (c *course) scene(script string) testworld.Scene {
	return testworld.Scene{Level: &c.Level, Player: c.Player, Inputs: testworld.Script(script)}
}

func TestRefutationsAllowForGodot(t *testing.T) {
	t.Parallel()
	for name, l := range leniencies {
		if r := certified(t, &l.build(l.won).File, certify.Options{}); r.Verdict != cert.Unknown {
			t.Errorf("%s is %s at %g", name, r.Verdict, l.won)
		}
		if r := certified(t, &l.build(l.lost).File, certify.Options{}); r.Verdict != cert.Refuted {
			t.Errorf("%s is %s at %g", name, r.Verdict, l.lost)
		}
	}
}

func TestGodotWinsWhatIsNotRefuted(t *testing.T) {
	t.Parallel()
	var names []string
	var scenes []testworld.Scene
	for name, l := range leniencies {
		names = append(names, name)
		scenes = append(scenes, l.build(l.won).scene(l.script), l.build(l.lost).scene(l.script))
	}
	runs := testworld.InGodot(t, scenes)
	for i, name := range names {
		l := leniencies[name]
		if won, lost := l.build(l.won).passes(runs[2*i]), !l.build(l.lost).passes(runs[2*i+1]); !won || !lost {
			t.Errorf("%s: won at %g is %v, and lost at %g is %v", name, l.won, won, l.lost, lost)
		}
	}
}

// The rules win each of these at both figures, with the phases or the script. Godot wins only at the second, which a script shows.
var snags = map[string]struct {
	snagged, free float64
	phases        []cert.Phase
	script        string
	build         func(n float64) *course
}{
	"a corridor": {0.02, 0.1, []cert.Phase{finish}, "R*110", func(spare float64) *course {
		c := newCourse(0, 600)
		c.add("", level.Solid, 300, 64+c.Player.Height+spare, 400, 700)
		return c
	}},
	"a shaft": {0.02, 0.1, []cert.Phase{finish}, "R*200", func(spare float64) *course {
		c := newCourse(0, 600)
		c.Level.Start.Y = 300
		c.add("", level.Solid, 0, 200, 200, 300)
		c.add("", level.Solid, 200+c.Player.Width+spare, 200, 600, 700)
		c.Level.Goals[0].Y1 = 150
		return c
	}},
	"two corners": {0, 0.2, []cert.Phase{runTo(150), {Hold: "R", Until: cert.Ticks, At: 20}, leap, finish}, "R*40 RJ*50 R*100", func(spare float64) *course {
		c := newCourse(0, 600)
		c.add("", level.Solid, 200, 64, 600, 100)
		c.add("", level.Solid, 0, 100+c.Player.Height, 200-c.Player.Width-spare, 700)
		return c
	}},
	"a slope for a wall": {45.3, 46, []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 90}, {Hold: "L", Until: cert.Ticks, At: 30}}, "R*90 L*30", func(degrees float64) *course {
		c := newCourse(0, 600)
		c.hill(degrees)
		c.Level.Start.X, c.Level.Goals = 150, []level.Rect{{X0: 0, Y0: 64, X1: 60, Y1: 100}}
		return c
	}},
	"a hop under a one-way platform": {0.6, 1.5, []cert.Phase{hop, finish}, "J*60 R*110", func(over float64) *course {
		c := newCourse(0, 600)
		c.shelf(over, 0)
		c.Level.Goals[0].Y0, c.Level.Goals[0].Y1 = 64, 100
		return c
	}},
	"a fall past the corner of a one-way platform": {3, -0.6, []cert.Phase{finish}, "R*130", func(in float64) *course {
		c := newCourse(0, 900)
		c.Level.Start.Y, c.Level.Goals[0] = 300, level.Rect{X0: 500, Y0: 64, X1: 540, Y1: 100}
		c.add("", level.Solid, 0, 64, 200, 300)
		// The second tick of the fall ends so far in, and 0.8 px under the top.
		c.add("", level.OneWay, 237-in, 284, 900, 300)
		return c
	}},
	"a hop under a one-way platform that moves": {0.6, 1.5, []cert.Phase{atClock(0, 60), hop, finish}, "", func(over float64) *course {
		c := newCourse(0, 600)
		c.add("", level.OneWay, 0, 140, 100, 64+85+over).Motion = shuttle(1, 10, 0)
		return c
	}},
	"a walk under a one-way platform with a margin": {8, 0, []cert.Phase{finish}, "R*110", func(margin float64) *course {
		c := newCourse(0, 600)
		c.add("", level.OneWay, 200, 64, 600, 70).OneWayMargin = margin
		c.Level.Goals[0].Y1 = 68
		return c
	}},
	"a jump through a one-way platform with a margin": {16, 0, []cert.Phase{hop, finish}, "", func(margin float64) *course {
		c := newCourse(0, 600)
		c.shelf(-40, margin)
		c.add("", level.Hazard, 0, 64+85+c.Player.Height+4, 200, 300)
		c.Level.Goals[0].Y0 = 64
		return c
	}},
}

func TestAMarginKeepsAWitnessOffSnags(t *testing.T) {
	t.Parallel()
	for name, s := range snags {
		holds := func(n, margin float64) error {
			c := s.build(n)
			start := c.Level.Start
			c.plan(0, s.phases)[0].Entry.Rect = level.Rect{X0: start.X, Y0: start.Y, X1: start.X, Y1: start.Y}
			c.Certificate.Margin = margin
			_, err := certify.Complete(t.Context(), &c.File)
			return err
		}
		if err := holds(s.snagged, 0); err != nil {
			t.Errorf("%s fails with no margin: %v", name, err)
		}
		if err := holds(s.free, 1); err != nil {
			t.Errorf("%s fails at %g: %v", name, s.free, err)
		}
		if holds(s.snagged, 1) == nil {
			t.Errorf("%s holds at %g", name, s.snagged)
		}
	}
}

func TestGodotIsStoppedBySnags(t *testing.T) {
	t.Parallel()
	var names []string
	var scenes []testworld.Scene
	for name, s := range snags {
		if s.script != "" {
			names = append(names, name)
			scenes = append(scenes, s.build(s.snagged).scene(s.script), s.build(s.free).scene(s.script))
		}
	}
	runs := testworld.InGodot(t, scenes)
	for i, name := range names {
		s := snags[name]
		if lost, won := !s.build(s.snagged).passes(runs[2*i]), s.build(s.free).passes(runs[2*i+1]); !won || !lost {
			t.Errorf("%s: lost at %g is %v, and won at %g is %v", name, s.snagged, lost, s.free, won)
		}
	}
}

func TestTheProverGoesRoundAnExactFit(t *testing.T) {
	t.Parallel()
	for top, want := range map[float64]cert.Verdict{110: cert.Proven, 700: cert.Tight} {
		c := newCourse(0, 600)
		c.add("", level.Solid, 300, 64+c.Player.Height, 400, top)
		if r := certified(t, &c.File, certify.Options{Slack: 4, Margin: 1}); r.Verdict != want {
			t.Errorf("with a roof up to %g the level is %s: %+v", top, r.Verdict, r.Findings)
		}
	}
}

func TestAGapOfTheBodysWidthCanBeCrossed(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 300, 324, 600)
	c.plan(0, []cert.Phase{finish})
	c.Certificate.Margin = 1
	if _, err := certify.Complete(t.Context(), &c.File); err != nil {
		t.Error(err)
	}
}

// Ground that only Godot reaches need not be listed, but no verdict may count on its being out of reach.
func TestAListByTheRulesStillHolds(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.Level.Goals[0].Y1 = 100
	c.add("", level.OneWay, 100, 140, 200, 149.5)
	c.add("coin", level.Item, 140, 250, 150, 260)
	c.Certificate = certified(t, &c.File, certify.Options{Softlocks: true}).Certificate
	onShelf := func(r level.Rect) bool { return r.Y0 > 100 }
	if !slices.ContainsFunc(c.Certificate.Closed, onShelf) {
		t.Fatalf("the shelf is not listed: %v", c.Certificate.Closed)
	}
	c.Certificate.Closed = slices.DeleteFunc(c.Certificate.Closed, onShelf)
	c.Certificate.Escapes = slices.DeleteFunc(c.Certificate.Escapes, func(s cert.Segment) bool { return onShelf(s.Entry.Rect) })
	if e := verifiedAnew(t, &c.File); !slices.Contains(e.Claims, "softlock-free") {
		t.Errorf("it claims only %v", e.Claims)
	}
	c.Certificate.Unreachable = []string{"coin"}
	if _, err := certify.Verify(t.Context(), &c.File); err == nil {
		t.Error("a coin over the shelf is out of reach")
	}
}
