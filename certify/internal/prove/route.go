package prove

import (
	"container/heap"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A state is a place that the player can rest on, and what has been taken on the way there.
type state struct {
	Place
	gone   setting.Taken
	parent *state
	via    *move
	// footing bounds where the runs that get here come to rest.
	footing  physics.Rect
	boosts   physics.Stage
	counters witness.Counters
	// owed counts the required things that are left, and stage tells apart the sets of those, and of things that act, that are gone.
	owed  int
	stage uint64
	// objective is the required thing to take next, or else a goal.
	objective aim
	// due is what was owed when the objective was chosen. To take other things and leave that behind is no progress.
	due int
}

// rides reports whether the state is on a moving platform, in the middle of a segment that began at its parent.
func (at *state) rides() bool { return at.via != nil && at.via.riding != 0 }

func (at *state) key(place Place) seenKey {
	return seenKey{at.stage + uint64(at.counters.Wounds), place}
}

// A Search looks for a route from the start to the goal. It can be resumed with more effort.
type Search struct {
	*Prover
	tasks agenda
	// seen holds the places, or whole stretches where they hold none, that each stage has reached.
	seen map[seenKey]bool
	// required holds an aim for each required shape.
	required []aim
	// helps holds one for each other shape that acts.
	helps  []aim
	states []*state
	route  []cert.Segment
}

type seenKey struct {
	stage uint64
	place Place
}

// Search begins a search from where the body comes to rest at the start.
func (p *Prover) Search() *Search {
	s := &Search{Prover: p, seen: map[seenKey]bool{}}
	for kind, zones := range [...]physics.Zones{atTarget: p.w.Targets, atItem: p.w.Items} {
		for i := range zones {
			switch z := &zones[i]; {
			case !p.w.Home().Holds((z.X0+z.X1)/2, (z.Y0+z.Y1)/2):
			case z.Required:
				s.required = append(s.required, p.aimAt(z, aimKind(kind)))
			case z.Acts():
				s.helps = append(s.helps, p.aimAt(z, aimKind(kind)))
			}
		}
	}
	if first := p.settle(); first != nil && len(p.w.Goals) > 0 {
		first.owed, first.due = len(p.w.Required), len(p.w.Required)
		first.objective = s.nextObjective(first, p.w.Start.Box().Bounds())
		s.arrive(first)
	}
	return s
}

// settle returns the state in which the body comes to rest at the start, or nil.
func (p *Prover) settle() *state {
	p.checker.Work.Reset(workPerMove)
	states, err := p.checker.Settle()
	if err != nil || len(states) == 0 {
		return nil
	}
	first := &state{counters: p.checker.Before, footing: states[0].Bounds()}
	for _, b := range states {
		first.footing = first.footing.Union(b.Bounds())
	}
	var ok bool
	first.Place, ok = p.at(0).atlas.placeOf(states, nil)
	return pick(ok, first, nil)
}

// distance is a guess at the length of the way between two rectangles. Height is the harder to gain.
func distance(from, to physics.Rect) int64 {
	dx, dy := apart(from, to)
	return dx + pick(to.Y0 > from.Y1, 2*dy, dy)
}

func (s *Search) nextObjective(at *state, here physics.Rect) (best aim) {
	least := int64(1 << 62)
	consider := func(to aim) {
		if d := distance(here, to.Rect); d < least {
			best, least = to, d
		}
	}
	for _, to := range s.required {
		if !at.gone.Has(to.index) {
			consider(to)
		}
	}
	for i := 0; at.owed == 0 && i < len(s.w.Goals); i++ {
		consider(s.aimAt(&s.w.Goals[i], atEnd))
	}
	return best
}

// isNew reports whether the search has yet to reach some of a state's place, with what the state has.
func (s *Search) isNew(at *state) bool {
	atlas, bare := s.at(at.boosts).atlas, true
	for i := range atlas.covered(&at.Place) {
		if bare = false; !s.seen[at.key(atlas.places[i])] {
			return true
		}
	}
	return bare && !s.seen[at.key(at.Place)]
}

// mark notes a state, and turns the search to its world.
func (s *Search) mark(at *state) {
	s.Prover, s.seen[at.key(at.Place)] = s.at(at.boosts), true
	if !at.rides() {
		s.states = append(s.states, at)
	}
	for i := range s.atlas.covered(&at.Place) {
		s.seen[at.key(s.atlas.places[i])] = true
	}
}

// reached reports whether an aim is at a place or a platform that the search has been to, with what a state has.
func (s *Search) reached(from *state, to *aim) bool {
	if to.kind == atPlatform {
		return s.seen[from.key(Place{to.Rect, -1 - to.index})]
	}
	return to.kind == atPlace && s.seen[from.key(s.at(from.boosts).atlas.places[to.index])]
}

// arrive notes a new state, and queues all that it might get to.
func (s *Search) arrive(at *state) {
	s.mark(at)
	ladders, lacks := s.laddersNear(&at.Place), at.due
	var helps []aim
	for _, to := range s.helps {
		if !at.gone.Has(to.index) {
			helps, lacks = append(helps, to), lacks+pick(s.acting[to.index].Boost != 0, 1, 0)
		}
	}
	queue := func(to aim) {
		if s.reached(at, &to) {
			return
		}
		home := to.Rect
		home.X0, home.X1 = to.X0-to.shift, to.X1-to.shift
		left := distance(home, at.objective.Rect)
		for i := range helps {
			if s.acting[helps[i].index].Boost != 0 {
				left = min(left, distance(home, helps[i].Rect))
			}
		}
		// Whatever has taken more goes first, so the search backs up only when it must.
		cost := int64(lacks)<<44 + left + s.strain(&at.Place, &to) + at.counters.Wounds*s.span/2
		if to.takes() && s.acting[to.index] != nil && s.acting[to.index].Boost == 0 {
			// Health and a fresh jump are worth a short detour.
			cost -= s.span
		}
		heap.Push(&s.tasks, &task{from: at, to: to, cost: cost + pick(to.kind <= atPlatform, s.span/8, 0)})
	}
	s.placesNear(&at.Place, ladders, queue)
	reach := s.reachOf(at.Rect)
	for zones, i := s.w.Goals.Near(at.X0-reach, at.X1+reach), 0; at.owed == 0 && i < len(zones); i++ {
		s.offer(&at.Place, ladders, s.aimAt(&zones[i], atEnd), queue)
	}
	for _, to := range s.required {
		if dx, _ := apart(to.Rect, at.objective.Rect); !at.gone.Has(to.index) && dx < 4*s.span {
			s.offer(&at.Place, ladders, to, queue)
		}
	}
	for _, to := range helps {
		s.offer(&at.Place, ladders, to, queue)
	}
	// A target that is in the way can be stomped, and one that bounces is a stepping stone.
	for zones, i := s.w.Targets.Near(at.X0-s.span, at.X1+s.span), 0; i < len(zones); i++ {
		if z := &zones[i]; !z.Required && !z.Acts() && !at.gone.Has(z.Shape) && (z.Harmful || s.w.Body.Bounce > 0) {
			s.offer(&at.Place, ladders, s.aimAt(z, atTarget), queue)
		}
	}
}

// after returns the state that a move leads to. A move that began with a ride is made from where that began.
func (s *Search) after(from *state, m *move) state {
	if from.rides() {
		from = from.parent
	}
	next := state{
		Place: m.to, gone: from.gone, parent: from, via: m, owed: from.owed, due: from.due, stage: from.stage, objective: from.objective,
		boosts: m.boosts, counters: m.counters, footing: pick(m.riding != 0, m.to.Rect, physics.FixedRect(m.segment.Exit.Rect)),
	}
	for _, shape := range m.takes {
		required := s.w.Level.Shapes[shape].Required && s.purpose == witness.Winning
		if z := s.acting[shape]; required || z != nil && (z.Boost != 0 || s.purpose == witness.Winning) {
			mixed := uint64(shape+1) * 0x9E3779B97F4A7C15
			next.owed, next.stage = next.owed-pick(required, 1, 0), next.stage+(mixed^mixed>>29)*0xBF58476D1CE4E5B9
		}
	}
	return next
}

// Run goes on with the search. It returns the route, or nil if the effort was not enough.
func (s *Search) Run(effort Effort) []cert.Segment {
	s.pursue(&s.tasks, effort, func(t *task) bool { return !s.reached(t.from, &t.to) }, func(t *task) bool {
		m := s.attempt(t.from, &t.to, t.tries, func(m *move) bool {
			next := s.after(t.from, m)
			return pick(m.ends, next.owed == 0, !m.ends && s.isNew(&next))
		})
		if m == nil {
			return true
		}
		next := new(s.after(t.from, m))
		if next.gone = next.gone.With(m.takes); m.ends {
			s.route = s.chain(next)
			return false
		}
		if next.objective.takes() && next.gone.Has(next.objective.index) {
			next.objective, next.due = s.nextObjective(next, next.footing), next.owed
		}
		s.arrive(next)
		return true
	})
	return s.route
}

// Reached returns the bounds of each place that the search has proven a way to.
func (s *Search) Reached() []physics.Rect {
	rects := make([]physics.Rect, len(s.states))
	for i, at := range s.states {
		rects[i] = at.Rect
	}
	return rects
}

// chain returns the segments that lead to a state.
func (s *Search) chain(last *state) (route []cert.Segment) {
	var moves []*move
	for at := last; at.via != nil; at = at.parent {
		moves = append(moves, at.via)
	}
	route = make([]cert.Segment, len(moves))
	for i := range route {
		route[i] = moves[len(moves)-1-i].segment
		route[i].From, route[i].To, route[i].Rank = i, []int{i + 1}, len(route)-i
		// The player needs only the ground between the last landing and the entry.
		if approach := &route[i].Approach; i > 0 && *approach != (level.Rect{}) {
			exit, entry := route[i-1].Exit.Rect, route[i].Entry.Rect
			approach.X0, approach.X1 = max(approach.X0, min(exit.X0, entry.X0)), min(approach.X1, max(exit.X1, entry.X1))
		}
	}
	route[len(route)-1].To = []int{}
	return route
}
