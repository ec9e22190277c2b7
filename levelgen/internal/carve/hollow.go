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
	q.fillPockets()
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
		roofs[i] = q.newProfile(q.grid.Columns, most)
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
	for row := range rows {
		for column := west[row]; column < columns-east[row]; column++ {
			if !hasCeiling || row < rows-vault[column] {
				q.set(left+column, bottom+row, spacious)
			}
		}
	}
}

// propUp gives each piece of ground that hangs in the air a keel, which narrows downward, and ties it to a wall that is near.
func (q *Quarry) propUp() {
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
			for row := top; row > top-2*q.unit; row-- {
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

// weather wears away rock that sticks out, and fills notches, so that a cave's outline is round.
func (q *Quarry) weather() {
	var changes [][2]int
	for range 2 {
		changes = changes[:0]
		for column := range q.grid.Columns {
			for row := range q.grid.Rows {
				if !q.is(column, row, inside) || q.is(column, row, laid|reserved|shielding|guarded) {
					continue
				}
				air := 0
				for i := range 9 {
					if q.is(column+i%3-1, row+i/3-1, open) {
						air++
					}
				}
				if isOpen := q.is(column, row, open); isOpen && air < 5 || !isOpen && air > 5 {
					changes = append(changes, [2]int{column, row})
				}
			}
		}
		for _, cell := range changes {
			q.traits[cell[0]*q.grid.Rows+cell[1]] ^= open
		}
	}
}

// fillCracks fills the free air that the body could not stand in with a cell to spare.
func (q *Quarry) fillCracks() {
	columns, rows := q.wide+1, q.tall+1
	// runs counts the open cells from each one up, and streak the columns in a row that have enough.
	runs := make([]int, len(q.traits))
	for i := len(runs) - 1; i >= 0; i-- {
		if q.traits[i]&open == 0 {
			continue
		}
		if runs[i] = 1; (i+1)%q.grid.Rows > 0 {
			runs[i] += runs[i+1]
		} else {
			runs[i] = rows
		}
	}
	for row := range q.grid.Rows {
		streak := 0
		for column := range q.grid.Columns {
			if streak++; runs[column*q.grid.Rows+row] < rows {
				streak = 0
			}
			switch {
			case streak == columns:
				q.mark(q.box(column-columns+1, row, columns, rows), visited)
			case streak > columns:
				q.mark(q.box(column, row, 1, rows), visited)
			}
		}
	}
	q.keepVisited()
}

// fillPockets fills the air that is cut off from the route.
func (q *Quarry) fillPockets() {
	var waiting [][2]int
	visit := func(column, row int) {
		if q.is(column, row, open) && !q.is(column, row, visited) {
			q.set(column, row, visited)
			waiting = append(waiting, [2]int{column, row})
		}
	}
	for i, t := range q.traits {
		if t&reserved != 0 {
			visit(i/q.grid.Rows, i%q.grid.Rows)
		}
	}
	for len(waiting) > 0 {
		column, row := waiting[len(waiting)-1][0], waiting[len(waiting)-1][1]
		waiting = waiting[:len(waiting)-1]
		visit(column-1, row)
		visit(column+1, row)
		visit(column, row-1)
		visit(column, row+1)
	}
	q.keepVisited()
}

// keepVisited fills the free air that is not marked, and takes the marks off.
func (q *Quarry) keepVisited() {
	for i, t := range q.traits {
		if t&(visited|reserved|guarded) == 0 {
			t &^= open
		}
		q.traits[i] = t &^ visited
	}
}
