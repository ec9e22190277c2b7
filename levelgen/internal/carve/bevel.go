package carve

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// bevel turns the corners of the rock into slopes: on floors those that the player can walk, and in a cave any on the ceiling too.
func (q *Quarry) bevel() {
	var hanging []int64
	if q.cfg.Level.Style == settings.DoublySloped {
		hanging = challenges.SlopeTiles(q.cfg.Level.Slopes)
	}
	for _, cutsIn := range [...]bool{false, true} {
		for column := range q.grid.Columns {
			for row := range q.grid.Rows {
				if !q.is(column, row, inside) || q.is(column, row, laid|reserved|guarded|shielding) || q.is(column, row, open) == cutsIn {
					continue
				}
				for _, side := range [...]int{-1, 1} {
					corner{q, column, row, side, 1, cutsIn}.bevel(q.Slopes)
					corner{q, column, row, side, -1, cutsIn}.bevel(hanging)
				}
			}
		}
	}
}

// A corner is a cell that may become a slope which is thick on one side. Up is 1 on a floor and -1 on a ceiling.
type corner struct {
	*Quarry
	column, row, side, up int
	// cutsIn says that the cell is rock that sticks out, and not air in a nook.
	cutsIn bool
}

func (c corner) tile(across, up int) tiles.Tile {
	return c.grid.At(c.column+across*c.side, c.row+up*c.up).Tile
}

// takesSlope reports whether a cell along from this one may be part of the slope, which needs rock under it and room over it.
func (c corner) takesSlope(across int) bool {
	column := c.column + across*c.side
	if c.is(column, c.row, laid|reserved|guarded|shielding) || (c.tile(across, 0) == tiles.Full) != c.cutsIn || c.tile(across, 0).IsSloped() || c.tile(across, -1) != tiles.Full {
		return false
	}
	for up := 1; up <= c.tall+1; up++ {
		if c.tile(across, up) != tiles.Empty || c.is(column, c.row+up*c.up, deadly) {
			return false
		}
	}
	return true
}

func (c corner) bevel(slopes []int64) {
	if len(slopes) == 0 || c.tile(1, 0) != tiles.Full || c.tile(-1, 0) != tiles.Empty || !c.takesSlope(0) {
		return
	}
	// A gentle slope takes a second cell: one further out from a nook, or further into the rock.
	second := -1
	isRoomy := c.tile(-2, 0) == tiles.Empty
	if c.cutsIn {
		second, isRoomy = 1, c.tile(2, 0) == tiles.Full
	}
	hasSteep := slices.Contains(slopes, physics.Fine)
	switch {
	case slices.Contains(slopes, physics.Fine/2) && isRoomy && c.takesSlope(second) && (!hasSteep || c.Rand.IntN(3) > 0):
		c.put(min(second, 0), 0, 1)
		c.put(max(second, 0), 1, 2)
	case hasSteep:
		c.put(0, 0, 2)
	}
}

func (c corner) put(across int, thin, thick uint8) {
	tile := tiles.Tile{Left: thin, Right: thick, Hangs: c.up < 0}
	if c.side < 0 {
		tile = tile.Mirrored()
	}
	c.grid.Set(c.column+across*c.side, c.row, tiles.Cell{Tile: tile, Material: c.ground})
}
