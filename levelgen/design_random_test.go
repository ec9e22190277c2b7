package levelgen_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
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

var setPieces = []string{"relic", "ferry", "lift", "crushers", "saws", "patrol", "guard"}

// randomPlan scatters things of every kind, of sizes on both sides of what the player can do. Every other plan is roomy.
func randomPlan(seed uint64, p *level.Player) string {
	r := rand.New(rand.NewPCG(seed, 3))
	rise, span := p.JumpSpeed*p.JumpSpeed/2/p.Gravity, 2*p.JumpSpeed/p.Gravity*p.RunSpeed
	var text strings.Builder
	set := func(key string, unit, low, high float64) {
		fmt.Fprintf(&text, "%s = %g\n", key, cmp.Or(math.Round(unit*(low+r.Float64()*(high-low))), 1))
	}
	sometimes := func(key string, unit, low, high float64) {
		if r.IntN(2) == 0 {
			set(key, unit, low, high)
		}
	}
	kinds := []string{"spikes", "pit", "pit", "block", "cliff", "enemy", "jewel", "platform", "power-up", "zone", "key", "door", "relic", "relic"}
	count := 1 + r.IntN(7)
	for i := range count {
		kind := kinds[r.IntN(len(kinds))]
		if kind == "relic" {
			kind = setPieces[r.IntN(len(setPieces))]
		}
		fmt.Fprintf(&text, "[[thing]]\nkind = %q\n", kind)
		if seed%2 == 0 {
			set("x", span, 0.01, 2.5*float64(count))
		} else {
			set("x", span, 4*float64(i)+2, 4*float64(i)+3)
		}
		switch kind {
		case "spikes", "block":
			sometimes("width", span, 0.02, 1.3)
			sometimes("height", rise, 0.05, 1.3)
		case "pit":
			sometimes("width", span, 0.02, 2)
			sometimes("height", rise, -1.5, 1.2)
		case "cliff":
			sometimes("height", rise, -3, 2)
		case "enemy", "jewel":
			sometimes("width", span, 0.02, 0.5)
			fallthrough
		case "platform":
			sometimes("height", rise, 0.05, 1.3)
		case "zone":
			set("width", span, 0.5, 6)
			fallthrough
		case "power-up":
			switch r.IntN(6) {
			case 0:
				set("jump_speed", p.JumpSpeed, -0.3, 0.5)
			case 1:
				set("run_speed", p.RunSpeed, -0.3, 0.5)
			case 2:
				fmt.Fprintf(&text, "gravity_scale = %g\n", float64(5+r.IntN(11))/10)
			case 3, 4:
				fmt.Fprintf(&text, "boosts = %q\n", []string{"jump", "speed", "gravity", "air-jump"}[r.IntN(3+strings.Count(kind, "power-up"))])
			}
		}
	}
	fmt.Fprintf(&text, "[goal]\nkind = %q\n", []string{"flag", "jewel", "enemy", "platform"}[r.IntN(4)])
	if seed%2 == 0 {
		sometimes("x", span, 1, 3*float64(count)+2)
	} else {
		set("x", span, 4*float64(count)+5, 4*float64(count)+6)
	}
	return text.String()
}

