package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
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
	latecomers := c.stagger(waiting, phase)
	for ticks := int64(1); anyLeft || len(latecomers) > 0; ticks++ {
		for len(latecomers) > 0 && latecomers[0].after < ticks {
			waiting.add(&latecomers[0].tracked, c.Work)
			latecomers = latecomers[1:]
		}
		// The first tick is most often a take-off, so flocks are looked for from the second.
		if ticks%flockEvery == 2 && len(waiting.boxes) >= smallestFlock && phase.Until != cert.Clock {
			ticks += c.glideInFlocks(waiting, in, &sieve, ticks)
		}
		if err := c.tick(waiting, moved, in); err != nil {
			return err
		}
		anyLeft = false
		for i := range moved.boxes {
			t := &moved.boxes[i]
			if sieve.passes(t, ticks) && !t.Empty() {
				if c.isGuardAtWall(t, phase.Until, in, at) {
					return claim.Reject(claim.Reach, t.Bounds(), "a guard is so near a wall that an engine may never get to it")
				}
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
