package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// AllShapes returns the ground and all that has been laid on it. On tiles, the still solids are those of one grid,
// but for a plan's own, which keep their names.
func (b *Builder) AllShapes() []level.Shape {
	shapes := append(b.TerrainShapes(), b.Shapes...)
	if b.Tile == 0 {
		return shapes
	}
	grid := tiles.New(float64(b.Config.Level.TileSize), int(b.Length/b.Tile), int(b.Height/b.Tile))
	// The roof goes first, so that a tower is not lost in it.
	for _, ceilings := range [...]bool{true, false} {
		shapes = slices.DeleteFunc(shapes, func(s level.Shape) bool {
			isTerrain := s.Kind == level.Solid && s.Motion == nil && s.Origin == "" && s.Ceiling == ceilings
			return isTerrain && grid.Paint(s.Points, tiles.Material{Look: s.Look, Ceiling: s.Ceiling})
		})
	}
	painted := grid.Shapes()
	for i := range painted {
		painted[i].ID = b.newID(painted[i].Look)
	}
	return append(painted, shapes...)
}
