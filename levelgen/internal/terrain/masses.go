package terrain

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// undercut returns how far along and how far up a lower corner can be cut, within some room. Both are 0 in a level with no slopes.
func (t *Terrain) undercut(mostAlong, mostUp int64) (along, up int64) {
	slopes := []int64{physics.Fine * 3 / 4}
	if t.Tile > 0 {
		slopes = challenges.SlopeTiles(t.Config.Level.Slopes)
	}
	if len(slopes) == 0 || t.Config.Level.Style == settings.Flat {
		return 0, 0
	}
	slope := slopes[len(slopes)-1]
	up = max(t.CellDown(min(mostUp, mostAlong*slope/physics.Fine)), 0)
	return t.CellDown(up * physics.Fine / slope), up
}

// chamfered returns a rectangle with its lower corners cut. Its first two points are those of its bottom.
func chamfered(r physics.Rect, along, up int64) []physics.Vec {
	if up == 0 {
		return challenges.Corners(r.X0, r.Y0, r.X1, r.Y1)
	}
	y := r.Y0 + up
	return slices.Compact([]physics.Vec{{X: r.X0 + along, Y: r.Y0}, {X: r.X1 - along, Y: r.Y0}, {X: r.X1, Y: y}, {X: r.X1, Y: r.Y1}, {X: r.X0, Y: r.Y1}, {X: r.X0, Y: y}})
}

// Slab returns the outline of floating ground that fits a rectangle.
func (t *Terrain) Slab(r physics.Rect) []physics.Vec {
	along, up := t.undercut((r.X1-r.X0)/3, r.Y1-r.Y0-t.Cells(t.Share(14)))
	return chamfered(r, along, up)
}

// Pendant returns the outline of rock that comes down from a cave's roof to the bottom of a rectangle. Its first two points are those of its underside.
func (t *Terrain) Pendant(r physics.Rect) []physics.Vec {
	r.Y1 = t.Height - t.ThinnestRoof()
	along, up := t.undercut((r.X1-r.X0)/3, r.Y1-r.Y0-t.Cell())
	return chamfered(r, along, up)
}

// Knoll returns the outline of a mound that fits a rectangle, with sides of a height, and the ends and the height of its level top.
// It climbs by slopes that can be walked, or else by steps.
func (t *Terrain) Knoll(r physics.Rect, side int64) (outline []physics.Vec, x0, x1, y int64) {
	left := challenges.Ground{{X: r.X0, Y: r.Y0 + side}}
	room := (r.X1 - r.X0) / 3
	if climb := r.Y1 - r.Y0 - side; t.Steepest > 0 && t.Tile == 0 || climb*physics.Fine <= room*t.Steepest {
		climb = min(climb, t.CellDown(room*t.Steepest/physics.Fine))
		r.Y1 = r.Y0 + side + climb
		left = left.Through(physics.Vec{X: r.X0 + t.CellUp((climb*physics.Fine+t.Steepest-1)/t.Steepest), Y: r.Y1})
	}
	for left.End().Y < r.Y1 {
		left = left.To(left.End().X+side, 0).Cliff(min(left.End().Y+side, r.Y1))
	}
	outline = []physics.Vec{{X: r.X0, Y: r.Y0}, {X: r.X1, Y: r.Y0}}
	for _, p := range left {
		outline = append(outline, physics.Vec{X: r.X0 + r.X1 - p.X, Y: p.Y})
	}
	x0 = left.End().X
	slices.Reverse(left)
	return append(outline, left...), x0, r.X0 + r.X1 - x0, r.Y1
}
