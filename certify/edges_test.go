package certify_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func wait(ticks float64) cert.Phase { return cert.Phase{Until: cert.Ticks, At: ticks} }

func runTo(x float64) cert.Phase { return cert.Phase{Hold: "R", Until: cert.XAtLeast, At: x} }

func atClock(at float64, period int) cert.Phase {
	return cert.Phase{Until: cert.Clock, At: at, Period: period, Width: 1}
}

var (
	stop, leap, hop = cert.Phase{Until: cert.Rest}, cert.Phase{Hold: "RJ", Until: cert.Grounded}, cert.Phase{Hold: "J", Until: cert.Grounded}
	finish          = cert.Phase{Hold: "R", Until: cert.Goal}
)

func between(x0, x1 float64) level.Rect { return level.Rect{X0: x0, Y0: 64, X1: x1, Y1: 64} }

// plan gives the course a draft certificate, with a segment for each list of phases, and returns the segments.
func (c *course) plan(slack int, scripts ...[]cert.Phase) []cert.Segment {
	segments := make([]cert.Segment, len(scripts))
	for i, phases := range scripts {
		segments[i] = cert.Segment{Kind: cert.Move, From: i, To: []int{i + 1}, Rank: len(scripts) - i, Phases: phases}
	}
	segments[0].Entry.Rect, segments[len(scripts)-1].To = between(60, 60), nil
	c.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: slack, Segments: segments}
	return segments
}

func (c *course) fire(x0, y0, x1 float64) *level.Shape {
	fire := c.add("", level.Hazard, x0, y0, x1, 400)
	fire.Damage = 1
	return fire
}

// tiring adds a step that only a fresh jump gets up.
func (c *course) tiring() {
	c.Level.Fatigue = &level.Fatigue{Every: 0.5, Loses: 200, Steps: 1}
	c.add("", level.Solid, 200, 64, 600, 124)
}

