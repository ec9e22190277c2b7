package witness

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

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
	period := int64(phase.Period)
	readings := int64(1)
	if ticks == 1 {
		readings = max(int64(phase.Width), 1)
	}
	// Two readings of one clock agree modulo every number that divides both their periods.
	shared := int64(1)
	if t.period != 0 {
		shared = greatestCommonDivisor(int64(t.period), period)
	}
	for n := int64(0); n < readings && !c.Work.Spent(); n++ {
		if n > 0 {
			c.Work.Pay(work.Step, 1)
		}
		reading := (opening + n) % period
		if (reading-int64(t.phase))%shared != 0 {
			continue
		}
		yes := *t
		yes.period = int32(period)
		yes.phase = int32(reading) //nolint:gosec // a certificate's periods are validated
		fired.add(&yes, c.Work)
	}
	if ticks > period-int64(phase.Width) {
		t.Area = nowhere
	}
}

func greatestCommonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// A latecomer is a box that is kept out of a wait for the clock until so many ticks have been played.
type latecomer struct {
	tracked
	after int64
}

// stagger takes out of a pool the boxes that will stand and wait for a clock guard, and lists them so that they
// all come in at the same reading as the one that waits longest. They then join, instead of following each other through the wait.
//
// That is sound because each box counts its own ticks, so it does not matter when it is played.
// It is not done where there is health, since joining boxes early might count a wound twice.
func (c *Checker) stagger(waiting *pool, phase *cert.Phase) []latecomer {
	period := int64(phase.Period)
	if phase.Until != cert.Clock || phase.Hold != "" || c.World.Health > 0 {
		return nil
	}
	c.latecomers = c.latecomers[:0]
	opening := physics.Fixed(phase.At) / physics.Pixel
	for t := range waiting.all {
		if !t.knowsClock(period) || !t.Stands() || t.VX != 0 {
			return nil
		}
		sinceOpening := (int64(t.phase) + 1 + period - opening) % period
		if sinceOpening < int64(phase.Width) {
			// It passes on its first tick, so it comes in last.
			sinceOpening = period
		}
		c.latecomers = append(c.latecomers, latecomer{*t, sinceOpening})
	}
	slices.SortStableFunc(c.latecomers, func(a, b latecomer) int { return cmp.Compare(a.after, b.after) })
	for i := len(c.latecomers) - 1; i >= 0; i-- {
		c.latecomers[i].after -= c.latecomers[0].after
	}
	waiting.reset()
	return c.latecomers
}
