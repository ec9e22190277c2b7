package levelgen

import "github.com/surefoot-pcg/surefoot/challenges"

// A profile holds one height for each cell of a fixed width along the level.
type profile struct {
	cell    int64
	heights []int64
}

func (s *stage) newProfile() profile {
	cell := s.RoundUp(max(s.Span/12, 8*px))
	return profile{cell, make([]int64, s.length/cell+1)}
}

func (p *profile) cells(x0, x1 int64) []int64 {
	last := int64(len(p.heights)) - 1
	return p.heights[min(max(x0/p.cell, 0), last) : min(max(x1/p.cell, 0), last)+1]
}

func (p *profile) raise(x0, x1, y int64) {
	cells := p.cells(x0, x1)
	for i := range cells {
		cells[i] = max(cells[i], y)
	}
}

func (p *profile) raiseTo(g challenges.Ground) {
	for i := range p.heights {
		x := int64(i) * p.cell
		p.heights[i] = max(p.heights[i], g.Highest(x, min(x+p.cell, g.End().X)))
	}
}

func (p *profile) highest(x0, x1 int64) (y int64) {
	for _, h := range p.cells(x0, x1) {
		y = max(y, h)
	}
	return y
}
