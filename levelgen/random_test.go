package levelgen_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// randomConfig draws from the ranges that docs/generator.md states.
func randomConfig(seed uint64) levelgen.Config {
	r := rand.New(rand.NewPCG(seed, 2))
	between := func(low, high float64) float64 { return math.Round((low+r.Float64()*(high-low))*100) / 100 }
	sometimes := func(low, high float64) float64 { return between(low, high) * float64(r.IntN(2)) }

	p := level.DefaultPlayer()
	p.TickRate = []int{30, 50, 60, 90, 120}[r.IntN(5)]
	p.Height = between(1, 90)
	p.Width = max(1, math.Round(p.Height*between(0.4, 1)))
	rise, seconds := between(max(40, 1.5*p.Height), 260), between(0.3, 0.55)
	p.JumpSpeed, p.Gravity = math.Round(2*rise/seconds), math.Round(2*rise/seconds/seconds)
	p.RunSpeed = math.Round(rise * between(1.2, 2.5) / seconds)
	p.Acceleration, p.Braking = sometimes(1.5, 10)*p.RunSpeed, sometimes(3, 10)*p.RunSpeed
	p.AirAcceleration, p.AirBraking = sometimes(1.5, 10)*p.RunSpeed, sometimes(1.5, 10)*p.RunSpeed
	p.FallGravity, p.MaxFallSpeed = sometimes(1, 2)*p.Gravity, sometimes(0.8, 2)*p.JumpSpeed
	p.JumpCut, p.BounceSpeed = 1-sometimes(0, 0.8), sometimes(0.4, 1)*p.JumpSpeed
	p.CoyoteTicks, p.AirJumps = r.IntN(2)*r.IntN(8), r.IntN(2)*r.IntN(2)
	p.MaxSlope = between(20, 60)
	p.SlopeSpeed = []level.SlopeSpeed{level.SlopeGodot, level.SlopeAlong, level.SlopeHorizontal}[r.IntN(3)]
	p.InheritSlopeSpeed, p.GravityOnJumpTick = r.IntN(4) == 0, r.IntN(4) == 0

	slack := r.IntN(p.TickRate/10 + 1)
	cfg := levelgen.Config{
		Player: p,
		Level: levelgen.Layout{
			Name:   "random",
			Style:  []levelgen.Style{levelgen.Flat, levelgen.Sloped, levelgen.DoublySloped, levelgen.Platforms}[r.IntN(4)],
			Length: math.Round(p.RunSpeed * between(8, 30)), Height: math.Round(p.Height + rise*between(5, 10)),
			Difficulty: []float64{between(0, 1), between(0, 1)}, Relief: between(0, 1), Steepness: between(0, 45),
			Rest: between(0, 1), Items: between(0, 1), SideRoutes: between(0, 1),
		},
		Challenges: levelgen.Weights{
			Avoid: between(0, 2), Attack: between(0, 2), Spikes: between(0, 2), Pits: between(0, 2), Blocks: between(0, 2),
			Enemies: between(0, 2), Jewels: between(0, 2), Platforms: between(0, 2),
		},
		Proof: levelgen.Proof{Slack: &slack, Margin: between(0, 2)},
	}
	cfg.Challenges.Ledges, cfg.Challenges.Ladders = between(0, 3)*float64(min(r.IntN(6), 1)), sometimes(0, 1)
	return cfg
}

func TestRandomConfigsGenerateOrAreRefused(t *testing.T) {
	t.Parallel()
	count, refused := testenv.Count(60, 1000), uint64(0)
	for seed := range count {
		cfg := randomConfig(seed)
		f, err := levelgen.Generate(t.Context(), cfg, seed)
		var refusal *level.Error
		switch {
		case errors.As(err, &refusal) && refusal.Hint != "" && refusal.Key != "level.shapes":
			refused++
			t.Logf("config %d: %v", seed, err)
		case err != nil:
			t.Errorf("config %d: %v", seed, err)
		default:
			if _, err := certify.Verify(t.Context(), f); err != nil {
				t.Errorf("config %d: %v", seed, err)
			}
			if len(challengesOf(f)) == 0 {
				t.Errorf("config %d: no challenges", seed)
			}
			holdingRightPassesNone(t, f)
		}
	}
	t.Logf("%d of %d refused", refused, count)
	if refused > count*5/100 {
		t.Errorf("%d of %d configs were refused, want at most 5%%", refused, count)
	}
}
