package sketch

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// alternativeOf returns what must change in one level to make another.
func alternativeOf(base, other *level.Level) level.Alternative {
	var a level.Alternative
	if other.Start != base.Start {
		a.Start = &other.Start
	}
	if !slices.Equal(other.Goals, base.Goals) {
		a.Goals = other.Goals
	}
	if !reflect.DeepEqual(other.Unmodelled, base.Unmodelled) {
		a.Unmodelled = other.Unmodelled
	}
	if len(base.Shapes) > 0 && len(other.Shapes) == len(base.Shapes) && &other.Shapes[0] == &base.Shapes[0] {
		return a
	}
	// Ids are numbered as shapes are added, so the two levels' shapes are matched by all else.
	unmatched := map[string][]string{}
	used := map[string]bool{}
	for i, likeness := range likenesses(base) {
		unmatched[likeness] = append(unmatched[likeness], base.Shapes[i].ID)
		used[base.Shapes[i].ID] = true
	}
	newIDs := map[string]string{"": ""}
	kept := map[string]bool{}
	for i, likeness := range likenesses(other) {
		shape := other.Shapes[i]
		if twins := unmatched[likeness]; len(twins) > 0 {
			newIDs[shape.ID] = twins[0]
			kept[twins[0]] = true
			unmatched[likeness] = twins[1:]
			continue
		}
		id := shape.ID
		for n := 2; used[id]; n++ {
			id = fmt.Sprintf("%s-%d", shape.ID, n)
		}
		newIDs[shape.ID] = id
		used[id] = true
		shape.ID = id
		a.Shapes = append(a.Shapes, shape)
	}
	for i := range a.Shapes {
		a.Shapes[i].Key = newIDs[a.Shapes[i].Key]
	}
	for _, shape := range base.Shapes {
		if !kept[shape.ID] {
			a.Without = append(a.Without, shape.ID)
		}
	}
	return a
}

// likenesses describes each shape with no use of ids. A door's description holds that of its key.
func likenesses(l *level.Level) []string {
	list := make([]string, len(l.Shapes))
	byID := map[string]string{}
	for i, shape := range l.Shapes {
		id := shape.ID
		shape.ID = ""
		shape.Key = ""
		text, _ := json.Marshal(shape) // a valid level has no NaN
		list[i] = string(text)
		byID[id] = string(text)
	}
	for i, shape := range l.Shapes {
		list[i] += byID[shape.Key]
	}
	return list
}
