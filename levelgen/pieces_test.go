package levelgen_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// only returns a short level's config with these set pieces.
func only(t *testing.T, pieces levelgen.Pieces) levelgen.Config {
	t.Helper()
	cfg := preset(t, "ruins")
	cfg.Level.Length, cfg.Level.Height, cfg.Pieces = 4000, 900, pieces
	return cfg
}

// playOut plays a level's segments on a run, with random delays, and reports whether that wins.
func playOut(run *replay.Run, segments []cert.Segment, slack int, random *rand.Rand) bool {
	run.Delay = func() int { return random.IntN(slack + 1) }
	for _, s := range segments {
		run.Play(s.Phases)
	}
	return run.Outcome == physics.Won
}

func TestPiecePresetsGenerateAndVerify(t *testing.T) {
	t.Parallel()
	for name, claims := range map[string][]string{"quest": {"reach", "headroom", "health", "gates"}, "clockwork": {"reach", "headroom", "time"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cfg, random, orders := preset(t, name), rand.New(rand.NewPCG(1, 4)), map[string]bool{}
			count := testenv.Count(8, 1000)
			for seed := range count {
				// Generate has run the checker already. Some levels are checked again as the finished file.
				f := generate(t, cfg, seed)
				c := f.Certificate
				if seed%8 == 0 {
					if established, err := certify.Verify(t.Context(), f); err != nil || !slices.Equal(established.Claims, claims) {
						t.Fatalf("seed %d: %v, %v", seed, established, err)
					}
				}
				if run := replay.New(worldOf(t, f)); !playOut(run, c.Segments, c.Slack, random) || run.Ticks > c.Par {
					t.Errorf("seed %d: outcome %d after %d ticks, want a win within %d", seed, run.Outcome, run.Ticks, c.Par)
				}
				var order []string
				for _, s := range f.Level.Shapes {
					if s.Effect != nil || s.Motion != nil || s.Roams != nil || s.Key != "" || s.Look == "fire" || s.Look == "relic" {
						order = append(order, s.Look)
					}
				}
				orders[strings.Join(order, " ")] = true
				if poweredUp := slices.ContainsFunc(order, func(look string) bool { return look == "boots" || look == "bolt" || look == "wings" }); name == "quest" && (!poweredUp || len(c.Gates) < 3) {
					t.Errorf("seed %d has %d gates, and %v", seed, len(c.Gates), order)
				}
			}
			if uint64(len(orders)) < count*3/4 {
				t.Errorf("%d seeds gave only %d orders of pieces", count, len(orders))
			}
		})
	}
}

// Softlock-free covers every set of power-ups that a player may have, so also one who skipped some.
func TestPiecePresetsGenerateNoSoftlocks(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"quest", "clockwork"} {
		for seed := range testenv.Count(1, 5) {
			f := generate(t, preset(t, name), seed)
			r, err := certify.Certify(t.Context(), f, certify.Options{Slack: f.Certificate.Slack, Margin: f.Certificate.Margin, Softlocks: true, Items: true})
			if err != nil {
				t.Fatal(err)
			}
			if r.Verdict != cert.Proven || !slices.Contains(r.Claims, "softlock-free") || !slices.Contains(r.Claims, "items") {
				t.Errorf("%s is %s, and claims only %v: %+v", f.Level.Name, r.Verdict, r.Claims, r.Findings[:min(len(r.Findings), 1)])
			}
		}
	}
}

