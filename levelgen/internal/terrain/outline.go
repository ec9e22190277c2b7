package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// Underside returns the keel of a floating island, from left to right.
func (t *Terrain) Underside(top challenges.Ground) []physics.Vec {
	if t.Tile > 0 {
		return t.tiledUnderside(top)
	}
	x0 := top[0].X
	x1 := top.End().X
	length, rim := x1-x0, t.Share(14)
	keel := min(length*t.Between(30, 45)/100, t.Share(t.Between(80, 115)))
	stride := t.RoundUp(max(min(length/5, t.Share(55)), px))
	var points []physics.Vec
	for x := x0; ; x = min(x+stride+t.RoundDown(stride*t.Between(0, 40)/100), x1) {
		if x1-x < stride/2 {
			x = x1
		}
		// Keep under every dip in the top between here and the neighbouring points.
		y := top.At(x)
		for _, p := range top {
			if physics.Abs(p.X-x) <= 2*stride {
				y = min(y, p.Y)
			}
		}
		taper := min(min(x-x0, x1-x)*t.Between(70, 120)/100, keel*t.Between(72, 100)/100)
		points = append(points, physics.Vec{X: x, Y: max(t.downToWall(x, t.RoundDown(y-rim-taper)), 0)})
		if x == x1 {
			return points
		}
	}
}

func (t *Terrain) tiledUnderside(top challenges.Ground) []physics.Vec {
	x0, x1 := top[0].X, top.End().X
	keel := min((x1-x0)*t.Between(30, 45)/100, t.Share(t.Between(80, 115)))
	stride := t.Cells(t.Share(30))
	var shelves []shelf
	for x, next := x0, x0; x < x1; x = next {
		next = min(x+stride, x1)
		if edge := min(x-x0, x1-x-3*stride); edge > keel {
			next += stride * t.Between(1, 2)
		}
		taper := min(x-x0, x1-next, keel*t.Between(60, 100)/100)
		// Slope tiles are cut from the keel, and must leave a whole row under the top.
		lowest := top.Lowest(max(x-stride, x0), min(next+stride, x1))
		y := t.CellDown(lowest) - t.Cells(t.Share(14)) - t.CellNear(taper)
		shelves = withShelf(shelves, x, next, max(t.downToWall(x, t.downToWall(next, y)), 0))
	}
	return t.bevelled(shelves, func(s shelf) int64 { return t.CellDown(top.Lowest(s.x0, s.x1)) - t.Tile })
}

// KeepWall says that an island which ends at x must be upright there, down to y.
func (t *Terrain) KeepWall(x, y int64) {
	if t.walls == nil {
		t.walls = map[int64]int64{}
	}
	t.walls[x] = t.downToWall(x, y)
}

// downToWall returns y, or the foot of the wall at x if that is lower.
func (t *Terrain) downToWall(x, y int64) int64 {
	if foot, ok := t.walls[x]; ok {
		return min(y, foot)
	}
	return y
}

// Slab returns the outline of floating ground that fits a rectangle. In a level with slopes, its lower corners are cut.
func (t *Terrain) Slab(r physics.Rect) []physics.Vec {
	up := min(r.Y1-r.Y0-t.Share(14), (r.X1-r.X0)/8)
	along := t.RoundDown(up * 3 / 2)
	if t.Tile > 0 {
		up, along = 0, 0
		if slopes := challenges.SlopeTiles(t.Config.Level.Slopes); len(slopes) > 0 {
			up = t.CellDown(min(r.Y1-r.Y0-t.Tile, (r.X1-r.X0)/6))
			along = up * physics.Fine / slopes[len(slopes)-1]
		}
	}
	if up <= 0 || t.Config.Level.Style == settings.Flat {
		return challenges.Corners(r.X0, r.Y0, r.X1, r.Y1)
	}
	y := t.RoundDown(r.Y0 + up)
	return []physics.Vec{{X: r.X0 + along, Y: r.Y0}, {X: r.X1 - along, Y: r.Y0}, {X: r.X1, Y: y}, {X: r.X1, Y: r.Y1}, {X: r.X0, Y: r.Y1}, {X: r.X0, Y: y}}
}
