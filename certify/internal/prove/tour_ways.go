package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Takes reports whether the tour has a way that takes a shape.
func (t *Tour) Takes(shape int) bool { return t.takenBy[shape] != nil }

// Stands returns a state of rest that the tour has a way to, on the surface of a piece of a stage's world.
// The number stands for that way in [Tour.Ways].
func (t *Tour) Stands(stage physics.Stage, piece int32) (way int, at physics.Box, ok bool) {
	t.Prover = t.forStage(stage)
	surface := t.ground.surfaceOf[piece]
	way = slices.IndexFunc(t.states, func(s *state) bool { return s.stage == stage && s.surface == surface })
	if way < 0 {
		return 0, at, false
	}
	end := t.states[way]
	x := t.w.Start.X
	if end.via != nil {
		exit := end.via.segment.Exit
		x = physics.Fixed((exit.X0 + exit.X1) / 2)
	}
	standing := t.ground.standingAt(&end.place, clamp(x, end.X0, end.X1))
	return way, standing.Box(), true
}

// Visits returns the first of the tour's ways that ends, in a stage, on the place of a standing state.
func (t *Tour) Visits(stage physics.Stage, at physics.Box) (way int, ok bool) {
	surface := t.forStage(stage).ground.surfaceOf[at.Piece]
	way = slices.IndexFunc(t.states, func(s *state) bool {
		return s.stage == stage && s.surface == surface && s.X0 <= at.X0 && at.X1 <= s.X1
	})
	return way, way >= 0
}

// WayTo returns the segments that lead from the start to the end of one of the tour's ways.
func (t *Tour) WayTo(way int) []cert.Segment { return t.states[way].segments() }

// Ways returns the tree of segments that takes every thing found and leads to
// the given ways' ends, and the node of each of those.
func (t *Tour) Ways(ends []int) (ways []cert.Segment, nodes []int) {
	tree := wayTree{nodes: map[*state]int{}}
	for _, end := range ends {
		nodes = append(nodes, tree.add(t.states[end]))
	}
	for shape := range t.w.Level.Shapes {
		if t.Takes(shape) {
			tree.add(t.takenBy[shape])
		}
	}
	return tree.segments, nodes
}

// A wayTree gathers the segments that lead to some states, each once. The start is node 0.
type wayTree struct {
	segments []cert.Segment
	nodes    map[*state]int
}

// add puts the way to a state in the tree, and returns the state's node.
func (w *wayTree) add(at *state) int {
	if at.via != nil && w.nodes[at] == 0 {
		s := at.via.segment
		s.From = w.add(at.parent)
		w.nodes[at] = len(w.segments) + 1
		s.To = []int{w.nodes[at]}
		w.segments = append(w.segments, s)
	}
	return w.nodes[at]
}
