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