// Each of these has a number n that takes it across the edge of what one rule of the checker allows.
var edges = map[string]struct {
	most  float64
	build func(c *course, n float64)
}{
	"a pause in a fire": {12, func(c *course, n float64) {
		c.Level.Health = &level.Health{Points: 12, Immunity: n / 60}
		c.fire(100, 64, 140)
		c.plan(4, []cert.Phase{runTo(100), wait(10), finish})
	}},
	"a hit that comes after the healing": {24, func(c *course, n float64) {
		c.Level.Health = &level.Health{Points: 2 + int(n)%2, Immunity: 0.6}
		c.fire(100, 64, 220).Motion = &level.Motion{Period: 1.6, Phase: n / 15, Path: shuttle(1.6, 0, 200).Path}
		c.add("it", level.Item, 120, 64, 130, 100).Heals = 1
		c.fire(480, 64, 490)
		c.plan(0, []cert.Phase{finish})[0].Takes = []string{"it"}
	}},
	"two branches, of which the first hurts": {1, func(c *course, n float64) {
		c.Level.Health = &level.Health{Points: 2 + int(n), Immunity: 1}
		c.fire(0, 150, 200)
		c.fire(500, 64, 510)
		s := c.plan(1, []cert.Phase{runTo(100), stop}, []cert.Phase{hop}, []cert.Phase{stop}, []cert.Phase{finish})
		s[0].To, s[1].To = []int{1, 2}, []int{3}
		s[1].Entry.Rect, s[2].Entry.Rect, s[3].Entry.Rect = between(90, 102), between(102, 120), between(90, 120)
	}},
	"a fall into a fire at the start": {1, func(c *course, n float64) {
		c.Level.Health, c.Level.Start.Y = &level.Health{Points: 2 + int(n), Immunity: 1}, 200
		c.fire(0, 150, 100)
		c.fire(500, 64, 510)
		c.plan(0, []cert.Phase{finish})
	}},
	"an approach through a fire": {1, func(c *course, n float64) {
		c.Level.Health = &level.Health{Points: 3}
		c.fire(100, 64+100*n, 110)
		s := c.plan(0, []cert.Phase{finish})
		s[0].Entry.Rect, s[0].Approach = between(200, 220), between(50, 220)
	}},
	"an approach over a platform's track": {1, func(c *course, n float64) {
		c.add("", level.OneWay, 100, 50+100*n, 150, 60+100*n).Motion = shuttle(1, 0, 20)
		s := c.plan(0, []cert.Phase{finish})
		s[0].Entry.Rect, s[0].Approach = between(200, 220), between(50, 220)
	}},
	"a late jump": {24, func(c *course, n float64) {
		c.tiring()
		c.plan(4, []cert.Phase{wait(n), runTo(100), leap, finish})
	}},
	"a jump after an approach": {1, func(c *course, n float64) {
		c.tiring()
		s := c.plan(0, []cert.Phase{runTo(110), leap, finish})
		s[0].Entry.Rect, s[0].Approach = between(60+10*n, 80), between(50, 80)
	}},
	"a jump that may be fresh, under spikes": {1, func(c *course, n float64) {
		c.Level.Fatigue = &level.Fatigue{Every: 0.5, Loses: 200, Steps: 1}
		c.add("", level.Hazard, 0, 150+100*n, 200, 400)
		s := c.plan(0, []cert.Phase{hop, finish})
		s[0].Entry.Rect, s[0].Approach = between(70, 80), between(50, 80)
	}},
	"the longest wait for a clock": {40, func(c *course, n float64) {
		c.Level.TimeLimit = 2.2
		c.plan(0, []cert.Phase{wait(n)}, []cert.Phase{atClock(0, 16), finish})
	}},
	"a second clock": {48, func(c *course, n float64) {
		c.Level.TimeLimit = 2.8
		c.plan(0, []cert.Phase{wait(n)}, []cert.Phase{atClock(0, 16), atClock(3, 24), finish})
	}},
	"a clock that the path does not divide": {14, func(c *course, n float64) {
		c.add("", level.Hazard, 200, 64, 210, 400).Motion = shuttle(1.5, 0, 200)
		c.plan(0, []cert.Phase{wait(50 * n)}, []cert.Phase{atClock(10, 90+10*(int(n)%2)), finish})
	}},
	"the last tick of a time limit": {8, func(c *course, n float64) {
		c.Level.TimeLimit = 100.0 / 60
		c.plan(0, []cert.Phase{wait(n), finish})
	}},
	"a solid platform from below": {10, func(c *course, n float64) {
		c.add("", level.Solid, 40, 140+10*n, 80, 150+10*n).Motion = shuttle(1, 10, 0)
		c.plan(0, []cert.Phase{atClock(0, 60), {Hold: "J", Until: cert.Ticks, At: 1}, {Until: cert.Grounded}, finish})
	}},
	"a lift under a ceiling": {1, func(c *course, n float64) {
		c.add("", level.OneWay, 40, 70, 100, 80).Motion = shuttle(2, 0, 200)
		c.add("", level.Solid, 0, 250+300*n, 120, 600)
		c.plan(0, []cert.Phase{atClock(0, 120), hop, wait(80), finish})
	}},
	"a wall on the way to a guard": {1, func(c *course, n float64) {
		c.Level.Goals[0].X0, c.Level.Goals[0].X1 = 0, 20
		c.add("", level.Solid, 100, 64+100*n, 110, 200)
		c.add("it", level.Hazard, 290, 300, 310, 310).Roams = &level.Roaming{}
		c.plan(0, []cert.Phase{{Hold: "R", Until: cert.DistanceAtMost, At: 10, Of: "it"}, {Hold: "L", Until: cert.Goal}})
	}},
	"a gate that the route could go round": {1, func(c *course, n float64) {
		c.add("it", level.Item, 80, 64, 90, 100).Effect = &level.Effect{JumpSpeed: 160}
		c.add("", level.OneWay, 100, 190, 400, 194)
		c.Level.Goals[0].Y0 = 64 + 150*n
		c.plan(0, []cert.Phase{runTo(150), stop, hop}, []cert.Phase{runTo(380), {Hold: "RJ", Until: cert.Goal}})[0].Takes = []string{"it"}
		c.Certificate.Gates = []cert.Gate{{Needs: "it"}}
	}},
	"a power-up within the margin": {1, func(c *course, n float64) {
		c.Level.Goals[0].X0, c.Level.Goals[0].X1 = 0, 20
		c.add("", level.Item, 115, 64, 120, 100).Effect = &level.Effect{JumpSpeed: 1}
		c.plan(0, []cert.Phase{runTo(100), stop, {Hold: "L", Until: cert.Goal}})
		c.Certificate.Margin = 4 * n
	}},
	"an enemy between two ticks": {1, func(c *course, n float64) {
		c.Player.RunSpeed = 3000
		c.add("", level.Target, 284, 64+100*n, 286, 200).Harmful = true
		c.plan(0, []cert.Phase{finish})
	}},
	"a switch that is landed on unclaimed": {1, func(c *course, n float64) {
		c.add("it", level.Target, 280, 64+200*n, 320, 70+200*n)
		c.add("", level.Door, 400, 0, 500, 64).Key = "it"
		c.Level.Shapes[0].Points = testworld.Box(0, 0, 400, 64)
		c.add("", level.Solid, 500, 0, 600, 64)
		c.plan(0, []cert.Phase{leap, finish})
	}},
}

