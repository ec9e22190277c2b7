package challenges

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Shape is a shape with its points still in units.
type Shape struct {
	Kind   level.Kind
	Look   string
	Points []physics.Vec
}

// Corners returns a rectangle's points, anticlockwise from the bottom left.
func Corners(x0, y0, x1, y1 int64) []physics.Vec {
	return []physics.Vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}
}

// Box returns a shape that fills a rectangle.
func Box(kind level.Kind, look string, r physics.Rect) Shape {
	return Shape{kind, look, Corners(r.X0, r.Y0, r.X1, r.Y1)}
}

// Item returns an item that fills a rectangle.
func Item(look string, r physics.Rect) Shape { return Box(level.Item, look, r) }
