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
	"github.com/surefoot-pcg/surefoot/level"
)

// draw adds something unmodelled that fills a rectangle.
func (c *course) draw(x0, y0, x1, y1 float64) {
	fill := level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}
	c.Level.Unmodelled = append(c.Level.Unmodelled, level.Unmodelled{What: "saw", X: x0, Y: y0, Fills: []level.Rect{fill}})
}

func TestProofsGoRoundFills(t *testing.T) {
	for name, tc := range map[string]struct {
		fill level.Rect
		want cert.Verdict
	}{
		"a block to jump":           {level.Rect{X0: 280, Y0: 64, X1: 312, Y1: 96}, cert.Proven},
		"a short killing floor":     {level.Rect{X0: 240, Y0: 0, X1: 340, Y1: 64}, cert.Proven},
		"a wall":                    {level.Rect{X0: 280, Y0: 64, X1: 312, Y1: 700}, cert.Unknown},
		"a killing floor too long":  {level.Rect{X0: 120, Y0: 0, X1: 500, Y1: 64}, cert.Unknown},
		"something round the start": {level.Rect{X0: 50, Y0: 64, X1: 70, Y1: 80}, cert.Unknown},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCourse(0, 600)
			c.Level.Health = &level.Health{Points: 100}
			c.draw(tc.fill.X0, tc.fill.Y0, tc.fill.X1, tc.fill.Y1)
			r := certified(t, &c.File, certify.Options{})
			if r.Verdict != tc.want {
				t.Fatalf("the verdict is %s, want %s: %v", r.Verdict, tc.want, r.Findings)
			}
			if tc.want == cert.Proven && r.Certificate.Segments[0].Safety.Clearance != cert.ClearanceCap {
				t.Errorf("a fill lowered the clearance to %g", r.Certificate.Segments[0].Safety.Clearance)
			}
		})
	}
}

func TestNoWitnessTouchesAFill(t *testing.T) {
	for name, draft := range map[string]func(c *course){
		"route": func(c *course) { c.plan(0, []cert.Phase{finish}) },
		"approach": func(c *course) {
			s := c.plan(0, []cert.Phase{finish})
			s[0].Entry.Rect, s[0].Approach = between(400, 420), between(50, 420)
		},
		"trace": func(c *course) {
			c.Certificate = &cert.Certificate{Verdict: cert.Tight, Model: cert.Model, Trace: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 200}}}
		},
		"way": func(c *course) {
			c.Level.Goals = nil
			c.Certificate = &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Closed: []level.Rect{between(0, 600)}, Ways: []cert.Segment{{
				Kind: cert.Move, To: []int{1}, Entry: cert.Footing{Rect: between(60, 60)}, Exit: cert.Footing{Rect: between(0, 600)},
				Ticks: 200, Phases: []cert.Phase{runTo(400), stop},
			}}}
		},
		"escape": func(c *course) {
			c.Certificate = certified(t, &c.File, certify.Options{Softlocks: true}).Certificate
			c.Certificate.Verdict, c.Certificate.Segments, c.Certificate.Par = cert.Unknown, nil, 0
		},
	} {
		c := newCourse(0, 600)
		draft(c)
		if _, err := certify.Complete(t.Context(), &c.File); err != nil {
			t.Errorf("the %s fails with no fill: %v", name, err)
		}
		c.draw(280, 0, 312, 64)
		_, err := certify.Complete(t.Context(), &c.File)
		if r, ok := errors.AsType[*certify.Rejection](err); !ok || !strings.Contains(r.Reason, "not modelled") {
			t.Errorf("the %s over a killing floor gives %v", name, err)
		}
	}
}

func TestFillsGrowByTheMargin(t *testing.T) {
	for margin, holds := range map[float64]bool{0: true, 2: true, 4: false} {
		c := newCourse(0, 600)
		c.draw(280, 64+c.Player.Height+3, 312, 200)
		c.plan(0, []cert.Phase{finish})
		c.Certificate.Margin = margin
		if _, err := certify.Complete(t.Context(), &c.File); (err == nil) != holds {
			t.Errorf("a run 3 px under a fill, at margin %g, gives %v", margin, err)
		}
	}
}

func TestSweepsPassThroughFills(t *testing.T) {
	// The pit is too deep to leave, and can be jumped.
	pit := func() *course {
		c := newCourse(0, 800)
		c.Level.Start.Y, c.Level.Goals[0].Y0 = 264, 264
		c.add("", level.Solid, 0, 64, 300, 264)
		c.add("", level.Solid, 420, 64, 800, 264)
		return c
	}
	c := pit()
	if r := certified(t, &c.File, certify.Options{Softlocks: true}); count(r, certify.Softlock) == 0 {
		t.Fatalf("the bare pit is no softlock: %v", r.Findings)
	}
	c.draw(400, 150, 420, 170)
	r := certified(t, &c.File, certify.Options{Softlocks: true})
	if r.Verdict != cert.Proven || count(r, certify.Softlock) > 0 || slices.Contains(r.Claims, "softlock-free") {
		t.Errorf("with a fill in reach of the pit: %s, %v, %v", r.Verdict, r.Claims, r.Findings)
	}

	c = newCourse(0, 200, 600, 800)
	c.draw(200, 0, 600, 64)
	if r := certified(t, &c.File, certify.Options{}); r.Verdict != cert.Refuted {
		t.Errorf("a fill that cannot help bridges a gap: %s", r.Verdict)
	}
}

func TestPlayGoesThroughFills(t *testing.T) {
	c := newCourse(0, 600)
	c.draw(280, 64, 312, 700)
	w, err := physics.NewWorld(&c.Level, &c.Player)
	if err != nil {
		t.Fatal(err)
	}
	run := replay.New(w)
	if run.Play([]cert.Phase{finish}); run.Outcome != physics.Won || run.Contacts&physics.Trespassed == 0 {
		t.Errorf("the run has outcome %d and contacts %b", run.Outcome, run.Contacts)
	}
}
