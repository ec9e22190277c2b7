package certify_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/headroom"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/pack"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func claimOf(err error) string {
	if r, ok := errors.AsType[*certify.Rejection](err); ok {
		return r.Claim
	}
	return ""
}

// lock adds a door, and its key near the start.
func (c *course) lock(x0, y0, x1, y1 float64) {
	key := c.add("", level.Item, 9, 99, 10, 100).ID
	c.add("", level.Door, x0, y0, x1, y1).Key = key
}

// catapult starts the player on a platform over a pit, which after a second leaps by (x, y).
func catapult(x, y float64) *course {
	c := newCourse(1900, 2000)
	c.Level.Start = level.Point{X: 100, Y: 100}
	c.add("", level.OneWay, 80, 90, 120, 100).Motion = &level.Motion{Period: 9, Path: []level.Waypoint{{}, {T: 1}, {T: 1, X: x, Y: y}}}
	return c
}

// Each of these is won in a way that a sweep could overlook.
func TestOddWaysToWinAreNotRefuted(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func() (*course, []cert.Phase){
		"a climb that is faster than a fall, down through a floor": func() (*course, []cert.Phase) {
			c := newCourse(0, 200)
			c.Player.ClimbSpeed, c.Player.MaxFallSpeed, c.Level.Fatigue = 600, 60, &level.Fatigue{Every: 1, Loses: 1, Steps: 1}
			c.Level.Start.Y, c.Level.Goals = 250, []level.Rect{{X0: 0, Y0: 64, X1: 200, Y1: 70}}
			c.add("", level.OneWay, 0, 190, 200, 195)
			c.add("", level.Ladder, 40, 230, 80, 250)
			return c, []cert.Phase{{Hold: "D", Until: cert.Goal}}
		},
		"a carry up a slope, past spikes": func() (*course, []cert.Phase) {
			c := catapult(800, 0)
			testworld.Add(&c.Level, level.Solid, testworld.Path(400, 90, 1000, 90, 1000, 300)...)
			testworld.Add(&c.Level, level.Hazard, testworld.Path(380, 80, 760, 80, 760, 224, 380, 91)...)
			c.Level.Goals = []level.Rect{{X0: 880, Y0: 270, X1: 920, Y1: 300}}
			return c, []cert.Phase{wait(400)}
		},
		"a carry that beats the time limit": func() (*course, []cert.Phase) {
			c := catapult(1200, 0)
			c.Level.TimeLimit, c.Level.Goals = 2, []level.Rect{{X0: 1280, Y0: 200, X1: 1320, Y1: 210}}
			return c, []cert.Phase{wait(65), hop}
		},
		"a tired jump under spikes": func() (*course, []cert.Phase) {
			c := newCourse(0, 400, 480, 900)
			c.Level.Fatigue = &level.Fatigue{Every: 0.1, Loses: 130, Steps: 1}
			c.add("", level.Hazard, 100, 140, 800, 400)
			return c, []cert.Phase{runTo(380), leap, finish}
		},
		"a door as a step": func() (*course, []cert.Phase) {
			c := newCourse(0, 600)
			c.lock(200, 64, 400, 140)
			c.Level.Goals = []level.Rect{{X0: 200, Y0: 240, X1: 400, Y1: 250}}
			return c, []cert.Phase{runTo(120), leap, stop, hop}
		},
		"a bounce at the end of a carry": func() (*course, []cert.Phase) {
			c := catapult(1200, -2)
			c.Player.BounceSpeed, c.Level.Goals = 900, []level.Rect{{X0: 1280, Y0: 500, X1: 1320, Y1: 520}}
			c.add("", level.Target, 600, 80, 620, 99.75)
			return c, []cert.Phase{wait(400)}
		},
	} {
		c, phases := build()
		w := testworld.Build(t, &c.Level, &c.Player)
		run := replay.New(w)
		run.Play(phases)
		closure, err := sweep.New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
		if run.Outcome != physics.Won || err != nil || !closure.MayWin() {
			t.Errorf("%s: the run's outcome is %d, and the sweep finds no win: %v", name, run.Outcome, err)
		}
	}
}

