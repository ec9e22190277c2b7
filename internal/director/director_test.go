package director_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/director"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

const step = director.Whole / 20

// worst plays every ideal, tolerance and estimate on a grid of twentieths, for some chunks. It returns the
// most by which a chunk's distance from the ideal, at the chunk's end, exceeds the tolerance at that time.
func worst(d *cert.Director, difficulties []int64, chunks int) (excess int64) {
	type state struct {
		director         director.Director
		ideal, tolerance int64
	}
	low, high, drift := director.Units(d.Easiest), director.Units(d.Hardest), director.Units(d.Drift)
	var states []state
	for ideal := low; ideal <= high; ideal += step {
		states = append(states, state{*director.New(d, difficulties, 1), ideal, director.Units(d.Tolerance)})
	}
	for range chunks {
		next := map[[3]int64]state{}
		for _, s := range states {
			for estimate := s.ideal - s.tolerance; estimate <= s.ideal+s.tolerance; estimate += step {
				after := s.director
				played := difficulties[after.Pick(estimate)]
				for ideal := max(s.ideal-drift, low); ideal <= min(s.ideal+drift, high); ideal += step {
					for _, tolerance := range [...]int64{s.tolerance, max(s.tolerance-director.Units(d.Tightening), 0)} {
						excess = max(excess, max(played-ideal, ideal-played)-tolerance)
						next[[3]int64{after.Aim(), ideal, tolerance}] = state{after, ideal, tolerance}
					}
				}
			}
		}
		states = states[:0]
		for _, s := range next {
			states = append(states, s)
		}
	}
	return excess
}

func TestNoEstimateBreaksTheBound(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		s := testworld.Seeded(seed)
		twentieths := func(most int) float64 { return float64(s.IntN(most+1)) / 20 }
		d := cert.Director{Easiest: twentieths(4), Hardest: 1 - twentieths(4), Tolerance: twentieths(4), Tightening: twentieths(1), Drift: twentieths(3)}
		d.Rate = director.Figure(director.LeastRate(&d) + director.Units(twentieths(1)))
		difficulties := make([]int64, 1+s.IntN(8))
		for i := range difficulties {
			difficulties[i] = director.Units(twentieths(20))
		}
		if got, bound := worst(&d, difficulties, 8), director.Bound(&d, difficulties)-director.Units(d.Tolerance); got > bound {
			t.Errorf("%+v with %v: a chunk was %d past the tolerance, and the bound allows %d", d, difficulties, got, bound)
		}
	}
}

func TestTheBoundAndTheRateAreBothNeeded(t *testing.T) {
	t.Parallel()
	d := cert.Director{Hardest: 1, Tolerance: 0.15, Tightening: 0.05, Drift: 0.1, Rate: 0.15}
	var difficulties []int64
	for tenth := range int64(11) {
		difficulties = append(difficulties, tenth*2*step)
	}
	// This is the tolerance, one chunk's drift and tightening, and half the spacing.
	if got := director.Bound(&d, difficulties); got != director.Units(0.35) || director.LeastRate(&d) != director.Units(d.Rate) {
		t.Fatalf("the bound is %d and the least rate %d", got, director.LeastRate(&d))
	}
	if got := worst(&d, difficulties, 6); got != director.Units(0.2) {
		t.Errorf("the worst estimates take a chunk %d past the tolerance, so the bound is not exact", got)
	}
	if d.Rate = 0.1; worst(&d, difficulties, 6) <= director.Units(0.2) {
		t.Error("a director that is too slow kept the bound")
	}
}

func TestVariantsTakeTurns(t *testing.T) {
	t.Parallel()
	d := director.New(&cert.Director{Hardest: 1, Rate: 1}, []int64{0, 0, 0, director.Whole}, -7)
	picks := make([]int, 30)
	for i := range picks {
		picks[i] = d.Pick(-5)
	}
	if len(slices.Compact(slices.Clone(picks))) != len(picks) || !slices.Equal(slices.Compact(slices.Sorted(slices.Values(picks))), []int{0, 1, 2}) {
		t.Errorf("picked %v, want each easy chunk and none twice running", picks)
	}
	if first, second := d.Pick(director.Whole), d.Pick(2*director.Whole); first != 3 || second != 3 {
		t.Errorf("picked %d and %d, want the only hard chunk twice", first, second)
	}
}
