package placing

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// border is the least rock round the level, in cells.
const border = 1

// A drafter turns a planner's chart into a level.
type drafter struct {
	*planner
	draft.Draft
	lib *drawn.Library
	// corner is what is added to the chart's cells, and grid holds the rock.
	corner image.Point
	grid   *tiles.Grid
	gems   int
}

func (p *planner) build(lib *drawn.Library) *draft.Draft {
	all := p.bounds().Inset(-border)
	size := image.Pt(max(all.Dx(), p.Size.X), max(all.Dy(), p.Size.Y))
	d := &drafter{planner: p, lib: lib, corner: size.Sub(all.Size()).Div(2).Sub(all.Min)}
	whole := p.Pixels(image.Rectangle{Max: size})
	d.Draft = draft.Draft{Width: physics.Fixed(whole.X1), Height: physics.Fixed(whole.Y1), Numbers: map[string]int{}, Drawn: &draft.Drawn{}}
	d.grid = tiles.New(float64(p.Cell), size.X, size.Y)
	d.grid.Materials = []tiles.Material{{Look: "rock"}}
	d.dig(image.Rectangle{Max: size})
	d.furnish()
	d.follow()
	d.renumber()
	return &d.Draft
}

// dig cuts the rooms and the links out of the rock, and puts in the rooms' own shapes.
func (d *drafter) dig(whole image.Rectangle) {
	rock := tiles.Cell{Tile: tiles.Full}
	drawn.Fill(d.grid, whole, rock)
	for _, l := range d.links {
		for _, air := range l.air {
			drawn.Fill(d.grid, air.Add(d.corner), tiles.Cell{})
		}
	}
	isTiled := d.lib.Tiled
	var things []level.Shape
	for _, s := range d.spots {
		move, frame := d.shiftOf(s), s.frame().Add(d.corner)
		drawn.Fill(d.grid, frame, tiles.Cell{})
		for door := range s.room.Doors {
			if !s.Open.Has(door) {
				drawn.Fill(d.grid, s.room.Doors[door].Plug.Add(frame.Min), rock)
			}
		}
		shutOff, isShutOff := s.room.ShutOff(s.Open)
		for _, at := range shutOff {
			d.grid.Set(frame.Min.X+at.X, frame.Min.Y+at.Y, rock)
		}
		for _, shape := range slices.DeleteFunc(s.room.Shapes(s.Open), func(s level.Shape) bool { return isShutOff[s.ID] }) {
			shape = move.Shape(shape)
			isTerrain := shape.Kind == level.Solid && shape.Motion == nil
			if !isTerrain || !d.lib.Tiled || !d.grid.Paint(shape.Points, tiles.Material{Look: cmp.Or(shape.Look, "rock")}) {
				things = append(things, shape)
				isTiled = isTiled && !isTerrain
			}
		}
		for _, u := range s.room.Unmodelled {
			d.Drawn.Unmodelled = append(d.Drawn.Unmodelled, move.Unmodelled(u))
		}
		for _, doubt := range s.room.Doubts {
			d.Drawn.Doubts = append(d.Drawn.Doubts, move.Doubt(doubt))
		}
		d.Drawn.Rooms = append(d.Drawn.Rooms, level.Room{Name: s.room.Title, Bounds: d.Pixels(frame)})
	}
	d.Shapes = append(d.grid.Shapes(), things...)
	if isTiled {
		d.Drawn.TileSize = d.Cell
	}
}

func (d *drafter) shiftOf(s *spot) shift.Shift {
	move := d.ShiftBy(s.at.Add(d.corner))
	move.Prefix = fmt.Sprintf("room%d-", slices.Index(d.spots, s)+1)
	return move
}

// feetAt returns a place on the chart's floor in the level's pixels.
func (d *drafter) feetAt(at image.Point) level.Point {
	at = at.Add(d.corner).Mul(d.Cell)
	return level.Point{X: float64(at.X), Y: float64(at.Y)}
}

func fixed(p level.Point) physics.Vec {
	return physics.Vec{X: physics.Fixed(p.X), Y: physics.Fixed(p.Y)}
}

func keyID(key content) string { return fmt.Sprintf("key-%d", key-firstKey+1) }

// furnish adds the start, the goal, the locks and the prizes.
func (d *drafter) furnish() {
	for _, s := range d.spots {
		spots, err := s.room.Spots(d.ctx)
		d.err = cmp.Or(d.err, err)
		switch spots = spots.Shifted(d.shiftOf(s)); {
		case err != nil:
		case s.From == drawn.Inside:
			d.Start = fixed(*spots.Start)
		case s.To == drawn.Inside:
			d.Goal = physics.FixedRect(*spots.Goal)
		case s.holds != 0:
			d.addPrize(s.holds, *spots.Prize)
		}
	}
	for _, l := range d.links {
		if l.lock != 0 {
			door := d.Pixels(d.Corridor(l.from.ahead(d.Porch), l.from.faces).Add(d.corner))
			d.Shapes = append(d.Shapes, level.Shape{ID: fmt.Sprintf("door-%d", l.lock-firstKey+1), Kind: level.Door, Look: "door", Key: keyID(l.lock), Points: door.Points()})
		}
		switch feet := d.feetAt(d.inHall(l)); l.holds {
		case 0:
		case theStart:
			d.Start = fixed(feet)
		case theGoal:
			d.Goal = physics.FixedRect(d.lib.GoalAt(feet))
		default:
			d.addPrize(l.holds, d.lib.PrizeAt(d.feetAt(l.far().ahead((hallLength-2)*d.Porch))))
		}
	}
}

