package main

import (
	"iter"
	"strconv"
	"strings"
)

// parseSeeds reads the ends of a range. The flag is quoted, as it was typed, in the error.
func parseSeeds(flag, from, to string) (first, last uint64, err error) {
	first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
	last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
	if firstErr != nil || lastErr != nil || first > last {
		return 0, 0, usage(flag+" is not valid", "a seed is a whole number from 0 up, and a range runs upward, such as 1..100")
	}
	return first, last, nil
}

// seedsFrom yields a range of seeds, with both ends.
func seedsFrom(first, last uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		seed := first
		for yield(seed) && seed != last {
			seed++
		}
	}
}
