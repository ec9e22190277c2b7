package certify

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// assumes says what a verdict on the file takes for granted about the game, in a few short lines.
func assumes(f *cert.File, o *Options, r *Result) []string {
	var lines []string
	if o.WhosePlayer != "" {
		lines = append(lines, cert.PlayerIs+o.WhosePlayer)
	}
	saysImpossible := slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == Blocked || f.Kind.saysImpossible() })
	if o.WhosePlayer != "" && len(f.Player.LeavesOut) == 0 && saysImpossible {
		lines = append(lines, "it has no move that its numbers do not describe: name any in leaves_out")
	}
	return append(lines, assumedBy(f)...)
}

// assumedBy returns the assumptions that the player and the level show by themselves.
func assumedBy(f *cert.File) []string {
	var lines []string
	if len(f.Player.LeavesOut) > 0 {
		lines = append(lines, "it moves as its numbers say, which leave out "+inWords(f.Player.LeavesOut, "and"))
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
	return inWords(names, "and")
}
