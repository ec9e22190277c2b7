package sketch

import (
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// An Outline is a polygon, a line or a point.
type Outline struct {
	Points []level.Point
	// Open marks a line, whose last point is not joined to its first.
	Open bool
	// Endless marks a half-plane: all that is to the right of the line through two points, as the editor shows it.
	Endless bool
}

// Box returns an upright rectangle, whose corners will be in the order of [level.Rect.Points] once y points up.
func Box(x, y, width, height float64) Outline {
	return Outline{Points: []level.Point{{X: x, Y: y + height}, {X: x + width, Y: y + height}, {X: x + width, Y: y}, {X: x, Y: y}}}
}

// Rounded returns a box whose corners are quarters of an ellipse, each drawn
// with six sides. It makes ellipses and capsules.
func Rounded(x, y, width, height, radiusX, radiusY float64) Outline {
	const sides = 6
	var o Outline
	for quarter, centre := range Box(x+radiusX, y+radiusY, width-2*radiusX, height-2*radiusY).Points {
		for i := range sides + 1 {
			sin, cos := sincos(math.Pi / 2 * (2 - float64(quarter) - float64(i)/sides))
			o.Points = append(o.Points, level.Point{X: centre.X + float64(radiusX*cos), Y: centre.Y + float64(radiusY*sin)})
		}
	}
	return o
}

// sincos rounds its results, so that right angles are exact and the last bits do not depend on the CPU.
func sincos(radians float64) (sin, cos float64) {
	sin, cos = math.Sincos(radians)
	return math.Round(sin*1e9) / 1e9, math.Round(cos*1e9) / 1e9
}

// A Transform takes (x, y) to x*X + y*Y + Origin.
type Transform struct{ X, Y, Origin level.Point }

// Move returns a translation.
func Move(x, y float64) Transform {
	return Transform{level.Point{X: 1}, level.Point{Y: 1}, level.Point{X: x, Y: y}}
}

// Scale returns a scaling about the origin.
func Scale(x, y float64) Transform { return Transform{X: level.Point{X: x}, Y: level.Point{Y: y}} }

// Turn returns a rotation about the origin, clockwise as the editor shows it.
func Turn(radians float64) Transform {
	sin, cos := sincos(radians)
	return Transform{X: level.Point{X: cos, Y: sin}, Y: level.Point{X: -sin, Y: cos}}
}

// Flip returns the mirroring of a tile about its centre, which is the origin. The axes are swapped first.
func Flip(swap, across, down bool) Transform {
	t := Scale(1, 1)
	if swap {
		t.X, t.Y = t.Y, t.X
	}
	if across {
		t = t.Then(Scale(-1, 1))
	}
	if down {
		t = t.Then(Scale(1, -1))
	}
	return t
}

func (t Transform) vector(p level.Point) level.Point {
	return level.Point{X: float64(p.X*t.X.X) + float64(p.Y*t.Y.X), Y: float64(p.X*t.X.Y) + float64(p.Y*t.Y.Y)}
}

// Point transforms a point.
func (t Transform) Point(p level.Point) level.Point {
	v := t.vector(p)
	return level.Point{X: v.X + t.Origin.X, Y: v.Y + t.Origin.Y}
}

// Then returns the transform that applies t and then next.
func (t Transform) Then(next Transform) Transform {
	return Transform{next.vector(t.X), next.vector(t.Y), next.Point(t.Origin)}
}

// Apply returns transformed copies of outlines.
func (t Transform) Apply(outlines ...Outline) []Outline {
	moved := make([]Outline, len(outlines))
	for i, o := range outlines {
		points := make([]level.Point, len(o.Points))
		for j, p := range o.Points {
			points[j] = t.Point(p)
		}
		if o.Endless && float64(t.X.X*t.Y.Y) < float64(t.X.Y*t.Y.X) { // a mirror swaps left and right
			points[0], points[1] = points[1], points[0]
		}
		o.Points = points
		moved[i] = o
	}
	return moved
}

var nowhere = level.Rect{X0: math.Inf(1), Y0: math.Inf(1), X1: math.Inf(-1), Y1: math.Inf(-1)}

// Union returns the rectangle around two others.
func Union(a, b level.Rect) level.Rect {
	return level.Rect{X0: min(a.X0, b.X0), Y0: min(a.Y0, b.Y0), X1: max(a.X1, b.X1), Y1: max(a.Y1, b.Y1)}
}

// Bounds returns the rectangle around outlines. Y0 is its top, as the editor shows it.
func Bounds(outlines ...Outline) level.Rect {
	r := nowhere
	for _, o := range outlines {
		if len(o.Points) > 0 {
			r = Union(r, (&level.Shape{Points: o.Points}).Bounds())
		}
	}
	return r
}

func boxOf(r level.Rect) Outline {
	return Outline{Points: []level.Point{{X: r.X0, Y: r.Y1}, {X: r.X1, Y: r.Y1}, {X: r.X1, Y: r.Y0}, {X: r.X0, Y: r.Y0}}}
}

// Rect returns the upright rectangle that the outline is, if it is one.
func (o Outline) Rect() (level.Rect, bool) {
	if len(o.Points) != 4 || o.Open {
		return level.Rect{}, false
	}
	a, b, c, d := o.Points[0], o.Points[1], o.Points[2], o.Points[3]
	uprightFirst := a.X == b.X && b.Y == c.Y && c.X == d.X && d.Y == a.Y
	levelFirst := a.Y == b.Y && b.X == c.X && c.Y == d.Y && d.X == a.X
	return Bounds(o), uprightFirst || levelFirst
}

// within returns the part of a half-plane that lies in a rectangle.
func (o Outline) within(r level.Rect) Outline {
	from, to := o.Points[0], o.Points[1]
	depth := func(p level.Point) float64 {
		return float64((to.X-from.X)*(p.Y-from.Y)) - float64((to.Y-from.Y)*(p.X-from.X))
	}
	var part Outline
	corners := boxOf(r).Points
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if depth(a) >= 0 {
			part.Points = append(part.Points, a)
		}
		if depth(a)*depth(b) < 0 {
			share := depth(a) / (depth(a) - depth(b))
			part.Points = append(part.Points, level.Point{X: a.X + float64(share*(b.X-a.X)), Y: a.Y + float64(share*(b.Y-a.Y))})
		}
	}
	return part
}
