package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// A skyline holds one height for each cell of a fixed width along the level.
type skyline struct {
	cell    int64
	heights []int64
}

func newSkyline(s *space.Space) skyline {
	cell := s.RoundUp(max(s.Span/12, 8*px))
	return skyline{cell, make([]int64, s.Length/cell+1)}
}

func (m *skyline) cells(x0, x1 int64) []int64 {
	last := int64(len(m.heights)) - 1
	from := min(max(x0/m.cell, 0), last)
	to := min(max(x1/m.cell, 0), last)
	return m.heights[from : to+1]
}

// Raise makes the heights from x0 to x1 at least y.
func (m *skyline) Raise(x0, x1, y int64) {
	cells := m.cells(x0, x1)
	for i := range cells {
		cells[i] = max(cells[i], y)
	}
}

// RaiseTo makes each height at least that of the ground there.
func (m *skyline) RaiseTo(g challenges.Ground) {
	for i := range m.heights {
		x := int64(i) * m.cell
		m.heights[i] = max(m.heights[i], g.Highest(x, min(x+m.cell, g.End().X)))
	}
}

// Highest returns the greatest height from x0 to x1.
func (m *skyline) Highest(x0, x1 int64) (y int64) {
	for _, h := range m.cells(x0, x1) {
		y = max(y, h)
	}
	return y
}
