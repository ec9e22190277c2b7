package physics

import (
	"cmp"
	"errors"
	"slices"
)

// maxCutWork bounds the time and memory spent on cutting one level into slabs.
const maxCutWork = 20_000_000

var (
	errTooIntricate = errors.New("the level's outlines overlap too much to be worked out")
	errInsideOut    = errors.New("a polygon crosses itself")
)

// cut sweeps from left to right over the edges and returns the slabs, which
// cover every x. It spends from the budget of work.
func cut(edges []edge, budget *int) ([]Slab, error) {
	// Bedrock and a lid give every layer a floor and a ceiling.
	edges = append(edges, levelEdge(-far, -far, far, topSide), levelEdge(far, -far, far, underside))
	coming := leftToRight(edges)
	slabs := make([]Slab, 0, len(edges)/2+4)
	slabs = append(slabs, Slab{X0: -2 * far, X1: -far - 1})
	var layers []Layer
	active := make([]*edge, 0, 16)
	for x := int64(-far); x < far; {
		active = slices.DeleteFunc(active, func(e *edge) bool { return e.x1 <= x })
		for len(coming) > 0 && coming[0].x0 <= x {
			active = append(active, coming[0])
			coming = coming[1:]
		}
		swaps := sortUpward(active, x)
		*budget -= len(active) + swaps
		if *budget < 0 {
			return nil, errTooIntricate
		}
		last := lastUnchanged(active, x)
		if len(coming) > 0 {
			last = min(last, coming[0].x0-1)
		}
		// Slabs share blocks of layers. A full block is left to them rather than copied.
		if cap(layers)-len(layers) < len(active) {
			layers = make([]Layer, 0, max(min(len(coming), 256), 4*len(active)))
		}
		first := len(layers)
		var ok bool
		layers, ok = stack(layers, active, x)
		if !ok {
			return nil, errInsideOut
		}
		previous := &slabs[len(slabs)-1]
		if sameLayers(previous.Layers, layers[first:], x) {
			previous.X1 = last
			layers = layers[:first]
		} else {
			slabs = append(slabs, Slab{X0: x, X1: last, Layers: slices.Clip(layers[first:])})
		}
		x = last + 1
	}
	return append(slabs, Slab{X0: far, X1: 2 * far}), nil
}

// leftToRight lists the edges in the order in which they begin.
func leftToRight(edges []edge) []*edge {
	sorted := make([]*edge, len(edges))
	for i := range edges {
		sorted[i] = &edges[i]
	}
	slices.SortFunc(sorted, func(a, b *edge) int { return cmp.Compare(a.x0, b.x0) })
	return sorted
}

// sortUpward orders the edges by height just right of x, and returns the work
// done. It inserts, because the order hardly changes from slab to slab.
func sortUpward(edges []*edge, x int64) (swaps int) {
	for i := 1; i < len(edges); i++ {
		for j := i; j > 0 && !inOrder(edges[j-1], edges[j], x); j-- {
			edges[j-1], edges[j] = edges[j], edges[j-1]
			swaps++
		}
	}
	return swaps
}

// inOrder reports whether a may come before b, going up just right of x. Among
// equals, undersides come first, so that solids that touch leave no layer between them.
func inOrder(a, b *edge, x int64) bool {
	ya, yb := a.At(x), b.At(x)
	if ya != yb {
		return ya < yb
	}
	if a.Slope != b.Slope {
		return a.Slope < b.Slope
	}
	return a.winding >= b.winding
}

// lastUnchanged returns the last x at which the sorted edges all go on, in the same order.
func lastUnchanged(edges []*edge, x int64) int64 {
	last := int64(far)
	for i, e := range edges {
		last = min(last, e.x1-1)
		if i > 0 && edges[i-1].Slope > e.Slope {
			gap := e.At(x) - edges[i-1].At(x)
			closing := edges[i-1].Slope - e.Slope
			last = min(last, x+gap/closing)
		}
	}
	return last
}

// stack appends the layers between sorted edges. It fails if a winding is negative.
func stack(layers []Layer, edges []*edge, x int64) ([]Layer, bool) {
	// depth counts the solids around the way up, which starts in the bedrock.
	depth := 1
	// The layers from open on have no ceiling yet.
	open := len(layers)
	for _, e := range edges {
		depth += int(e.winding)
		last := len(layers) - 1
		switch {
		case depth < 0:
			return nil, false
		case depth == 0 && open <= last && e.same(layers[last].Floor, x):
			layers[last].lift = max(layers[last].lift, e.lift)
		case depth == 0:
			layers = append(layers, Layer{Floor: e.Line, Piece: Airborne, OneWay: e.winding == oneWayFloor, lift: e.lift})
		case depth == 1 && e.winding == underside:
			for i := open; i < len(layers); i++ {
				layers[i].Ceiling = e.Line
			}
			open = len(layers)
		}
	}
	return layers, true
}

func sameLayers(a, b []Layer, x int64) bool {
	return slices.EqualFunc(a, b, func(a, b Layer) bool {
		return a.OneWay == b.OneWay && a.lift == b.lift && a.Floor.same(b.Floor, x) && a.Ceiling.same(b.Ceiling, x)
	})
}
