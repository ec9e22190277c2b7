//go:build full

package main

import (
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// The program is installed from a copy of the source, which is then deleted. It runs with no PATH, in a folder that begins empty.
func TestEveryCommandWorksOnceInstalled(t *testing.T) {
	t.Parallel()
	source, bin, dir := copyOf(t, testenv.Root(t)), t.TempDir(), filepath.Join(t.TempDir(), "Niveaux d'été")
	install := exec.Command(testenv.Tool(t, "GO", "go"), "install", "-buildvcs=false", "./cmd/surefoot")
	install.Dir, install.Env = source, append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if err := errors.Join(os.RemoveAll(source), os.Mkdir(dir, 0o777)); err != nil {
		t.Fatal(err)
	}
	tried := map[string]bool{}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), filepath.Join(bin, "surefoot"), args...)
		cmd.Dir, cmd.Env, tried[args[0]] = dir, []string{"HOME=" + bin}, true
		return cmd
	}
	for _, args := range []string{
		"generate", "init é.toml", "generate é.toml --seeds 1..2 -o forêt", "generate --endless -o pack.json", "verify forêt pack.json",
		"init --plan", "design plan.toml", "init --encounter rally", "certify rally.toml", "envelope", "analyze forêt", "render hills-1.json -o é.svg",
		"export smt forêt -o smt", "export unity forêt -o unity", "export tiled forêt -o cartes", "certify cartes --checks reach", "export godot forêt -o jeu", "completion bash",
	} {
		if out, err := command(strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
	servesItsPage(t, command("studio", "--port", "0"))
	if out, err := exec.Command("sh", "-c", `cp "$0"/plain.* "$1"/jeu`, controllers(t), dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	calibrate := command("calibrate", "jeu/plain.tscn", "-o", "measured.toml", "--godot", testenv.Tool(t, "GODOT", "godot"))
	calibrate.Env = os.Environ()
	if out, err := calibrate.CombinedOutput(); err != nil {
		t.Errorf("calibrate: %v\n%s", err, out)
	}
	for _, cmd := range newRoot().Commands() {
		if !tried[cmd.Name()] {
			t.Errorf("%s is not tried", cmd.Name())
		}
	}
}

// controllers is the folder of the player scenes that stand for a user's own.
func controllers(t *testing.T) string {
	t.Helper()
	return filepath.Join(testenv.Root(t), "export", "godot", "testdata", "game")
}

func servesItsPage(t *testing.T, studio *exec.Cmd) {
	t.Helper()
	response, err := http.Get(startStudio(t, studio))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "main.js") {
		t.Errorf("the studio serves %s: %.200s", response.Status, page)
	}
}
