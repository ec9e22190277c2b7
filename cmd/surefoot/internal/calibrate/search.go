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
	best := low
	least := math.Inf(1)
	from, to := low, high
	for range rounds {
		ratio := math.Pow(to/from, 1.0/steps)
		for i := range steps + 1 {
			*field = min(from*math.Pow(ratio, float64(i)), high)
			if c := cost(); c < least {
				best, least = *field, c
			}
		}
		from = max(best/ratio, low)
		to = min(best*ratio, high)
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

// shorten sets a field to zero, or else to the shortest rounding of itself, that costs no more than noise above the best of them.
func shorten(field *float64, cost func() float64) {
	candidates := []float64{0}
	for digits := 1; digits <= 6; digits++ {
		candidates = append(candidates, rounded(*field, digits))
	}
	// The cost is a mean over many trials, and a field may bear on only one.
	const weight = 10
	choose(field, func() float64 { return weight * cost() }, candidates...)
}

// A scaling multiplies some fields together, each by a power of one factor.
type scaling []struct {
	field *float64
	power float64
}

func (s scaling) apply(factor float64) (undo func()) {
	before := make([]float64, len(s))
	for i, part := range s {
		before[i] = *part.field
		*part.field *= math.Pow(factor, part.power)
	}
	return func() {
		for i, part := range s {
			*part.field = before[i]
		}
	}
}

// descend makes whichever scalings lower the cost: first by factors of any size, and then in ever smaller steps.
func descend(cost func() float64, scalings []scaling) {
	const mostLeaps, mostSteps, firstStep, lastStep = 3, 60, 0.08, 0.0002
	var anySize []float64
	for step := 0.02; step < 2000; step *= 1.5 {
		anySize = append(anySize, step)
	}
	for range mostLeaps {
		if !improve(cost, scalings, anySize...) {
			break
		}
	}
	step := firstStep
	for taken := 0; step > lastStep && taken < mostSteps; taken++ {
		if !improve(cost, scalings, step) {
			step /= 2
		}
	}
}

// improve tries each scaling up and down by each step, and makes only the best, if that lowers the
// cost. Making the first that helps would have one field make up for an error in another.
func improve(cost func() float64, scalings []scaling, steps ...float64) bool {
	var best scaling
	bestFactor := 1.0
	least := cost()
	for _, s := range scalings {
		for _, step := range steps {
			for _, factor := range []float64{1 + step, 1 / (1 + step)} {
				undo := s.apply(factor)
				if c := cost(); c < least-noise/100 {
					best = s
					bestFactor = factor
					least = c
				}
				undo()
			}
		}
	}
	best.apply(bestFactor)
	return best != nil
}
