package physics

import (
	"cmp"
	"math"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/level"
)

// Fixed rounds pixels to units, halves away from zero.
func Fixed(px float64) int64 { return int64(math.Round(px * Pixel)) }

// Pixels converts units to pixels, exactly.
func Pixels(units int64) float64 { return float64(units) / Pixel }

// FixedRect rounds a rectangle to units.
func FixedRect(r level.Rect) Rect { return Rect{Fixed(r.X0), Fixed(r.Y0), Fixed(r.X1), Fixed(r.Y1)} }

// Pixels converts the rectangle to pixels, exactly.
func (r Rect) Pixels() level.Rect {
	return level.Rect{X0: Pixels(r.X0), Y0: Pixels(r.Y0), X1: Pixels(r.X1), Y1: Pixels(r.Y1)}
}

// Speed rounds px/s to units a tick.
func (b *Body) Speed(pxPerSecond float64) int64 { return divRound(Fixed(pxPerSecond), b.TickRate) }

// PixelsPerSecond is the exact inverse of [Body.Speed].
func (b *Body) PixelsPerSecond(speed int64) float64 { return Pixels(speed * b.TickRate) }

// SlopeOf converts an angle in degrees to a slope. Rounding to 20 bits hides the
// last bit of the tangent, in which machines differ, and makes 45 degrees exact.
func SlopeOf(degrees float64) int64 { return int64(math.Round(math.Tan(degrees*math.Pi/180) * Fine)) }

// floorLeniency is the 0.01 rad that Godot adds to the limit of a floor, in degrees and rounded up.
const floorLeniency = 0.58

// LiftOf returns how far under the top of a one-way platform an engine lifts a body onto it.
func LiftOf(s *level.Shape) int64 {
	// Godot lifts a body only if up is its shortest way out, so more than this is no different.
	const most = 1 << 14
	if s.OneWayMargin <= 0 {
		return UsualLift
	}
	return Fixed(min(s.OneWayMargin, most))
}

// NewBody rounds the numbers of a valid player.
func NewBody(p *level.Player) Body {
	b := Body{TickRate: int64(p.TickRate)}
	// The body is one unit smaller than it claims, so that it fits a gap of exactly its size.
	b.HalfWidth = Fixed(p.Width)/2 - 1
	b.Height = Fixed(p.Height) - 1

	b.Run = b.Speed(p.RunSpeed)
	b.Jump = b.Speed(p.JumpSpeed)
	b.Bounce = b.Speed(p.BounceSpeed)
	b.Climb = cmp.Or(b.Speed(p.ClimbSpeed), b.Run/2)
	b.MaxFall = cmp.Or(b.Speed(p.MaxFallSpeed), terminalSpeed)

	b.Acceleration = b.rate(p.Acceleration, instant)
	b.AirAcceleration = b.rate(p.AirAcceleration, instant)
	b.Braking = b.rate(p.Braking, instant)
	b.AirBraking = b.rate(p.AirBraking, instant)
	b.Gravity = b.rate(p.Gravity, 0)
	b.FallGravity = b.rate(p.FallGravity, b.Gravity)

	b.JumpCut = Fixed(p.JumpCut)
	b.CoyoteTicks = int8(p.CoyoteTicks) //nolint:gosec // Validate bounds it
	b.AirJumps = int8(p.AirJumps)       //nolint:gosec // Validate bounds it
	b.GravityOnJumpTick = p.GravityOnJumpTick

	b.MaxSlope = SlopeOf(p.MaxSlope)
	b.LenientSlope = SlopeOf(p.MaxSlope + floorLeniency)
	b.SlopeSpeed = p.SlopeSpeed
	b.InheritSlopeSpeed = p.InheritSlopeSpeed

	b.moves = b.newRepertoire(p)
	return b
}

// instant is a rate that is more than any two speeds can differ by.
const instant = 4 * terminalSpeed

// rate rounds px/s² to units a tick a tick. Zero stands for something else.
func (b *Body) rate(value float64, ifZero int64) int64 {
	if value == 0 {
		return ifZero
	}
	return divRound(Fixed(value), b.TickRate*b.TickRate)
}

// newRepertoire rounds the numbers that the moves read.
func (b *Body) newRepertoire(p *level.Player) *repertoire {
	keys := moves.Keys()
	numbers := make([]int64, len(keys))
	for i, key := range keys {
		value := p.Number(key.Name)
		switch key.Unit {
		case moves.Speed:
			numbers[i] = b.Speed(value)
		case moves.Rate:
			numbers[i] = b.rate(value, instant)
		case moves.Share:
			numbers[i] = Fixed(value)
		case moves.Ticks:
			numbers[i] = int64(value)
		}
	}
	numbers[moves.ClimbSpeed.Index] = b.Climb
	isSet := func(key *moves.Key) bool { return numbers[key.Index] != 0 }
	return &repertoire{moves.ControllerFor(isSet), numbers}
}

// Ticks rounds seconds to the nearest tick.
func (b *Body) Ticks(seconds float64) int64 { return divRound(Fixed(seconds)*b.TickRate, Pixel) }

// NewEffect rounds an effect, which may be nil.
func (b *Body) NewEffect(e *level.Effect) *Effect {
	if e == nil {
		return nil
	}
	return &Effect{
		Jump:     b.Speed(e.JumpSpeed),
		Run:      b.Speed(e.RunSpeed),
		Gravity:  Fixed(cmp.Or(e.GravityScale, 1)),
		AirJumps: int8(e.AirJumps),
	}
}

// newMover rounds a shape's motion or roaming. It returns nil for a shape that keeps still.
func (b *Body) newMover(s *level.Shape) *Mover {
	if r := s.Roams; r != nil {
		return &Mover{
			Range: Rect{X0: -Fixed(r.Left), X1: Fixed(r.Right)},
			Speed: Vec{X: b.Speed(r.Speed)},
			Waits: b.Ticks(r.Waits),
		}
	}
	if s.Motion == nil {
		return nil
	}
	m := &Mover{Period: b.Ticks(s.Motion.Period), phase: b.Ticks(s.Motion.Phase)}
	for _, p := range s.Motion.Path {
		m.path = append(m.path, waypoint{Vec{Fixed(p.X), Fixed(p.Y)}, b.Ticks(p.T)})
	}
	m.path = append(m.path, waypoint{m.path[0].Vec, m.Period})
	m.measure()
	return m
}

func (b *Body) newRules(l *level.Level) (r Rules) {
	if l.TimeLimit > 0 {
		r.TimeLimit = max(b.Ticks(l.TimeLimit), 1)
	}
	if h := l.Health; h != nil {
		r.Health = int64(h.Points)
		r.Immunity = b.Ticks(h.Immunity)
	}
	if f := l.Fatigue; f != nil {
		r.Fatigue = Fatigue{b.Ticks(f.Every), b.Speed(f.Loses), int64(f.Steps)}
	}
	return r
}
