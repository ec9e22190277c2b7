package prove

import (
	"slices"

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
	// leastRemaining is the least of the way that any state has had left.
	leastRemaining int64
	// last is nil until a move has won. If the way there forks, forks then finishes the route.
	last  *state
	forks *forkSearch
	// race is nil unless time counts.
	race  *race
	guide guide
}

// costPerLack is the cost of each thing that has yet to be taken. It is more
// than any distance, so whatever has taken more goes first, and a search backs up only when it must.
const costPerLack = 1 << 44

// Search begins a search from where the body comes to rest at the start.
func (p *Prover) Search() *Search { return p.search(!p.hurried) }

// SearchWithoutForks begins a search for a route whose every move ends on one place.
func (p *Prover) SearchWithoutForks() *Search { return p.search(false) }

func (p *Prover) search(mayFork bool) *Search {
	s := &Search{explorer: newExplorer(p), leastRemaining: farAway}
	s.listThings()
	p.mayFork = mayFork
	p.keepsSpeed = p.hurried
	first := p.settle()
	if first != nil && len(p.w.Goals) > 0 {
		first.owed = len(p.w.Required)
		if p.hurried {
			s.race = s.newRace(first)
		}
		s.setObjective(first, p.w.Start.Box().Bounds())
		s.explore(first)
	}
	return s
}

// listThings notes an aim at each thing that is required, or acts.
func (s *Search) listThings() {
	for z, kind := range s.things(s.w.Targets, s.w.Items) {
		switch {
		case z.Required:
			s.required = append(s.required, s.aimAt(z, kind))
		case z.Acts():
			s.helps = append(s.helps, s.aimAt(z, kind))
		}
	}
}

