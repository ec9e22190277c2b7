package endless

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/director"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// directorOf returns the director's numbers, less its bound.
func directorOf(e *settings.Endless, opening float64) (cert.Director, error) {
	d := cert.Director{
		Easiest: e.Easiest, Hardest: e.Hardest, Opening: min(max(opening, e.Easiest), e.Hardest),
		Tolerance: e.Tolerance, Tightening: e.Tightening, Drift: e.Drift, Rate: e.Rate,
	}
	need := director.LeastRate(&d)
	switch {
	case e.Easiest > e.Hardest:
		return d, settings.Refuse("endless.easiest", fmt.Sprintf("%g is more than endless.hardest", e.Easiest), fmt.Sprintf("set it to %g or less", e.Hardest))
	case e.Rate == 0:
		d.Rate = director.Figure(need)
	case director.Units(e.Rate) < need:
		return d, settings.Refuse("endless.rate", fmt.Sprintf("%g cannot keep up with a drift of %g and a tightening of %g", e.Rate, e.Drift, e.Tightening),
			fmt.Sprintf("set endless.rate to %g or more", director.Figure(need)))
	}
	return d, nil
}

// difficultyOf returns the difficulty of a grade. One grade alone is in the middle of the range.
func difficultyOf(e *settings.Endless, grade int) float64 {
	low := director.Units(e.Easiest)
	high := director.Units(e.Hardest)
	if e.Grades == 1 {
		return director.Figure((low + high) / 2)
	}
	return director.Figure(low + (high-low)*int64(grade)/int64(e.Grades-1))
}