func TestRandomPlansAreCertifiedOrMended(t *testing.T) {
	t.Parallel()
	tally := map[string]int{}
	// Each of these takes seconds, and the others still have every outcome.
	slow := []uint64{2, 5, 6, 7}
	for seed := range testenv.Count(17, 300) {
		if !testenv.Full && slices.Contains(slow, seed) {
			continue
		}
		cfg := randomConfig(seed)
		if seed%3 == 0 {
			cfg = preset(t, []string{"hills", "caves", "ruins", "sky"}[seed/6%4])
		}
		if seed%6 == 3 {
			cfg.Level.Height = 250
		}
		text := []byte(randomPlan(seed, &cfg.Player))
		design := func() (levelgen.Plan, *levelgen.Blueprint, error) {
			plan, err := levelgen.ReadPlan(bytes.NewReader(text), "random.toml")
			if err != nil {
				t.Fatalf("plan %d: %v\n%s", seed, err, text)
			}
			plan.Config = cfg
			b, err := levelgen.Design(t.Context(), plan, seed)
			return plan, b, err
		}
		plan, b, err := design()
		if refusal, ok := errors.AsType[*level.Error](err); ok {
			// Only a config that Generate refuses too may be refused without a mend.
			if _, same := levelgen.Generate(t.Context(), cfg, seed); same == nil || same.Error() != refusal.Error() {
				t.Errorf("plan %d: %v", seed, err)
			}
			tally["bad config"]++
			continue
		}
		if err == nil && len(b.Conflicts) > 0 {
			if tally[string(b.Verdict)]++; b.Mended == nil || len(b.Mends) == 0 {
				t.Errorf("plan %d has no mend for %v", seed, b.Conflicts)
				continue
			}
			for _, c := range b.Conflicts {
				tally[string(c.Kind)]++
			}
			// The lines themselves are tried, as a designer would paste them.
			if text, err = b.Apply(text, "random.toml"); err == nil {
				cfg.Level.Height = b.Mended.Level.Height
				plan, b, err = design()
			}
		} else {
			tally["proven"]++
		}
		if err != nil || b.Verdict != cert.Proven {
			t.Errorf("plan %d: %v", seed, err)
			continue
		}
		tally["gates"], tally["needs"] = tally["gates"]+len(b.File.Certificate.Gates), tally["needs"]+len(b.Needs)
		checkDesigned(t, &plan, b)
	}
	t.Log(tally)
	for _, outcome := range []string{"proven", "refuted", "unknown", "overlap", "gap", "locked", "cramped", "gates"} {
		if tally[outcome] == 0 {
			t.Errorf("no plan tried %q", outcome)
		}
	}
}

// checkDesigned holds a level to its plan, and plays it from both ends of its start.
func checkDesigned(t *testing.T, plan *levelgen.Plan, b *levelgen.Blueprint) {
	t.Helper()
	f := b.File
	if _, err := certify.Verify(t.Context(), f); err != nil {
		t.Errorf("%s: %v", f.Level.Name, err)
	}
	for _, thing := range append(slices.Clone(plan.Things), plan.Goal) {
		if thing.X != 0 && !isBuilt(&f.Level, &thing) {
			t.Errorf("%s lacks %+v", f.Level.Name, thing)
		}
	}
	for _, x := range []float64{b.Start.X0, b.Start.X1} {
		run := replay.New(worldOf(t, f))
		run.StandAt(cert.Footing{Rect: b.Start}, physics.Fixed(x))
		for _, s := range f.Certificate.Segments {
			run.Play(s.Phases)
		}
		if run.Outcome != physics.Won {
			t.Errorf("%s: the witness does not win from x %g", f.Level.Name, x)
		}
	}
}

// isBuilt reports whether the level has a thing at its place, and as wide as it was asked to be.
func isBuilt(l *level.Level, thing *levelgen.Thing) bool {
	switch thing.Kind {
	case "flag":
		return l.Goals[0].X0 == thing.X
	case "pit", "cliff":
		wallAt := func(x float64) bool {
			return slices.ContainsFunc(l.Shapes, func(s level.Shape) bool {
				return s.Kind == level.Solid && len(slices.DeleteFunc(slices.Clone(s.Points), func(p level.Point) bool { return p.X != x })) >= 2
			})
		}
		return wallAt(thing.X) && wallAt(thing.X+thing.Width)
	}
	return slices.ContainsFunc(l.Shapes, func(s level.Shape) bool {
		r := s.Bounds()
		if slices.Contains(setPieces, string(thing.Kind)) {
			return strings.HasPrefix(s.Origin, string(thing.Kind)) && r.X0 > thing.X
		}
		return s.Origin != "" && r.X0 == thing.X && (thing.Width == 0 || r.X1-r.X0 == thing.Width)
	})
}
