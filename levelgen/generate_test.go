package levelgen_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var presets = []string{"hills", "caves", "ruins", "sky", "meadow"}

func preset(tb testing.TB, name string) levelgen.Config {
	tb.Helper()
	cfg, err := levelgen.Preset(name)
	if err != nil {
		tb.Fatal(err)
	}
	return cfg
}

func generate(tb testing.TB, cfg levelgen.Config, seed uint64) *cert.File {
	tb.Helper()
	f, err := levelgen.Generate(tb.Context(), cfg, seed)
	if err != nil {
		tb.Fatalf("%s, seed %d: %v", cfg.Level.Name, seed, err)
	}
	return f
}

func TestPresetsGenerateAndVerify(t *testing.T) {
	t.Parallel()
	for _, name := range presets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cfg := preset(t, name)
			var jumps, sloped int
			for seed := range testenv.Count(30, 1000) {
				f := generate(t, cfg, seed)
				established, err := certify.Verify(t.Context(), f)
				if err != nil || !slices.Equal(established.Claims, []string{"reach", "headroom"}) {
					t.Fatalf("seed %d: %v, %v", seed, established, err)
				}
				w := worldOf(t, f)
				for _, s := range runningJumpsOf(f) {
					jumps++
					run := enter(t, w, &s, s.Entry.X0)
					run.Play([]cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: s.Window.X0}})
					if w.Pieces[run.Piece].Slope != 0 {
						sloped++
					}
				}
				if count := len(challengesOf(f)); count < 10 {
					t.Errorf("seed %d has %d challenges, want 10", seed, count)
				}
				if seed < testenv.Count(10, 100) {
					holdingRightPassesNone(t, f)
				}
			}
			if (name == "hills" || name == "caves") && sloped*10 < jumps*3 || name == "ruins" && sloped > 0 {
				t.Errorf("%d of %d running jumps are on slopes", sloped, jumps)
			}
		})
	}
}

func TestPlayingThePhasesInOrderWins(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for _, name := range presets {
		for seed := range testenv.Count(10, 25) {
			f := generate(t, preset(t, name), seed)
			established, _ := certify.Verify(t.Context(), f)
			slack := f.Certificate.Slack
			for _, delay := range []func() int{nil, func() int { return slack }, func() int { return random.IntN(slack + 1) }} {
				run := replay.New(worldOf(t, f))
				run.Delay = delay
				for _, s := range f.Certificate.Segments {
					run.Play(s.Phases)
				}
				if run.Outcome != physics.Won || run.Ticks > established.Ticks {
					t.Errorf("%s: outcome %d after %d ticks, want a win within %d", f.Level.Name, run.Outcome, run.Ticks, established.Ticks)
				}
			}
		}
	}
}

// roundingOf returns the ticks by which whole tiles may move a window either way.
func roundingOf(cfg levelgen.Config) float64 {
	return float64(cfg.Level.TileSize*cfg.Player.TickRate) / cfg.Player.RunSpeed / 2
}

func TestDifficultyNarrowsTheWindows(t *testing.T) {
	t.Parallel()
	median := func(values []float64) float64 { slices.Sort(values); return values[len(values)/2] }
	for _, name := range presets {
		var claimed, played [3]float64
		for i := range 3 {
			cfg := preset(t, name)
			cfg.Level.Difficulty = []float64{float64(i) / 2}
			var claims, plays []float64
			for seed := range testenv.Count(8, 24) {
				f := generate(t, cfg, seed)
				w := worldOf(t, f)
				for _, s := range runningJumpsOf(f) {
					claims, plays = append(claims, s.Window.Ticks), append(plays, trueWindow(t, w, &s))
				}
			}
			claimed[i], played[i] = median(claims), median(plays)
		}
		t.Logf("%s at difficulty 0, 0.5 and 1: claimed %v ticks, played %v", name, claimed, played)
		const slack = 4
		rounding := roundingOf(preset(t, name))
		for _, m := range [][3]float64{claimed, played} {
			if m[2] > slack+3+rounding || m[0] < 2*(slack+3) || m[1] <= m[2] || m[1] >= m[0] {
				t.Errorf("%s: median windows at difficulty 0, 0.5 and 1 are %v ticks", name, m)
			}
		}
	}
}

