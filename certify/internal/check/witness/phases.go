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
	waiting, moved, fired, at := &c.pools[0], &c.pools[1], &c.pools[2], physics.Fixed(phase.At)
	fired.reset()
	for ticks, left := int64(1), len(waiting.boxes); left > 0; ticks++ {
		if err := c.tick(waiting, moved, in); err != nil {
			return err
		}
		left = 0
		for i := range moved.boxes {
			if t := &moved.boxes[i]; !t.Empty() && c.guard(t, &phase, at, ticks, fired) {
				left++
			}
		}
		if left > 0 && (ticks == longestPhase || phase.Until != cert.Ticks && phase.Until != cert.Clock && moved.sameStates(waiting)) {
			return claim.Reject(claim.Reach, moved.bounds(), "a run that holds %q is stuck before its guard %q comes true", phase.Hold, phase.Until)
		}
		waiting, moved = moved, waiting
	}
	moved = &c.pools[1]
	// Once its guard has been true, a state's future does not depend on when that
	// was. So all of them are delayed together.
	begun := &c.pools[0]
	begun.reset()
	for delay := 0; ; delay++ {
		for t := range fired.all {
			begun.add(t, c.Work)
		}
		if delay == c.slack {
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
	period := int32(phase.Period)
	switch {
	case phase.Until == cert.Grounded && !t.Stands(), phase.Until == cert.XAtLeast && t.X1 < at:
		// A short cut for the commonest ticks, in which the guard is true of no state.
		return true
	case phase.Until == cert.DistanceAtMost || phase.Until == cert.DistanceAtLeast:
		yes := *t
		if at -= c.World.Distance(c.run.foe, 0, 0); phase.Until == cert.DistanceAtMost {
			yes.far, t.near = min(t.far, at), max(t.near, at+1)
		} else {
			yes.near, t.far = max(t.near, at), min(t.far, at-1)
		}
		if yes.near <= yes.far {
			fired.add(&yes, c.Work)
		}
		if t.near > t.far {
			t.Area = nowhere
		}
	case phase.Until == cert.Clock && (t.period == 0 || t.period%period != 0):
		// The clock may be anything. After the first tick a run can only have waited for the guard's opening.
		for n, yes := int32(0), *t; (n == 0 || ticks == 1 && int(n) < phase.Width) && !c.Work.Spent(); n++ {
			yes.period, yes.phase = period, (int32(at/physics.Pixel)+n)%period
			if n > 0 {
				c.Work.Pay(work.Step, 1)
			}
			fired.add(&yes, c.Work)
		}
		if ticks > int64(phase.Period-phase.Width) {
			t.Area = nowhere
		}
	default:
		yes, no := c.splitByGuard(t, phase, at, ticks)
		t.Area = yes
		fired.add(t, c.Work)
		t.Area = no
	}
	return !t.Empty()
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

// widen checks that the states about to jump are in the window, and then
// replaces them with the whole window, so that its claim is checked with theirs.
func (c *Checker) widen(window cert.Window) error {
	states := &c.pools[0]
	if len(states.boxes) == 0 {
		return claim.Reject(claim.Window, c.run.Tube, "no run gets as far as the jump")
	}
	x0, x1, all := physics.Fixed(window.X0), physics.Fixed(window.X1), states.bounds()
	if all.X0 < x0 || all.X1 > x1 {
		return claim.Reject(claim.Window, all, "runs jump from x %.1f to %.1f, which is not inside the window", physics.Pixels(all.X0), physics.Pixels(all.X1))
	}
	wide := &c.pools[1]
	wide.reset()
	c.run.WindowTicks = 1 << 60
	for t := range states.all {
		if !t.Grounded() || t.JumpHeld {
			return claim.Reject(claim.Window, t.Bounds(), "a run is not ready to jump from the ground")
		}
		c.World = c.worldOf(t)
		c.spans, _ = c.World.Spread(c.spans[:0], physics.Span{Piece: t.Piece, X0: t.X0, X1: t.X1}, t.X0-x0, x1-t.X1)
		var width, effort int64
		for _, span := range c.spans {
			part := *t
			part.Area, part.Piece = c.World.On(span), span.Piece
			c.Work.Pay(work.Step, 1)
			wide.add(&part, c.Work)
			slope := c.World.Pieces[span.Piece].Slope
			if t.VX < 0 {
				slope = -slope
			}
			width, effort = width+span.X1-span.X0+1, effort+(span.X1-span.X0)*c.World.Body.Effort(slope)/physics.Fine
		}
		if width != x1-x0+1 {
			return claim.Reject(claim.Window, t.Bounds(), "the ground does not span the window")
		}
		if t.VX == 0 {
			effort = 0
		}
		// A body that is still speeding up crosses faster than it entered.
		_, fastest := c.World.Runners(x0, x1)
		c.run.WindowTicks = min(c.run.WindowTicks, effort*physics.Pixel/max(physics.Abs(t.VX), fastest.Run))
	}
	*states, *wide = *wide, *states
	return nil
}
