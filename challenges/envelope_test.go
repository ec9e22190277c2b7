package challenges_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

func players() map[string]level.Player {
	with := func(edit func(*level.Player)) level.Player {
		p := level.DefaultPlayer()
		edit(&p)
		return p
	}
	return map[string]level.Player{
		"godot": level.DefaultPlayer(),
		"unity": with(func(p *level.Player) { p.TickRate, p.GravityOnJumpTick = 50, true }),
		"point": with(func(p *level.Player) { p.Width, p.Height = 1, 1 }),
		"heavy": with(func(p *level.Player) {
			p.TickRate, p.RunSpeed, p.Acceleration, p.FallGravity, p.MaxFallSpeed = 30, 217, 600, 1900, 420
		}),
		"fine": with(func(p *level.Player) { p.TickRate, p.Width, p.Height, p.JumpSpeed = 120, 60, 90, 600 }),
	}
}

func envelopeOf(t *testing.T, p level.Player) *challenges.Envelope {
	e, err := challenges.NewEnvelope(p)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Each course has its ground at this height, and its challenge from this x on.
const ground, edge = 100.0, 600.0

func block(kind level.Kind, x0, y0, x1, y1 float64) level.Shape {
	return level.Shape{ID: fmt.Sprint(kind, x0), Kind: kind, Points: level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}.Points()}
}

var flat = block(level.Solid, 0, 0, 2000, ground)

func trackFor(t *testing.T, p level.Player, shapes ...level.Shape) *physics.World {
	w, err := physics.NewWorld(&level.Level{Width: 2000, Height: 1000, Start: level.Point{X: 50, Y: ground}, Edges: level.DefaultEdges(), Shapes: shapes}, &p)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// takeOffs returns the length of the longest stretch from which a jump at top speed works.
// It tries every sixteenth of a pixel.
func takeOffs(w *physics.World, works func(*replay.Run) bool) float64 {
	const step = 1.0 / 16
	longest, stretch := 0.0, 0.0
	everywhere := cert.Footing{Rect: level.Rect{X1: 2000, Y0: ground, Y1: ground}}
	for x := edge - 450; x < edge+60; x += step {
		run := replay.New(w)
		stands := run.StandAt(everywhere, physics.Fixed(x)) && run.X == physics.Fixed(x)
		run.VX = w.Body.Run
		if stretch += step; !stands || !run.Play([]cert.Phase{{Hold: "RJ", Until: cert.Grounded}}) || !works(run) {
			stretch = -step
		}
		longest = max(longest, stretch)
	}
	return longest
}

// A guard trips anywhere in a tick's run, the jump comes up to slack ticks later, and the
// margin moves it either way. A size is true if take-offs work over all of that.
func TestLimitsAreTrueByPlay(t *testing.T) {
	for i, name := range slices.Sorted(maps.Keys(players())) {
		p := players()[name]
		tolerances := []struct {
			slack  int
			margin float64
		}{{0, 0}, {cert.DefaultSlack(p.TickRate), 1}, {2 * cert.DefaultSlack(p.TickRate), 3}}
		// In a short run the players take turns at the tolerances.
		for turn := range int(testenv.Count(1, 3)) {
			c := tolerances[(i+turn)%len(tolerances)]
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				t.Parallel()
				e, m := envelopeOf(t, p), c.margin
				limits, stride := e.Limits(c.slack, m), p.RunSpeed/float64(p.TickRate)
				if least := float64(c.slack+1) * stride; limits.Window < least || limits.Window > least+1 {
					t.Errorf("the window is %g px, want just over %g", limits.Window, least)
				}
				need, beyond := float64(c.slack+1)*stride+2*m, func(r *replay.Run) bool { return r.X > physics.Fixed(edge+p.Width/2) }
				near := block(level.Solid, 0, 0, edge, ground)
				for _, size := range []struct {
					name string
					// The challenge must be out of reach once it is larger by spare.
					limit, spare float64
					shapes       func(size float64) []level.Shape
				}{
					{"gap", limits.Gap, 4, func(size float64) []level.Shape {
						return []level.Shape{near, block(level.Solid, edge+size, 0, 2000, ground)}
					}},
					{"spikes", limits.Spikes, 8, func(size float64) []level.Shape {
						return []level.Shape{flat, block(level.Hazard, edge-m, ground-m, edge+size+m, ground+0.16*e.Apex()+m)}
					}},
					{"ledge", limits.Ledge, 2, func(size float64) []level.Shape {
						return []level.Shape{near, block(level.Solid, edge, 0, 2000, ground+size)}
					}},
				} {
					works := beyond
					if size.name == "ledge" {
						works = func(r *replay.Run) bool { return r.Y > physics.Fixed(ground) }
					}
					if got := takeOffs(trackFor(t, p, size.shapes(size.limit)...), works); size.limit == 0 || got < need {
						t.Errorf("%s of %g px: take-offs work over %g px, want %g", size.name, size.limit, got, need)
					}
					if got := takeOffs(trackFor(t, p, size.shapes(size.limit+size.spare)...), works); got >= need {
						t.Errorf("%s of %g px: %g px more works too", size.name, size.limit, size.spare)
					}
				}
				enemy := block(level.Target, edge+m, ground, edge+limits.TargetWidth-m, ground+0.25*e.Apex())
				enemy.Harmful = true
				if got := takeOffs(trackFor(t, p, flat, enemy), func(r *replay.Run) bool { return r.Taken[1] }); limits.TargetWidth == 0 || got < need {
					t.Errorf("an enemy of %g px: take-offs work over %g px, want %g", limits.TargetWidth, got, need)
				}
			})
		}
	}
}