func TestHeadroomCountsEveryTakeOff(t *testing.T) {
	t.Parallel()
	// The level is 700 px high, the player 32, and a jump rises 85.
	for name, test := range map[string]struct {
		edit func(*course)
		most int64
	}{
		"a lift":                     {func(c *course) { c.add("", level.OneWay, 200, 70, 300, 80).Motion = shuttle(5, 0, 400) }, 104},
		"a lift that leaves the top": {func(c *course) { c.add("", level.OneWay, 200, 70, 300, 80).Motion = shuttle(5, 0, 700) }, -1},
		"a door":                     {func(c *course) { c.lock(200, 64, 300, 480) }, 104},
		"boots":                      {func(c *course) { c.add("", level.Item, 200, 64, 300, 80).Effect = &level.Effect{JumpSpeed: 400} }, 280},
	} {
		c := newCourse(0, 1000)
		test.edit(c)
		room, _, err := headroom.New(t.Context(), testworld.Build(t, &c.Level, &c.Player), 0).Between(0, 1000*physics.Pixel)
		if err != nil || room > test.most*physics.Pixel {
			t.Errorf("%s: got %.1f px, %v; want at most %d", name, physics.Pixels(room), err, test.most)
		}
	}
}

func TestThereIsNoRetryOverABridgeThatHasGone(t *testing.T) {
	t.Parallel()
	for key, retry := range map[string]bool{"another": true, "key": false} {
		c := newCourse(0, 500, 900, 1800)
		c.add("", level.Solid, 1500, 64, 1800, 194)
		c.add("it", level.Item, 300, 130, 320, 150).Effect = &level.Effect{JumpSpeed: 160}
		c.add("key", level.Item, 1000, 130, 1020, 150).Required = true
		c.add("bridge", level.Door, 500, 0, 900, 64).Key = key
		jump := func(x float64) []cert.Phase {
			return []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: x}, {Until: cert.Rest}, {Hold: "J", Until: cert.Grounded}}
		}
		c.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Gates: []cert.Gate{{Needs: "it", Node: 2, Retry: true}}, Segments: []cert.Segment{
			{
				Kind: cert.Move, To: []int{1}, Rank: 2, Takes: []string{"it"}, Phases: jump(305),
				Entry: cert.Footing{Rect: level.Rect{X0: 50, Y0: 64, X1: 70, Y1: 64}}, Approach: level.Rect{X0: 20, Y0: 64, X1: 1400, Y1: 64},
			},
			{Kind: cert.Move, From: 1, To: []int{2}, Rank: 1, Takes: []string{"key"}, Phases: jump(1005)},
			{Kind: cert.Move, From: 2, Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 1350}, {Hold: "RJ", Until: cert.Goal}}},
		}}
		c.Level.Goals[0].X0 = 1520
		if _, err := certify.Complete(t.Context(), &c.File); retry && err != nil || !retry && claimOf(err) != "gates" {
			t.Errorf("with a bridge that opens to %q: got %v", key, err)
		}
	}
}

func TestTheCameraCountsADoorThatIsHiddenAtFirst(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 1000)
	c.lock(200, 64, 300, 600)
	c.lock(150, 590, 350, 700)
	testworld.Add(&c.Level, level.Solid, testworld.Path(-100, 700, 1100, 700, 1100, 3000)...)
	if pace := camera.PaceOf(testworld.Build(t, &c.Level, &c.Player)); pace.Extent.Y < 600*physics.Pixel {
		t.Errorf("a player may stand at 600, but the extent is %.0f", physics.Pixels(pace.Extent.Y))
	}
}

// Work that runs out cuts loops short, so a segment must never be accepted on an overdraft.
func TestNoSegmentIsAcceptedOnceTheWorkHasRunOut(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 1000)
	w := testworld.Build(t, &c.Level, &c.Player)
	s := &cert.Segment{Entry: cert.Footing{Rect: level.Rect{X0: 50, Y0: 64, X1: 70, Y1: 64}}, Phases: []cert.Phase{{Until: cert.Clock, Period: 20, Width: 20}}}
	for budget := range 40 {
		checker := witness.New(t.Context(), w, 0, 0)
		checker.Work.Reset(budget)
		if _, _, err := checker.Play(s, nil, nil); (err == nil) != (checker.Work.Left() >= 0) {
			t.Fatalf("a budget of %d leaves %d, with the error %v", budget, checker.Work.Left(), err)
		}
	}
}

