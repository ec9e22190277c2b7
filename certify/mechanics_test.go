package certify_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A course is a level for the default player, who rises 85 px and jumps 245 px. Its ground is at 64.
type course struct{ cert.File }

// newCourse lays ground between each pair of x, with the start at the left and the goal at the right.
func newCourse(edges ...float64) *course {
	width := edges[len(edges)-1]
	c := &course{cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Width: width, Height: 700, Start: level.Point{X: 60, Y: 64}, Edges: level.DefaultEdges(),
		Goals: []level.Rect{{X0: width - 60, Y0: 64, X1: width - 20, Y1: 400}},
	}}}
	for i := 0; i < len(edges); i += 2 {
		c.add("", level.Solid, edges[i], 0, edges[i+1], 64)
	}
	return c
}

func (c *course) add(id string, kind level.Kind, x0, y0, x1, y1 float64) *level.Shape {
	s := testworld.Add(&c.Level, kind, testworld.Box(x0, y0, x1, y1)...)
	if id != "" {
		s.ID = id
	}
	return s
}

// it returns the shape that a course is about.
func (c *course) it() *level.Shape {
	return &c.Level.Shapes[slices.IndexFunc(c.Level.Shapes, func(s level.Shape) bool { return s.ID == "it" })]
}

func (c *course) remove(id string) {
	c.Level.Shapes = slices.DeleteFunc(c.Level.Shapes, func(s level.Shape) bool { return s.ID == id })
}

func shuttle(period, x, y float64) *level.Motion {
	return &level.Motion{Period: period, Path: []level.Waypoint{{}, {T: period / 2, X: x, Y: y}}}
}

var courses = map[string]func() *course{
	"boots": func() *course {
		c := newCourse(0, 1200)
		c.add("", level.Solid, 800, 64, 1200, 194)
		c.add("it", level.Item, 300, 130, 320, 150).Effect = &level.Effect{JumpSpeed: 160}
		return c
	},
	"bolt on the ground behind": func() *course {
		c := newCourse(0, 800, 1120, 1700)
		c.Level.Start.X = 500
		c.add("it", level.Item, 100, 64, 120, 90).Effect = &level.Effect{RunSpeed: 200}
		return c
	},
	"wings": func() *course {
		c := newCourse(0, 600, 930, 1400)
		c.add("it", level.Item, 300, 64, 320, 200).Effect = &level.Effect{AirJumps: 1}
		return c
	},
	"zone": func() *course {
		c := newCourse(0, 1200)
		c.add("", level.Solid, 800, 64, 1200, 224)
		c.add("it", level.Zone, 500, 60, 820, 400).Effect = &level.Effect{GravityScale: 0.35}
		return c
	},
	"key": func() *course {
		c := newCourse(0, 1200)
		c.add("", level.Solid, 800, 130, 830, 700)
		c.add("door", level.Door, 800, 64, 830, 130).Key = "it"
		c.add("", level.OneWay, 300, 120, 400, 128)
		c.add("it", level.Item, 340, 190, 360, 210)
		return c
	},
	"switch": func() *course {
		c := newCourse(0, 1200)
		c.add("door", level.Door, 800, 64, 830, 600).Key = "it"
		c.add("it", level.Target, 340, 64, 400, 90)
		return c
	},
	"ferry": func() *course {
		c := newCourse(0, 400, 1100, 1500)
		c.add("it", level.OneWay, 440, 54, 540, 64).Motion = shuttle(6, 520, 0)
		return c
	},
	"two ferries": func() *course {
		c := newCourse(0, 400, 1500, 1900)
		c.add("", level.Solid, 440, 44, 540, 64).Motion = shuttle(4, 340, 0)
		c.add("it", level.Solid, 1360, 44, 1460, 64).Motion = shuttle(6, -340, 0)
		return c
	},
	"lift": func() *course {
		c := newCourse(0, 1000)
		c.add("", level.Solid, 600, 64, 1000, 330)
		c.add("it", level.OneWay, 480, 70, 590, 80).Motion = shuttle(5, 0, 240)
		return c
	},
	"crusher": func() *course {
		c := newCourse(0, 1000)
		c.add("it", level.Hazard, 500, 64, 580, 400).Motion = shuttle(3, 0, 150)
		return c
	},
	"patrol": func() *course {
		c := newCourse(0, 1200)
		enemy := c.add("it", level.Target, 400, 64, 440, 94)
		enemy.Motion, enemy.Harmful, enemy.Required = shuttle(8, 300, 0), true, true
		return c
	},
	"guard": func() *course {
		c := newCourse(0, 1500)
		c.add("it", level.Hazard, 740, 64, 764, 88).Roams = &level.Roaming{Left: 300, Right: 300, Speed: 60}
		return c
	},
	"pursuer": func() *course {
		c := newCourse(0, 500, 640, 1100, 1250, 1800)
		c.add("it", level.Hazard, -40, 0, 0, 700).Roams = &level.Roaming{Right: 1800, Speed: 150, Waits: 1}
		return c
	},
	"time limit": func() *course {
		c := newCourse(0, 500, 640, 1100, 1250, 1800)
		c.Level.TimeLimit = 8.5
		return c
	},
	"fire": func() *course {
		c := newCourse(0, 1500)
		c.Level.Health = &level.Health{Points: 2, Immunity: 1}
		c.add("", level.Hazard, 300, 64, 400, 600).Damage = 1
		c.add("it", level.Item, 650, 130, 670, 150).Heals = 1
		c.add("", level.Hazard, 1000, 64, 1100, 600).Damage = 1
		return c
	},
	"fatigue": func() *course {
		c := newCourse(0, 2400)
		c.Level.Fatigue = &level.Fatigue{Every: 3, Loses: 100, Steps: 2}
		c.add("it", level.Item, 1700, 64, 1720, 90).Restores = true
		c.add("", level.Solid, 2000, 64, 2400, 130)
		return c
	},
}

