package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Alight is [Checker.Play] for a segment that begins on a moving platform. Its first phase
// waits for the clock, and its entry is on the platform a tick before that.
//
// It also checks that all who ride the platform stay safely aboard for a whole period.
// They then have as long as they like to tap their way to the entry.
func (c *Checker) Alight(s *cert.Segment, gone setting.Taken, platform int) (Figures, []physics.Box, error) {
	c.Enter(gone)
	b := &c.World.Body
	z := &c.World.Platforms[platform]
	entry := physics.FixedRect(s.Entry.Rect)
	if len(s.Phases) == 0 || s.Phases[0].Until != cert.Clock || int64(s.Phases[0].Period)%z.Mover.Period != 0 {
		return Figures{}, nil, claim.Reject(claim.Chain, entry, "it does not begin by waiting for %q", c.ID(z))
	}
	if slices.ContainsFunc(s.Phases, func(p cert.Phase) bool { return p.Of != "" }) {
		return Figures{}, nil, claim.Reject(claim.Chain, entry, "it watches an adversary from a platform")
	}
	period := int64(s.Phases[0].Period)
	clock := (physics.Fixed(s.Phases[0].At)/physics.Pixel + period - 1) % period
	deck := b.Deck(z, z.Mover.Offset(clock))
	_, fastest := c.World.Runners(z.X0-b.HalfWidth, z.X1+b.HalfWidth)
	if entry.X0 < deck.X0 || entry.X1 > deck.X1 || entry.X1-entry.X0+1 < fastest.Tap(c.slack) {
		return Figures{}, nil, claim.Reject(claim.Chain, entry, "its entry must be on the platform, and a tap wide")
	}
	board := func(x0, x1 int64) {
		c.Before = Counters{}.Lingered()
		c.begin(gone, nil, false)
		t := c.entered(physics.Box{Area: physics.AreaOf(deck).Between(x0, x1), Mode: b.Boarded(physics.Mode{}, platform)})
		t.period = int32(period)
		t.phase = int32(clock) //nolint:gosec // a certificate's periods are validated
		c.pools[0].add(&t, c.Work)
	}

	board(deck.X0, deck.X1)
	c.run.lingers = true
	if err := c.playPhase(cert.Phase{Until: cert.Ticks, At: physics.Pixels(period * physics.Pixel)}); err != nil {
		return Figures{}, nil, err
	}
	for t := range c.pools[0].all {
		if int(t.Riding) != platform+1 || t.X0 != deck.X0 || t.X1 != deck.X1 {
			return Figures{}, nil, claim.Reject(claim.Reach, t.Bounds(), "a rider may be swept off %q", c.ID(z))
		}
	}
	board(entry.X0, entry.X1)
	return c.playPhases(s.Phases, cert.Window{})
}
