package physics

// An Area is a set of positions: a parallelogram with upright sides. Its slope
// lets it follow the ground that it took off from, so a whole take-off window
// flies as one area and loses nothing.
//
// It holds the points with X0 <= x <= X1 whose fine height, less Slope*(x-X0),
// is from Low to High. Cutting an area may keep too much, and never too little.
type Area struct {
	X0, X1, Low, High, Slope int64
}

var nowhere = Area{X0: 1}

// AreaOf returns the points of a rectangle.
func AreaOf(r Rect) Area { return Area{r.X0, r.X1, r.Y0 * Fine, r.Y1 * Fine, 0} }

// along returns the points on a line, whose heights are rounded down.
func along(l Line, x0, x1 int64) Area {
	return Area{x0, x1, l.At(x0) - (Fine - 1), l.At(x0), l.Slope}.tightened()
}

// tightened rounds a flat area inward, since heights are whole units.
func (a Area) tightened() Area {
	if a.Slope == 0 || a.X0 == a.X1 {
		a.Low = (a.Low + Fine - 1) &^ (Fine - 1)
		a.High &^= Fine - 1
		a.Slope = 0
	}
	return a
}

// Empty reports whether the area holds nothing.
func (a Area) Empty() bool { return a.isEmpty() }

// Holds reports whether the point is in the area.
func (a Area) Holds(x, y int64) bool { return !a.Between(x, x).Within(Rect{x, y, x, y}).Empty() }

// Bounds returns the smallest rectangle that holds the area.
func (a Area) Bounds() Rect { return a.bounds() }

// Corners returns four points whose hull holds the area, anticlockwise from the bottom left.
func (a Area) Corners() [4]Vec {
	rise := a.Slope * (a.X1 - a.X0)
	return [4]Vec{
		{a.X0, a.Low >> fineBits}, {a.X1, (a.Low + rise) >> fineBits},
		{a.X1, (a.High + rise + Fine - 1) >> fineBits}, {a.X0, (a.High + Fine - 1) >> fineBits},
	}
}

// Moved returns the area moved by (dx, dy).
func (a Area) Moved(dx, dy int64) Area {
	return Area{a.X0 + dx, a.X1 + dx, a.Low + dy*Fine, a.High + dy*Fine, a.Slope}
}

// Between returns the part with x0 <= x <= x1.
func (a Area) Between(x0, x1 int64) Area {
	x0, x1 = max(x0, a.X0), min(x1, a.X1)
	if x0 > x1 {
		return nowhere
	}
	rise := a.Slope * (x0 - a.X0)
	return Area{x0, x1, a.Low + rise, a.High + rise, a.Slope}
}

// Above returns the part on or above the line.
func (a Area) Above(l Line) Area {
	if a.Empty() {
		return nowhere
	}
	// shortfall is how far the area's top is under the line at the left side. It grows by gain a unit.
	shortfall := l.At(a.X0) - a.High
	gain := l.Slope - a.Slope
	switch {
	case shortfall > 0 && gain >= 0:
		return nowhere
	case shortfall > 0:
		a = a.Between(a.X0+(shortfall-gain-1)/-gain, a.X1)
	case gain > 0:
		a.X1 = min(a.X1, a.X0-shortfall/gain)
	}
	if a.Empty() {
		return nowhere
	}
	a.Low = max(a.Low, l.At(a.X0)+min(gain*(a.X1-a.X0), 0))
	return a.tightened()
}

// Below returns the part on or below the line.
func (a Area) Below(l Line) Area { return a.flipped().Above(Line{l.X, -l.Y, -l.Slope}).flipped() }

func (a Area) flipped() Area { return Area{a.X0, a.X1, -a.High, -a.Low, -a.Slope} }

// Within returns the part inside the rectangle.
func (a Area) Within(r Rect) Area {
	a = a.Between(r.X0, r.X1)
	if a.Slope != 0 {
		return a.Above(Level(r.Y0)).Below(Level(r.Y1))
	}
	return Area{a.X0, a.X1, max(a.Low, r.Y0*Fine), min(a.High, r.Y1*Fine), 0}.tightened()
}

// Outside appends the parts outside the rectangle.
func (a Area) Outside(out []Area, r Rect) []Area {
	if !a.Bounds().Meets(r) || r.X0 > r.X1 || r.Y0 > r.Y1 {
		return append(out, a)
	}
	middle := a.Between(r.X0, r.X1)
	for _, part := range [...]Area{
		a.Between(a.X0, r.X0-1), a.Between(r.X1+1, a.X1),
		middle.Below(Level(r.Y0 - 1)), middle.Above(Level(r.Y1 + 1)),
	} {
		if !part.Empty() {
			out = append(out, part)
		}
	}
	return out
}

// Joined returns the union of two areas, if that is an area too.
func (a Area) Joined(b Area) (Area, bool) {
	if b.X0 > a.X1+1 || a.X0 > b.X1+1 {
		return a, false
	}
	if a.Slope != b.Slope {
		// A single column has no slope of its own, and may lie inside the other.
		if a.X0 == a.X1 {
			a, b = b, a
		}
		column := a.Between(b.X0, b.X0)
		covered := !column.Empty() && column.Low <= b.Low && b.High <= column.High
		return a, b.X0 == b.X1 && covered
	}
	// Let a be the one that starts first or, failing that, the wider.
	if b.X0 < a.X0 || (b.X0 == a.X0 && b.X1 > a.X1) {
		a, b = b, a
	}
	rise := a.Slope * (b.X0 - a.X0)
	low, high := b.Low-rise, b.High-rise
	sameHeights := low == a.Low && high == a.High
	sameColumns := a.X0 == b.X0 && a.X1 == b.X1
	switch {
	case sameHeights:
		a.X1 = max(a.X1, b.X1)
	case sameColumns && low <= a.High+Fine && a.Low <= high+Fine:
		a.Low, a.High = min(a.Low, low), max(a.High, high)
	default:
		covered := b.X1 <= a.X1 && a.Low <= low && high <= a.High
		return a, covered
	}
	return a, true
}
