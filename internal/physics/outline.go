package physics

// An edge is a part of the outline of a grown shape, from x0 up to but not including x1.
type edge struct {
	Line
	x0, x1 int64
	// winding is what crossing it upward adds to the depth in solids.
	winding int8
	// lift is that of a one-way floor's layer.
	lift int32
}

// The windings of an edge.
const (
	underside   int8 = 1
	topSide     int8 = -1
	oneWayFloor int8 = 0
)

// levelEdge returns the flat underside or top of a solid.
func levelEdge(y, x0, x1 int64, winding int8) edge {
	return edge{Line: Level(y), x0: x0, x1: x1, winding: winding}
}

// longestEdge keeps the rounding of a slope from adding up to a Seam.
const longestEdge = 8192 * Pixel

// addEdge appends the edge from a to b, whose solid side is on its left.
func addEdge(edges []edge, a, b Vec) []edge {
	if a.X == b.X {
		return edges
	}
	if a.Y != b.Y && Abs(b.X-a.X) > longestEdge {
		middle := Vec{(a.X + b.X) >> 1, (a.Y + b.Y) >> 1}
		return addEdge(addEdge(edges, a, middle), middle, b)
	}
	winding := underside
	if a.X > b.X {
		a, b = b, a
		winding = topSide
	}
	slope := divRound((b.Y-a.Y)*Fine, b.X-a.X)
	return append(edges, edge{Line: Line{a.X, a.Y * Fine, slope}, x0: a.X, x1: b.X, winding: winding})
}

// grow appends the outline of the places where the feet cannot be, for a box
// that must stay out of an anticlockwise polygon.
//
// Each side moves out to where the box touches it. Where one side faces right
// and the next faces left, a flat edge as wide as the box joins them. In a
// hollow that edge runs backward and leaves a loop inside the solid, which is
// harmless because the sweep counts windings.
func grow(edges []edge, points []Vec, halfWidth, height int64) []edge {
	n := len(points)
	if n == 1 {
		p := points[0]
		edges = addEdge(edges, Vec{p.X - halfWidth, p.Y - height}, Vec{p.X + halfWidth, p.Y - height})
		return addEdge(edges, Vec{p.X + halfWidth, p.Y}, Vec{p.X - halfWidth, p.Y})
	}
	for i, a := range points {
		b, c := points[(i+1)%n], points[(i+2)%n]
		this := outward(a, b, halfWidth, height)
		next := outward(b, c, halfWidth, height)
		edges = addEdge(edges, a.plus(this), b.plus(this))
		if this.X == next.X {
			continue
		}
		// A backward edge is sunk by a Seam, so that rounding cannot open a crack beside it.
		hollow := turnsRight(a, b, c)
		leftward := this.X > next.X
		y := b.Y
		switch {
		case hollow && leftward:
			y += Seam - height
		case hollow:
			y -= Seam
		case !leftward:
			y -= height
		}
		edges = addEdge(edges, Vec{b.X + this.X, y}, Vec{b.X + next.X, y})
	}
	return edges
}

// outward returns the move from the side a to b of a polygon to where the feet are when the box touches it.
func outward(a, b Vec, halfWidth, height int64) Vec {
	offset := Vec{X: halfWidth}
	// A flat top counts as facing left and a flat underside as facing right, so
	// that even a line with no thickness is widened at both ends.
	flatTop := b.Y == a.Y && b.X < a.X
	if b.Y < a.Y || flatTop {
		offset.X = -halfWidth
	}
	if b.X > a.X {
		offset.Y = -height
	}
	return offset
}
