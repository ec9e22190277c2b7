package prove

import (
	"container/heap"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Tour finds ways from the start to all the places, and things, that a closure leaves in reach.
type Tour struct {
	Search
	closure *sweep.Closure
	// open marks, for each stage, the places of its atlas that the closure reaches.
	open map[physics.Stage][]bool
	// visits holds, for each place, the stages in which the tour has been there.
	visits map[physics.Rect][]physics.Stage
	// takenBy holds, for each wanted shape, the first state that has taken it, or nil.
	takenBy map[int]*state
	took    map[took]bool
}

// took says that a shape has been taken by a move from a state.
type took struct {
	from  *state
	shape int
}

// Tour begins a tour. The prover's purpose must be witness.Visiting. The route is a proven one, or nil.
func (p *Prover) Tour(closure *sweep.Closure, things bool, route []cert.Segment) *Tour {
	t := &Tour{Search: Search{Prover: p, seen: map[seenKey]bool{}}, closure: closure, takenBy: map[int]*state{}, took: map[took]bool{}}
	t.open, t.visits = map[physics.Stage][]bool{}, map[physics.Rect][]physics.Stage{}
	for shape, touched := range closure.Touched {
		if touched && things {
			t.takenBy[shape] = nil
		}
	}
	if start := p.settle(); start != nil {
		t.explore(start)
		t.follow(start, route)
	}
	return t
}

func (t *Tour) wants(shape int) bool {
	by, wanted := t.takenBy[shape]
	return wanted && by == nil
}

func (t *Tour) isOpen(from *state, to *aim) bool {
	switch z := t.acting[to.index]; {
	case to.takes():
		// What acts may open a way, or be in one, so it is taken again on each branch that lacks it.
		again := z != nil && (z.Boost == 0 || t.open[from.boosts|z.Boost] == nil)
		return (again || t.wants(to.index)) && !from.gone.Has(to.index) && !t.took[took{from, to.index}]
	case to.kind == atPlace:
		// There is no need to go where the tour has been with more.
		outdone := slices.ContainsFunc(t.visits[t.at(from.boosts).atlas.places[to.index].Rect], func(s physics.Stage) bool { return s != from.boosts && from.boosts&^s == 0 })
		return t.open[from.boosts][to.index] && !outdone && !t.reached(from, to)
	}
	return !t.reached(from, to)
}

func (t *Tour) explore(at *state) {
	if t.mark(at); t.open[at.boosts] == nil {
		t.open[at.boosts] = t.placesIn(t.closure)
	}
	for i := range t.atlas.covered(&at.Place) {
		t.visits[t.atlas.places[i].Rect] = append(t.visits[t.atlas.places[i].Rect], at.boosts)
	}
	ladders := t.laddersNear(&at.Place)
	queue := func(to aim) {
		if t.isOpen(at, &to) {
			// Places go first: the ways to them pick up many of the things.
			cost := distance(at.Rect, to.Rect)/4 + t.strain(&at.Place, &to) + pick(to.takes(), t.span/2, 0)
			if t.hurried {
				// A way has to be quick, so the tour spreads as time does.
				dx, _ := apart(at.footing, to.Rect)
				cost += (pick(at.rides(), at.parent, at).counters.Ticks*t.body.Run + dx) * 4
			}
			heap.Push(&t.tasks, &task{from: at, to: to, cost: cost})
		}
	}
	t.placesNear(&at.Place, ladders, queue)
	reach := t.reachOf(at.Rect) + t.w.Wrap.X
	for kind, all := range [...]physics.Zones{atTarget: t.w.Targets, atItem: t.w.Items} {
		for zones, i := all.Near(at.X0-reach, at.X1+reach), 0; i < len(zones); i++ {
			if z := &zones[i]; t.w.Home().Holds((z.X0+z.X1)/2, (z.Y0+z.Y1)/2) {
				t.offer(&at.Place, ladders, t.aimAt(z, aimKind(kind)), queue)
			}
		}
	}
}

// Run goes on with the tour until it has been everywhere or the effort is spent.
func (t *Tour) Run(effort Effort) {
	t.pursue(&t.tasks, effort, func(k *task) bool { return t.isOpen(k.from, &k.to) }, func(k *task) bool {
		// Claiming all that the pilot touched saves moves, but fails if some of it was only grazed.
		t.alsoTakes = pick(k.tries%2 == 0, t.wants, nil)
		m := t.attempt(k.from, &k.to, k.tries, func(m *move) bool {
			next := t.after(k.from, m)
			return t.isNew(&next) || slices.ContainsFunc(m.takes, func(shape int) bool { return t.wants(shape) && !k.from.gone.Has(shape) })
		})
		if m == nil {
			return true
		}
		next := new(t.after(k.from, m))
		next.gone = next.gone.With(m.takes)
		for _, shape := range m.takes {
			t.took[took{k.from, shape}] = true
		}
		if t.credit(next); t.isNew(next) || next.rides() {
			t.explore(next)
		}
		return true
	})
}

// credit notes the wanted things that the move to a state has taken.
func (t *Tour) credit(at *state) {
	for _, shape := range at.via.takes {
		if t.wants(shape) && !at.rides() {
			t.takenBy[shape] = at
		}
	}
}

// Takes reports whether the tour has a way that takes a shape.
func (t *Tour) Takes(shape int) bool { return t.takenBy[shape] != nil }

// Stands returns a state of rest that the tour has a way to, on the surface of a piece of a stage's world.
// The number stands for that way in [Tour.Ways].
func (t *Tour) Stands(stage physics.Stage, piece int32) (way int, at physics.Box, ok bool) {
	t.Prover = t.at(stage)
	way = slices.IndexFunc(t.states, func(s *state) bool { return s.boosts == stage && s.surface == t.atlas.surfaceOf[piece] })
	if way < 0 {
		return 0, at, false
	}
	x := t.w.Start.X
	if via := t.states[way].via; via != nil {
		x = physics.Fixed((via.segment.Exit.X0 + via.segment.Exit.X1) / 2)
	}
	place := &t.states[way].Place
	x = min(max(x, place.X0), place.X1)
	on, y := t.atlas.pieceAt(place, x)
	return way, (&physics.State{X: x, Y: y, Mode: t.w.Body.Standing(on, 0)}).Box(), true
}

// WayTo returns the segments that lead from the start to the end of one of the tour's ways.
func (t *Tour) WayTo(end int) (way []cert.Segment) {
	for at := t.states[end]; at.via != nil; at = at.parent {
		way = append(way, at.via.segment)
	}
	slices.Reverse(way)
	for i := range way {
		way[i].From, way[i].To = i, []int{i + 1}
	}
	return way
}

// Visits returns the first of the tour's ways that ends, in a stage, on the place of a standing state.
func (t *Tour) Visits(stage physics.Stage, at physics.Box) (way int, ok bool) {
	surface := t.at(stage).atlas.surfaceOf[at.Piece]
	way = slices.IndexFunc(t.states, func(s *state) bool {
		return s.boosts == stage && s.surface == surface && s.X0 <= at.X0 && at.X1 <= s.X1
	})
	return way, way >= 0
}

// Ways returns the tree of segments that takes every thing found and leads to
// the given ways' ends, and the node of each of those.
func (t *Tour) Ways(ends []int) (ways []cert.Segment, nodes []int) {
	numbers := map[*state]int{}
	var number func(*state) int
	number = func(at *state) int {
		if at.via != nil && numbers[at] == 0 {
			segment := at.via.segment
			segment.From = number(at.parent)
			numbers[at] = len(ways) + 1
			segment.To = []int{numbers[at]}
			ways = append(ways, segment)
		}
		return numbers[at]
	}
	for _, end := range ends {
		nodes = append(nodes, number(t.states[end]))
	}
	for shape := range t.w.Level.Shapes {
		if at := t.takenBy[shape]; at != nil {
			number(at)
		}
	}
	return ways, nodes
}
