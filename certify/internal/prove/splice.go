package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A segment forgets the clock, so each that waits may lose a whole period. Things that move
// in step, such as a row of saws, can often be passed after one wait: the two moves are spliced into one.

// splice returns a move that does what the last two moves to a state do, without the second one's wait. It is nil if none is found.
func (p *Prover) splice(at *state, wanted func(*move) bool) *move {
	between := at.parent
	if at.rides() || between.via == nil {
		return nil
	}
	first, second := between.via.segment.Phases, at.via.segment.Phases
	firstWait, secondWait := onlyWaitIn(first), onlyWaitIn(second)
	if firstWait < 0 || secondWait < 0 || first[firstWait].Period != second[secondWait].Period {
		return nil
	}
	if first[len(first)-1].Until == cert.Rest {
		first = first[:len(first)-1]
	}
	spliced := move{takes: slices.Concat(between.via.takes, at.via.takes), to: at.place, stage: at.stage}
	spliced.segment = cert.Segment{Entry: between.via.segment.Entry, Exit: at.via.segment.Exit, Phases: slices.Concat(first, second[secondWait+1:])}
	start := between.parent
	p = p.forStage(start.stage)
	if len(spliced.takes) > mostTakes || !p.retime(start, &spliced, &spliced.segment.Phases[firstWait]) {
		return nil
	}
	return p.confirmWhole(start, &spliced, wanted)
}

// onlyWaitIn returns the index of the one phase that waits for the clock, or -1 if there are none or several.
func onlyWaitIn(phases []cert.Phase) int {
	waits := func(phase cert.Phase) bool { return phase.Until == cert.Clock }
	index := slices.IndexFunc(phases, waits)
	if slices.ContainsFunc(phases[index+1:], waits) {
		return -1
	}
	return index
}

// retime sets a move's wait to the middle of the longest stretch of times at which the pilot gets through, and reports whether there is one.
func (p *Prover) retime(from *state, m *move, wait *cert.Phase) bool {
	const mostTimes = 64
	defer p.chargeForFlying()
	stride := wait.Period/mostTimes + 1
	var best, longest, length int
	for time := 0; time < wait.Period; time += stride {
		wait.At = float64(time)
		pilot := p.resetPilot(from)
		pilot.StandAt(m.segment.Entry, middle(physics.FixedRect(m.segment.Entry.Rect)))
		pilot.Age = from.counters.Age
		pilot.Delay = func() int { return pilot.delay }
		length++
		if !pilot.Play(m.segment.Phases) || !p.pilotEndsAs(from, m, false) {
			length = 0
		}
		if length > longest {
			longest = length
			best = time - (length-1)*stride/2
		}
	}
	wait.At = float64(best)
	return longest > 0
}
