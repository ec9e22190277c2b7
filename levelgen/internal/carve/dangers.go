package carve

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// AddDangers puts spikes on the floors and ceilings that lie just off the route, more of them as the level gets harder.
func (q *Quarry) AddDangers() {
	if w := &q.cfg.Challenges; w.Avoid == 0 || w.Spikes == 0 {
		return
	}
	for row := range q.grid.Rows {
		for _, up := range [...]int{1, -1} {
			for column := 0; column < q.grid.Columns; column++ {
				length := 0
				for length < 4*q.unit && q.takesSpikes(column+length, row, up) {
					length++
				}
				if length >= 2*q.unit && q.Chance(q.difficultyAt(column, row)*3/5) {
					q.addHazard("spikes", column, row, length, up, q.SpikeHeight())
					column += 3 * q.unit
				}
				column += length
			}
		}
	}
}

// takesSpikes reports whether a cell is on a floor or a ceiling that a player who strays from the route by a little would meet.
func (q *Quarry) takesSpikes(column, row, up int) bool {
	if !q.isFree(column, row) || q.is(column, row-up, open) || !q.grid.Holds(column, row-up) || q.grid.At(column, row-up).IsSloped() {
		return false
	}
	thick := q.cells(q.SpikeHeight() + q.Margin + px)
	for i := range thick {
		for _, across := range [...]int{-1, 0, 1} {
			if q.is(column+across, row+i*up, reserved) && (across == 0 || up > 0) || across == 0 && !q.is(column, row+i*up, open) {
				return false
			}
		}
	}
	// A player may jump wherever they can stand.
	depth := thick + 3*q.unit
	if up < 0 {
		depth = thick + q.unit
		for under := 1; under <= q.cells(q.Rise+q.Body.Height); under++ {
			if q.is(column, row-under+1, home) {
				return false
			}
		}
	}
	for i := 1; i < depth && q.is(column, row+i*up, open); i++ {
		if q.is(column, row+i*up, reserved) {
			return !q.is(column, row+i*up, bearing|deadly)
		}
	}
	return false
}

func (q *Quarry) difficultyAt(column, row int) int64 {
	return q.Space.Difficulty(q.Rooms[q.roomAt(column, row)].Along)
}

// roomAt returns the room that holds a cell, or else the nearest.
func (q *Quarry) roomAt(column, row int) (nearest int) {
	cell := q.box(column, row, 1, 1)
	least := int64(1) << 62
	for i := range q.Rooms {
		b := q.Rooms[i].Bounds
		if apart := max(b.X0-cell.X0, cell.X1-b.X1, 0) + max(b.Y0-cell.Y0, cell.Y1-b.Y1, 0); apart < least {
			nearest, least = i, apart
		}
	}
	return nearest
}

// addHazard lays one along some cells, on their floor or, if up is -1, under their ceiling. Nothing may change them afterwards.
func (q *Quarry) addHazard(look string, column, row, length, up int, thickness int64) {
	r := q.box(column, row, length, 1)
	if up > 0 {
		r.Y1 = r.Y0 + thickness
	} else {
		r.Y0 = r.Y1 - thickness
	}
	q.mark(r, deadly|reserved)
	q.mark(q.box(column, row-up, length, 1), shielding)
	shape := level.Shape{ID: q.draft.NewID(look), Kind: level.Hazard, Look: look}
	for _, p := range challenges.Corners(r.X0, r.Y0, r.X1, r.Y1) {
		shape.Points = append(shape.Points, level.Point{X: physics.Pixels(p.X), Y: physics.Pixels(p.Y)})
	}
	q.things = append(q.things, shape)
}
