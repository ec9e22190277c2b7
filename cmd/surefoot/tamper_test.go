package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// tamperings returns edits that each break a claim of the file.
func tamperings(f *cert.File) map[string]func(*cert.File) {
	narrowest := math.Inf(1)
	edits := map[string]func(*cert.File){
		"gravity": func(f *cert.File) { f.Player.Gravity *= 2 },
		"slack":   func(f *cert.File) { f.Certificate.Slack = int(narrowest) + 1 },
	}
	for i, s := range f.Certificate.Segments {
		if s.Window.Ticks > 0 {
			narrowest = min(narrowest, s.Window.Ticks)
		}
		edits[fmt.Sprint("drop-", i)] = func(f *cert.File) { f.Certificate.Segments = slices.Delete(f.Certificate.Segments, i, i+1) }
		// The wall is a pixel thick, so a run must not pass through it between ticks.
		// A route may go either way, and the last segment has no exit.
		x := (s.Entry.X0 + s.Entry.X1) / 2
		if s.Exit != (cert.Footing{}) {
			x = (x + (s.Exit.X0+s.Exit.X1)/2) / 2
		}
		// A wall through the start would make the file malformed, and not its proof wrong.
		if math.Abs(x-f.Level.Start.X) <= f.Player.Width/2+1 {
			continue
		}
		edits[fmt.Sprint("wall-", i)] = func(f *cert.File) {
			wall := level.Rect{X0: x, X1: x + 1, Y1: f.Level.Height}
			f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "wall", Kind: level.Solid, Points: wall.Points()})
		}
	}
	return edits
}

func TestVerifyCatchesTampering(t *testing.T) {
	presets := []string{"hills"}
	if testenv.Full {
		presets = config.Names(config.Presets)
	}
	for _, preset := range presets {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			original := filepath.Join(dir, "original.json")
			if out, err := exec.Command("surefoot", "generate", "--preset", preset, "--picture", "none", "-o", original).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			copyOf := func(name string, edit func(*cert.File)) *cert.File {
				f, err := readFile(original)
				if err == nil {
					edit(f)
					err = writeLevel(filepath.Join(dir, name+".json"), f)
				}
				if err != nil {
					t.Fatal(err)
				}
				return f
			}
			edits := tamperings(copyOf("renamed", func(f *cert.File) { f.Level.Name = "another name" }))
			for name, edit := range edits {
				copyOf(filepath.Join("tampered", name), edit)
			}
			verifyAll(t, exitOK, "valid", 2, original, filepath.Join(dir, "renamed.json"))
			verifyAll(t, exitFailed, "invalid", len(edits), filepath.Join(dir, "tampered"))
		})
	}
}

// verifyAll runs the command, which must give this verdict on so many files.
func verifyAll(t *testing.T, code exitCode, verdict string, count int, paths ...string) {
	t.Helper()
	cmd := exec.Command("surefoot", append([]string{"verify", "--json"}, paths...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if lines := bytes.Count(out, []byte("\n")); codeOf(err) != int(code) || lines != count {
		t.Errorf("exit code %d with %d results, want %d with %d", codeOf(err), lines, code, count)
	}
	for line := range bytes.Lines(out) {
		var result struct{ Verdict string }
		if err := json.Unmarshal(line, &result); err != nil || result.Verdict != verdict {
			t.Errorf("want %s: %s", verdict, line)
		}
	}
}
