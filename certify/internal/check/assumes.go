package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// addAssumptions tells what the file itself shows to be assumed, even if the certificate leaves it out.
func (v *verifier) addAssumptions(f *cert.File) {
	lines := AssumedBy(f)
	for _, id := range v.leaky {
		lines = append(lines, fmt.Sprintf("no sloped ceiling flings the player past the gate that needs %q, as one in Godot might", id))
	}
	for _, line := range lines {
		if !slices.Contains(v.Assumes, line) {
			v.Assumes = append(slices.Clip(v.Assumes), line)
		}
	}
}

// AssumedBy returns the assumptions that the player and the level show by themselves.
func AssumedBy(f *cert.File) []string {
	var lines []string
	if len(f.Player.LeavesOut) > 0 {
		lines = append(lines, "it moves as its numbers say, which leave out "+InWords(f.Player.LeavesOut, "and"))
	}
	for _, d := range f.Level.Barring(level.BarsNothing, level.BarsRefutation) {
		lines = append(lines, d.Says)
	}
	var avoided, passed []level.Unmodelled
	for _, u := range f.Level.Unmodelled {
		if len(u.Fills) > 0 {
			avoided = append(avoided, u)
		} else {
			passed = append(passed, u)
		}
	}
	if len(avoided) > 0 {
		lines = append(lines, "these stay where they are drawn, and act only when touched: "+tally(avoided))
	}
	if len(passed) > 0 {
		lines = append(lines, "these do nothing to hinder the player: "+tally(passed))
	}
	return lines
}

// tally returns "enemy (3) and spring (1)".
func tally(things []level.Unmodelled) string {
	var names []string
	counts := map[string]int{}
	for _, thing := range things {
		if counts[thing.What] == 0 {
			names = append(names, thing.What)
		}
		counts[thing.What]++
	}
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%d)", name, counts[name])
	}
	return InWords(names, "and")
}

// InWords lists a few names, and counts the rest.
func InWords(names []string, conjunction string) string {
	const most = 4
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d more", len(names)-most+1))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
