package calibrate

import (
	"math"
	"slices"
	"strconv"
)

// noise is a difference in cost, in pixels, that single precision can make by itself.
const noise = 0.02

// choose sets a field to the first of the candidates that costs no more than noise above the best.
func choose[T any](field *T, cost func() float64, candidates ...T) {
	costs := make([]float64, len(candidates))
	for i, candidate := range candidates {
		*field = candidate
		costs[i] = cost()
	}
	best := slices.Min(costs)
	*field = candidates[slices.IndexFunc(costs, func(c float64) bool { return c <= best+noise })]
}

// tune sets a field to the plainest number that costs the least: one of the
// preferred, or else the shortest from low to high. It scans ever closer around the best so far.
func tune(field *float64, cost func() float64, low, high float64, preferred ...float64) {
	const steps, rounds = 24, 6
	best, least := low, math.Inf(1)
	for from, to, round := low, high, 0; round < rounds; round++ {
		ratio := math.Pow(to/from, 1.0/steps)
		for i := range steps + 1 {
			*field = min(from*math.Pow(ratio, float64(i)), high)
			if c := cost(); c < least {
				best, least = *field, c
			}
		}
		from, to = max(best/ratio, low), min(best*ratio, high)
	}
	for digits := 1; digits <= 6; digits++ {
		preferred = append(preferred, rounded(best, digits))
	}
	choose(field, cost, preferred...)
}

func rounded(value float64, digits int) float64 {
	result, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it has just been formatted
	return result
}

// tidy returns the shortest number that a measurement in single precision cannot tell from the value.
func tidy(value float64) float64 {
	for digits := 1; digits < 6; digits++ {
		if short := rounded(value, digits); math.Abs(short-value) <= 1e-4*math.Abs(value) {
			return short
		}
	}
	return rounded(value, 6)
}
