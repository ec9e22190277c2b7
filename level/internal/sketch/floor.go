package sketch

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
)

// findFloor returns the best place on level ground that has a safe, free tile above it.
func findFloor(l *level.Level, rank place.Search) (level.Point, bool) {
	// The search gives up on a level so crowded that none of this many places is free.
	const tries = 2000
	tile := cmp.Or(l.Source.TileWidth, 16)
	bounds := make([]level.Rect, len(l.Shapes))
	for i := range l.Shapes {
		bounds[i] = l.Shapes[i].Bounds()
	}
	places := placesOnTops(l, bounds, tile)
	slices.SortStableFunc(places, func(a, b level.Point) int { return cmp.Compare(rank(a.X, a.Y), rank(b.X, b.Y)) })
	for _, at := range atMost(tries, places) {
		room := level.Rect{X0: at.X - tile/4, Y0: at.Y, X1: at.X + tile/4, Y1: at.Y + tile}
		if isFree(room, l.Shapes, bounds) {
			return at, true
		}
	}
	return level.Point{}, false
}

// placesOnTops returns places a tile apart along the level tops of the ground that keeps still.
func placesOnTops(l *level.Level, bounds []level.Rect, tile float64) []level.Point {
	const perSide = 64
	var places []level.Point
	for i, s := range l.Shapes {
		if !isGround(s.Kind) || s.Motion != nil {
			continue
		}
		for j, a := range s.Points {
			b := s.Points[(j+1)%len(s.Points)]
			isTop := a.Y == bounds[i].Y1 && b.Y == bounds[i].Y1
			if !isTop || a.Y < 0 {
				continue
			}
			left := max(min(a.X, b.X), 0)
			right := min(max(a.X, b.X), l.Width)
			x := left + min(tile, right-left)/2
			for n := 0; n < perSide && x < right && len(places) < level.MaxPoints; n++ {
				places = append(places, level.Point{X: x, Y: a.Y})
				x += tile
			}
		}
	}
	return places
}

// isFree reports whether no solid, hazard or door is in a room.
func isFree(room level.Rect, shapes []level.Shape, bounds []level.Rect) bool {
	for i := range shapes {
		s := &shapes[i]
		inTheWay := s.Kind == level.Solid || s.Kind == level.Hazard || s.Kind == level.Door
		if inTheWay && place.Overlap(room, bounds[i]) && place.Meets(room, s.Points) {
			return false
		}
	}
	return true
}
