package picture

import (
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// An axis numbers positions as the level's maker would: the number n is at zero + n*unit.
type axis struct{ zero, unit float64 }

// axesOf counts in the editor's tiles, as [level.Source.Locate] does, if the
// level has one grid, and otherwise in the level's own pixels.
func axesOf(s *level.Source) (x, y axis) {
	if !hasOneGrid(s) {
		return axis{0, 1}, axis{0, 1}
	}
	middle := 0.5
	if s.Format == "text" {
		middle-- // text counts from 1
	}
	x = axis{middle*s.TileWidth - s.Left, s.TileWidth}
	y = axis{s.Bottom - middle*s.TileHeight, -s.TileHeight}
	return x, y
}

func hasOneGrid(s *level.Source) bool {
	if s.Format == "" || s.Format == "generated" || len(s.Rooms) > 0 {
		return false
	}
	isSize := func(v float64) bool { return 1 <= v && v <= level.MaxSize }
	isPlace := func(v float64) bool { return math.Abs(v) <= level.MaxSize }
	return isSize(s.TileWidth) && isSize(s.TileHeight) && isPlace(s.Left) && isPlace(s.Bottom)
}

func (a axis) position(n float64) float64 { return a.zero + n*a.unit }

// graduations returns the round numbers between two positions, at least apart from each other.
func (a axis) graduations(from, to, apart float64) []float64 {
	// The step goes 1, 2, 5, 10, 20, 50, and so on.
	factors := [...]float64{2, 2.5, 2}
	step := 1.0
	for i := 0; step*math.Abs(a.unit) < apart; i++ {
		step *= factors[i%len(factors)]
	}
	from, to = (from-a.zero)/a.unit, (to-a.zero)/a.unit
	var numbers []float64
	for n := int(math.Ceil(min(from, to) / step)); float64(n)*step <= max(from, to); n++ {
		numbers = append(numbers, float64(n)*step)
	}
	return numbers
}

// drawRulers marks x under the panel and y to its left.
func (c *chart) drawRulers(v *panel) {
	x, y := axesOf(&c.file.Level.Source)
	var ticks []path
	for _, n := range x.graduations(v.view.X0, v.view.X1, 100/c.scale) {
		at := pt(v.project(pt(x.position(n), 0)).X, v.frame.Y1)
		ticks = append(ticks, path{at, pt(at.X, at.Y+4)})
		c.page.write(number(n), smallFont, slate, pt(at.X, at.Y+17), centred)
	}
	for _, n := range y.graduations(v.view.Y0, v.view.Y1, 70/c.scale) {
		at := pt(v.frame.X0, v.project(pt(0, y.position(n))).Y)
		ticks = append(ticks, path{at, pt(at.X-4, at.Y)})
		c.page.write(number(n), smallFont, slate, pt(at.X-8, at.Y+4), flushRight)
	}
	c.page.stroke(faint(slate, 0.7), 1, ticks...)
}