func TestAPlayerWhoSkipsAPrizeCanGoBackForIt(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 4))
	for seed := range uint64(3) {
		f := generate(t, preset(t, "quest"), seed)
		c := f.Certificate
		for _, gate := range c.Gates {
			taker := slices.IndexFunc(c.Segments, func(s cert.Segment) bool { return slices.Contains(s.Takes, gate.Needs) })
			if strings.HasPrefix(gate.Needs, "feather") {
				continue
			}
			run, s := replay.New(worldOf(t, f)), c.Segments[taker]
			playOut(run, c.Segments[:taker], c.Slack, random)
			run.Delay = nil
			// Run on under the prize as far as the gate, turn back, and edge into the entry.
			run.Play([]cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: s.Approach.X1 - f.Player.Width}, {Hold: "L", Until: cert.XAtMost, At: s.Entry.X1}, {Until: cert.Rest}})
			skipped := !run.Taken[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.ID == gate.Needs })]
			if !gate.Retry || !skipped || !playOut(run, c.Segments[taker:], c.Slack, random) {
				t.Errorf("seed %d, %s: retry %v, skipped %v, outcome %d", seed, gate.Needs, gate.Retry, skipped, run.Outcome)
			}
		}
	}
}

func TestRewardsAreNoLargerThanNeeded(t *testing.T) {
	t.Parallel()
	for seed, pieces := range []levelgen.Pieces{{JumpGates: 1}, {SpeedGates: 1}, {GravityGates: 1}} {
		cfg := only(t, pieces)
		cfg.Level.Difficulty = []float64{1}
		f := generate(t, cfg, uint64(seed))
		effect := f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Effect != nil })].Effect
		effect.JumpSpeed, effect.RunSpeed = effect.JumpSpeed*0.8, effect.RunSpeed*0.8
		if effect.GravityScale > 0 {
			effect.GravityScale = 1 - (1-effect.GravityScale)*0.8
		}
		// With a fifth less, the latest or the earliest run does not get over.
		c, passes := f.Certificate, 0
		for _, late := range []int{0, c.Slack} {
			run := replay.New(worldOf(t, f))
			run.Delay = func() int { return late }
			for _, s := range c.Segments[:c.Gates[0].Node+1] {
				run.Play(slices.DeleteFunc(slices.Clone(s.Phases), func(p cert.Phase) bool { return p.Until == cert.VXAtLeast }))
			}
			if run.Outcome == physics.Playing && run.Y >= physics.Fixed(c.Segments[c.Gates[0].Node].Exit.Y0) {
				passes++
			}
		}
		if passes == 2 {
			t.Errorf("%+v: %+v would do", pieces, effect)
		}
	}
}

// openTicks counts the ticks of its period at which a timed segment can be begun at once, and passed.
func openTicks(t *testing.T, w *physics.World, s *cert.Segment) (open int) {
	t.Helper()
	for clock := range s.Phases[0].Period {
		run := enter(t, w, s, s.Entry.X0)
		run.Clock = int64(clock)
		if run.Play(s.Phases[1:]) && passed(run, s) {
			open++
		}
	}
	return open
}

func TestMovingThingsMatterMoreAsDifficultyRises(t *testing.T) {
	t.Parallel()
	for _, pieces := range []levelgen.Pieces{{Ferries: 2}, {Lifts: 2}, {Crushers: 2}, {Saws: 2}, {Patrols: 2}} {
		var open [2]int
		for difficulty := range open {
			cfg := only(t, pieces)
			// Hops between ledges may wait for the clock too.
			cfg.Level.Difficulty, cfg.Challenges.Ledges = []float64{float64(difficulty)}, 0
			for seed := range uint64(2) {
				f := generate(t, cfg, seed)
				w := worldOf(t, f)
				for _, s := range challengesOf(f) {
					if wait := s.Phases[0]; wait.Until == cert.Clock {
						ticks := openTicks(t, w, &s)
						t.Logf("difficulty %d: %s is open for %d of %d ticks", difficulty, s.Name, ticks, wait.Period)
						if open[difficulty] += ticks; ticks < wait.Width+f.Certificate.Slack || ticks > wait.Period*4/5 {
							t.Errorf("%s is open for %d of %d ticks, and its guard for %d", s.Name, ticks, wait.Period, wait.Width)
						}
					}
				}
			}
		}
		if open[1] == 0 || open[1] >= open[0] {
			t.Errorf("%+v are open for %v ticks at difficulty 0 and 1", pieces, open)
		}
	}
}

