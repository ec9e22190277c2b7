package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Search looks for a route from the start to the goal. It can be resumed with more effort.
type Search struct {
	explorer
	// required holds an aim for each required shape, and helps one for each other shape that acts.
	required, helps []aim
	route           []cert.Segment
	guide           guide
}

// costPerLack is the cost of each thing that has yet to be taken. It is more
// than any distance, so whatever has taken more goes first, and a search backs up only when it must.
const costPerLack = 1 << 44

// Search begins a search from where the body comes to rest at the start.
func (p *Prover) Search() *Search {
	s := &Search{explorer: newExplorer(p)}
	for z, kind := range p.things(p.w.Targets, p.w.Items) {
		switch {
		case z.Required:
			s.required = append(s.required, p.aimAt(z, kind))
		case z.Acts():
			s.helps = append(s.helps, p.aimAt(z, kind))
		}
	}
	first := p.settle()
	if first != nil && len(p.w.Goals) > 0 {
		first.owed = len(p.w.Required)
		s.setObjective(first, p.w.Start.Box().Bounds())
		s.explore(first)
	}
	return s
}

func (s *Search) setObjective(at *state, here physics.Rect) {
	at.objective = s.nextObjective(at.gone, at.owed, here)
	if next, ok := s.nextOfSeveral(at); ok {
		at.objective = next
	}
	at.owedAtObjective = at.owed
}

// nextObjective returns the nearest required thing that is not gone, or the nearest goal if nothing is owed.
func (s *Search) nextObjective(gone setting.Taken, owed int, here physics.Rect) (best aim) {
	least := farAway
	consider := func(to aim) {
		d := distance(here, to.Rect)
		if d < least {
			best, least = to, d
		}
	}
	for _, to := range s.required {
		if !gone.Has(to.index) {
			consider(to)
		}
	}
	if owed == 0 {
		for goal := range each(s.w.Goals) {
			consider(s.aimAt(goal, atEnd))
		}
	}
	return best
}

// explore notes a new state, and queues all that it might get to.
func (s *Search) explore(at *state) {
	s.enter(at)
	var helps, boosts []aim
	for _, to := range s.helps {
		if at.gone.Has(to.index) {
			continue
		}
		helps = append(helps, to)
		if s.acting[to.index].Boost != 0 {
			boosts = append(boosts, to)
		}
	}
	queue := func(to aim) {
		if !s.hasBeenTo(at, &to) {
			s.tasks.add(&task{from: at, to: to, cost: s.costOf(at, &to, boosts)})
		}
	}
	ladders := s.laddersNear(&at.place)
	offer := func(to aim) { s.offer(&at.place, ladders, to, queue) }

	s.offerPlaces(&at.place, ladders, queue)
	if at.owed == 0 {
		reach := s.reachOf(at.Rect)
		for goal := range each(s.w.Goals.Near(at.X0-reach, at.X1+reach)) {
			offer(s.aimAt(goal, atEnd))
		}
	}
	for _, to := range s.required {
		if !at.gone.Has(to.index) && gapAcross(to.Rect, at.objective.Rect) < 4*s.jumpLength {
			offer(to)
		}
	}
	for _, to := range helps {
		offer(to)
	}
	// A target that is in the way can be stomped, and one that bounces is a stepping stone.
	for z := range each(s.w.Targets.Near(at.X0-s.jumpLength, at.X1+s.jumpLength)) {
		isOffered := z.Required || z.Acts()
		if !isOffered && !at.gone.Has(z.Shape) && s.ground.targetMatters(z) {
			offer(s.aimAt(z, atTarget))
		}
	}
}

// costOf says how late to try an aim from a state, given the boosts that are still to be had.
func (s *Search) costOf(at *state, to *aim, boosts []aim) int64 {
	unshifted := to.Rect
	unshifted.X0 -= to.wrapShift
	unshifted.X1 -= to.wrapShift
	remaining := distance(unshifted, at.objective.Rect)
	for i := range boosts {
		remaining = min(remaining, distance(unshifted, boosts[i].Rect))
	}
	lacks := int64(at.owedAtObjective + len(boosts))
	cost := lacks*costPerLack + remaining + s.difficulty(&at.place, to) + at.counters.Wounds*s.jumpLength/2
	if to.rests() {
		cost += s.jumpLength / 8
	}
	if to.takes() && s.acting[to.index] != nil && s.acting[to.index].Boost == 0 {
		// Health and a fresh jump are worth a short detour.
		cost -= s.jumpLength
	}
	return cost
}

// Run goes on with the search. It returns the route, or nil if the effort was not enough.
func (s *Search) Run(effort Effort) []cert.Segment {
	isOpen := func(t *task) bool { return !s.hasBeenTo(t.from, &t.to) && s.isDue(t) }
	s.workThrough(&s.tasks, effort, isOpen, s.try)
	return s.route
}

func (s *Search) try(t *task) (won bool) {
	m := s.attempt(t.from, &t.to, t.tries, func(m *move) bool {
		next := s.glimpse(t.from, m)
		if m.ends {
			return next.owed == 0
		}
		return s.isNew(&next)
	})
	if m == nil {
		return false
	}
	next := s.after(t.from, m)
	if m.ends {
		s.route = routeTo(next)
		return true
	}
	if next.objective.takes() && next.gone.Has(next.objective.index) {
		s.setObjective(next, next.footing)
	}
	s.explore(next)
	return false
}

// routeTo returns the route that ends in a winning state.
func routeTo(last *state) []cert.Segment {
	route := last.segments()
	for i := range route {
		s := &route[i]
		s.Rank = len(route) - i
		if i > 0 && s.Approach != (level.Rect{}) {
			// The player needs only the ground between the last landing and the entry.
			landing := route[i-1].Exit.Rect
			s.Approach.X0 = max(s.Approach.X0, min(landing.X0, s.Entry.X0))
			s.Approach.X1 = min(s.Approach.X1, max(landing.X1, s.Entry.X1))
		}
	}
	route[len(route)-1].To = []int{}
	return route
}
