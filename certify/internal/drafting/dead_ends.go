package drafting

import (
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// ShareWays cuts from the way of each dead end the beginning that it has in common with those before it.
// Each way must be a chain from the start. Without this, a long level with many dead ends would have a certificate the square of its size.
func ShareWays(deadEnds []cert.DeadEnd) {
	var tree wayTree
	for i := range deadEnds {
		d := &deadEnds[i]
		shared, node := tree.follow(d.Way[:len(d.Way)-1])
		if shared == 0 || d.Misses != tree.misses {
			tree = wayTree{misses: d.Misses, branches: map[int][]branch{}}
			shared, node = 0, 0
		}
		d.Way = tree.grow(node, d.Way[shared:])
	}
}

// A wayTree holds the ways of dead ends that miss the same thing.
type wayTree struct {
	misses string
	// branches is indexed by the node that they leave.
	branches map[int][]branch
	lastNode int
}

// A branch is a segment as it was numbered in its own chain, and the node of the tree that it leads to.
type branch struct {
	segment cert.Segment
	to      int
}

// follow returns how many of a chain's segments the tree has, and the node to which they lead.
func (t *wayTree) follow(chain []cert.Segment) (count, node int) {
	for _, s := range chain {
		known := slices.IndexFunc(t.branches[node], func(b branch) bool { return reflect.DeepEqual(b.segment, s) })
		if known < 0 {
			break
		}
		node = t.branches[node][known].to
		count++
	}
	return count, node
}

// grow adds a chain at a node, and returns it with the tree's numbers.
func (t *wayTree) grow(node int, chain []cert.Segment) (numbered []cert.Segment) {
	for _, s := range chain {
		t.lastNode++
		t.branches[node] = append(t.branches[node], branch{s, t.lastNode})
		s.From = node
		s.To = []int{t.lastNode}
		numbered = append(numbered, s)
		node = t.lastNode
	}
	return numbered
}
