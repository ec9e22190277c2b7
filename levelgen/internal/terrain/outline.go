package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// mostPoints keeps a shape well under the limit on its points.
const mostPoints = 4096

// Stretches returns the runs of ground between bottomless pits, cutting any that is very long.
func (t *Terrain) Stretches() []challenges.Ground {
	var runs []challenges.Ground
	g, first := t.Ground, 0
	for i := 0; i <= len(g); i++ {
		if i == len(g) || g[i].Y == challenges.Void {
			if i > first {
				runs = append(runs, g[first:i])
			}
			first = i + 1
		} else if i-first >= mostPoints && g[i-1].X < g[i].X && i+1 < len(g) && g[i].X < g[i+1].X {
			runs = append(runs, g[first:i+1])
			first = i
		}
	}
	return runs
}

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
		points = append(points, physics.Vec{X: x, Y: max(t.RoundDown(y-rim-taper), 0)})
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
		shelves = withShelf(shelves, x, next, max(t.CellDown(lowest)-t.Cells(t.Share(14))-t.CellNear(taper), 0))
	}
	return t.bevelled(shelves, func(s shelf) int64 { return t.CellDown(top.Lowest(s.x0, s.x1)) - t.Tile })
}
