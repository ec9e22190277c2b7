package physics

// A Vec is a point or a direction, in units.
type Vec struct{ X, Y int64 }

// Minus returns v less o.
func (v Vec) Minus(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

func (v Vec) plus(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// A Rect holds the points from (X0, Y0) to (X1, Y1), both included.
type Rect struct{ X0, Y0, X1, Y1 int64 }

// Contains reports whether all of inner is in r.
func (r Rect) Contains(inner Rect) bool {
	return r.X0 <= inner.X0 && inner.X1 <= r.X1 && r.Y0 <= inner.Y0 && inner.Y1 <= r.Y1
}

// Holds reports whether the point is in r.
func (r Rect) Holds(x, y int64) bool { return r.X0 <= x && x <= r.X1 && r.Y0 <= y && y <= r.Y1 }

// Meets reports whether the two share a point.
func (r Rect) Meets(o Rect) bool { return r.X0 <= o.X1 && o.X0 <= r.X1 && r.Y0 <= o.Y1 && o.Y0 <= r.Y1 }

// Grown returns r with each side moved out by d, or in if d is negative.
func (r Rect) Grown(d int64) Rect { return Rect{r.X0 - d, r.Y0 - d, r.X1 + d, r.Y1 + d} }

// Moved returns r moved by v.
func (r Rect) Moved(v Vec) Rect { return Rect{r.X0 + v.X, r.Y0 + v.Y, r.X1 + v.X, r.Y1 + v.Y} }

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.X0, o.X0), min(r.Y0, o.Y0), max(r.X1, o.X1), max(r.Y1, o.Y1)}
}

// Within returns the part of r that is in o.
func (r Rect) Within(o Rect) Rect {
	return Rect{max(r.X0, o.X0), max(r.Y0, o.Y0), min(r.X1, o.X1), min(r.Y1, o.Y1)}
}

// between returns the smallest rectangle that holds two points.
func between(a, b Vec) Rect { return Rect{min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)} }

func boundsOf(points []Vec) Rect {
	r := Rect{far, far, -far, -far}
	for _, p := range points {
		r = r.Union(Rect{p.X, p.Y, p.X, p.Y})
	}
	return r
}

// A Line passes through the fine height Y at X. To rule out overflow, ask it
// only about an x where it describes something real.
type Line struct{ X, Y, Slope int64 }

// Level returns the flat line at the height y.
func Level(y int64) Line { return Line{Y: y * Fine} }

// At returns the fine height at x.
func (l Line) At(x int64) int64 { return l.Y + l.Slope*(x-l.X) }

// Height returns the height at x in units, rounded down.
func (l Line) Height(x int64) int64 { return l.At(x) >> fineBits }

// lowest returns the least fine height from x0 to x1.
func (l Line) lowest(x0, x1 int64) int64 {
	if l.Slope == 0 {
		return l.Y
	}
	return min(l.At(x0), l.At(x1))
}

// highest returns the greatest fine height from x0 to x1.
func (l Line) highest(x0, x1 int64) int64 {
	if l.Slope == 0 {
		return l.Y
	}
	return max(l.At(x0), l.At(x1))
}

// raised returns the line moved up by a fine height.
func (l Line) raised(fine int64) Line { return Line{l.X, l.Y + fine, l.Slope} }

// same reports whether the two are one line, given an x where both may be asked.
func (l Line) same(o Line, x int64) bool { return l.Slope == o.Slope && l.At(x) == o.At(x) }