var everything = certify.Options{Slack: 4, Margin: 1, Softlocks: true, Items: true, Diagnose: true}

func TestHandMadeMechanicsAreProven(t *testing.T) {
	t.Parallel()
	gated := []string{"boots", "bolt on the ground behind", "wings", "zone", "key", "switch"}
	mayStick := []string{"ferry", "two ferries", "lift", "fatigue"}
	for name, build := range courses {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := build()
			r := certified(t, &c.File, everything)
			if r.Verdict != cert.Proven {
				t.Fatalf("got %s: %v", r.Verdict, r.Findings)
			}
			if free := slices.Contains(r.Claims, "softlock-free"); free == slices.Contains(mayStick, name) {
				t.Errorf("the claims are %v, with %v", r.Claims, r.Findings)
			}
			if gates := r.Certificate.Gates; slices.Contains(gated, name) != (len(gates) == 1 && gates[0].Needs == "it") {
				t.Errorf("the gates are %v", gates)
			}
		})
	}
}

func TestALevelIsRefutedWithoutWhatItNeeds(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		x     float64
		cause string
	}{
		"boots": {800, "too low"}, "bolt on the ground behind": {800, "too short"}, "wings": {600, "too short"}, "zone": {800, "too low"},
		"key": {800, `no key "it"`}, "switch": {800, `no key "it"`}, "ferry": {400, "too short"}, "lift": {600, "too low"},
	} {
		c := courses[name]()
		c.remove("it")
		r := certified(t, &c.File, certify.Options{Slack: 4, Margin: 1, Diagnose: true})
		if r.Verdict != cert.Refuted || !strings.Contains(r.Findings[0].Message, want.cause) || physics.Abs(int64(r.Findings[0].X-want.x)) > 30 {
			t.Errorf("%s: got %s: %v", name, r.Verdict, r.Findings[0].Message)
		}
	}
}