func (s *Search) setObjective(at *state, here physics.Rect) {
	at.objective = s.nextObjective(at.gone, at.owed, here)
	if next, ok := s.nextOfSeveral(at); ok {
		at.objective = next
	}
	at.owedAtObjective = at.owed
	if s.race != nil {
		at.wayBeyond = s.race.wayBeyond(at)
	}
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
		if owed > 0 && !gone.Has(to.index) {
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
	if s.race != nil {
		s.noteArrival(at)
	}
	var boosts []aim
	for _, to := range s.helps {
		if !at.gone.Has(to.index) && s.acting[to.index].Boost != 0 {
			boosts = append(boosts, to)
		}
	}
	s.offerAims(at, func(to aim) {
		if !s.hasBeenTo(at, &to) {
			s.tasks.add(&task{from: at, to: to, cost: s.costOf(at, &to, boosts)})
		}
		if s.race != nil {
			s.enterInRace(at, to)
		}
	})
}

// offerAims yields all that a route might go for from a state.
func (s *Search) offerAims(at *state, yield func(aim)) {
	p := s.forStage(at.stage)
	ladders := p.laddersNear(&at.place)
	offer := func(to aim) { p.offer(&at.place, ladders, to, yield) }

	p.offerPlaces(&at.place, ladders, yield)
	if at.owed == 0 {
		reach := p.reachOf(at.Rect)
		for goal := range each(p.w.Goals.Near(at.X0-reach, at.X1+reach)) {
			offer(p.aimAt(goal, atEnd))
		}
	}
	if p.body.Unbounded() != "" {
		// A search for the objective itself may come upon ground that no envelope knows of.
		yield(at.objective)
	}
	for _, to := range s.required {
		if !at.gone.Has(to.index) && gapAcross(to.Rect, at.objective.Rect) < 4*p.jumpLength {
			offer(to)
		}
	}
	for _, to := range s.helps {
		if !at.gone.Has(to.index) {
			offer(to)
		}
	}
	// A target that is in the way can be stomped, and one that bounces is a stepping stone.
	for z := range each(p.w.Targets.Near(at.X0-p.jumpLength, at.X1+p.jumpLength)) {
		isOffered := z.Required || z.Acts()
		if !isOffered && !at.gone.Has(z.Shape) && p.ground.targetMatters(z) {
			offer(p.aimAt(z, atTarget))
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
	if s.last == nil && s.race != nil {
		s.runRace(effort)
	} else if s.last == nil {
		s.workWithSecondThoughts(effort, s.isOpen, s.try)
	}
	if s.last == nil {
		return nil
	}
	if !s.last.followsFork() {
		route := s.last.segments()
		route[len(route)-1].To = []int{}
		return polished(route)
	}
	if s.forks == nil {
		s.forks = s.searchForks(s.last)
	}
	return polished(s.forks.run(effort))
}

// workWithSecondThoughts works through the tasks. Those from states that have taken the most go first, but
// once the search has stalled for a while the others get a share too: something may have been taken too soon, or in a way that leads nowhere.
func (s *Search) workWithSecondThoughts(effort Effort, isOpen func(*task) bool, try func(*task) (over bool)) {
	s.workThrough(&s.tasks, effort, isOpen, func(t *task) (over bool) {
		if effort.Patience > 0 && s.work-s.workAtProgress > effort.Patience/4 {
			s.tasks.forgive(costPerLack - s.jumpLength)
		}
		return try(t)
	})
}

func (s *Search) isOpen(t *task) bool { return !s.hasBeenTo(t.from, &t.to) && s.isDue(t) }

func (s *Search) try(t *task) (won bool) {
	m := s.attempt(t.from, &t.to, t.tries, func(m *move) bool { return !s.throwsAwayHeight(t, m) && s.wants(t.from, m) })
	if m != nil {
		s.follow(t.from, m)
	}
	return s.last != nil
}

// wants reports whether a move wins, or leads to a state that is worth exploring.
func (s *Search) wants(from *state, m *move) bool {
	next := s.glimpse(from, m)
	if m.ends {
		return next.owed == 0
	}
	return slices.ContainsFunc(m.places(), func(on place) bool {
		next.place = on
		return s.isWorthExploring(&next)
	})
}

// follow goes on from wherever a move leads.
func (s *Search) follow(from *state, m *move) {
	if m.ends {
		s.last = s.after(from, m)
		return
	}
	for _, next := range s.landed(from, m) {
		if !s.isWorthExploring(next) {
			continue
		}
		s.explore(next)
		s.noteRemaining(next)
		if s.race != nil {
			s.saveAWait(next)
		}
	}
}

// landed returns a state for each place that a move may end on.
func (s *Search) landed(from *state, m *move) (states []*state) {
	if m.ends {
		return nil
	}
	for _, on := range m.places() {
		next := s.after(from, m)
		if len(m.landings) > 0 {
			next.place = on
			next.footing = on.Rect
		}
		if next.objective.takes() && next.gone.Has(next.objective.index) {
			s.setObjective(next, next.footing)
		}
		states = append(states, next)
	}
	return states
}

func (s *Search) isWorthExploring(at *state) bool {
	return s.isNew(at) || s.race != nil && s.isSooner(at)
}

// noteRemaining counts a new state as progress if the search has never had less of the way left.
func (s *Search) noteRemaining(at *state) {
	s.noteNewGround()
	remaining := int64(at.owed)*costPerLack + distance(at.Rect, at.objective.Rect)
	if remaining < s.leastRemaining {
		s.leastRemaining = remaining
		s.tasks.forgive(0)
		s.noteProgress()
	}
}

// polished ranks a route's segments, and cuts each approach down to the ground between the landings and the entry.
func polished(route []cert.Segment) []cert.Segment {
	landings := slices.Repeat([]physics.Rect{setting.Nothing()}, len(route))
	for i := range route {
		s := &route[i]
		s.Rank = len(route) - i
		for _, node := range s.To {
			landings[node] = landings[node].Union(physics.FixedRect(s.Exit.Rect))
		}
		if i > 0 && s.Approach != (level.Rect{}) {
			landing := landings[i].Pixels()
			s.Approach.X0 = max(s.Approach.X0, min(landing.X0, s.Entry.X0))
			s.Approach.X1 = min(s.Approach.X1, max(landing.X1, s.Entry.X1))
		}
	}
	return route
}
