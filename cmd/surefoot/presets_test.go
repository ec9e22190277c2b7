package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// editedLevel generates a level of a preset, and returns the path of a copy that has been edited.
func editedLevel(t *testing.T, preset string, edit func(*cert.File)) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.json")
	if out, err := exec.Command("surefoot", "generate", "--preset", preset, "--seed", "3", "--picture", "none", "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	f, err := readFile(path)
	if err == nil {
		edit(f)
		err = writeLevel(path, f)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAQuestWithoutItsPowerUpIsRefutedAtTheGate(t *testing.T) {
	t.Parallel()
	var gated cert.Segment
	path := editedLevel(t, "quest", func(f *cert.File) {
		i := slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Kind == level.Item && s.Effect != nil })
		gate := slices.IndexFunc(f.Certificate.Gates, func(g cert.Gate) bool { return g.Needs == f.Level.Shapes[i].ID })
		gated, f.Level.Shapes = f.Certificate.Segments[f.Certificate.Gates[gate].Node], slices.Delete(f.Level.Shapes, i, i+1)
	})
	out, err := exec.Command("surefoot", "certify", "--json", "--checks", "reach", path).Output()
	var result struct {
		Verdict  cert.Verdict
		Findings []level.Point
	}
	if json.Unmarshal(out, &result) != nil || codeOf(err) != int(exitFailed) || result.Verdict != cert.Refuted || len(result.Findings) == 0 {
		t.Fatalf("%v: %s", err, out)
	}
	if x := result.Findings[0].X; x < gated.Entry.X0 || x > gated.Exit.X0 {
		t.Errorf("progress stops at x %v, and the gate is from %v to %v", x, gated.Entry.X0, gated.Exit.X0)
	}
}

func TestClockworkOutOfTimeFailsToVerify(t *testing.T) {
	t.Parallel()
	par := func(f *cert.File, less int) {
		f.Level.TimeLimit = float64(f.Certificate.Par-less) / float64(f.Player.TickRate)
	}
	verifyAll(t, exitOK, "valid", 1, editedLevel(t, "clockwork", func(f *cert.File) { par(f, 0) }))
	verifyAll(t, exitFailed, "invalid", 2,
		editedLevel(t, "clockwork", func(f *cert.File) { par(f, 1) }),
		editedLevel(t, "clockwork", func(f *cert.File) {
			f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Look == "ferry" })].Motion.Period += 0.5
		}))
}
