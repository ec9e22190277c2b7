package calibrate

import (
	"os"
	"path/filepath"
	"testing"
)

// A script that notes its arguments stands in for Godot, whose editor takes seconds to start.
func TestOnlyAProjectThatWasNeverOpenedIsImported(t *testing.T) {
	program := filepath.Join(t.TempDir(), "godot")
	put(t, program+".log", "")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho \"$@\" >> \"$0.log\"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	opened, fresh := newGame(t), newGame(t)
	if err := os.RemoveAll(filepath.Join(filepath.Dir(fresh), ".godot")); err != nil {
		t.Fatal(err)
	}
	for _, scene := range []string{opened, fresh} {
		e, err := openEngine(t.Context(), Options{Godot: program, Scene: scene})
		if err != nil {
			t.Fatal(err)
		}
		e.close()
	}
	want := "--headless --path " + filepath.Dir(fresh) + " --import\n"
	if got := textOf(t, program+".log"); got != want {
		t.Errorf("Godot was run with %q, want %q", got, want)
	}
}
