package tiled

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// addTileSize gives back the grid that an exported level had.
func (r *reader) addTileSize(l *level.Level) error {
	text := r.property("surefoot.tile_size")
	if text == "" {
		return nil
	}
	size, err := strconv.Atoi(text)
	if err != nil || size < 0 || size > level.MaxTileSize {
		return &level.Error{
			Cause: fmt.Sprintf(`the map's property "surefoot.tile_size" is %.40q, which is not a whole number from 0 to %d`, text, level.MaxTileSize),
			Hint:  "give it the side of a tile in pixels, or remove it",
		}
	}
	l.TileSize = size
	// Another reading is told as changes to the shapes as they are.
	if len(l.Alternatives) == 0 {
		joinTiles(l)
	}
	return nil
}

// joinTiles makes the solids of the tile layers into the few polygons that a generated level has.
func joinTiles(l *level.Level) {
	painted := *l
	painted.Shapes = nil
	var others []level.Shape
	for _, s := range l.Shapes {
		if s.Kind == level.Solid && strings.HasPrefix(s.Origin, tileLayerOrigin) {
			painted.Shapes = append(painted.Shapes, s)
		} else {
			others = append(others, s)
		}
	}
	g, holds := tiles.Of(&painted)
	if g == nil {
		return
	}
	origins := map[tiles.Material]string{}
	for i, s := range painted.Shapes {
		origins[tiles.Material{Look: s.Look, Ceiling: s.Ceiling}] = s.Origin
		if !holds[i] {
			others = append(others, s)
		}
	}
	joined := *l
	joined.Shapes = g.Shapes()
	for i, s := range joined.Shapes {
		joined.Shapes[i].Origin = origins[tiles.Material{Look: s.Look, Ceiling: s.Ceiling}]
	}
	joined.Shapes = append(joined.Shapes, others...)
	// An object may have the name that a polygon would get.
	if joined.Validate() == nil {
		*l = joined
	}
}
