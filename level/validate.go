package level

import (
	"cmp"
	"fmt"
	"math"
)

// Limits on a level. They keep the fixed-point arithmetic from overflowing and
// the work on any one file bounded.
const (
	// MaxSize is the largest width, height or coordinate, in pixels.
	MaxSize = 1_000_000
	// MaxTileSize is the largest side of a tile, in pixels.
	MaxTileSize = 1024
	// MaxPoints is the most vertices in a level.
	MaxPoints = 1_000_000

	maxShapePoints = 20_000
	maxGoals       = 1000
	maxRise        = 16_384
)

// Validate returns an [*Error] for the first thing that makes the level malformed.
func (l *Level) Validate() error {
	if !(l.Width >= 1 && l.Width <= MaxSize) {
		return outOfRange("level.width", l.Width, 1, MaxSize, false)
	}
	if !(l.Height >= 1 && l.Height <= MaxSize) {
		return outOfRange("level.height", l.Height, 1, MaxSize, false)
	}
	if l.TileSize < 0 || l.TileSize > MaxTileSize {
		return outOfRange("level.tile_size", float64(l.TileSize), 0, MaxTileSize, false)
	}
	if !inRange(l.Start) {
		return farAway("level.start", l.Start)
	}
	if err := l.Edges.validate(); err != nil {
		return err
	}
	if err := l.validateGoals(); err != nil {
		return err
	}
	points := 0
	ids := make(map[string]bool, len(l.Shapes))
	for i := range l.Shapes {
		s := &l.Shapes[i]
		points += len(s.Points)
		if points > MaxPoints {
			return &Error{
				Key:   "level.shapes",
				Cause: fmt.Sprintf("the level has more than %d vertices", MaxPoints),
				Hint:  "split it into several levels",
			}
		}
		cause, hint := s.fault()
		if s.ID == "" || ids[s.ID] {
			cause = "has no id of its own"
			hint = "give each shape a different id"
		}
		if cause != "" {
			key := fmt.Sprintf("level.shapes[%d]", i)
			return &Error{Key: key, Cause: fmt.Sprintf("%s (%q) %s", key, s.ID, cause), Hint: hint}
		}
		ids[s.ID] = true
	}
	if err := l.validateEncounters(); err != nil {
		return err
	}
	return cmp.Or(l.validateMechanics(), l.validateFills(), l.validateDoubts())
}

func (l *Level) validateGoals() error {
	if len(l.Goals) > maxGoals {
		return &Error{
			Key:   "level.goals",
			Cause: fmt.Sprintf("the level has more than %d goals", maxGoals),
			Hint:  "join neighbouring goals into one rectangle",
		}
	}
	for i, g := range l.Goals {
		if !isRectangle(g) {
			key := fmt.Sprintf("level.goals[%d]", i)
			return &Error{Key: key, Cause: key + " is not a rectangle", Hint: rectangleHint}
		}
	}
	return nil
}

var rectangleHint = fmt.Sprintf("keep x0 <= x1 and y0 <= y1, all within %d px of the origin", MaxSize)

func isRectangle(r Rect) bool {
	return inRange(Point{r.X0, r.Y0}) && inRange(Point{r.X1, r.Y1}) && r.X0 <= r.X1 && r.Y0 <= r.Y1
}

// fault says what is wrong with the shape, or nothing.
func (s *Shape) fault() (cause, hint string) {
	switch s.Kind {
	case Solid, OneWay, Hazard, Ladder, Target, Item, Door, Zone:
	default:
		return fmt.Sprintf("has the unknown kind %q", s.Kind), "use solid, one_way, hazard, ladder, target, item, door or zone"
	}
	switch {
	case len(s.Points) < 2 || len(s.Points) > maxShapePoints:
		return fmt.Sprintf("has %d points", len(s.Points)), fmt.Sprintf("give it from 2 to %d", maxShapePoints)
	case s.Ceiling && s.Kind != Solid:
		return "is marked as a ceiling but is not solid", `remove "ceiling"`
	case s.Harmful && s.Kind != Target:
		return "is marked harmful but is not a target", `remove "harmful", or make it a hazard`
	case s.Required && s.Kind != Target && s.Kind != Item:
		return "is marked required but cannot be taken", `remove "required"`
	}
	for _, p := range s.Points {
		if !inRange(p) {
			return fmt.Sprintf("has the point (%s, %s)", number(p.X), number(p.Y)), fmt.Sprintf("keep within %d px of the origin", MaxSize)
		}
	}
	if p, found := selfCrossing(s.Points); found {
		return fmt.Sprintf("crosses itself near (%s, %s)", number(p.X), number(p.Y)), "reorder its points, or split it in two"
	}
	return "", ""
}

func (e Edges) validate() error {
	for _, side := range [...]struct {
		name           string
		edge, opposite Edge
	}{{"left", e.Left, e.Right}, {"right", e.Right, e.Left}, {"top", e.Top, e.Bottom}, {"bottom", e.Bottom, e.Top}} {
		var cause, hint string
		switch {
		case side.edge != Wall && side.edge != Open && side.edge != Death && side.edge != Wrap:
			cause = fmt.Sprintf("%q is not a kind of edge", side.edge)
			hint = "use wall, open, death or wrap"
		case side.edge == Wrap && side.opposite != Wrap:
			cause = "wraps, but the opposite edge does not"
			hint = "make both wrap, or neither"
		default:
			continue
		}
		key := "level.edges." + side.name
		return &Error{Key: key, Cause: key + " " + cause, Hint: hint}
	}
	return nil
}

func inRange(p Point) bool { return math.Abs(p.X) <= MaxSize && math.Abs(p.Y) <= MaxSize }

func farAway(key string, p Point) error {
	return &Error{
		Key:   key,
		Cause: fmt.Sprintf("%s (%s, %s) is out of range", key, number(p.X), number(p.Y)),
		Hint:  fmt.Sprintf("keep within %d px of the origin", MaxSize),
	}
}
