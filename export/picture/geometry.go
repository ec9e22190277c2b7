package picture

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

type (
	point = level.Point
	rect  = level.Rect
	// A path is a polygon if it is filled, and an open line if it is stroked.
	path = []point
)

func pt(x, y float64) point           { return point{X: x, Y: y} }
func box(x0, y0, x1, y1 float64) rect { return rect{X0: x0, Y0: y0, X1: x1, Y1: y1} }
func centre(r rect) point             { return pt((r.X0+r.X1)/2, (r.Y0+r.Y1)/2) }
func around(p point, dx, dy float64) rect {
	return box(p.X-dx, p.Y-dy, p.X+dx, p.Y+dy)
}
func grown(r rect, d float64) rect { return box(r.X0-d, r.Y0-d, r.X1+d, r.Y1+d) }
func bounds(points path) rect      { return (&level.Shape{Points: points}).Bounds() }
func meets(a, b rect) bool         { return a.X0 <= b.X1 && b.X0 <= a.X1 && a.Y0 <= b.Y1 && b.Y0 <= a.Y1 }
func holds(r rect, p point) bool   { return meets(r, around(p, 0, 0)) }
func distance(a, b point) float64  { return math.Hypot(b.X-a.X, b.Y-a.Y) }

func between(a, b point, t float64) point { return pt(a.X+(b.X-a.X)*t, a.Y+(b.Y-a.Y)*t) }

// within maps pairs of fractions, across and up, to points of the rectangle.
func within(r rect, fractions ...float64) path {
	var points path
	for i := 0; i+1 < len(fractions); i += 2 {
		points = append(points, pt(r.X0+(r.X1-r.X0)*fractions[i], r.Y0+(r.Y1-r.Y0)*fractions[i+1]))
	}
	return points
}

// part returns the part of the rectangle between two corners, which are given as fractions across and up.
func part(r rect, x0, y0, x1, y1 float64) rect { return bounds(within(r, x0, y0, x1, y1)) }

// spot returns the point of the rectangle at a fraction across and up.
func spot(r rect, x, y float64) point { return within(r, x, y)[0] }

// cellCentre returns the middle of a cell of a grid that fills the rectangle. Cells count along the rows, from the bottom.
func cellCentre(r rect, cell, columns, rows int) point {
	column, row := float64(cell%columns), float64(cell/columns)
	return spot(r, (column+0.5)/float64(columns), (row+0.5)/float64(rows))
}

func clamp[T int | float64](v, low, high T) T { return min(max(v, low), high) }

// atMost returns the first n items, or all if there are fewer.
func atMost[T any](n int, items []T) []T {
	if len(items) > n {
		return items[:n]
	}
	return items
}

func raised(points path, dy float64) path { return moved(points, pt(0, dy)) }

func moved(points path, by point) path {
	out := make(path, len(points))
	for i, p := range points {
		out[i] = pt(p.X+by.X, p.Y+by.Y)
	}
	return out
}

func reversed(points path) path {
	out := slices.Clone(points)
	slices.Reverse(out)
	return out
}

// closed returns the line that goes all the way round a polygon.
func closed(polygon path) path { return append(slices.Clip(polygon), polygon[0]) }

// ribbon returns the polygon between two lines that run the same way.
func ribbon(a, b path) path { return anticlockwise(slices.Concat(a, reversed(b))) }

// area is negative for a polygon that winds clockwise.
func area(polygon path) float64 {
	sum := 0.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		sum += (a.X - b.X) * (a.Y + b.Y)
	}
	return sum / 2
}

// anticlockwise gives polygons one winding, so that those filled together make their union.
func anticlockwise(polygon path) path {
	if area(polygon) < 0 {
		return reversed(polygon)
	}
	return polygon
}

// rounded returns the rectangle with its corners rounded, as far as they can be.
func rounded(r rect, radius float64) path {
	const steps = 6
	rx, ry := min(radius, (r.X1-r.X0)/2), min(radius, (r.Y1-r.Y0)/2)
	var points path
	for quarter, c := range box(r.X0+rx, r.Y0+ry, r.X1-rx, r.Y1-ry).Points() {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter+2) + float64(i)/steps) * math.Pi / 2)
			points = append(points, pt(c.X+rx*cos, c.Y+ry*sin))
		}
	}
	return points
}

func oval(r rect) path { return rounded(r, math.Inf(1)) }

// upperHalf returns the two upper corners of what [rounded] gives, from right to left.
func upperHalf(outline path) path { return outline[len(outline)/2:] }

// thinned drops the points that the eye would not miss in a picture: those next
// to the one before, and those on a straight run.
func thinned(points path) path {
	var kept path
	for i, p := range points {
		if n := len(kept); n > 0 {
			last := kept[n-1]
			if distance(last, p) < 0.25 {
				continue
			}
			if i+1 < len(points) && detour(last, p, points[i+1]) < 1e-5 {
				continue
			}
		}
		kept = append(kept, p)
	}
	return kept
}

// detour returns how much longer the way from a to b is by way of a third point.
func detour(a, via, b point) float64 { return distance(a, via) + distance(via, b) - distance(a, b) }
