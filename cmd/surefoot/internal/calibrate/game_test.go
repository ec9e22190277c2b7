package calibrate

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

func expectAll(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("want %q in:\n%s", pattern, text)
		}
	}
}

// addonsGame copies the project whose players the addon's bot is tested with, in export/godot.
func addonsGame(t *testing.T) string {
	t.Helper()
	game := t.TempDir()
	if err := os.CopyFS(game, os.DirFS(filepath.Join(testenv.Root(t), "export/godot/testdata/game"))); err != nil {
		t.Fatal(err)
	}
	put(t, filepath.Join(game, "project.godot"), "config_version=5\n")
	return game
}

// skipImport spares a project that has nothing to import the seconds that the editor takes to start.
func skipImport(t *testing.T, project string) {
	t.Helper()
	put(t, filepath.Join(project, ".godot", ".gdignore"), "")
}

func TestACapsuleThatListensToEventsIsMeasured(t *testing.T) {
	t.Parallel()
	game := addonsGame(t)
	skipImport(t, game)
	rounded := strings.NewReplacer(
		"floor_snap_length = 8.0", "",
		"RectangleShape2D\" id=\"box\"]\nsize = Vector2(24, 32)", "CapsuleShape2D\" id=\"box\"]\nradius = 12.0\nheight = 32.0",
	)
	put(t, filepath.Join(game, "round.tscn"), rounded.Replace(textOf(t, filepath.Join(game, "fancy.tscn"))))
	round, err := measureGame(t, filepath.Join(game, "round.tscn"))
	if err != nil {
		t.Fatal(err)
	}
	expectAll(t, strings.Join(round.Unmodelled, "\n"), "jump buffer", "wall slide", "CapsuleShape2D", "floor_snap_length is 1, .* set it to 6")
	if round.Margin < 6 || round.Player.JumpSpeed != 400 {
		t.Errorf("a capsule needs a wide margin, and its events must arrive:\n%s", round.TOML())
	}

}

func TestASceneThatCannotBeMeasuredSaysWhy(t *testing.T) {
	t.Parallel()
	program := testenv.Tool(t, "GODOT", "godot")
	game := addonsGame(t)
	skipImport(t, game)
	for _, c := range []struct{ scene, jump, want string }{
		{"sprite.tscn", "ui_accept", "has no CharacterBody2D"},
		{"plain.tscn", "leap", `no input action "leap" for jump`},
		{"plain.tscn", "ui_cancel", "does not rise"},
	} {
		_, err := Run(t.Context(), Options{Godot: program, Scene: filepath.Join(game, c.scene), Actions: map[string]string{"jump": c.jump}})
		if err == nil {
			t.Fatalf("%s with %s: no error", c.scene, c.jump)
		}
		expectAll(t, err.Error(), c.scene+": .*"+c.want+".*\nhint: ")
	}
}
