package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A family is a kind of manoeuvre. The general search can find the moves of each, so each is here only because it is much
// quicker or surer. BenchmarkWithoutAFamily shows by how much.
type family uint8

const (
	leaping  family = iota + 1 // a walk, a drop or a jump
	climbing                   // by way of a ladder
	riding                     // onto or off something that moves
	dodging                    // over a foe
	dashing                    // past what moves, in a recovery
	reaching                   // onto a target past a ledge and back, in a recovery
)

// shunned is a family that is left to the general search. Only that benchmark sets it.
var shunned family

func (p *Prover) familyOf(from *state, to *aim) family {
	switch {
	case from.rides() || to.moving != nil:
		return riding
	case to.ladder != nil:
		return climbing
	case to.kind == atPlace && p.foeBetween(from, to) != "":
		return dodging
	}
	return leaping
}

// A manoeuvre is a plan for getting from rest to rest.
type manoeuvre struct {
	entry place
	// If period is not 0, it first waits until the clock is at startTime.
	period, startTime int64
	// If runs is set, it begins by running in the direction as far as takeOff.
	runs               bool
	direction, takeOff int64
	// legs is one flight, or a flight to a ladder and another from it.
	legs []leg
	// keepsSpeed says that it ends at a run if it can, and not at rest.
	keepsSpeed bool
	// script, if given, is played in place of the run and the legs.
	script []cert.Phase
}

func (m *manoeuvre) waits() bool { return m.period != 0 }

// takesOffPast reports whether the take-off lies ahead of all of a rectangle.
func (m *manoeuvre) takesOffPast(r physics.Rect) bool {
	return (m.takeOff-farEnd(r, m.direction))*m.direction >= 0
}

// A leg is one flight, or a walk, steered toward a point.
type leg struct {
	jumps bool
	// cut is the tick on which to let go of the jump button, and wait the one on
	// which to begin steering. airJump is how long after each jump to make the next. Zero is never.
	cut, wait, airJump int
	// If detours is set, the body first steers for detourX, and keeps there until it has risen or fallen past detourY.
	detours          bool
	detourX, detourY int64
	detourRises      bool
	// aimX is where to stop, if brakes is set. Otherwise it only gives the direction.
	aimX   int64
	brakes bool
	// reverses brakes by holding the other direction.
	reverses bool
	// onFoot ends the leg at aimX, on the ground.
	onFoot bool
	// If climb is Up or Down, the leg takes hold of a ladder, and climbs to the height climbTo or else to its end.
	climb       physics.Buttons
	climbTo     int64
	climbsToEnd bool
}

// oneLeg returns the legs of a manoeuvre that has only this one so far. The next call overwrites them.
func (c *shared) oneLeg(l leg) []leg { return append(c.legs[:0], l) }

// toward returns the button that steers in a direction.
func toward(direction int64) physics.Buttons {
	switch {
	case direction > 0:
		return physics.Right
	case direction < 0:
		return physics.Left
	}
	return 0
}

// passesX returns the guard that is true once a body going in a direction has got to some x.
func passesX(direction int64) cert.Guard {
	if direction > 0 {
		return cert.XAtLeast
	}
	return cert.XAtMost
}

// passesY returns the guard that is true once a body has risen, or else fallen, to some height.
func passesY(rises bool) cert.Guard {
	if rises {
		return cert.YAtLeast
	}
	return cert.YAtMost
}

// slowsTo returns the guard that is true once a body going in a direction has slowed to some speed.
func slowsTo(direction int64) cert.Guard {
	if direction > 0 {
		return cert.VXAtMost
	}
	return cert.VXAtLeast
}

// closesIn returns the guard that is true once a body going in a direction is near enough to a foe.
func closesIn(direction int64) cert.Guard {
	if direction > 0 {
		return cert.DistanceAtMost
	}
	return cert.DistanceAtLeast
}

// runTo returns the phase that steers in a direction as far as x.
func runTo(direction, x int64) cert.Phase {
	return cert.Phase{Hold: toward(direction).String(), Until: passesX(direction), At: figure(x)}
}

// waitUntil returns the phase that stands until the clock is at some time of a period.
func waitUntil(time, period int64) cert.Phase {
	return cert.Phase{Until: cert.Clock, At: float64(time), Period: int(period), Width: 1}
}

// jumpToward returns the phase that holds the jump button, and steers in a direction, until the body lands.
func jumpToward(direction int64) cert.Phase {
	return cert.Phase{Hold: (toward(direction) | physics.Jump).String(), Until: cert.Grounded}
}
