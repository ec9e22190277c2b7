package tiles

import (
	"cmp"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// MostCells is the largest grid that is made.
const MostCells = 1 << 24

// Of returns the grid of a level that has a tile size, and which of its shapes the grid holds. A solid that
// moves, or has been edited off the grid, is left out. The grid is nil if the level has no tile size, or too many cells.
func Of(l *level.Level) (g *Grid, holds []bool) {
	holds = make([]bool, len(l.Shapes))
	if l.TileSize <= 0 {
		return nil, holds
	}
	size := float64(l.TileSize)
	columns, rows := math.Ceil(l.Width/size), math.Ceil(l.Height/size)
	if columns*rows > MostCells {
		return nil, holds
	}
	g = New(size, int(columns), int(rows))
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Solid && s.Motion == nil {
			holds[i] = g.Paint(s.Points, Material{s.Look, s.Ceiling})
		}
	}
	return g, holds
}

// A crossing is where a side of a polygon passes through a column, in half cells.
type crossing struct {
	column int
	y      [2]int
}

// A stroke is a tile for a cell.
type stroke struct {
	column, row int
	Tile
}

// Paint adds a polygon to the grid. It returns false, and adds nothing, unless the polygon is just some tiles
// of the grid, each in a cell that it then fills or has to itself.
func (g *Grid) Paint(points []level.Point, m Material) bool {
	crossings, ok := g.crossings(points)
	if !ok || len(points) < 3 || len(crossings) == 0 {
		return false
	}
	slices.SortFunc(crossings, func(a, b crossing) int {
		return cmp.Or(cmp.Compare(a.column, b.column), cmp.Compare(a.y[0]+a.y[1], b.y[0]+b.y[1]))
	})
	var strokes []stroke
	for pair := range slices.Chunk(crossings, 2) {
		column, s := pair[0].column, span{pair[0].y, pair[1].y}
		for row := min(s.bottom[0], s.bottom[1]) / 2; 2*row < max(s.top[0], s.top[1]); row++ {
			tile, ok := s.tileIn(row)
			was := g.At(column, row).Tile
			isShared := len(strokes) > 0 && strokes[len(strokes)-1].column == column && strokes[len(strokes)-1].row == row
			if !ok || isShared || was != Empty && was != tile && was != Full && tile != Full {
				return false
			}
			strokes = append(strokes, stroke{column, row, tile})
		}
	}
	material, ok := g.Material(m)
	if !ok {
		return false
	}
	for _, s := range strokes {
		if s.Tile == Full || g.At(s.column, s.row).Tile != Full {
			g.Set(s.column, s.row, Cell{s.Tile, material})
		}
	}
	return true
}

// crossings returns false if a corner is off the grid, or a side is not one that tiles have.
func (g *Grid) crossings(points []level.Point) ([]crossing, bool) {
	var crossings []crossing
	for i := range points {
		a, isOn := g.cornerAt(points[i])
		b, isOnToo := g.cornerAt(points[(i+1)%len(points)])
		if !isOn || !isOnToo {
			return nil, false
		}
		if a.x == b.x {
			continue
		}
		if a.x > b.x {
			a, b = b, a
		}
		climb := (b.y - a.y) / (b.x - a.x)
		if climb*(b.x-a.x) != b.y-a.y || climb < -2 || climb > 2 {
			return nil, false
		}
		for x, y := a.x, a.y; x < b.x; x, y = x+1, y+climb {
			crossings = append(crossings, crossing{x, [2]int{y, y + climb}})
		}
	}
	return crossings, true
}

func (g *Grid) cornerAt(p level.Point) (corner, bool) {
	x, y := p.X/g.Size, 2*p.Y/g.Size
	isInside := x >= 0 && x <= float64(g.Columns) && y >= 0 && y <= float64(2*g.Rows)
	if !isInside || x != math.Trunc(x) || y != math.Trunc(y) {
		return corner{}, false
	}
	return corner{int(x), int(y)}, true
}

// tileIn returns the part of a span that is in a row, or false if that is no tile.
func (s span) tileIn(row int) (Tile, bool) {
	low, high := 2*row, 2*row+2
	reachesBottom := max(s.bottom[0], s.bottom[1]) <= low
	reachesTop := min(s.top[0], s.top[1]) >= high
	isInRow := func(y [2]int) bool { return min(y[0], y[1]) >= low && max(y[0], y[1]) <= high }
	switch {
	case reachesBottom && reachesTop:
		return Full, true
	case reachesBottom && isInRow(s.top):
		return Tile{Left: uint8(s.top[0] - low), Right: uint8(s.top[1] - low)}, true
	case reachesTop && isInRow(s.bottom):
		return Tile{uint8(high - s.bottom[0]), uint8(high - s.bottom[1]), true}, true
	}
	return Empty, false
}
