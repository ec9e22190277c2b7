package godot_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/calibrate"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestCalibrate(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for scene, want := range map[string]level.Player{"plain.tscn": level.DefaultPlayer(), "nimble.tscn": nimble()} {
		got := p.calibrate(scene)
		if diff := cmp.Diff(want, got.Player); diff != "" || got.Margin != 1 || len(got.Unmodelled) > 0 {
			t.Errorf("%s: %s%s", scene, diff, got.TOML())
		}
	}

	p.edit("fancy.tscn", "round.tscn", "floor_snap_length = 8.0", "")
	p.edit("round.tscn", "round.tscn", "RectangleShape2D\" id=\"box\"]\nsize = Vector2(24, 32)", "CapsuleShape2D\" id=\"box\"]\nradius = 12.0\nheight = 32.0")
	round := p.calibrate("round.tscn")
	expect(t, strings.Join(round.Unmodelled, "\n"), "jump buffer", "wall slide", "CapsuleShape2D", "floor_snap_length is 1, .* set it to 6")
	if round.Margin < 6 || round.Player.JumpSpeed != 400 {
		t.Errorf("a capsule needs a wide margin, and its events must arrive:\n%s", round.TOML())
	}

	for _, c := range []struct{ scene, jump, want string }{
		{"sprite.tscn", "ui_accept", "has no CharacterBody2D"},
		{"plain.tscn", "leap", `no input action "leap" for jump`},
		{"plain.tscn", "ui_cancel", "does not rise"},
	} {
		_, err := calibrate.Run(t.Context(), calibrate.Options{Godot: p.program, Scene: filepath.Join(p.dir, c.scene), Actions: map[string]string{"jump": c.jump}})
		if err == nil {
			t.Fatalf("%s with %s: no error", c.scene, c.jump)
		}
		expect(t, err.Error(), c.scene+": .*"+c.want+".*\nhint: ")
	}
}
