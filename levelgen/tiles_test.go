package levelgen_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// onTiles puts a config on tiles from the ranges that docs/generator.md states, and leaves its size to the player's needs.
func onTiles(cfg levelgen.Config, seed uint64) levelgen.Config {
	r := rand.New(rand.NewPCG(seed, 4))
	rise := cfg.Player.JumpSpeed * cfg.Player.JumpSpeed / 2 / cfg.Player.Gravity
	cfg.Level.TileSize = int(rise * (0.12 + 0.38*r.Float64()))
	cfg.Level.Slopes = [][]levelgen.Slope{nil, {levelgen.Gentle}, {levelgen.Steep}, {levelgen.Steep, levelgen.Gentle}}[r.IntN(4)]
	cfg.Level.Length, cfg.Level.Height, cfg.Level.Rooms = 0, 0, 2+r.IntN(5)
	return cfg
}

// checkTiles holds a level to its grid, and returns how many of its tiles are sloped, on floors and on ceilings.
func checkTiles(t *testing.T, cfg *levelgen.Config, l *level.Level) (floors, ceilings int) {
	t.Helper()
	grid, holds := tiles.Of(l)
	if grid == nil || l.TileSize != cfg.Level.TileSize {
		t.Fatalf("%s has the tile size %d", l.Name, l.TileSize)
	}
	isOn := func(v float64) bool { return math.Mod(v, grid.Size) == 0 }
	for i, s := range l.Shapes {
		r := s.Bounds()
		isStill := s.Motion == nil
		hasCells := isStill && (s.Kind == level.OneWay || s.Kind == level.Ladder || s.Look == "spikes" || s.Look == "lava")
		if isStill && s.Kind == level.Solid && !holds[i] || hasCells && !(isOn(r.X0) && isOn(r.X1)) || isStill && s.Kind == level.OneWay && !isOn(r.Y1) {
			t.Errorf("%s: %s is off the grid of %d: %v", l.Name, s.ID, l.TileSize, s.Points)
		}
	}
	for column := range grid.Columns {
		for row := range grid.Rows {
			tile := grid.At(column, row).Tile
			slope := levelgen.Gentle
			if tile.Left+tile.Right == 2 {
				slope = levelgen.Steep
			}
			switch {
			case tile == tiles.Empty || tile == tiles.Full:
			case !tile.IsSloped() || !slices.Contains(cfg.Level.Slopes, slope):
				t.Fatalf("%s has the tile %v at %d, %d, with the slopes %v", l.Name, tile, column, row, cfg.Level.Slopes)
			case tile.Hangs:
				ceilings++
			default:
				floors++
			}
		}
	}
	return floors, ceilings
}

func TestEveryPresetLiesOnTiles(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hills", "caves", "ruins", "sky", "quest", "clockwork", "arena"} {
		for seed := range testenv.Count(4, 100) {
			cfg := preset(t, name)
			cfg.Level.TileSize, cfg.Level.Length, cfg.Level.Height = []int{32, 21, 16, 40}[seed%4], 0, 0
			f, err := levelgen.Generate(t.Context(), cfg, seed)
			if err != nil {
				t.Errorf("%s, seed %d: %v", name, seed, err)
				continue
			}
			floors, ceilings := checkTiles(t, &cfg, &f.Level)
			if (floors > 0) != (name == "hills" || name == "caves") || name == "caves" && ceilings == 0 {
				t.Errorf("%s has %d slope tiles on floors, and %d on ceilings", f.Level.Name, floors, ceilings)
			}
		}
	}
}

func TestRandomPlayersGenerateOnRandomTiles(t *testing.T) {
	t.Parallel()
	count, refused := testenv.Count(60, 1000), uint64(0)
	for seed := range count {
		cfg := randomConfig(seed)
		if seed%10 == 0 {
			cfg = randomPieces(seed)
		}
		cfg = onTiles(cfg, seed)
		f, err := levelgen.Generate(t.Context(), cfg, seed)
		if refusal, ok := errors.AsType[*level.Error](err); ok && refusal.Hint != "" && refusal.Key != "level.shapes" {
			refused++
			t.Logf("config %d: %v", seed, err)
		} else if err != nil {
			t.Errorf("config %d: %v", seed, err)
		} else {
			checkTiles(t, &cfg, &f.Level)
		}
	}
	t.Logf("%d of %d refused", refused, count)
	if refused > count*5/100 {
		t.Errorf("%d of %d configs were refused, want at most 5%%", refused, count)
	}
}

func TestPacksLieOnTiles(t *testing.T) {
	t.Parallel()
	for seed, name := range presets {
		cfg := preset(t, name)
		cfg.Level.TileSize, cfg.Endless.Grades, cfg.Endless.Variants, cfg.Pieces.Ferries = 24, 2, 2, 0.5
		pack := generate(t, cfg, uint64(seed))
		checkTiles(t, &cfg, &pack.Level)
		for i := range pack.Chunks {
			checkTiles(t, &cfg, &pack.Chunks[i].Level)
		}
	}
}

func TestPlansAreRoundedToTiles(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Count(4, 100) {
		cfg := preset(t, presets[seed%4])
		cfg.Level.TileSize, cfg.Level.Height = []int{32, 21, 16}[seed%3], 0
		plan, err := levelgen.ReadPlan(strings.NewReader(randomPlan(seed+8, &cfg.Player)), "random.toml")
		if err != nil {
			t.Fatal(err)
		}
		plan.Config = cfg
		b, err := levelgen.Design(t.Context(), plan, seed)
		if err == nil && b.Mended != nil {
			b, err = levelgen.Design(t.Context(), *b.Mended, seed)
		}
		if err != nil || len(b.Conflicts) > 0 {
			t.Errorf("plan %d: %v, %+v", seed, err, b)
			continue
		}
		checkTiles(t, &cfg, &b.File.Level)
	}
}

func TestOnlyARunIsEndlessOrPlanned(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "hills")
	cfg.Level.Layout = levelgen.Climb
	_, planned := levelgen.Design(t.Context(), levelgen.Plan{Config: cfg}, 1)
	cfg.Endless.Grades = 2
	_, endless := levelgen.Generate(t.Context(), cfg, 1)
	for _, err := range []error{planned, endless} {
		if refusal, ok := errors.AsType[*level.Error](err); !ok || refusal.Key != "level.layout" {
			t.Errorf("got %v, want level.layout refused", err)
		}
	}
}
