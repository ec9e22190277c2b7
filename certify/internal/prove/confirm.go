package prove

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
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
	for _, leadIn := range p.setEntry(&found.segment, from, m) {
		whole := *found
		whole.segment.Phases = slices.Concat(leadIn, found.segment.Phases)
		// With a clock there are many more runs to play, and in a race most moves that hold are too slow.
		isDear := from.rides() || m.waits() || p.keepsSpeed
		if isDear && p.slack > 0 && !p.rehearses(from, &whole, wanted) {
			continue
		}
		if p.confirmWhole(from, &whole, wanted) != nil {
			return &whole
		}
	}
	return nil
}

// confirmWhole has the checker play a move that has its entry and all its phases. It returns the move, or nil.
func (p *Prover) confirmWhole(from *state, found *move, wanted func(*move) bool) *move {
	s := &found.segment
	s.Kind = p.kindOf(found)
	s.Takes = p.idsOf(found.takes)
	s.To = []int{0}
	if found.ends {
		s.To = []int{}
	}
	if !p.holds(from.segmentStart(), found) {
		return nil
	}
	if s.Exit.VX != 0 {
		p.narrowExit(from.segmentStart(), found)
	}
	if !wanted(found) {
		return nil
	}
	return found
}

func (p *Prover) kindOf(m *move) cert.SegmentKind {
	for _, shape := range m.takes {
		if p.w.Level.Shapes[shape].Kind == level.Target {
			return cert.Attack
		}
	}
	jumps := func(phase cert.Phase) bool { return physics.ParseButtons(phase.Hold)&physics.Jump != 0 }
	if slices.ContainsFunc(m.segment.Phases, jumps) {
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
		s.Entry = p.exitOf(from)
		return p.leadIns(from, m)
	}
	p.enterAt(s, &from.place, &m.entry)
	return [][]cert.Phase{nil}
}

// enterAt gives a segment an entry at rest, with an approach from all of a place.
func (p *Prover) enterAt(s *cert.Segment, from, entry *place) {
	s.Entry.Rect = p.ground.written(entry)
	if entry.Rect != from.Rect {
		s.Approach = p.ground.written(from)
	}
}

// holds has the checker play a move's segment, and fills in its figures.
func (p *Prover) holds(from *state, found *move) bool {
	s := &found.segment
	if s.Approach != (level.Rect{}) && !p.forStage(from.stage).approachesBy(&from.place, s) {
		return false
	}
	allowance := p.thrift.allowance()
	p.checker.Work.Reset(allowance)
	p.checker.Before = p.countersBefore(from)
	figures, ends, err := drafting.Segment(p.checker, s, from.gone, found.takes)
	steps := allowance - p.checker.Work.Left()
	p.work += ticksPerStep * steps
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
	if !found.ends && !p.noteLandings(from, found, ends) {
		return false
	}
	if figures.Exit.X0 <= figures.Exit.X1 {
		s.Exit.Rect = outward(figures.Exit)
		s.Exit.VX = p.body.PixelsPerSecond(figures.Carried.VX)
	}
	s.Ticks = figures.Ticks
	p.thrift.noteMove(steps)
	if p.purpose != witness.Escaping {
		s.Safety.Clearance = figure(figures.Clearance)
	}
	return true
}

// approachesBy reports whether a segment's approach is along a place. The checker follows the first ground in the entry, which may be another that overlaps it.
func (p *Prover) approachesBy(on *place, s *cert.Segment) bool {
	var buffer [4]physics.Span
	spans := p.w.GroundIn(buffer[:0], physics.FixedRect(s.Entry.Rect))
	return len(spans) > 0 && p.ground.surfaceOf[spans[0].Piece] == on.surface
}

// noteLandings fills in the places on which a move's runs end, and reports whether the search can go on from there.
func (p *Prover) noteLandings(from *state, found *move, ends []physics.Box) bool {
	found.landings = nil
	if to, ok := p.placeAfter(from, found, ends); ok {
		found.to = to
		return true
	}
	for i := range ends {
		to, ok := p.placeAfter(from, found, ends[i:i+1])
		if !ok || !p.mayForkTo(from, found, to) {
			return false
		}
		if !slices.Contains(found.landings, to) {
			found.landings = append(found.landings, to)
		}
	}
	return len(found.landings) <= mostLandings
}

// placeAfter returns the place that holds some ends of a move. They must be at rest or, in a race, at one speed with room to stop.
func (p *Prover) placeAfter(from *state, m *move, ends []physics.Box) (on place, ok bool) {
	speed := ends[0].VX
	differs := func(b physics.Box) bool { return b.Carried() != physics.Mode{VX: speed} }
	if speed != 0 && !p.keepsSpeed || slices.ContainsFunc(ends, differs) {
		return on, false
	}
	on, ok = p.forStage(m.stage).ground.placeUnder(ends, from.gone.With(m.takes))
	if !ok || speed == 0 {
		return on, ok
	}
	overrun := sign(speed) * physics.Coast(physics.Abs(speed), p.body.Braking)
	overruns := func(b physics.Box) bool { return b.X0+overrun < on.X0 || b.X1+overrun > on.X1 }
	return on, !slices.ContainsFunc(ends, overruns)
}

// mayForkTo reports whether a place may be one of several on which a move ends.
// A move that gets on is of no use if it may also end no further on than it began.
func (c *shared) mayForkTo(from *state, m *move, to place) bool {
	if !c.mayFork || len(m.takes) > 0 {
		return c.mayFork
	}
	start := from.segmentStart()
	getsOn := func(on place) bool {
		return distance(on.Rect, from.objective.Rect) < distance(start.Rect, from.objective.Rect)
	}
	return to != start.place && (getsOn(to) || !getsOn(m.to))
}
