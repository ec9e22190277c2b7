package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A forkSearch finishes a route that forks. The first search counted on the luckiest landing of each
// move. This one goes back along that way from the goal, and finds a win from the other landings, or a way round the fork.
type forkSearch struct {
	*Search
	routeGraph
	// way holds the nodes of the lucky way, from the start.
	way []*node
	// focus is the index of the last of them that has not won. The search is from there, and from lookBack nodes before it.
	focus, lookBack int
	tasks           agenda
	// hops holds the nodes whose tasks are queued, with how many moves they are from the focus.
	hops map[*node]int
}

// workPerLook is how long the search keeps at a fork, before it also looks for a way round from further back.
const workPerLook = 60_000

// searchForks begins the search, given the state in which the lucky way wins.
func (s *Search) searchForks(last *state) *forkSearch {
	f := &forkSearch{Search: s, routeGraph: routeGraph{nodes: map[nodeKey]*node{}}}
	for _, at := range s.states {
		f.nodeFor(at)
	}
	added := map[*move]bool{nil: true}
	for _, at := range append(slices.Clip(s.states), last) {
		if !added[at.via] {
			added[at.via] = true
			f.addMove(at.parent, at.via)
		}
	}
	for at := last.parent; at != nil; at = at.parent {
		f.way = append(f.way, f.nodeFor(at))
	}
	slices.Reverse(f.way)
	return f
}

// nodeFor returns a state's node, which is made if there is none.
func (f *forkSearch) nodeFor(at *state) *node {
	n := f.nodes[nodeKeyOf(at, at.place)]
	if n != nil {
		return n
	}
	n = &node{at: at}
	f.nodes[nodeKeyOf(at, at.place)] = n
	for _, part := range f.forStage(at.stage).ground.placesIn(&at.place) {
		f.nodes[nodeKeyOf(at, *part)] = n
	}
	return n
}

func (f *forkSearch) addMove(from *state, m *move) *edge {
	e := &edge{from: f.nodeFor(from.segmentStart()), move: m}
	for _, landed := range f.landed(from, m) {
		e.landings = append(e.landings, f.nodeFor(landed))
	}
	f.add(e)
	return e
}

// run goes on with the search. It returns the route, or nil if the effort was not enough.
func (f *forkSearch) run(effort Effort) []cert.Segment {
	for !f.way[0].hasWon() {
		if f.isSpent(effort) {
			return nil
		}
		f.refocus()
		winners := f.winners
		look := effort
		if f.lookBack < f.focus {
			look.Work = min(effort.Work, f.work+workPerLook*(1+f.lookBack))
		}
		f.workThrough(&f.tasks, look, f.isOpen, f.try)
		if f.winners > winners {
			continue
		}
		if f.lookBack >= f.focus {
			return nil
		}
		f.lookBack = 2*f.lookBack + 1
	}
	return segmentsFrom(f.way[0])
}

// refocus queues the tasks that could help the last node of the way that has not won.
func (f *forkSearch) refocus() {
	focus := slices.IndexFunc(f.way, (*node).hasWon) - 1
	if focus != f.focus {
		f.focus = focus
		f.lookBack = 0
		f.noteProgress()
	}
	f.tasks = agenda{}
	f.hops = map[*node]int{}
	for back := 0; back <= min(f.lookBack, focus); back++ {
		f.engage(f.way[focus-back], back)
	}
}

// engage queues the tasks of a node, and of all that it is known to lead to.
func (f *forkSearch) engage(first *node, hops int) {
	if _, known := f.hops[first]; known || first.hasWon() {
		return
	}
	f.hops[first] = hops
	for waiting := []*node{first}; len(waiting) > 0; waiting = waiting[1:] {
		n := waiting[0]
		f.queueTasksOf(n)
		for _, e := range n.out {
			for _, landing := range e.landings {
				if _, known := f.hops[landing]; !known && !landing.hasWon() {
					f.hops[landing] = f.hops[n] + 1
					waiting = append(waiting, landing)
				}
			}
		}
	}
}

