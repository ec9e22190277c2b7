package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// claimAlternatives says that the other claims hold however the level's file is read.
const claimAlternatives = "every reading"

// checkDoubts refuses a verdict that one of the reader's doubts bars.
func checkDoubts(l *level.Level, c *cert.Certificate) error {
	barring := l.Barring(level.BarsVerdict)
	if c.Verdict == cert.Refuted {
		barring = l.Barring(level.BarsVerdict, level.BarsRefutation)
	}
	if c.Verdict == cert.Unknown || len(barring) == 0 {
		return nil
	}
	return unbacked(claimAlternatives, fmt.Sprintf("the level cannot be %s while %s", c.Verdict, barring[0].Says))
}

// checkAlternatives checks that each other reading of the level has the same verdict, and keeps the claims that all share.
func (e *Established) checkAlternatives(ctx context.Context, f *cert.File) error {
	c, alternatives := f.Certificate, f.Level.Alternatives
	if slices.ContainsFunc(f.Chunks, func(chunk cert.Chunk) bool { return len(chunk.Level.Alternatives) > 0 }) {
		return unbacked(claimAlternatives, "a chunk cannot have other readings")
	}
	if len(c.Alternatives) != len(alternatives) {
		return unbacked(claimAlternatives, fmt.Sprintf("the level has %d other readings, and certificates for %d", len(alternatives), len(c.Alternatives)))
	}
	work := &meter{}
	for i := range alternatives {
		other := f.Level.ReadAs(&alternatives[i])
		w, err := physics.NewWorld(&other, &f.Player)
		if err != nil {
			return unbacked(claimAlternatives, fmt.Sprintf("alternative %d cannot be played: %v", i, err))
		}
		own, err := verify(ctx, w, &c.Alternatives[i], nil, work)
		if rejection, ok := errors.AsType[*Rejection](err); ok {
			rejection.Reason = fmt.Sprintf("in alternative %d, %s", i, rejection.Reason)
		}
		if err != nil {
			return err
		}
		if work.steps > maxPackWork {
			return unbacked(check.ClaimWork, fmt.Sprintf("checking the alternatives passes the limit of %d steps", maxPackWork))
		}
		if !own.supports(e) {
			return unbacked(claimAlternatives, fmt.Sprintf("alternative %d is only %s, with slack %d and margin %g", i, own.Verdict, own.Slack, own.Margin))
		}
		e.Claims = slices.DeleteFunc(e.Claims, func(claim string) bool {
			return claim != check.ClaimCamera && !slices.Contains(own.Claims, claim)
		})
		e.keepLike(c, &c.Alternatives[i])
	}
	if len(alternatives) > 0 {
		e.Claims = append(e.Claims, claimAlternatives)
	}
	return nil
}

// keepLike drops each claim that something is impossible, unless another reading's certificate says it of the same things.
func (e *Established) keepLike(c, other *cert.Certificate) {
	if !slices.Equal(c.Unreachable, other.Unreachable) {
		e.drop(check.ClaimItems)
	}
	if !slices.EqualFunc(c.Softlocks, other.Softlocks, func(a, b cert.Softlock) bool { return slices.Equal(a.Ground, b.Ground) }) {
		e.drop(check.ClaimSoftlock)
	}
	if !slices.EqualFunc(c.DeadEnds, other.DeadEnds, func(a, b cert.DeadEnd) bool { return slices.Equal(a.Ground, b.Ground) }) {
		e.drop(check.ClaimDeadEnd)
	}
}

// dropIfHelped drops the claims that something is impossible, if a thing that is not modelled or a guessed start could undo them.
// They are true of the level as it was read, so the certificate stays valid.
func (e *Established) dropIfHelped(l *level.Level, c *cert.Certificate) {
	if len(helpers(l))+len(l.Barring(level.BarsRefutation, level.BarsVerdict)) > 0 {
		e.keepLike(c, &cert.Certificate{})
	}
}

func (e *Established) drop(claim string) {
	e.Claims = slices.DeleteFunc(e.Claims, func(own string) bool { return own == claim })
}

// supports reports whether one reading's verdict is at least that which is claimed for all.
func (e *Established) supports(claimed *Established) bool {
	switch claimed.Verdict {
	case cert.Proven, cert.Tight:
		return wins(e.Verdict) && e.Slack >= claimed.Slack && e.Margin >= claimed.Margin
	case cert.Refuted:
		return e.Verdict == cert.Refuted && e.Margin >= claimed.Margin
	}
	return true
}

func wins(v cert.Verdict) bool { return v == cert.Proven || v == cert.Tight }
