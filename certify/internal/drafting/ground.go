package drafting

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Ground returns rectangles that hold all of a closure's ground, one for each unbroken stretch.
func Ground(closure *sweep.Closure) []level.Rect {
	return listed(closure.World, closure.Ground, closure.Perches)
}

func listed(w *physics.World, ground []physics.Span, perches []physics.Rect) []level.Rect {
	spans := slices.SortedFunc(slices.Values(ground), func(a, b physics.Span) int {
		return cmp.Or(cmp.Compare(a.Piece, b.Piece), cmp.Compare(a.X0, b.X0))
	})
	// Pieces are numbered from left to right, so a stretch is found by the piece that it runs onto.
	var stretches []physics.Rect
	onto := map[int32]int{}
	for _, span := range spans {
		bounds := w.On(span).Bounds()
		i, goesOn := onto[span.Piece]
		if goesOn && stretches[i].X1+1 == span.X0 {
			stretches[i] = stretches[i].Union(bounds)
		} else {
			i = len(stretches)
			stretches = append(stretches, bounds)
		}
		onto[w.Pieces[span.Piece].Next(1)] = i
	}
	stretches = append(stretches, perches...)
	rects := make([]level.Rect, len(stretches))
	for i, r := range stretches {
		rects[i] = Outward(r).Pixels()
	}
	return rects
}
