// Package carve makes the terrain round a route that has been flown. It begins with solid rock, opens the air that
// the route needs, and shapes the rest to the style. Then it closes the places that a stray player could not leave.
package carve

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A trait is something that is true of a cell.
type trait uint16

const (
	laid      trait = 1 << iota // a solid of the route's, or one that something rests on
	reserved                    // air that the route needs
	spacious                    // air that a player would miss
	jumpedIn                    // air that a jump from a stand goes through
	open                        // air, as things stand
	inside                      // part of a room, and so not of a wall between two
	shielding                   // rock that holds in a pit
	guarded                     // part of a room whose shape a lock depends on
	deadly                      // has a hazard that keeps still
	bearing                     // has a plank or a ladder's end at its top
	home                        // just over a stand
	visited                     // for a flood
)

// A Quarry is a level's terrain while it is being shaped.
type Quarry struct {
	*plan.Plan
	dice.Dice
	cfg    *settings.Config
	draft  *draft.Draft
	grid   *tiles.Grid
	traits []trait
	// unit is the side of a block, and wide and tall are the size of the body, in cells.
	unit, wide, tall int
	ground           uint8
	// things is all that is not terrain.
	things []level.Shape
}

// groundLooks names what each style is made of.
var groundLooks = map[settings.Style]string{settings.Flat: "brick", settings.Sloped: "ground", settings.DoublySloped: "rock", settings.Platforms: "island"}

// Open carves a draft's air out of the rock.
func Open(p *plan.Plan, d *draft.Draft) *Quarry {
	q := &Quarry{Plan: p, Dice: dice.New(p.Seed, 5), cfg: p.Space.Config, draft: d}
	q.grid = tiles.New(physics.Pixels(p.Cell), int(d.Width/p.Cell), int(d.Height/p.Cell))
	q.traits = make([]trait, q.grid.Columns*q.grid.Rows)
	q.unit, q.wide, q.tall = q.cells(p.Unit), q.cells(2*p.Body.HalfWidth), q.cells(p.Body.Height)
	q.ground, _ = q.grid.Material(tiles.Material{Look: groundLooks[q.cfg.Level.Style]})
	for _, c := range d.Courses {
		q.layThings(c)
	}
	for _, c := range d.Courses {
		q.reserve(c)
	}
	q.hollow()
	return q
}

// layThings paints a course's solids, and keeps the rest as shapes.
func (q *Quarry) layThings(c *course.Course) {
	for i, shape := range c.Shapes(q.draft.NewID) {
		t := &c.Things[i]
		material := tiles.Material{Look: shape.Look}
		if t.IsGround || q.isRough() && (shape.Look == "block" && t.Shape == nil || shape.Look == "pillar") {
			material = q.grid.Materials[q.ground]
		}
		if shape.Kind == level.Solid && shape.Motion == nil && q.grid.Paint(shape.Points, material) {
			q.each(t.Rect, func(column, row int) {
				if q.grid.At(column, row).Tile != tiles.Empty {
					q.set(column, row, laid)
				}
			})
			continue
		}
		if shape.ID == "" {
			shape.ID = q.draft.NewID(shape.Look)
		}
		q.things = append(q.things, shape)
	}
}

// reserve marks the air that a course needs, and what its things do to a player.
func (q *Quarry) reserve(c *course.Course) {
	pad := c.Margin + px
	for i := range c.Tubes {
		for _, part := range c.Tubes[i].Parts {
			body := c.Body.Covering(part.Rect)
			q.mark(physics.Rect{X0: body.X0 - pad, Y0: body.Y0, X1: body.X1 + pad, Y1: body.Y1 + px}, reserved)
		}
	}
	for _, aisle := range c.Aisles {
		q.mark(aisle, reserved)
		aisle.Y1 = aisle.Y0 + 1
		q.mark(aisle, home)
	}
	for _, pit := range c.Pits {
		if c.Bottom != course.Open {
			q.mark(physics.Rect{X0: pit.X0 - q.Cell, Y0: pit.Y0 - q.Cell, X1: pit.X1 + q.Cell, Y1: pit.Y1}, shielding)
			q.mark(pit, reserved)
			q.uncover(pit)
		}
	}
	for i := range c.Things {
		t := &c.Things[i]
		switch {
		case t.Moves():
			q.keepClear(t.Track(), c.Bounds)
		case t.Kind == level.Solid:
			continue
		case t.Kind == level.Hazard:
			q.mark(t.Rect, deadly)
		case t.Kind == level.OneWay || t.Kind == level.Ladder:
			q.mark(physics.Rect{X0: t.X0, Y0: t.Y1 - 1, X1: t.X1, Y1: t.Y1}, bearing)
		}
		q.mark(t.Track(), reserved)
	}
}

