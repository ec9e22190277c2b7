package levelgen

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// terrainShapes closes each stretch of ground into a polygon.
func (b *builder) terrainShapes() []level.Shape {
	shapes := make([]level.Shape, 0, len(b.shapes)+32)
	stretches(b.ground, func(top challenges.Ground) {
		first, last := top[0], top.End()
		look, points := "ground", []physics.Vec{{X: first.X}, {X: last.X}}
		if b.cfg.Level.Style == Platforms {
			if look = "island"; !b.isRooted(top) {
				points = b.underside(top)
			}
		}
		for _, p := range slices.Backward(top) {
			points = append(points, p)
		}
		shapes = append(shapes, b.shapeOf(level.Solid, look, points))
	})
	return shapes
}

// underside returns the keel of a floating island, from left to right.
func (b *builder) underside(top challenges.Ground) []physics.Vec {
	x0, x1 := top[0].X, top.End().X
	length, rim := x1-x0, b.Share(14)
	keel := min(length*b.between(30, 45)/100, b.Share(b.between(80, 115)))
	stride := b.RoundUp(max(min(length/5, b.Share(55)), px))
	var points []physics.Vec
	for x := x0; ; x = min(x+stride+b.RoundDown(stride*b.between(0, 40)/100), x1) {
		if x1-x < stride/2 {
			x = x1
		}
		// Keep under every dip in the top between here and the neighbouring points.
		y := top.At(x)
		for _, p := range top {
			if physics.Abs(p.X-x) <= 2*stride {
				y = min(y, p.Y)
			}
		}
		taper := min(min(x-x0, x1-x)*b.between(70, 120)/100, keel*b.between(72, 100)/100)
		if points = append(points, physics.Vec{X: x, Y: max(b.RoundDown(y-rim-taper), 0)}); x == x1 {
			return points
		}
	}
}
