package physics

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
)

// A Layer is the free space between a floor and the solid ceiling above it. A
// one-way floor starts a new layer under the same ceiling.
type Layer struct {
	Floor, Ceiling Line
	// Piece is the floor's index in [World.Pieces], or Airborne if it is too steep to stand on.
	Piece  int32
	OneWay bool
	// lift is how far under a one-way floor an engine lifts a body onto it.
	lift int32
}

// A Slab is an upright strip, from X0 to X1 included, in which no edge starts,
// ends or crosses another. Its layers are listed from the bottom up.
type Slab struct {
	X0, X1 int64
	Layers []Layer
}

// End returns the slab's last x in a direction, which is 1 or -1.
func (s *Slab) End(direction int64) int64 {
	if direction > 0 {
		return s.X1
	}
	return s.X0
}

// LayerAt returns the index of the layer that holds the fine height y at x, or
// -1 if that is more than a Seam inside a solid.
func (s *Slab) LayerAt(x, y int64) int {
	i := s.under(x, y)
	if i < 0 || y > s.Layers[i].Ceiling.At(x)+fineSeam {
		return -1
	}
	return i
}

// under returns the index of the highest floor that is at most a Seam above the fine height y, or -1.
func (s *Slab) under(x, y int64) int {
	low, high := 0, len(s.Layers)
	for low < high {
		if middle := (low + high) / 2; s.Layers[middle].Floor.At(x)-fineSeam <= y {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low - 1
}

// solidBelow returns the layer at i or, for a body that passes one-way floors, the solid one under it.
func (s *Slab) solidBelow(i int, passOneWay bool) *Layer {
	for passOneWay && s.Layers[i].OneWay {
		i--
	}
	return &s.Layers[i]
}

// maxSweepWork bounds the time and memory spent on cutting one level into slabs.
const maxSweepWork = 20_000_000

var (
	errTooIntricate = errors.New("the level's outlines overlap too much to be worked out")
	errInsideOut    = errors.New("a polygon crosses itself")
)

// cut sweeps from left to right over the edges and returns the slabs, which
// cover every x. It spends from the budget of work.
func cut(edges []edge, budget *int) ([]Slab, error) {
	// Bedrock and a lid give every layer a floor and a ceiling.
	edges = append(edges, levelEdge(-far, -far, far, -1), levelEdge(far, -far, far, 1))
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.x0, b.x0) })
	slabs := make([]Slab, 0, len(edges)/2+4)
	slabs = append(slabs, Slab{X0: -2 * far, X1: -far - 1})
	var layers []Layer
	active := make([]*edge, 0, 16)
	for x := int64(-far); x < far; {
		active = slices.DeleteFunc(active, func(e *edge) bool { return e.x1 <= x })
		for ; len(edges) > 0 && edges[0].x0 <= x; edges = edges[1:] {
			active = append(active, &edges[0])
		}
		if *budget -= len(active) + sortUpward(active, x); *budget < 0 {
			return nil, errTooIntricate
		}
		last := lastUnchanged(active, x)
		if len(edges) > 0 {
			last = min(last, edges[0].x0-1)
		}
		// Slabs share blocks of layers. A full block is left to them rather than copied.
		if cap(layers)-len(layers) < len(active) {
			layers = make([]Layer, 0, max(min(len(edges), 256), 4*len(active)))
		}
		first, ok := len(layers), false
		if layers, ok = stack(layers, active, x); !ok {
			return nil, errInsideOut
		}
		if previous := &slabs[len(slabs)-1]; sameLayers(previous.Layers, layers[first:], x) {
			previous.X1, layers = last, layers[:first]
		} else {
			slabs = append(slabs, Slab{x, last, slices.Clip(layers[first:])})
		}
		x = last + 1
	}
	return append(slabs, Slab{X0: far, X1: 2 * far}), nil
}

// sortUpward orders the edges by height just right of x, and returns the work
// done. It inserts, because the order hardly changes from slab to slab. Among
// equals, undersides come first, so that solids that touch leave no layer between them.
func sortUpward(edges []*edge, x int64) (swaps int) {
	for i := 1; i < len(edges); i++ {
		for j := i; j > 0; j-- {
			a, b := edges[j-1], edges[j]
			if ya, yb := a.At(x), b.At(x); ya < yb || ya == yb && (a.Slope < b.Slope || a.Slope == b.Slope && a.winding >= b.winding) {
				break
			}
			edges[j-1], edges[j] = b, a
			swaps++
		}
	}
	return swaps
}

// lastUnchanged returns the last x at which the sorted edges all go on, in the same order.
func lastUnchanged(edges []*edge, x int64) int64 {
	last := int64(far)
	for i, e := range edges {
		last = min(last, e.x1-1)
		if i > 0 && edges[i-1].Slope > e.Slope {
			last = min(last, x+(e.At(x)-edges[i-1].At(x))/(edges[i-1].Slope-e.Slope))
		}
	}
	return last
}

// stack appends the layers between sorted edges. It fails if a winding is negative.
func stack(layers []Layer, edges []*edge, x int64) ([]Layer, bool) {
	depth, open := 1, len(layers)
	for _, e := range edges {
		switch depth += int(e.winding); {
		case depth < 0:
			return nil, false
		case depth == 0 && (open == len(layers) || !e.same(layers[len(layers)-1].Floor, x)):
			layers = append(layers, Layer{Floor: e.Line, Piece: Airborne, OneWay: e.winding == 0, lift: e.lift})
		case depth == 0:
			layers[len(layers)-1].lift = max(layers[len(layers)-1].lift, e.lift)
		case depth == 1 && e.winding == 1:
			for ; open < len(layers); open++ {
				layers[open].Ceiling = e.Line
			}
		}
	}
	return layers, true
}

func sameLayers(a, b []Layer, x int64) bool {
	return slices.EqualFunc(a, b, func(a, b Layer) bool {
		return a.OneWay == b.OneWay && a.lift == b.lift && a.Floor.same(b.Floor, x) && a.Ceiling.same(b.Ceiling, x)
	})
}

// SlabAt returns the index of the slab that holds x.
func (w *World) SlabAt(x int64) int {
	cell := min(max(x>>w.index.shift, -1), int64(len(w.index.first)-3)) + 1
	low, high := int(w.index.first[cell]), int(w.index.first[cell+1])
	for low < high {
		if middle := (low + high) / 2; w.Slabs[middle].X1 < x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// A slabIndex narrows the search for a slab to one cell of a grid along the level.
type slabIndex struct {
	shift int
	// first holds 0, then the slab at the left end of each cell from x 0 on, then the last slab.
	first []int32
}

func indexSlabs(slabs []Slab, width int64) slabIndex {
	index := slabIndex{shift: bits.Len64(uint64(width / int64(2*len(slabs)))), first: make([]int32, 1, 2*len(slabs)+4)}
	for x, at := int64(0), int32(0); x <= width; x += 1 << index.shift {
		for slabs[at].X1 < x {
			at++
		}
		index.first = append(index.first, at)
	}
	index.first = append(index.first, int32(len(slabs)-1))
	return index
}
