// Package nearest finds the name that someone probably meant.
package nearest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Word is [Key] for a value, in which a dot parts nothing.
func Word(word string, known []string) string { return Key(strings.ReplaceAll(word, ".", ""), known) }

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
		cost = 16*cost + 2*levenshtein.ComputeDistance(key, candidate)
		// Slips seldom touch the first letter, so it settles a tie, as between length and height.
		if name := last(candidate); !strings.HasPrefix(last(key), name[:min(len(name), 1)]) {
			cost++
		}
		if cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}
