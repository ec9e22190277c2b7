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

// anticlockwise gives polygons one winding, so that those filled together make their union.
func anticlockwise(polygon path) path {
	area := 0.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		area += (a.X - b.X) * (a.Y + b.Y)
	}
	if area < 0 {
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

// sides returns, for each side of the rectangle, how far inside it a point is.
func sides(r rect) [4]func(point) float64 {
	return [...]func(point) float64{
		func(p point) float64 { return p.X - r.X0 }, func(p point) float64 { return r.X1 - p.X },
		func(p point) float64 { return p.Y - r.Y0 }, func(p point) float64 { return r.Y1 - p.Y },
	}
}

// clipPolygon returns the part of a polygon inside the rectangle.
func clipPolygon(polygon path, r rect) path {
	for _, depth := range sides(r) {
		var kept path
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			da, db := depth(a), depth(b)
			if da >= 0 {
				kept = append(kept, a)
			}
			if (da < 0) != (db < 0) {
				kept = append(kept, between(a, b, da/(da-db)))
			}
		}
		polygon = kept
	}
	return polygon
}

// clipLine returns the parts of a line inside the rectangle.
func clipLine(line path, r rect) []path {
	var parts []path
	depths, joined := sides(r), false
	for i := 1; i < len(line); i++ {
		a, b, from, to := line[i-1], line[i], 0.0, 1.0
		for _, depth := range depths {
			switch da, db := depth(a), depth(b); {
			case da < 0 && db < 0:
				from = 2
			case da < 0:
				from = max(from, da/(da-db))
			case db < 0:
				to = min(to, da/(da-db))
			}
		}
		if from <= to {
			if !joined {
				parts = append(parts, path{between(a, b, from)})
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], between(a, b, to))
		}
		joined = from <= to && to == 1
	}
	return parts
}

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
			if i+1 < len(points) && distance(last, p)+distance(p, points[i+1])-distance(last, points[i+1]) < 1e-5 {
				continue
			}
		}
		kept = append(kept, p)
	}
	return kept
}