func TestATimeLimitThatIsFarTooShortIsRefuted(t *testing.T) {
	t.Parallel()
	c := courses["time limit"]()
	c.Level.TimeLimit = 4
	r := certified(t, &c.File, everything)
	if r.Verdict != cert.Refuted || len(r.Findings[0].Repaired) != 1 || !strings.Contains(r.Findings[0].Message, "time limit") {
		t.Fatalf("got %s: %v", r.Verdict, r.Findings)
	}
	if mended := certified(t, &r.Findings[0].Repaired[0], everything); mended.Verdict != cert.Proven {
		t.Errorf("after %q it is %s", r.Findings[0].Repairs, mended.Verdict)
	}
}

// What the sweep ignores must leave a level undecided, and never proven.
func TestAFireThatNeedsItsHealIsRefutedWithoutIt(t *testing.T) {
	t.Parallel()
	c := courses["fire"]()
	c.remove("it")
	if r := certified(t, &c.File, certify.Options{}); r.Verdict != cert.Refuted || !slices.Contains(r.Claims, "least-damage") {
		t.Errorf("got %s, with %v", r.Verdict, r.Claims)
	}
}

func TestWhatOnlyAdversariesPreventIsUnknown(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*course){
		"guard":   func(c *course) { c.it().Roams.Speed = 400 },
		"pursuer": func(c *course) { c.it().Roams.Speed = 600 },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := courses[name]()
			spoil(c)
			if r := certified(t, &c.File, certify.Options{}); r.Verdict != cert.Unknown {
				t.Errorf("got %s", r.Verdict)
			}
		})
	}
}

func TestAReactingWitnessBeatsAGuardWhoseRangeIsTooWideToJump(t *testing.T) {
	t.Parallel()
	c := courses["guard"]()
	c.Certificate = certified(t, &c.File, everything).Certificate
	var phases []cert.Phase
	for _, s := range c.Certificate.Segments {
		phases = append(phases, s.Phases...)
	}
	if !slices.ContainsFunc(phases, func(p cert.Phase) bool { return p.Of == "it" }) {
		t.Fatalf("the witness does not watch the guard: %v", phases)
	}
	w, reacting := testworld.Build(t, &c.Level, &c.Player), c.Certificate.Segments[0]
	for seed := range 300 {
		random, run := testworld.Seeded(seed), replay.New(w)
		run.Foes[0], run.Delay = random.Among(-300*physics.Pixel, 300*physics.Pixel), func() int { return int(random.Among(0, 4)) }
		run.Adversary = func(r *replay.Run) { random.Wills(w, &r.State, &r.Progress) }
		if run.StandAt(reacting.Entry, run.X); !run.Play(reacting.Phases) || run.X < 1064 {
			t.Fatalf("seed %d: the run ends at %+v", seed, run.State)
		}
	}
	guard := c.it()
	track := guard.Track()
	guard.Points, guard.Roams, c.Certificate = track.Points(), nil, nil
	if r := certified(t, &c.File, certify.Options{}); r.Verdict != cert.Refuted {
		t.Errorf("with the whole range deadly the level is %s", r.Verdict)
	}
}

func TestASkippedKeyBehindADropIsASoftlock(t *testing.T) {
	t.Parallel()
	c := courses["switch"]()
	c.remove("it")
	c.Level.Start.Y = 250
	c.add("", level.Solid, 0, 64, 300, 250)
	c.add("it", level.Item, 100, 320, 120, 340)
	r := certified(t, &c.File, everything)
	if r.Verdict != cert.Proven || count(r, certify.Softlock) != 1 || r.Certificate.Gates[0].Retry {
		t.Errorf("got %s: %v, %v", r.Verdict, r.Findings, r.Certificate.Gates)
	}
}

