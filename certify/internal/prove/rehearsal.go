package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A rehearsal has the checker play a segment from a state one phase at a time, on the extremes of its runs alone.
// What fails there fails the whole check too, and is found out at a fraction of the price.
type rehearsal struct {
	*Prover
	from *state
	// takes lists the shapes that the segment may take, and foe is the id of the adversary that it may watch.
	takes []int
	foe   string
	wins  bool
}

// open readies the checker for the phases that follow an entry, and returns its runs, or nil.
func (r *rehearsal) open(opening *cert.Segment) []witness.Runs {
	s := *opening
	s.Phases = []cert.Phase{{Of: r.foe}}
	s.To = []int{0}
	if r.wins {
		s.To = nil
	}
	start := r.from.segmentStart()
	r.checker.Before = r.countersBefore(start)
	runs, err := r.checker.Open(r.runs[:0], &s, start.gone, r.takes)
	r.runs = runs
	if err != nil {
		return nil
	}
	return runs
}

// enter returns the strand of an entry, or nil.
func (r *rehearsal) enter(opening *cert.Segment) *strand {
	runs := r.open(opening)
	if runs == nil {
		return nil
	}
	return &strand{opening: opening, runs: r.thinned(runs)}
}

// board returns the strand that leads onto the platform which the state rides, or nil.
func (r *rehearsal) board() *strand {
	via := r.from.via
	if via.boarded != nil {
		r.open(via.boarded.opening)
		return via.boarded
	}
	s := r.follow(r.enter(&cert.Segment{Entry: via.segment.Entry, Approach: via.segment.Approach}), via.segment.Phases)
	if s != nil && len(s.runs) > 0 {
		via.boarded = s
	}
	return via.boarded
}

// advance returns a strand with one more phase, or nil if a run is lost in that.
func (r *rehearsal) advance(s *strand, phase cert.Phase) *strand {
	runs, err := r.checker.Advance(r.runs[:0], s.runs, phase)
	r.runs = runs
	if err != nil {
		return nil
	}
	next := &strand{opening: s.opening, parent: s, phase: phase, length: s.length + 1}
	if len(runs) > 0 {
		next.runs = r.thinned(runs)
	}
	return next
}

// follow advances a strand, which may be nil, through some phases or until all its runs are over.
func (r *rehearsal) follow(s *strand, phases []cert.Phase) *strand {
	for i := 0; i < len(phases) && s != nil && len(s.runs) > 0; i++ {
		s = r.advance(s, phases[i])
	}
	return s
}

// bearsOut reports whether a strand, which may be nil, does what a move says of the pilot's run, and is wanted as it ends.
func (r *rehearsal) bearsOut(s *strand, found *move, wanted func(*move) bool) bool {
	if s == nil {
		return false
	}
	if len(s.runs) == 0 || found.ends {
		return len(s.runs) == 0
	}
	claimed, ok := r.bitsOf(found.takes)
	if !ok {
		return false
	}
	ends := make([]physics.Box, len(s.runs))
	var ticks int64
	for i := range s.runs {
		runs := &s.runs[i]
		if runs.Taken() != claimed || runs.Riding != found.riding {
			return false
		}
		ends[i] = runs.Box
		if runs.Used().Ticks > ticks {
			ticks = runs.Used().Ticks
			found.boardsAt = runs.Clock()
		}
	}
	found.counters.Ticks = r.from.segmentStart().counters.Ticks + ticks
	return (found.riding != 0 || r.noteLandings(r.from, found, ends)) && wanted(found)
}

// bitsOf returns how runs mark some shapes as taken. It returns false if one that matters is not among those that they may take.
func (r *rehearsal) bitsOf(shapes []int) (bits uint32, ok bool) {
	for _, shape := range shapes {
		if index := slices.Index(r.takes, shape); index >= 0 {
			bits |= 1 << index
		} else if r.mustClaim(shape) {
			return 0, false
		}
	}
	return bits, true
}

// rehearses reports whether a move that has its entry and all its phases is worth the whole check.
func (p *Prover) rehearses(from *state, found *move, wanted func(*move) bool) bool {
	phases := found.segment.Phases
	r := rehearsal{Prover: p, from: from, takes: found.takes, wins: found.ends}
	if watching := slices.IndexFunc(phases, func(phase cert.Phase) bool { return phase.Of != "" }); watching >= 0 {
		r.foe = phases[watching].Of
	}
	p.checker.Work.Reset(workPerMove)
	defer p.chargeForChecking()
	if from.rides() {
		return r.bearsOut(r.follow(r.board(), phases[len(from.via.segment.Phases):]), found, wanted)
	}
	return r.bearsOut(r.follow(r.enter(&found.segment), phases), found, wanted)
}
