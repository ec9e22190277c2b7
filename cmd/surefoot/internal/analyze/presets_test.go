package analyze

import (
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestPresetsAreVaried(t *testing.T) {
	presets := []string{"hills"}
	if testenv.Full {
		presets = config.Names(config.Presets)
	}
	for _, name := range presets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cfg, err := levelgen.Preset(name)
			if err != nil {
				t.Fatal(err)
			}
			seeds := testenv.Count(200, 1000)
			// Levels with set pieces are up to twenty times as slow to make.
			if cfg.Pieces != (levelgen.Pieces{}) {
				seeds /= 10
			}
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
			if r := s.Report(); r.Repeats > 0 || r.Patterns[0].Share > 0.3 {
				t.Errorf("the repeats are %v, and the commonest pattern is %+v", r.Twins, r.Patterns[0])
			}
			if sweep := SweepDifficulty(t.Context(), cfg, 1, int(seeds/2), 1, func() {}); sweep.Correlation < 0.9 || sweep.LeftOut > 0 {
				t.Errorf("tightness follows difficulty with a correlation of %v, and %d levels were left out", sweep.Correlation, sweep.LeftOut)
			}
		})
	}
}
