package calibrate

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func expectAll(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("want %q in:\n%s", pattern, text)
		}
	}
}

// The addon's bot is tested with these same players, in export/godot.
func TestThePlayersOfTheAddonsGame(t *testing.T) {
	t.Parallel()
	program, game := testenv.Tool(t, "GODOT", "godot"), t.TempDir()
	if err := os.CopyFS(game, os.DirFS(filepath.Join(testenv.Root(t), "export/godot/testdata/game"))); err != nil {
		t.Fatal(err)
	}
	put(t, filepath.Join(game, "project.godot"), "config_version=5\n")
	measure := func(scene string) *Profile {
		profile, err := Run(t.Context(), Options{Godot: program, Scene: filepath.Join(game, scene)})
		if err != nil {
			t.Fatal(err)
		}
		return profile
	}
	for scene, want := range map[string]level.Player{"plain.tscn": level.DefaultPlayer(), "nimble.tscn": testworld.Nimble()} {
		got := measure(scene)
		if diff := cmp.Diff(want, got.Player); diff != "" || got.Margin != 1 || len(got.Unmodelled) > 0 {
			t.Errorf("%s: %s%s", scene, diff, got.TOML())
		}
	}

	rounded := strings.NewReplacer(
		"floor_snap_length = 8.0", "",
		"RectangleShape2D\" id=\"box\"]\nsize = Vector2(24, 32)", "CapsuleShape2D\" id=\"box\"]\nradius = 12.0\nheight = 32.0",
	)
	put(t, filepath.Join(game, "round.tscn"), rounded.Replace(textOf(t, filepath.Join(game, "fancy.tscn"))))
	round := measure("round.tscn")
	expectAll(t, strings.Join(round.Unmodelled, "\n"), "jump buffer", "wall slide", "CapsuleShape2D", "floor_snap_length is 1, .* set it to 6")
	if round.Margin < 6 || round.Player.JumpSpeed != 400 {
		t.Errorf("a capsule needs a wide margin, and its events must arrive:\n%s", round.TOML())
	}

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
