// Package place puts starts and goals where a rules file or a flag asks for them.
package place

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

const pointHint = "X,Y in pixels from the bottom left, editor:X,Y in the editor's pixels, or tile:COLUMN,ROW"

// InFile fills in the file of a [*level.Error] that names none.
func InFile(err error, name string) error {
	e, ok := errors.AsType[*level.Error](err)
	if ok && e.File == "" {
		e.File = name
	}
	return err
}

// Edges fills the empty sides with their defaults.
func Edges(e level.Edges) level.Edges {
	d := level.DefaultEdges()
	return level.Edges{
		Left:   cmp.Or(e.Left, d.Left),
		Right:  cmp.Or(e.Right, d.Right),
		Top:    cmp.Or(e.Top, d.Top),
		Bottom: cmp.Or(e.Bottom, d.Bottom),
	}
}

// Check returns a [*level.Error] for the first of the settings that is neither empty nor well formed.
func Check(start, goal, defaultStart, defaultGoal string) error {
	probe := level.Level{Source: level.Source{TileWidth: 1, TileHeight: 1}, Shapes: []level.Shape{{Kind: level.Item}}}
	_, err := SearchFor(cmp.Or(defaultStart, "left"))
	return cmp.Or(Start(&probe, start), Goal(&probe, "goal", goal), err, Goal(&probe, "default_goal", defaultGoal))
}

// A Search ranks floors by their distance from the left and from the bottom. The lowest is the start.
type Search func(x, y float64) float64

// SearchFor returns the search that a default_start names.
func SearchFor(name string) (Search, error) {
	const first = 4 * level.MaxSize
	switch name {
	case "left":
		return func(x, y float64) float64 { return float64(x*first) + y }, nil
	case "bottom":
		return func(x, y float64) float64 { return float64(y*first) + x }, nil
	case "bottom-left":
		return func(x, y float64) float64 { return x + y }, nil
	}
	return nil, &level.Error{
		Key:   "default_start",
		Cause: fmt.Sprintf("default_start %q is not a place to look", name),
		Hint:  `use "left", "bottom" or "bottom-left"`,
	}
}

// Start moves the start to a point, unless the text is empty.
func Start(l *level.Level, text string) error {
	if text == "" {
		return nil
	}
	r, err := locate(&l.Source, text)
	if err != nil {
		return &level.Error{Key: "start", Cause: fmt.Sprintf("start %q %v", text, err), Hint: "use " + pointHint}
	}
	l.SetStart(level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y0})
	return nil
}

// Goal replaces the goals, unless the text is empty. The key is for messages.
func Goal(l *level.Level, key, text string) error {
	var goal level.Rect
	switch strings.ToLower(text) {
	case "":
		return nil
	case "right":
		goal = Column(l.Width-max(l.Source.TileWidth, 1), l.Width)
	case "top":
		goal = level.Rect{Y0: l.Height - max(l.Source.TileHeight, 1), X1: l.Width, Y1: level.MaxSize}
	case "items":
		if !requireItems(l) {
			return &level.Error{
				Key:   key,
				Cause: "the goal is to take every item, but the level has none",
				Hint:  "mark some things as items in a rules file, or choose another goal",
			}
		}
		goal = Column(0, l.Width)
	default:
		r, err := locate(&l.Source, text)
		if err != nil {
			return &level.Error{Key: key, Cause: fmt.Sprintf("%s %q %v", key, text, err), Hint: "use right, top, items, " + pointHint}
		}
		goal = Touchable(r)
	}
	l.SetGoals([]level.Rect{goal})
	return nil
}

// Column returns a goal that is reached at any height.
func Column(x0, x1 float64) level.Rect { return level.Rect{X0: x0, X1: x1, Y1: level.MaxSize} }

// Touchable gives a point or a line some thickness, so that one on a floor or a wall can be touched.
func Touchable(r level.Rect) level.Rect {
	if r.X0 == r.X1 {
		r.X0, r.X1 = r.X0-1, r.X1+1
	}
	if r.Y0 == r.Y1 {
		r.Y0, r.Y1 = r.Y0-1, r.Y1+1
	}
	return r
}

func requireItems(l *level.Level) (found bool) {
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Item {
			s.Required = true
			found = true
		}
	}
	for _, a := range l.Alternatives {
		requireItems(&level.Level{Shapes: a.Shapes})
	}
	return found
}

// locate returns the point, the tile or the rectangle that the text names.
func locate(s *level.Source, text string) (level.Rect, error) {
	unit, pair, found := strings.Cut(text, ":")
	if !found {
		unit = ""
		pair = text
	}
	// Two corners make a rectangle.
	if numbers := strings.Split(pair, ","); len(numbers) == 4 {
		a, errA := locate(s, unit+":"+numbers[0]+","+numbers[1])
		b, errB := locate(s, unit+":"+numbers[2]+","+numbers[3])
		return level.Rect{X0: min(a.X0, b.X0), Y0: min(a.Y0, b.Y0), X1: max(a.X1, b.X1), Y1: max(a.Y1, b.Y1)}, cmp.Or(errA, errB)
	}
	first, second, _ := strings.Cut(pair, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errX != nil || errY != nil {
		return level.Rect{}, errors.New("is not a place")
	}
	if !(math.Abs(x) <= level.MaxSize && math.Abs(y) <= level.MaxSize) {
		return level.Rect{}, fmt.Errorf("is not within %d of the origin", level.MaxSize)
	}
	switch strings.ToLower(strings.TrimSpace(unit)) {
	case "":
	case "editor":
		x, y = x-s.Left, s.Bottom-y
	case "tile":
		if s.TileWidth <= 0 || s.TileHeight <= 0 {
			return level.Rect{}, errors.New("names a tile, but the level has no grid")
		}
		if s.Format == "text" { // its rows and columns count from 1
			x, y = x-1, y-1
		}
		x, y = float64(x*s.TileWidth)-s.Left, s.Bottom-float64(y*s.TileHeight)
		return level.Rect{X0: x, Y0: y - s.TileHeight, X1: x + s.TileWidth, Y1: y}, nil
	default:
		return level.Rect{}, errors.New("is not a place")
	}
	return level.Rect{X0: x, Y0: y, X1: x, Y1: y}, nil
}

// Finish applies the settings that every reader ends with.
func Finish(l *level.Level, start, goal, defaultGoal string, leavesOut []string) error {
	key := "goal"
	if goal == "" && len(l.Goals) == 0 {
		key = "default_goal"
		goal = defaultGoal
	}
	if err := cmp.Or(Start(l, start), Goal(l, key, goal)); err != nil {
		return err
	}
	if key == "default_goal" && goal != "" {
		l.Doubts = append(l.Doubts, level.Doubt{
			About: level.AboutGoal,
			Bars:  level.BarsNothing,
			Says:  fmt.Sprintf("the goal, which is not marked, is %q", goal),
			X:     l.Start.X,
			Y:     l.Start.Y,
		})
	}
	for _, what := range leavesOut {
		l.Unmodelled = append(l.Unmodelled, level.Unmodelled{
			What:    what,
			Origin:  "left out by the format",
			X:       l.Start.X,
			Y:       l.Start.Y,
			MayHelp: true,
			Rule:    "leaves_out = []",
		})
	}
	return nil
}
