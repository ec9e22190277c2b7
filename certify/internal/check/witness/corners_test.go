package witness_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// playFromStart plays a segment from rest at the level's start, with no slack.
func playFromStart(t *testing.T, l *level.Level, p level.Player, margin int64, s cert.Segment, takes ...int) (witness.Figures, error) {
	t.Helper()
	s.To, s.Entry.Rect = []int{1}, level.Rect{X0: l.Start.X, Y0: l.Start.Y, X1: l.Start.X, Y1: l.Start.Y}
	figures, _, err := witness.New(t.Context(), testworld.Build(t, l, &p), 0, margin).Play(&s, nil, takes)
	return figures, err
}

func TestALandingOnATargetMustBeSure(t *testing.T) {
	t.Parallel()
	// This jump ends ticks 45 to 47 at x 545, 550 and 555, and y 94.5, 88.9 and 83.
	jump := cert.Segment{Phases: []cert.Phase{{Until: cert.Ticks}, {Hold: "RJ", Until: cert.Grounded}}}
	for _, c := range []struct {
		name        string
		x0, x1, top float64
		sure        bool
	}{
		{"squarely", 540, 580, 89.5, true},
		{"into its side, from just under its top", 564, 580, 89.5, false},
		{"on a corner that the margin takes away", 535, 541, 89.5, false},
		{"on that corner, the margin higher", 535, 541, 90.5, true},
	} {
		l := testworld.Flat()
		testworld.Add(l, level.Target, testworld.Box(c.x0, 64, c.x1, c.top)...)
		if _, err := playFromStart(t, l, level.DefaultPlayer(), px, jump, 1); (err == nil) != c.sure {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestSinkingInsideATargetIsNoLanding(t *testing.T) {
	t.Parallel()
	l := testworld.Flat()
	l.Start.Y = 100
	testworld.Add(l, level.Target, testworld.Box(300, 90, 340, 120)...)
	testworld.Add(l, level.Ladder, testworld.Box(312, 64, 328, 100)...)
	if _, err := playFromStart(t, l, level.DefaultPlayer(), 0, cert.Segment{Phases: []cert.Phase{{Hold: "D", Until: cert.Grounded}}}, 1); err == nil {
		t.Error("the target was counted as taken")
	}
}

func TestSteepestCountsGroundBetweenTwoTicks(t *testing.T) {
	t.Parallel()
	l := testworld.Flat()
	testworld.Add(l, level.Solid, testworld.Path(353, 64, 354, 65, 600, 65, 600, 64)...)
	f, err := playFromStart(t, l, level.DefaultPlayer(), 0, cert.Segment{Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 400}}})
	if err != nil || f.Steepest != physics.Fine {
		t.Errorf("got the slope %d and %v, want 45 degrees", f.Steepest, err)
	}
}

func TestAWindowIsTimedAtTopSpeed(t *testing.T) {
	t.Parallel()
	p := level.DefaultPlayer()
	p.Acceleration = 600
	f, err := playFromStart(t, testworld.Flat(), p, 0, cert.Segment{
		Window: cert.Window{X0: 320, X1: 350}, Phases: []cert.Phase{{Hold: "R", Until: cert.Ticks}, {Hold: "J", Until: cert.Grounded}},
	})
	if err != nil || f.WindowTicks != 6*px {
		t.Errorf("got %g ticks and %v, want 6", physics.Pixels(f.WindowTicks), err)
	}
}

func TestAWallsEndMayBePassedATickSooner(t *testing.T) {
	t.Parallel()
	// Tick 6 begins 0.1 px under the top of the wall. A body that must first close an engine's skin is over it by then.
	l := testworld.Flat()
	testworld.Add(l, level.Solid, testworld.Box(332, 64, 400, 94.71)...)
	hop := cert.Segment{Phases: []cert.Phase{{Until: cert.Ticks}, {Hold: "RJ", Until: cert.Ticks, At: 6}, {Hold: "J", Until: cert.Rest}}}
	for margin, highest := range map[int64]float64{0: 64, px: 94.71} {
		f, err := playFromStart(t, l, level.DefaultPlayer(), margin, hop)
		if err != nil || f.Exit.Y1 != physics.Fixed(highest) {
			t.Errorf("margin %d: runs end up to y %g with %v, want %g", margin, physics.Pixels(f.Exit.Y1), err, highest)
		}
	}
}

func TestAHazardRejectsEveryTryOfAPhase(t *testing.T) {
	t.Parallel()
	l := testworld.Flat()
	testworld.Add(l, level.Hazard, testworld.Box(400, 64, 420, 80)...)
	c := witness.New(t.Context(), testworld.Build(t, l, new(level.DefaultPlayer())), 0, px)
	run := cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 388}
	start := level.Rect{X0: l.Start.X, Y0: l.Start.Y, X1: l.Start.X, Y1: l.Start.Y}
	runs, err := c.Open(nil, &cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: start}, Phases: []cert.Phase{run}}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for try := range 3 {
		if _, err := c.Advance(nil, runs, run); err == nil {
			t.Errorf("try %d ran into the hazard", try)
		}
	}
}

func TestAMovingPlatformMayLiftARunFromFarBelow(t *testing.T) {
	t.Parallel()
	walk := cert.Segment{Phases: []cert.Phase{{Until: cert.Clock, Period: 60, Width: 1}, {Hold: "R", Until: cert.XAtLeast, At: 500}}}
	for lift, mayLift := range map[float64]bool{50: false, 150: true} {
		l := testworld.Flat()
		platform := testworld.Add(l, level.OneWay, testworld.Box(400, 170, 440, 180)...)
		platform.Motion = &level.Motion{Period: 1, Path: []level.Waypoint{{}, {T: 0.5, X: 10}}}
		platform.OneWayMargin = lift
		if _, err := playFromStart(t, l, level.DefaultPlayer(), px, walk); (err != nil) != mayLift {
			t.Errorf("a lift of %g px: got %v", lift, err)
		}
	}
}

func TestAGuardMayNotBeAgainstAWall(t *testing.T) {
	t.Parallel()
	l := testworld.Flat()
	testworld.Add(l, level.Solid, testworld.Box(413, 64, 450, 200)...)
	testworld.Add(l, level.Solid, testworld.Box(200, 64, 237, 200)...)
	for _, c := range []struct {
		phase  cert.Phase
		margin int64
		holds  bool
	}{
		{cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 400.96875}, px, false},
		{cert.Phase{Hold: "L", Until: cert.XAtMost, At: 249.03125}, px, false},
		{cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 400.96875}, 0, true},
		{cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 400.5}, px, true},
		{cert.Phase{Hold: "L", Until: cert.XAtMost, At: 249.5}, px, true},
	} {
		if _, err := playFromStart(t, l, level.DefaultPlayer(), c.margin, cert.Segment{Phases: []cert.Phase{c.phase}}); (err == nil) != c.holds {
			t.Errorf("%+v with a margin of %d: got %v", c.phase, c.margin, err)
		}
	}
}
