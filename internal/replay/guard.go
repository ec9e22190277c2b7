package replay

import (
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Guard is what ends a phase, in units and ticks, so that it is quick to test on every tick.
type Guard struct {
	watches quantity
	// The guard is true while the quantity is from least to most.
	least, most int64
	// opening and period are those of a clock, and foe is the index of an adversary.
	opening, period int64
	foe             int
}

// A quantity is what a guard watches.
type quantity uint8

const (
	nothing quantity = iota
	positionX
	positionY
	speedX
	standingSpeedX
	ticksInPhase
	ticksSinceOpening
	distanceToFoe
	outcome
)

// GuardOf returns a phase's guard. It serves for the worlds of all stages.
func GuardOf(w *physics.World, phase *cert.Phase) Guard {
	switch phase.Until {
	case cert.XAtLeast:
		return atLeast(positionX, physics.Fixed(phase.At))
	case cert.XAtMost:
		return atMost(positionX, physics.Fixed(phase.At))
	case cert.YAtLeast:
		return atLeast(positionY, physics.Fixed(phase.At))
	case cert.YAtMost:
		return atMost(positionY, physics.Fixed(phase.At))
	case cert.VXAtLeast:
		return atLeast(speedX, w.Body.Speed(phase.At))
	case cert.VXAtMost:
		return atMost(speedX, w.Body.Speed(phase.At))
	case cert.Ticks:
		return atLeast(ticksInPhase, int64(math.Ceil(phase.At)))
	case cert.Grounded:
		return atLeast(standingSpeedX, math.MinInt64)
	case cert.Rest:
		return Guard{watches: standingSpeedX}
	case cert.Clock:
		guard := atMost(ticksSinceOpening, int64(phase.Width)-1)
		guard.opening = int64(phase.At)
		guard.period = int64(phase.Period)
		return guard
	case cert.DistanceAtLeast:
		return atLeast(distanceToFoe, physics.Fixed(phase.At)).of(w.RoamerNamed(phase.Of))
	case cert.DistanceAtMost:
		return atMost(distanceToFoe, physics.Fixed(phase.At)).of(w.RoamerNamed(phase.Of))
	case cert.Goal:
		return Guard{watches: outcome, least: int64(physics.Won), most: int64(physics.Won)}
	}
	return Guard{watches: nothing}
}

func atLeast(q quantity, least int64) Guard {
	return Guard{watches: q, least: least, most: math.MaxInt64}
}

func atMost(q quantity, most int64) Guard { return Guard{watches: q, least: math.MinInt64, most: most} }

// of returns the guard for one adversary. If there is no such foe, it is never true.
func (g Guard) of(foe int) Guard {
	if foe < 0 {
		return Guard{watches: nothing}
	}
	g.foe = foe
	return g
}

func (g *Guard) admits(value int64) bool { return g.least <= value && value <= g.most }

// Passes reports whether a guard is true now, after its phase has lasted so many ticks.
func (r *Run) Passes(g *Guard, ticks int) bool {
	switch g.watches {
	case positionX:
		return g.admits(r.X)
	case positionY:
		return g.admits(r.Y)
	case speedX:
		return g.admits(r.VX)
	case standingSpeedX:
		return r.Stands() && g.admits(r.VX)
	case ticksInPhase:
		return g.admits(int64(ticks))
	case ticksSinceOpening:
		return g.admits((r.Clock + g.period - g.opening) % g.period)
	case distanceToFoe:
		return g.admits(r.World.Distance(g.foe, r.X, r.Foes[g.foe]))
	case outcome:
		return g.admits(int64(r.Outcome))
	case nothing:
	}
	return false
}

// Holds is [Run.Passes] for a phase that is tested only now and then.
func (r *Run) Holds(phase cert.Phase, ticks int) bool {
	guard := GuardOf(r.World, &phase)
	return r.Passes(&guard, ticks)
}
