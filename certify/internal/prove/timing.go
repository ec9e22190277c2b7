package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A timing says when one run makes its changes of buttons.
type timing bool

const (
	earliest timing = false
	latest   timing = true
)

// runUpPhase returns the index of the phase that runs to a manoeuvre's take-off. Only a wait comes before it.
func runUpPhase(m *manoeuvre) int {
	if m.waits() {
		return 1
	}
	return 0
}

// allowsForSlack plays a move's phases at their earliest and their latest, which is cheaper
// than checking them. If only one of the two fails, it moves the take-off toward the other.
func (p *Prover) allowsForSlack(m *manoeuvre, from *state, found *move) bool {
	if p.slack == 0 && p.margin == 0 {
		return true
	}
	if m.runs && len(found.segment.Phases) <= runUpPhase(m) {
		// The run was over before its run-up.
		return true
	}
	works := func(takeOff, rest timing) bool { return p.worksAt(m, from, found, takeOff, rest) }
	run := p.w.Body.Run
	step := roundDown((p.slack+1)*run/3 + p.margin)
	for {
		worksEarly := works(earliest, earliest)
		worksLate := works(latest, latest)
		if worksEarly == worksLate {
			return worksEarly && works(earliest, latest) && works(latest, earliest)
		}
		if !m.runs || step < run/12+grain {
			return false
		}
		by := step * m.direction
		if worksEarly {
			by = -by
		}
		if !p.moveTakeOff(m, &from.place, by) {
			return false
		}
		found.segment.Phases[runUpPhase(m)].At = physics.Pixels(m.takeOff)
		step = roundDown(step * 3 / 5)
	}
}

// worksAt plays a move's phases once, with one timing up to the take-off and another for the rest.
func (p *Prover) worksAt(m *manoeuvre, from *state, found *move, takeOff, rest timing) bool {
	x := nearEnd(m.entry.Rect, m.direction)
	if takeOff == latest {
		x = farEnd(m.entry.Rect, m.direction)
	}
	pilot := p.putPilotAt(m, x, from)
	phases := found.segment.Phases
	if m.runs {
		firstInFlight := runUpPhase(m) + 1
		pilot.Delay = p.delayFor(takeOff)
		pilot.Play(phases[:firstInFlight])
		p.putPilotAtTakeOff(m, &from.place, takeOff)
		phases = phases[firstInFlight:]
	}
	pilot.Delay = p.delayFor(rest)
	return pilot.Play(phases) && p.pilotEndsAs(found)
}

func (p *Prover) delayFor(t timing) func() int {
	if t == latest {
		return p.fullDelay
	}
	return nil
}

// putPilotAtTakeOff moves the pilot to the very first or last x at which a run may take off.
// Where its own run-up ended depends on where the ticks happened to fall.
func (p *Prover) putPilotAtTakeOff(m *manoeuvre, from *place, t timing) {
	pilot := &p.pilot
	if !pilot.Grounded() || pilot.Stage != p.w.Stage {
		return
	}
	past := -p.margin
	if t == latest {
		effort := p.w.Body.Effort(pilot.World.Pieces[pilot.Piece].Slope * m.direction)
		past = (p.slack+1)*physics.Abs(pilot.VX)*physics.Fine/effort + p.margin - 1
	}
	x := m.takeOff + m.direction*past
	if from.X0 <= x && x <= from.X1 {
		pilot.X = x
		pilot.Piece, pilot.Y = p.ground.pieceAt(from, x)
	}
}

// pilotEndsAs reports whether the pilot's run has done what a move says, or has won.
func (p *Prover) pilotEndsAs(found *move) bool {
	pilot := &p.pilot
	if pilot.Contacts&(physics.Glanced|physics.Trespassed) != 0 {
		return false
	}
	for _, shape := range found.takes {
		if !pilot.Taken[shape] {
			return false
		}
	}
	won := pilot.Outcome == physics.Won
	if found.ends || pilot.Riding != found.riding || pilot.Stage != found.stage {
		return won
	}
	if found.riding != 0 {
		_, isSafe := p.pilotAboard(p.body.Run + 2*p.margin)
		return isSafe
	}
	if won {
		return true
	}
	onSurface := pilot.Grounded() && p.forStage(found.stage).ground.surfaceOf[pilot.Piece] == found.to.surface
	return onSurface && found.to.X0 <= pilot.X && pilot.X <= found.to.X1
}