func (f *forkSearch) queueTasksOf(n *node) {
	p := f.forStage(n.at.stage)
	if n.tasks == nil {
		n.tasks = []*task{}
		f.offerAims(n.at, func(to aim) { n.tasks = append(n.tasks, &task{from: n.at, to: to}) })
	}
	beyond := f.way[f.focus+1].at
	isOnTheWay := slices.Contains(f.way[max(f.focus-f.lookBack, 0):f.focus+1], n)
	for _, t := range n.tasks {
		t.cost = int64(f.hops[n])*p.jumpLength/4 + p.difficulty(&n.at.place, &t.to)
		if isOnTheWay {
			// It has been tried from here before, and from the other landings it has not.
			t.cost += p.jumpLength * 3 / 4
		}
		if !f.nodeAimedAt(t).hasWon() && t.to.kind != atEnd {
			// A way round may join the lucky way anywhere further on.
			behind := max(distance(t.to.Rect, beyond.objective.Rect)-distance(beyond.Rect, beyond.objective.Rect), 0)
			t.cost += p.jumpLength/2 + (3*behind+distance(t.to.Rect, beyond.Rect))/4
		}
		f.tasks.add(t)
	}
}

// nodeAimedAt returns the node of the place that a task aims at, or nil.
func (f *forkSearch) nodeAimedAt(t *task) *node {
	if t.to.kind != atPlace {
		return nil
	}
	key := nodeKeyOf(t.from, f.placeAimedAt(t.from, &t.to))
	key.rideFrom = nil
	return f.nodes[key]
}

func (f *forkSearch) isOpen(t *task) bool {
	if t.to.kind == atPlace {
		return f.helps(f.nodeAimedAt(t))
	}
	return !t.done
}

// helps reports whether it is of use to get to a node, which is nil if it has yet to be made.
func (f *forkSearch) helps(n *node) bool {
	_, isEngaged := f.hops[n]
	return !isEngaged
}

// try makes one try at a task. The search is to be focused again once a node has won.
func (f *forkSearch) try(t *task) (hasWinner bool) {
	m := f.attempt(t.from, &t.to, t.tries, func(m *move) bool {
		next := f.glimpse(t.from, m)
		if m.ends {
			return next.owed == 0
		}
		return slices.ContainsFunc(m.places(), func(on place) bool { return f.helps(f.nodes[nodeKeyOf(&next, on)]) }) && !f.repeats(t.from, m)
	})
	if m == nil {
		return false
	}
	t.done = true
	f.noteNewGround()
	winners := f.winners
	e := f.addMove(t.from, m)
	for _, landing := range e.landings {
		f.engage(landing, f.hops[e.from]+1)
	}
	return f.winners > winners
}

// repeats reports whether a fork has all the landings of a move that is known already, and so is no better.
func (f *forkSearch) repeats(from *state, m *move) bool {
	isAsGood := func(e *edge) bool {
		mayLandElsewhere := slices.ContainsFunc(e.landings, func(n *node) bool { return !n.hasWon() && !slices.Contains(m.landings, n.at.place) })
		return slices.Equal(e.move.takes, m.takes) && !mayLandElsewhere
	}
	return len(m.landings) > 0 && slices.ContainsFunc(f.nodeFor(from.segmentStart()).out, isAsGood)
}

// IsStuckAtAFork reports whether the search has a way that wins from lucky landings, and has failed to finish it.
func (s *Search) IsStuckAtAFork() bool { return s.forks != nil && !s.forks.way[0].hasWon() }

// Reached returns the bounds of each place that a way has been proven to. What lies beyond a fork that could not be finished does not count.
func (s *Search) Reached() []physics.Rect {
	if !s.IsStuckAtAFork() {
		return s.explorer.Reached()
	}
	var rects []physics.Rect
	isBeyond := map[*state]bool{}
	for _, at := range s.states {
		isBeyond[at] = isBeyond[at.parent] || s.forks.nodeFor(at).hasWon()
		if !isBeyond[at] {
			rects = append(rects, at.Rect)
		}
	}
	return rects
}
