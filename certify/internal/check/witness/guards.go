package witness

import (
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A sieve holds what a guard asks of a box as a whole. The guard is true of no state of a box that fails it.
type sieve struct {
	// Some x must be from x0 to x1, and the speed from vx0 to vx1.
	x0, x1, vx0, vx1 int64
	// ticks is the least that the phase must have lasted.
	ticks  int64
	stands bool
}

func (c *Checker) sieveOf(phase *cert.Phase) sieve {
	s := sieve{x0: math.MinInt64, x1: math.MaxInt64, vx0: math.MinInt64, vx1: math.MaxInt64}
	switch phase.Until {
	case cert.XAtLeast:
		s.x0 = physics.Fixed(phase.At)
	case cert.XAtMost:
		s.x1 = physics.Fixed(phase.At)
	case cert.VXAtLeast:
		s.vx0 = c.World.Body.Speed(phase.At)
	case cert.VXAtMost:
		s.vx1 = c.World.Body.Speed(phase.At)
	case cert.Ticks:
		s.ticks = (physics.Fixed(phase.At) + physics.Pixel - 1) / physics.Pixel
	case cert.Grounded:
		s.stands = true
	case cert.Rest:
		s.stands = true
		s.vx0 = 0
		s.vx1 = 0
	case cert.YAtLeast, cert.YAtMost, cert.Clock, cert.DistanceAtLeast, cert.DistanceAtMost:
	default:
		// States that have won are dropped as they win, so none is left to pass the guard of the goal.
		s.ticks = math.MaxInt64
	}
	return s
}

func (s *sieve) passes(t *tracked, ticks int64) bool {
	return s.x0 <= t.X1 && t.X0 <= s.x1 && s.vx0 <= t.VX && t.VX <= s.vx1 && s.ticks <= ticks && (!s.stands || t.Stands())
}

// guard moves to fired the states in which a phase's guard is true after it has lasted
// so many ticks, from a box that has passed its sieve. at is the guard's figure in units.
func (c *Checker) guard(t *tracked, phase *cert.Phase, at, ticks int64, fired *pool) {
	yes, no := t.Area, nowhere
	switch phase.Until {
	case cert.DistanceAtMost, cert.DistanceAtLeast:
		c.guardByDistance(t, phase.Until, at, fired)
		return
	case cert.Clock:
		c.guardByClock(t, phase, at/physics.Pixel, ticks, fired)
		return
	case cert.XAtLeast:
		yes, no = t.Between(at, t.X1), t.Between(t.X0, at-1)
	case cert.XAtMost:
		yes, no = t.Between(t.X0, at), t.Between(at+1, t.X1)
	case cert.YAtLeast:
		yes, no = t.Above(physics.Level(at)), t.Below(physics.Level(at-1))
	case cert.YAtMost:
		yes, no = t.Below(physics.Level(at)), t.Above(physics.Level(at+1))
	case cert.VXAtLeast, cert.VXAtMost, cert.Ticks, cert.Grounded, cert.Rest, cert.Goal:
		// The sieve has decided these.
	}
	t.Area = yes
	fired.add(t, c.Work)
	t.Area = no
}

// guardByDistance splits a box's range of distances from the watched adversary.
func (c *Checker) guardByDistance(t *tracked, until cert.Guard, at int64, fired *pool) {
	at -= c.World.Distance(c.run.watched, 0, 0)
	yes := *t
	if until == cert.DistanceAtMost {
		yes.far = min(t.far, at)
		t.near = max(t.near, at+1)
	} else {
		yes.near = max(t.near, at)
		t.far = min(t.far, at-1)
	}
	if yes.near <= yes.far {
		fired.add(&yes, c.Work)
	}
	if t.near > t.far {
		t.Area = nowhere
	}
}

var nowhere = physics.Area{X0: 1}
