package diagnosis

import (
	"iter"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A grid cuts a rectangle of positions into cells, which are numbered row by row from the bottom left.
type grid struct {
	origin, size  physics.Vec
	columns, rows int64
	// wrap is the world's.
	wrap physics.Vec
}

// mostCells bounds the time and the memory. A level that would need more gets larger cells.
const mostCells = 2_000_000

// newGrid covers a rectangle with cells of about a size.
func newGrid(over physics.Rect, size, wrap physics.Vec) grid {
	width := over.X1 - over.X0 + 1
	height := over.Y1 - over.Y0 + 1
	for (width/size.X+1)*(height/size.Y+1) > mostCells {
		size.X += size.X / 8
		size.Y += size.Y / 8
	}
	g := grid{origin: physics.Vec{X: over.X0, Y: over.Y0}, columns: width/size.X + 1, rows: height/size.Y + 1, wrap: wrap}
	// The cells must fill the rectangle exactly, in case it wraps.
	g.size = physics.Vec{X: (width + g.columns - 1) / g.columns, Y: (height + g.rows - 1) / g.rows}
	return g
}

func (g *grid) bounds() physics.Rect {
	return physics.Rect{X0: g.origin.X, Y0: g.origin.Y, X1: g.origin.X + g.columns*g.size.X - 1, Y1: g.origin.Y + g.rows*g.size.Y - 1}
}

func (g *grid) middleOf(cell int32) physics.Vec {
	column := int64(cell) % g.columns
	row := int64(cell) / g.columns
	return physics.Vec{X: g.origin.X + column*g.size.X + g.size.X/2, Y: g.origin.Y + row*g.size.Y + g.size.Y/2}
}

// cellAround returns the rectangle of the cell that has a point for its middle.
func (g *grid) cellAround(middle physics.Vec) physics.Rect {
	x0 := middle.X - g.size.X/2
	y0 := middle.Y - g.size.Y/2
	return physics.Rect{X0: x0, Y0: y0, X1: x0 + g.size.X - 1, Y1: y0 + g.size.Y - 1}
}

// cellsIn yields the cells that meet a rectangle.
func (g *grid) cellsIn(r physics.Rect) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if r.X0 > r.X1 || r.Y0 > r.Y1 || !r.Meets(g.bounds()) {
			return
		}
		left := max(r.X0-g.origin.X, 0) / g.size.X
		right := min((r.X1-g.origin.X)/g.size.X, g.columns-1)
		bottom := max(r.Y0-g.origin.Y, 0) / g.size.Y
		top := min((r.Y1-g.origin.Y)/g.size.Y, g.rows-1)
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				if !yield(int32(row*g.columns + column)) {
					return
				}
			}
		}
	}
}

// strips yields the first and the last x of each column's part of a range.
func (g *grid) strips(x0, x1 int64) iter.Seq2[int64, int64] {
	return func(yield func(int64, int64) bool) {
		all := g.bounds()
		last := min(x1, all.X1)
		for x := max(x0, all.X0); x <= last; {
			next := x - (x-all.X0)%g.size.X + g.size.X
			if !yield(x, min(next-1, last)) {
				return
			}
			x = next
		}
	}
}

// A side is one of the four directions, in cells.
type side struct{ across, up int64 }

var (
	leftward  = side{across: -1}
	rightward = side{across: 1}
	upward    = side{up: 1}
	downward  = side{up: -1}
	sides     = [...]side{leftward, rightward, upward, downward}
)

// outside stands for a cell beyond the grid.
const outside = -1

// neighbours returns the cell on each of the sides.
func (g *grid) neighbours(cell int32) [len(sides)]int32 {
	columns := int32(g.columns)
	cells := int32(g.columns * g.rows)
	wrapped := func(to int32, wrap int64) int32 {
		if wrap == 0 {
			return outside
		}
		return to
	}
	left, right, above, below := cell-1, cell+1, cell+columns, cell-columns
	column := cell % columns
	if column == 0 {
		left = wrapped(left+columns, g.wrap.X)
	}
	if column == columns-1 {
		right = wrapped(right-columns, g.wrap.X)
	}
	if above >= cells {
		above = wrapped(above-cells, g.wrap.Y)
	}
	if below < 0 {
		below = wrapped(below+cells, g.wrap.Y)
	}
	return [...]int32{left, right, above, below}
}
