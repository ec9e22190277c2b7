package merge

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// Edited returns a level without the shapes that are removed, and with those that are put,
// each in place of any with its id. The level's other readings get the same edit.
func Edited(l level.Level, put []level.Shape, remove []string) level.Level {
	if len(put)+len(remove) == 0 {
		return l
	}
	l.Alternatives = slices.Clone(l.Alternatives)
	for i := range l.Alternatives {
		follow(&l.Alternatives[i], l.Shapes, put, remove)
	}
	l.Shapes = replaced(l.Shapes, put, remove)
	return l
}

func replaced(shapes, put []level.Shape, remove []string) []level.Shape {
	shapes = slices.DeleteFunc(slices.Clone(shapes), func(s level.Shape) bool { return slices.Contains(remove, s.ID) })
	index := make(map[string]int, len(shapes))
	for i := range shapes {
		index[shapes[i].ID] = i
	}
	for _, s := range put {
		if i, found := index[s.ID]; found {
			shapes[i] = s
		} else {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// follow makes an edit in a reading that takes some shapes for something else, or for nothing.
// What stands in for a shape goes where that goes, and a piece or a copy of one is in the same doubt.
func follow(a *level.Alternative, shapes, put []level.Shape, remove []string) {
	doubted := slices.DeleteFunc(slices.Clone(shapes), func(s level.Shape) bool { return !slices.Contains(a.Without, s.ID) })
	var standIns []level.Shape
	var gone []string
	for _, old := range doubted {
		at := slices.IndexFunc(a.Shapes, func(s level.Shape) bool { return slices.Equal(s.Points, old.Points) })
		if at < 0 {
			continue
		}
		if slices.Contains(remove, old.ID) {
			gone = append(gone, a.Shapes[at].ID)
		}
		if i := slices.IndexFunc(put, func(s level.Shape) bool { return s.ID == old.ID }); i >= 0 {
			standIns = append(standIns, placedAs(a.Shapes[at], &put[i]))
		}
	}
	for i := range put {
		added := &put[i]
		related := func(s level.Shape) bool { return s.Origin == added.Origin }
		existed := slices.ContainsFunc(shapes, func(s level.Shape) bool { return s.ID == added.ID })
		if existed || added.Origin == "" || !slices.ContainsFunc(doubted, related) {
			continue
		}
		a.Without = append(slices.Clip(a.Without), added.ID)
		if at := slices.IndexFunc(a.Shapes, related); at >= 0 {
			standIn := placedAs(a.Shapes[at], added)
			standIn.ID = added.ID
			standIns = append(standIns, standIn)
		}
	}
	a.Shapes = replaced(a.Shapes, standIns, gone)
}

func placedAs(s level.Shape, other *level.Shape) level.Shape {
	s.Points = other.Points
	s.Motion = other.Motion
	return s
}
