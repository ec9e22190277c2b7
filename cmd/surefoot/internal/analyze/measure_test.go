package analyze

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func measured(t *testing.T, f *cert.File) *Measures {
	t.Helper()
	m, err := Measure(f)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestLeniencyIsFoundByPlay(t *testing.T) {
	// Each has three challenges of one sort, and a jewel.
	for name, want := range map[string]float64{"generated": 0.25, "bouncing": 1} {
		if m := measured(t, testworld.Stored(t, name)); m.Leniency != want || len(m.Challenges) != 4 {
			t.Errorf("%s: leniency %v over %d challenges, want %v", name, m.Leniency, len(m.Challenges), want)
		}
	}
}

func TestGroupsDensityAndWindowsFollowTheCertificate(t *testing.T) {
	f := testworld.Stored(t, "generated")
	m := measured(t, f)
	for i, segment := range []int{1, 2, 3, 5} {
		s := &f.Certificate.Segments[segment]
		want := Challenge{Name: s.Name, Group: i / 3, Window: rounded(1000*s.Window.Ticks/60, 10), Harmful: i < 3, FullJump: true}
		if m.Challenges[i] != want {
			t.Errorf("got %+v, want %+v", m.Challenges[i], want)
		}
	}
	if about := 4 * f.Player.RunSpeed / (f.Level.Goals[0].X0 - f.Level.Start.X); math.Abs(m.Density/about-1) > 0.05 {
		t.Errorf("density %v, want about %v", m.Density, about)
	}

	f = testworld.Stored(t, "clockwork")
	m = measured(t, f)
	crusher := f.Certificate.Segments[26]
	got := m.Challenges[slices.IndexFunc(m.Challenges, func(c Challenge) bool { return c.Name == crusher.Name })]
	if want := rounded(1000*float64(crusher.Phases[0].Width+f.Certificate.Slack)/60, 10); got.Window != want {
		t.Errorf("the crusher's window is %v ms, want %v", got.Window, want)
	}
}

func TestAPlayedWindowIsNearTheCertifiedOne(t *testing.T) {
	f := testworld.Stored(t, "generated")
	certified := measured(t, f)
	for i := range f.Certificate.Segments {
		f.Certificate.Segments[i].Window = cert.Window{}
	}
	for i, c := range measured(t, f).Challenges {
		// The certified one also allows for the margin, and at a target for a near miss.
		if ticks := (c.Window - certified.Challenges[i].Window) * 60 / 1000; ticks < -1 || ticks > 3 && c.Name == "spikes" {
			t.Errorf("challenge %d: played %v ms, certified %v", i, c.Window, certified.Challenges[i].Window)
		}
	}
	if f.Certificate.Segments = nil; !errors.Is(second(Measure(f)), ErrNoRoute) {
		t.Error("a level with no route was measured")
	}
}

// hop returns a level of some solids, whose route is one challenge from rest to rest.
func hop(from, to level.Point, solids []level.Rect, phases ...cert.Phase) *cert.File {
	f := &cert.File{Player: level.DefaultPlayer(), Level: level.Level{Width: 1000, Height: 1000, Start: from, Edges: level.DefaultEdges()}}
	f.Player.Width = 20
	for _, r := range solids {
		testworld.Add(&f.Level, level.Solid, r.Points()...)
	}
	at := func(p level.Point) cert.Footing {
		return cert.Footing{Rect: level.Rect{X0: p.X, Y0: p.Y, X1: p.X, Y1: p.Y}}
	}
	f.Certificate = &cert.Certificate{Slack: 4, Segments: []cert.Segment{
		{Kind: cert.Avoid, To: []int{1}, Entry: at(from), Exit: at(to), Ticks: 200, Phases: phases},
		{Kind: cert.Move, From: 1, Entry: at(to), Exit: at(to)},
	}}
	return f
}

func TestLettingGoInTheAirHasTheWindowOfTheLedge(t *testing.T) {
	for _, width := range []float64{20, 50} {
		floor, ledge := level.Rect{X0: 600, X1: 1000, Y1: 100}, level.Rect{X0: 520 - width, X1: 520, Y1: 100}
		c := measured(t, hop(level.Point{X: 630, Y: 100}, level.Point{X: 510, Y: 100}, []level.Rect{floor, ledge},
			cert.Phase{Hold: "LJ", Until: cert.XAtMost, At: 510}, cert.Phase{Hold: "J", Until: cert.Grounded})).Challenges[0]
		// The body is 20 px wide, and runs 5 px a tick.
		if ticks := c.Window * 60 / 1000; math.Abs(ticks-(width+20)/5) > 1.1 || c.FullJump || !c.Harmful {
			t.Errorf("a ledge of %v px gives %+v", width, c)
		}
	}
}

func TestAFullJumpIsAtTopSpeedAndHeld(t *testing.T) {
	runUp := cert.Phase{Hold: "L", Until: cert.XAtMost, At: 600}
	land := cert.Phase{Hold: "LJ", Until: cert.Grounded}
	rise := cert.Phase{Hold: "LJ", Until: cert.Ticks, At: 5}
	for name, c := range map[string]struct {
		phases []cert.Phase
		want   bool
	}{
		"held":      {[]cert.Phase{runUp, land, {Until: cert.Rest}}, true},
		"from rest": {[]cert.Phase{land}, false},
		"cut":       {[]cert.Phase{runUp, rise, {Hold: "L", Until: cert.Grounded}}, false},
		"let go":    {[]cert.Phase{runUp, rise, {Hold: "J", Until: cert.Grounded}}, false},
		"twice":     {[]cert.Phase{runUp, land, {Hold: "L", Until: cert.Ticks, At: 1}, land}, false},
		"no jump":   {[]cert.Phase{runUp}, false},
	} {
		f := hop(level.Point{X: 900, Y: 100}, level.Point{X: 300, Y: 100}, []level.Rect{{X1: 1000, Y1: 100}}, c.phases...)
		f.Player.Acceleration = 1500
		if m := measured(t, f); m.Challenges[0].FullJump != c.want || (m.FullJumps == 1) != c.want {
			t.Errorf("%s: %+v", name, m)
		}
	}
}

func TestADropIsJudgedWhereThePlayerLeavesTheLedge(t *testing.T) {
	for _, isSpiked := range []bool{false, true} {
		// The route runs right off a shelf, and steers back under it.
		f := hop(level.Point{X: 400, Y: 500}, level.Point{X: 300, Y: 100}, []level.Rect{{X1: 1000, Y1: 100}, {Y0: 480, X1: 500, Y1: 500}},
			cert.Phase{Hold: "R", Until: cert.YAtMost, At: 420}, cert.Phase{Hold: "L", Until: cert.Grounded})
		if isSpiked {
			testworld.Add(&f.Level, level.Hazard, testworld.Box(560, 100, 800, 116)...)
		}
		if c := measured(t, f).Challenges[0]; c.Harmful != isSpiked || (c.Window > 0) != isSpiked {
			t.Errorf("spiked: %t, and got %+v", isSpiked, c)
		}
	}
}

func TestALadderIsClimbedToFindHarm(t *testing.T) {
	f := hop(level.Point{X: 400, Y: 100}, level.Point{X: 700, Y: 400}, []level.Rect{{X1: 1000, Y1: 100}, {X0: 416, Y0: 380, X1: 1000, Y1: 400}},
		cert.Phase{Hold: "U", Until: cert.YAtLeast, At: 400}, cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 450},
		cert.Phase{Hold: "RJ", Until: cert.Grounded})
	testworld.Add(&f.Level, level.Ladder, testworld.Box(384, 100, 416, 400)...)
	if c := measured(t, f).Challenges[0]; c.Name != "climb up" {
		t.Errorf("got %+v", c)
	}
	testworld.Add(&f.Level, level.Hazard, testworld.Box(560, 400, 590, 416)...)
	if c := measured(t, f).Challenges[0]; c.Name != "climb up over danger" {
		t.Errorf("with spikes on the upper floor, got %+v", c)
	}
}

