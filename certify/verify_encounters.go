package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/level"
)

// onlyEncounters reports whether the certificate speaks of encounters, and not of winning the level.
func onlyEncounters(c *cert.Certificate) bool {
	return c.Verdict == cert.Unknown && len(c.Encounters) > 0
}

func (e *Established) checkEncounters(l *level.Level, c *cert.Certificate) error {
	if len(c.Encounters) > 0 {
		e.Claims = append(e.Claims, check.ClaimEncounter)
	}
	return check.Encounters(l, c)
}