func TestWhatIsAcceptedAtTheEdgeOfARuleHolds(t *testing.T) {
	t.Parallel()
	for name, edge := range edges {
		t.Run(name, func(t *testing.T) {
			accepted := 0.0
			for n := 0.0; n <= edge.most; n++ {
				c := newCourse(0, 600)
				edge.build(c, n)
				e, err := certify.Complete(t.Context(), &c.File)
				if claimOf(err) != "" {
					continue
				}
				if accepted++; err != nil {
					t.Fatal(err)
				}
				w, runs := testworld.Build(t, &c.Level, &c.Player), trial{T: t, slack: c.Certificate.Slack}
				runs.route(w, c.Certificate.Segments)
				if e.Ticks != 0 && runs.ticks > e.Ticks || w.Health-runs.wounds < int64(c.Certificate.Health) {
					t.Errorf("at %g a run takes %d ticks and %d wounds, against the claims of %d ticks and %d health", n, runs.ticks, runs.wounds, e.Ticks, c.Certificate.Health)
				}
			}
			if accepted == 0 || accepted > edge.most {
				t.Errorf("%g were accepted, so the edge is not among them", accepted)
			}
		})
	}
}

// measure plays phases from the start, at a margin in pixels.
func (c *course) measure(t *testing.T, margin int64, phases ...cert.Phase) witness.Figures {
	t.Helper()
	s := &cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: between(60, 60)}, Phases: phases}
	figures, _, err := witness.New(t.Context(), testworld.Build(t, &c.Level, &c.Player), 0, margin*physics.Pixel).Play(s, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

func TestAJumpFromAPlatformGetsTheMargin(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.add("", level.OneWay, 20, 90, 100, 100).Motion = shuttle(1, 0, 0)
	if exit := c.measure(t, 2, atClock(0, 60), hop, stop, leap).Exit; exit.X1-exit.X0 < 8*physics.Pixel {
		t.Errorf("two take-offs spread the runs over only %.1f px", physics.Pixels(exit.X1-exit.X0))
	}
}

func TestEachTakeOffMayBringAGuardNearer(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.add("it", level.Hazard, 388, 64, 412, 300).Roams = &level.Roaming{}
	phases := []cert.Phase{{Hold: "R", Until: cert.DistanceAtMost, At: 35, Of: "it"}, hop, stop, hop}
	if exact, rough := c.measure(t, 0, phases...).Clearance, c.measure(t, 2, phases...).Clearance; rough > exact-4*physics.Pixel {
		t.Errorf("two take-offs take the clearance from %.1f px only to %.1f", physics.Pixels(exact), physics.Pixels(rough))
	}
}

func TestATraceSaysNothingOfAnAdversary(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.Certificate = &cert.Certificate{Verdict: cert.Tight, Model: cert.Model, Trace: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 200}}}
	guard := c.add("", level.Hazard, 0, 64, 10, 100)
	if _, err := certify.Verify(t.Context(), &c.File); err != nil {
		t.Fatal(err)
	}
	guard.Roams = &level.Roaming{Right: 600, Speed: 900}
	if _, err := certify.Verify(t.Context(), &c.File); claimOf(err) != claim.Reach {
		t.Errorf("got %v", err)
	}
}