func TestJumpsAreTrueByPlay(t *testing.T) {
	for name, p := range players() {
		p.AirJumps = 1
		e, run, highest := envelopeOf(t, p), replay.New(trackFor(t, p, flat)), 0.0
		run.Watch = func(r *replay.Run) { highest = max(highest, physics.Pixels(r.Y)-ground) }
		run.Play([]cert.Phase{{Until: cert.Rest}, {Hold: "R", Until: cert.VXAtLeast, At: p.RunSpeed}})
		if got, want := physics.Pixels(run.X)-50, e.Limits(0, 0).RunUp; math.Abs(got-want) > 0.01 {
			t.Errorf("%s reaches top speed after %g px, not %g", name, got, want)
		}
		before := run.Ticks
		if run.Play([]cert.Phase{{Hold: "J", Until: cert.Grounded}}); highest != e.Apex() || run.Ticks-before != e.AirTicks() {
			t.Errorf("%s rises %g px and lands on tick %d, not %g and %d", name, highest, run.Ticks-before, e.Apex(), e.AirTicks())
		}
		for wait := range e.AirTicks() {
			run.Play([]cert.Phase{{Until: cert.Rest}, {Hold: "J", Until: cert.Ticks, At: float64(wait)}, {Until: cert.Ticks}, {Hold: "J", Until: cert.Grounded}})
		}
		if highest > e.Rise() || highest < e.Rise()-1 {
			t.Errorf("%s rises %g px with an air jump, not %g", name, highest, e.Rise())
		}
	}
}

func TestImpossibleTolerancesFitNothing(t *testing.T) {
	e := envelopeOf(t, level.DefaultPlayer())
	for _, got := range []challenges.Limits{e.Limits(-1, 1), e.Limits(math.MaxInt, 1), e.Limits(4, math.NaN())} {
		if got != (challenges.Limits{}) {
			t.Errorf("got %+v", got)
		}
	}
	if got := e.Limits(cert.MaxSlack, 1); got.Gap != 0 || got.Spikes != 0 || got.TargetWidth != 0 {
		t.Errorf("a slack of 4 s gives %+v", got)
	}
}
