package physics

import (
	"strings"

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
}

// Grounded reports whether the body stands on ground that does not move.
func (m *Mode) Grounded() bool { return m.Piece != Airborne }

// Stands reports whether the body stands on anything.
func (m *Mode) Stands() bool { return m.Piece != Airborne || m.Riding != 0 }

// Standing returns the mode of a body that stands on a piece and runs at vx.
func (b *Body) Standing(piece int32, vx int64) Mode {
	return Mode{VX: vx, Piece: piece, Coyote: b.CoyoteTicks, AirJumps: b.AirJumps}
}

func (b *Body) land(m *Mode, piece int32) {
	held := m.JumpHeld
	*m = b.Standing(piece, m.VX)
	m.JumpHeld = held
}

// Bounced returns the mode just after landing on a target.
func (b *Body) Bounced(m Mode) Mode {
	if b.Bounce > 0 {
		m.VY, m.Piece, m.Riding, m.Coyote, m.Climbing = b.Bounce, Airborne, 0, 0, false
	}
	return m
}

// Pull returns the vertical speed after one tick of gravity.
func (b *Body) Pull(vy int64) int64 {
	gravity := b.Gravity
	if vy <= 0 {
		gravity = b.FallGravity
	}
	return max(vy-gravity, -b.MaxFall)
}

// Cut returns the vertical speed after the jump button is let go.
func (b *Body) Cut(vy int64) int64 { return min(vy, vy*b.JumpCut/Pixel) }

// Launch returns the vertical speed on the first tick of a jump made at vx from ground of this slope.
func (b *Body) Launch(vx, slope int64) int64 {
	vy := b.Jump
	if b.InheritSlopeSpeed && vx != 0 {
		vy += vx * slope / b.Effort(slope*sign(vx))
	}
	if b.GravityOnJumpTick {
		vy = b.Pull(vy)
	}
	return vy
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

// Steer returns the horizontal speed after one tick of holding a direction, which is 1, -1 or 0.
func (b *Body) Steer(vx, direction int64, grounded bool) int64 {
	push, brake := b.AirAcceleration, b.AirBraking
	if grounded {
		push, brake = b.Acceleration, b.Braking
	}
	if direction == 0 {
		push = brake
	}
	return vx + min(max(direction*b.Run-vx, -push), push)
}

// control is the controller: it turns the buttons into this tick's velocity, in
// the order of Godot's template: gravity, the jump, then steering.
func (w *World) control(m *Mode, in Buttons, atLadder bool, field *Effect) {
	b := &w.Body
	if field != nil {
		changed := b.With(field)
		b = &changed
	}
	pressed, released := in&Jump != 0 && !m.JumpHeld, in&Jump == 0 && m.JumpHeld
	m.JumpHeld = in&Jump != 0
	if atLadder && !pressed && (m.Climbing || in&(Up|Down) != 0) {
		*m = Mode{
			VX: in.axis(Left, Right) * b.Climb, VY: in.axis(Down, Up) * b.Climb,
			Piece: Airborne, AirJumps: b.AirJumps, JumpHeld: m.JumpHeld, Climbing: true,
		}
		return
	}
	mayJump, slope := m.Stands() || m.Coyote > 0 || m.Climbing, int64(0)
	if m.Climbing {
		m.VY, m.Climbing = 0, false
	}
	if m.Grounded() {
		slope = w.Pieces[m.Piece].Slope
	} else if m.Riding == 0 {
		m.VY, m.Coyote = b.Pull(m.VY), max(m.Coyote-1, 0)
	}
	m.VX = b.Steer(m.VX, in.axis(Left, Right), m.Stands())
	if pressed && (mayJump || m.AirJumps+b.ExtraJumps > 0) {
		if !mayJump {
			m.AirJumps--
		}
		m.VY, m.Piece, m.Riding, m.Coyote = b.Launch(m.VX, slope), Airborne, 0, 0
	}
	if released {
		m.VY = b.Cut(m.VY)
	}
}
