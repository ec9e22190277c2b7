package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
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
		points = append(points, physics.Vec{X: x, Y: max(t.RoundDown(t.downToWalls(top, x, y-rim)-taper), 0)})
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
	for x, next := x0, int64(0); x < x1; x = next {
		next = min(x+stride, x1)
		if edge := min(x-x0, x1-x-3*stride); edge > keel {
			next += stride * t.Between(1, 2)
		}
		taper := min(x-x0, x1-next, keel*t.Between(60, 100)/100)
		// Slope tiles are cut from the keel, and must leave a whole row under the top.
		lowest := top.Lowest(max(x-2*stride, x0), min(next+2*stride, x1))
		y := t.downToWalls(top, next, t.downToWalls(top, x, t.CellDown(lowest)-t.Cells(t.Share(14))))
		shelves = withShelf(shelves, x, next, max(y-t.CellNear(taper), 0))
	}
	return t.bevelled(shelves, func(s shelf) int64 { return t.CellDown(top.Lowest(s.x0, s.x1)) - t.Tile })
}

// KeepWall says that an island which ends at x must be upright there, down to y.
func (t *Terrain) KeepWall(x, y int64) {
	if t.walls == nil {
		t.walls = map[int64]int64{}
	}
	if foot, ok := t.walls[x]; !ok || y < foot {
		t.walls[x] = y
	}
}

// downToWalls returns a height for the underside of an island at x: y, or lower near a wall.
func (t *Terrain) downToWalls(top challenges.Ground, x, y int64) int64 {
	for _, end := range [...]int64{top[0].X, top.End().X} {
		if foot, ok := t.walls[end]; ok {
			y = min(y, foot+t.CellDown(max(physics.Abs(x-end)-t.Rise, 0)))
		}
	}
	return y
}
