package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Assumptions checks that a certificate asks enough of an engine for its route.
func (c *Checker) Assumptions(a *cert.Assumptions, route Route) error {
	start := c.World.Start.Box().Bounds()
	switch snap := route.FloorSnap; {
	case int64(a.TickRate) != c.World.Body.TickRate:
		return claim.Reject(claim.Assumptions, start, "tick_rate is %d, but the player's is %d", a.TickRate, c.World.Body.TickRate)
	case physics.Fixed(a.FloorSnap) < snap:
		return claim.Reject(claim.Assumptions, start, "the route needs a floor_snap of %.2f px, not %g", physics.Pixels(snap), a.FloorSnap)
	case physics.SlopeOf(min(max(a.FloorAngle, 0), 89)) < route.Steepest:
		return claim.Reject(claim.Assumptions, start, "the route stands on ground steeper than a floor_angle of %g", a.FloorAngle)
	}
	return nil
}

// TimeAndHealth checks a certificate's claims about the time and health of its route.
func (c *Checker) TimeAndHealth(claims *cert.Certificate, route Route) error {
	start := c.Root.Start.Box().Bounds()
	switch least := c.Root.Health - route.Wounds; {
	case claims.Par != 0 && route.Ticks == 0:
		return claim.Reject(claim.Time, start, "a run may need an approach, so there is no par time")
	case claims.Par != 0 && claims.Par < route.Ticks:
		return claim.Reject(claim.Time, start, "a run may take %d ticks, not the par of %d", route.Ticks, claims.Par)
	case int64(claims.Health) > least:
		return claim.Reject(claim.Health, start, "a run may be left with %d health, not %d", least, claims.Health)
	}
	return nil
}
