package level

import (
	"cmp"
	"slices"
)

// A Point is a position in pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A Rect is an upright rectangle, from its bottom left to its top right corner.
type Rect struct {
	X0 float64 `json:"x0"`
	Y0 float64 `json:"y0"`
	X1 float64 `json:"x1"`
	Y1 float64 `json:"y1"`
}

// Points returns the corners, anticlockwise from the bottom left.
func (r Rect) Points() []Point {
	return []Point{{r.X0, r.Y0}, {r.X1, r.Y0}, {r.X1, r.Y1}, {r.X0, r.Y1}}
}

// Bounds returns the smallest rectangle that holds the shape.
func (s *Shape) Bounds() Rect {
	if len(s.Points) == 0 {
		return Rect{}
	}
	first := s.Points[0]
	r := Rect{first.X, first.Y, first.X, first.Y}
	for _, p := range s.Points[1:] {
		r = Rect{min(r.X0, p.X), min(r.Y0, p.Y), max(r.X1, p.X), max(r.Y1, p.Y)}
	}
	return r
}

// selfCrossing finds a place where two sides of a polygon pass through each other.
func selfCrossing(points []Point) (Point, bool) {
	// Nearly all the shapes of a level of tiles are such.
	if isUprightBox(points) {
		return Point{}, false
	}
	type side struct{ left, right Point }
	var buffer [16]side
	sides := buffer[:0]
	for i, a := range points {
		b := points[(i+1)%len(points)]
		if a.X > b.X {
			a, b = b, a
		}
		sides = append(sides, side{a, b})
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.left.X, b.left.X) })
	for i, s := range sides {
		for _, t := range sides[i+1:] {
			if t.left.X >= s.right.X {
				break
			}
			if turn(s.left, s.right, t.left)*turn(s.left, s.right, t.right) < 0 &&
				turn(t.left, t.right, s.left)*turn(t.left, t.right, s.right) < 0 {
				return t.left, true
			}
		}
	}
	return Point{}, false
}

// isUprightBox reports whether four points go round a box, along its bottom or top first.
func isUprightBox(p []Point) bool {
	return len(p) == 4 && p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X
}

// turn is 1 if a, b, c bend to the left, -1 to the right, and 0 if they are in line.
func turn(a, b, c Point) int {
	return cmp.Compare((b.X-a.X)*(c.Y-a.Y), (b.Y-a.Y)*(c.X-a.X))
}
