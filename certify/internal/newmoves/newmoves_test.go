package newmoves_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// These moves borrow keys that no other rule reads, so that a player can be made with or without each.
var (
	flapping = moves.NewKey("fall_gravity", moves.Speed, 0, 0)
	resting  = moves.NewKey("coyote_ticks", moves.Ticks, 0, 0)
	coiling  = moves.NewKey("max_fall_speed", moves.Speed, 0, 0)

	// Letting go of the button on the ground is a jump too.
	_ = moves.Define(moves.Move{Name: "spring", Needs: coiling, Rules: []moves.Rule{
		{Phase: moves.Jumping, All: moves.JumpReleased | moves.Stands, Do: []moves.Action{{Verb: moves.Launch, Amount: moves.JumpSpeed}}},
	}})

	// Any press in the air is a jump, and uses nothing up.
	_ = moves.Define(moves.Move{Name: "flap", Needs: flapping, Rules: []moves.Rule{
		{Phase: moves.Jumping, All: moves.JumpPressed, None: moves.Stands, Do: []moves.Action{{Verb: moves.Launch, Amount: moves.JumpSpeed}}},
	}})

	// After a jump, no other can be made for a while.
	_ = moves.Define(moves.Move{Name: "cooldown", Needs: resting, Rules: []moves.Rule{
		{Phase: moves.Gripping, All: moves.HasFirstTimer, Do: []moves.Action{{Verb: moves.Count, Counter: moves.FirstTimer}}},
		{Phase: moves.Steering, All: moves.HasFirstTimer | moves.JumpPressed | moves.Stands, Ends: true},
		{Phase: moves.Jumping, All: moves.JumpPressed | moves.Stands, Do: []moves.Action{{Verb: moves.Wind, Counter: moves.FirstTimer, Amount: resting}}},
	}})
)

func solid(id string, x0, y0, x1, y1 float64) level.Shape {
	return level.Shape{ID: id, Kind: level.Solid, Points: level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}.Points()}
}

// walled has a wall that is twice as high as a jump.
func walled(p level.Player) *cert.File {
	return &cert.File{Format: cert.Format, Player: p, Level: level.Level{
		Width: 400, Height: 600, Start: level.Point{X: 40, Y: 16}, Edges: level.DefaultEdges(),
		Goals:  []level.Rect{{X0: 360, Y0: 16, X1: 400, Y1: 600}},
		Shapes: []level.Shape{solid("floor", 0, 0, 400, 16), solid("wall", 180, 16, 220, 186)},
	}}
}

func TestALevelThatOnlyAnUnboundedMoveWinsIsNotRefuted(t *testing.T) {
	asked := certify.Options{Softlocks: true, DeadEnds: true, Items: true, Headroom: true, Camera: &cert.Camera{}}
	plain := walled(level.DefaultPlayer())
	refutation, err := certify.Certify(t.Context(), plain, asked)
	if err != nil || refutation.Verdict != cert.Refuted {
		t.Fatalf("without the move: got %+v, %v", refutation, err)
	}

	flapper := walled(level.DefaultPlayer())
	flapper.Player.FallGravity = flapper.Player.Gravity
	w, err := physics.NewWorld(&flapper.Level, &flapper.Player)
	if err != nil {
		t.Fatal(err)
	}
	run := replay.New(w)
	for range 6 {
		run.Play([]cert.Phase{{Hold: "RJ", Until: cert.Ticks, At: 18}, {Hold: "R", Until: cert.Ticks, At: 1}})
	}
	if run.Outcome != physics.Won {
		t.Fatalf("flapping does not win: it ends at %+v", run.State)
	}

	r, err := certify.Certify(t.Context(), flapper, asked)
	if err != nil || r.Verdict == cert.Refuted {
		t.Fatalf("with the move: got %+v, %v", r, err)
	}
	for _, claim := range r.Claims {
		if claim != "reach" {
			t.Errorf("the claim %q was granted", claim)
		}
	}
	flapper.Certificate = refutation.Certificate
	_, err = certify.Verify(t.Context(), flapper)
	if rejection, ok := errors.AsType[*certify.Rejection](err); !ok || !strings.Contains(rejection.Reason, "flap") {
		t.Errorf("the other player's refutation: got %v, want a rejection that names the move", err)
	}
}

