// Package nearest finds the name that someone probably meant.
package nearest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Key returns the known dotted key that is most like the given one. The last
// part counts most, so that a key in the wrong table finds its way home.
func Key(key string, known []string) string {
	last := func(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
	key = strings.ToLower(key[:min(len(key), 200)])
	best, bestCost := "", 1<<30
	for _, candidate := range known {
		cost := levenshtein.ComputeDistance(last(key), last(candidate))
		if len(last(key)) > 2 && strings.Contains(last(candidate), last(key)) {
			cost = min(cost, 2)
		}
		if cost = 8*cost + levenshtein.ComputeDistance(key, candidate); cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}
