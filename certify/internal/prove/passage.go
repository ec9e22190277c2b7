package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A PassageSearch looks for a straight chain of segments with no approach, which can be played with no logic but
// their phases. As in a race each move begins where the last one ended, but here they all end at rest.
type PassageSearch struct {
	search *Search
	first  *state
	// to is the ground on which to come to rest, or nil to win.
	to *physics.Rect
}

// SearchPassage begins a search from rest anywhere on some ground, or from the start if that is nil.
// The world's goal leads the search, so it should lie just past the ground that is to be got to.
func (p *Prover) SearchPassage(from, to *physics.Rect) *PassageSearch {
	p.hurried = true
	p.plain = true
	s := &Search{explorer: newExplorer(p), leastRemaining: farAway}
	s.listThings()
	first := p.settle()
	if from != nil {
		first = p.restingIn(*from)
	}
	if first != nil {
		// A passage may be played at any time, when an adversary has got anywhere.
		first.counters = first.counters.Lingered()
		first.owed = len(p.w.Required)
		s.setObjective(first, first.footing)
		s.explore(first)
	}
	return &PassageSearch{search: s, first: first, to: to}
}

// restingIn returns the state of rest on all the ground in a rectangle, or nil if that is not on one place.
func (p *Prover) restingIn(footing physics.Rect) *state {
	var boxes []physics.Box
	for _, span := range p.w.GroundIn(nil, footing) {
		boxes = append(boxes, setting.Standing(p.w, span))
	}
	if len(boxes) == 0 {
		return nil
	}
	on, ok := p.ground.placeOf(boxes, nil)
	if !ok {
		return nil
	}
	return &state{place: on, footing: footing}
}

// Run goes on with the search. It returns the passage, or nil if the effort was not enough.
func (ps *PassageSearch) Run(effort Effort) []cert.Segment {
	s := ps.search
	if ps.first == nil {
		return nil
	}
	if s.last == nil && !ps.arrives(ps.first) {
		isOpen := func(t *task) bool { return (ps.to == nil || t.to.kind != atEnd) && s.isOpen(t) }
		s.workWithSecondThoughts(effort, isOpen, ps.try)
	}
	if s.last == nil {
		return nil
	}
	return s.last.segments()
}

func (ps *PassageSearch) try(t *task) (over bool) {
	s := ps.search
	if ps.to == nil {
		return s.try(t)
	}
	m := s.attempt(t.from, &t.to, t.tries, func(m *move) bool { return !m.ends && !s.throwsAwayHeight(t, m) && s.wants(t.from, m) })
	if m == nil {
		return false
	}
	// The last place stays to be got to until a move lands where a walk can finish from.
	if next := s.after(t.from, m); ps.isOnLastPlace(next) {
		return ps.arrives(next)
	}
	s.follow(t.from, m)
	return false
}

func (ps *PassageSearch) isOnLastPlace(at *state) bool {
	to := ps.to
	if to == nil || at.owed > 0 || at.rides() || to.X0 < at.X0 || to.X1 > at.X1 {
		return false
	}
	return ps.search.forStage(at.stage).ground.heightAt(&at.place, middle(*to)) == to.Y0
}

// arrives ends the search if a walk leads from a state to the ground that is to be got to.
func (ps *PassageSearch) arrives(at *state) bool {
	if !ps.isOnLastPlace(at) {
		return false
	}
	s, to := ps.search, *ps.to
	p := s.forStage(at.stage)
	direction := sign(middle(to) - middle(at.footing))
	if direction == 0 {
		direction = 1
	}
	walk := []cert.Phase{runTo(direction, nearEnd(to, direction)), {Until: cert.Rest}}
	stepBack := []cert.Phase{runTo(-direction, farEnd(to, direction)), {Until: cert.Rest}}
	isThere := func(m *move) bool { return !m.ends && to.Contains(physics.FixedRect(m.segment.Exit.Rect)) }
	if at.via != nil && isThere(at.via) {
		s.last = at
		return true
	}
	for _, phases := range [][]cert.Phase{walk, stepBack, slices.Concat(stepBack, walk)} {
		m := &move{segment: cert.Segment{Entry: p.exitOf(at), Phases: phases}, stage: at.stage}
		if p.confirmWhole(at, m, isThere) != nil {
			s.last = s.after(at, m)
			return true
		}
	}
	return false
}

// Holds reports whether the checker accepts segments that were found elsewhere as this passage. It measures their figures again.
func (ps *PassageSearch) Holds(segments []cert.Segment) bool {
	if ps.first == nil {
		return false
	}
	p := ps.search.Prover
	shapes := setting.Takeable(p.w.Level)
	entry := p.exitOf(ps.first)
	var gone setting.Taken
	for i := range segments {
		s := &segments[i]
		var takes []int
		for _, id := range s.Takes {
			shape, exists := shapes[id]
			if !exists || gone.Has(shape) {
				return false
			}
			takes = append(takes, shape)
		}
		s.Entry = entry
		p.checker.Work.Reset(4 * workPerMove)
		p.checker.Before = ps.first.counters
		figures, ends, err := drafting.Segment(p.checker, s, gone, takes)
		if err != nil || len(ends) == 0 {
			return err == nil && ps.to == nil && i == len(segments)-1
		}
		if slices.ContainsFunc(ends, func(b physics.Box) bool { return b.Carried() != physics.Mode{} }) {
			return false
		}
		s.Exit = cert.Footing{Rect: outward(figures.Exit)}
		s.Ticks = figures.Ticks
		entry, gone = s.Exit, gone.With(takes)
	}
	return ps.to != nil && ps.to.Contains(physics.FixedRect(entry.Rect)) && gone.Includes(setting.Taken{}.With(p.w.Required))
}

// carefulLeadIns returns slower ways to a manoeuvre's entry than those of a race, which leave the runs closer together.
func (p *Prover) carefulLeadIns(at *state, m *manoeuvre) (ways [][]cert.Phase) {
	entry := m.entry.Rect
	for _, side := range bothDirections {
		// Against a wall all the runs stand on one spot. The guard is short of it, since an engine holds a body a little way off.
		end := farEnd(at.Rect, side)
		if physics.Abs(farEnd(entry, side)-end) < width(entry) && p.ground.beyond(&at.place, side) == physics.Wall {
			ways = append(ways, []cert.Phase{runTo(side, end-side*px/2), {Hold: toward(side).String(), Until: cert.Rest}})
		}
	}
	// A run from one side stops in the same stretch wherever it began, which a short step from close by does not.
	stride := (p.slack + 1) * p.body.Run
	coast := physics.Coast(p.body.Run, p.body.Braking)
	for _, direction := range bothDirections {
		guard := middle(entry) - direction*(coast+stride/2)
		back := guard - direction*p.runUp
		hasRoom := (back-nearEnd(at.Rect, direction))*direction > coast+stride
		isPast := (farEnd(at.footing, direction)-back)*direction > 0
		if hasRoom && isPast {
			return append(ways, []cert.Phase{runTo(-direction, back), {Until: cert.Rest}, runTo(direction, guard), {Until: cert.Rest}})
		}
	}
	return ways
}
