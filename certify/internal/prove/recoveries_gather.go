package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
)

// manyOwed is the number of required things from which it pays to gather them first.
const manyOwed = 8

// A gathering is a tree of moves from the start to the required things.
//
// Left to itself, a recovery search spreads the news of each required thing to every node, and so does
// the checker after it. A tree that is added from its leaves inward tells each node once. Then the start has
// everything within reach, and the other nodes need only a way back to it, which tells them once more.
type gathering struct {
	*RecoverySearch
	tasks   agenda
	reached map[int]bool
	taken   map[int]bool
	// branches are in the order that they were found, so each comes after the one that leads to it.
	branches []branch
}

type branch struct {
	node int
	move *move
}

// gather adds the recoveries of a gathering, and returns what they put within reach of the start.
func (r *RecoverySearch) gather(effort Effort) setting.Taken {
	start := r.startNode()
	if start == cert.Anywhere {
		return nil
	}
	g := gathering{RecoverySearch: r, reached: map[int]bool{}, taken: map[int]bool{}}
	g.reach(start)
	r.workThrough(&g.tasks, effort, g.isOpen, g.try)
	for _, b := range slices.Backward(g.branches) {
		to := b.move.segment.To[0]
		if !r.outlook.InReach(b.node).HasAll(b.move.takes) || to != cert.Anywhere && r.outlook.Gains(b.node, to) {
			r.add(b.node, b.move.segment, r.states[placeIndexOf(b.node)], b.move.takes)
		}
	}
	return slices.Clone(r.outlook.InReach(start))
}

// startNode returns the node on which the body comes to rest at the start, or cert.Anywhere.
func (r *RecoverySearch) startNode() int {
	if first := r.settle(); first != nil {
		isUnder := func(at *state) bool { return at != nil && at.Meets(first.footing) }
		if i := slices.IndexFunc(r.states, isUnder); i >= 0 {
			return nodeOf(i)
		}
	}
	return cert.Anywhere
}

// reach notes a new node, and queues the places and the required things that it might get to.
func (g *gathering) reach(node int) {
	g.reached[node] = true
	at := g.states[placeIndexOf(node)]
	queue := func(to aim) {
		if t := g.taskFor(at, to); g.isOpen(t) {
			g.tasks.add(t)
		}
	}
	ladders := g.laddersNear(&at.place)
	g.offerPlaces(&at.place, ladders, queue)
	for z, kind := range g.thingsNear(at.Rect, g.reachOf(at.Rect)+g.w.Wrap.X) {
		if z.Required && z.Boost == 0 {
			g.offer(&at.place, ladders, g.aimAt(z, kind), queue)
		}
	}
}

func (g *gathering) isOpen(t *task) bool {
	if t.to.takes() {
		return !g.taken[t.to.index]
	}
	return t.to.kind == atPlace && g.isUnreached(nodeOf(t.to.index))
}

func (g *gathering) isUnreached(node int) bool {
	return node != cert.Anywhere && g.states[placeIndexOf(node)] != nil && !g.reached[node]
}

func (g *gathering) try(t *task) (over bool) {
	isLeft := func(shape int) bool { return g.w.Level.Shapes[shape].Required && !g.taken[shape] }
	g.alsoTakes = func(shape int) bool { return t.tries%2 == 0 && isLeft(shape) }
	m := g.attempt(t.from, &t.to, t.tries, func(m *move) bool {
		isPlain := !m.ends && m.riding == 0 && m.stage == g.w.Stage && len(deadend.Springs(g.w, m.takes)) == 0
		return isPlain && (slices.ContainsFunc(m.takes, isLeft) || g.isUnreached(g.nodeAfter(m)))
	})
	if m == nil {
		return false
	}
	for _, shape := range m.takes {
		g.taken[shape] = true
	}
	g.branches = append(g.branches, branch{g.nodes[t.from], m})
	to := g.nodeAfter(m)
	if g.isUnreached(to) {
		g.reach(to)
	} else {
		to = cert.Anywhere
	}
	m.segment.To = []int{to}
	return false
}

// runHomeward gathers, and then tries only the tasks that lead to safety, or to all that the start has within reach.
// What is still of use after that is left on the agenda.
func (r *RecoverySearch) runHomeward(effort Effort) {
	var all setting.Taken
	if !r.hasBoostLeft {
		all = r.gather(effort)
	}
	var putOff []*task
	r.isHomeward = func(t *task) bool {
		switch {
		case t.to.kind == atPlace:
			to := nodeOf(t.to.index)
			if r.outlook.Safe(to) || len(all) > 0 && r.outlook.InReach(to).Includes(all) {
				return true
			}
			r.putBy(t, to)
			return false
		case t.to.takes() && (r.acting[t.to.index] == nil || r.acting[t.to.index].Boost == 0):
			putOff = append(putOff, t)
			return false
		}
		return true
	}
	r.workThrough(&r.tasks, effort, r.isOpen, r.try)
	r.isHomeward = nil
	for _, t := range putOff {
		r.tasks.add(t)
	}
	for i := range r.states {
		r.wake(nodeOf(i))
	}
}
