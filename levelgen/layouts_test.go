package levelgen_test

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var layoutPresets = []string{"tower", "mine", "citadel"}

// eachLayout runs a test for each preset that is not a run.
func eachLayout(t *testing.T, test func(t *testing.T, cfg levelgen.Config)) {
	t.Helper()
	t.Parallel()
	for _, name := range layoutPresets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, preset(t, name))
		})
	}
}

func configOf(t *testing.T, text string) levelgen.Config {
	t.Helper()
	cfg, err := levelgen.ReadConfig(strings.NewReader(text), "test.toml")
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func verified(t *testing.T, f *cert.File) certify.Established {
	t.Helper()
	established, err := certify.Verify(t.Context(), f)
	if err != nil {
		t.Fatalf("%s: %v", f.Level.Name, err)
	}
	return established
}

func TestLayoutsGenerateAndVerify(t *testing.T) {
	eachLayout(t, func(t *testing.T, cfg levelgen.Config) {
		for seed := range testenv.Count(6, 1000) {
			f := generate(t, cfg, seed)
			verified(t, f)
			floors, ceilings := checkTiles(t, &cfg, &f.Level)
			if isCave := cfg.Level.Style == levelgen.DoublySloped; (floors > 0) != isCave || (ceilings > 0) != isCave {
				t.Errorf("%s has %d slope tiles on floors, and %d on ceilings", f.Level.Name, floors, ceilings)
			}
			climb := f.Level.Goals[0].Y0 - f.Level.Start.Y
			if cfg.Level.Layout == levelgen.Climb && climb < f.Level.Height*0.8 || cfg.Level.Layout == levelgen.Descent && -climb < f.Level.Height*0.8 {
				t.Errorf("%s is %g px high, and its goal is %g px over its start", f.Level.Name, f.Level.Height, climb)
			}
			for i, s := range f.Certificate.Segments {
				if len(s.To) > 1 || len(s.To) == 1 && s.To[0] != i+1 {
					t.Fatalf("%s: segment %d does not lead to the next", f.Level.Name, i)
				}
			}
		}
		if first, again := generate(t, cfg, 1), generate(t, cfg, 1); !reflect.DeepEqual(first, again) {
			t.Error("one seed gave two levels")
		}
	})
}

func TestLayoutsStrandNobody(t *testing.T) {
	eachLayout(t, func(t *testing.T, cfg levelgen.Config) {
		count, undecided := testenv.Count(2, 200), uint64(0)
		for seed := range count {
			f := generate(t, cfg, seed)
			r, err := certify.Certify(t.Context(), f, certify.Options{Slack: f.Certificate.Slack, Margin: 1, Softlocks: true, DeadEnds: true, Items: true})
			if err != nil {
				t.Fatal(err)
			}
			for _, finding := range r.Findings {
				t.Logf("%s: %s", f.Level.Name, finding.Message)
				if finding.Kind != certify.Undecided {
					t.Fail()
				}
			}
			if len(r.Findings) > 0 {
				undecided++
			}
		}
		t.Logf("%d of %d levels have something undecided", undecided, count)
		if undecided > count/20 {
			t.Fail()
		}
	})
}

func TestACitadelsLocksAreNeededAndPassedFirst(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Count(4, 100) {
		f := generate(t, preset(t, "citadel"), seed)
		var keys []string
		for _, s := range f.Level.Shapes {
			if s.Look == "key" || s.Effect != nil {
				keys = append(keys, s.ID)
			}
		}
		needed := verified(t, f).Needed
		if len(keys) < 2 || !slices.Equal(slices.Sorted(slices.Values(keys)), slices.Sorted(slices.Values(needed))) {
			t.Errorf("%s has %v, and needs %v", f.Level.Name, keys, needed)
		}
		// The route comes back to ground that it has been on, between taking a key and using it.
		segments := f.Certificate.Segments
		for _, gate := range f.Certificate.Gates {
			taken := slices.IndexFunc(segments, func(s cert.Segment) bool { return slices.Contains(s.Takes, gate.Needs) })
			comesBack := slices.ContainsFunc(segments[taken+2:gate.Node+1], func(later cert.Segment) bool {
				return slices.ContainsFunc(segments[:taken], func(earlier cert.Segment) bool {
					return earlier.Exit.Y0 == later.Exit.Y0 && max(earlier.Exit.X0-later.Exit.X1, later.Exit.X0-earlier.Exit.X1) < 64
				})
			})
			if !comesBack {
				t.Errorf("%s: the route does not come back with %s", f.Level.Name, gate.Needs)
			}
		}
	}
}

func TestLayoutsSuitRandomPlayersAndTiles(t *testing.T) {
	eachLayout(t, func(t *testing.T, cfg levelgen.Config) {
		count, refused, wingless := testenv.Count(5, 200), uint64(0), 0
		for seed := range count {
			random := onTiles(randomConfig(seed), seed)
			cfg.Player, cfg.Proof, cfg.Level.TileSize, cfg.Level.Slopes = random.Player, random.Proof, random.Level.TileSize, random.Level.Slopes
			f, err := levelgen.Generate(t.Context(), cfg, seed)
			if refusal, ok := errors.AsType[*level.Error](err); ok && refusal.Hint != "" && refusal.Key != "level.shapes" {
				refused++
				t.Logf("player %d: %v", seed, err)
			} else if err != nil {
				t.Errorf("player %d: %v", seed, err)
			} else {
				verified(t, f)
				checkTiles(t, &cfg, &f.Level)
				if cfg.Pieces.AirJumpGates > 0 && !slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Effect != nil }) {
					wingless++
				}
			}
		}
		t.Logf("%d of %d refused, and %d have a key in place of wings", refused, count, wingless)
		if refused > count/20 {
			t.Fail()
		}
	})
}

