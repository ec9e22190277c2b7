package check

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/level"
)

// checkDoubts refuses a verdict that one of the reader's doubts bars.
func checkDoubts(l *level.Level, c *cert.Certificate) error {
	barring := l.Barring(level.BarsVerdict)
	if c.Verdict == cert.Refuted {
		barring = l.Barring(level.BarsVerdict, level.BarsRefutation)
	}
	if c.Verdict == cert.Unknown || len(barring) == 0 {
		return nil
	}
	return claim.Unbacked(claim.EveryReading, "the level cannot be %s while %s", c.Verdict, barring[0].Says)
}

// checkMissingMoves refuses the claims that something cannot be done, for a player whose game has moves that might do it.
func checkMissingMoves(p *level.Player, c *cert.Certificate) error {
	missing := p.MissingMoves()
	saysImpossible := c.Verdict == cert.Refuted || len(c.Softlocks)+len(c.DeadEnds)+len(c.Unreachable) > 0
	if len(missing) == 0 || !saysImpossible {
		return nil
	}
	return claim.Unbacked(claim.Closed, "the player leaves out %s, which might help, so nothing can be called impossible", strings.Join(missing, " and "))
}

// dropIfHelped drops the claims that something is impossible, if a thing that is not modelled or a guessed start could undo them.
// They are true of the level as it was read, so the certificate stays valid.
func (v *verifier) dropIfHelped() {
	l := v.w.Level
	if len(Helpers(l))+len(l.Barring(level.BarsRefutation, level.BarsVerdict)) > 0 {
		v.keepLike(v.c, &cert.Certificate{})
	}
}

// Helpers names the kinds of unmodelled thing that might get the player further.
func Helpers(l *level.Level) (names []string) {
	for _, u := range l.Unmodelled {
		if u.MayHelp && !slices.Contains(names, u.What) {
			names = append(names, u.What)
		}
	}
	return names
}
