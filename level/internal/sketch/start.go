package sketch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// addStart takes the start that is most clearly marked, or else finds a floor.
func (b *builder) addStart(starts []piece, with *rules.Rules) error {
	l := &b.Level
	b.StartMarked = with.Start != "" || len(starts) > 0
	if with.Start != "" {
		return nil
	}
	if len(starts) > 0 {
		best := slices.MaxFunc(starts, func(a, b piece) int { return a.Rank - b.Rank })
		if l.Start = b.feet(best); len(starts) > 1 {
			b.Notes = append(b.Notes, fmt.Sprintf("%d things could be the start; took %s (%s)", len(starts), best.origin, l.Source.Locate(l.Start)))
		}
		return nil
	}
	rank, err := place.SearchFor(cmp.Or(with.DefaultStart, "bottom-left"))
	if err != nil {
		return err
	}
	const hint = "name an object Player or Spawn, or give the place with --start"
	var found bool
	if l.Start, found = findFloor(l, rank); !found {
		return &level.Error{Key: "start", Cause: "there is no start, and no floor to put one on", Hint: hint}
	}
	b.Notes = append(b.Notes, fmt.Sprintf("no start is marked, so the player starts on the floor at %s: %s", l.Source.Locate(l.Start), hint))
	return nil
}

// findFloor returns the best place on level ground that has a safe, free tile above it.
func findFloor(l *level.Level, rank place.Search) (level.Point, bool) {
	// The search gives up on a level so crowded that none of this many places is free.
	const perSide, tries = 64, 2000
	tile := cmp.Or(l.Source.TileWidth, 16)
	var places []level.Point
	bounds := make([]level.Rect, len(l.Shapes))
	for i, s := range l.Shapes {
		bounds[i] = s.Bounds()
		for j, a := range s.Points {
			b := s.Points[(j+1)%len(s.Points)]
			if s.Kind != level.Solid && s.Kind != level.OneWay || s.Motion != nil || a.Y != b.Y || a.Y != bounds[i].Y1 || a.Y < 0 {
				continue
			}
			left, right := max(min(a.X, b.X), 0), min(max(a.X, b.X), l.Width)
			for n, x := 0, left+min(tile, right-left)/2; n < perSide && x < right && len(places) < level.MaxPoints; n, x = n+1, x+tile {
				places = append(places, level.Point{X: x, Y: a.Y})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b level.Point) int { return cmp.Compare(rank(a.X, a.Y), rank(b.X, b.Y)) })
	for _, at := range places[:min(len(places), tries)] {
		room, free := level.Rect{X0: at.X - tile/4, Y0: at.Y, X1: at.X + tile/4, Y1: at.Y + tile}, true
		for i := 0; free && i < len(bounds); i++ {
			s := &l.Shapes[i]
			free = s.Kind != level.Solid && s.Kind != level.Hazard && s.Kind != level.Door || !place.Overlap(room, bounds[i]) || !place.Meets(room, s.Points)
		}
		if free {
			return at, true
		}
	}
	return level.Point{}, false
}
