package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A manoeuvre is a plan for getting from rest to rest.
type manoeuvre struct {
	entry Place
	// If runs is set, it begins by running in the direction as far as takeOff.
	runs               bool
	direction, takeOff int64
	// legs is one flight, or a flight to a ladder and another from it.
	legs []leg
	// If period is not 0, it first waits until the clock is at.
	period, at int64
	// script, if given, is played in place of the run and the legs.
	script []cert.Phase
}

// A leg is one flight, or a walk, steered toward a point.
type leg struct {
	jumps bool
	// cut is the tick on which to let go of the jump button, and wait the one on
	// which to begin steering. airJump is how long after each jump to make the next. Zero is never.
	cut, wait, airJump int
	// If detours is set, the body first steers for via, and keeps there until its height has passed gate.
	detours   bool
	via, gate int64
	rising    bool
	// aim is where to stop, if brakes is set. Otherwise it only gives the direction.
	aim    int64
	brakes bool
	// reverses brakes by holding the other direction.
	reverses bool
	// onFoot ends the leg at the aim, on the ground.
	onFoot bool
	// If climb is Up or Down, the leg takes hold of a ladder and climbs to the height climbTo, or to its end.
	climb     physics.Buttons
	climbTo   int64
	climbsOut bool
}

// A pilot flies a manoeuvre once, and writes down each change of buttons as a phase with a guard.
type pilot struct {
	replay.Run
	// gone is what had been taken when the flight began.
	gone   setting.Taken
	phases []cert.Phase
	// late is how long the pilot takes over each change: half the slack, so that real runs fall on both sides of it.
	late  int
	slack int64
	// inPhase counts the ticks since the last change.
	inPhase int
	// shift is how far the level's wrapping has moved the body.
	shift int64
	// watched is a height, and crossed the x at which the body last fell through it.
	watched, crossed int64
	hasCrossed       bool
}

// forbidden are the contacts that the checker allows no segment.
const forbidden = physics.Glanced | physics.Shoved | physics.Trespassed

// longestLeg ends a flight that is going nowhere.
const longestLeg = 3000

func toward(direction int64) physics.Buttons {
	return [...]physics.Buttons{physics.Left, 0, physics.Right}[direction+1]
}

func xGuard(direction int64) cert.Guard { return pick(direction > 0, cert.XAtLeast, cert.XAtMost) }

func (p *pilot) lost() bool {
	return p.Outcome != physics.Playing || p.Contacts&forbidden != 0
}

// tick plays one tick, and reports which way the level wrapped the body, if it did.
func (p *pilot) tick(in physics.Buttons) (wrapped int64) {
	x, y := p.X, p.Y
	p.Tick(in)
	p.inPhase++
	if width := p.World.Wrap.X; width != 0 && physics.Abs(p.X-x) > width/2 {
		wrapped = sign(p.X - x)
		p.shift += wrapped * width
	}
	if y >= p.watched && p.Y < p.watched {
		p.crossed, p.hasCrossed = p.X-p.shift, true
	}
	return wrapped
}

// change ends the phase that has held these buttons, now that its guard is true.
func (p *pilot) change(in physics.Buttons, until cert.Guard, at float64) {
	p.end(in, cert.Phase{Hold: in.String(), Until: until, At: at})
}

func (p *pilot) end(in physics.Buttons, phase cert.Phase) {
	p.phases = append(p.phases, phase)
	for range p.late {
		p.tick(in)
	}
	p.inPhase = 0
}

// hold plays a whole phase.
func (p *pilot) hold(in physics.Buttons, until cert.Guard, at float64) bool {
	return p.play(in, cert.Phase{Hold: in.String(), Until: until, At: at})
}

func (p *pilot) play(in physics.Buttons, phase cert.Phase) bool {
	for {
		before := p.State
		if p.tick(in); p.lost() {
			return p.over(in)
		}
		if p.Holds(phase, p.inPhase) {
			p.end(in, phase)
			return !p.lost() || p.over(in)
		}
		if p.State == before || p.inPhase > 16*longestLeg {
			p.Contacts |= physics.Glanced
			return false
		}
	}
}

// over closes the phases of a run that has ended. It returns false so that callers stop too.
func (p *pilot) over(in physics.Buttons) bool {
	p.phases = append(p.phases, cert.Phase{Hold: in.String(), Until: cert.Goal})
	return false
}

// perform flies a manoeuvre. It returns false unless that ends at rest, in a win or in death.
func (p *pilot) perform(m *manoeuvre) bool {
	going := m.period == 0 || p.play(0, cert.Phase{Until: cert.Clock, At: float64(m.at), Period: int(m.period), Width: 1})
	for i := 0; going && i < len(m.script); i++ {
		going = p.play(physics.ParseButtons(m.script[i].Hold), m.script[i])
	}
	switch {
	case !going || m.script != nil:
	case m.runs:
		going = p.hold(toward(m.direction), xGuard(m.direction), physics.Pixels(m.takeOff))
	case m.legs[0].jumps && m.period == 0:
		// The jump button may still be down from the last segment.
		going = p.hold(0, cert.Ticks, 1)
	}
	for i := 0; going && m.script == nil && i < len(m.legs); i++ {
		going = p.fly(&m.legs[i])
	}
	if going && (len(p.phases) == 0 || p.phases[len(p.phases)-1].Until != cert.Rest) {
		if direction := sign(p.VX); m.legs[len(m.legs)-1].reverses && direction != 0 {
			going = p.hold(toward(-direction), pick(direction > 0, cert.VXAtMost, cert.VXAtLeast), 0)
		}
		going = going && p.hold(0, cert.Rest, 0)
	}
	return p.Contacts&forbidden == 0 && (going || p.Outcome != physics.Playing)
}

