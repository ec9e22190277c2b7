package place

import (
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// Free returns the nearest place to the start where the player's body is clear
// of solids, preferring one straight above. The body moves by at most its own
// size, so that it cannot pass through a wall. It reports false if there is none.
func Free(l *level.Level, p *level.Player) (level.Point, bool) {
	start := l.Start
	half := p.Width / 2
	around := level.Rect{
		X0: start.X - p.Width - 1,
		Y0: start.Y - p.Height - 1,
		X1: start.X + p.Width + 1,
		Y1: start.Y + 2*p.Height + 1,
	}
	var near []*level.Shape
	vertices := 0
	for i := range l.Shapes {
		s := &l.Shapes[i]
		blocks := (s.Kind == level.Solid && s.Motion == nil) || s.Kind == level.Door
		if blocks && Overlap(s.Bounds(), around) {
			near = append(near, s)
			vertices += len(s.Points)
		}
	}
	fits := func(at level.Point) bool {
		body := level.Rect{X0: at.X - half, Y0: at.Y, X1: at.X + half, Y1: at.Y + p.Height}
		for _, s := range near {
			if Meets(body, s.Points) {
				return false
			}
		}
		return withinWalls(l, body)
	}
	const tooIntricate = 5000
	if free := fits(start); free || vertices > tooIntricate {
		return start, free
	}
	best := start
	least := math.Inf(1)
	for _, x := range steps(start.X, half) {
		for _, y := range steps(start.Y, p.Height) {
			cost := math.Abs(x-start.X)*2 + max(y-start.Y, (start.Y-y)*2)
			if at := (level.Point{X: x, Y: y}); cost < least && fits(at) {
				best = at
				least = cost
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// steps returns the centre, and round numbers within reach of it.
func steps(centre, reach float64) []float64 {
	values := []float64{centre}
	step := math.Ceil(reach / 128)
	for v := math.Floor(centre - reach); v <= math.Ceil(centre+reach); v += step {
		values = append(values, v)
	}
	return values
}

func withinWalls(l *level.Level, body level.Rect) bool {
	e := l.Edges
	clearOfLeft := e.Left != level.Wall || body.X0 >= 0
	clearOfRight := e.Right != level.Wall || body.X1 <= l.Width
	clearOfBottom := e.Bottom != level.Wall || body.Y0 >= 0
	clearOfTop := e.Top != level.Wall || body.Y1 <= l.Height
	return clearOfLeft && clearOfRight && clearOfBottom && clearOfTop
}

// Overlap reports whether one rectangle reaches into the inside of another.
func Overlap(a, b level.Rect) bool { return a.X0 < b.X1 && b.X0 < a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1 }

// Meets reports whether a polygon or a line reaches into the inside of a rectangle.
func Meets(r level.Rect, polygon []level.Point) bool {
	middle := level.Point{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
	inside := false
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if Overlap(r, level.Rect{X0: min(a.X, b.X), Y0: min(a.Y, b.Y), X1: max(a.X, b.X), Y1: max(a.Y, b.Y)}) && splits(a, b, r) {
			return true
		}
		if (a.Y > middle.Y) != (b.Y > middle.Y) && (side(a, b, middle) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// splits reports whether the rectangle has corners on both sides of the line through a and b.
func splits(a, b level.Point, r level.Rect) bool {
	var left, right bool
	for _, corner := range r.Points() {
		s := side(a, b, corner)
		left, right = left || s > 0, right || s < 0
	}
	return left && right
}

// side is positive if p is to the left of the line from a to b.
func side(a, b, p level.Point) float64 {
	return float64((b.X-a.X)*(p.Y-a.Y)) - float64((b.Y-a.Y)*(p.X-a.X))
}