// keepClear keeps the terrain from making a floor on which something that moves would meet a player, or a ceiling too low to land on it.
func (q *Quarry) keepClear(track, bounds physics.Rect) {
	across, tall := 2*q.Body.HalfWidth+px, q.Body.Height+q.Margin+px
	round := physics.Rect{X0: track.X0 - across, Y0: track.Y0 - tall, X1: track.X1 + across, Y1: track.Y1 + tall + q.Rise/3}.Within(bounds)
	const stops = laid | bearing | shielding
	for column := int(round.X0 / q.Cell); column < q.cells(round.X1); column++ {
		for row := q.cells(track.Y0) - 1; row >= int(round.Y0/q.Cell) && !q.is(column, row, stops); row-- {
			q.set(column, row, spacious|jumpedIn)
		}
		for row := q.cells(track.Y0); row < q.cells(round.Y1) && !q.is(column, row, stops&^bearing); row++ {
			q.set(column, row, spacious|jumpedIn)
		}
	}
}

// uncover keeps the air from a pit up to the hops that cross it.
func (q *Quarry) uncover(pit physics.Rect) {
	for column := int(pit.X0 / q.Cell); column < q.cells(pit.X1); column++ {
		first := q.cells(pit.Y1)
		last := first
		for last < first+6*q.unit && !q.is(column, last, reserved|laid) {
			last++
		}
		if q.is(column, last, reserved) {
			q.mark(q.box(column, first, 1, last-first), spacious)
		}
	}
}

// Finish cuts the slopes, and puts the terrain and all else in the draft.
func (q *Quarry) Finish() {
	for column := range q.grid.Columns {
		for row := range q.grid.Rows {
			if !q.is(column, row, open|laid) {
				q.grid.Set(column, row, tiles.Cell{Tile: tiles.Full, Material: q.ground})
			}
		}
	}
	q.bevel()
	q.draft.Shapes = q.grid.Shapes()
	for i := range q.draft.Shapes {
		q.draft.Shapes[i].ID = q.draft.NewID(q.draft.Shapes[i].Look)
	}
	q.draft.Shapes = append(q.draft.Shapes, q.things...)
}

// cells returns how many it takes to cover a length.
func (q *Quarry) cells(length int64) int { return int((length + q.Cell - 1) / q.Cell) }

// is reports whether a cell has any of some traits. Outside the grid none has.
func (q *Quarry) is(column, row int, t trait) bool {
	return q.grid.Holds(column, row) && q.traits[column*q.grid.Rows+row]&t != 0
}

func (q *Quarry) set(column, row int, t trait) {
	if q.grid.Holds(column, row) {
		q.traits[column*q.grid.Rows+row] |= t
	}
}

func (q *Quarry) clear(column, row int, t trait) {
	if q.grid.Holds(column, row) {
		q.traits[column*q.grid.Rows+row] &^= t
	}
}

// each visits the cells that share more than an edge with a rectangle.
func (q *Quarry) each(r physics.Rect, visit func(column, row int)) {
	for column := max(int(r.X0/q.Cell), 0); column < min(q.cells(r.X1), q.grid.Columns); column++ {
		for row := max(int(r.Y0/q.Cell), 0); row < min(q.cells(r.Y1), q.grid.Rows); row++ {
			visit(column, row)
		}
	}
}

func (q *Quarry) mark(r physics.Rect, t trait) {
	q.each(r, func(column, row int) { q.traits[column*q.grid.Rows+row] |= t })
}

// box returns the cells from one, so many across and up.
func (q *Quarry) box(column, row, columns, rows int) physics.Rect {
	return physics.Rect{X0: int64(column) * q.Cell, Y0: int64(row) * q.Cell, X1: int64(column+columns) * q.Cell, Y1: int64(row+rows) * q.Cell}
}

// isFree reports whether a cell is air that the terrain may have.
func (q *Quarry) isFree(column, row int) bool {
	return q.is(column, row, open) && !q.is(column, row, reserved|guarded)
}
