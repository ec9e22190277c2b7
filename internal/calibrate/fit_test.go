package calibrate

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// record plays a trial on the model, as the course script does in Godot.
func record(t *testing.T, p *level.Player, trial *trial) {
	w, err := worldOf(trial, p)
	if err != nil {
		t.Fatal(err)
	}
	s := w.Start
	for _, step := range trial.Steps {
		in := physics.ParseButtons(step.Hold)
		for n := 0; n < step.Ticks || step.Until != "" && n < 6*p.TickRate; n++ {
			w.Move(&s, in)
			trial.ticks = append(trial.ticks, tick{level.Point{X: physics.Pixels(s.X), Y: physics.Pixels(s.Y)}, in, s.Grounded()})
			if map[string]bool{"grounded": s.Grounded(), "airborne": !s.Grounded(), "landing": s.Y+3*s.VY < 0}[step.Until] {
				break
			}
		}
	}
}

func TestFitFindsEveryKey(t *testing.T) {
	for name, change := range map[string]func(*level.Player){
		"double jump": func(p *level.Player) { p.AirJumps, p.CoyoteTicks, p.JumpCut = 2, 7, 0 },
		"ice":         func(p *level.Player) { p.Acceleration, p.Braking, p.AirAcceleration, p.AirBraking = 250, 125, 640, 35 },
		"along":       func(p *level.Player) { p.SlopeSpeed, p.InheritSlopeSpeed = level.SlopeAlong, true },
		"horizontal":  func(p *level.Player) { p.SlopeSpeed, p.MaxSlope = level.SlopeHorizontal, 70 },
		"floating":    func(p *level.Player) { p.FallGravity, p.MaxFallSpeed, p.JumpCut = 600, 220, 0.62 },
		"small, fast": func(p *level.Player) {
			p.TickRate, p.Width, p.Height, p.RunSpeed, p.JumpSpeed = 120, 8, 12, 327.3, 467.6
		},
	} {
		want := level.DefaultPlayer()
		change(&want)
		f := fitter{course: newCourse(&want), player: level.DefaultPlayer()}
		f.player.TickRate, f.player.Width, f.player.Height, f.player.MaxSlope = want.TickRate, want.Width, want.Height, want.MaxSlope
		for _, trial := range f.all() {
			record(t, &want, trial)
		}
		if err := f.fit(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		profile := f.judge(&settings{Form: "RectangleShape2D", FloorSnap: 16})
		if profile.Error > 2*noise || len(profile.Unmodelled) > 0 {
			t.Errorf("%s:\n%s", name, profile.TOML())
		}
		profile.Unmodelled = []string{"a remark\n[level]\nof two lines"}
		cfg, err := levelgen.ReadConfig(bytes.NewReader(profile.TOML()), name)
		if diff := cmp.Diff(want, cfg.Player); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestRunRefuses(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"loose.tscn", "game/project.godot", "game/player.tscn", "game/player.gd"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	for scene, want := range map[string]string{
		"absent.tscn": "no such file", "loose.tscn": "project.godot", "game/player.gd": "not a scene", "game/player.tscn": "--godot",
	} {
		_, err := Run(t.Context(), Options{Godot: filepath.Join(dir, "no-godot"), Scene: filepath.Join(dir, scene)})
		if _, ok := errors.AsType[*level.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", scene, err, want)
		}
	}
}
