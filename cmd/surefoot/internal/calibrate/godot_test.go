package calibrate

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// newGame copies the test's project, gives its player some habits, and returns the player's scene.
func newGame(t *testing.T, habits ...string) string {
	dir := filepath.Join(t.TempDir(), "game")
	if err := os.CopyFS(dir, os.DirFS("testdata/game")); err != nil {
		t.Fatal(err)
	}
	skipImport(t, dir)
	scene := filepath.Join(dir, "player.tscn")
	put(t, scene, strings.Replace(textOf(t, scene), "Array()", `Array("`+strings.Join(habits, `", "`)+`")`, 1))
	return scene
}

func measureGame(t *testing.T, scene string) (*Profile, error) {
	return Run(t.Context(), Options{Godot: testenv.Tool(t, "GODOT", "godot"), Scene: scene})
}

func TestHabitsAreFittedOrNamed(t *testing.T) {
	t.Parallel()
	const weak = "an air jump weaker than the first"
	for i, c := range []struct {
		habits    string
		leavesOut []string
		holds     func(*Profile) bool
	}{
		// It falls a tick sooner than the model, which is 3 px of running, and it may snag on the corner.
		{"gravity on the ground, coyote time, air jump, cut, buffer", []string{"jump buffer"}, func(p *Profile) bool {
			return p.Player.AirJumps == 1 && p.Player.CoyoteTicks == 6 && p.Player.JumpCut == 0.5 && p.Margin >= 4
		}},
		{"weak air jump", []string{weak}, func(p *Profile) bool { return p.Player.AirJumps == 0 && p.Margin == 1 }},
		{"heavy after a jump", []string{"a fall from a ledge unlike the profile's"}, func(p *Profile) bool {
			return math.Abs(p.Player.FallGravity-1800) < 5 && slices.Equal(p.Uncovered, []string{ledgeFall}) && !strings.Contains(p.Summary(), "covers it")
		}},
		{"wall slide, wall jump, heavy when let go", []string{shortHop, "wall jump", "wall slide"}, func(p *Profile) bool { return p.Player.JumpCut == 1 }},
		{"feeble air jump", []string{weak}, func(p *Profile) bool { return p.Player.AirJumps == 0 && p.Player.CoyoteTicks == 0 }},
		{"air jump after a jump", []string{"an air jump"}, func(p *Profile) bool { return p.Player.AirJumps == 0 }},
		{"slow in the air", []string{"a faster run"}, func(p *Profile) bool { return p.Player.RunSpeed < 147 && p.Player.RunSpeed > 141 }},
		{"ledge grab, step up", []string{"ledge grab", "step up"}, func(p *Profile) bool { return len(p.Uncovered) == 0 }},
		{"stretch", []string{"a smaller body"}, func(p *Profile) bool { return p.Player.Height >= 30 }},
		{"no slopes", []string{"ground steeper than 14 degrees"}, func(p *Profile) bool { return p.Player.MaxSlope == 14 }},
	} {
		if uint64(i) >= testenv.Count(1, 100) {
			break
		}
		t.Run(c.habits, func(t *testing.T) {
			t.Parallel()
			p, err := measureGame(t, newGame(t, strings.Split(c.habits, ", ")...))
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(p.Player.LeavesOut, c.leavesOut) || !c.holds(p) || p.Player.JumpSpeed > 420.1 || p.Player.Gravity != 1200 {
				t.Errorf("got\n%s", p.TOML())
			}
		})
	}
}

func TestAControllerThatNoProfileFitsIsRefused(t *testing.T) {
	t.Parallel()
	_, err := measureGame(t, newGame(t, "low when running"))
	if err == nil || !strings.Contains(err.Error(), "in a standing jump, the controller goes 27") {
		t.Errorf("got %v", err)
	}
}

func TestInputsThatWereNeverPressedAreNamed(t *testing.T) {
	t.Parallel()
	scene := newGame(t)
	add := func(name, text string) {
		path := filepath.Join(filepath.Dir(scene), name)
		old, _ := os.ReadFile(path) // it may be new
		put(t, path, string(old)+text)
	}
	add("project.godot", "\n[input]\n\n")
	for _, action := range []string{"dash", "ui_accept", "ui_cancel"} {
		add("project.godot", action+"={\"deadzone\": 0.5, \"events\": []}\n")
	}
	add("player.gd", `

const CROUCH := &"ui_down"
# "ui_home" is not used any more.


func _enter_tree() -> void:
	if not InputMap.has_action("roll"):
		InputMap.add_action("roll")


func is_sprinting() -> bool:
	return Input.is_key_pressed(KEY_SHIFT)
`)
	add("things/ladder.gd", "extends Area2D\nvar climbs := Input.is_action_pressed(\"ui_up\")\nvar sound := \"ui_select\"\n")
	add("addons/surefoot/bot.gd", "extends Node\nvar ends := Input.is_action_pressed(\"ui_end\")\n")
	p, err := measureGame(t, scene)
	if err != nil {
		t.Fatal(err)
	}
	want := level.DefaultPlayer()
	want.Width, want.Height, want.RunSpeed, want.JumpSpeed, want.Gravity = 14, 24, 180, 420, 1200
	want.LeavesOut = []string{"keys that player.gd reads", "dash", "roll", "ui_cancel", "ui_down", "ui_up"}
	if diff := cmp.Diff(want, p.Player); diff != "" {
		t.Error(diff)
	}
}
