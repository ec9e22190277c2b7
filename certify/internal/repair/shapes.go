package repair

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// cliffUnder returns the height of the upright side of a solid that drops from a point, if there is one.
func cliffUnder(l *level.Level, x, y float64) (height float64) {
	for i := range l.Shapes {
		s := &l.Shapes[i]
		if s.Kind != level.Solid {
			continue
		}
		for j, a := range s.Points {
			b := s.Points[(j+1)%len(s.Points)]
			top, bottom := max(a.Y, b.Y), min(a.Y, b.Y)
			if a.X == x && b.X == x && math.Abs(top-y) < 1 {
				height = max(height, y-bottom)
			}
		}
	}
	return height
}

// unusedID numbers an id if an earlier repair has left it in the level.
func unusedID(l *level.Level, id string) string {
	candidate := id
	isCandidate := func(s level.Shape) bool { return s.ID == candidate }
	for n := 2; slices.ContainsFunc(l.Shapes, isCandidate); n++ {
		candidate = fmt.Sprintf("%s %d", id, n)
	}
	return candidate
}

func isRect(s *level.Shape) bool {
	for _, corner := range s.Bounds().Points() {
		if !slices.Contains(s.Points, corner) {
			return false
		}
	}
	return len(s.Points) == 4
}

func hasArea(r level.Rect) bool { return r.X0 < r.X1 && r.Y0 < r.Y1 }

// carve cuts a hole out of the rectangles of one kind, and removes other shapes that lie wholly in it.
func carve(l *level.Level, hole level.Rect, kind level.Kind) {
	var kept []level.Shape
	for _, s := range l.Shapes {
		b := s.Bounds()
		cut := level.Rect{X0: max(b.X0, hole.X0), Y0: max(b.Y0, hole.Y0), X1: min(b.X1, hole.X1), Y1: min(b.Y1, hole.Y1)}
		isCut := s.Kind == kind && hasArea(cut) && (cut == b || isRect(&s))
		if !isCut {
			kept = append(kept, s)
			continue
		}
		left := level.Rect{X0: b.X0, Y0: b.Y0, X1: cut.X0, Y1: b.Y1}
		right := level.Rect{X0: cut.X1, Y0: b.Y0, X1: b.X1, Y1: b.Y1}
		below := level.Rect{X0: cut.X0, Y0: b.Y0, X1: cut.X1, Y1: cut.Y0}
		above := level.Rect{X0: cut.X0, Y0: cut.Y1, X1: cut.X1, Y1: b.Y1}
		for i, part := range [...]level.Rect{left, right, below, above} {
			if hasArea(part) {
				id := unusedID(l, fmt.Sprintf("%s part %d", s.ID, i))
				kept = append(kept, level.Shape{ID: id, Kind: kind, Look: s.Look, Points: part.Points()})
			}
		}
	}
	l.Shapes = kept
}

// lower takes the ground in a rectangle down to its bottom.
func lower(l *level.Level, r level.Rect) {
	for i := range l.Shapes {
		s := &l.Shapes[i]
		b := s.Bounds()
		isGround := s.Kind == level.Solid || s.Kind == level.OneWay
		overlaps := b.X1 > r.X0 && b.X0 < r.X1 && b.Y1 > r.Y0 && b.Y0 < r.Y1
		if isGround && overlaps {
			lowerShape(s, r)
		}
	}
	carve(l, r, level.Solid)
}

// lowerShape brings down those of a shape's corners that are in a rectangle. A platform that is wholly inside moves down whole.
func lowerShape(s *level.Shape, r level.Rect) {
	b := s.Bounds()
	fitsAcross := b.X0 >= r.X0 && b.X1 <= r.X1
	if !fitsAcross && isRect(s) {
		// It would be left with a slope, so it is carved instead.
		return
	}
	s.Points = slices.Clone(s.Points)
	for i := range s.Points {
		p := &s.Points[i]
		switch {
		case fitsAcross && b.Y0 >= r.Y0:
			p.Y -= r.Y1 - r.Y0
		case r.X0 <= p.X && p.X <= r.X1 && p.Y <= r.Y1:
			p.Y = min(p.Y, r.Y0)
		}
	}
}
