package plan

// beside returns the column that is next to an area on one side.
func (a area) beside(side int) int {
	if side < 0 {
		return a.column - 1
	}
	return a.column + a.columns
}

func (g *growth) at(column, row int) *node {
	if column < 0 || column >= g.columns || row < 0 || row >= g.rows {
		return nil
	}
	return g.plots[row*g.columns+column]
}

func (g *growth) isFree(a area) bool {
	if a.column < 0 || a.row < 0 || a.column+a.columns > g.columns || a.row+a.rows > g.rows {
		return false
	}
	for i := range a.columns * a.rows {
		if g.at(a.column+i%a.columns, a.row+i/a.columns) != nil {
			return false
		}
	}
	return true
}

func (g *growth) add(n *node) {
	for i := range n.columns * n.rows {
		g.plots[(n.row+i/n.columns)*g.columns+n.column+i%n.columns] = n
	}
	g.nodes = append(g.nodes, n)
}

// bounds returns the area that holds every room.
func (g *growth) bounds() area {
	left, bottom, right, top := g.columns, g.rows, 0, 0
	for _, n := range g.nodes {
		left, bottom = min(left, n.column), min(bottom, n.row)
		right, top = max(right, n.column+n.columns), max(top, n.row+n.rows)
	}
	return area{left, bottom, right - left, top - bottom}
}

// openings lists the places for a door into a free plot. The start has only one door.
func (g *growth) openings(n *node) (ways []way) {
	if n.holds == Start && len(n.ways) > 0 {
		return nil
	}
	for row := n.row; row < n.row+n.rows; row++ {
		for _, side := range [...]int{-1, 1} {
			if g.isFree(area{n.beside(side), row, 1, 1}) && (n.holds != Start || side > 0) {
				ways = append(ways, way{row: row, side: side, lock: NoLock})
			}
		}
	}
	return ways
}

// sprout adds a room beside another, and returns nil if there is no free plot there. A stairwell is left as far from where it was entered as can be.
func (g *growth) sprout(from *node, region int, isGrand bool) *node {
	var door way
	best := int64(-1)
	for _, w := range g.openings(from) {
		worth := g.Between(0, 3)
		if from.parent != nil {
			climb := w.row - from.ways[0].row
			worth += 4 * int64(max(climb, -climb))
		}
		if worth > best {
			door, best = w, worth
		}
	}
	if best < 0 {
		return nil
	}
	return g.attach(from, door, g.shapeFor(from, door, isGrand), region)
}

// shapeFor chooses the plots of a room beyond a door. Halls and stairwells like to take turns, and a grand room has more than one plot if it can.
func (g *growth) shapeFor(from *node, door way, isGrand bool) area {
	column := from.beside(door.side)
	stairs, hall := int64(6), int64(2)
	if from.rows > 1 {
		stairs, hall = 2, 5
	}
	chosen, total := area{column, door.row, 1, 1}, hall
	if isGrand {
		total = 0
	}
	for _, shape := range [...]struct {
		area
		weight int64
	}{
		{area{min(column, column+door.side), door.row, 2, 1}, 2 * hall},
		{area{column, door.row, 1, 2}, stairs}, {area{column, door.row - 1, 1, 2}, stairs},
		{area{column, door.row, 1, 3}, stairs}, {area{column, door.row - 2, 1, 3}, stairs},
	} {
		if !g.isFree(shape.area) {
			continue
		}
		if total += shape.weight; g.Between(1, total) <= shape.weight {
			chosen = shape.area
		}
	}
	return chosen
}

func (g *growth) attach(from *node, door way, a area, region int) *node {
	n := &node{area: a, parent: from, depth: from.depth + 1, region: region, ways: []way{{door.row, -door.side, from, door.lock}}}
	from.ways = append(from.ways, way{door.row, door.side, n, NoLock})
	g.add(n)
	return n
}
