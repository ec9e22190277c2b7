package carve

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// propUp gives each piece of ground that hangs in the air a keel, which narrows downward, and ties it to a wall that is near.
func (q *Quarry) propUp() {
	keel := 2 * q.unit
	if q.cfg.Level.Style == settings.Flat {
		keel = q.unit
	}
	for _, c := range q.draft.Courses {
		for i := range c.Things {
			t := &c.Things[i]
			if !t.IsGround {
				continue
			}
			left, right, top := int(t.X0/q.Cell), q.cells(t.X1)-1, int(t.Y0/q.Cell)-1
			if q.cfg.Level.Style != settings.Platforms {
				left, right = q.tie(left, top+1, -1), q.tie(right, top+1, 1)
			}
			for row := top; row > top-keel; row-- {
				// The side that is on a wall stays on it.
				if q.is(left-1, row, open) {
					left++
				}
				if q.is(right+1, row, open) {
					right--
				}
				for column := left; column <= right; column++ {
					if q.isSpare(column, row) && !q.is(column, row+1, open) {
						q.clear(column, row, open)
					}
				}
			}
		}
	}
}

// isSpare reports whether a cell is free, and not in the way of a jump from a stand.
func (q *Quarry) isSpare(column, row int) bool {
	return q.isFree(column, row) && !q.is(column, row, jumpedIn)
}

// tie carries a ledge on from its last cell to a wall, if there is a short free way to one. It returns the new last cell.
func (q *Quarry) tie(column, row, side int) int {
	isClear := func(column int) bool {
		for up := range q.unit {
			if !q.isSpare(column, row+up) {
				return false
			}
		}
		return true
	}
	length := 0
	for length < 3*q.unit && isClear(column+side*(length+1)) {
		length++
	}
	if q.is(column+side*(length+1), row, open|laid) {
		return column
	}
	for i := range length * q.unit {
		q.clear(column+side*(1+i/q.unit), row+i%q.unit, open)
	}
	return column + side*length
}

// wallIn makes a block that the rock has grown up to a part of the rock.
func (q *Quarry) wallIn() {
	for _, c := range q.draft.Courses {
		for i := range c.Things {
			t := &c.Things[i]
			if t.Look != "block" || t.Shape != nil {
				continue
			}
			touches := false
			for _, side := range [...]physics.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
				q.each(t.Moved(side), func(column, row int) { touches = touches || !q.is(column, row, open|laid) })
			}
			if touches {
				q.each(t.Rect, func(column, row int) { q.grid.Set(column, row, tiles.Cell{Tile: tiles.Full, Material: q.ground}) })
			}
		}
	}
}
