package drawn

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// PrizeID is the id of the item that a passage takes if it leaves by the door that it came in by.
const PrizeID = "surefoot-prize"

// A stage is a room in its rock, as a level of its own, for one way through it.
type stage struct {
	room *Room
	// level ends in a goal just past the last port. It has no prize.
	level level.Level
	// move leads from the room's coordinates to the stage's, and back from the stage's to the room's.
	move, back shift.Shift
	// from and to are nil where the way begins or ends inside.
	from, to *level.Rect
	prize    *level.Rect
	// beyond is all that depends on the next rooms.
	beyond []level.Rect
}

// link returns the far half of a door's link, and the stretch past it that holds the goal.
func (g *Gauge) link(d *Door) (farHalf, past image.Rectangle) {
	return g.Corridor(d.Port, d.Faces*g.Porch), g.Corridor(d.Port.Add(image.Pt(d.Faces*g.Porch, 0)), d.Faces*g.Porch)
}

// airOf returns all that a stage has outside a door.
func (g *Gauge) airOf(d *Door) []image.Rectangle {
	farHalf, past := g.link(d)
	return append(slices.Clip(d.Porch), farHalf, past)
}

// areCrowded reports whether the links of two doors would run into each other.
func (g *Gauge) areCrowded(a, b *Door) bool {
	return slices.ContainsFunc(g.airOf(a), func(air image.Rectangle) bool {
		return slices.ContainsFunc(g.airOf(b), func(other image.Rectangle) bool { return Adjoin(air, other) })
	})
}

// crowded reports whether any two of some doors are.
func (r *Room) crowded(open Doors) bool {
	for i := range r.Doors {
		for j := range i {
			if open.Has(i) && open.Has(j) && r.lib.areCrowded(&r.Doors[i], &r.Doors[j]) {
				return true
			}
		}
	}
	return false
}

// Adjoin reports whether two rectangles overlap, or share more than a corner.
func Adjoin(a, b image.Rectangle) bool {
	across, up := image.Pt(1, 0), image.Pt(0, 1)
	return image.Rectangle{a.Min.Sub(across), a.Max.Add(across)}.Overlaps(b) || image.Rectangle{a.Min.Sub(up), a.Max.Add(up)}.Overlaps(b)
}

// Fill makes some cells of a grid alike.
func Fill(grid *tiles.Grid, cells image.Rectangle, with tiles.Cell) {
	for x := cells.Min.X; x < cells.Max.X; x++ {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			grid.Set(x, y, with)
		}
	}
}

// stage sets the room up for a way, whose ends it must have among the spots.
func (r *Room) stage(way Way, spots Spots) *stage {
	g := &r.lib.Gauge
	corner := image.Pt(3*g.Porch+1, g.Clear+2)
	whole := image.Rectangle{Max: r.Size.Add(corner.Mul(2))}
	s := &stage{room: r, move: g.ShiftBy(corner), back: g.ShiftBy(corner.Mul(-1))}
	rock := tiles.New(float64(g.Cell), whole.Dx(), whole.Dy())
	rock.Materials = []tiles.Material{{Look: "surefoot-rock"}}
	Fill(rock, whole, tiles.Cell{Tile: tiles.Full})
	Fill(rock, r.frame().Add(corner), tiles.Cell{})
	for i := range r.Doors {
		d := &r.Doors[i]
		if !way.Open.Has(i) {
			Fill(rock, d.Plug.Add(corner), tiles.Cell{Tile: tiles.Full})
			continue
		}
		for _, air := range g.airOf(d) {
			Fill(rock, air.Add(corner), tiles.Cell{})
		}
		// The other half of the link may be higher than this one.
		farHalf, past := g.link(d)
		over := image.Rect(farHalf.Min.X, farHalf.Max.Y, farHalf.Max.X, d.Porch[0].Max.Y)
		s.beyond = append(s.beyond, g.Pixels(past.Add(corner)))
		if d.Side.IsUpright() && !over.Empty() {
			s.beyond = append(s.beyond, g.Pixels(over.Add(corner)))
		}
	}
	size := g.Pixels(whole)
	s.level = level.Level{
		Width: size.X1, Height: size.Y1, Edges: level.DefaultEdges(), Source: r.source,
		Shapes:     each(r.Shapes(way.Open), s.move.Shape),
		Unmodelled: each(r.Unmodelled, s.move.Unmodelled), Doubts: each(r.Doubts, s.move.Doubt),
	}
	s.level.Source.Left -= s.move.X
	s.level.Source.Bottom += s.move.Y
	for _, shape := range rock.Shapes() {
		shape.Origin = "rock outside the room"
		s.level.Shapes = append(s.level.Shapes, shape)
	}
	s.setEnds(way, spots.Shifted(s.move))
	return s
}

