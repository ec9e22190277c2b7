package smt

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A box holds its edges.
type box struct{ x0, y0, x1, y1 length }

// far is beyond everything in a level.
const far = 1 << 23 * pixel

var nothing = box{far, far, -far, -far}

func boxOf(r level.Rect) box { return box{units(r.X0), units(r.Y0), units(r.X1), units(r.Y1)} }

func (a box) meets(b box) bool { return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1 }

func (a box) union(b box) box {
	return box{min(a.x0, b.x0), min(a.y0, b.y0), max(a.x1, b.x1), max(a.y1, b.y1)}
}

func (a box) grown(by length) box { return box{a.x0 - by, a.y0 - by, a.x1 + by, a.y1 + by} }

func (a box) moved(by point) box { return box{a.x0 + by.x, a.y0 + by.y, a.x1 + by.x, a.y1 + by.y} }

func (a box) holds(x, y string) string {
	return term("(and (<= %v %v %v) (<= %v %v %v))", a.x0, x, a.x1, a.y0, y, a.y1)
}

func (a box) surrounds(x, y string) string {
	return term("(and (< %v %v %v) (< %v %v %v))", a.x0, x, a.x1, a.y0, y, a.y1)
}

// touching returns the places of the feet at which the body touches a box.
func (b body) touching(a box) box {
	return box{a.x0 - b.halfWidth, a.y0 - b.height, a.x1 + b.halfWidth, a.y1}
}

// filling returns all that the body fills while its feet are in a box.
func (b body) filling(feet box) box {
	return box{feet.x0 - b.halfWidth, feet.y0, feet.x1 + b.halfWidth, feet.y1 + b.height}
}

type point struct{ x, y length }

// A line is straight, from left to right or else upright.
type line struct{ left, right point }

func lineOf(a, b point) line {
	if a.x > b.x {
		return line{b, a}
	}
	return line{a, b}
}

func (l line) bounds() box {
	return box{l.left.x, min(l.left.y, l.right.y), l.right.x, max(l.left.y, l.right.y)}
}

func (l line) upright() bool { return l.left.x == l.right.x }

func (l line) sloped() bool { return !l.upright() && l.left.y != l.right.y }

// steepness is a multiple of diagonal, for a line that is not upright.
func (l line) steepness() length {
	return (l.right.y - l.left.y).abs() * diagonal / (l.right.x - l.left.x)
}

// at returns about the height at x, for a line that is not upright.
func (l line) at(x length) length {
	return l.left.y + length(float64(l.right.y-l.left.y)*float64(x-l.left.x)/float64(l.right.x-l.left.x))
}

// height is the exact height at x.
func (l line) height(x string) string {
	if !l.sloped() {
		return l.bounds().y0.String()
	}
	return term("(+ %v (* %v (- %v %v)))", l.left.y, ratio(l.right.y-l.left.y, l.right.x-l.left.x), x, l.left.x)
}

func (l line) spans(x string) string { return term("(<= %v %v %v)", l.left.x, x, l.right.x) }

// overlaps says that the line passes through the body at (x, y), grown on every side.
func (b body) overlaps(l line, grown length) string {
	around := b.touching(l.bounds()).grown(grown).surrounds("x", "y")
	if !l.sloped() {
		return around
	}
	uphill := b.halfWidth + grown
	if l.right.y < l.left.y {
		uphill = -uphill
	}
	return and(around, term("(< (- %v %v) y (+ %v %v))", l.height(term("(- x %v)", uphill)), b.height+grown, l.height(term("(+ x %v)", uphill)), grown))
}

// An outline is a shape's polygon.
type outline struct {
	*level.Shape
	box
	sides []line
	// treads are the lines that the feet follow when the body stands on the shape. Some may be buried.
	treads []line
	// slides says that a top is too steep to stand on.
	slides bool
}

func (b body) outlineOf(shape *level.Shape, points []level.Point) outline {
	o, corners, area := outline{Shape: shape, box: nothing}, make([]point, len(points)), 0.0
	for i, p := range points {
		corners[i] = point{units(p.X), units(p.Y)}
	}
	corners = slices.Compact(corners)
	if len(corners) > 1 && corners[0] == corners[len(corners)-1] {
		corners = corners[1:]
	}
	for i, p := range corners {
		area += turn(corners[0], p, corners[(i+1)%len(corners)])
	}
	for i, p := range corners {
		before, next := corners[(i+len(corners)-1)%len(corners)], corners[(i+1)%len(corners)]
		if area < 0 {
			before, next = next, before
		}
		side := lineOf(p, next)
		o.sides, o.box = append(o.sides, side), o.union(side.bounds())
		// The body balances on a peak for all its width.
		if before.y < p.y && next.y < p.y && turn(before, p, next) >= 0 {
			o.treads = append(o.treads, line{point{p.x - b.halfWidth, p.y}, point{p.x + b.halfWidth, p.y}})
		}
		// Going anticlockwise, a top leads to the left.
		if next.x < p.x && side.steepness() > b.steepestWalk() {
			o.slides = true
		} else if next.x < p.x {
			o.treads = append(o.treads, b.treadOn(side))
		}
	}
	return o
}

// treadOn returns where the feet are on a top. On a slope the body stands on its uphill corner.
func (b body) treadOn(top line) line {
	left, right := -b.halfWidth, b.halfWidth
	if top.left.y < top.right.y {
		right = left
	} else if top.left.y > top.right.y {
		left = right
	}
	return line{point{top.left.x + left, top.left.y}, point{top.right.x + right, top.right.y}}
}

// turn is positive if three points bend to the left. The conversions keep a CPU from fusing the products.
func turn(a, b, c point) float64 {
	return float64(float64(b.x-a.x)*float64(c.y-a.y)) - float64(float64(b.y-a.y)*float64(c.x-a.x))
}
