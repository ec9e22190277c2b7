package physics

import (
	"math/bits"
	"slices"
)

// anticlockwise drops repeated points and fixes the winding, in place.
func anticlockwise(points []Vec) []Vec {
	points = slices.Compact(points)
	if n := len(points); n > 1 && points[0] == points[n-1] {
		points = points[:n-1]
	}
	var area wide
	for i, a := range points {
		b := points[(i+1)%len(points)]
		area = area.plus(a.X, b.Y).plus(-a.Y, b.X)
	}
	if area.high < 0 {
		slices.Reverse(points)
	}
	return points
}

// turnsRight reports whether the path a, b, c bends clockwise.
func turnsRight(a, b, c Vec) bool {
	first, second := b.Minus(a), c.Minus(b)
	cross := wide{}.plus(first.X, second.Y).plus(-first.Y, second.X)
	return cross.high < 0
}

// isConvex reports whether an anticlockwise polygon has no hollow.
func isConvex(points []Vec) bool {
	n := len(points)
	for i := range points {
		if turnsRight(points[i], points[(i+1)%n], points[(i+2)%n]) {
			return false
		}
	}
	return true
}

// wide is a 128-bit sum of products, for areas, which outgrow 64 bits.
type wide struct {
	high int64
	low  uint64
}

// plus adds the product of a and b.
//
//nolint:gosec // the conversions are two's complement on purpose
func (w wide) plus(a, b int64) wide {
	high, low := bits.Mul64(uint64(a), uint64(b))
	low, carry := bits.Add64(w.low, low, 0)
	sum := wide{w.high + int64(high+carry), low}
	// Read as unsigned, a negative factor is too large by 1 << 64.
	if a < 0 {
		sum.high -= b
	}
	if b < 0 {
		sum.high -= a
	}
	return sum
}
