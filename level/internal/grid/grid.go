// Package grid joins equal tiles into rectangles.
package grid

// A Block is a rectangle of equal tiles: columns X0 up to but not including X1, and rows likewise.
type Block struct {
	X0, Y0, X1, Y1 int
	// Class says which tiles are equal.
	Class int
}

// A Join says in which directions equal tiles become one block.
type Join uint8

// The directions.
const (
	Across Join = 1 << iota
	Down
)

// A Joiner collects tiles in reading order. Its zero value is ready.
type Joiner struct {
	// Blocks are in the reading order of their top left corners.
	Blocks []Block
	// above and current index the blocks that end on the last row and on this one, from left to right.
	above, current []int
	next, row      int
}

// Add takes a whole run of equal tiles, from x0 up to but not including x1.
func (j *Joiner) Add(x0, x1, y, class int, join Join) {
	if y != j.row {
		j.above, j.current, j.next, j.row = j.current, j.above[:0], 0, y
	}
	step := x1 - x0
	if join&Across == 0 {
		step = 1
	}
	for x := x0; x < x1; x += step {
		j.add(Block{x, y, x + step, y + 1, class}, join)
	}
}

func (j *Joiner) add(b Block, join Join) {
	for j.next < len(j.above) && j.Blocks[j.above[j.next]].X0 < b.X0 {
		j.next++
	}
	if join&Down != 0 && j.next < len(j.above) {
		index := j.above[j.next]
		a := &j.Blocks[index]
		if a.X0 == b.X0 && a.X1 == b.X1 && a.Y1 == b.Y0 && a.Class == b.Class {
			a.Y1 = b.Y1
			j.current = append(j.current, index)
			return
		}
	}
	j.current = append(j.current, len(j.Blocks))
	j.Blocks = append(j.Blocks, b)
}
