package physics

import (
	"github.com/surefoot-pcg/surefoot/level"
)

// A Body is a player's numbers in units and ticks.
type Body struct {
	TickRate                                           int64
	HalfWidth, Height                                  int64
	Run, Jump, Bounce, Climb, MaxFall                  int64
	Acceleration, Braking, AirAcceleration, AirBraking int64
	Gravity, FallGravity                               int64
	// JumpCut is a fraction of Pixel.
	JumpCut               int64
	CoyoteTicks, AirJumps int8
	// ExtraJumps is the air jumps that effects add. They are spent by counting a mode's AirJumps down past zero.
	ExtraJumps int8
	// LenientSlope is the steepest that Godot takes for a floor, which is a little more than MaxSlope.
	MaxSlope, LenientSlope               int64
	SlopeSpeed                           level.SlopeSpeed
	InheritSlopeSpeed, GravityOnJumpTick bool

	moves *repertoire
}

// Pull returns the vertical speed after one tick of gravity.
func (b *Body) Pull(vy int64) int64 {
	gravity := b.Gravity
	if vy <= 0 {
		gravity = b.FallGravity
	}
	return max(vy-gravity, -b.MaxFall)
}

// Effort returns how much running, as a multiple of Fine, moves the body one
// unit across ground of this slope. The slope is positive uphill.
func (b *Body) Effort(slope int64) int64 {
	switch {
	case b.SlopeSpeed == level.SlopeAlong:
		return sqrt(Fine*Fine + slope*slope)
	case b.SlopeSpeed == level.SlopeGodot && slope > 0:
		return Fine + slope*slope/Fine
	}
	return Fine
}
