package levelgen_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// randomPieces adds three set pieces and some limits to a random config.
func randomPieces(seed uint64) levelgen.Config {
	cfg, r := randomConfig(seed), rand.New(rand.NewPCG(seed, 3))
	sometimes := func(low, high float64) float64 {
		return math.Round((low+r.Float64()*(high-low))*100) / 100 * float64(r.IntN(3)/2)
	}
	p := &cfg.Pieces
	counts := []*float64{
		&p.JumpGates, &p.SpeedGates, &p.AirJumpGates, &p.GravityGates, &p.KeyGates, &p.Relics, &p.Fires,
		&p.Ferries, &p.Lifts, &p.Crushers, &p.Saws, &p.Patrols, &p.Guards,
	}
	for range 3 {
		*counts[r.IntN(len(counts))]++
	}
	cfg.Limits = levelgen.Limits{Time: sometimes(1, 2), Pursuer: sometimes(0.1, 1), Health: int(sometimes(1, 6)), Fatigue: sometimes(0, 0.12), Stamina: 2 + sometimes(0, 20)}
	if p.Fires > 0 {
		cfg.Limits.Health += 2
	}
	return cfg
}

// followHint applies a refusal's first value, and reports whether that was one of the level's sizes.
func followHint(t *testing.T, cfg *levelgen.Config, refusal *level.Error) (resized bool) {
	t.Helper()
	hint := regexp.MustCompile(`^set (\w+\.\w+) to (\d+)`).FindStringSubmatch(refusal.Hint)
	if hint == nil {
		t.Fatalf("no value is offered: %v", refusal)
	}
	value, _ := strconv.ParseFloat(hint[2], 64)
	switch hint[1] {
	case "level.length":
		cfg.Level.Length, resized = value, true
	case "level.height":
		cfg.Level.Height, resized = value, true
	case "level.tile_size":
		cfg.Level.TileSize = int(value)
	case "proof.slack":
		cfg.Proof.Slack = new(int(value))
	case "limits.health":
		cfg.Limits.Health = int(value)
	default:
		pieces := reflect.ValueOf(&cfg.Pieces).Elem()
		for field := range pieces.Type().Fields() {
			if "pieces."+field.Tag.Get("json") == hint[1] {
				pieces.FieldByIndex(field.Index).SetFloat(value)
			}
		}
	}
	return resized
}

func TestRandomConfigsWithPiecesGenerate(t *testing.T) {
	t.Parallel()
	count, resized, refused := testenv.Count(5, 100), 0, uint64(0)
	for seed := range count {
		cfg := randomPieces(seed)
		// Each refusal must be cured by its own hint, so no key is refused twice.
		for seen := map[string]bool{}; ; {
			_, err := levelgen.Generate(t.Context(), cfg, seed)
			refusal, ok := errors.AsType[*level.Error](err)
			if !ok || seen[refusal.Key] {
				if err != nil {
					t.Errorf("config %d: %v", seed, err)
				}
				break
			}
			if seen[refusal.Key] = true; followHint(t, &cfg, refusal) {
				resized++
			} else {
				refused++
				t.Logf("config %d: %v", seed, err)
			}
		}
	}
	t.Logf("of %d configs, %d were asked for more room and %d for something else", count, resized, refused)
	if refused > 1+count*5/100 {
		t.Errorf("%d of %d configs were refused for more than room, want at most 5%%", refused, count)
	}
}
