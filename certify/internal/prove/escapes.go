package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/softlock"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An EscapeSearch grows, backward from death and the goal, the set of surfaces from
// which one or the other can be reached. Here each surface is one place.
type EscapeSearch struct {
	*Prover
	tasks agenda
	// states holds a state for each place that needs an escape, and nil for the rest.
	states []*state
	// nodes holds each place's number among the escapes, from 1, or 0 if it has none yet.
	nodes   []int
	escapes []cert.Segment
	// waiting holds, for each place with no escape yet, the moves that lead to it.
	waiting map[int][]waitingMove
	// onto holds, for each place with no escape yet, the tasks that aim at it.
	onto map[int][]*task
	// hasBoostLeft says that the closure touches a boost that the stage lacks.
	hasBoostLeft bool
}

type waitingMove struct {
	from    int
	segment cert.Segment
}

// SearchEscapes begins the search, for the closure's stage. The prover's purpose must be witness.Escaping.
// route is the first segment of a proven route, or nil.
func (p *Prover) SearchEscapes(closure *sweep.Closure, route *cert.Segment) *EscapeSearch {
	p = p.forStage(closure.World.Stage)
	places := p.ground.places
	e := &EscapeSearch{
		Prover:  p,
		states:  make([]*state, len(places)),
		nodes:   make([]int, len(places)),
		waiting: map[int][]waitingMove{},
		onto:    map[int][]*task{},

		hasBoostLeft: closure.Boosts&^p.w.Stage != 0,
	}
	gone := e.Gone()
	for i, reached := range p.ground.reachedBy(closure) {
		if reached {
			e.states[i] = &state{place: places[i], gone: gone, stage: p.w.Stage}
			e.queueEnds(e.states[i])
			e.listNeighbours(e.states[i])
		}
	}
	if route != nil && len(p.w.Required) > 0 && softlock.LeadsHome(closure.World) {
		e.escapeByRoute(route)
	}
	return e
}

func (e *EscapeSearch) indexOf(p *place) int { return e.ground.surfaces[p.surface].firstPlace }

// isStuck reports whether a place needs an escape and has none yet.
func (e *EscapeSearch) isStuck(index int) bool { return e.states[index] != nil && e.nodes[index] == 0 }

func (e *EscapeSearch) taskFor(from *state, to aim) *task {
	return &task{from: from, to: to, cost: distance(from.Rect, to.Rect)/2 + e.difficulty(&from.place, &to)}
}

// listNeighbours keeps a task for each place that might be got to from one, until that place has an escape.
func (e *EscapeSearch) listNeighbours(from *state) {
	e.offerPlaces(&from.place, e.laddersNear(&from.place), func(to aim) {
		if to.kind == atPlace {
			t := e.taskFor(from, to)
			// To be done at once is better than to go on.
			t.cost += e.jumpLength / 4
			e.onto[to.index] = append(e.onto[to.index], t)
		}
	})
}

// queueEnds queues the ways to be done from a place: one more boost, a hazard, a goal or a fall.
func (e *EscapeSearch) queueEnds(from *state) {
	x0, x1 := from.X0-2*e.jumpLength, from.X1+2*e.jumpLength
	ladders := e.laddersNear(&from.place)
	queue := func(to aim) { e.tasks.add(e.taskFor(from, to)) }
	offerTouch := func(z *physics.Zone) {
		if gapUp(from.Rect, z.Rect) < 4*e.jumpLength {
			e.offer(&from.place, ladders, e.aimAt(z, atEnd), queue)
		}
	}
	isNewBoost := func(z *physics.Zone) bool { return z.Boost&^e.w.Stage != 0 }

	for z := range each(e.w.Targets.Near(x0, x1)) {
		if isNewBoost(z) && z.Mover == nil {
			e.offer(&from.place, ladders, e.aimAt(z, atTarget), queue)
		}
	}
	for z := range each(e.w.Hazards.Near(x0, x1)) {
		offerTouch(z)
	}
	if len(e.w.Required) == 0 {
		for z := range each(e.w.Goals.Near(x0, x1)) {
			offerTouch(z)
		}
	}
	for z := range each(e.w.Items.Near(x0, x1)) {
		if isNewBoost(z) {
			offerTouch(z)
		}
	}
	for _, direction := range [...]int64{-1, 1} {
		if e.ground.beyond(&from.place, direction) != physics.Wall {
			queue(e.aimOffEnd(&from.place, direction))
		}
	}
}

// aimOffEnd returns the aim at the air just past and below one end of a place.
func (e *EscapeSearch) aimOffEnd(from *place, direction int64) aim {
	end := farEnd(from.Rect, direction)
	near := end + direction
	far := end + direction*e.jumpLength/4
	y := e.ground.heightAt(from, end) - e.jumpLength/4
	return aim{Rect: physics.Rect{X0: min(near, far), Y0: y, X1: max(near, far), Y1: y}, kind: atEnd, index: -1}
}

