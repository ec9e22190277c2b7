package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A steering is where the pilot steers for, during a leg.
type steering struct {
	x         int64
	detouring bool
	// direction is that toward x, and held the one whose button is down.
	direction, held int64
}

func (p *pilot) steerFor(x int64, detouring bool) steering {
	s := steering{x: x, detouring: detouring}
	ahead := x + p.wrapShift - p.X
	if physics.Abs(ahead) >= px/2 {
		s.direction = sign(ahead)
		s.held = s.direction
	}
	return s
}

// A flight is how far the pilot has got with a leg.
type flight struct {
	*leg
	steering steering
	// jump and grab are the buttons that are held to jump and to catch a ladder, or 0.
	jump, grab physics.Buttons
	// waiting says that it is not yet time to steer.
	waiting   bool
	airborne  bool
	jumpsLeft int
	// These are the ticks on which the leg began and on which the jump button was last pressed.
	beganAt, jumpedAt int
}

func (p *pilot) beginLeg(l *leg) flight {
	f := flight{
		leg:       l,
		steering:  p.steerFor(l.aimX, false),
		grab:      l.climb,
		waiting:   l.wait > 0,
		airborne:  l.jumps || !p.Stands(),
		jumpsLeft: int(p.World.Body.AirJumps + p.World.Body.ExtraJumps),
		beganAt:   p.Ticks,
		jumpedAt:  p.Ticks,
	}
	if l.detours {
		f.steering = p.steerFor(l.detourX, true)
	}
	if l.jumps {
		f.jump = physics.Jump
	}
	if l.jumps && p.Climbing {
		// A jump off a ladder must not catch it again.
		f.grab = 0
	}
	return f
}

func (f *flight) buttons() physics.Buttons {
	if f.waiting {
		return f.jump | f.grab
	}
	return f.jump | f.grab | toward(f.steering.held)
}

// flyLeg plays a leg, and changes phase at each event along it. A tick has at most one event.
func (p *pilot) flyLeg(l *leg) bool {
	f := p.beginLeg(l)
	for p.Ticks-f.beganAt < longestLeg {
		in := f.buttons()
		before, world := p.State, p.World
		wrapped := p.tick(in)
		if !p.goesOn(in) {
			return false
		}
		justFell := !f.airborne && !p.Stands()
		switch {
		case f.grab != 0 && p.Climbing:
			return p.climb(l, in)
		case f.airborne && p.Stands():
			return p.land(in)
		case justFell && before.Riding != 0:
			f.airborne = true
		case justFell && before.Grounded():
			f.airborne = true
			p.endPastEdge(in, &world.Pieces[before.Piece])
		case wrapped != 0:
			p.endOn(in, passesX(wrapped), physics.Pixels(p.X-wrapped*(p.World.Wrap.X/4)))
		case f.jump != 0 && l.cut > 0 && p.Ticks-f.jumpedAt >= l.cut:
			p.endOnTime(in)
			f.jump = 0
		case f.waiting && p.Ticks-f.beganAt >= l.wait:
			p.endOnTime(in)
			f.waiting = false
		case p.airJumpIsDue(&f):
			if !p.jumpAgain(&f, in) {
				return false
			}
		case p.detourIsOver(&f):
			p.endOn(in, passesY(l.detourRises), figure(l.detourY))
			f.steering = p.steerFor(l.aimX, false)
		case f.waiting:
			// All that follows is about steering.
		case p.mustBrake(&f):
			p.brake(&f, in)
			if l.onFoot && !f.airborne {
				return p.goesOn(in)
			}
		case p.hasBraked(&f):
			p.endOn(in, slowsTo(f.steering.direction), 0)
			f.steering.held = 0
		case p.State == before:
			return false
		}
		if !p.goesOn(in) {
			return false
		}
	}
	return false
}

// endPastEdge ends a phase in which the body has just run off a piece.
func (p *pilot) endPastEdge(in physics.Buttons, piece *physics.Piece) {
	direction := sign(p.VX)
	edge := piece.End(direction)
	past := roundDown(edge - 1)
	if direction > 0 {
		past = roundUp(edge + 1)
	}
	p.endOn(in, passesX(direction), physics.Pixels(past))
}

