// Package director picks the chunks of an endless level, and bounds how far their
// difficulty can be from the ideal. The ports in the engines must agree with it.
//
// The aim moves toward each estimate without passing it. If it may move as fast as the
// ideal drifts and the tolerance tightens together, then it is back within the tolerance
// at every pick. Until the chunk ends, the ideal and the tolerance move on once more, and
// the chunk itself is only the nearest that the pack has.
package director

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// Whole is a difficulty of 1. It is a power of ten, so that decimals add up as they are written.
const Whole = 1_000_000

// Units rounds a difficulty.
func Units(difficulty float64) int64 { return int64(math.Round(difficulty * Whole)) }

// Figure is the inverse of [Units].
func Figure(units int64) float64 { return float64(units) / Whole }

// Difficulties lists those of a pack's chunks.
func Difficulties(chunks []cert.Chunk) []int64 {
	list := make([]int64, len(chunks))
	for i := range chunks {
		list[i] = Units(chunks[i].Difficulty)
	}
	return list
}

// LeastRate returns the rate that the bound needs.
func LeastRate(d *cert.Director) int64 { return Units(d.Drift) + Units(d.Tightening) }

// Bound returns how far from the ideal a chunk can be, if the rate is enough.
func Bound(d *cert.Director, difficulties []int64) int64 {
	easiest := Units(d.Easiest)
	hardest := Units(d.Hardest)
	// The aim that is furthest from every chunk is at an end of the range, or half way between two chunks.
	gap := max(distance(easiest, difficulties), distance(hardest, difficulties))
	sorted := slices.Sorted(slices.Values(difficulties))
	for i := 1; i < len(sorted); i++ {
		if middle := (sorted[i-1] + sorted[i]) / 2; easiest <= middle && middle <= hardest {
			gap = max(gap, middle-sorted[i-1])
		}
	}
	return Units(d.Tolerance) + LeastRate(d) + gap
}

func distance(aim int64, difficulties []int64) int64 {
	least := int64(math.MaxInt64)
	for _, d := range difficulties {
		least = min(least, max(d-aim, aim-d))
	}
	return least
}

// The random numbers are Park and Miller's, whose products fit every port's integers.
const multiplier, modulus = 48271, 1<<31 - 1

// A Director is the state of one playthrough.
type Director struct {
	easiest, hardest, rate int64
	difficulties           []int64
	aim, random            int64
	last                   int
}

// New returns a director that has picked nothing. The seed chooses between chunks that are equally near.
func New(d *cert.Director, difficulties []int64, seed int32) *Director {
	random := (int64(seed)%(modulus-1)+modulus-1)%(modulus-1) + 1
	return &Director{
		easiest:      Units(d.Easiest),
		hardest:      Units(d.Hardest),
		rate:         Units(d.Rate),
		difficulties: difficulties,
		random:       random,
		last:         -1,
	}
}

// Pick returns the index of the next chunk. The first aim is the first estimate.
func (d *Director) Pick(estimate int64) int {
	estimate = min(max(estimate, d.easiest), d.hardest)
	if d.last < 0 {
		d.aim = estimate
	}
	d.aim += min(max(estimate-d.aim, -d.rate), d.rate)
	var nearest []int
	least := distance(d.aim, d.difficulties)
	for i, difficulty := range d.difficulties {
		if i != d.last && max(difficulty-d.aim, d.aim-difficulty) == least {
			nearest = append(nearest, i)
		}
	}
	// A chunk comes twice running only if no other is as near.
	d.random = d.random * multiplier % modulus
	if len(nearest) > 0 {
		d.last = nearest[d.random%int64(len(nearest))]
	}
	return d.last
}

// Aim returns the difficulty that the last pick was the nearest to.
func (d *Director) Aim() int64 { return d.aim }