// A helm is the state of the steering during a leg.
type helm struct {
	// way is the direction toward the current point, and steer the one that is held.
	way, steer int64
	point      int64
	detouring  bool
}

func (p *pilot) steerFor(point int64, detouring bool) helm {
	way := sign(point + p.shift - p.X)
	if physics.Abs(point+p.shift-p.X) < px/2 {
		way = 0
	}
	return helm{way, way, point, detouring}
}

// stopsAt returns where the body would come to a stop if it were told to now.
func (p *pilot) stopsAt(l *leg) int64 {
	b := &p.World.Body
	braking := pick(p.Stands(), b.Braking, b.AirBraking)
	if l.reverses {
		braking = pick(p.Stands(), b.Acceleration, b.AirAcceleration)
	}
	return p.X - p.shift + sign(p.VX)*physics.Coast(physics.Abs(p.VX), braking) + p.VX*(p.slack+1)/2
}

// fly plays a leg, and changes phase at each event along it.
func (p *pilot) fly(l *leg) bool {
	jump, jumpsLeft, airborne := pick(l.jumps, physics.Jump, 0), p.World.Body.AirJumps+p.World.Body.ExtraJumps, l.jumps || !p.Stands()
	h := p.steerFor(pick(l.detours, l.via, l.aim), l.detours)
	waiting, grab := l.wait > 0, pick(l.jumps && p.Climbing, 0, l.climb)
	for start, jumped := p.Ticks, p.Ticks; p.Ticks-start < longestLeg; {
		in := jump | grab | pick(waiting, 0, toward(h.steer))
		before, world := p.State, p.World
		wrapped := p.tick(in)
		switch since := p.Ticks - jumped; {
		case p.lost():
			return p.over(in)
		case l.climb != 0 && p.Climbing && grab != 0:
			return p.climb(l, in)
		case airborne && p.Stands() && in&^physics.Jump == 0:
			return p.Holds(cert.Phase{Until: cert.Rest}, 0) && p.landed(in, cert.Rest) || p.hold(in, cert.Rest, 0)
		case airborne && p.Stands():
			return p.landed(in, cert.Grounded)
		case !airborne && !p.Stands() && before.Riding != 0:
			airborne = true
		case !airborne && !p.Stands() && before.Grounded():
			airborne = true
			edge := world.Pieces[before.Piece].End(sign(p.VX))
			p.change(in, xGuard(sign(p.VX)), physics.Pixels(pick(p.VX > 0, up(edge+1), down(edge-1))))
		case wrapped != 0:
			p.change(in, xGuard(wrapped), physics.Pixels(p.X-wrapped*(p.World.Wrap.X/4)))
		case jump != 0 && l.cut > 0 && since >= l.cut:
			p.change(in, cert.Ticks, float64(p.inPhase))
			jump = 0
		case waiting && p.Ticks-start >= l.wait:
			p.change(in, cert.Ticks, float64(p.inPhase))
			waiting = false
		case airborne && l.airJump > 0 && (jumpsLeft > 0 || jumpsLeft == 0 && len(p.World.Fields) > 0 && l.airJump%2 == 0) && since >= l.airJump:
			if p.change(in, cert.Ticks, float64(p.inPhase)); jump != 0 && !p.hold(in&^physics.Jump, cert.Ticks, 1) {
				return false
			}
			jump, jumpsLeft, jumped = physics.Jump, jumpsLeft-1, p.Ticks
		case h.detouring && airborne && pick(l.rising, p.Y >= l.gate, p.Y <= l.gate):
			p.change(in, pick(l.rising, cert.YAtLeast, cert.YAtMost), physics.Pixels(down(l.gate)))
			h = p.steerFor(l.aim, false)
		case waiting:
		case h.steer != 0 && h.steer == h.way && (airborne || l.onFoot) && (l.brakes || h.detouring) && p.VX*h.way > 0 && (p.stopsAt(l)-h.point)*h.way >= 0:
			p.change(in, xGuard(h.way), physics.Pixels(down(p.X-p.VX/2)))
			if h.steer = pick(l.reverses, -h.way, 0); l.onFoot && !airborne {
				return !p.lost() || p.over(in)
			}
		case h.steer != 0 && h.steer != h.way && p.VX*h.way <= 0:
			p.change(in, pick(h.way > 0, cert.VXAtMost, cert.VXAtLeast), 0)
			h.steer = 0
		case p.State == before:
			return false
		}
		if p.lost() {
			return p.over(in)
		}
	}
	return false
}

func (p *pilot) landed(in physics.Buttons, until cert.Guard) bool {
	p.change(in, until, 0)
	return !p.lost() || p.over(in)
}

// climb goes on from having taken hold of a ladder with these buttons.
func (p *pilot) climb(l *leg, in physics.Buttons) bool {
	if in != l.climb {
		// Keep steering until the middle of the ladder, or a late run would not have reached it.
		if way := sign(int64(in&physics.Right) - int64(in&physics.Left)); way == 0 {
			p.change(in, cert.Ticks, float64(p.inPhase))
		} else if !p.hold(in, xGuard(way), physics.Pixels(down(l.aim+p.shift-way*p.World.Body.Climb*(p.slack+1)/2))) {
			return false
		}
	}
	if l.climbsOut {
		return p.hold(l.climb, cert.Grounded, 0)
	}
	return p.hold(l.climb, pick(l.climb == physics.Up, cert.YAtLeast, cert.YAtMost), physics.Pixels(down(l.climbTo)))
}
