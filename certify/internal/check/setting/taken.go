package setting

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Taken is the set of shapes that are gone. It is never changed in place.
type Taken []uint64

// Has reports whether the shape is gone.
func (t Taken) Has(shape int) bool { return shape/64 < len(t) && t[shape/64]>>(shape%64)&1 != 0 }

// With returns the set with the shapes added.
func (t Taken) With(shapes []int) Taken {
	if len(shapes) > 0 {
		t = append(Taken(nil), t...)
	}
	for _, shape := range shapes {
		for shape/64 >= len(t) {
			t = append(t, 0)
		}
		t[shape/64] |= 1 << (shape % 64)
	}
	return t
}

// HasAll reports whether each of the shapes is in the set.
func (t Taken) HasAll(shapes []int) bool {
	return !slices.ContainsFunc(shapes, func(shape int) bool { return !t.Has(shape) })
}

// Includes reports whether each shape of another set is in this one.
func (t Taken) Includes(other Taken) bool {
	for i, word := range other {
		if word != 0 && (i >= len(t) || word&^t[i] != 0) {
			return false
		}
	}
	return true
}

// Takeable returns the index of each target and item, by its id.
func Takeable(l *level.Level) map[string]int {
	shapes := map[string]int{}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Target || s.Kind == level.Item {
			shapes[s.ID] = i
		}
	}
	return shapes
}