func TestEveryStyleGoesWithEveryLayout(t *testing.T) {
	eachLayout(t, func(t *testing.T, cfg levelgen.Config) {
		cfg.Level.Rooms, cfg.Pieces = 6, levelgen.Pieces{}
		for i, style := range []levelgen.Style{levelgen.Flat, levelgen.Sloped, levelgen.DoublySloped, levelgen.Platforms} {
			for _, cfg.Level.TileSize = range []int{0, 24} {
				cfg.Level.Style = style
				if f := generate(t, cfg, uint64(i)); f.Level.TileSize != cfg.Level.TileSize {
					t.Errorf("%s has the tile size %d", style, f.Level.TileSize)
				}
			}
		}
	})
}

func TestLayoutsKeepToASizeAndToTheWeights(t *testing.T) {
	eachLayout(t, func(t *testing.T, cfg levelgen.Config) {
		cfg.Level.Length, cfg.Level.Height = 4000, 2600
		cfg.Challenges.Spikes, cfg.Challenges.Enemies, cfg.Challenges.Ladders, cfg.Level.Items = 0, 0, 0, 0
		cfg.Limits = levelgen.Limits{Time: 1.5, Health: 3}
		f := generate(t, cfg, 1)
		if l := &f.Level; l.Width != 4000 || l.Height != 2592 || l.TimeLimit == 0 || l.Health == nil {
			t.Errorf("it is %g by %g px, with the time limit %g and the health %v", l.Width, l.Height, l.TimeLimit, l.Health)
		}
		for _, s := range f.Level.Shapes {
			if slices.Contains([]string{"spikes", "enemy", "ladder", "coin"}, s.Look) {
				t.Fatalf("it has %s", s.ID)
			}
		}
	})
}

func TestSetPiecesGoInClimbsAndDescents(t *testing.T) {
	t.Parallel()
	for key, look := range map[string]string{
		"jump_gates": "boots", "speed_gates": "bolt", "air_jump_gates": "wings", "gravity_gates": "feather", "key_gates": "door", "relics": "relic",
		"fires": "fire", "ferries": "ferry", "lifts": "lift", "crushers": "crusher", "saws": "saw", "patrols": "", "guards": "guard", "balls": "ball",
		"rallies": "console", "duels": "console", "skirmishes": "console",
	} {
		for _, name := range []string{"tower", "mine"} {
			cfg := configOf(t, fmt.Sprintf("preset = %q\nlevel.rooms = 2\nlimits.health = 2\npieces.%s = 1", name, key))
			for seed := range testenv.Count(1, 10) {
				f, err := levelgen.Generate(t.Context(), cfg, seed)
				if err != nil {
					t.Errorf("%s in %s, seed %d: %v", key, name, seed, err)
				} else if !slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Look == look || look == "" && s.Motion != nil }) {
					t.Errorf("%s has no %s", f.Level.Name, key)
				}
			}
		}
	}
}

func TestALayoutThatCannotBeMetIsRefusedWithAValueThatWorks(t *testing.T) {
	t.Parallel()
	remedy := regexp.MustCompile(`set (\S+) to ("?\w+"?)`)
	for _, text := range []string{
		"preset = 'tower'\nlevel.tile_size = 96",
		"preset = 'tower'\nlevel.length = 200",
		"preset = 'mine'\nlevel.height = 300",
		"preset = 'mine'\nlimits.pursuer = 0.5",
		"preset = 'citadel'\nlevel.rooms = 3",
		"preset = 'citadel'\nlevel.length = 900",
		"preset = 'citadel'\nlevel.height = 500",
		"preset = 'citadel'\npieces.ferries = 1",
	} {
		_, err := levelgen.Generate(t.Context(), configOf(t, text), 1)
		refusal, ok := errors.AsType[*level.Error](err)
		if !ok || !remedy.MatchString(refusal.Hint) {
			t.Errorf("%q gave %v", text, err)
			continue
		}
		offer := remedy.FindStringSubmatch(refusal.Hint)
		mended := strings.Split(text, "\n")[0] + "\n" + offer[1] + " = " + offer[2]
		if _, err := levelgen.Generate(t.Context(), configOf(t, mended), 1); err != nil {
			t.Errorf("%q gave the hint %q, and then %v", text, refusal.Hint, err)
		}
	}
}

func TestAnEasyLevelHasNoTightJumpUnderALowRoof(t *testing.T) {
	cfg, err := levelgen.Preset("mine")
	if err != nil {
		t.Fatal(err)
	}
	cfg.Level.Difficulty = []float64{0}
	roofs := 0
	for seed := range uint64(6) {
		c := generate(t, cfg, seed).Certificate
		for _, s := range c.Segments {
			if s.Name != "low roof" || s.Window.Ticks == 0 {
				continue
			}
			roofs++
			if s.Window.Ticks < 2*float64(c.Slack+1) {
				t.Errorf("seed %d: the window is %g ticks", seed, s.Window.Ticks)
			}
		}
	}
	if roofs == 0 {
		t.Error("no level has a low roof")
	}
}
