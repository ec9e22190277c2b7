package physics

import (
	"github.com/surefoot-pcg/surefoot/level"
)

// addEdgesOfLevel applies the rule at each side of the level, and returns the edges of the walls among them.
func (w *World) addEdgesOfLevel() []edge {
	b := &w.Body
	sides := w.Level.Edges
	width, height := Fixed(w.Level.Width), Fixed(w.Level.Height)
	edges := make([]edge, 0, 4*len(w.Level.Shapes)+16)
	// A wall starts under the bedrock, and a side wall never ends.
	fill := func(x0, x1 int64) { edges = append(edges, levelEdge(-2*far, x0, x1, underside)) }
	if sides.Left == level.Wall {
		fill(-far, b.HalfWidth)
	}
	if sides.Right == level.Wall {
		fill(width-b.HalfWidth, far)
	}
	if sides.Bottom == level.Wall {
		fill(-far, far)
		edges = append(edges, levelEdge(0, -far, far, topSide))
	}
	if sides.Top == level.Wall {
		edges = append(edges, levelEdge(height-b.Height, -far, far, underside))
	}

	inside := b.Touching(Rect{0, 0, width, height})
	w.Alive = Rect{-2 * far, inside.Y0, 2 * far, 2 * far}
	if sides.Left == level.Death {
		w.Alive.X0 = inside.X0
	}
	if sides.Right == level.Death {
		w.Alive.X1 = inside.X1
	}
	if sides.Top == level.Death {
		w.Alive.Y1 = inside.Y1
	}
	if sides.Left == level.Wrap {
		w.Wrap.X = width
	}
	if sides.Top == level.Wrap {
		w.Wrap.Y = height
		w.Alive.Y0 = -2 * far
	}
	return edges
}
