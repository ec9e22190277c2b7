package smt_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

// find returns the first segment of a name, and the name of its jump's script.
func find(t *testing.T, f *cert.File, name string) (s *cert.Segment, script string) {
	t.Helper()
	i := slices.IndexFunc(f.Certificate.Segments, func(s cert.Segment) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("%s has no %s", f.Level.Name, name)
	}
	return &f.Certificate.Segments[i], fmt.Sprintf("jump-%03d", i)
}

// shift moves the chosen points of the level's shapes.
func shift(f *cert.File, dx, dy float64, chosen func(*level.Shape, level.Point) bool) {
	for i := range f.Level.Shapes {
		for j, p := range f.Level.Shapes[i].Points {
			if chosen(&f.Level.Shapes[i], p) {
				f.Level.Shapes[i].Points[j] = level.Point{X: p.X + dx, Y: p.Y + dy}
			}
		}
	}
}

func add(f *cert.File, kind level.Kind, r level.Rect) {
	f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "added", Kind: kind, Points: r.Points()})
}

// A spoiler returns the scripts that its edit must make false, and the edit.
type spoiler func(t *testing.T, f *cert.File) (scripts string, edit func())

func ofJump(name string, edit func(f *cert.File, s *cert.Segment)) spoiler {
	return func(t *testing.T, f *cert.File) (string, func()) {
		t.Helper()
		s, script := find(t, f, name)
		return script + ".", func() { edit(f, s) }
	}
}

func of(scripts string, edit func(f *cert.File)) spoiler {
	return func(_ *testing.T, f *cert.File) (string, func()) { return scripts, func() { edit(f) } }
}

func ofEncounter(kind level.EncounterKind, scripts string, edit func(*level.Encounter, *cert.EncounterProof)) spoiler {
	return of(scripts, func(f *cert.File) {
		e := &f.Level.Encounters[slices.IndexFunc(f.Level.Encounters, func(e level.Encounter) bool { return e.Kind == kind })]
		edit(e, &f.Certificate.Encounters[slices.IndexFunc(f.Certificate.Encounters, func(p cert.EncounterProof) bool { return p.ID == e.ID })])
	})
}

func widenGap(f *cert.File, s *cert.Segment) {
	edge := 0.0
	for _, shape := range f.Level.Shapes {
		if x := shape.Bounds().X0; shape.Kind == level.Solid && x > s.Window.X1 && x < s.Exit.X0+f.Player.Width {
			edge = max(edge, x)
		}
	}
	shift(f, s.Exit.X0+f.Player.Width/2+1-edge, 0, func(_ *level.Shape, p level.Point) bool { return p.X == edge })
}

func weaken(f *cert.File, _ *cert.Segment) {
	for _, s := range f.Level.Shapes {
		if s.Effect != nil {
			s.Effect.JumpSpeed, s.Effect.GravityScale = s.Effect.JumpSpeed/2, 1
		}
	}
}

