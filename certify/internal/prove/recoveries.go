package prove

import (
	"container/heap"
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Rescue looks for the recoveries of one stage. It grows them backward from the goal, the boosts and the
// required things, and tries a move only while that would add to the [deadend.Outlook]. A place's node is its index plus one.
type Rescue struct {
	*Prover
	outlook *deadend.Outlook
	tasks   agenda
	// homes holds a state for each place that the closure reaches, and nil for the rest.
	homes []*state
	// widest bounds the ground of each of them once the targets beside it are gone.
	widest []physics.Rect
	// nodes holds the node that the tasks of each state begin at.
	nodes map[*state]int
	// dormant holds, for each node, the tasks that may be of use once its prospects are better.
	dormant map[int][]*task
	// boarded holds each node and platform between which a move has been found.
	boarded map[[2]int]bool
	// ridden lists the platforms that have yet to be got off.
	ridden     []int
	owed       []int
	recoveries []cert.Segment
}

// Rescue begins the search, for the closure's stage. The prover's purpose must be witness.Winning, and its world deadend.Unhurried.
func (p *Prover) Rescue(closure *sweep.Closure) *Rescue {
	p = p.at(closure.World.Stage)
	p.hurried = false
	r := &Rescue{
		Prover: p, outlook: deadend.NewOutlook(p.w), homes: make([]*state, len(p.atlas.places)), nodes: map[*state]int{},
		dormant: map[int][]*task{}, boarded: map[[2]int]bool{}, ridden: closure.Ridden(), owed: deadend.Owed(p.w),
	}
	r.widest = make([]physics.Rect, len(r.homes))
	for i, reached := range p.placesIn(closure) {
		if reached {
			r.homes[i] = &state{Place: p.atlas.places[i], gone: p.goneAt(p.w.Stage), boosts: p.w.Stage, footing: p.atlas.places[i].Rect}
			r.widest[i] = r.without(r.homes[i], r.homes[i].Rect, func(int) bool { return true }).Rect
		}
	}
	for i, home := range r.homes {
		if home != nil {
			r.explore(home, i+1)
		}
	}
	return r
}

// explore queues all that a state might get to, now or once the targets beside it are gone.
func (r *Rescue) explore(at *state, node int) {
	r.nodes[at] = node
	queued := map[aim]bool{}
	queue := func(to aim) {
		if !queued[to] && (to.kind != atPlace || r.homes[to.index] != nil) {
			queued[to] = true
			heap.Push(&r.tasks, &task{from: at, to: to, cost: distance(at.Rect, to.Rect)/2 + r.strain(&at.Place, &to)})
		}
	}
	ladders, reach := r.laddersNear(&at.Place), r.reachOf(at.Rect)+r.w.Wrap.X
	r.placesNear(&at.Place, ladders, queue)
	if !at.rides() {
		for _, i := range r.atlas.near(at.X0-2*reach, at.X1+2*reach) {
			if r.homes[i] != nil && i+1 != node && r.within(r.widest[node-1], r.widest[i]) {
				queue(aim{Rect: r.homes[i].Rect, kind: atPlace, index: i})
			}
		}
	}
	for _, z := range r.w.Goals.Near(at.X0-reach, at.X1+reach) {
		r.offer(&at.Place, ladders, r.aimAt(&z, atEnd), queue)
	}
	for kind, all := range [...]physics.Zones{atTarget: r.w.Targets, atItem: r.w.Items} {
		for zones, i := all.Near(at.X0-reach, at.X1+reach), 0; i < len(zones); i++ {
			z := &zones[i]
			matters := z.Required || z.Acts() || z.Harmful || aimKind(kind) == atTarget && r.w.Body.Bounce > 0
			if matters && !at.gone.Has(z.Shape) && r.w.Home().Holds((z.X0+z.X1)/2, (z.Y0+z.Y1)/2) {
				r.offer(&at.Place, ladders, r.aimAt(z, aimKind(kind)), queue)
			}
		}
	}
}

// isOpen reports whether a task would add anything now. One that may later is put by.
func (r *Rescue) isOpen(t *task) bool {
	node := r.nodes[t.from]
	switch {
	case r.outlook.Safe(node):
		return false
	case t.to.takes():
		return !r.outlook.InReach(node).Has(t.to.index)
	case t.to.kind == atPlatform:
		return !r.boarded[[2]int{node, t.to.index}]
	case t.to.kind == atEnd && !r.outlook.InReach(node).HasAll(r.owed):
		r.dormant[node] = append(r.dormant[node], t)
		return false
	case t.to.kind == atPlace && !r.outlook.Gains(node, t.to.index+1):
		r.dormant[t.to.index+1] = append(r.dormant[t.to.index+1], t)
		return false
	}
	return true
}

// Run goes on with the search until every place is safe or the effort is spent.
func (r *Rescue) Run(effort Effort) {
	r.pursue(&r.tasks, effort, r.isOpen, func(t *task) bool {
		r.try(t)
		return true
	})
	r.ridden = slices.DeleteFunc(r.ridden, func(platform int) bool { return r.alight(platform, effort) })
}

func (r *Rescue) try(t *task) {
	node := r.nodes[t.from]
	from := t.from
	if !from.rides() {
		from = r.without(from, from.Union(t.to.Rect), r.outlook.InReach(node).Has)
		if t.to.kind == atEnd {
			from.gone = from.gone.With(r.owed)
		}
	}
	if t.to.kind == atPlace && t.tries == 0 && r.stroll(node, from, t.to.index) {
		return
	}
	// Claiming all that the pilot touched saves moves, but fails if some of it was only grazed.
	r.alsoTakes = func(shape int) bool { return t.tries%2 == 0 && r.w.Level.Shapes[shape].Required }
	wanted := func(m *move) bool { return r.isOfUse(node, m) }
	m := r.attempt(from, &t.to, t.tries, wanted)
	for _, other := range [...]tactic{r.landShort, r.dash, r.reachOut} {
		if m == nil && !from.rides() {
			m = other(from, &t.to, t.tries, wanted)
		}
	}
	switch {
	case m == nil:
	case m.riding != 0:
		r.boarded[[2]int{node, int(m.riding - 1)}] = true
		if from.rides() {
			from = from.parent
		}
		r.explore(&state{Place: m.to, gone: from.gone, parent: from, via: m, boosts: m.boosts, counters: m.counters, footing: m.to.Rect}, node)
	default:
		if !m.ends {
			m.segment.To = []int{r.nodeAt(m)}
		}
		r.add(node, m.segment, from, m.takes)
	}
}

// without returns a state with some of the targets around a rectangle gone. They no longer cut its ground short.
func (r *Rescue) without(at *state, around physics.Rect, isGone func(shape int) bool) *state {
	var gone []int
	for _, z := range r.w.Targets.Near(around.X0-r.span, around.X1+r.span) {
		if z.Boost == 0 && isGone(z.Shape) && len(gone) < cert.MaxWith-len(r.w.Boosts) {
			gone = append(gone, z.Shape)
		}
	}
	cleared := *at
	cleared.gone = at.gone.With(gone)
	if wider, ok := r.atlas.placeOf([]physics.Box{r.standing(&at.Place)}, cleared.gone); ok {
		cleared.Place = wider
	}
	return &cleared
}

// stroll adds the recovery that only walks, if a place is on the same ground as a state.
func (r *Rescue) stroll(node int, from *state, place int) bool {
	to := &r.atlas.places[place]
	if to.surface != from.surface || to.X0 < from.X0 || to.X1 > from.X1 {
		return false
	}
	entry := r.entryAt(to, (to.X0+to.X1)/2)
	m := move{boosts: from.boosts, segment: cert.Segment{
		Kind: cert.Move, To: []int{place + 1}, Approach: r.atlas.written(&from.Place),
		Entry: cert.Footing{Rect: r.atlas.written(&entry)}, Phases: []cert.Phase{{Until: cert.Rest}},
	}}
	if !r.holds(from, &m) || r.nodeAt(&m) != place+1 {
		return false
	}
	r.add(node, m.segment, from, nil)
	return true
}

// nodeAt returns the node on which all of a move's runs end, or cert.Anywhere. Before the move is checked, it goes by the pilot's.
func (r *Rescue) nodeAt(m *move) int {
	if m.boosts != r.w.Stage {
		return cert.Anywhere
	}
	x0, x1 := r.pilot.X, r.pilot.X
	if m.segment.Ticks > 0 {
		x0, x1 = physics.Fixed(m.segment.Exit.X0), physics.Fixed(m.segment.Exit.X1)
	}
	for i := range r.atlas.covered(&m.to) {
		if ground := physics.FixedRect(r.atlas.written(&r.atlas.places[i])); r.homes[i] != nil && ground.X0 <= x0 && x1 <= ground.X1 {
			return i + 1
		}
	}
	return cert.Anywhere
}

func (r *Rescue) isOfUse(node int, m *move) bool {
	inReach, springs := r.outlook.InReach(node), deadend.Springs(r.w, m.takes)
	switch {
	case m.riding != 0:
		return m.boosts == r.w.Stage && !r.boarded[[2]int{node, int(m.riding - 1)}]
	case len(springs) > 0:
		return len(springs) == 1 && !inReach.HasAll(springs)
	case m.ends || !inReach.HasAll(m.takes):
		return true
	}
	to := r.nodeAt(m)
	return to != cert.Anywhere && r.outlook.Gains(node, to)
}

// add records a recovery, and wakes the tasks that it gives a use.
func (r *Rescue) add(node int, s cert.Segment, from *state, takes []int) {
	with := r.shapesIn(from.gone)
	if len(s.To)+len(takes) == 0 {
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
		for _, t := range r.dormant[improved] {
			heap.Push(&r.tasks, t)
		}
		delete(r.dormant, improved)
	}
}

func (p *Prover) shapesIn(set setting.Taken) (shapes []int) {
	for shape := range p.w.Level.Shapes {
		if set.Has(shape) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func (p *Prover) idsOf(shapes []int) (ids []string) {
	for _, shape := range shapes {
		ids = append(ids, p.w.Level.Shapes[shape].ID)
	}
	return ids
}

// Stuck returns a state of rest on each place that is not safe. Those with the least
// within reach come first, since the others may be unsafe only for leading to them.
func (r *Rescue) Stuck() (spots []physics.Box) {
	var stuck []int
	reach := make([]int, len(r.homes))
	for i, home := range r.homes {
		if home != nil && !r.outlook.Safe(i+1) {
			stuck = append(stuck, i)
			for _, word := range r.outlook.InReach(i + 1) {
				reach[i] += bits.OnesCount64(word)
			}
		}
	}
	slices.SortStableFunc(stuck, func(i, j int) int { return reach[i] - reach[j] })
	for _, i := range stuck {
		spots = append(spots, r.standing(&r.homes[i].Place))
	}
	return spots
}

// standing returns the state of rest in the middle of a place.
func (r *Rescue) standing(on *Place) physics.Box {
	x := (on.X0 + on.X1) / 2
	piece, y := r.atlas.pieceAt(on, x)
	return (&physics.State{X: x, Y: y, Mode: r.w.Body.Standing(piece, 0)}).Box()
}

// Gone returns the power-ups and keys of the search's stage.
func (r *Rescue) Gone() setting.Taken { return r.goneAt(r.w.Stage) }

// Recoveries returns all that has been found.
func (r *Rescue) Recoveries() []cert.Segment { return r.recoveries }
