package picture

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// A tiling is the part of a level's terrain that lies on a grid.
type tiling struct {
	*tiles.Grid
	// origin is the bottom left corner of the grid, in the level.
	origin point
	// holds says which of the level's shapes are in the grid.
	holds []bool
	// look is that of most of the cells, or the one that suits a level whose solids have none.
	look string
	// depths holds how many cells each is from the air, by columns, up to deepest.
	depths []uint8
}

const (
	// mostCells is more than a picture can show one by one.
	mostCells = 1 << 20
	deepest   = 4
)

// tilingOf returns nil for a level that is not mostly made of square tiles. A hand-made one has its editor's grid.
func tilingOf(l *level.Level) *tiling {
	size, origin := float64(l.TileSize), point{}
	if s := &l.Source; size == 0 && s.TileWidth == s.TileHeight && s.TileWidth <= level.MaxTileSize {
		size = s.TileWidth
		origin = pt(-math.Mod(s.Left, size), math.Mod(s.Bottom, size))
		origin = pt(origin.X-size*math.Ceil(origin.X/size), origin.Y-size*math.Ceil(origin.Y/size))
	}
	if size < 1 || size != math.Trunc(size) || l.Width*l.Height > mostCells*size*size {
		return nil
	}
	aligned := level.Level{TileSize: int(size), Width: l.Width - origin.X, Height: l.Height - origin.Y, Shapes: slices.Clone(l.Shapes)}
	for i := range aligned.Shapes {
		aligned.Shapes[i].Points = moved(l.Shapes[i].Points, pt(-origin.X, -origin.Y))
	}
	t := &tiling{origin: origin}
	t.Grid, t.holds = tiles.Of(&aligned)
	lead := 0.0
	for i := range l.Shapes {
		if s := &l.Shapes[i]; t.holds[i] {
			lead += math.Abs(area(s.Points))
		} else if isTerrain(s) {
			lead -= math.Abs(area(s.Points))
		}
	}
	if lead <= 0 {
		return nil
	}
	t.sound()
	t.look = t.commonestLook()
	return t
}

// each visits the cells that are not empty.
func (t *tiling) each(visit func(column, row int, c tiles.Cell)) {
	for column := range t.Columns {
		for row := range t.Rows {
			if c := t.At(column, row); c.Tile != tiles.Empty {
				visit(column, row, c)
			}
		}
	}
}

// eachIn visits the cells that a rectangle reaches into.
func (t *tiling) eachIn(r rect, visit func(column, row int)) {
	span := func(from, to, origin float64, cells int) (int, int) {
		return max(int((from-origin)/t.Size), 0), min(int(math.Ceil((to-origin)/t.Size)), cells)
	}
	left, right := span(r.X0, r.X1, t.origin.X, t.Columns)
	bottom, top := span(r.Y0, r.Y1, t.origin.Y, t.Rows)
	for column := left; column < right; column++ {
		for row := bottom; row < top; row++ {
			visit(column, row)
		}
	}
}

// near returns the cell that is nearest to a place, so that terrain goes on past the level's edges.
func (t *tiling) near(column, row int) tiles.Cell {
	return t.At(clamp(column, 0, t.Columns-1), clamp(row, 0, t.Rows-1))
}

func (t *tiling) cell(column, row int) rect {
	x, y := t.origin.X+float64(column)*t.Size, t.origin.Y+float64(row)*t.Size
	return box(x, y, x+t.Size, y+t.Size)
}

func (t *tiling) depth(column, row int) uint8 {
	return t.depths[clamp(column, 0, t.Columns-1)*t.Rows+clamp(row, 0, t.Rows-1)]
}

// sound finds the depths. A sloped tile has none, as the air has.
func (t *tiling) sound() {
	t.depths = make([]uint8, t.Columns*t.Rows)
	for depth := range uint8(deepest) {
		t.each(func(column, row int, c tiles.Cell) {
			least := uint8(deepest)
			for i := range 9 {
				// Every other step leaves out the corners, which rounds off the dark heart of a mass.
				if depth%2 == 1 || i%2 == 1 || i == 4 {
					least = min(least, t.depth(column+i%3-1, row+i/3-1))
				}
			}
			if c.Tile == tiles.Full && least >= depth {
				t.depths[column*t.Rows+row] = depth + 1
			}
		})
	}
}

// commonestLook takes a level with no looks for a meadow if it is open to the sky, and otherwise
// for a cave if it has slopes, or for a building.
func (t *tiling) commonestLook() string {
	counts := map[string]int{}
	roofed, sloped := 0, false
	t.each(func(_, row int, c tiles.Cell) {
		counts[t.Materials[c.Material].Look]++
		sloped = sloped || c.IsSloped()
		if row == t.Rows-1 {
			roofed++
		}
	})
	counts["ground"] += counts["island"]
	best := slices.MaxFunc([]string{"ground", "brick", "rock"}, func(a, b string) int { return counts[a] - counts[b] })
	switch {
	case counts[best] > 0:
		return best
	case 2*roofed < t.Columns && t.Rows < 2*t.Columns:
		return "ground"
	case sloped:
		return "rock"
	}
	return "brick"
}

// A rim is a straight piece of the terrain's surface, within one cell, with the solid on its left.
type rim struct{ from, to point }

func (r rim) isFloor() bool   { return r.to.X < r.from.X }
func (r rim) isCeiling() bool { return r.to.X > r.from.X }

// rims returns the parts of a tile's outline that are open to the air.
func (t *tiling) rims(column, row int) []rim {
	tile, r := t.At(column, row).Tile, t.cell(column, row)
	var rims []rim
	add := func(x0, y0, x1, y1 float64) { rims = append(rims, rim{spot(r, x0, y0/2), spot(r, x1, y1/2)}) }
	leftLow, leftHigh := sideOf(tile, tile.Left)
	rightLow, rightHigh := sideOf(tile, tile.Right)
	above, below := t.near(column, row+1).Tile, t.near(column, row-1).Tile
	if min(leftHigh, rightHigh) < 2 || above == tiles.Empty || above.Hangs {
		add(1, rightHigh, 0, leftHigh)
	}
	if max(leftLow, rightLow) > 0 || below != tiles.Full && !below.Hangs {
		add(0, leftLow, 1, rightLow)
	}
	// The sides are open in halves of a cell.
	isOpen := func(low, high float64, beside tiles.Tile, thickness uint8, half float64) bool {
		besideLow, besideHigh := sideOf(beside, thickness)
		return low <= half && half < high && (half < besideLow || half >= besideHigh)
	}
	left, right := t.near(column-1, row).Tile, t.near(column+1, row).Tile
	for half := 0.0; half < 2; half++ {
		if column > 0 && isOpen(leftLow, leftHigh, left, left.Right, half) {
			add(0, half+1, 0, half)
		}
		if column+1 < t.Columns && isOpen(rightLow, rightHigh, right, right.Left, half) {
			add(1, half, 1, half+1)
		}
	}
	return rims
}

// sideOf returns the heights between which a tile is solid, in half cells, at a side of some thickness.
func sideOf(tile tiles.Tile, thickness uint8) (low, high float64) {
	if tile.Hangs {
		return 2 - float64(thickness), 2
	}
	return 0, float64(thickness)
}

// chance returns a number from 0 up to 1 that is always the same for a cell and a purpose, and looks random.
func chance(column, row, purpose int) float64 {
	h := uint32(column*73_856_093 ^ row*19_349_663 ^ purpose*83_492_791) //nolint:gosec // a hash
	for range 2 {
		h = (h ^ h>>15) * 0x2c1b3c6d
	}
	return float64((h^h>>16)%4096) / 4096
}
