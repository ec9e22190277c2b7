package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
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
	return append(lines, check.AssumedBy(f)...)
}
