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
	base = moved(base, by)
	ours = moved(ours, by)
	merged = *theirs
	if ours.Start != base.Start {
		merged.SetStart(ours.Start)
	}
	if !slices.Equal(ours.Goals, base.Goals) {
		merged.SetGoals(ours.Goals)
	}
	// What is left to merge is the level's rules.
	rules := *ours
	rules.Start = base.Start
	rules.Goals = base.Goals
	rules.Shapes = base.Shapes
	rules.Doubts = base.Doubts
	rules.Alternatives = base.Alternatives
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
	across := slices.Compact([]float64{base.Source.Left - theirs.Source.Left, 0, theirs.Width - base.Width})
	upward := slices.Compact([]float64{theirs.Source.Bottom - base.Source.Bottom, 0, theirs.Height - base.Height})
	for _, x := range across {
		for _, y := range upward {
			by := level.Point{X: x, Y: y}
			same := 0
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
	other.Start = point(l.Start)
	other.Goals = slices.Clone(l.Goals)
	other.Shapes = slices.Clone(l.Shapes)
	for i, g := range l.Goals {
		low := point(level.Point{X: g.X0, Y: g.Y0})
		high := point(level.Point{X: g.X1, Y: g.Y1})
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
	s.ID = ""
	s.Origin = ""
	s.Key = ""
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
	found := map[string]level.Shape{}
	taken := map[string]bool{}
	pair := func(key func(level.Shape) string, onlyIfAlone bool) {
		before := map[string][]level.Shape{}
		now := map[string][]level.Shape{}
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
				found[shapes[i].ID] = now[key][i]
				taken[now[key][i].ID] = true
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
	mine := map[string]level.Shape{}
	ids := map[string]string{}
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
		put[i].ID = ids[put[i].ID]
		put[i].Key = ids[put[i].Key]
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
			was.Key = ids[was.Key]
			now.Key = ids[now.Key]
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
		if clash {
			box := was.Bounds()
			place := theirs.Source.Locate(level.Point{X: box.X0, Y: box.Y0})
			clashes = append(clashes, fmt.Sprintf("the %s at %s", was.Kind, place))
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
