package level

import (
	"fmt"
	"math"
)

// Source maps a level's coordinates back to those of the editor that made it.
// Editors count y downward, so a point (x, y) is at (Left + x, Bottom - y) there.
type Source struct {
	// Format is "generated", "text", "tiled", "ldtk", "godot" or "encounter".
	Format string  `json:"format,omitempty"`
	File   string  `json:"file,omitempty"`
	Left   float64 `json:"left,omitzero"`
	Bottom float64 `json:"bottom,omitzero"`
	// The tile size is zero when the level has no grid.
	TileWidth  float64 `json:"tile_width,omitzero"`
	TileHeight float64 `json:"tile_height,omitzero"`
	Rooms      []Room  `json:"rooms,omitempty"`
}

// A Room is a named part of a level that has coordinates of its own in the editor.
type Room struct {
	Name   string `json:"name"`
	Bounds Rect   `json:"bounds"`
}

// Locate names a position as the editor would, such as "row 7, column 12".
// A position on the border of two tiles belongs to the upper one, where the
// player would stand.
func (s *Source) Locate(p Point) string {
	x := s.Left + p.X
	y := s.Bottom - p.Y
	room := ""
	for _, r := range s.Rooms {
		b := r.Bounds
		if b.X0 <= p.X && p.X < b.X1 && b.Y0 <= p.Y && p.Y < b.Y1 {
			x = p.X - b.X0
			y = b.Y1 - p.Y
			room = "room " + r.Name + ", "
			break
		}
	}
	if s.Format == "" || s.Format == "generated" || s.Format == "encounter" {
		return fmt.Sprintf("x %.0f, y %.0f", p.X, p.Y)
	}
	if s.TileWidth <= 0 || s.TileHeight <= 0 {
		return fmt.Sprintf("%spixel (%.0f, %.0f)", room, x, y)
	}
	column := int(math.Floor(x / s.TileWidth))
	row := int(math.Ceil(y/s.TileHeight)) - 1
	if s.Format == "text" {
		return fmt.Sprintf("row %d, column %d", row+1, column+1)
	}
	return fmt.Sprintf("%stile (%d, %d), pixel (%.0f, %.0f)", room, column, row, x, y)
}
