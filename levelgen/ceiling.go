package levelgen

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// lowestCeiling returns, for each cell, a height that no head can reach there.
func (b *builder) lowestCeiling() profile {
	cell, floors := b.standing.cell, b.standing.heights
	// reach[d] bounds the head, over its take-off, d cells away. The body takes off
	// with its heel and bumps with its brow, so its width counts twice over.
	var reach []int64
	for d := int64(0); d < int64(len(floors)); d++ {
		distance := (d-1)*cell - 2*b.Body.HalfWidth - b.Margin
		y := b.jump.At(distance)
		if b.Body.Bounce > 0 {
			y = max(y, b.bounce.At(distance))
		}
		if reach = append(reach, y+b.Body.Height+px); y <= -b.height {
			break
		}
	}
	lowest := profile{cell, make([]int64, len(floors))}
	for i := range floors {
		for j := max(i-len(reach)+1, 0); j < min(i+len(reach), len(floors)); j++ {
			lowest.heights[i] = max(lowest.heights[i], floors[j]+reach[max(i-j, j-i)])
		}
	}
	return lowest
}

// addCeiling roofs the level with rock that opens into chambers, narrows to just
// over the highest jump, and hangs down in points where there is room.
func (b *builder) addCeiling() { b.addRoof(0, b.length) }

// addRoof lays the ceiling from x0 to x1. An end that is inside the level is as high as can be.
func (b *builder) addRoof(x0, x1 int64) {
	lowest, chambers := b.lowestCeiling(), b.newCurve()
	top := b.height - b.thinnestRoof()
	var points []physics.Vec
	stride := func() int64 { return lowest.cell * b.between(2, 4) }
	var next int64
	for previous, x := x0, x0; ; previous, x = x, next {
		if next = x + stride(); next > x1-lowest.cell {
			next = x1
		}
		// Both sides that meet here must be clear, all along them.
		need := b.RoundUp(lowest.highest(previous, next))
		open := max(chambers.at(x/(b.Span*3/whole+1))+whole/3, 0) * b.Share(110) / whole
		y := max(min(b.RoundUp(need+open+b.Share(b.between(0, 16))), top-b.Share(b.between(0, 14))), need)
		if x0 > 0 && (x == x0 || x == x1) {
			y = max(y, top)
		}
		half := b.RoundDown(lowest.cell * b.between(45, 80) / 100)
		if hang := y - need; x > x0 && x < x1 && hang > b.Share(35) && b.chance(whole*2/5) {
			tip := b.RoundUp(y - min(hang, b.Share(90))*b.between(55, 100)/100)
			points = append(points, physics.Vec{X: x - half, Y: y}, physics.Vec{X: x, Y: tip}, physics.Vec{X: x + half, Y: y})
		} else {
			points = append(points, physics.Vec{X: x, Y: y})
		}
		if x == x1 {
			break
		}
	}
	// A very long roof is cut into several shapes, to stay under the limit on one.
	for n := 0; len(points) > 1; points = points[n-1:] {
		n = min(len(points), 4096)
		corners := []physics.Vec{{X: points[n-1].X, Y: b.height}, {X: points[0].X, Y: b.height}}
		b.addShape(level.Solid, "rock", append(corners, points[:n]...)).Ceiling = true
	}
}
