package drawn

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// A Room is a drawing as it would stand in a level. Its bottom left corner is at the origin.
type Room struct {
	// Name is for reports, and Title is the shorter one that levels know it by.
	Name, Title string
	// Size is in cells.
	Size  image.Point
	Doors []Door
	// Fault says why the room cannot be used at all, or is empty. Notes say what of the drawing was changed or passed over.
	Fault string
	Notes []string
	// Mirror is the same room with left and right swapped. Its doors have the same numbers.
	Mirror     *Room
	IsMirrored bool
	// IsSpare says that another room is easy to come by, so that a passage is not worth a long search or a diagnosis.
	IsSpare bool

	Unmodelled []level.Unmodelled
	Doubts     []level.Doubt

	lib    *Library
	shapes []level.Shape
	source level.Source
	cells  []content
	// marks are those that the designer has made.
	marks Spots

	mu       sync.Mutex
	passages map[Way]*memo[*Passage]
	spots    memo[Spots]
}

// mostCells is the size of the largest room.
const mostCells = 1 << 16

// NewRoom finds the doors of a valid drawing. It proves nothing yet.
func (lib *Library) NewRoom(d *Drawing) *Room {
	r := &Room{Name: d.Name, Title: cmp.Or(d.Level.Name, d.Name), lib: lib}
	l := d.Level
	l.SetStart(l.Start)
	l.SetGoals(l.Goals)
	frame := lib.frameOf(&l)
	r.Size = image.Pt(int(frame.X1-frame.X0)/lib.Cell, int(frame.Y1-frame.Y0)/lib.Cell)
	if r.Fault = r.faultOf(&l); r.Fault != "" {
		return r
	}
	move := shift.Shift{X: -frame.X0, Y: -frame.Y0}
	r.source = l.Source
	r.source.Left += frame.X0
	r.source.Bottom -= frame.Y0
	r.source.Rooms = nil
	r.takeShapes(&l, move)
	r.takeMarks(d, move)
	r.takeUnmodelled(&l, move)
	r.fillCells()
	r.fillOutside()
	r.findDoors()
	r.Mirror = r.mirrored()
	return r
}

// frameOf returns a room's border. A Godot scene has none of its own, so there it is that of the ground.
func (lib *Library) frameOf(l *level.Level) level.Rect {
	if l.Source.Format != "godot" {
		return level.Rect{X1: l.Width, Y1: l.Height}
	}
	frame := level.Rect{X0: l.Width, Y0: l.Height}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; (s.Kind == level.Solid || s.Kind == level.OneWay) && s.Motion == nil {
			b := s.Bounds()
			frame = level.Rect{X0: min(frame.X0, b.X0), Y0: min(frame.Y0, b.Y0), X1: max(frame.X1, b.X1), Y1: max(frame.Y1, b.Y1)}
		}
	}
	var roof float64
	for i := range l.Shapes {
		if b := l.Shapes[i].Bounds(); l.Shapes[i].Kind == level.Solid && b.Y1 > frame.Y1-float64(lib.Cell) {
			roof += b.X1 - b.X0
		}
	}
	const lowest = 3
	if isOutdoors := 2*roof < frame.X1-frame.X0 || frame.Y1-frame.Y0 < lowest*lib.Player.Height; isOutdoors {
		b := physics.NewBody(&lib.Player)
		jump := b.Envelope(b.Launch(0, 0), 0)
		frame.Y1 += float64((lib.cellsFor(jump.Rise()) + lib.Clear) * lib.Cell)
	}
	return frame
}

// faultOf says why a level can be no room, whatever its doors.
func (r *Room) faultOf(l *level.Level) string {
	switch {
	case r.Size.X < 1 || r.Size.Y < 1:
		return "it has no ground that keeps still, or is smaller than a tile"
	case r.Size.X*r.Size.Y > mostCells:
		return fmt.Sprintf("it is %d by %d cells of %d px, and a room may have %d cells: split it into several", r.Size.X, r.Size.Y, r.lib.Cell, mostCells)
	case len(l.Encounters) > 0:
		return "it holds an encounter, which only a generated room can"
	case len(l.Alternatives) > 0:
		fork := l.Alternatives[0].Forks[0]
		return fmt.Sprintf("it can be read in more than one way: either %s, or %s. If the first is true, put this in a rules file: %s",
			fork.Taken.Says, fork.Other.Says, oneLine(fork.Taken.Rule))
	}
	if doubts := l.Barring(level.BarsVerdict); len(doubts) > 0 && doubts[0].Rule != "" {
		return doubts[0].Says + " (rule: " + oneLine(doubts[0].Rule) + ")"
	} else if len(doubts) > 0 {
		return doubts[0].Says
	}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Item && s.Effect != nil {
			return fmt.Sprintf("the power-up at %s would change the player in every room after it: take it out, or make it an item in a rules file", l.Source.Locate(feetOf(s.Bounds())))
		}
	}
	return ""
}

