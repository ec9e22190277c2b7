package merge

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surefoot-pcg/surefoot/level"
)

// Levels returns theirs with our changes, and names what clashes. A start or goals that we placed
// stand whatever the file has, since a reader's guess at them moves with any change to the map.
func Levels(base, ours, theirs *level.Level) (merged level.Level, clashes []string) {
	by := shift(base, theirs)
	base, ours = moved(base, by), moved(ours, by)
	merged = *theirs
	if ours.Start != base.Start {
		merged.SetStart(ours.Start)
	}
	if !slices.Equal(ours.Goals, base.Goals) {
		merged.SetGoals(ours.Goals)
	}
	// What is left to merge is the level's rules.
	rules := *ours
	rules.Start, rules.Goals, rules.Shapes = base.Start, base.Goals, base.Shapes
	rules.Doubts, rules.Alternatives = base.Doubts, base.Alternatives
	for _, name := range Fields(base, &rules, &merged) {
		clashes = append(clashes, "the "+strings.ReplaceAll(name, "_", " "))
	}
	put, remove, clashing := shapeChanges(base, ours, theirs)
	return Edited(merged, put, remove), append(clashes, clashing...)
}

// shift returns how far the file has moved everything, as it does when a map gains rows at the bottom.
// That is whichever way of lining up the two leaves the most shapes as they were.
func shift(base, theirs *level.Level) (best level.Point) {
	known := map[string]bool{}
	for i := range theirs.Shapes {
		known[likeness(theirs.Shapes[i])] = true
	}
	most := -1
	for _, x := range slices.Compact([]float64{base.Source.Left - theirs.Source.Left, 0, theirs.Width - base.Width}) {
		for _, y := range slices.Compact([]float64{theirs.Source.Bottom - base.Source.Bottom, 0, theirs.Height - base.Height}) {
			by, same := level.Point{X: x, Y: y}, 0
			for _, s := range moved(base, by).Shapes {
				if known[likeness(s)] {
					same++
				}
			}
			if same > most {
				best, most = by, same
			}
		}
	}
	return best
}

// moved shifts what can be placed in the studio.
func moved(l *level.Level, by level.Point) *level.Level {
	point := func(p level.Point) level.Point {
		return level.Point{X: min(p.X+by.X, level.MaxSize), Y: min(p.Y+by.Y, level.MaxSize)}
	}
	other := *l
	other.Start, other.Goals, other.Shapes = point(l.Start), slices.Clone(l.Goals), slices.Clone(l.Shapes)
	for i, g := range l.Goals {
		low, high := point(level.Point{X: g.X0, Y: g.Y0}), point(level.Point{X: g.X1, Y: g.Y1})
		other.Goals[i] = level.Rect{X0: low.X, Y0: low.Y, X1: high.X, Y1: high.Y}
	}
	for i := range other.Shapes {
		other.Shapes[i].Points = mapped(l.Shapes[i].Points, point)
	}
	return &other
}

func mapped(points []level.Point, change func(level.Point) level.Point) []level.Point {
	changed := make([]level.Point, len(points))
	for i, p := range points {
		changed[i] = change(p)
	}
	return changed
}

// likeness is the same for shapes that differ only in their names, which a reader numbers anew, or by rounding.
func likeness(s level.Shape) string {
	s.ID, s.Origin, s.Key = "", "", ""
	s.Points = mapped(s.Points, func(p level.Point) level.Point {
		return level.Point{X: float64(int64(math.Round(p.X * 1000))), Y: float64(int64(math.Round(p.Y * 1000)))}
	})
	text, _ := json.Marshal(s) // a shape holds only numbers and text
	return string(text)
}

// descent is the same for two versions of one of an editor's objects.
func descent(s level.Shape) string {
	if s.Origin == "" {
		return s.ID
	}
	return string(s.Kind) + " " + s.Origin
}

// counterparts finds each shape of base in theirs, by its id in base: the one that is
// like it, or else the only one of the same descent that is left.
func counterparts(base, theirs []level.Shape) map[string]level.Shape {
	found, taken := map[string]level.Shape{}, map[string]bool{}
	pair := func(key func(level.Shape) string, onlyIfAlone bool) {
		before, now := map[string][]level.Shape{}, map[string][]level.Shape{}
		for _, s := range base {
			if _, paired := found[s.ID]; !paired {
				before[key(s)] = append(before[key(s)], s)
			}
		}
		for _, s := range theirs {
			if !taken[s.ID] {
				now[key(s)] = append(now[key(s)], s)
			}
		}
		for key, shapes := range before {
			if onlyIfAlone && (len(shapes) > 1 || len(now[key]) > 1) {
				continue
			}
			for i := range min(len(shapes), len(now[key])) {
				found[shapes[i].ID], taken[now[key][i].ID] = now[key][i], true
			}
		}
	}
	pair(likeness, false)
	pair(descent, true)
	return found
}

// shapeChanges returns our changes to the shapes, in the ids that theirs has.
func shapeChanges(base, ours, theirs *level.Level) (put []level.Shape, remove, clashes []string) {
	twins := counterparts(base.Shapes, theirs.Shapes)
	mine, ids := map[string]level.Shape{}, map[string]string{}
	for _, s := range ours.Shapes {
		mine[s.ID] = s
	}
	for id, twin := range twins {
		ids[id] = twin.ID
	}
	old := map[string]bool{}
	for _, s := range base.Shapes {
		old[s.ID] = true
	}
	used := usedIDs(theirs)
	for _, s := range ours.Shapes {
		if !old[s.ID] {
			ids[s.ID] = unused(s.ID, used)
			put = append(put, s)
		}
	}
	for i := range put {
		put[i].ID, put[i].Key = ids[put[i].ID], ids[put[i].Key]
	}

	for _, was := range base.Shapes {
		now, kept := mine[was.ID]
		if kept && likeness(now) == likeness(was) && now.Key == was.Key {
			continue
		}
		twin, found := twins[was.ID]
		clash := !found
		switch {
		case found && kept:
			was.Key, now.Key = ids[was.Key], ids[now.Key]
			if likeness(twin) == likeness(was) {
				twin.Points = was.Points
			}
			clash = len(Fields(&was, &now, &twin)) > 0
			put = append(put, twin)
		case found && likeness(twin) == likeness(was):
			remove = append(remove, twin.ID)
		case found:
			clash = true
		}
		if box := was.Bounds(); clash {
			clashes = append(clashes, fmt.Sprintf("the %s at %s", was.Kind, theirs.Source.Locate(level.Point{X: box.X0, Y: box.Y0})))
		}
	}
	return put, remove, clashes
}

func usedIDs(l *level.Level) map[string]bool {
	used := map[string]bool{}
	for i := range l.Shapes {
		used[l.Shapes[i].ID] = true
	}
	for i := range l.Alternatives {
		for _, s := range l.Alternatives[i].Shapes {
			used[s.ID] = true
		}
	}
	return used
}

// unused takes an id, numbered if it has been taken.
func unused(wanted string, used map[string]bool) string {
	id := wanted
	for number := 2; used[id]; number++ {
		id = fmt.Sprintf("%s-%d", wanted, number)
	}
	used[id] = true
	return id
}