func TestAnEditBreaksAClaimAboutMechanics(t *testing.T) {
	t.Parallel()
	clock := func(c *course) *cert.Phase {
		for _, s := range c.Certificate.Segments {
			if i := slices.IndexFunc(s.Phases, func(p cert.Phase) bool { return p.Until == cert.Clock }); i >= 0 {
				return &s.Phases[i]
			}
		}
		return nil
	}
	for _, test := range []struct {
		course, claim, reason string
		edit                  func(*course)
	}{
		{"boots", "reach", "", func(c *course) { c.it().Effect.JumpSpeed = 20 }},
		{"boots", "gates", "without", func(c *course) { c.add("", level.Ladder, 780, 64, 795, 194) }},
		{"boots", "gates", "not a power-up", func(c *course) { c.Certificate.Gates[0].Needs = c.Level.Shapes[0].ID }},
		{"boots", "closed", "not listed", func(c *course) { c.Certificate.Gates[0].Closed[0].X1 -= 10 }},
		{"boots", "gates", "get past", func(c *course) { c.Certificate.Gates[0].Node = 0 }},
		{"boots", "reach", "does not claim", func(c *course) { c.Certificate.Segments[0].Takes = nil }},
		{"key", "gates", "get past", func(c *course) { c.remove("door"); c.add("", level.Door, 0, 600, 5, 605).Key = "it" }},
		{"ferry", "reach", "track", func(c *course) { c.it().Motion = shuttle(6.5, 520, 0) }},
		{"ferry", "reach", "", func(c *course) { c.it().Motion.Phase = 3 }},
		{"ferry", "reach", "", func(c *course) { clock(c).Width = clock(c).Period / 2 }},
		{"crusher", "clearance", "touches", func(c *course) { c.it().Motion.Phase = 1.5 }},
		{"patrol", "reach", "", func(c *course) { c.it().Motion.Phase = 4 }},
		{"guard", "clearance", "touches", func(c *course) { c.it().Roams.Speed = 280 }},
		{"pursuer", "clearance", "touches", func(c *course) { c.it().Roams.Speed = 400 }},
		{"time limit", "time", "limit", func(c *course) { c.Level.TimeLimit = float64(c.Certificate.Par-1) / 60 }},
		{"time limit", "time", "not the par", func(c *course) { c.Certificate.Par-- }},
		{"fire", "health", "all its health", func(c *course) { c.Level.Health.Immunity = 0.1 }},
		{"fire", "health", "left with", func(c *course) { c.Certificate.Health++ }},
		{"fatigue", "reach", "", func(c *course) { c.it().Restores = false }},
	} {
		c := courses[test.course]()
		c.Certificate = certified(t, &c.File, certify.Options{Slack: 4, Margin: 1, Items: test.claim == "gates" || test.claim == "closed"}).Certificate
		test.edit(c)
		_, err := certify.Verify(t.Context(), &c.File)
		if r := (*certify.Rejection)(nil); !errors.As(err, &r) || r.Claim != test.claim || !strings.Contains(r.Reason, test.reason) {
			t.Errorf("%s: got %v; want %s: %s", test.course, err, test.claim, test.reason)
		}
	}
}

func TestSetPiecesAreProvenAgain(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"quest", "clockwork"} {
		for seed := range testenv.Count(1, 10) {
			f := generated(t, preset, seed+1)
			// The prover stops between moves, so it cannot keep up with limits that are fitted to a route which does not.
			f.Certificate, f.Level.TimeLimit = nil, 2*f.Level.TimeLimit
			f.Level.Shapes = slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Look == "pursuer" })
			if r := certified(t, f, certify.Options{Slack: 4, Margin: 1}); r.Verdict != cert.Proven {
				t.Errorf("%s is %s: %v", f.Level.Name, r.Verdict, r.Findings)
			}
		}
	}
}

func TestATimeLimitDoesNotEndAnEncounter(t *testing.T) {
	t.Parallel()
	f := generated(t, "arena", 1)
	f.Level.TimeLimit = 600
	if r := certified(t, f, certify.Options{Slack: 4, Margin: 1, Items: true}); r.Verdict != cert.Proven || slices.Contains(r.Claims, "softlock-free") {
		t.Errorf("with no escapes, it is %s and claims %v", r.Verdict, r.Claims)
	}
}