func TestAGuardIsTooWideToJumpAndFasterWhenHarder(t *testing.T) {
	t.Parallel()
	var speeds [2]float64
	for difficulty := range speeds {
		cfg := only(t, levelgen.Pieces{Guards: 1})
		cfg.Level.Difficulty = []float64{float64(difficulty)}
		shapes := generate(t, cfg, 1).Level.Shapes
		roams := shapes[slices.IndexFunc(shapes, func(s level.Shape) bool { return s.Roams != nil })].Roams
		p := cfg.Player
		if speeds[difficulty] = roams.Speed; roams.Left+roams.Right <= 2*p.JumpSpeed/p.Gravity*p.RunSpeed {
			t.Errorf("the range %+v can be jumped", roams)
		}
	}
	if speeds[1] <= speeds[0] {
		t.Errorf("speeds are %v at difficulty 0 and 1", speeds)
	}
}

// Each edit takes away what the generator worked out, and the proof must go with it.
func TestLimitsAreTight(t *testing.T) {
	t.Parallel()
	each := func(edit func(*level.Shape)) func(*level.Level) {
		return func(l *level.Level) {
			for i := range l.Shapes {
				edit(&l.Shapes[i])
			}
		}
	}
	for name, c := range map[string]struct {
		limits levelgen.Limits
		fires  float64
		edit   func(*level.Level)
	}{
		"time": {levelgen.Limits{Time: 1}, 0, func(l *level.Level) { l.TimeLimit-- }},
		"pursuer": {levelgen.Limits{Pursuer: 1}, 0, func(l *level.Level) {
			l.Shapes[len(l.Shapes)-1].Roams.Waits = 0
			l.Shapes[len(l.Shapes)-1].Roams.Speed *= 1.1
		}},
		"potions": {levelgen.Limits{Fatigue: 0.15, Stamina: 20}, 0, each(func(s *level.Shape) { s.Restores = false })},
		"hearts":  {levelgen.Limits{Health: 2}, 2, each(func(s *level.Shape) { s.Heals = 0 })},
	} {
		cfg := only(t, levelgen.Pieces{Fires: c.fires})
		cfg.Limits, cfg.Level.Length = c.limits, 8000
		f := generate(t, cfg, 1)
		c.edit(&f.Level)
		if _, err := certify.Verify(t.Context(), f); !errors.As(err, new(*certify.Rejection)) {
			t.Errorf("%s: got %v, want a rejection", name, err)
		}
	}
}

func TestPiecesThatDoNotFitAreRefusedWithAValueThatWorks(t *testing.T) {
	t.Parallel()
	for key, spoil := range map[string]func(*levelgen.Config){
		"level.length": func(c *levelgen.Config) { c.Level.Length = 1500 },
		"level.height": func(c *levelgen.Config) { c.Level.Height = 300 },
		"pieces.fires": func(c *levelgen.Config) { c.Pieces.Fires = 1 },
	} {
		cfg := only(t, levelgen.Pieces{JumpGates: 1, Lifts: 1})
		spoil(&cfg)
		_, err := levelgen.Generate(t.Context(), cfg, 1)
		refusal, ok := errors.AsType[*level.Error](err)
		if !ok || refusal.Key != key {
			t.Fatalf("%s: got %v", key, err)
		}
		followHint(t, &cfg, refusal)
		for seed := range uint64(4) {
			generate(t, cfg, 100+seed)
		}
	}
}

func TestAFractionOfAPieceIsAChance(t *testing.T) {
	t.Parallel()
	cfg, relics := only(t, levelgen.Pieces{Relics: 1.25}), 0
	for seed := range uint64(80) {
		required := slices.DeleteFunc(generate(t, cfg, seed).Level.Shapes, func(s level.Shape) bool { return s.Look != "relic" || !s.Required })
		if relics += len(required); len(required) < 1 || len(required) > 2 {
			t.Errorf("seed %d has %d relics", seed, len(required))
		}
	}
	if relics < 90 || relics > 110 {
		t.Errorf("80 levels have %d relics, want about 100", relics)
	}
}
