package rally_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/level"
)

func ExampleBounds() {
	r := &level.Rally{Width: 800, Height: 480, BallVX: 8, BallVY: 3, PaddleReach: 56, PaddleSpeed: 8, Returns: 3}
	fmt.Println(rally.Bounds(r, cert.FixedSpeed, 4))
	fmt.Println(rally.Bounds(r, cert.FixedSpeed, 5))
	// Output:
	// 89 500 <nil>
	// 0 0 the paddle may stray 65 from the ball, and reaches only 56
}

func TestTheBallStaysInTheCourtAndKeepsItsSpeed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		r := &level.Rally{Width: 1 + random.IntN(30), Height: 1 + random.IntN(30), PaddleReach: random.IntN(30), PaddleSpeed: random.IntN(9), Returns: 5}
		r.BallVX, r.BallVY = 1+random.IntN(r.Width), random.IntN(r.Height+1)
		s := rally.Start(r, cert.Serve{Ball: random.IntN(r.Height + 1), Up: random.IntN(2) == 0})
		for !s.Won && !s.Lost {
			s = rally.Step(r, s, rally.Buttons(r, []string{"", "U", "D", "UD"}[random.IntN(4)]), random.IntN(2) == 0)
			if min(s.X, s.Y, s.Paddle) < 0 || s.X > r.Width || max(s.Y, s.Paddle) > r.Height || s.VX*s.VX != r.BallVX*r.BallVX || s.VY*s.VY != r.BallVY*r.BallVY {
				t.Fatalf("%+v: %+v", r, s)
			}
		}
	}
}

func TestOnlyALosingPlayWithinTheRulesRefutes(t *testing.T) {
	r := &level.Rally{Width: 8, Height: 20, BallVX: 1, BallVY: 1, PaddleReach: 3, PaddleSpeed: 2, Returns: 1}
	for name, c := range map[string]struct {
		edit     func(*cert.EncounterProof)
		accepted bool
	}{
		"as it is":             {func(*cert.EncounterProof) {}, true},
		"cut short":            {func(p *cert.EncounterProof) { p.Play[0].Ticks-- }, false},
		"on time, and so won":  {func(p *cert.EncounterProof) { p.Play[0].Late = 0 }, false},
		"later than the slack": {func(p *cert.EncounterProof) { p.Play[0].Late = 4 }, false},
		"off the court":        {func(p *cert.EncounterProof) { p.Serve.Paddle = -1 }, false},
		"matching, not level":  {func(p *cert.EncounterProof) { p.Controller = cert.Matching }, false},
		"no moves":             {func(p *cert.EncounterProof) { p.Play[0].Moves = nil }, false},
	} {
		p := cert.EncounterProof{Verdict: cert.Refuted, Controller: cert.FixedSpeed, Serve: cert.Serve{Ball: 10, Up: true}, Play: []cert.Beat{{Ticks: 8, Late: 3, Moves: []int{1}}}}
		if c.edit(&p); (rally.Check(r, &p, 3) == nil) != c.accepted {
			t.Errorf("%s: got %v", name, rally.Check(r, &p, 3))
		}
	}
}
