package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A shelf is a level stretch of the underside of tiled rock.
type shelf struct{ x0, x1, y int64 }

// bevelled returns the outline of shelves that follow one another. It cuts the corners of their steps with slope tiles, and so only takes rock away,
// up to the highest that is given for each.
func (t *Terrain) bevelled(shelves []shelf, highest func(shelf) int64) []physics.Vec {
	slopes := challenges.SlopeTiles(t.Config.Level.Slopes)
	// cut returns how far along and how far up a corner is cut, given the room and the step.
	cut := func(room, step int64) (along, up int64) {
		if len(slopes) == 0 || step <= 0 {
			return 0, 0
		}
		slope := slopes[len(slopes)-1]
		if step*physics.Fine/slopes[0] <= room && t.Chance(whole*2/3) {
			slope = slopes[0]
		}
		up = min(step, t.CellDown(room*slope/physics.Fine))
		return up * physics.Fine / slope, up
	}
	var line challenges.Ground
	for i, s := range shelves {
		var before, after int64
		if i > 0 {
			before = min(shelves[i-1].y, highest(s)) - s.y
		}
		if i+1 < len(shelves) {
			after = min(shelves[i+1].y, highest(s)) - s.y
		}
		room := s.x1 - s.x0
		if after > 0 {
			room = t.CellDown(room / 2)
		}
		left, leftUp := cut(room, before)
		right, rightUp := cut(s.x1-s.x0-left, after)
		line = line.Through(physics.Vec{X: s.x0, Y: s.y + leftUp}, physics.Vec{X: s.x0 + left, Y: s.y},
			physics.Vec{X: s.x1 - right, Y: s.y}, physics.Vec{X: s.x1, Y: s.y + rightUp})
	}
	return line
}

// withShelf carries some shelves on to x, at a height.
func withShelf(shelves []shelf, x0, x1, y int64) []shelf {
	if n := len(shelves); n > 0 && shelves[n-1].y == y {
		shelves[n-1].x1 = x1
		return shelves
	}
	return append(shelves, shelf{x0, x1, y})
}