// escapeByRoute gives the surface on which a route begins an escape that only gets into that route's entry.
func (e *EscapeSearch) escapeByRoute(route *cert.Segment) {
	entry := physics.FixedRect(route.Entry.Rect)
	spans := e.w.GroundIn(nil, entry)
	if len(spans) == 0 || route.Entry.VX != 0 {
		return
	}
	surface := e.ground.surfaceOf[spans[0].Piece]
	if surface < 0 {
		return
	}
	home := e.ground.surfaces[surface].firstPlace
	approach := physics.FixedRect(e.ground.written(&e.ground.places[home]))
	s := cert.Segment{
		Kind:     cert.Move,
		To:       []int{cert.Home},
		Approach: approach.Union(entry).Pixels(),
		Entry:    route.Entry,
		Exit:     route.Entry,
		Ticks:    1,
		Phases:   []cert.Phase{{Until: cert.Ticks, At: 1}},
	}
	e.checker.Work.Reset(workPerMove)
	e.checker.Before = witness.Counters{}
	_, _, err := drafting.Segment(e.checker, &s, nil, nil)
	if err == nil && e.states[home] != nil {
		e.add(home, s)
	}
}

// add records a place's escape, and queues the ways onto the place.
func (e *EscapeSearch) add(index int, s cert.Segment) {
	node := len(e.escapes) + 1
	e.nodes[index] = node
	s.From = node
	s.Rank = node
	for i, boost := range e.w.Boosts {
		if e.w.Stage>>i&1 != 0 {
			s.With = append(s.With, e.w.Level.Shapes[boost.Shape].ID)
		}
	}
	e.escapes = append(e.escapes, s)

	for _, w := range e.waiting[index] {
		if e.nodes[w.from] == 0 {
			w.segment.To = []int{node}
			e.add(w.from, w.segment)
		}
	}
	for _, t := range e.onto[index] {
		e.tasks.add(t)
	}
	delete(e.onto, index)
}

// Run goes on with the search until every surface has an escape or the effort is spent.
func (e *EscapeSearch) Run(effort Effort) {
	isOpen := func(t *task) bool { return e.isStuck(e.indexOf(&t.from.place)) }
	e.workThrough(&e.tasks, effort, isOpen, func(t *task) (over bool) {
		e.try(t)
		return false
	})
}

func (e *EscapeSearch) try(t *task) {
	from := e.indexOf(&t.from.place)
	m := e.attempt(t.from, &t.to, t.tries, func(m *move) bool {
		if m.ends {
			return true
		}
		to := e.indexOf(&m.to)
		isKnown := slices.ContainsFunc(e.waiting[to], func(w waitingMove) bool { return w.from == from })
		return to != from && !isKnown
	})
	if m == nil {
		return
	}
	if m.ends {
		m.segment.To = []int{}
		e.add(from, m.segment)
		return
	}
	to := e.indexOf(&m.to)
	if e.nodes[to] == 0 {
		e.waiting[to] = append(e.waiting[to], waitingMove{from, m.segment})
		return
	}
	m.segment.To = []int{e.nodes[to]}
	e.add(from, m.segment)
}

// Gone returns the power-ups and keys of the search's stage.
func (e *EscapeSearch) Gone() setting.Taken { return e.goneAt(e.w.Stage) }

// Stuck returns a span of each surface that has no escape yet and has not been given up.
func (e *EscapeSearch) Stuck() (spans []physics.Span) {
	for i, at := range e.states {
		if e.isStuck(i) {
			all := e.ground.surfaces[at.surface].spans
			spans = append(spans, all[len(all)/2])
		}
	}
	return spans
}

// Ending returns the ground from which escapes lead to the goal or to death. While a boost is left, they may lead only to that.
func (e *EscapeSearch) Ending() (ground []physics.Span) {
	for i, node := range e.nodes {
		if node != 0 && !e.hasBoostLeft {
			ground = append(ground, e.ground.surfaces[e.ground.places[i].surface].spans...)
		}
	}
	return ground
}

// GiveUp stops looking for escapes from the ground of a closure that has none.
func (e *EscapeSearch) GiveUp(trap *sweep.Closure) {
	for i, trapped := range e.ground.reachedBy(trap) {
		if trapped {
			e.states[i] = nil
		}
	}
}

// Escapes returns the escapes, each before those that it leads to.
func (e *EscapeSearch) Escapes() []cert.Segment {
	escapes := slices.Clone(e.escapes)
	slices.Reverse(escapes)
	return escapes
}
