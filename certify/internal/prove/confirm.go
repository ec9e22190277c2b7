package prove

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	// workPerMove is the most that the checker may spend on one move.
	workPerMove = 200_000
	// ticksPerStep is what one of the checker's steps counts for, in ticks flown.
	ticksPerStep = 3
)

// chargeForChecking counts what the checker has spent of its workPerMove.
func (c *shared) chargeForChecking() { c.work += ticksPerStep * (workPerMove - c.checker.Work.Left()) }

// confirm has the checker play a move, from each way of getting to its entry until one holds.
func (p *Prover) confirm(from *state, m *manoeuvre, found *move, wanted func(*move) bool) *move {
	s := &found.segment
	s.Kind = p.kindOf(from, m, found.takes)
	s.Takes = p.idsOf(found.takes)
	s.To = []int{0}
	if found.ends {
		s.To = []int{}
	}
	for _, leadIn := range p.setEntry(s, from, m) {
		whole := *found
		whole.segment.Phases = slices.Concat(leadIn, s.Phases)
		if p.holds(from.segmentStart(), &whole) && wanted(&whole) {
			return &whole
		}
	}
	return nil
}

func (p *Prover) kindOf(from *state, m *manoeuvre, takes []int) cert.SegmentKind {
	for _, shape := range takes {
		if p.w.Level.Shapes[shape].Kind == level.Target {
			return cert.Attack
		}
	}
	if from.rides() || m.jumps() {
		return cert.Avoid
	}
	return cert.Move
}

// setEntry fills in where a segment begins, and returns each list of phases that may lead from there to the manoeuvre.
func (p *Prover) setEntry(s *cert.Segment, from *state, m *manoeuvre) (leadIns [][]cert.Phase) {
	if from.rides() {
		boarding := &from.via.segment
		s.Entry = boarding.Entry
		s.Approach = boarding.Approach
		return [][]cert.Phase{boarding.Phases}
	}
	if p.hurried {
		s.Entry.Rect = from.footing.Pixels()
		return p.leadIns(from.footing, m)
	}
	s.Entry.Rect = p.ground.written(&m.entry)
	if m.entry.Rect != from.Rect {
		s.Approach = p.ground.written(&from.place)
	}
	return [][]cert.Phase{nil}
}

// holds has the checker play a move's segment, and fills in its figures.
func (p *Prover) holds(from *state, found *move) bool {
	s := &found.segment
	p.checker.Work.Reset(workPerMove)
	p.checker.Before = p.countersBefore(from)
	figures, ends, err := drafting.Segment(p.checker, s, from.gone, found.takes)
	p.chargeForChecking()
	if found.riding != 0 {
		// The segment is not finished, and that must be all that is wrong with it.
		var rejection *claim.Rejection
		return errors.As(err, &rejection) && rejection.Reason == witness.EndsRiding
	}
	if err != nil {
		return false
	}
	if found.ends && len(ends) > 0 {
		return false
	}
	found.ends = len(ends) == 0
	found.counters = figures.After
	if !found.ends {
		to, ok := p.forStage(found.stage).ground.placeOf(ends, from.gone.With(found.takes))
		if !ok {
			return false
		}
		found.to = to
	}
	if figures.Exit.X0 <= figures.Exit.X1 {
		s.Exit.Rect = outward(figures.Exit)
	}
	s.Ticks = figures.Ticks
	if p.purpose != witness.Escaping {
		s.Safety.Clearance = figure(figures.Clearance)
	}
	return true
}
