package tally

import (
	"slices"
	"sort"
)

// An interval holds the numbers from low to high, both included.
type interval struct{ low, high int64 }

// An intervals is a set of numbers, as intervals that are in order and apart.
type intervals []interval

// firstReaching returns the index of the first interval that ends at or after a number.
func (set intervals) firstReaching(n int64) int {
	return sort.Search(len(set), func(i int) bool { return set[i].high >= n })
}

// with adds an interval, in place.
func (set intervals) with(more interval) intervals {
	first := set.firstReaching(more.low - 1)
	end := first
	for end < len(set) && set[end].low <= more.high+1 {
		more.low = min(more.low, set[end].low)
		more.high = max(more.high, set[end].high)
		end++
	}
	return slices.Replace(set, first, end, more)
}

// holds reports whether all of an interval is in the set.
func (set intervals) holds(part interval) bool {
	i := set.firstReaching(part.high)
	return i < len(set) && set[i].low <= part.low
}

// without returns the numbers that are not in another set.
func (set intervals) without(other intervals) (rest intervals) {
	for _, part := range set {
		for i := other.firstReaching(part.low); i < len(other) && other[i].low <= part.high; i++ {
			if part.low < other[i].low {
				rest = append(rest, interval{part.low, other[i].low - 1})
			}
			part.low = other[i].high + 1
		}
		if part.low <= part.high {
			rest = append(rest, part)
		}
	}
	return rest
}
