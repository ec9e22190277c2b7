package witness

import (
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// longestPhase is the most ticks that a phase may last.
const longestPhase = 1 << 20

// playPhase replaces the states in c.pools[0] with every state in which the
// next phase can begin: 0 to slack ticks after the guard has first been true.
func (c *Checker) playPhase(phase cert.Phase) error {
	in := physics.ParseButtons(phase.Hold)
	if err := c.awaitGuard(&phase, in); err != nil {
		return err
	}
	return c.delay(in)
}

// awaitGuard plays the states in c.pools[0], and puts each in c.pools[2] on the first tick that makes the guard true.
func (c *Checker) awaitGuard(phase *cert.Phase, in physics.Buttons) error {
	waiting := &c.pools[0]
	moved := &c.pools[1]
	fired := &c.pools[2]
	at := physics.Fixed(phase.At)
	sieve := c.sieveOf(phase)
	countsTime := phase.Until == cert.Ticks || phase.Until == cert.Clock
	fired.reset()
	anyLeft := len(waiting.boxes) > 0
	for ticks := int64(1); anyLeft; ticks++ {
		if err := c.tick(waiting, moved, in); err != nil {
			return err
		}
		anyLeft = false
		for i := range moved.boxes {
			t := &moved.boxes[i]
			if sieve.passes(t, ticks) && !t.Empty() {
				c.guard(t, phase, at, ticks, fired)
			}
			anyLeft = anyLeft || !t.Empty()
		}
		if anyLeft && (ticks == longestPhase || !countsTime && moved.sameStates(waiting)) {
			return claim.Reject(claim.Reach, moved.bounds(), "a run that holds %q is stuck before its guard %q comes true", phase.Hold, phase.Until)
		}
		waiting, moved = moved, waiting
	}
	return nil
}

// delay puts in c.pools[0] the states that are 0 to slack ticks on from those in c.pools[2].
// Once its guard has been true, a state's future does not depend on when that was. So all of them are delayed together.
func (c *Checker) delay(in physics.Buttons) error {
	begun := &c.pools[0]
	moved := &c.pools[1]
	fired := &c.pools[2]
	begun.reset()
	for late := 0; ; late++ {
		for t := range fired.all {
			begun.add(t, c.Work)
		}
		if late == c.slack {
			return nil
		}
		if err := c.tick(fired, moved, in); err != nil {
			return err
		}
		fired, moved = moved, fired
	}
}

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

// guardByClock fires a box once for each reading of the clock that would let it pass.
func (c *Checker) guardByClock(t *tracked, phase *cert.Phase, opening, ticks int64, fired *pool) {
	period := int64(phase.Period)
	if !t.knowsClock(period) {
		c.guardByUnknownClock(t, phase, opening, ticks, fired)
	} else if (int64(t.phase)+period-opening)%period < int64(phase.Width) {
		fired.add(t, c.Work)
		t.Area = nowhere
	}
}

// guardByUnknownClock is for a box that knows the clock modulo some other period, or not at all.
// After the first tick a run can only have waited for the guard's opening.
func (c *Checker) guardByUnknownClock(t *tracked, phase *cert.Phase, opening, ticks int64, fired *pool) {
	readings := int32(1)
	if ticks == 1 {
		readings = max(int32(phase.Width), 1)
	}
	yes := *t
	yes.period = int32(phase.Period)
	for n := int32(0); n < readings && !c.Work.Spent(); n++ {
		if n > 0 {
			c.Work.Pay(work.Step, 1)
		}
		yes.phase = (int32(opening) + n) % yes.period
		fired.add(&yes, c.Work)
	}
	if ticks > int64(phase.Period-phase.Width) {
		t.Area = nowhere
	}
}

var nowhere = physics.Area{X0: 1}
