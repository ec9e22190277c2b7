package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/internal/output"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	const roomy, full = "true", "ulimit -f 1"
	start := t.TempDir()
	padding := strings.Repeat("# A comment.\n", 100)
	for name, text := range map[string]string{
		"old.json": "the old level", "old.svg": "the old picture", "drawn.txt": ".....\n.S.G.\n#####\n",
		"plan.toml": padding + "[goal]\nx = 1900\n[[thing]]\nkind = 'pit'\nx = 900\nwidth = 320\n",
		"easy.toml": "goal.x = 1500\n",
	} {
		if err := os.WriteFile(filepath.Join(start, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if out, code := capped(t, start, roomy, "generate --set level.length=1500 --picture none -o a.json"); code != 0 {
		t.Fatal(out)
	}
	before := contents(t, start)
	for _, args := range []string{
		"generate -o old.json --picture none --force", "generate --seeds 1..4 -o levels", "generate --endless --set endless.grades=1 --picture none",
		"design easy.toml -o old.json --force", "design plan.toml --apply", "certify drawn.txt -o old.json --force", "render a.json -o old.svg --force",
		"analyze a.json -o old.svg --force", "init", "init --plan -o new.toml", "init --encounter skirmish", "init drawn.txt",
		"export godot a.json -o game", "export unity a.json -o game", "export tiled a.json -o maps", "export smt a.json -o smt",
	} {
		whole, dir := copyOf(t, start), copyOf(t, start)
		if out, code := capped(t, whole, roomy, args); code == int(exitError) {
			t.Fatalf("%s: %s", args, out)
		}
		if out, code := capped(t, dir, full, args); code != int(exitError) || !strings.Contains(out, "cannot be written: file too large") {
			t.Errorf("%s: got exit code %d and\n%s", args, code, out)
		}
		want, after := contents(t, whole), contents(t, dir)
		for path := range before {
			if after[path] == "" {
				t.Errorf("%s lost %s", args, path)
			}
		}
		for path, text := range after {
			if filepath.Base(path) == output.LedgerName {
				continue
			}
			if text == "" || text != before[path] && text != want[path] {
				t.Errorf("%s left %d bytes in %s", args, len(text), path)
			}
		}
	}
}

func TestAFullDiskInTheStudioLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if out, code := capped(t, dir, "true", "generate --set level.length=1500 --picture none -o a.json"); code != 0 {
		t.Fatal(out)
	}
	before, address := contents(t, dir), startStudio(t, cappedCommand(t, dir, "ulimit -f 1", "studio a.json --port 0"))
	openPage(t, address).ask(`{"save":"level"}`, "cannot be written: file too large")
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("the save changed the folder")
	}
}

func TestAnInterruptLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	start := t.TempDir()
	if out, code := capped(t, start, "true", "generate --set level.length=1500 --seeds 1..60 -o levels"); code != 0 {
		t.Fatal(out)
	}
	for _, args := range []string{"generate --seeds 1..100000 -o out", "certify levels --checks reach -o out/", "export tiled levels -o out"} {
		dir := copyOf(t, start)
		cmd := exec.CommandContext(t.Context(), "surefoot", strings.Fields(args)...)
		cmd.Dir = dir
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if begun, _ := os.ReadDir(filepath.Join(dir, "out")); len(begun) > 0 {
				break
			}
		}
		_ = cmd.Process.Signal(os.Interrupt)
		// Only generate has so much to do that it cannot have finished.
		if code := exitCode(codeOf(cmd.Wait())); code != exitStopped && (code != exitOK || strings.HasPrefix(args, "generate")) {
			t.Errorf("%s: exit code %d", args, code)
		}
		for path, text := range contents(t, filepath.Join(dir, "out")) {
			if path == output.LedgerName {
				continue
			}
			if end := map[string]string{".json": "\n}", ".tmx": "</map>"}[filepath.Ext(path)]; end == "" || !strings.HasSuffix(strings.TrimSpace(text), end) {
				t.Errorf("%s left %d bytes in %s", args, len(text), path)
			}
		}
	}
}
