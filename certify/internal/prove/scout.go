package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A scout has the pilot play guarded actions that are drawn at random, with a leaning toward an aim.
// One such flight is a shot. It knows no move: only buttons, guards, and where the body has got to.
type scout struct {
	rehearsal
	to *aim
	// The mark is the point that the shot is heading for just now.
	markX, markY int64
	// movesInAir says that the action in hand leaves the pilot in the air, with a move to make there.
	movesInAir bool
	// miss is the nearest that the shot has come to the aim.
	miss int64
}

// mostActions is the most that one shot draws. A longer strategy is made of several.
const mostActions = 4

// mostPhases ends a shot that is offered more and more.
const mostPhases = 10

// shoot plays on from where the pilot is, with some buttons held. It returns false unless that ends at rest, in a win or in death.
func (s *scout) shoot(held physics.Buttons, mayPress bool) bool {
	pilot := &s.pilot
	s.miss = farAway
	s.drawMark()
	justLanded := false
	for left := 1 + s.random.IntN(mostActions); left > 0; left-- {
		in := s.drawButtons(held)
		if !mayPress {
			in &^= physics.Jump
			mayPress = true
		} else if in == held && !justLanded {
			continue
		}
		s.movesInAir = pilot.willHaveMoveInAir(in)
		if s.movesInAir && len(pilot.phases) < mostPhases && !s.oneIn(4) {
			left++
		}
		wasClimbing := pilot.Climbing
		landed, goesOn := s.act(in, s.drawCue(in))
		if !goesOn {
			return pilot.endedWell()
		}
		held = in
		justLanded = landed
		if landed && s.stopsOnLanding() {
			break
		}
		if landed && len(pilot.phases) < mostPhases {
			left++
		}
		if pilot.Climbing && !wasClimbing || s.oneIn(8) {
			s.drawMark()
		}
	}
	return s.finish(held)
}

// finish lets go of the directions until the body rests. A shot that has missed so far may keep them until it lands.
func (s *scout) finish(held physics.Buttons) bool {
	pilot := &s.pilot
	if !pilot.Stands() && held&^physics.Jump != 0 && s.oneIn(2) {
		if _, goesOn := s.act(held, cue{kind: afterTicks, value: longestLeg}); !goesOn {
			return pilot.endedWell()
		}
	}
	if pilot.Climbing {
		return false
	}
	if pilot.Grounded() && !s.standsSafely() {
		// This is no ground to stay on, so run on to the mark.
		direction := sign(s.markX + pilot.wrapShift - pilot.X)
		if _, goesOn := s.act(toward(direction), cue{stoppingAt, s.markX}); !goesOn {
			return pilot.endedWell()
		}
	}
	if s.keepsSpeed && pilot.Grounded() && pilot.VX != 0 && !s.oneIn(4) {
		return pilot.runOn() || pilot.endedWell()
	}
	atRest := pilot.hold(held&physics.Jump, cert.Rest, 0)
	s.noteMiss()
	return atRest || pilot.endedWell()
}

// stopsOnLanding decides whether a shot that has landed ends there. In a race it is the stops that cost.
func (s *scout) stopsOnLanding() bool {
	if !s.standsSafely() {
		return false
	}
	return s.miss == 0 || s.oneIn(3) == s.keepsSpeed
}

// standsSafely reports whether the pilot could stay where it stands.
func (s *scout) standsSafely() bool {
	if !s.ground.passable || !s.pilot.Grounded() {
		return true
	}
	_, isSafe := s.forStage(s.pilot.Stage).ground.placeUnder([]physics.Box{s.pilot.Box()}, s.from.gone.With(s.pilot.Latest))
	return isSafe
}

// drawMark chooses a point of the aim, or of the ladder that leads to it.
func (s *scout) drawMark() {
	to := s.to.Rect
	if s.to.moving != nil {
		to = s.landingAt(s.to, s.pilot.Clock+s.randomBelow(2*int64(s.oneJump.Apex)))
	}
	near := clamp(s.pilot.X-s.pilot.wrapShift, to.X0, to.X1)
	reach := s.jumpLength / 2
	x0, x1 := max(to.X0, near-reach), min(to.X1, near+reach)
	s.markX = x0 + (s.randomBelow(x1-x0)+s.randomBelow(x1-x0))/2
	s.markY = to.Y1
	if s.to.ladder != nil && !s.pilot.Climbing && !s.oneIn(4) {
		s.markX = middle(s.to.ladder.Rect)
	}
}

// A cue is what a scout waits for before its next action.
type cue struct {
	kind  cueKind
	value int64
}

type cueKind uint8

const (
	afterTicks cueKind = iota // so many ticks have passed
	stoppingAt                // the body would come to a stop at this x
	passingX                  // it has got past this x
	passingY                  // it has risen or fallen past this height
)

