package levelgen_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// isDeadEndFree fails the test if a level has a dead end, and reports whether it was proven to have none.
func isDeadEndFree(t *testing.T, f *cert.File) bool {
	t.Helper()
	r, err := certify.Certify(t.Context(), f, certify.Options{Slack: f.Certificate.Slack, Margin: f.Certificate.Margin, DeadEnds: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range r.Findings {
		if finding.Kind != certify.Undecided {
			t.Errorf("%s: %s", f.Level.Name, finding.Message)
		}
	}
	return slices.Contains(r.Claims, "dead-end-free")
}

func TestPresetsStrandNobody(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hills", "caves", "ruins", "sky", "meadow", "quest", "clockwork", "arena"} {
		// It is what is required that a player may have to go back for.
		requires := false
		for seed := range testenv.Count(3, 40) {
			f := generate(t, preset(t, name), seed+3)
			if !isDeadEndFree(t, f) {
				t.Errorf("%s is not proven to have no dead end", f.Level.Name)
			}
			requires = requires || slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Required })
		}
		if !requires {
			t.Errorf("no level of %s requires anything", name)
		}
	}
}

func TestOtherPlayersAreNotStranded(t *testing.T) {
	t.Parallel()
	count, free := testenv.Count(4, 200), uint64(0)
	for seed := range count {
		if f, err := levelgen.Generate(t.Context(), randomConfig(seed), seed); err == nil && isDeadEndFree(t, f) {
			free++
		}
	}
	if free < count*3/4 {
		t.Errorf("only %d of %d levels are proven to have no dead end", free, count)
	}
}

func TestChunksStrandNobody(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hills", "ruins"} {
		cfg := preset(t, name)
		cfg.Endless.Grades, cfg.Endless.Variants = 2, int(testenv.Count(2, 16))
		pack := generate(t, cfg, 1)
		for i := range pack.Chunks {
			if !isDeadEndFree(t, pack.Chunk(i)) {
				t.Errorf("chunk %d of %s is not proven to have no dead end", i, name)
			}
		}
	}
}

func TestPlannedDropsHaveAWayBack(t *testing.T) {
	t.Parallel()
	for _, before := range []string{"jewel", "relic", "key", "power-up"} {
		for _, drop := range []string{`"cliff"`, `"pit"`, "\"pit\"\nwidth = 30"} {
			text := fmt.Sprintf(`preset = "ruins"
[goal]
x = 3000
[[thing]]
kind = %q
x = 600
[[thing]]
kind = %s
x = 1500
height = -180
`, before, drop)
			if before == "key" {
				text += "[[thing]]\nkind = \"door\"\nx = 2500\n"
			}
			plan, err := levelgen.ReadPlan(strings.NewReader(text), "drop.toml")
			if err != nil {
				t.Fatal(err)
			}
			b, err := levelgen.Design(t.Context(), plan, 1)
			if err != nil || len(b.Conflicts) > 0 {
				t.Fatalf("%v, %+v\n%s", err, b, text)
			}
			if !isDeadEndFree(t, b.File) {
				t.Errorf("not proven to have no dead end:\n%s", text)
			}
		}
	}
}

func TestAPlanThatStrandsAPlayerIsAConflictWithAMend(t *testing.T) {
	t.Parallel()
	// From the top of the cliff, a player who has skipped the power-up gets over the block, and is then shut in.
	plan, err := levelgen.ReadPlan(strings.NewReader(`preset = "ruins"
thing = [
  {kind = "power-up", x = 500, jump_speed = 260},
  {kind = "cliff", x = 1000, height = -300},
  {kind = "block", x = 1520, width = 30, height = 190},
  {kind = "cliff", x = 2400, height = 190},
]
[player]
air_jumps = 1
[goal]
x = 3200
[level]
height = 1400
`), "shut.toml")
	if err != nil {
		t.Fatal(err)
	}
	b, err := levelgen.Design(t.Context(), plan, 1)
	if err != nil {
		t.Fatal(err)
	}
	if len(b.Conflicts) != 1 || !strings.Contains(b.Conflicts[0].Message, "leads into") || b.Mended == nil {
		t.Fatalf("got the conflicts %+v and the mends %+v", b.Conflicts, b.Mends)
	}
	if b, err = levelgen.Design(t.Context(), *b.Mended, 1); err != nil || !isDeadEndFree(t, b.File) {
		t.Errorf("the mended plan is not proven to have no dead end: %v", err)
	}
}

// Small and slow players, and margins as large as a tick's run, are outside the ranges that always generate.
func TestOddPlayersGenerateOrAreRefused(t *testing.T) {
	t.Parallel()
	presets := []string{"clockwork", "hills", "clockwork", "caves", "ruins", "sky", "quest", "arena"}
	for seed := range testenv.Count(32, 800) {
		r := rand.New(rand.NewPCG(seed, 9))
		oneOf := func(choices ...float64) float64 { return choices[r.IntN(len(choices))] }
		cfg := preset(t, presets[seed%8])
		p := &cfg.Player
		p.Width, p.Height, p.RunSpeed, p.JumpSpeed = oneOf(2, 6, 10, 40), oneOf(2, 10, 24, 48), oneOf(60, 130, 130, 200, 400), oneOf(220, 300, 400)
		p.Acceleration, p.Braking = oneOf(0, 0, 3)*p.RunSpeed, oneOf(0, 0, 4)*p.RunSpeed
		cfg.Proof.Margin, cfg.Proof.Slack = oneOf(0, 1, 2, 3, 4, 8), new(int(oneOf(0, 1, 4, 8)))
		cfg.Level.Length *= min(p.RunSpeed/250, 1)
		_, err := levelgen.Generate(t.Context(), cfg, seed)
		if refusal, ok := errors.AsType[*level.Error](err); err != nil && (!ok || refusal.Hint == "") {
			t.Errorf("config %d: %v", seed, err)
		}
	}
}

func TestFerriesWaitForAPlayerWhoIsSlowerThanTheMargin(t *testing.T) {
	t.Parallel()
	for _, margin := range []float64{2, 3, 4} {
		cfg := preset(t, "ruins")
		cfg.Player.Width, cfg.Player.Height, cfg.Player.RunSpeed, cfg.Player.JumpSpeed = 8, 12, 120, 310
		cfg.Level.Length, cfg.Pieces.Ferries, cfg.Pieces.Lifts, cfg.Proof.Margin = 3000, 3, 1, margin
		for seed := range uint64(3) {
			generate(t, cfg, seed)
		}
	}
}
