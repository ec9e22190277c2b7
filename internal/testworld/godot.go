package testworld

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Scene is a small level, a player and the buttons of each tick.
type Scene struct {
	Level  *level.Level `json:"level"`
	Player level.Player `json:"player"`
	Inputs []string     `json:"inputs"`
	// Snap is the engine's floor snap in pixels. Zero is 8, which follows any floor.
	Snap float64 `json:"snap,omitzero"`
}

// A Frame is the end of one tick, in pixels.
type Frame struct {
	X, Y     float64
	Grounded bool
	// Signalled says that an Area2D has reported the body.
	Signalled bool
}

// Script returns the buttons of each tick of a list such as "R*10 RJ -*5".
func Script(script string) (inputs []string) {
	for word := range strings.FieldsSeq(script) {
		hold, count, _ := strings.Cut(word, "*")
		n, _ := strconv.Atoi(count)
		for range max(n, 1) {
			inputs = append(inputs, hold)
		}
	}
	return inputs
}

// InGodot plays the scenes in the real engine, with the controller of its template.
func InGodot(tb testing.TB, scenes []Scene) [][]Frame {
	tb.Helper()
	must := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	godot, dir := testenv.Tool(tb, "GODOT", "godot"), tb.TempDir()
	must(os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(tb), "internal", "testworld", "testdata", "godot"))))
	data, err := json.Marshal(scenes)
	must(err)
	must(os.WriteFile(filepath.Join(dir, "scenes.json"), data, 0o600))
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, godot, "--headless", "--fixed-fps", "60", "--quit-after", "1000", "--path", dir, "--script", "replay.gd")
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "ERROR") {
		tb.Fatalf("godot: %v\n%s", err, out)
	}
	data, err = os.ReadFile(filepath.Join(dir, "ticks.json"))
	must(err)
	var frames [][]Frame
	must(json.Unmarshal(data, &frames))
	return frames
}
