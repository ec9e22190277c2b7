package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Tour finds ways from the start to all the places, and things, that a closure leaves in reach.
type Tour struct {
	explorer
	closure *sweep.Closure
	// reachable marks, for each stage that the tour has got to, the places of its ground map that the closure reaches.
	reachable map[physics.Stage][]bool
	// visits holds, for each place, the stages in which the tour has been there.
	visits map[physics.Rect][]physics.Stage
	// takenBy holds, for each wanted shape, the first state that has taken it, or nil.
	takenBy map[int]*state
	// taken holds each shape that a move has taken, with the state that the move is from.
	taken map[taking]bool
	// sought is the thing that the tour has gone back for, or nil.
	sought *physics.Zone
}

type taking struct {
	from  *state
	shape int
}

// Tour begins a tour. The prover's purpose must be witness.Visiting. The route is a proven one, or nil.
func (p *Prover) Tour(closure *sweep.Closure, wantsThings bool, route []cert.Segment) *Tour {
	t := &Tour{
		explorer:  newExplorer(p),
		closure:   closure,
		reachable: map[physics.Stage][]bool{},
		visits:    map[physics.Rect][]physics.Stage{},
		takenBy:   map[int]*state{},
		taken:     map[taking]bool{},
	}
	for shape, touched := range closure.Touched {
		if touched && wantsThings {
			t.takenBy[shape] = nil
		}
	}
	start := p.settle()
	if start != nil {
		t.explore(start)
		t.follow(start, route)
	}
	return t
}

// wants reports whether the tour has yet to take a shape that it is after.
func (t *Tour) wants(shape int) bool {
	by, isWanted := t.takenBy[shape]
	return isWanted && by == nil
}

// isOpen reports whether getting to an aim would add to the tour.
func (t *Tour) isOpen(from *state, to *aim) bool {
	if t.isBesideThePoint(to) {
		return false
	}
	if to.takes() {
		return t.isWorthTaking(from, to.index)
	}
	if to.kind == atPlace && !t.isWorthVisiting(from, to.index) {
		return false
	}
	return !t.hasBeenTo(from, to)
}

func (t *Tour) isWorthTaking(from *state, shape int) bool {
	if from.gone.Has(shape) || t.taken[taking{from, shape}] {
		return false
	}
	if t.wants(shape) {
		return true
	}
	// What acts may open a way, or be in one, so it is taken again on each branch that lacks it.
	z := t.acting[shape]
	return z != nil && (z.Boost == 0 || t.reachable[from.stage|z.Boost] == nil)
}

func (t *Tour) isWorthVisiting(from *state, index int) bool {
	// There is no need to go where the tour has been with more.
	for _, stage := range t.visits[t.forStage(from.stage).ground.places[index].Rect] {
		if stage != from.stage && from.stage&^stage == 0 {
			return false
		}
	}
	return t.reachable[from.stage][index]
}

// explore notes a new state, and queues all that it might get to.
func (t *Tour) explore(at *state) {
	t.enter(at)
	if t.reachable[at.stage] == nil {
		t.reachable[at.stage] = t.ground.reachedBy(t.closure)
	}
	for _, p := range t.ground.placesIn(&at.place) {
		t.visits[p.Rect] = append(t.visits[p.Rect], at.stage)
	}
	queue := func(to aim) {
		if t.isOpen(at, &to) {
			t.tasks.add(&task{from: at, to: to, cost: t.costOf(at, &to)})
		}
	}
	ladders := t.laddersNear(&at.place)
	t.offerPlaces(&at.place, ladders, queue)
	for z, kind := range t.thingsNear(at.Rect, t.reachOf(at.Rect)+t.w.Wrap.X) {
		t.offer(&at.place, ladders, t.aimAt(z, kind), queue)
	}
}

// costOf says how late to try an aim from a state.
func (t *Tour) costOf(at *state, to *aim) int64 {
	cost := distance(at.Rect, to.Rect)/4 + t.difficulty(&at.place, to)
	if to.takes() {
		// Places go first: the ways to them pick up many of the things.
		cost += t.jumpLength / 2
	}
	if t.sought != nil {
		cost += distance(to.Rect, t.sought.Rect) / 4
	}
	if t.hurried {
		// A way has to be quick, so the tour spreads as time does.
		soFar := at.segmentStart().counters.Ticks * t.body.Run
		cost += 4 * (soFar + gapAcross(at.footing, to.Rect))
	}
	return cost
}

// Run goes on with the tour until it has been everywhere or the effort is spent.
func (t *Tour) Run(effort Effort) {
	isOpen := func(k *task) bool { return t.isOpen(k.from, &k.to) }
	t.workThrough(&t.tasks, effort, isOpen, func(k *task) (over bool) {
		t.try(k)
		return false
	})
}

func (t *Tour) try(k *task) {
	// Claiming all that the pilot touched saves moves, but fails if some of it was only grazed.
	t.alsoTakes = nil
	if k.tries%2 == 0 {
		t.alsoTakes = t.wants
	}
	isNewlyTaken := func(shape int) bool { return t.wants(shape) && !k.from.gone.Has(shape) }
	m := t.attempt(k.from, &k.to, k.tries, func(m *move) bool {
		next := t.glimpse(k.from, m)
		return t.isNew(&next) || slices.ContainsFunc(m.takes, isNewlyTaken)
	})
	if m == nil {
		return
	}
	for _, shape := range m.takes {
		t.taken[taking{k.from, shape}] = true
	}
	next := t.after(k.from, m)
	t.noteTakes(next)
	if t.isNew(next) || next.rides() {
		t.explore(next)
	}
}

// noteTakes notes the wanted things that the move to a state has taken, unless its segment is not finished.
func (t *Tour) noteTakes(at *state) {
	if at.rides() {
		return
	}
	for _, shape := range at.via.takes {
		if t.wants(shape) {
			t.takenBy[shape] = at
		}
	}
}
