package godot_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var seedCount = flag.Int("seeds", 0, "how many seeds of each preset the bot plays (default: 25 with -tags full, else 1)")

// seeds returns how many levels of a preset to play, given how many the long tests do.
func seeds(all int) int {
	switch {
	case *seedCount > 0:
		return *seedCount
	case testenv.Full:
		return all
	}
	return 1
}

func everyPreset(t *testing.T, change func(*levelgen.Config)) (files []*cert.File) {
	attacks, ceilings := false, false
	for _, preset := range presets {
		for seed := 1; seed <= seeds(25); seed++ {
			f := generate(t, preset, seed, func(cfg *levelgen.Config) {
				if !testenv.Full {
					cfg.Level.Length = 3000
				}
				if change != nil {
					change(cfg)
				}
			})
			attacks = attacks || slices.ContainsFunc(f.Certificate.Segments, func(s cert.Segment) bool { return s.Kind == cert.Attack })
			ceilings = ceilings || slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Ceiling })
			files = append(files, f)
		}
	}
	if !attacks || !ceilings {
		t.Fatal("the levels must have attacks and ceilings")
	}
	return files
}

func TestPlainControllerWins(t *testing.T) {
	t.Parallel()
	files := everyPreset(t, nil)
	newProject(t, files...).winsAll(files, "--player=plain.tscn")
}

// The tests of calibration show that this is the profile that it finds for the scene.
func TestCalibratedControllerWins(t *testing.T) {
	t.Parallel()
	files := everyPreset(t, func(cfg *levelgen.Config) { cfg.Player, cfg.Proof.Margin = testworld.Nimble(), 1 })
	p := newProject(t, files...)
	p.winsAll(files, "--player=nimble.tscn")
}
