package carve

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// hollow opens the route's air, room to spare round it, and the halls.
func (q *Quarry) hollow() {
	for _, hall := range q.draft.Halls {
		q.mark(hall, inside)
	}
	for _, cave := range q.draft.Caves {
		q.mark(cave, inside)
	}
	for _, room := range q.draft.Guarded {
		q.mark(room, guarded|spacious)
	}
	q.widen()
	for _, hall := range q.draft.Halls {
		q.openHall(hall)
	}
	for i, t := range q.traits {
		if t&reserved != 0 || t&spacious != 0 && t&inside != 0 && t&shielding == 0 {
			t |= open
		}
		if t&laid != 0 {
			t &^= open | reserved
		}
		q.traits[i] = t
	}
	q.propUp()
	if q.isRough() {
		q.weather()
	}
	q.fillCracks()
	q.openSlots()
	q.fillPockets()
	q.wallIn()
}

// isRough reports whether the style is one of natural rock, and not of masonry.
func (q *Quarry) isRough() bool {
	return q.cfg.Level.Style == settings.Sloped || q.cfg.Level.Style == settings.DoublySloped
}

// A profile is a depth for each cell along a wall, a floor or a ceiling.
type profile []int

// newProfile wanders from 0 to most: cell by cell in rock, and in steps some blocks long in masonry.
func (q *Quarry) newProfile(length, most int) profile {
	depths := make(profile, length)
	depth := q.Rand.IntN(most + 1)
	for at := 0; at < length; {
		run, next := q.unit*(3+q.Rand.IntN(5)), q.Rand.IntN(most+1)
		if !q.isRough() {
			run += 2 * q.unit
		}
		for i := 0; i < run && at < length; i, at = i+1, at+1 {
			depths[at] = next / q.unit * q.unit
			if q.isRough() {
				depths[at] = (depth*(run-i) + next*i + run/2) / run
			}
		}
		depth = next
	}
	return depths
}

// widen leaves room for a jump over every stand, and in a cave lets the roof and the sides wander off from the route.
func (q *Quarry) widen() {
	jump := q.cells(q.Rise + q.Body.Height + px)
	relief := physics.Fixed(q.cfg.Level.Relief)
	most := 0
	if len(q.draft.Caves) > 0 {
		most = int(int64(q.unit) * (whole + 4*relief) / whole)
	}
	// Galleries that lie over one another each get a roof of their own.
	band := 3 * jump
	roofs := make([]profile, q.grid.Rows/band+1)
	for i := range roofs {
		// Some are caverns, and some are tight.
		roofs[i] = q.newProfile(q.grid.Columns, most*[...]int{1, 2, 2, 5}[q.Rand.IntN(4)]/2)
	}
	sides := [...]profile{q.newProfile(q.grid.Rows, most*2/3), q.newProfile(q.grid.Rows, most*2/3)}
	reach := func(column, row, across, up, count int, t trait) {
		for range count {
			column, row = column+across, row+up
			// Some rock is left under every floor of a cave.
			isUnderFloor := up > 0 && t == spacious && q.is(column, row+q.unit, laid|shielding)
			if isUnderFloor || q.is(column, row, laid) || q.is(column, row, shielding) && !q.is(column, row, reserved) {
				return
			}
			q.set(column, row, t)
		}
	}
	for column := range q.grid.Columns {
		for row := range q.grid.Rows {
			if !q.is(column, row, reserved) || q.is(column, row, laid|shielding) {
				continue
			}
			if q.is(column, row, home) {
				reach(column, row, 0, 1, jump-1, spacious|jumpedIn)
			}
			if q.is(column, row, bearing) {
				reach(column, row, 0, -1, 2*q.unit, spacious)
			}
			if !q.is(column, row+1, reserved) {
				reach(column, row, 0, 1, roofs[row/band][column], spacious)
			}
			for i, across := range [...]int{-1, 1} {
				if !q.is(column+across, row, reserved) {
					reach(column, row, across, 0, q.unit/2+1+sides[i][row], spacious)
				}
			}
		}
	}
}

// openHall opens a room but for buttresses on its walls, and vaults under its ceiling.
func (q *Quarry) openHall(hall physics.Rect) {
	left, bottom := int(hall.X0/q.Cell), int(hall.Y0/q.Cell)
	columns, rows := q.cells(hall.X1)-left, q.cells(hall.Y1)-bottom
	// Walls close in on the route in a storey, which would otherwise be half empty.
	hasCeiling := !q.is(left+columns/2, bottom+rows, inside)
	depth := min(columns/4, 5*q.unit)
	if !hasCeiling {
		depth = columns * 3 / 5
	}
	depth = int(int64(depth) * physics.Fixed(q.cfg.Level.Relief) / whole)
	if q.cfg.Level.Style == settings.Platforms || hall.Y1 >= q.draft.Height {
		depth = 0
	}
	west, east, vault := q.newProfile(rows, depth), q.newProfile(rows, depth), q.newProfile(columns, min(depth, rows/3))
	if !q.isRough() {
		// A mason builds both sides alike.
		east = west
		for column := range columns / 2 {
			vault[columns-1-column] = vault[column]
		}
	}
	for row := range rows {
		for column := west[row]; column < columns-east[row]; column++ {
			if !hasCeiling || row < rows-vault[column] {
				q.set(left+column, bottom+row, spacious)
			}
		}
	}
}