func TestAnEarlierDraftDoesNotExcuseARoute(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.add("", level.Hazard, -20, 64, -10, 100).Roams = &level.Roaming{Right: 600, Speed: 400, Waits: 1}
	segments := c.plan(0, []cert.Phase{wait(60)}, []cert.Phase{finish})
	segments[0].Exit.Rect, segments[1].Entry.Rect, segments[1].Exit.Rect = between(60, 60), between(60, 60), between(0, 600)
	segments[0].Ticks, segments[1].Ticks = 60, 200
	checker := witness.New(t.Context(), testworld.Build(t, &c.Level, &c.Player), 0, 0)
	if _, _, err := drafting.Segment(checker, &segments[1], nil, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := check.Route(checker, segments); claimOf(err) != claim.Clearance {
		t.Errorf("got %v", err)
	}
}

// Each change leaves the one escape, a run and a jump to the goal, as it was, and gives the player a way to be stuck.
func TestAnEscapeMustHoldHoweverThePlayerArrives(t *testing.T) {
	t.Parallel()
	boots := func(c *course) {
		c.add("it", level.Item, 0, 64, 30, 100).Effect = &level.Effect{JumpSpeed: -400}
		again := c.Certificate.Escapes[0]
		again.With = []string{"it"}
		c.Certificate.Escapes = append(c.Certificate.Escapes, again)
	}
	for name, edit := range map[string]func(*course){
		"nothing":      func(*course) {},
		"fatigue":      func(c *course) { c.Level.Fatigue = &level.Fatigue{Every: 100, Loses: 400, Steps: 1} },
		"a platform":   func(c *course) { c.add("", level.OneWay, 20, 120, 40, 130).Motion = shuttle(1, 10, 0) },
		"leaden boots": boots,
		"leaden boots on the way": func(c *course) {
			boots(c)
			c.it().Points = testworld.Box(300, 64, 310, 100)
		},
		"leaden boots, and a route": func(c *course) {
			boots(c)
			escapes, home := c.Certificate.Escapes, c.Certificate.Escapes[0]
			escapes[1].Phases, escapes[1].To, escapes[1].Rank = []cert.Phase{stop}, []int{cert.Home}, 1
			c.Certificate.Verdict, c.Certificate.Segments = cert.Proven, []cert.Segment{home}
			c.Certificate.Segments[0].Approach.X0, c.Certificate.Assumptions.TickRate = 50, 60
			escapes[1].Entry.X0, c.Certificate.Segments[0].Entry.X0 = 55, 50
		},
	} {
		c := newCourse(0, 600)
		c.Level.Goals[0].Y0 = 150
		c.Certificate = &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Closed: []level.Rect{{X0: -100, X1: 700, Y1: 700}}, Escapes: []cert.Segment{{
			Kind: cert.Move, Approach: between(0, 600), Entry: cert.Footing{Rect: between(0, 80)}, Exit: cert.Footing{Rect: level.Rect{X1: 600, Y1: 700}},
			Ticks: 999, Phases: []cert.Phase{runTo(550), {Hold: "J", Until: cert.Goal}},
		}}}
		edit(c)
		if _, err := certify.Verify(t.Context(), &c.File); (err == nil) != (name == "nothing") || err != nil && !strings.Contains(err.Error(), "escape") && !strings.Contains(err.Error(), "ride") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestADraftKeepsItsEndsThroughItsApproach(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 600)
	c.Level.Edges.Left, c.Level.Edges.Right, c.Level.Goals = level.Wrap, level.Wrap, nil
	s := &c.plan(0, []cert.Phase{runTo(400), stop})[0]
	s.Entry.Rect, s.Approach = between(100, 120), between(50, 120)
	_, ends, err := drafting.Segment(witness.New(t.Context(), testworld.Build(t, &c.Level, &c.Player), 0, 0), s, nil, nil)
	if err != nil || ends[0].X0 < physics.Fixed(400) {
		t.Errorf("it ends at %+v: %v", ends, err)
	}
}
