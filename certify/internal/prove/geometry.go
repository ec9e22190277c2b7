package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	px = physics.Pixel
	// grain is the step of the figures that the prover writes. It prints in a few decimals, exactly.
	grain = px / 16
	// farAway is more than any distance or cost.
	farAway int64 = 1 << 62
)

// A direction is -1 for left, 1 for right, and 0 for neither.
var bothDirections = [...]int64{1, -1}

// roundDown and roundUp round to a whole number of grains.
func roundDown(v int64) int64 { return v &^ (grain - 1) }
func roundUp(v int64) int64   { return roundDown(v + grain - 1) }

// figure returns a coordinate as a certificate gives it: in pixels, and short.
func figure(v int64) float64 { return physics.Pixels(roundDown(v)) }

// outward returns a rectangle of short figures that holds r.
func outward(r physics.Rect) level.Rect {
	return physics.Rect{X0: roundDown(r.X0), Y0: roundDown(r.Y0), X1: roundUp(r.X1), Y1: roundUp(r.Y1)}.Pixels()
}

// clamp returns the number from low to high that is nearest to v. If the two cross, high wins.
func clamp(v, low, high int64) int64 { return min(max(v, low), high) }

func sign(v int64) int64 { return clamp(v, -1, 1) }

// modulo is the remainder that is never negative.
func modulo(v, period int64) int64 { return (v%period + period) % period }

func middle(r physics.Rect) int64 { return (r.X0 + r.X1) / 2 }
func width(r physics.Rect) int64  { return r.X1 - r.X0 }

// nearEnd returns the x at which someone who goes in a direction enters a rectangle.
func nearEnd(r physics.Rect, direction int64) int64 {
	if direction > 0 {
		return r.X0
	}
	return r.X1
}

// farEnd returns the x at which someone who goes in a direction leaves a rectangle.
func farEnd(r physics.Rect, direction int64) int64 {
	if direction > 0 {
		return r.X1
	}
	return r.X0
}

// gapAcross and gapUp return how far apart two rectangles are. It is 0 where they overlap.
func gapAcross(p, q physics.Rect) int64 { return max(p.X0-q.X1, q.X0-p.X1, 0) }
func gapUp(p, q physics.Rect) int64     { return max(p.Y0-q.Y1, q.Y0-p.Y1, 0) }

// distance is a guess at the length of the way between two rectangles. Height is the harder to gain.
func distance(from, to physics.Rect) int64 {
	if to.Y0 > from.Y1 {
		return gapAcross(from, to) + 2*gapUp(from, to)
	}
	return gapAcross(from, to) + gapUp(from, to)
}
