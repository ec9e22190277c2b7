package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A routeGraph holds the moves between states, where a move may end on any of several. A node
// has won if all the landings of one of its moves have, so no way through the winners goes round in a circle.
type routeGraph struct {
	nodes map[nodeKey]*node
	// winners counts the nodes that have won.
	winners int
}

// A nodeKey holds all that must be the same on two ways for them to join.
type nodeKey struct {
	place  place
	gone   uint64
	wounds int64
	// rideFrom is where a rider's segment began. Rides never join, since their segments are not finished.
	rideFrom *state
}

func nodeKeyOf(at *state, on place) nodeKey {
	key := nodeKey{place: on, gone: at.goneHash, wounds: at.counters.Wounds}
	if at.rides() {
		key.rideFrom = at.parent
	}
	return key
}

type node struct {
	at      *state
	in, out []*edge
	// winsBy is nil until the node has won, and rank then says how many had before.
	winsBy *edge
	rank   int
	// tasks is nil until the node's aims have been listed.
	tasks []*task
}

func (n *node) hasWon() bool { return n != nil && n.winsBy != nil }

// An edge is a move. One that reaches the goal has no landings.
type edge struct {
	from     *node
	move     *move
	landings []*node
}

// add records a move, and passes on any win that it brings.
func (g *routeGraph) add(e *edge) {
	e.from.out = append(e.from.out, e)
	for _, landing := range e.landings {
		landing.in = append(landing.in, e)
	}
	for waiting := []*edge{e}; len(waiting) > 0; waiting = waiting[1:] {
		next := waiting[0]
		mayLose := slices.ContainsFunc(next.landings, func(n *node) bool { return !n.hasWon() })
		if mayLose || next.from.hasWon() {
			continue
		}
		next.from.winsBy = next
		next.from.rank = g.winners
		g.winners++
		waiting = append(waiting, next.from.in...)
	}
}

// segmentsFrom returns the segments by which a node wins, each before those that it leads to.
func segmentsFrom(first *node) []cert.Segment {
	order := []*node{first}
	index := map[*node]int{first: 0}
	for i := 0; i < len(order); i++ {
		for _, landing := range order[i].winsBy.landings {
			if _, known := index[landing]; !known {
				index[landing] = 0
				order = append(order, landing)
			}
		}
	}
	slices.SortFunc(order, func(a, b *node) int { return cmp.Compare(b.rank, a.rank) })
	for i, n := range order {
		index[n] = i
	}
	segments := make([]cert.Segment, len(order))
	for i, n := range order {
		s := &segments[i]
		*s = n.winsBy.move.segment
		s.From = i
		s.To = []int{}
		for _, landing := range n.winsBy.landings {
			s.To = append(s.To, index[landing])
		}
		slices.Sort(s.To)
	}
	return segments
}