func oneLine(rule string) string { return strings.ReplaceAll(rule, "\n", " and ") }

func feetOf(r level.Rect) level.Point { return level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y0} }

// frame returns the room's cells, and bounds its pixels.
func (r *Room) frame() image.Rectangle { return image.Rectangle{Max: r.Size} }
func (r *Room) bounds() level.Rect     { return r.lib.Pixels(r.frame()) }

func (r *Room) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

func (r *Room) takeMarks(d *Drawing, move shift.Shift) {
	bounds := r.bounds()
	if at := move.Point(d.Level.Start); d.MarksStart && at.X > 0 && at.X < bounds.X1 && at.Y >= 0 && at.Y < bounds.Y1 {
		// Editors' markers are placed roughly.
		walls := level.Edges{Left: level.Wall, Right: level.Wall, Top: level.Wall, Bottom: level.Wall}
		at, _ = place.Free(&level.Level{Width: bounds.X1, Height: bounds.Y1, Edges: walls, Start: at, Shapes: r.shapes}, &r.lib.Player)
		r.marks.Start = &at
	}
	for _, goal := range d.Level.Goals {
		if goal = move.Rect(goal); r.marks.Goal == nil && place.Overlap(goal, bounds) {
			r.marks.Goal = new(within(goal, bounds))
		}
	}
}

func within(r, bounds level.Rect) level.Rect {
	return level.Rect{X0: max(r.X0, bounds.X0), Y0: max(r.Y0, bounds.Y0), X1: min(r.X1, bounds.X1), Y1: min(r.Y1, bounds.Y1)}
}

// takeShapes keeps what is inside the room, without all that only a whole level can have.
func (r *Room) takeShapes(l *level.Level, move shift.Shift) {
	if l.TimeLimit > 0 || l.Health != nil || l.Fatigue != nil {
		r.note("its time limit, health and fatigue do not count in a larger level, so it is proven with no hit at all")
	}
	bounds := r.bounds()
	opens := map[string]bool{}
	for i := range l.Shapes {
		opens[l.Shapes[i].Key] = true
	}
	for _, s := range each(l.Shapes, move.Shape) {
		if !place.Overlap(s.Track(), bounds) && !opens[s.ID] {
			continue
		}
		if s.Required {
			r.note("its required things are optional in a larger level")
		}
		s.Required, s.Ceiling, s.Restores, s.Damage, s.Heals = false, false, false, 0, 0
		if s.Roams != nil {
			s.Roams.Waits = 0
		}
		box := s.Bounds()
		isLoneKey := s.Kind == level.Item && !opens[s.ID] && strings.Contains(strings.ToLower(s.Look+" "+s.Origin), "key")
		if isLoneKey && r.marks.Prize == nil {
			r.marks.Prize = &box
			continue
		}
		if s.Motion == nil && s.Roams == nil && isBox(&s) && place.Overlap(box, bounds) {
			s.Points = within(box, bounds).Points()
		}
		r.shapes = append(r.shapes, s)
	}
}

func isBox(s *level.Shape) bool {
	corners := s.Bounds().Points()
	return len(s.Points) == len(corners) && !slices.ContainsFunc(s.Points, func(p level.Point) bool { return !slices.Contains(corners, p) })
}

// takeUnmodelled keeps the things that a reader could not model, so that the level says of them what the room did.
func (r *Room) takeUnmodelled(l *level.Level, move shift.Shift) {
	bounds := r.bounds()
	for _, u := range each(l.Unmodelled, move.Unmodelled) {
		isAway := len(u.Fills) > 0
		u.Fills = slices.DeleteFunc(u.Fills, func(fill level.Rect) bool { return !place.Overlap(fill, bounds) })
		if isAway && len(u.Fills) == 0 {
			continue
		}
		u.X, u.Y = min(max(u.X, 0), bounds.X1), min(max(u.Y, 0), bounds.Y1)
		r.Unmodelled = append(r.Unmodelled, u)
	}
	r.Doubts = each(l.Doubts, move.Doubt)
}

func (r *Room) mirror() shift.Shift { return shift.Shift{X: r.bounds().X1, Mirrors: true} }

func (r *Room) mirrored() *Room {
	move := r.mirror()
	m := &Room{
		Name: r.Name, Title: r.Title, Size: r.Size, Fault: r.Fault, Mirror: r, IsMirrored: true, lib: r.lib,
		shapes: each(r.shapes, move.Shape), Unmodelled: each(r.Unmodelled, move.Unmodelled), Doubts: each(r.Doubts, move.Doubt),
		marks: r.marks.Shifted(move), cells: slices.Clone(r.cells),
	}
	for row := range slices.Chunk(m.cells, m.Size.X) {
		slices.Reverse(row)
	}
	m.Doors = each(r.Doors, func(d Door) Door { return d.mirrored(r.Size.X) })
	return m
}