func TestHiddenWorkIsPaidFor(t *testing.T) {
	t.Parallel()
	const many = 400
	wait := []cert.Phase{{Until: cert.Ticks, At: 100}}
	play := func(c *witness.Checker) error {
		_, _, err := c.Play(&cert.Segment{Entry: cert.Footing{Rect: level.Rect{X0: 60, Y0: 64, X1: 60, Y1: 64}}, Phases: wait}, setting.Taken{2}, nil)
		return err
	}
	trace := func(c *witness.Checker) error { _, err := c.Trace(wait); return err }
	// These are just over the body's head, where they are looked at on every tick and never touched.
	overhead := func(c *course, kind level.Kind, i float64) *level.Shape {
		return c.add("", kind, 0, 120+i/10, 200, 121+i/10)
	}
	zones := func(c *course, i float64) { overhead(c, level.Zone, i).Effect = &level.Effect{RunSpeed: 1} }
	for name, test := range map[string]struct {
		add func(*course, float64)
		run func(*witness.Checker) error
	}{
		"zones overhead":            {zones, play},
		"zones over a trace":        {zones, trace},
		"ladders overhead":          {func(c *course, i float64) { overhead(c, level.Ladder, i) }, play},
		"a stage with buried boxes": {func(c *course, i float64) { c.add("", level.Solid, 100+i, 10, 500+i, 20) }, play},
	} {
		c := newCourse(0, 1000)
		c.add("key", level.Item, 900, 300, 910, 310)
		c.add("", level.Door, 900, 64, 910, 100).Key = "key"
		for i := range many {
			test.add(c, float64(i))
		}
		checker := witness.New(t.Context(), testworld.Build(t, &c.Level, &c.Player), 0, 0)
		checker.Work.Reset(10 * many)
		if claimOf(test.run(checker)) != claim.Work {
			t.Errorf("%s cost only %d", name, 10*many-checker.Work.Left())
		}
	}
}

func TestAnEscapeIsWithNoMoreThanALevelCanHave(t *testing.T) {
	t.Parallel()
	c, escape := newCourse(0, 1000), cert.Segment{Kind: cert.Move}
	for i := range 65 {
		escape.With = append(escape.With, strconv.Itoa(i))
	}
	c.Certificate = &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Escapes: []cert.Segment{escape}}
	if fault, _ := errors.AsType[*level.Error](c.Validate()); fault == nil || fault.Key != "certificate.escapes[0]" {
		t.Errorf("got %v", fault)
	}
}

// The search for escapes plans without the pursuer, which is back once its pilot has taken a power-up.
func TestEscapesAreFoundPastAPowerUpWithAPursuer(t *testing.T) {
	t.Parallel()
	f, name := toyLevel(55)
	if r := certified(t, f, certify.Options{Slack: 1, Softlocks: true}); name != "55 pursuer and boots" || !slices.Contains(r.Claims, "softlock-free") {
		t.Errorf("%s: got %v: %v", name, r.Claims, r.Findings)
	}
}

func TestAnApronOutlastsTheSpeedOfAZone(t *testing.T) {
	t.Parallel()
	// A chunk whose aprons will do is refused next for having no route.
	for acceleration, claim := range map[float64]string{5000: claim.Join, 20: claim.Apron} {
		apron, c := newCourse(0, 1200), newCourse(0, 1200, 1200, 1400, 1400, 2600)
		c.Player.Acceleration = acceleration
		c.add("", level.Zone, 1200, 64, 1400, 100).Effect = &level.Effect{RunSpeed: 100}
		join := &cert.Footing{Rect: level.Rect{X0: 600, Y0: 64, X1: 610, Y1: 64}}
		w := testworld.Build(t, &c.Level, &c.Player)
		if err := pack.Chunk(setting.New(w, 0, work.New(t.Context(), w)), nil, &apron.Level, join); claimOf(err) != claim {
			t.Errorf("at an acceleration of %g: got %v", acceleration, err)
		}
	}
}

func TestAnAdversaryMayEndATrap(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.add("", level.Hazard, -40, 64, -30, 100).Roams = &level.Roaming{Right: 600, Speed: 10}
	w := testworld.Build(t, &c.Level, &c.Player)
	if closure, err := sweep.New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, nil); err != nil || !closure.Death {
		t.Errorf("the sweep finds no death: %v", err)
	}
}

func TestAGameThatCanBeLostEndsATrap(t *testing.T) {
	t.Parallel()
	c, all := newCourse(0, 600), []level.Rect{{X1: 600, Y1: 700}}
	c.Level.Goals[0].Y0 = 390
	c.add("it", level.Item, 300, 64, 310, 100)
	c.Certificate = &cert.Certificate{Verdict: cert.Refuted, Model: cert.Model, Closed: all, Softlocks: []cert.Softlock{{Ground: all}}}
	if _, err := certify.Verify(t.Context(), &c.File); err != nil {
		t.Fatal(err)
	}
	c.Level.Encounters = []level.Encounter{{ID: "it", Kind: level.DuelEncounter, Duel: &level.Duel{Stack: []int{1, 2}}}}
	if _, err := certify.Verify(t.Context(), &c.File); claimOf(err) != claim.Softlock {
		t.Errorf("got %v", err)
	}
}