func (d *drafter) addPrize(prize content, at level.Rect) {
	shape := level.Shape{ID: keyID(prize), Kind: level.Item, Look: "key", Points: at.Points()}
	if prize == treasure {
		d.gems++
		shape.ID, shape.Look = fmt.Sprintf("treasure-%d", d.gems), "gem"
	}
	d.Shapes = append(d.Shapes, shape)
}

// follow writes the route: along the main path, and into each branch that has a key as it comes to it.
func (d *drafter) follow() {
	s := d.path[0]
	if s.From != drawn.Inside {
		hall := s.links[s.From]
		d.walk(d.inHall(hall), hall.from.Point)
	}
	for {
		from := s.From
		for door, l := range s.links {
			if l != nil && l.fetches {
				d.pass(s, from, door)
				d.fetch(l)
				from = door
			}
		}
		d.pass(s, from, s.To)
		if s.To == drawn.Inside {
			break
		}
		l := s.links[s.To]
		if l.lock != 0 {
			d.Gates = append(d.Gates, cert.Gate{Needs: keyID(l.lock), Node: len(d.Steps)})
		}
		d.cross(l, l.from.Point, l.far().Point)
		if s = l.to; s == nil {
			last := d.walk(l.far().Point, d.inHall(l))
			last.Phases = []cert.Phase{{Hold: last.Phases[0].Hold, Until: cert.Goal}}
			break
		}
	}
}

// fetch goes from a link's port to the key beyond it, and back.
func (d *drafter) fetch(l *link) {
	d.cross(l, l.from.Point, l.far().Point)
	switch s := l.to; {
	case s == nil:
		d.walk(l.from.Point, d.inHall(l)).Takes = []string{keyID(l.holds)}
		d.walk(d.inHall(l), l.from.Point)
	case s.From == s.To:
		d.pass(s, s.From, s.To)
	default:
		d.pass(s, s.From, s.To)
		d.fetch(s.links[s.To])
		d.pass(s, s.To, s.From)
	}
	d.cross(l, l.far().Point, l.from.Point)
}

// cross walks along a link's corridor, if it has one.
func (d *drafter) cross(l *link, from, to image.Point) {
	if l.length > 0 {
		d.walk(from, to)
	}
	if l.lock != 0 {
		d.Steps[len(d.Steps)-1].Name = "door"
	}
}

func (d *drafter) walk(from, to image.Point) *draft.Step {
	d.Steps = append(d.Steps, draft.Step{Segment: d.Walk(from.Add(d.corner), to.Add(d.corner))})
	return &d.Steps[len(d.Steps)-1]
}

// pass adds one of a room's passages to the route.
func (d *drafter) pass(s *spot, from, to int) {
	passage, err := s.room.Passage(d.ctx, drawn.Way{From: from, To: to, Open: s.Open})
	if d.err = cmp.Or(d.err, err); err != nil {
		return
	}
	move := d.shiftOf(s)
	for i, segment := range passage.Segments {
		segment = move.Segment(segment)
		segment.Name = s.room.Title
		if i > 0 {
			segment.Entry = cert.Footing{}
		}
		if prize := slices.Index(segment.Takes, move.Prefix+drawn.PrizeID); prize >= 0 {
			segment.Takes[prize] = keyID(s.holds)
		}
		d.Steps = append(d.Steps, draft.Step{Segment: segment})
	}
}

// renumber counts the shapes of each look from 1, as in any generated level. A shape's origin still has its editor's name for it.
func (d *drafter) renumber() {
	ids := map[string]string{}
	for i := range d.Shapes {
		s := &d.Shapes[i]
		if s.Look == "" && s.Kind == level.OneWay {
			s.Look = "platform"
		}
		s.Look = cmp.Or(s.Look, string(s.Kind))
		ids[s.ID] = d.NewID(s.Look)
		s.ID = ids[s.ID]
	}
	for i := range d.Shapes {
		d.Shapes[i].Key = ids[d.Shapes[i].Key]
	}
	for i := range d.Gates {
		d.Gates[i].Needs = ids[d.Gates[i].Needs]
	}
	for _, s := range d.Steps {
		for i := range s.Takes {
			s.Takes[i] = ids[s.Takes[i]]
		}
		for i := range s.Phases {
			s.Phases[i].Of = ids[s.Phases[i].Of]
		}
	}
}
