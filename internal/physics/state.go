package physics

import "github.com/surefoot-pcg/surefoot/internal/physics/moves"

// A State is the body at the end of a tick.
type State struct {
	X, Y int64
	Mode
}

// Box returns the set that holds only this state.
func (s *State) Box() Box { return Box{AreaOf(s.feet()), s.Mode} }

// feet returns the rectangle that holds only this position.
func (s *State) feet() Rect { return Rect{s.X, s.Y, s.X, s.Y} }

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
	m.Piece = 0
	m.JumpHeld = false
	m.Coyote = 0
	m.AirJumps = 0
	return m
}

// StandingWith is the inverse of [Mode.Carried], with the button up.
func (b *Body) StandingWith(piece int32, carried Mode) Mode {
	carried.Piece = piece
	carried.Coyote = b.CoyoteTicks
	carried.AirJumps = b.AirJumps
	return carried
}

func (b *Body) land(m *Mode, piece int32) {
	landed := b.Standing(piece, m.VX)
	landed.JumpHeld = m.JumpHeld
	landed.Timers = m.Timers
	*m = landed
}