// The prover has no manoeuvre for flapping. It finds the move by asking the rules what a press would do.
func TestANewMoveNeedsNoNewProver(t *testing.T) {
	overAWall := walled(level.DefaultPlayer())
	overAPit := walled(level.DefaultPlayer())
	overAPit.Level.Width = 1000
	overAPit.Level.Goals[0] = level.Rect{X0: 960, Y0: 16, X1: 1000, Y1: 80}
	overAPit.Level.Shapes = []level.Shape{solid("near", 0, 0, 200, 16), solid("far", 700, 0, 1000, 16)}
	for name, f := range map[string]*cert.File{"a wall of two jumps": overAWall, "a pit of two": overAPit} {
		f.Player.FallGravity = f.Player.Gravity
		r, err := certify.Certify(t.Context(), f, certify.Options{Slack: 2, Margin: 1})
		if err != nil || r.Verdict != cert.Proven {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestATimerIsNotLostBetweenSegments(t *testing.T) {
	hop := []cert.Phase{{Until: cert.Ticks, At: 1}, {Hold: "J", Until: cert.Ticks, At: 1}, {Until: cert.Grounded}}
	overTheWall := []cert.Phase{{Until: cert.Ticks, At: 1}, {Hold: "RJ", Until: cert.Ticks, At: 1}, {Hold: "R", Until: cert.Goal}}
	draft := func(cooldown int, second cert.Footing) *cert.File {
		f := walled(level.DefaultPlayer())
		f.Player.CoyoteTicks, f.Level.Shapes[1] = cooldown, solid("wall", 140, 16, 160, 56)
		f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Segments: []cert.Segment{
			{Kind: cert.Move, From: 0, To: []int{1}, Rank: 2, Entry: cert.Footing{Rect: level.Rect{X0: 40, Y0: 16, X1: 40, Y1: 16}}, Phases: hop},
			{Kind: cert.Avoid, From: 1, Rank: 1, Entry: second, Phases: overTheWall},
		}}
		return f
	}
	// The hop takes 50 ticks, so a shorter cooldown is over by the join.
	if _, err := certify.Complete(t.Context(), draft(40, cert.Footing{})); err != nil {
		t.Errorf("with a short cooldown: %v", err)
	}
	carried := draft(100, cert.Footing{})
	if _, err := certify.Complete(t.Context(), carried); err == nil || carried.Certificate.Segments[1].Entry.Timers[0] == 0 {
		t.Errorf("a jump within the cooldown: got %v, from %+v", err, carried.Certificate.Segments[1].Entry)
	}
	_, err := certify.Complete(t.Context(), draft(100, cert.Footing{Rect: level.Rect{X0: 40, Y0: 16, X1: 40, Y1: 16}}))
	if rejection, ok := errors.AsType[*certify.Rejection](err); !ok || rejection.Claim != "chain" {
		t.Errorf("an entry that forgets the timer: got %v", err)
	}
}

func TestAHeldButtonIsNotLostBetweenSegments(t *testing.T) {
	draft := func(maxFallSpeed float64) *cert.File {
		f := walled(level.DefaultPlayer())
		f.Player.MaxFallSpeed = maxFallSpeed
		f.Level.Shapes[1] = level.Shape{ID: "spikes", Kind: level.Hazard, Points: level.Rect{X0: 80, Y0: 60, X1: 400, Y1: 120}.Points()}
		hop := []cert.Phase{{Hold: "J", Until: cert.Ticks, At: 1}, {Hold: "J", Until: cert.Grounded}}
		f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Segments: []cert.Segment{
			{Kind: cert.Move, From: 0, To: []int{1}, Rank: 2, Entry: cert.Footing{Rect: level.Rect{X0: 40, Y0: 16, X1: 40, Y1: 16}}, Phases: hop},
			{Kind: cert.Move, From: 1, Rank: 1, Phases: []cert.Phase{{Hold: "R", Until: cert.Goal}}},
		}}
		return f
	}
	if _, err := certify.Complete(t.Context(), draft(0)); err != nil {
		t.Errorf("without the move: %v", err)
	}
	_, err := certify.Complete(t.Context(), draft(5000))
	if rejection, ok := errors.AsType[*certify.Rejection](err); !ok || !strings.Contains(rejection.Reason, "spikes") {
		t.Errorf("letting go springs into the spikes: got %v", err)
	}
}
