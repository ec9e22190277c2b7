package tiles

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
)

// longestStrip keeps a polygon well under the limit on a shape's points.
const longestStrip = 1024

// A span is unbroken solid in one column. Its heights are in half cells, at the left side and the right.
type span struct{ bottom, top [2]int }

func (t Tile) span(row int) span {
	left, right := int(t.Left), int(t.Right)
	if t.Hangs {
		top := 2*row + 2
		return span{[2]int{top - left, top - right}, [2]int{top, top}}
	}
	bottom := 2 * row
	return span{[2]int{bottom, bottom}, [2]int{bottom + left, bottom + right}}
}

// A strip is spans in neighbouring columns that make one polygon.
type strip struct {
	column   int
	material uint8
	spans    []span
}

// Shapes returns solids that cover just what the tiles do. Where two of one material meet, the seam is upright,
// so none has a floor or a ceiling that is buried in another. Each is numbered after its look.
func (g *Grid) Shapes() []level.Shape {
	var strips []*strip
	var open, next []*strip
	for column := range g.Columns {
		for row := 0; row < g.Rows; {
			s, material, rows := g.spanFrom(column, row)
			row += max(rows, 1)
			if rows == 0 {
				continue
			}
			joined := takeNeighbour(open, s, material)
			if joined == nil {
				joined = &strip{column: column, material: material}
				strips = append(strips, joined)
			}
			joined.spans = append(joined.spans, s)
			next = append(next, joined)
		}
		open, next = next, open[:0]
	}
	slices.SortStableFunc(strips, func(a, b *strip) int { return cmp.Compare(a.material, b.material) })
	shapes := make([]level.Shape, len(strips))
	numbers := map[string]int{}
	for i, s := range strips {
		m := g.Materials[s.material]
		numbers[m.Look]++
		shapes[i] = level.Shape{
			ID: m.Look + "-" + strconv.Itoa(numbers[m.Look]), Kind: level.Solid, Look: m.Look, Ceiling: m.Ceiling,
			Points: outline(s.spans, s.column, g.Size),
		}
	}
	return shapes
}

// spanFrom returns the span that begins in a cell, and how many rows it has.
func (g *Grid) spanFrom(column, row int) (s span, material uint8, rows int) {
	first := g.At(column, row)
	if first.Tile == Empty {
		return span{}, 0, 0
	}
	s = first.span(row)
	for rows = 1; s.top == [2]int{2 * (row + rows), 2 * (row + rows)}; rows++ {
		above := g.At(column, row+rows)
		if above.Tile == Empty || above.Hangs || above.Material != first.Material {
			break
		}
		s.top = above.span(row + rows).top
	}
	return s, first.Material, rows
}

// takeNeighbour removes from the strips one that a span can carry on, and returns it.
func takeNeighbour(strips []*strip, s span, material uint8) *strip {
	for i, candidate := range strips {
		if candidate == nil || candidate.material != material || len(candidate.spans) == longestStrip {
			continue
		}
		last := candidate.spans[len(candidate.spans)-1]
		if min(last.top[1], s.top[0]) > max(last.bottom[1], s.bottom[0]) {
			strips[i] = nil
			return candidate
		}
	}
	return nil
}

// A corner is a column's side and a height in half cells.
type corner struct{ x, y int }

// outline goes round the spans anticlockwise, with no point where it runs straight.
func outline(spans []span, column int, size float64) []level.Point {
	corners := make([]corner, 0, 16)
	add := func(c corner) {
		n := len(corners)
		switch {
		case n > 0 && c == corners[n-1]:
		case n > 1 && isStraight(corners[n-2], corners[n-1], c):
			corners[n-1] = c
		default:
			corners = append(corners, c)
		}
	}
	for i, s := range spans {
		add(corner{column + i, s.bottom[0]})
		add(corner{column + i + 1, s.bottom[1]})
	}
	for i, s := range slices.Backward(spans) {
		add(corner{column + i + 1, s.top[1]})
		add(corner{column + i, s.top[0]})
	}
	if corners[0] == corners[len(corners)-1] {
		corners = corners[:len(corners)-1]
	}
	points := make([]level.Point, len(corners))
	for i, c := range corners {
		points[i] = level.Point{X: float64(c.x) * size, Y: float64(c.y) * size / 2}
	}
	return points
}

func isStraight(a, b, c corner) bool { return (b.x-a.x)*(c.y-b.y) == (b.y-a.y)*(c.x-b.x) }