func TestNoJumpIsNarrowedToFitTheLength(t *testing.T) {
	t.Parallel()
	// Groups end at the goal and, in an arena, at each room.
	for _, name := range append([]string{"arena"}, presets...) {
		cfg := preset(t, name)
		cfg.Level.Difficulty = []float64{0}
		for seed := range testenv.Count(20, 40) {
			for _, s := range challengesOf(generate(t, cfg, seed)) {
				if s.Window.Ticks > 0 && s.Window.Ticks < 12-roundingOf(cfg) {
					t.Errorf("%s, seed %d: the %s at x = %v has a window of %v ticks, want 12 or more", name, seed, s.Name, s.Window.X0, s.Window.Ticks)
				}
			}
		}
	}
}

func TestDifficultyListIsSpreadAlongTheLevel(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "hills")
	cfg.Level.Difficulty, cfg.Level.Length = []float64{0, 1, 0}, 20_000
	challenges := runningJumpsOf(generate(t, cfg, 1))
	near := func(i int) float64 {
		return (challenges[i-1].Window.Ticks + challenges[i].Window.Ticks + challenges[i+1].Window.Ticks) / 3
	}
	first, middle, last := near(1), near(len(challenges)/2), near(len(challenges)-2)
	if middle > 9 || first < 11 || last < 11 {
		t.Errorf("windows are %v, %v and %v ticks, want wide, narrow and wide", first, middle, last)
	}
}

func TestZeroWeightTurnsAKindOff(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		weights levelgen.Weights
		looks   []string
	}{
		{levelgen.Weights{Avoid: 1, Spikes: 1, Enemies: 1}, []string{"ground", "spikes"}},
		{levelgen.Weights{Attack: 1, Spikes: 1, Enemies: 1}, []string{"enemy", "ground"}},
		{levelgen.Weights{Avoid: 1, Attack: 1, Blocks: 1, Jewels: 1}, []string{"block", "ground", "jewel"}},
		{levelgen.Weights{}, []string{"ground"}},
	} {
		cfg := preset(t, "hills")
		cfg.Challenges, cfg.Level.Items, cfg.Level.SideRoutes = c.weights, 0, 0
		var looks []string
		for _, shape := range generate(t, cfg, 3).Level.Shapes {
			looks = append(looks, shape.Look)
			if shape.Kind == level.Target && !shape.Required {
				t.Errorf("%s is not required", shape.ID)
			}
		}
		if slices.Sort(looks); !slices.Equal(slices.Compact(looks), c.looks) {
			t.Errorf("weights %+v give %v, want %v", c.weights, looks, c.looks)
		}
	}
}

type waves float64

func (w waves) Eval2(x, y float64) float64 { return float64(w) * math.Sin(3*x+y) }

func TestAnyNoiseSourceShapesTheTerrain(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "caves")
	builtIn := generate(t, cfg, 5)
	if !reflect.DeepEqual(builtIn, generate(t, cfg, 5)) {
		t.Error("one seed gave two levels")
	}
	// A source that breaks its range must not break the level.
	for _, source := range []waves{1, 1e300, waves(math.NaN())} {
		cfg.Noise = source
		if reflect.DeepEqual(builtIn.Level.Shapes[0], generate(t, cfg, 5).Level.Shapes[0]) {
			t.Errorf("source %v left the ground as it was", source)
		}
	}
}

func TestAVeryLongCaveIsCutIntoShapes(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "caves")
	cfg.Level.Length, cfg.Challenges.Pits = level.MaxSize, 0
	ceilings := slices.DeleteFunc(generate(t, cfg, 1).Level.Shapes, func(s level.Shape) bool { return !s.Ceiling })
	if len(ceilings) < 2 {
		t.Errorf("the roof is %d shapes", len(ceilings))
	}
}