func (s *stage) setEnds(way Way, spots Spots) {
	g, doors := &s.room.lib.Gauge, s.room.Doors
	if way.From == Inside {
		s.level.Start = *spots.Start
	} else {
		s.from = new(s.move.Rect(g.Footing(doors[way.From].Port)))
		s.level.Start = feetOf(*s.from)
	}
	if way.To == Inside {
		s.level.Goals = []level.Rect{*spots.Goal}
		return
	}
	_, past := g.link(&doors[way.To])
	s.to = new(s.move.Rect(g.Footing(doors[way.To].Port)))
	s.level.Goals = []level.Rect{s.move.Rect(g.Pixels(past))}
	if way.From == way.To {
		s.prize = spots.Prize
	}
}

// legs returns the stage as levels to certify: one, or one to its prize and one back from there.
func (s *stage) legs() []*cert.File {
	whole := &cert.File{Player: s.room.lib.Player, Level: s.level}
	if s.prize == nil {
		return []*cert.File{whole}
	}
	there, back := *whole, *whole
	there.Level.Goals, back.Level.Start = []level.Rect{*s.prize}, feetOf(*s.prize)
	if start, fits := place.Free(&back.Level, &back.Player); fits {
		back.Level.Start = start
		return []*cert.File{&there, &back}
	}
	return []*cert.File{&there}
}

// search returns a passage, or nil. It and the hint are in the room's coordinates.
func (s *stage) search(ctx context.Context, hasty bool, hint []cert.Segment) ([]cert.Segment, error) {
	lib := s.room.lib
	f := &cert.File{Player: lib.Player, Level: s.level}
	f.Level.Unmodelled = append(slices.Clip(f.Level.Unmodelled), level.Unmodelled{What: "the next room", Fills: s.beyond})
	if s.prize != nil {
		// It may be a key, which no run may touch but those that all do. A door in the rock makes it one.
		f.Level.Shapes = append(slices.Clip(f.Level.Shapes),
			level.Shape{ID: PrizeID, Kind: level.Item, Required: true, Points: s.prize.Points()},
			level.Shape{ID: PrizeID + "-door", Kind: level.Door, Key: PrizeID, Points: level.Rect{X1: 1, Y1: 1}.Points()})
	}
	trip := certify.Trip{From: s.from, To: s.to, Slack: lib.Slack, Margin: lib.Margin, Hasty: true, Hint: each(hint, s.move.Segment)}
	// A passage that keeps off the enemies can be taken again, whether or not they are gone by then.
	if peaceful, hasEnemies := sparingEnemies(f); hasEnemies && hint == nil {
		trip.Hint, _ = certify.Passage(ctx, peaceful, trip) // any fault shows below too
	}
	trip.Hasty = hasty
	segments, err := certify.Passage(ctx, f, trip)
	if _, isMalformed := errors.AsType[*level.Error](err); isMalformed {
		// The diagnosis says so.
		return nil, nil
	}
	return each(segments, s.back.Segment), err
}

// sparingEnemies returns a file in which each target that a passage would have to claim is a hazard, and whether there is any.
func sparingEnemies(f *cert.File) (spared *cert.File, hasAny bool) {
	spared = new(*f)
	spared.Level.Shapes = each(f.Level.Shapes, func(s level.Shape) level.Shape {
		isKey := func(door level.Shape) bool { return door.Key == s.ID }
		if s.Kind == level.Target && (s.Harmful || f.Player.BounceSpeed > 0) && !slices.ContainsFunc(f.Level.Shapes, isKey) {
			s.Kind, s.Harmful, s.Points, hasAny = level.Hazard, false, s.Bounds().Points(), true
		}
		return s
	})
	return spared, hasAny
}
