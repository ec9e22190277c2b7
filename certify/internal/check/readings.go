package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// checkOtherReadings checks that each other reading of the level has the same verdict, and keeps the claims that all share.
func (v *verifier) checkOtherReadings(f *cert.File) error {
	c, alternatives := v.c, f.Level.Alternatives
	if slices.ContainsFunc(f.Chunks, func(chunk cert.Chunk) bool { return len(chunk.Level.Alternatives) > 0 }) {
		return claim.Unbacked(claim.EveryReading, "a chunk cannot have other readings")
	}
	if len(c.Alternatives) != len(alternatives) {
		return claim.Unbacked(claim.EveryReading, "the level has %d other readings, and certificates for %d", len(alternatives), len(c.Alternatives))
	}
	used := 0
	for i := range alternatives {
		reading := f.Level.ReadAs(&alternatives[i])
		w, err := physics.NewWorld(&reading, &f.Player)
		if err != nil {
			return claim.Unbacked(claim.EveryReading, "alternative %d cannot be played: %v", i, err)
		}
		other := &verifier{ctx: v.ctx, w: w, c: &c.Alternatives[i]}
		if err := other.checkLevel(); err != nil {
			return claim.InPart("alternative", i, err)
		}
		used += other.used()
		if limit := work.LimitOfAll(v.ctx, v.w); used > limit {
			return claim.Unbacked(claim.Work, "checking the alternatives passes the limit of %d steps, which --budget multiplies", limit)
		}
		if !other.supports(&v.Established) {
			return claim.Unbacked(claim.EveryReading, "alternative %d is only %s, with slack %d and margin %g", i, other.Verdict, other.Slack, other.Margin)
		}
		v.Claims = slices.DeleteFunc(v.Claims, func(name string) bool { return name != claim.Camera && !other.has(name) })
		v.keepLike(c, other.c)
		other.dropDoubtfulSkips(f)
		v.keepShared(&other.Skips)
		v.leaky = append(v.leaky, other.leaky...)
	}
	if len(alternatives) > 0 {
		v.add(claim.EveryReading)
	}
	return nil
}

// keepLike drops each claim that something is impossible, unless another reading's certificate says it of the same things.
func (e *Established) keepLike(c, other *cert.Certificate) {
	if !slices.Equal(c.Unreachable, other.Unreachable) {
		e.drop(claim.Items)
	}
	if !slices.EqualFunc(c.Softlocks, other.Softlocks, func(a, b cert.Softlock) bool { return slices.Equal(a.Ground, b.Ground) }) {
		e.drop(claim.Softlock)
	}
	if !slices.EqualFunc(c.DeadEnds, other.DeadEnds, func(a, b cert.DeadEnd) bool { return slices.Equal(a.Ground, b.Ground) }) {
		e.drop(claim.DeadEnd)
	}
}

// supports reports whether one reading's verdict is at least that which is claimed for all.
func (e *Established) supports(claimed *Established) bool {
	switch claimed.Verdict {
	case cert.Proven, cert.Tight:
		return Wins(e.Verdict) && e.allowsFor(claimed.Slack, claimed.Margin)
	case cert.Refuted:
		return e.Verdict == cert.Refuted && atLeast(e.Margin, claimed.Margin)
	}
	return true
}
