package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A pilot flies a manoeuvre once, and writes down each change of buttons as a phase with a guard.
// Its methods that play return whether the flight goes on.
type pilot struct {
	replay.Run
	// gone is what had been taken when the flight began.
	gone   setting.Taken
	phases []cert.Phase
	// delay is how long the pilot takes over each change: half the slack, so that real runs fall on both sides of it.
	delay int
	slack int64
	// inPhase counts the ticks since the last change.
	inPhase int
	// ticksBefore guesses how long the segment had lasted when the flight began.
	ticksBefore int64
	// wrapShift is how far the level's wrapping has moved the body.
	wrapShift int64
	// crossedX is the x at which the body last fell through the height watchedY.
	watchedY, crossedX int64
	hasCrossed         bool
}

// forbidden are the contacts that the checker allows no segment.
const forbidden = physics.Glanced | physics.Shoved | physics.Trespassed

// These numbers of ticks end a flight that is going nowhere.
const (
	longestLeg   = 3000
	longestPhase = 16 * longestLeg
)

// isOver reports whether the run has won, died or met what it must not.
func (p *pilot) isOver() bool {
	return p.Outcome != physics.Playing || p.Contacts&forbidden != 0
}

// goesOn reports whether the run is not over. If it is, goesOn writes the last phase.
func (p *pilot) goesOn(in physics.Buttons) bool {
	if p.isOver() {
		p.phases = append(p.phases, cert.Phase{Hold: in.String(), Until: cert.Goal})
		return false
	}
	return true
}

// tick plays one tick, and reports which way the level wrapped the body, if it did.
func (p *pilot) tick(in physics.Buttons) (wrapped int64) {
	x, y := p.X, p.Y
	p.Tick(in)
	p.inPhase++
	wrap := p.World.Wrap.X
	if wrap != 0 && physics.Abs(p.X-x) > wrap/2 {
		wrapped = sign(p.X - x)
		p.wrapShift += wrapped * wrap
	}
	if y >= p.watchedY && p.Y < p.watchedY {
		p.crossedX = p.X - p.wrapShift
		p.hasCrossed = true
	}
	return wrapped
}

// endPhase writes down a phase whose guard is now true, and holds its buttons for the pilot's delay.
func (p *pilot) endPhase(in physics.Buttons, phase cert.Phase) {
	p.phases = append(p.phases, phase)
	for range p.delay {
		p.tick(in)
	}
	p.inPhase = 0
}

// endOn ends the phase that has held these buttons, by a guard that is now true.
func (p *pilot) endOn(in physics.Buttons, until cert.Guard, at float64) {
	p.endPhase(in, cert.Phase{Hold: in.String(), Until: until, At: at})
}

// endOnTime ends the phase that has held these buttons, by how long it has lasted.
func (p *pilot) endOnTime(in physics.Buttons) { p.endOn(in, cert.Ticks, float64(p.inPhase)) }

// hold plays a whole phase of these buttons.
func (p *pilot) hold(in physics.Buttons, until cert.Guard, at float64) bool {
	return p.playPhase(in, cert.Phase{Hold: in.String(), Until: until, At: at})
}

func (p *pilot) playPhase(in physics.Buttons, phase cert.Phase) bool {
	for {
		before := p.State
		p.tick(in)
		if !p.goesOn(in) {
			return false
		}
		if p.Holds(phase, p.inPhase) {
			p.endPhase(in, phase)
			return p.goesOn(in)
		}
		if p.State == before || p.inPhase > longestPhase {
			// A run that is stuck is of no more use than one that met what it must not.
			p.Contacts |= physics.Glanced
			return false
		}
	}
}

// perform flies a manoeuvre. It returns false unless that ends at rest, in a win or in death.
func (p *pilot) perform(m *manoeuvre) bool {
	ends := p.waitFor(m) && p.travel(m) && p.end(m)
	return ends || p.endedWell()
}

// endedWell reports whether the run has won or died, and met nothing that it must not.
func (p *pilot) endedWell() bool { return p.Outcome != physics.Playing && p.Contacts&forbidden == 0 }

// waitFor stands until the time at which a manoeuvre starts.
func (p *pilot) waitFor(m *manoeuvre) bool {
	if !m.waits() {
		return true
	}
	return p.playPhase(0, waitUntil(m.startTime, m.period))
}

// travel plays a manoeuvre's script, or else its run and its legs.
func (p *pilot) travel(m *manoeuvre) bool {
	if m.script != nil {
		return p.playScript(m.script)
	}
	if !p.runUp(m) {
		return false
	}
	for i := range m.legs {
		l := &m.legs[i]
		if l.onFoot && m.keepsSpeed && i == len(m.legs)-1 && p.Grounded() {
			direction := sign(l.aimX - p.X)
			return p.playPhase(toward(direction), runTo(direction, l.aimX))
		}
		if !p.flyLeg(l) {
			return false
		}
	}
	return true
}

func (p *pilot) playScript(script []cert.Phase) bool {
	for _, phase := range script {
		if !p.playPhase(physics.ParseButtons(phase.Hold), phase) {
			return false
		}
	}
	return true
}

// runUp plays what comes before a manoeuvre's first leg.
func (p *pilot) runUp(m *manoeuvre) bool {
	switch {
	case m.runs:
		return p.hold(toward(m.direction), passesX(m.direction), physics.Pixels(m.takeOff))
	case m.legs[0].jumps && !m.waits():
		// The jump button may still be down from the last segment.
		return p.hold(0, cert.Ticks, 1)
	}
	return true
}

// runOn gets up to top speed, at which all runs are alike.
func (p *pilot) runOn() bool {
	direction := sign(p.VX)
	body := &p.World.Body
	if physics.Abs(p.VX) == body.Run {
		return true
	}
	return p.hold(toward(direction), slowsTo(-direction), body.PixelsPerSecond(direction*body.Run))
}

// end comes to rest, or goes on at a run.
func (p *pilot) end(m *manoeuvre) bool {
	if m.keepsSpeed && p.Grounded() && p.VX != 0 {
		return p.runOn()
	}
	if len(p.phases) > 0 && p.phases[len(p.phases)-1].Until == cert.Rest {
		return true
	}
	direction := sign(p.VX)
	if m.legs[len(m.legs)-1].reverses && direction != 0 {
		if !p.hold(toward(-direction), slowsTo(direction), 0) {
			return false
		}
	}
	return p.hold(0, cert.Rest, 0)
}
