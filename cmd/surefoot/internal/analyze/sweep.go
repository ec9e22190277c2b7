package analyze

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A Sweep says how tightness follows a config's difficulty.
type Sweep struct {
	// Levels were measured. LeftOut more could not be built at their difficulty, or had no window.
	Levels  int `json:"levels"`
	LeftOut int `json:"left_out"`
	// Correlation is Spearman's, over single levels. It is 0 if either side never varies.
	Correlation float64 `json:"correlation"`

	difficulty, tightness []float64
}

// SweepDifficulty generates two or more levels, with seeds from the first on and difficulties spread evenly from 0 to 1.
// It calls done after each.
func SweepDifficulty(ctx context.Context, cfg levelgen.Config, first uint64, count, jobs int, done func()) *Sweep {
	steps := make([]int, count)
	for i := range steps {
		steps[i] = i
	}
	type point struct{ difficulty, tightness float64 }
	measure := func(step int) point {
		p := point{difficulty: float64(step) / float64(count-1)}
		cfg := cfg
		cfg.Level.Difficulty = []float64{p.difficulty}
		f, err := levelgen.Generate(ctx, cfg, first+uint64(step)) //nolint:gosec // steps count up from 0
		if err != nil {
			return p
		}
		if m, err := Measure(f); err == nil {
			p.tightness = m.Tightness
		}
		return p
	}
	s := &Sweep{}
	batch.Run(ctx, jobs, slices.Values(steps), measure, func(p point) bool {
		done()
		if p.tightness > 0 {
			s.difficulty = append(s.difficulty, p.difficulty)
			s.tightness = append(s.tightness, p.tightness)
		}
		return true
	})
	s.Levels = len(s.tightness)
	s.LeftOut = count - len(s.tightness)
	s.Correlation = rounded(rankCorrelation(s.difficulty, s.tightness), 1000)
	return s
}

func rankCorrelation(xs, ys []float64) float64 {
	if len(xs) == 0 || slices.Min(xs) == slices.Max(xs) || slices.Min(ys) == slices.Max(ys) {
		return 0
	}
	return stat.Correlation(ranks(xs), ranks(ys), nil)
}

// ranks gives equal values the mean of their places.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranked := make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		last := first
		for last+1 < len(sorted) && sorted[last+1] == value {
			last++
		}
		ranked[i] = float64(first+last) / 2
	}
	return ranked
}
