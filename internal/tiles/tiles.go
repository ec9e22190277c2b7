// Package tiles holds terrain as a grid of square cells, and turns such a grid into polygons and back, exactly.
// The generator draws on a grid and proves its polygons. The exports read the grid back from them.
package tiles

import "github.com/surefoot-pcg/surefoot/level"

// A Tile is the solid part of a cell. Left and Right are its thickness at the two sides, in halves of the cell.
// It lies on the cell's bottom, unless it Hangs from its top.
type Tile struct {
	Left, Right uint8
	Hangs       bool
}

// The tiles that have no slope. A full one never hangs.
var (
	Empty = Tile{}
	Full  = Tile{Left: 2, Right: 2}
)

// IsSloped reports whether the tile is thicker at one side.
func (t Tile) IsSloped() bool { return t.Left != t.Right }

// Mirrored returns the tile with its sides swapped.
func (t Tile) Mirrored() Tile { return Tile{t.Right, t.Left, t.Hangs} }

// Corners returns the tile's outline, anticlockwise, in a cell from (0, 0) to (size, size) with y up.
func (t Tile) Corners(size float64) []level.Point {
	s := t.span(0)
	return outline([]span{s}, 0, size)
}

// A Material is what a cell is made of, which goes into the shape that holds it.
type Material struct {
	Look    string
	Ceiling bool
}

// A Cell is a tile, and an index into its grid's materials.
type Cell struct {
	Tile
	Material uint8
}

// A Grid is a level's still solids. Column 0 is at the left and row 0 at the bottom.
type Grid struct {
	// Size is the side of a cell, in pixels.
	Size          float64
	Columns, Rows int
	Materials     []Material

	cells []Cell
}

// New returns an empty grid.
func New(size float64, columns, rows int) *Grid {
	return &Grid{Size: size, Columns: columns, Rows: rows, cells: make([]Cell, columns*rows)}
}

// Holds reports whether the grid has such a cell.
func (g *Grid) Holds(column, row int) bool {
	return column >= 0 && column < g.Columns && row >= 0 && row < g.Rows
}

// At returns a cell, which is empty outside the grid.
func (g *Grid) At(column, row int) Cell {
	if !g.Holds(column, row) {
		return Cell{}
	}
	return g.cells[column*g.Rows+row]
}

// Set changes a cell, if the grid has it.
func (g *Grid) Set(column, row int, c Cell) {
	if g.Holds(column, row) {
		g.cells[column*g.Rows+row] = c
	}
}

// MostMaterials is how many a grid can have.
const MostMaterials = 256

// Material returns the index of a material, which it adds if it is new. It returns false if there is no room for that.
func (g *Grid) Material(m Material) (uint8, bool) {
	for i, known := range g.Materials {
		if known == m {
			return uint8(i), true
		}
	}
	if len(g.Materials) == MostMaterials {
		return 0, false
	}
	g.Materials = append(g.Materials, m)
	return uint8(len(g.Materials) - 1), true
}
