// Package tileset is the sheet of tiles that the exports share: what is in each slot, which slot suits a cell, and the picture.
// The Godot addon's tiling.gd and the Unity package's Tiling.cs choose slots in the same way, and tests hold them to it.
package tileset

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// Looks lists what the sheet's tiles are made of. Each has [PerLook] slots, in this order.
var Looks = [...]string{"ground", "rock", "brick", "block"}

// The sheet's layout. After the looks come the planks of one-way platforms.
const (
	Columns = 12
	Rows    = (Slots + Columns - 1) / Columns
	PerLook = 36
	Planks  = len(Looks) * PerLook
	Slots   = Planks + 4
)

// Where each sort of tile begins among a look's slots. The first are full, and numbered by their open sides.
const (
	// underSlope has full tiles that carry on the top of a slope above them, where that thins to nothing.
	underSlope = 16
	partial    = 20
	// speckled has two more full tiles with no open side, to break up the pattern.
	speckled = 34
)

// The sides of a full tile that are open to the air.
const (
	Top = 1 << iota
	Right
	Bottom
	Left
)

// The ends of a plank, which are added to [Planks].
const (
	LeftEnd = 1 << iota
	RightEnd
)

// A level with larger tiles, or more of them, is exported as polygons.
const (
	LargestTile = 256
	MostCells   = 1 << 20
)

// thinning lists the slopes of the slots from underSlope on.
var thinning = [...]tiles.Tile{{Right: 1}, {Right: 2}, {Left: 1}, {Left: 2}}

// GridOf is [tiles.Of] for a level that is exported as tiles. For any other, the grid is nil.
func GridOf(l *level.Level) (g *tiles.Grid, holds []bool) {
	g, holds = tiles.Of(l)
	if g == nil || l.TileSize > LargestTile || g.Columns*g.Rows > MostCells {
		return nil, make([]bool, len(l.Shapes))
	}
	return g, holds
}

// LookOf returns the index in [Looks] of the tiles that a solid is drawn with.
func LookOf(look string) int {
	switch look {
	case "ground", "island":
		return 0
	case "brick":
		return 2
	case "block", "pillar", "tower", "beam":
		return 3
	}
	return 1
}

// SlotAt returns the slot for a cell that is not empty.
func SlotAt(g *tiles.Grid, column, row int) int {
	cell := g.At(column, row)
	first := PerLook * LookOf(g.Materials[cell.Material].Look)
	if cell.Tile != tiles.Full {
		slot := first + partial + 3*int(cell.Left) + int(cell.Right) - 1
		if cell.Hangs {
			slot += 7
		}
		return slot
	}
	if open := openSides(g, column, row); open != 0 {
		return first + open
	}
	if i := slices.Index(thinning[:], g.At(column, row+1).Tile); i >= 0 {
		return first + underSlope + i
	}
	if speck := (3*column*column + 5*row*row + column*row) % 13; speck < 2 {
		return first + speckled + speck
	}
	return first
}

// openSides takes the terrain to go on beyond the grid.
func openSides(g *tiles.Grid, column, row int) (open int) {
	at := func(column, row int) tiles.Tile {
		if !g.Holds(column, row) {
			return tiles.Full
		}
		return g.At(column, row).Tile
	}
	if above := at(column, row+1); above == tiles.Empty || above.Hangs {
		open |= Top
	}
	if at(column+1, row).Left < 2 {
		open |= Right
	}
	if below := at(column, row-1); below != tiles.Full && !below.Hangs {
		open |= Bottom
	}
	if at(column-1, row).Right < 2 {
		open |= Left
	}
	return open
}

// TileIn returns the solid part of a slot before [Planks].
func TileIn(slot int) tiles.Tile {
	n := slot%PerLook - partial
	if n < 0 || n >= speckled-partial {
		return tiles.Full
	}
	return tiles.Tile{Left: uint8((n%7 + 1) / 3), Right: uint8((n%7 + 1) % 3), Hangs: n >= 7}
}
