package calibrate

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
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
		for n := 0; n < step.Ticks || step.Until != "" && n < patienceSeconds*p.TickRate; n++ {
			w.Move(&s, in)
			trial.Ticks = append(trial.Ticks, tick{level.Point{X: physics.Pixels(s.X), Y: physics.Pixels(s.Y)}, in, s.Grounded()})
			if map[string]bool{"grounded": s.Grounded(), "airborne": !s.Grounded(), "landing": s.Y+3*s.VY < 0}[step.Until] {
				break
			}
		}
	}
}

// fitterOfBox returns a fitter for a controller whose body is the player's box.
func fitterOfBox(p level.Player) *fitter {
	return newFitter(&settings{TickRate: p.TickRate, Form: "RectangleShape2D", Width: p.Width, Height: p.Height, FloorAngle: p.MaxSlope, FloorSnap: 64})
}

// measureModel calibrates a controller that is the model, with the numbers that it has for each trial.
func measureModel(t *testing.T, numbers func() level.Player) (*Profile, error) {
	f := fitterOfBox(numbers())
	profile, err := f.measure(func(trials []*trial) error {
		for _, trial := range trials {
			record(t, new(numbers()), trial)
		}
		return nil
	})
	if err == nil {
		profile.list(f.gaps, nil)
	}
	return profile, err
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
		profile, err := measureModel(t, func() level.Player { return want })
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if profile.Error > 2*noise || len(profile.Unmodelled) > 0 {
			t.Errorf("%s:\n%s", name, profile.TOML())
		}
		cfg, err := levelgen.ReadConfig(bytes.NewReader(profile.TOML()), name)
		if diff := cmp.Diff(want, cfg.Player); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

// A controller that is the model has nothing to leave out, so whatever is named is named wrongly.
func TestNoMoveIsNamedThatTheControllerLacks(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Count(12, 200) {
		random := rand.New(rand.NewPCG(seed, 1))
		between := func(low, high int) float64 { return float64(low + random.IntN(high-low)) }
		sometimes := func(value float64) float64 { return value * float64(random.IntN(2)) }
		want := level.DefaultPlayer()
		want.TickRate = []int{30, 50, 60, 120}[random.IntN(4)]
		want.Width, want.Height, want.RunSpeed = between(8, 40), between(12, 64), between(80, 400)
		want.JumpSpeed = between(200, 700)
		want.Gravity = math.Round(want.JumpSpeed * 100 / between(25, 60))
		want.Acceleration, want.Braking = sometimes(between(600, 3000)), sometimes(between(600, 3000))
		want.AirAcceleration, want.AirBraking = sometimes(between(400, 2000)), sometimes(between(100, 2000))
		want.FallGravity, want.MaxFallSpeed = sometimes(want.Gravity*1.5), sometimes(between(300, 900))
		want.JumpCut, want.CoyoteTicks, want.AirJumps = 1-sometimes(0.5), int(sometimes(between(1, 9))), int(sometimes(between(1, 3)))
		got, err := measureModel(t, func() level.Player { return want })
		if err != nil {
			t.Errorf("seed %d: %v", seed, err)
		} else if len(got.Unmodelled) > 0 || got.Margin > 1 || got.Player.AirJumps != want.AirJumps || got.Player.CoyoteTicks != want.CoyoteTicks {
			t.Errorf("seed %d: for %+v got\n%s", seed, want, got.TOML())
		}
	}
}

func TestAControllerThatLosesAnAirJumpInEachExamIsRefused(t *testing.T) {
	t.Parallel()
	tiring := level.DefaultPlayer()
	tiring.AirJumps = mostExams
	_, err := fitterOfBox(tiring).measure(func(trials []*trial) error {
		for _, trial := range trials {
			record(t, &tiring, trial)
		}
		tiring.AirJumps--
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "no steady rule") {
		t.Errorf("got %v", err)
	}
}

func TestLeavesOutStaysWithinItsLimits(t *testing.T) {
	p := Profile{Player: level.DefaultPlayer(), Margin: 1}
	odd := []string{"two\n[level]\nlines", " ", `a "quoted" \\ name]`, strings.Repeat("é", 300)}
	p.list([]gap{{"wall jump", "seen\ntwice"}}, append(odd, slices.Repeat([]string{"dash"}, 100)...))
	cfg, err := levelgen.ReadConfig(bytes.NewReader(p.TOML()), "")
	if got := cfg.Player.LeavesOut; err != nil || !slices.Equal(got, p.Player.LeavesOut) || got[3] != odd[2] || got[len(got)-1] != "42 more" {
		t.Errorf("got %q, %v", got, err)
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
