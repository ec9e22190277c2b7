package config_test

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestMistakesInAPlayerHaveACauseAndAValueThatWorks(t *testing.T) {
	for _, c := range []struct {
		typed         string
		line          int
		cause, remedy string
	}{
		{"jump_speed = -450", 2, "Godot, whose y points down", "jump_speed = 450"},
		{"width = 9\ngravity = -1500.0", 3, "is negative", "gravity = 1500"},
		{"max_fall_speed = -600", 2, "is negative", "max_fall_speed = 600"},
		{"gravity = -9.81", 2, "other units", "gravity = 981"},
		{"acceleration = 0.5", 2, "other units", "acceleration = 1800"},
		{"width = 1\nheight = 2\nrun_speed = 7\njump_speed = 15\ngravity = -50", 5, "Unity's units", "width = 32, height = 64, run_speed = 224, jump_speed = 480, gravity = 1600"},
		{"run_speed = 5\njump_speed = 10", 3, "Unity's units", "run_speed = 160, jump_speed = 320"},
		{"tick_rate = 30\nwidth = 8\nrun_speed = 2\njump_speed = -5\ngravity = 0.5", 5, "px per tick", "run_speed = 60, jump_speed = 150, gravity = 450"},
		{"jump_speed = 500\ngravity = 25", 3, "on each tick", "gravity = 1500"},
		{"JUMP_VELOCITY = -350.0", 2, "calls that jump_speed", "jump_speed = 350"},
		{"SPEED = 130.0", 2, "calls that run_speed", "run_speed = 130"},
		{"maxFallSpeed = 700", 2, "calls that max_fall_speed", "max_fall_speed = 700"},
		{"friction = 0.5", 2, "calls that braking", "braking = 1800"},
		{"floor_max_angle = 0.872665", 2, "degrees", "max_slope = 50"},
		{"gravity = 2000\njump_height = 40", 3, "speed and the gravity", "jump_speed = 400"},
		{"jump_height = 50\njump_time_to_peak = 0.5", 2, "speed and the gravity", "jump_speed = 200 and gravity = 400"},
		{"time_to_apex = 0.5", 2, "speed and the gravity", "jump_speed = 490"},
		{"gravity_scale = 2", 2, "given whole", "gravity = 1960"},
		{"tick_rate = 50\ncoyote_time = 0.15", 3, "ticks", "coyote_ticks = 7"},
		{"coyote_ticks = 0.1", 2, "seconds", "coyote_ticks = 6"},
		{"double_jump = true", 2, "counted", "air_jumps = 1"},
		{"dash_speed = 900", 2, "no dash", `leaves_out = ["dash"]`},
		{"tick_rate = 0.016667", 2, "length of a tick", "tick_rate = 60"},
		{"jump_cut = .25f;", 2, "as a script writes it", "jump_cut = 0.25"},
		{"@export var gravity: float = 900.0", 2, "line of a script", "gravity = 900.0"},
	} {
		_, err := read("[player]\n" + c.typed)
		fault, ok := errors.AsType[*level.Error](err)
		if !ok || fault.File != "test.toml" || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) || !strings.Contains(fault.Hint, c.remedy) {
			t.Errorf("%q: got %v", c.typed, err)
		}
		if _, err := read("[player]\n" + strings.NewReplacer(", ", "\n", " and ", "\n").Replace(c.remedy)); err != nil {
			t.Errorf("%q: the remedy gives %v", c.typed, err)
		}
	}
}

func TestTheSpeedForAJumpHeightRisesThatHigh(t *testing.T) {
	for _, preset := range []string{"godot", "unity"} {
		base := "[player]\npreset = '" + preset + "'\n"
		_, err := read(base + "jump_height = 100")
		cfg, err := read(base + regexp.MustCompile(`or (jump_speed = \S+) to rise`).FindStringSubmatch(err.Error())[1])
		p, rise := cfg.Player, 0.0
		speed, tick := p.JumpSpeed, 1/float64(p.TickRate)
		if p.GravityOnJumpTick {
			speed -= p.Gravity * tick
		}
		for ; speed > 0; speed -= p.Gravity * tick {
			rise += speed * tick
		}
		if err != nil || math.Abs(rise-100) > 0.1 {
			t.Errorf("%s rises %g px: %v", preset, rise, err)
		}
	}
}

func TestDecimalCommasAreNamedInAFileAndASetting(t *testing.T) {
	for setting, want := range map[string]string{
		"player.jump_cut=0,5":         "write 0.5",
		"level.difficulty=0,1":        "write 0.1",
		`level.rest="0,25"`:           "write 0.25",
		"level.length=6,400":          "write 6.400 or 6400",
		"level.difficulty=[0,2, 0,9]": "write [0.2, 0.9]",
	} {
		_, inFile := read(setting + " # mine")
		var stack config.Stack
		var cfg levelgen.Config
		inFlag := errors.Join(stack.AddSetting(setting), stack.Decode(&cfg, ""))
		if inFlag == nil {
			inFlag = stack.Place(cfg.Validate())
		}
		for place, err := range map[string]error{"test.toml:1:": inFile, "--set " + setting: inFlag} {
			if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), "comma") || !strings.HasSuffix(err.Error(), want) {
				t.Errorf("%s: got %v", setting, err)
			}
		}
	}
}

func TestOddPlayersThatCanBeMeantAreAccepted(t *testing.T) {
	for _, text := range []string{
		"run_speed = 8\njump_speed = 12\ngravity = 29.4\nwidth = 0.8\nheight = 1.8\n[proof]\nmargin = 0.05",
		"run_speed = 30\njump_speed = 40\ngravity = 80\nwidth = 3\nheight = 4",
		"jump_speed = 120\ngravity = 20",
		"jump_speed = 0\ngravity = 30\nrun_speed = 10",
		"jump_speed = 10",
		"[level]\ndifficulty = [0,1]",
	} {
		if _, err := read("[player]\n" + text); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}