func (p *pilot) airJumpIsDue(f *flight) bool {
	if !f.airborne || f.airJump <= 0 || p.Ticks-f.jumpedAt < f.airJump {
		return false
	}
	// A zone may grant one more jump, so about half of the flights try for it.
	triesOneMore := f.jumpsLeft == 0 && len(p.World.Fields) > 0 && f.airJump%2 == 0
	return f.jumpsLeft > 0 || triesOneMore
}

// jumpAgain presses the jump button, after letting go of it for a tick if it is down.
func (p *pilot) jumpAgain(f *flight, in physics.Buttons) bool {
	p.endOnTime(in)
	if f.jump != 0 && !p.hold(in&^physics.Jump, cert.Ticks, 1) {
		return false
	}
	f.jump = physics.Jump
	f.jumpsLeft--
	f.jumpedAt = p.Ticks
	return true
}

func (p *pilot) detourIsOver(f *flight) bool {
	if !f.steering.detouring || !f.airborne {
		return false
	}
	if f.detourRises {
		return p.Y >= f.detourY
	}
	return p.Y <= f.detourY
}

// mustBrake reports whether the body would overshoot what it steers for if it went on.
func (p *pilot) mustBrake(f *flight) bool {
	s := &f.steering
	approaches := s.held == s.direction && p.VX*s.direction > 0
	meansToStop := (f.airborne || f.onFoot) && (f.brakes || s.detouring)
	return approaches && meansToStop && (p.stopsAt(f.reverses)-s.x)*s.direction >= 0
}

// stopsAt returns where the body would come to a stop if it were told to now.
func (p *pilot) stopsAt(reverses bool) int64 {
	b := &p.World.Body
	var braking int64
	switch {
	case reverses && p.Stands():
		braking = b.Acceleration
	case reverses:
		braking = b.AirAcceleration
	case p.Stands():
		braking = b.Braking
	default:
		braking = b.AirBraking
	}
	coasted := sign(p.VX) * physics.Coast(physics.Abs(p.VX), braking)
	delayed := p.VX * (p.slack + 1) / 2
	return p.X - p.wrapShift + coasted + delayed
}

func (p *pilot) brake(f *flight, in physics.Buttons) {
	s := &f.steering
	p.endOn(in, passesX(s.direction), figure(p.X-p.VX/2))
	if f.reverses {
		s.held = -s.direction
	} else {
		s.held = 0
	}
}

// hasBraked reports whether a body that brakes by holding the other direction has stopped.
func (p *pilot) hasBraked(f *flight) bool {
	s := &f.steering
	return s.held != 0 && s.held != s.direction && p.VX*s.direction <= 0
}

// land ends a leg whose body has just come down. If it is not being steered, the same phase lasts until it rests.
func (p *pilot) land(in physics.Buttons) bool {
	if in&^physics.Jump != 0 {
		p.endOn(in, cert.Grounded, 0)
		return p.goesOn(in)
	}
	if p.VX == 0 {
		p.endOn(in, cert.Rest, 0)
		if p.goesOn(in) {
			return true
		}
	}
	return p.hold(in, cert.Rest, 0)
}

// climb goes on from having taken hold of a ladder with these buttons.
func (p *pilot) climb(l *leg, in physics.Buttons) bool {
	if in != l.climb && !p.centreOnLadder(l, in) {
		return false
	}
	if l.climbsToEnd {
		return p.hold(l.climb, cert.Grounded, 0)
	}
	return p.hold(l.climb, passesY(l.climb == physics.Up), figure(l.climbTo))
}

// centreOnLadder keeps steering until the middle of the ladder, or a late run would not have reached it.
func (p *pilot) centreOnLadder(l *leg, in physics.Buttons) bool {
	var direction int64
	switch {
	case in&physics.Right != 0:
		direction = 1
	case in&physics.Left != 0:
		direction = -1
	default:
		p.endOnTime(in)
		return true
	}
	delayed := direction * p.World.Body.Climb * (p.slack + 1) / 2
	return p.hold(in, passesX(direction), figure(l.aimX+p.wrapShift-delayed))
}
