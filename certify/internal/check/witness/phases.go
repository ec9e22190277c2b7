package witness

import (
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
			if !t.Empty() && c.guard(t, phase, at, ticks, fired) {
				anyLeft = true
			}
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

// guard moves to fired the states of a box in which a phase's guard is true, after it
// has lasted so many ticks. It reports whether any are left. at is the guard's figure in units.
func (c *Checker) guard(t *tracked, phase *cert.Phase, at, ticks int64, fired *pool) bool {
	switch {
	case phase.Until == cert.Grounded && !t.Stands(), phase.Until == cert.XAtLeast && t.X1 < at:
		// A short cut for the commonest ticks, in which the guard is true of no state.
		return true
	case phase.Until == cert.DistanceAtMost || phase.Until == cert.DistanceAtLeast:
		c.guardByDistance(t, phase.Until, at, fired)
	case phase.Until == cert.Clock && (t.period == 0 || t.period%int32(phase.Period) != 0):
		c.guardByUnknownClock(t, phase, at, ticks, fired)
	default:
		yes, no := c.splitByGuard(t, phase, at, ticks)
		t.Area = yes
		fired.add(t, c.Work)
		t.Area = no
	}
	return !t.Empty()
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

// guardByUnknownClock fires a box once for each reading of the clock that would let it pass.
// After the first tick a run can only have waited for the guard's opening.
func (c *Checker) guardByUnknownClock(t *tracked, phase *cert.Phase, at, ticks int64, fired *pool) {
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
		yes.phase = (int32(at/physics.Pixel) + n) % yes.period
		fired.add(&yes, c.Work)
	}
	if ticks > int64(phase.Period-phase.Width) {
		t.Area = nowhere
	}
}

var nowhere = physics.Area{X0: 1}

// splitByGuard returns the part of a box in which the guard is true, and the rest.
func (c *Checker) splitByGuard(t *tracked, phase *cert.Phase, at, ticks int64) (yes, no physics.Area) {
	holds := false
	switch phase.Until {
	case cert.XAtLeast:
		return t.Between(at, t.X1), t.Between(t.X0, at-1)
	case cert.XAtMost:
		return t.Between(t.X0, at), t.Between(at+1, t.X1)
	case cert.YAtLeast:
		return t.Above(physics.Level(at)), t.Below(physics.Level(at - 1))
	case cert.YAtMost:
		return t.Below(physics.Level(at)), t.Above(physics.Level(at + 1))
	case cert.VXAtLeast:
		holds = t.VX >= c.World.Body.Speed(phase.At)
	case cert.VXAtMost:
		holds = t.VX <= c.World.Body.Speed(phase.At)
	case cert.Ticks:
		holds = ticks*physics.Pixel >= at
	case cert.Grounded:
		holds = t.Stands()
	case cert.Rest:
		holds = t.Stands() && t.VX == 0
	case cert.Clock:
		holds = (int64(t.phase)+int64(phase.Period)-at/physics.Pixel)%int64(phase.Period) < int64(phase.Width)
	case cert.Goal, cert.DistanceAtLeast, cert.DistanceAtMost:
		// States that have won are dropped as they win, so none is left to pass this guard.
	}
	if !holds {
		return nowhere, t.Area
	}
	return t.Area, nowhere
}