func (s *scout) drawCue(in physics.Buttons) cue {
	pilot := &s.pilot
	direction := directionOf(in)
	headsForMark := (s.markX+pilot.wrapShift-pilot.X)*direction > 0
	staysOnFoot := pilot.Grounded() && in&^steerButtons == 0
	switch {
	case in == 0 && pilot.Grounded() && pilot.VX == 0:
		// Nothing comes of standing still for longer.
		return cue{afterTicks, 1}
	case staysOnFoot && direction != 0 && s.from.onGround() && !s.oneIn(3):
		// Most jumps are made shortly before the ground ends, or before the aim begins.
		end := farEnd(s.from.Rect, direction)
		near := nearEnd(s.to.Rect, direction)
		if (near-pilot.X)*direction > 0 && (end-near)*direction > 0 {
			end = near
		} else if s.ground.passable && (near-end)*direction > 0 && s.ground.goesOn(&s.from.place, direction) {
			// The ground goes on, under something that moves.
			end += direction * s.randomBelow(physics.Abs(near-end))
		}
		setBack := (s.slack+1)*physics.Abs(pilot.VX)/2 + s.randomBelow(s.randomBelow(s.jumpLength))
		if x := end - direction*setBack; (x-pilot.X)*direction > 0 {
			return cue{passingX, x}
		}
	case pilot.Climbing && in&climbButtons != 0 && !s.oneIn(4):
		return cue{passingY, s.markY + s.randomBelow(2*s.oneJump.Rise()) - s.oneJump.Rise()}
	case s.movesInAir && !pilot.Climbing && !s.oneIn(4):
		// The next action is likelier to be that move than a stop.
		if s.oneIn(2) {
			return cue{passingY, pilot.Y + s.randomBelow(2*s.oneJump.Rise()) - s.oneJump.Rise()}
		}
	case headsForMark && !s.oneIn(6):
		return cue{stoppingAt, s.markX}
	case !staysOnFoot && s.oneIn(16):
		return cue{passingY, s.markY + s.randomBelow(s.body.Height) - s.body.Height/2}
	}
	longest := 3 * int64(s.oneJump.Apex)
	return cue{afterTicks, 1 + s.randomBelow(1+s.randomBelow(longest))}
}

func (s *scout) isCued(c cue, before *physics.State, direction int64) bool {
	pilot := &s.pilot
	switch c.kind {
	case stoppingAt:
		return (pilot.stopsAt(false)-c.value)*direction >= 0
	case passingX:
		return (pilot.X-c.value)*direction >= 0
	case passingY:
		return (pilot.Y < c.value) != (before.Y < c.value)
	default:
		return int64(pilot.inPhase) >= c.value
	}
}

// act holds some buttons until a cue or a landing, and writes that down as a phase.
func (s *scout) act(in physics.Buttons, c cue) (landed, goesOn bool) {
	pilot := &s.pilot
	direction := directionOf(in)
	start := pilot.State
	for pilot.inPhase < longestLeg {
		before := pilot.State
		pilot.tick(in)
		s.noteMiss()
		if !pilot.goesOn(in) {
			return false, false
		}
		if pilot.Stands() && !before.Stands() {
			pilot.endOn(in, cert.Grounded, 0)
			return true, pilot.goesOn(in)
		}
		if s.isCued(c, &before, direction) || pilot.State == before && c.kind != afterTicks {
			phase := s.drawGuard(c.kind, &start, &before)
			phase.Hold = in.String()
			pilot.endPhase(in, phase)
			return false, pilot.goesOn(in)
		}
	}
	pilot.Contacts |= physics.Glanced
	return false, false
}

// drawGuard returns one of the guards that have come true in this tick. They differ only for the runs that are earlier or later than the pilot.
func (s *scout) drawGuard(cued cueKind, start, before *physics.State) cert.Phase {
	pilot := &s.pilot
	chosen := cert.Phase{Until: cert.Ticks, At: float64(pilot.inPhase)}
	total := 1
	consider := func(odds int, guard cert.Phase) {
		total += odds
		if s.random.IntN(total) < odds {
			chosen = guard
		}
	}
	if direction := headwayOf(start.X, before.X, pilot.X); direction != 0 {
		odds := 1
		if cued == stoppingAt || cued == passingX {
			odds = 5
		}
		passed := s.randomBelow(physics.Abs(pilot.X-before.X)) * direction
		consider(odds, cert.Phase{Until: passesX(direction), At: figure(pilot.X - passed)})
		if s.foe != "" {
			distance := pilot.World.Distance(pilot.World.RoamerNamed(s.foe), pilot.X-passed, 0)
			consider(odds, cert.Phase{Until: closesIn(direction), At: figure(distance), Of: s.foe})
		}
	}
	if gained := pilot.VX - before.VX; gained != 0 {
		consider(3, cert.Phase{Until: slowsTo(-sign(gained)), At: figure((pilot.VX - gained/2) * s.body.TickRate)})
	}
	if direction := headwayOf(start.Y, before.Y, pilot.Y); direction != 0 && !pilot.Stands() {
		byHeight := cert.Phase{Until: passesY(direction > 0), At: figure((before.Y + pilot.Y) / 2)}
		if cued == passingY {
			return byHeight
		}
		consider(1, byHeight)
	}
	return chosen
}

// headwayOf returns the direction in which a coordinate has just got further from its start, or 0.
func headwayOf(start, before, now int64) int64 {
	direction := sign(now - before)
	if (before-start)*direction < 0 {
		return 0
	}
	return direction
}

func (s *scout) noteMiss() {
	x, y := s.pilot.X-s.pilot.wrapShift, s.pilot.Y
	s.miss = min(s.miss, distance(physics.Rect{X0: x, Y0: y, X1: x, Y1: y}, s.to.Rect))
}

// standStill is how adversaries behave while a scout flies. The checker then tries all that they might do.
func standStill(r *replay.Run) { clear(r.Wills) }

// directionOf returns the direction in which some buttons steer.
func directionOf(in physics.Buttons) int64 {
	switch in & steerButtons {
	case physics.Right:
		return 1
	case physics.Left:
		return -1
	}
	return 0
}
