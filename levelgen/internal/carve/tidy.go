package carve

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

// openSlots raises the rock over air that has to stay, where the body would only just fit under it.
func (q *Quarry) openSlots() {
	for column := range q.grid.Columns {
		for row := 1; row < q.grid.Rows; row++ {
			if !q.is(column, row, open) || q.is(column, row-1, open) {
				continue
			}
			top := row
			for q.is(column, top, open) && top <= row+q.tall {
				top++
			}
			if top == row+q.tall && q.is(column, top, inside) && !q.is(column, top, laid|shielding) {
				q.set(column, top, open)
			}
		}
	}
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
