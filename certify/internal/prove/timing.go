package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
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
		if !m.runs || from.rides() || step < run/12+grain {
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
	if from.rides() {
		// The riders came down on the platform about as far apart as the slack's run.
		aside := m.direction * (p.slack + 1) * p.body.Run / 2
		if takeOff == earliest {
			aside = -aside
		}
		moved := pilot.State
		moved.X += aside
		pilot.putAt(moved)
	}
	phases := found.segment.Phases
	if m.runs {
		firstInFlight := runUpPhase(m) + 1
		pilot.Delay = p.lateness(takeOff)
		pilot.Play(phases[:firstInFlight])
		p.putPilotAtTakeOff(m, &from.place, takeOff)
		phases = phases[firstInFlight:]
	}
	pilot.Delay = p.lateness(rest)
	return pilot.Play(phases) && p.pilotEndsAs(from, found, false)
}

func (p *Prover) lateness(t timing) func() int {
	if t == latest {
		return p.fullDelay
	}
	return nil
}

// putPilotAtTakeOff moves the pilot to the very first or last x at which a run may take off.
// Where its own run-up ended depends on where the ticks happened to fall.
func (p *Prover) putPilotAtTakeOff(m *manoeuvre, from *place, t timing) {
	pilot := &p.pilot
	if !pilot.Grounded() || !from.onGround() || pilot.Stage != p.w.Stage {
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
func (p *Prover) pilotEndsAs(from *state, found *move, mayFork bool) bool {
	pilot := &p.pilot
	switch {
	case !p.pilotTookAll(found):
		return false
	case pilot.Outcome == physics.Died:
		return p.purpose == witness.Escaping
	case pilot.Outcome == physics.Won:
		return true
	case pilot.Stage != found.stage || pilot.Riding != found.riding:
		return false
	case found.ends:
		return p.purpose == witness.Escaping && pilot.Stage != from.stage
	case found.riding != 0:
		_, isSafe := p.pilotAboard(p.body.Run + 2*p.margin)
		return isSafe
	}
	on, ok := p.placeAfter(from, found, []physics.Box{pilot.Box()})
	return ok && (on == found.to || mayFork && p.mayForkTo(from, found, on))
}

// pilotTookAll reports whether the pilot has taken all that a move says, and met nothing that it must not.
func (p *Prover) pilotTookAll(found *move) bool {
	isLeft := func(shape int) bool { return !p.pilot.Taken[shape] }
	return p.pilot.Contacts&forbidden == 0 && !slices.ContainsFunc(found.takes, isLeft)
}
