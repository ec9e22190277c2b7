package analyze

import (
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestRunsHaveDepth(t *testing.T) {
	for _, c := range []struct {
		preset              string
		floors, riseAndFall float64
	}{{"hills", 0.18, 0.15}, {"caves", 0.18, 0.15}, {"ruins", 0.18, 0.15}, {"sky", 0.18, 0.15}, {"meadow", 0.25, 0.25}} {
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
			if r := survey(100); r.SeveralFloors.Median < c.floors || r.RiseAndFall.Median < c.riseAndFall {
				t.Errorf("the medians are %v of the width with several floors, and a rise and fall of %v", r.SeveralFloors.Median, r.RiseAndFall.Median)
			}
			cfg.Player.JumpCut, cfg.Player.AirJumps = 0.4, 1
			if r := survey(30); r.FullJumps.Median > 0.5 {
				t.Errorf("%v of the challenges are one full jump, for a player who can do more", r.FullJumps.Median)
			}
		})
	}
}
