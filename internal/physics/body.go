package physics

import (
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"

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

// Buttons is the set of buttons that are held during a tick.
type Buttons uint8

// The buttons, in the order of their letters.
const (
	Left Buttons = 1 << iota
	Right
	Up
	Down
	Jump

	buttonLetters = "LRUDJ"
)

// ParseButtons reads a phase's "hold".
func ParseButtons(hold string) Buttons {
	var in Buttons
	for i := range len(buttonLetters) {
		if strings.IndexByte(hold, buttonLetters[i]) >= 0 {
			in |= 1 << i
		}
	}
	return in
}

func (in Buttons) String() string {
	var hold []byte
	for i := range len(buttonLetters) {
		if in&(1<<i) != 0 {
			hold = append(hold, buttonLetters[i])
		}
	}
	return string(hold)
}

// axis is 1, -1 or 0 as only plus, only minus, or neither or both are held.
func (in Buttons) axis(minus, plus Buttons) int64 {
	return sign(int64(in&plus)) - sign(int64(in&minus))
}

// Airborne is the Piece of a body that stands on nothing.
const Airborne = -1

// A Mode is everything about a state but its position.
type Mode struct {
	VX, VY int64
	// Piece is the index of the ground under the feet, or Airborne.
	Piece int32
	// Riding is one more than the index of the moving platform under the feet, or 0. A rider's Piece is Airborne.
	Riding int16
	// Coyote counts the ticks in the air during which a jump still works.
	Coyote   int8
	AirJumps int8
	// JumpHeld says that the jump button was held during the last tick.
	JumpHeld bool
	Climbing bool
	// Timers are the counters that any move may wind. They last through a landing.
	Timers [moves.Timers]int8
}

// Grounded reports whether the body stands on ground that does not move.
func (m *Mode) Grounded() bool { return m.Piece != Airborne }

// Stands reports whether the body stands on anything.
func (m *Mode) Stands() bool { return m.Piece != Airborne || m.Riding != 0 }

// Standing returns the mode of a body that stands on a piece and runs at vx.
func (b *Body) Standing(piece int32, vx int64) Mode {
	return Mode{VX: vx, Piece: piece, Coyote: b.CoyoteTicks, AirJumps: b.AirJumps}
}

// Carried returns the part of a standing mode that one segment hands to the next: all but the piece, the button, and
// the counters that landing fills. A field that is added to Mode is carried unless it is cleared here. At rest it is zero.
func (m Mode) Carried() Mode {
	m.Piece, m.JumpHeld, m.Coyote, m.AirJumps = 0, false, 0, 0
	return m
}

// StandingWith is the inverse of [Mode.Carried], with the button up.
func (b *Body) StandingWith(piece int32, carried Mode) Mode {
	carried.Piece, carried.Coyote, carried.AirJumps = piece, b.CoyoteTicks, b.AirJumps
	return carried
}

func (b *Body) land(m *Mode, piece int32) {
	landed := b.Standing(piece, m.VX)
	landed.JumpHeld, landed.Timers = m.JumpHeld, m.Timers
	*m = landed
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
