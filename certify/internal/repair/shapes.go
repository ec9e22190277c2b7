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

// add puts a rectangle into the level.
func add(l *level.Level, id string, kind level.Kind, r level.Rect) {
	l.Shapes = append(l.Shapes, level.Shape{ID: unusedID(l, id), Kind: kind, Points: r.Points()})
}

func overlap(a, b level.Rect) bool { return a.X0 < b.X1 && b.X0 < a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1 }

// carve cuts a hole out of the shapes of one kind that do not move.
func carve(l *level.Level, hole level.Rect, kind level.Kind) {
	carveSome(l, hole, func(s *level.Shape) bool { return s.Kind == kind })
}

// carveSome cuts a hole out of some of the shapes that do not move. The first part that is left of each keeps its id.
func carveSome(l *level.Level, hole level.Rect, isCut func(*level.Shape) bool) {
	var kept, offcuts []level.Shape
	for _, s := range l.Shapes {
		if !isCut(&s) || s.Motion != nil || s.Roams != nil || !overlap(s.Bounds(), hole) {
			kept = append(kept, s)
			continue
		}
		for i, part := range without(s.Points, hole) {
			s.Points = part
			if i == 0 {
				kept = append(kept, s)
			} else {
				offcuts = append(offcuts, s)
			}
		}
	}
	l.Shapes = kept
	for _, s := range offcuts {
		s.ID = unusedID(l, s.ID+" part")
		l.Shapes = append(l.Shapes, s)
	}
}

// lower takes the ground in a rectangle down to its bottom. A platform that is
// wholly inside moves down whole, and so does all that is on it or up to a height above.
func lower(l *level.Level, r level.Rect, above float64) {
	drop := r.Y1 - r.Y0
	comesDown := func(b level.Rect) bool { return r.X0 <= b.X0 && b.X1 <= r.X1 && r.Y0 <= b.Y0 && b.Y0 < r.Y1+above }
	moved := map[string]bool{}
	for i := range l.Shapes {
		s := &l.Shapes[i]
		isOverhead := s.Kind == level.Solid && s.Bounds().Y0 > r.Y1
		if isOverhead || !comesDown(s.Bounds()) {
			continue
		}
		moved[s.ID] = true
		s.Points = slices.Clone(s.Points)
		for j := range s.Points {
			s.Points[j].Y -= drop
		}
	}
	for i, goal := range l.Goals {
		if overlap(goal, level.Rect{X0: r.X0, Y0: r.Y1, X1: r.X1, Y1: r.Y1 + above}) {
			l.Goals[i].Y0 -= drop
			l.Goals[i].Y1 -= drop
		}
	}
	// The top of a body that stands is a hair under that of the ground.
	r.Y1 += 0.01
	carveSome(l, r, func(s *level.Shape) bool { return (s.Kind == level.Solid || s.Kind == level.OneWay) && !moved[s.ID] })
}

// raise clears a room of what hangs in it: the solids that are above a roof, and all of one that has an id. The floor is left as it is.
func raise(l *level.Level, room level.Rect, roof float64, id string) {
	carveSome(l, room, func(s *level.Shape) bool { return s.Kind == level.Solid && s.Bounds().Y0 >= roof-0.01 })
	carveSome(l, room, func(s *level.Shape) bool { return s.ID == id })
}
