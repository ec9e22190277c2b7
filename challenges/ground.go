package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// Void is the height of the ground in a pit that has no bottom.
const Void = -1 << 36

// Ground is the top of the terrain from left to right. Two points with one x make a cliff.
type Ground []physics.Vec

// End returns the last point.
func (g Ground) End() physics.Vec { return g[len(g)-1] }

// To returns the ground carried on to x at a slope.
func (g Ground) To(x, slope int64) Ground {
	end := g.End()
	if x <= end.X {
		return g
	}
	return g.Through(physics.Vec{X: x, Y: end.Y + (x-end.X)*slope/fine})
}

// Cliff returns the ground carried straight up or down to y.
func (g Ground) Cliff(y int64) Ground { return g.Through(physics.Vec{X: g.End().X, Y: y}) }

// Through returns the ground carried on through the points, with no vertex where it runs straight.
func (g Ground) Through(points ...physics.Vec) Ground {
	for _, p := range points {
		n := len(g)
		switch {
		case n > 0 && p == g[n-1]:
		case n > 1 && g[n-2].X < g[n-1].X && g[n-1].X < p.X && slopeOf(g[n-2], g[n-1]) == slopeOf(g[n-1], p):
			g[n-1] = p
		default:
			g = append(g, p)
		}
	}
	return g
}

func slopeOf(a, b physics.Vec) int64 { return (b.Y - a.Y) * fine / (b.X - a.X) }

// side returns the index of the point that ends the side over x. At a vertex that is the side to its left.
func (g Ground) side(x int64) int {
	low, high := 1, len(g)-1
	for low < high {
		middle := (low + high) >> 1
		if g[middle].X < x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Slope returns the slope at x.
func (g Ground) Slope(x int64) int64 { return g.slopeOfSide(g.side(x)) }

func (g Ground) slopeOfSide(i int) int64 {
	if g[i-1].X < g[i].X {
		return slopeOf(g[i-1], g[i])
	}
	return 0
}

// At returns the height at x.
func (g Ground) At(x int64) int64 { return g.onSide(g.side(x), x) }

func (g Ground) onSide(i int, x int64) int64 { return g[i].Y + (x-g[i].X)*g.slopeOfSide(i)/fine }

// Highest returns the greatest height from x0 to x1.
func (g Ground) Highest(x0, x1 int64) int64 {
	first := g.side(x0)
	y := max(g.onSide(first, x0), g.At(x1))
	for i := first; i < len(g) && g[i].X < x1; i++ {
		y = max(y, g[i].Y)
	}
	return y
}

// Lowest returns the least height from x0 to x1.
func (g Ground) Lowest(x0, x1 int64) int64 {
	first := g.side(x0 + 1)
	y := min(g.onSide(first, x0), g.At(x1))
	for i := first; i < len(g) && g[i].X < x1; i++ {
		y = min(y, g[i].Y)
	}
	return y
}

// part returns a copy of the ground from x0 to x1.
func (g Ground) part(x0, x1 int64) Ground {
	part := append(make(Ground, 0, 8), physics.Vec{X: x0, Y: g.At(x0)})
	for i := g.side(x0); i < len(g) && g[i].X < x1; i++ {
		part = part.Through(g[i])
	}
	return part.Through(physics.Vec{X: x1, Y: g.At(x1)})
}

// Moved returns a copy of the ground, moved by an offset.
func (g Ground) Moved(by physics.Vec) Ground {
	moved := make(Ground, len(g))
	for i, p := range g {
		moved[i] = (physics.Vec{X: p.X + by.X, Y: p.Y + by.Y})
		if p.Y == Void {
			moved[i].Y = Void
		}
	}
	return moved
}

// MostPoints keeps a shape well under the limit on its points.
const MostPoints = 4096

// Stretches returns the runs of ground between bottomless pits, cutting any that is very long.
func (g Ground) Stretches() []Ground {
	var runs []Ground
	first := 0
	for i := 0; i <= len(g); i++ {
		if i == len(g) || g[i].Y == Void {
			if i > first+1 {
				runs = append(runs, g[first:i])
			}
			first = i + 1
		} else if i-first >= MostPoints && g[i-1].X < g[i].X && i+1 < len(g) && g[i].X < g[i+1].X {
			runs = append(runs, g[first:i+1])
			first = i
		}
	}
	return runs
}
