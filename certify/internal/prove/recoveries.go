package prove

import (
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A RecoverySearch looks for the recoveries of one stage. It grows them backward from the goal, the boosts
// and the required things, and tries a move only while that would add to the [deadend.Outlook].
type RecoverySearch struct {
	*Prover
	outlook *deadend.Outlook
	tasks   agenda
	// states holds a state for each place that the closure reaches, and nil for the rest.
	states []*state
	// widest bounds the ground of each of them once the targets beside it are gone.
	widest []physics.Rect
	// nodes holds the node that the tasks of each state begin at.
	nodes map[*state]int
	// dormant holds, for each node, the tasks that may be of use once its prospects are better.
	dormant map[int][]*task
	// boarded holds each node and platform between which a move has been found.
	boarded map[boarding]bool
	// ridden lists the platforms that have yet to be got off.
	ridden     []int
	owed       []int
	recoveries []cert.Segment
	// hasBoostLeft says that the closure touches a boost that the stage lacks.
	hasBoostLeft bool
	// isHomeward, if set, says which of the open tasks are to be tried for now. It keeps the others for later.
	isHomeward func(*task) bool
	hasRun     bool
}

type boarding struct{ node, platform int }

// nodeOf returns the node by which recoveries name one of the ground map's places, and placeIndexOf undoes that.
func nodeOf(index int) int      { return index + 1 }
func placeIndexOf(node int) int { return node - 1 }

// SearchRecoveries begins the search, for the closure's stage. The prover's purpose must be witness.Winning, and its world deadend.Unhurried.
func (p *Prover) SearchRecoveries(closure *sweep.Closure) *RecoverySearch {
	p = p.forStage(closure.World.Stage)
	p.hurried = false
	places := p.ground.places
	r := &RecoverySearch{
		Prover:  p,
		outlook: deadend.NewOutlook(p.w),
		states:  make([]*state, len(places)),
		widest:  make([]physics.Rect, len(places)),
		nodes:   map[*state]int{},
		dormant: map[int][]*task{},
		boarded: map[boarding]bool{},
		ridden:  closure.Ridden(),
		owed:    deadend.Owed(p.w),

		hasBoostLeft: closure.Boosts&^p.w.Stage != 0,
	}
	everyTarget := func(int) bool { return true }
	for i, reached := range p.ground.reachedBy(closure) {
		if reached {
			r.states[i] = p.restingOn(places[i])
			r.widest[i] = r.without(r.states[i], places[i].Rect, everyTarget).Rect
		}
	}
	for i, at := range r.states {
		if at != nil {
			r.explore(at, nodeOf(i))
		}
	}
	return r
}

// explore queues all that a state might get to, now or once the targets beside it are gone.
func (r *RecoverySearch) explore(at *state, node int) {
	r.nodes[at] = node
	queued := map[aim]bool{}
	queue := func(to aim) {
		isOutsideClosure := to.kind == atPlace && r.states[to.index] == nil
		if queued[to] || isOutsideClosure {
			return
		}
		queued[to] = true
		if t := r.taskFor(at, to); r.isOpen(t) {
			r.tasks.add(t)
		}
	}
	ladders := r.laddersNear(&at.place)
	reach := r.reachOf(at.Rect) + r.w.Wrap.X

	r.offerPlaces(&at.place, ladders, queue)
	for goal := range each(r.w.Goals.Near(at.X0-reach, at.X1+reach)) {
		r.offer(&at.place, ladders, r.aimAt(goal, atEnd), queue)
	}
	for z, kind := range r.thingsNear(at.Rect, reach) {
		bounces := kind == atTarget && r.w.Body.Bounce > 0
		matters := z.Required || z.Acts() || z.Harmful || bounces
		if matters && !at.gone.Has(z.Shape) {
			r.offer(&at.place, ladders, r.aimAt(z, kind), queue)
		}
	}
	if !at.rides() && len(r.w.Targets) > 0 {
		r.offerWithTargetsGone(placeIndexOf(node), queue)
	}
}

func (r *RecoverySearch) taskFor(at *state, to aim) *task {
	return &task{from: at, to: to, cost: distance(at.Rect, to.Rect)/2 + r.difficulty(&at.place, &to)}
}

// offerWithTargetsGone offers the places that might be got to from one, once no target cuts either short.
func (r *RecoverySearch) offerWithTargetsGone(own int, yield func(aim)) {
	for _, i := range r.airspaceOf(r.widest[own], nil).places {
		wide := place{r.widest[i], r.ground.places[i].surface}
		if r.states[i] == nil || !r.mightFly(r.widest[own], wide.Rect) {
			continue
		}
		for other := range r.ground.placesIn(&wide) {
			if other != own {
				yield(r.aimAtPlace(other))
			}
		}
	}
}

// isOpen reports whether a task would add anything now. One that may later is put by.
func (r *RecoverySearch) isOpen(t *task) bool {
	node := r.nodes[t.from]
	switch {
	case r.outlook.Safe(node):
		return false
	case t.to.takes() && r.outlook.InReach(node).Has(t.to.index):
		return false
	case t.to.kind == atPlatform:
		return !r.boarded[boarding{node, t.to.index}]
	case t.to.kind == atEnd && !r.outlook.InReach(node).HasAll(r.owed):
		r.putBy(t, node)
		return false
	case t.to.kind == atPlace && !r.outlook.Gains(node, nodeOf(t.to.index)):
		r.putBy(t, nodeOf(t.to.index))
		return false
	}
	return r.isHomeward == nil || r.isHomeward(t)
}

// putBy keeps a task until the prospects of a node are better.
func (r *RecoverySearch) putBy(t *task, node int) { r.dormant[node] = append(r.dormant[node], t) }

// Run goes on with the search until every place is safe or the effort is spent.
func (r *RecoverySearch) Run(effort Effort) {
	if !r.hasRun && len(r.owed) >= manyOwed {
		r.runHomeward(effort)
	}
	r.hasRun = true
	r.workThrough(&r.tasks, effort, r.isOpen, r.try)
	r.ridden = slices.DeleteFunc(r.ridden, func(platform int) bool { return r.getOff(platform, effort) })
}

func (r *RecoverySearch) try(t *task) (over bool) {
	node := r.nodes[t.from]
	from := t.from
	if !from.rides() {
		from = r.without(from, from.Union(t.to.Rect), r.outlook.InReach(node).Has)
		if t.to.kind == atEnd {
			from.gone = from.gone.With(r.owed)
		}
	}
	if t.to.kind == atPlace && t.tries == 0 && r.addWalk(node, from, t.to.index) {
		return false
	}
	m := r.findMove(node, from, t)
	if m == nil {
		return false
	}
	if m.riding != 0 {
		r.boarded[boarding{node, m.platform()}] = true
		start := from.segmentStart()
		aboard := &state{place: m.to, gone: start.gone, parent: start, via: m, stage: m.stage, counters: m.counters, footing: m.to.Rect}
		r.explore(aboard, node)
		return false
	}
	if !m.ends {
		m.segment.To = []int{r.nodeAfter(m)}
	}
	r.add(node, m.segment, from, m.takes)
	return false
}

// findMove makes one try at a task in the usual way, and then in one that a way back may need and a route seldom does. It returns nil if both fail.
func (r *RecoverySearch) findMove(node int, from *state, t *task) *move {
	// Claiming all that the pilot touched saves moves, but fails if some of it was only grazed.
	r.alsoTakes = func(shape int) bool { return t.tries%2 == 0 && r.w.Level.Shapes[shape].Required }
	wanted := func(m *move) bool { return r.isOfUse(node, m) }
	m := r.attempt(from, &t.to, t.tries, wanted)
	if m != nil || from.rides() {
		return m
	}
	if t.to.takes() {
		return r.reachOut(from, &t.to, t.tries, wanted)
	}
	return r.dash(from, &t.to, t.tries, wanted)
}

// without returns a state with some of the targets around a rectangle gone. They no longer cut its ground short.
func (r *RecoverySearch) without(at *state, around physics.Rect, isGone func(shape int) bool) *state {
	most := cert.MaxWith - len(r.w.Boosts)
	var gone []int
	for z := range each(r.w.Targets.Near(around.X0-r.jumpLength, around.X1+r.jumpLength)) {
		if z.Boost == 0 && isGone(z.Shape) && len(gone) < most {
			gone = append(gone, z.Shape)
		}
	}
	cleared := *at
	cleared.gone = at.gone.With(gone)
	if wider, ok := r.ground.widened(&at.place, cleared.gone); ok {
		cleared.place = wider
	}
	return &cleared
}

// addWalk adds the recovery that only walks, if a place is on the same ground as a state.
func (r *RecoverySearch) addWalk(node int, from *state, index int) bool {
	to := &r.ground.places[index]
	if to.surface != from.surface || to.X0 < from.X0 || to.X1 > from.X1 {
		return false
	}
	entry := r.entryAt(to, middle(to.Rect))
	m := move{stage: from.stage}
	m.segment = cert.Segment{
		Kind:     cert.Move,
		To:       []int{nodeOf(index)},
		Approach: r.ground.written(&from.place),
		Entry:    cert.Footing{Rect: r.ground.written(&entry)},
		Phases:   []cert.Phase{{Until: cert.Rest}},
	}
	if !r.holds(from, &m) || r.nodeAfter(&m) != nodeOf(index) {
		return false
	}
	r.add(node, m.segment, from, nil)
	return true
}

// nodeAfter returns the node on which all of a move's runs end, or cert.Anywhere. Before the move is checked, it goes by the pilot's.
func (r *RecoverySearch) nodeAfter(m *move) int {
	if m.stage != r.w.Stage {
		return cert.Anywhere
	}
	x0, x1 := r.pilot.X, r.pilot.X
	isChecked := m.segment.Ticks > 0
	if isChecked {
		x0, x1 = physics.Fixed(m.segment.Exit.X0), physics.Fixed(m.segment.Exit.X1)
	}
	for i, p := range r.ground.placesIn(&m.to) {
		written := physics.FixedRect(r.ground.written(p))
		if r.states[i] != nil && written.X0 <= x0 && x1 <= written.X1 {
			return nodeOf(i)
		}
	}
	return cert.Anywhere
}

// isOfUse reports whether a move from a node would add to the outlook.
func (r *RecoverySearch) isOfUse(node int, m *move) bool {
	inReach := r.outlook.InReach(node)
	springs := deadend.Springs(r.w, m.takes)
	switch {
	case m.riding != 0:
		return m.stage == r.w.Stage && !r.boarded[boarding{node, m.platform()}]
	case len(springs) > 0:
		return len(springs) == 1 && !inReach.HasAll(springs)
	case m.ends || !inReach.HasAll(m.takes):
		return true
	}
	to := r.nodeAfter(m)
	return to != cert.Anywhere && r.outlook.Gains(node, to)
}

// add records a recovery, and wakes the tasks that it gives a use.
func (r *RecoverySearch) add(node int, s cert.Segment, from *state, takes []int) {
	with := r.shapesIn(from.gone)
	if len(s.To) == 0 && len(takes) == 0 {
		// One that only wins is with all that is owed, and need not say so.
		with = slices.DeleteFunc(with, func(shape int) bool { return slices.Contains(r.owed, shape) })
	}
	if len(with) > cert.MaxWith {
		return
	}
	s.With = r.idsOf(with)
	s.From = node
	r.recoveries = append(r.recoveries, s)
	for _, improved := range r.outlook.Add(&s, with, takes) {
		r.wake(improved)
	}
}

// wake puts back on the agenda those tasks that have waited for a node and are now of use.
func (r *RecoverySearch) wake(node int) {
	woken := r.dormant[node]
	// Those that are put by again are written over those that have been looked at.
	r.dormant[node] = woken[:0]
	for _, t := range woken {
		if r.isOpen(t) {
			r.tasks.add(t)
		}
	}
}

func (r *RecoverySearch) shapesIn(set setting.Taken) (shapes []int) {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			shapes = append(shapes, 64*i+bits.TrailingZeros64(word))
		}
	}
	return shapes
}

