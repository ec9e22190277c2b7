package godot

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// turn is positive if c is to one side of the line from a to b, negative if it is to the other, and zero if it is on it.
func turn(a, b, c level.Point) float64 {
	return float64((b.X-a.X)*(c.Y-a.Y)) - float64((b.Y-a.Y)*(c.X-a.X))
}

// areaOf returns the area within a closed outline.
func areaOf(o sketch.Outline) float64 {
	if o.Open {
		return 0
	}
	twice := 0.0
	for i := 2; i < len(o.Points); i++ {
		twice += turn(o.Points[0], o.Points[i-1], o.Points[i])
	}
	return max(twice, -twice) / 2
}

// cornersOf returns a polygon's points without those that repeat the one before.
func cornersOf(points []level.Point) []level.Point {
	corners := slices.Compact(slices.Clone(points))
	if n := len(corners); n > 1 && corners[0] == corners[n-1] {
		return corners[:n-1]
	}
	return corners
}

// isConvex reports whether a polygon that does not cross itself turns one way only.
func isConvex(points []level.Point) bool {
	const slight = 0.01 // what rounding leaves of a straight side, in square pixels
	corners := cornersOf(points)
	var left, right bool
	for i, a := range corners {
		bend := turn(a, corners[(i+1)%len(corners)], corners[(i+2)%len(corners)])
		left, right = left || bend > slight, right || bend < -slight
	}
	return !left || !right
}

// isTangled reports whether a polygon crosses or touches itself. Godot then gives it no collision, or some other shape.
func (r *reader) isTangled(points []level.Point) (bool, error) {
	corners := cornersOf(points)
	n := len(corners)
	type side struct {
		index    int
		from, to level.Point
		box      level.Rect
	}
	sides := make([]side, n)
	for i, from := range corners {
		to := corners[(i+1)%n]
		sides[i] = side{i, from, to, level.Rect{
			X0: min(from.X, to.X),
			Y0: min(from.Y, to.Y),
			X1: max(from.X, to.X),
			Y1: max(from.Y, to.Y),
		}}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.box.X0, b.box.X0) })
	for i, a := range sides {
		j := i + 1
		for ; j < n && sides[j].box.X0 <= a.box.X1; j++ {
			b := sides[j]
			adjacent := (a.index+1)%n == b.index || (b.index+1)%n == a.index
			if adjacent || a.box.Y1 < b.box.Y0 || b.box.Y1 < a.box.Y0 {
				continue
			}
			if turn(a.from, a.to, b.from)*turn(a.from, a.to, b.to) <= 0 && turn(b.from, b.to, a.from)*turn(b.from, b.to, a.to) <= 0 {
				return true, nil
			}
		}
		if err := r.Spend((j - i) / 16); err != nil {
			return false, err
		}
	}
	return false, nil
}
