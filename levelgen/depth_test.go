package levelgen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A tally counts what the levels of some seeds have: each look, each button that the route holds, and each segment's name.
type tally map[string]int

func tallyOf(t *testing.T, cfg levelgen.Config, seeds uint64) tally {
	t.Helper()
	counts := tally{}
	for seed := range seeds {
		f := generate(t, cfg, seed)
		for _, s := range f.Level.Shapes {
			counts[s.Look]++
			if s.Look == "enemy" && s.Motion != nil {
				counts["moving enemy"]++
			}
			if s.Look == "rock" && !s.Ceiling {
				counts["low rock"]++
			}
		}
		for _, s := range f.Certificate.Segments {
			counts[s.Name]++
			for _, phase := range s.Phases {
				for _, button := range phase.Hold {
					counts[string(button)]++
				}
			}
		}
	}
	return counts
}

func TestWeightsChooseTheDepth(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		preset     string
		change     func(*levelgen.Config)
		has, lacks []string
	}{
		{"meadow", func(*levelgen.Config) {}, []string{"L", "gem", "moving enemy", "stairs", "stepping stone", "switchback"}, []string{"ladder", "U", "short hop", "chasm"}},
		{"caves", func(*levelgen.Config) {}, []string{"low rock", "lava"}, nil},
		{"hills", func(c *levelgen.Config) { c.Challenges.Ledges = 0 }, []string{"enemy", "gem"}, []string{"L", "stop", "moving enemy"}},
		{"ruins", func(c *levelgen.Config) { c.Challenges.Ladders = 1 }, []string{"ladder", "U"}, nil},
		{"meadow", func(c *levelgen.Config) { c.Challenges.Spikes, c.Challenges.Enemies = 0, 0 }, []string{"stairs"}, []string{"spikes", "enemy"}},
		{"hills", func(c *levelgen.Config) { c.Challenges.Avoid, c.Challenges.Attack = 0, 0 }, []string{"stairs"}, []string{"spikes", "pit", "gap", "enemy", "jewel"}},
		{"meadow", func(c *levelgen.Config) { c.Player.JumpCut, c.Player.AirJumps = 0.4, 1 }, []string{"short hop", "chasm", "high ledge"}, nil},
	} {
		cfg := preset(t, c.preset)
		c.change(&cfg)
		counts := tallyOf(t, cfg, 12)
		for _, thing := range slices.Concat(c.has, c.lacks) {
			if (counts[thing] > 0) != slices.Contains(c.has, thing) {
				t.Errorf("%s with %+v has %d of %q", c.preset, cfg.Challenges, counts[thing], thing)
			}
		}
	}
}

func TestAKeyTakesADetour(t *testing.T) {
	t.Parallel()
	for seed, name := range presets {
		cfg := preset(t, name)
		cfg.Pieces.KeyGates = 1
		f := generate(t, cfg, uint64(seed))
		bounds := func(look string) level.Rect {
			return f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Look == look })].Bounds()
		}
		taking := f.Certificate.Segments[slices.IndexFunc(f.Certificate.Segments, func(s cert.Segment) bool { return s.Name == "key" })]
		turnsBack := slices.ContainsFunc(taking.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "L") })
		const rise, span = 85, 250
		if key, door := bounds("key"), bounds("door"); !turnsBack || key.Y0 < door.Y0+rise || key.X1 > door.X0-span || !f.Certificate.Gates[0].Retry {
			t.Errorf("%s has its key at %v, its door at %v and the gate %+v", f.Level.Name, key, door, f.Certificate.Gates[0].Retry)
		}
	}
}
