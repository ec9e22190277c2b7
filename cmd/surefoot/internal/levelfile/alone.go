package levelfile

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// JudgeAlone makes a result speak of the encounters, and not of the rooms that were put around them.
func JudgeAlone(result *certify.Result, l *level.Level, asked *certify.Options) {
	result.Findings = slices.DeleteFunc(result.Findings, func(f certify.Finding) bool { return f.Kind != certify.UnfairEncounter })
	result.Claims = slices.DeleteFunc(result.Claims, func(claim string) bool { return claim != "encounter" })
	c := result.Certificate
	switch {
	case c == nil:
	case slices.ContainsFunc(c.Encounters, func(p cert.EncounterProof) bool { return p.Verdict == cert.Refuted }):
		result.Verdict = cert.Refuted
	case len(c.Encounters) < len(l.Encounters):
		result.Verdict = cert.Unknown
	case c.Slack < asked.Slack:
		result.Verdict = cert.Tight
	default:
		result.Verdict = cert.Proven
	}
}