func TestZ3FindsWhatAnEditBreaks(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		level string
		spoil spoiler
	}{
		"a widened gap": {"arena", ofJump("pit", widenGap)},
		"a lowered ceiling": {"caves", of("headroom-003", func(f *cert.File) {
			shift(f, 0, -8, func(s *level.Shape, _ level.Point) bool { return s.Ceiling })
		})},
		"a lower level": {"sky", of("headroom-002", func(f *cert.File) { f.Level.Height -= 200 })},
		"a roof in the way": {"arena", ofJump("pit", func(f *cert.File, s *cert.Segment) {
			add(f, level.Solid, level.Rect{X0: s.Window.X1, Y0: s.Entry.Y1 + 100, X1: s.Exit.X0, Y1: s.Entry.Y1 + 101})
		})},
		"a platform in the way": {"arena", ofJump("spikes", func(f *cert.File, s *cert.Segment) {
			add(f, level.OneWay, level.Rect{X0: s.Window.X1, Y0: s.Entry.Y1 + 60, X1: s.Exit.X0, Y1: s.Entry.Y1 + 61})
		})},
		"a hazard round the whole jump": {"arena", ofJump("pit", func(f *cert.File, _ *cert.Segment) {
			add(f, level.Hazard, level.Rect{X0: -900, Y0: -900, X1: f.Level.Width + 900, Y1: 2000})
		})},
		"taller spikes": {"arena", ofJump("spikes", func(f *cert.File, _ *cert.Segment) {
			shift(f, 0, 4, func(s *level.Shape, _ level.Point) bool { return s.Kind == level.Hazard })
		})},
		"a moved target": {"arena", ofJump("jewel", func(f *cert.File, _ *cert.Segment) {
			shift(f, 8, 0, func(s *level.Shape, _ level.Point) bool { return s.Kind == level.Target })
		})},
		"a weaker jump":     {"arena", ofJump("pit", func(f *cert.File, _ *cert.Segment) { f.Player.JumpSpeed -= 20 })},
		"a shorter exit":    {"arena", ofJump("pit", func(_ *cert.File, s *cert.Segment) { s.Exit.X0++ })},
		"a weaker power-up": {"quest", ofJump("cliff over pit", weaken)},
		"a weaker zone":     {"quest", ofJump("cliff", weaken)},
		"worse fatigue":     {"clockwork", of("fatigue-1", func(f *cert.File) { f.Level.Fatigue.Loses *= 20 })},
		"a slower paddle": {"arena", ofEncounter(level.RallyEncounter, "rally", func(e *level.Encounter, _ *cert.EncounterProof) {
			e.Rally.PaddleSpeed--
		})},
		"a shorter paddle": {"arena", ofEncounter(level.RallyEncounter, "rally", func(e *level.Encounter, p *cert.EncounterProof) {
			e.Rally.PaddleReach, p.CatchUp = 2*(e.Rally.PaddleSpeed+e.Rally.BallVY), e.Rally.Width/e.Rally.BallVX
		})},
		"more enemy damage": {"arena", ofEncounter(level.SkirmishEncounter, "-health", func(e *level.Encounter, _ *cert.EncounterProof) {
			e.Skirmish.Enemies[0].Damage++
		})},
		"a longer trigger": {"arena", ofEncounter(level.SkirmishEncounter, "-aim", func(_ *level.Encounter, p *cert.EncounterProof) {
			p.Trigger++
		})},
		"a slower camera":            {"hard", of("camera-upright", func(f *cert.File) { f.Certificate.Camera.TopSpeed *= 0.95 })},
		"a camera slower than a run": {"hard", of("camera-across", func(f *cert.File) { f.Certificate.Camera.TopSpeed = 250 })},
		"a slower director": {"pack", of("director", func(f *cert.File) {
			d := &f.Certificate.Endless.Director
			d.Rate = d.Drift + d.Tightening - 1e-6
		})},
		"a closer director": {"pack", of("director", func(f *cert.File) { f.Certificate.Endless.Director.Bound /= 2 })},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var f *cert.File
			if c.level == "pack" {
				f = generate(t, "hills", 1, smallPack)
			} else {
				f = exporttest.Stored(t, c.level)
			}
			part, edit := c.spoil(t, f)
			expect(t, "unsat", scripts(t, f, part))
			edit()
			expect(t, "sat", scripts(t, f, part))
			if _, err := certify.Verify(t.Context(), f); err == nil {
				t.Error("the checker accepts what z3 does not")
			}
		})
	}
}

// A hop lets go in the air and drops into its exit, so it has a flight for each tick at which it may let go.
func TestZ3FindsWhatAnEditToAHopBreaks(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]func(*cert.File, *cert.Segment){
		"a shorter exit":      func(_ *cert.File, s *cert.Segment) { s.Exit.X0 += 4 },
		"letting go too soon": func(_ *cert.File, s *cert.Segment) { s.Phases[1].At += 10 },
		"spikes where the latest run lands": func(f *cert.File, s *cert.Segment) {
			add(f, level.Hazard, level.Rect{X0: s.Exit.X0 - 14, Y0: s.Exit.Y0, X1: s.Exit.X0 - 11, Y1: s.Exit.Y0 + 2})
		},
	} {
		f := exporttest.Stored(t, "tower")
		const i = 13 // a hop from rest, up and to the left
		part := fmt.Sprintf("jump-%03d-case", i)
		expect(t, "unsat", scripts(t, f, part))
		edit(f, &f.Certificate.Segments[i])
		if !slices.Contains(solve(t, scripts(t, f, part)), "sat") {
			t.Errorf("with %s, z3 still proves every flight", name)
		}
		if _, err := certify.Verify(t.Context(), f); err == nil {
			t.Errorf("with %s, the checker accepts what z3 does not", name)
		}
	}
}

func TestNoJumpBeginsOnASeamInAWall(t *testing.T) {
	t.Parallel()
	f := exporttest.Stored(t, "sky")
	// The seam is so high that a jump from it would leave the level.
	seam := f.Level.Height - f.Player.Height - 1
	add(f, level.Solid, level.Rect{X1: 8, Y1: seam})
	f.Level.Shapes[len(f.Level.Shapes)-1].ID = "lower"
	add(f, level.Solid, level.Rect{Y0: seam, X1: 8, Y1: f.Level.Height + 100})
	expect(t, "unsat", scripts(t, f, "headroom-000"))
}

func TestZ3ProvesAHandMadeLevel(t *testing.T) {
	t.Parallel()
	reading, err := ascii.Read(strings.NewReader(".S..................................G.\n########........#######.......########"), "gaps.txt", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: reading.Level}
	result, err := certify.Certify(t.Context(), f, certify.Options{Slack: 2, Margin: 1})
	if err != nil {
		t.Fatal(err)
	}
	f.Certificate = result.Certificate
	all := scripts(t, f, "jump")
	expect(t, "unsat", all)
	expect(t, "sat", granted(t, all))
	// With the island gone, no flight has anywhere to land.
	shift(f, 0, -100, func(s *level.Shape, _ level.Point) bool { return s.Bounds().X1 > 200 && s.Bounds().X0 < 400 })
	expect(t, "sat", scripts(t, f, "jump-000"))
}
