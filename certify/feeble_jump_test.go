package certify_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// Gravity takes more from this player's jump than it gives, unless a zone has taken it all: then the gentle fall_gravity acts.
func TestAJumpThatAZoneWeakensMayGoFurther(t *testing.T) {
	t.Parallel()
	c := newCourse(0, 100, 600, 900)
	c.Level.Start.X = 110
	c.Level.Shapes[1].Points = level.Rect{X0: 600, Y0: -40, X1: 900, Y1: 0}.Points()
	c.Level.Goals = []level.Rect{{X0: 720, Y0: 0, X1: 760, Y1: 30}}
	c.add("", level.Zone, 0, -40, 900, 200).Effect = &level.Effect{JumpSpeed: -50}
	p := &c.Player
	p.JumpSpeed, p.AirJumps = 50, 8
	p.Gravity, p.FallGravity, p.GravityOnJumpTick = 12000, 200, true

	w, err := physics.NewWorld(&c.Level, p)
	if err != nil {
		t.Fatal(err)
	}
	run := replay.New(w)
	for range 8 {
		run.Play([]cert.Phase{{Hold: "R", Until: cert.Ticks, At: 13}, {Hold: "RJ", Until: cert.Ticks, At: 1}})
	}
	run.Play([]cert.Phase{{Hold: "R", Until: cert.Ticks, At: 30}})
	if run.Outcome != physics.Won {
		t.Fatalf("the run does not win: it ends at %+v", run.State)
	}
	if r := certified(t, &c.File, certify.Options{}); r.Verdict == cert.Refuted {
		t.Error("a level that was won is refuted")
	}
}
