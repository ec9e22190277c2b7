package carve

// A stray is a cautious player, who moves a cell at a time and makes only easy jumps. Where a stray can get back to the route, so can anyone.
// Its place is the cell at the bottom left of its body.
type stray struct {
	*Quarry
	// spans holds how many cells it can move across at each height of a jump, and top is that of a full jump.
	spans []int
	top   int
	// isSafe marks the places from which it is known to get back.
	isSafe []bool
}

// Close fills the hollows that a stray player could fall into and not leave. If one is in the route's own air, it returns that room and false.
func (q *Quarry) Close() (room int, ok bool) {
	s := &stray{Quarry: q, top: q.cells(q.Rise), isSafe: make([]bool, len(q.traits))}
	for rows := int64(0); rows*q.Cell <= q.Step; rows++ {
		s.spans = append(s.spans, max(int(q.EasyReach(rows*q.Cell)/q.Cell), 1))
	}
	for {
		lost := s.findLost()
		if len(lost) == 0 {
			return 0, true
		}
		filled := false
		for _, place := range lost {
			for column := place[0]; column < place[0]+q.wide; column++ {
				if q.isFree(column, place[1]) && !q.is(column, place[1]-1, open) {
					q.clear(column, place[1], open)
					filled = true
				}
			}
		}
		if !filled {
			return q.roomAt(lost[0][0], lost[0][1]), false
		}
		q.fillCracks()
		clear(s.isSafe)
	}
}

// findLost returns the places to stand from which a stray cannot get back.
func (s *stray) findLost() (lost [][2]int) {
	for column := range s.grid.Columns {
		for row := range s.grid.Rows {
			if !s.is(column, row, open) || !s.stands(column, row) || !s.fits(column, row) {
				continue
			}
			if s.is(column, row, home) || s.is(column+s.wide-1, row, home) {
				s.isSafe[column*s.grid.Rows+row] = true
			} else {
				lost = append(lost, [2]int{column, row})
			}
		}
	}
	// Each pass goes the other way, so that safety spreads along a floor in one.
	for known := -1; known != len(lost); {
		known = len(lost)
		kept := make([][2]int, 0, known)
		for i := known - 1; i >= 0; i-- {
			if column, row := lost[i][0], lost[i][1]; s.getsBack(column, row) {
				s.isSafe[column*s.grid.Rows+row] = true
			} else {
				kept = append(kept, lost[i])
			}
		}
		lost = kept
	}
	return lost
}

// fits reports whether the body is in open air, and alive.
func (s *stray) fits(column, row int) bool {
	for across := range s.wide {
		for up := range s.tall {
			isSky := row+up >= s.grid.Rows && s.grid.Holds(column+across, 0)
			if !isSky && !s.is(column+across, row+up, open) || s.is(column+across, row+up, deadly) {
				return false
			}
		}
	}
	return true
}

func (s *stray) stands(column, row int) bool {
	for across := range s.wide {
		if !s.is(column+across, row-1, open) || s.is(column+across, row-1, bearing) {
			return true
		}
	}
	return false
}

// landsSafely reports whether a fall from a place ends on a safe one.
func (s *stray) landsSafely(column, row int) bool {
	for ; s.fits(column, row); row-- {
		if s.stands(column, row) {
			return row < s.grid.Rows && s.isSafe[column*s.grid.Rows+row]
		}
	}
	return false
}

// getsBack reports whether one step, fall or jump leads to a safe place.
func (s *stray) getsBack(column, row int) bool {
	room := 0
	for room < s.top && s.fits(column, row+room+1) {
		room++
	}
	for up, span := range s.spans[:min(room+1, len(s.spans))] {
		// It takes a perfect jump to get into an opening that is only as tall as the body.
		spare := min(up, s.cells(s.Body.Height+2*px)-s.tall)
		isRoomy := func(column int) bool { return s.fits(column, row+up) && s.fits(column, row+up+spare) }
		if up == 0 {
			span = 1
		} else if room < s.top {
			// A ceiling cuts the jump short.
			span = min(span, s.wide+s.unit)
		}
		for _, side := range [...]int{-1, 1} {
			for across := 0; across <= span && isRoomy(column+side*across); across++ {
				if s.landsSafely(column+side*across, row+up) {
					return true
				}
			}
		}
	}
	return false
}
