package analyze

import (
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestPresetsHaveDepth(t *testing.T) {
	for _, c := range []struct {
		preset                        string
		floors, riseAndFall, leftward float64
	}{
		{"hills", 0.18, 0.15, 0}, {"caves", 0.18, 0.15, 0}, {"ruins", 0.18, 0.15, 0}, {"sky", 0.18, 0.15, 0}, {"meadow", 0.25, 0.25, 0},
		{"tower", 0.8, 0.7, 0.3}, {"mine", 0.8, 0.4, 0.25}, {"citadel", 0.8, 0.3, 0.25},
	} {
		t.Run(c.preset, func(t *testing.T) {
			t.Parallel()
			cfg, err := levelgen.Preset(c.preset)
			if err != nil {
				t.Fatal(err)
			}
			survey := func(seeds uint64) *Report {
				s := NewSurvey()
				for seed := uint64(1); seed <= seeds; seed++ {
					f, err := levelgen.Generate(t.Context(), cfg, seed)
					if err != nil {
						t.Fatal(err)
					}
					m, err := Measure(f)
					if err != nil {
						t.Fatal(err)
					}
					s.Add(strconv.FormatUint(seed, 10), m)
				}
				return s.Report()
			}
			// The other layouts are slower to make.
			seeds := uint64(100)
			if !cfg.Level.IsRun() {
				seeds = testenv.Count(15, 100)
			}
			if r := survey(seeds); r.SeveralFloors.Median < c.floors || r.RiseAndFall.Median < c.riseAndFall || r.Leftward.Median < c.leftward {
				t.Errorf("the medians are %v of the width with several floors, a rise and fall of %v, and %v leftward", r.SeveralFloors.Median, r.RiseAndFall.Median, r.Leftward.Median)
			}
			cfg.Player.JumpCut, cfg.Player.AirJumps = 0.4, 1
			if r := survey(seeds * 3 / 10); r.FullJumps.Median > 0.5 {
				t.Errorf("%v of the challenges are one full jump, for a player who can do more", r.FullJumps.Median)
			}
		})
	}
}