// Stuck returns a state of rest on each place that is not safe. Those with the least
// within reach come first, since the others may be unsafe only for leading to them.
func (r *RecoverySearch) Stuck() (spots []physics.Box) {
	var stuck []int
	inReach := make([]int, len(r.states))
	for i, at := range r.states {
		if at == nil || r.outlook.Safe(nodeOf(i)) {
			continue
		}
		stuck = append(stuck, i)
		for _, word := range r.outlook.InReach(nodeOf(i)) {
			inReach[i] += bits.OnesCount64(word)
		}
	}
	slices.SortStableFunc(stuck, func(i, j int) int { return inReach[i] - inReach[j] })
	for _, i := range stuck {
		spots = append(spots, r.ground.standingOn(&r.states[i].place))
	}
	return spots
}

// Winning returns the ground from which recoveries lead to a win. While a boost is left, they may lead only to that.
func (r *RecoverySearch) Winning() (ground []physics.Span) {
	for i, at := range r.states {
		if at == nil || r.hasBoostLeft || !r.outlook.Safe(nodeOf(i)) {
			continue
		}
		for _, span := range r.ground.spansBetween(at.surface, at.X0, at.X1) {
			ground = append(ground, physics.Span{Piece: span.Piece, X0: max(span.X0, at.X0), X1: min(span.X1, at.X1)})
		}
	}
	return ground
}

// Gone returns the power-ups and keys of the search's stage.
func (r *RecoverySearch) Gone() setting.Taken { return r.goneAt(r.w.Stage) }

// Recoveries returns all that has been found.
func (r *RecoverySearch) Recoveries() []cert.Segment { return r.recoveries }
