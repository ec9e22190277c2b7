package repair

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A halfPlane is all that is on one side of an upright or a level line.
type halfPlane struct {
	upright bool
	at      float64
	// side is 1 for what is above the line or to its right, and -1 for the rest.
	side float64
}

func (h halfPlane) opposite() halfPlane { return halfPlane{h.upright, h.at, -h.side} }

// depth returns how far inside a point is.
func (h halfPlane) depth(p level.Point) float64 {
	if h.upright {
		return (p.X - h.at) * h.side
	}
	return (p.Y - h.at) * h.side
}

// crossing returns where the side from a point inside to one that is not meets the line.
func (h halfPlane) crossing(in, out level.Point) level.Point {
	share := h.depth(in) / (h.depth(in) - h.depth(out))
	if h.upright {
		return level.Point{X: h.at, Y: in.Y + share*(out.Y-in.Y)}
	}
	return level.Point{X: in.X + share*(out.X-in.X), Y: h.at}
}

// without returns the parts of a polygon that are outside a rectangle.
func without(polygon []level.Point, hole level.Rect) (parts [][]level.Point) {
	outsides := [...]halfPlane{{true, hole.X0, -1}, {true, hole.X1, 1}, {false, hole.Y0, -1}, {false, hole.Y1, 1}}
	rest := [][]level.Point{polygon}
	for _, outside := range outsides {
		var inside [][]level.Point
		for _, part := range rest {
			parts = append(parts, outside.clip(part)...)
			inside = append(inside, outside.opposite().clip(part)...)
		}
		rest = inside
	}
	if len(rest) == 0 {
		return [][]level.Point{polygon}
	}
	return parts
}

// clip returns the parts of a polygon that are in the half-plane.
func (h halfPlane) clip(polygon []level.Point) (parts [][]level.Point) {
	outside := slices.IndexFunc(polygon, func(p level.Point) bool { return h.depth(p) <= 0 })
	if outside < 0 {
		return [][]level.Point{polygon}
	}
	chains := h.chains(slices.Concat(polygon[outside:], polygon[:outside+1]))
	next := successors(chains)
	used := make([]bool, len(chains))
	for first := range chains {
		var part []level.Point
		for i := first; !used[i]; i = next[i] {
			used[i] = true
			part = append(part, chains[i]...)
		}
		if part = slices.Compact(part); len(part) >= 3 {
			parts = append(parts, part)
		}
	}
	return parts
}

// chains returns each stretch of a path that is in the half-plane, from the line and back to it. The path begins and ends outside.
func (h halfPlane) chains(path []level.Point) (chains [][]level.Point) {
	var chain []level.Point
	for i := 1; i < len(path); i++ {
		a, b := path[i-1], path[i]
		switch {
		case h.depth(a) <= 0 && h.depth(b) > 0:
			chain = []level.Point{h.crossing(b, a), b}
		case h.depth(b) > 0:
			chain = append(chain, b)
		case h.depth(a) > 0:
			chains = append(chains, append(chain, h.crossing(a, b)))
		}
	}
	return chains
}

// successors says which chain the outline goes on with after each. Along the line, the polygon
// lies between the first end of a chain and the first beginning of one, then between the second two, and so on.
func successors(chains [][]level.Point) []int {
	inOrderOf := func(point func(chain []level.Point) level.Point) []int {
		order := make([]int, len(chains))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(i, j int) int {
			a, b := point(chains[i]), point(chains[j])
			return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
		})
		return order
	}
	beginnings := inOrderOf(func(chain []level.Point) level.Point { return chain[0] })
	ends := inOrderOf(func(chain []level.Point) level.Point { return chain[len(chain)-1] })
	next := make([]int, len(chains))
	for i, chain := range ends {
		next[chain] = beginnings[i]
	}
	return next
}