func TestSeveralFloors(t *testing.T) {
	player := level.DefaultPlayer()
	for name, c := range map[string]struct {
		kind level.Kind
		box  level.Rect
		want float64
	}{
		"a shelf":           {level.Solid, level.Rect{X0: 200, Y0: 300, X1: 400, Y1: 320}, 0.2},
		"a one-way shelf":   {level.OneWay, level.Rect{X0: 200, Y0: 110, X1: 500, Y1: 115}, 0.3},
		"no room under it":  {level.Solid, level.Rect{X0: 200, Y0: 110, X1: 400, Y1: 320}, 0},
		"the level's roof":  {level.Solid, level.Rect{Y0: 900, X1: 1000, Y1: 1000}, 0},
		"the top of a door": {level.Door, level.Rect{X0: 200, Y0: 300, X1: 400, Y1: 320}, 0},
	} {
		l := &level.Level{Width: 1000, Height: 1000}
		testworld.Add(l, level.Solid, testworld.Box(0, 0, 1000, 100)...)
		testworld.Add(l, c.kind, c.box.Points()...)
		if got, err := severalFloors(l, &player); got != c.want || err != nil {
			t.Errorf("%s gives %v, want %v: %v", name, got, c.want, err)
		}
	}
}

func TestWindings(t *testing.T) {
	var route []*cert.Segment
	for _, p := range testworld.Path(0, 0, 300, 100, 200, 300, 200, 200) {
		route = append(route, &cert.Segment{Entry: cert.Footing{Rect: level.Rect{X0: p.X - 10, Y0: p.Y, X1: p.X + 10, Y1: p.Y}}})
	}
	if riseAndFall, leftward := windings(route); riseAndFall != 1 || leftward != 0.25 {
		t.Errorf("got %v and %v", riseAndFall, leftward)
	}
	if riseAndFall, leftward := windings(route[2:]); riseAndFall != 100 || leftward != 0 {
		t.Errorf("straight down gives %v and %v", riseAndFall, leftward)
	}
}
