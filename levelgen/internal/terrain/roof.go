package terrain

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// lowestCeiling returns, for each cell, a height that no head can reach there.
func (t *Terrain) lowestCeiling() skyline {
	cell := t.Standing.cell
	floors := t.Standing.heights
	// reach[d] bounds the head, over its take-off, d cells away. The body takes off
	// with its heel and bumps with its brow, so its width counts twice over.
	var reach []int64
	for d := int64(0); d < int64(len(floors)); d++ {
		distance := (d-1)*cell - 2*t.Body.HalfWidth - t.Margin
		y := t.JumpFlight.At(distance)
		if t.Body.Bounce > 0 {
			y = max(y, t.BounceFlight.At(distance))
		}
		reach = append(reach, y+t.Body.Height+px)
		if y <= -t.Height {
			break
		}
	}
	lowest := skyline{cell, make([]int64, len(floors))}
	for i := range floors {
		for j := max(i-len(reach)+1, 0); j < min(i+len(reach), len(floors)); j++ {
			lowest.heights[i] = max(lowest.heights[i], floors[j]+reach[max(i-j, j-i)])
		}
	}
	return lowest
}

// Roof returns the polygons of a cave's ceiling from x0 to x1: rock that opens into chambers, narrows to just
// over the highest jump, and hangs down in points where there is room. An end that is inside the level is as high as can be.
func (t *Terrain) Roof(x0, x1 int64) [][]physics.Vec {
	outline := t.freeRoof
	if t.Tile > 0 {
		outline = t.tiledRoof
	}
	line := challenges.Ground(outline(x0, x1))
	top := t.Height - t.ThinnestRoof()
	for _, gap := range t.roofGaps {
		// The points that stay are copied as they are, since the roof's slopes are not exact.
		from := slices.IndexFunc(line, func(p physics.Vec) bool { return p.X >= gap[0] })
		to := slices.IndexFunc(line, func(p physics.Vec) bool { return p.X > gap[1] })
		line = slices.Compact(slices.Replace(line, from, to,
			physics.Vec{X: gap[0], Y: t.onHalfRow(line.At(gap[0]))}, physics.Vec{X: gap[0], Y: top},
			physics.Vec{X: gap[1], Y: top}, physics.Vec{X: gap[1], Y: t.onHalfRow(line.At(gap[1] + 1))}))
	}
	return t.closed(line)
}

// LeaveRoofOut says that other rock hangs from x0 to x1, so that the roof is as thin as can be there.
func (t *Terrain) LeaveRoofOut(x0, x1 int64) { t.roofGaps = append(t.roofGaps, [2]int64{x0, x1}) }

// onHalfRow rounds a height to where the corner of a tile may be, or else up to the grid.
func (t *Terrain) onHalfRow(y int64) int64 {
	if t.Tile == 0 {
		return t.RoundUp(y)
	}
	return t.CellNear(2*y) / 2
}

// closed returns the rock over an outline. A very long one is cut into several shapes, to stay under the limit on one.
func (t *Terrain) closed(points []physics.Vec) (polygons [][]physics.Vec) {
	for len(points) > 1 {
		n := min(len(points), challenges.MostPoints)
		for n < len(points) && (points[n-2].X == points[n-1].X || points[n-1].X == points[n].X) {
			n++
		}
		corners := []physics.Vec{{X: points[n-1].X, Y: t.Height}, {X: points[0].X, Y: t.Height}}
		polygons = append(polygons, append(corners, points[:n]...))
		points = points[n-1:]
	}
	return polygons
}

func (t *Terrain) freeRoof(x0, x1 int64) []physics.Vec {
	lowest := t.lowestCeiling()
	chambers := t.newCurve()
	top := t.Height - t.ThinnestRoof()
	var points []physics.Vec
	stride := func() int64 { return lowest.cell * t.Between(2, 4) }
	var next int64
	for previous, x := x0, x0; ; previous, x = x, next {
		next = x + stride()
		if next > x1-lowest.cell {
			next = x1
		}
		// Both sides that meet here must be clear, all along them.
		need := t.RoundUp(lowest.Highest(previous, next))
		open := t.chamber(chambers, x)
		y := max(min(t.RoundUp(need+open+t.Share(t.Between(0, 16))), top-t.Share(t.Between(0, 14))), need)
		if x0 > 0 && (x == x0 || x == x1) {
			y = max(y, top)
		}
		half := t.RoundDown(lowest.cell * t.Between(45, 80) / 100)
		hang := y - need
		if x > x0 && x < x1 && hang > t.Share(35) && t.Chance(whole*2/5) {
			tip := t.RoundUp(y - min(hang, t.Share(90))*t.Between(55, 100)/100)
			points = append(points, physics.Vec{X: x - half, Y: y}, physics.Vec{X: x, Y: tip}, physics.Vec{X: x + half, Y: y})
		} else {
			points = append(points, physics.Vec{X: x, Y: y})
		}
		if x == x1 {
			break
		}
	}
	return points
}

// chamber returns how far the roof opens at x, over what the jumps need.
func (t *Terrain) chamber(chambers curve, x int64) int64 {
	return max(chambers.at(x/(t.Span*3/whole+1))+whole/3, 0) * t.Share(110) / whole
}

func (t *Terrain) tiledRoof(x0, x1 int64) []physics.Vec {
	lowest := t.lowestCeiling()
	chambers := t.newCurve()
	top := t.Height - t.ThinnestRoof()
	stride := t.Cells(lowest.cell)
	var shelves []shelf
	hangs := true
	for x, next := x0, int64(0); x < x1; x = next {
		open := t.chamber(chambers, x)
		hangs = !hangs && open > t.Share(45) && t.Chance(whole/3)
		next = min(x+stride*t.Between(3, 6), x1)
		if hangs {
			next = min(x+2*stride, x1)
			open = open * t.Between(0, 40) / 100
		}
		need := t.CellUp(lowest.Highest(x, next))
		y := max(min(t.CellNear(need+open+t.Share(t.Between(0, 24))), top), need)
		if x0 > 0 && (x == x0 || next == x1) {
			y = max(y, top)
		}
		shelves = withShelf(shelves, x, next, y)
	}
	return t.bevelled(shelves, func(shelf) int64 { return top })
}
