package diagnosis

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A chart says what the feet meet in each cell of a grid. It is generous: a cell is open if any of it is.
// A cell is half the size of the body, so every solid, however thin, still fills one.
type chart struct {
	grid
	marks []mark
	// bulk holds the size of the smallest solid at each cell, in half bodies.
	bulk []uint8
	// solidInColumn and solidInRow count the cells that are not open.
	solidInColumn, solidInRow []int64
	progress                  *Progress
	w                         *physics.World
	body                      physics.Body
	// squat and slim are the worlds of a body with a quarter of the height, and of one with a quarter of the width.
	squat, slim *physics.World
	// flight bounds a jump from level ground.
	flight physics.Envelope
	arc    arc
}

// A mark is a set of facts about a cell.
type mark uint16

const (
	open mark = 1 << iota
	// openToSquat and openToSlim say that such a body fits, and squatGround that a squat one stands.
	openToSquat
	openToSlim
	squatGround
	// ground is safe to stand on. A hold is anything else that a flight can begin from: a ladder, a bounce, a moving platform or a zone.
	ground
	hold
	// brink says that the ground ends in the cell.
	brink
	reached
	deadly
	door
)

func (m mark) has(some mark) bool { return m&some != 0 }

// mostColumnsPerJump keeps the cells of a tiny body from being needlessly small.
const mostColumnsPerJump = 48

func newChart(p *Progress, player *level.Player) (*chart, bool) {
	c := &chart{progress: p, w: p.World, body: p.body()}
	squat := *player
	squat.Height /= 4
	slim := *player
	slim.Width /= 4
	var squatErr, slimErr error
	c.squat, squatErr = physics.NewWorld(c.w.Level, &squat)
	c.slim, slimErr = physics.NewWorld(c.w.Level, &slim)
	if squatErr != nil || slimErr != nil {
		return nil, false
	}
	c.squat = c.squat.At(c.w.Stage)
	c.slim = c.slim.At(c.w.Stage)

	c.flight = c.body.Envelope(c.body.Launch(0, 0), physics.Fixed(c.w.Level.Height))
	size := physics.Vec{
		X: max(c.body.HalfWidth, c.jumpLength()/mostColumnsPerJump),
		Y: max(c.body.Height/2, c.flight.Rise()/mostColumnsPerJump),
	}
	c.grid = newGrid(c.playfield(), size, c.w.Wrap)
	c.arc = newArc(&c.body, c.size)
	c.marks = make([]mark, c.columns*c.rows)
	c.markRoom(c.w, open)
	c.markRoom(c.squat, openToSquat)
	c.markRoom(c.slim, openToSlim)
	c.countSolid()
	c.markBulk()
	c.markDoors()
	c.markHazards()
	c.markGround()
	c.markHolds()
	return c, true
}

func (c *chart) jumpLength() int64 { return 2 * int64(c.flight.Apex+1) * c.body.Run }

// playfield bounds the positions that a way may pass through.
func (c *chart) playfield() physics.Rect {
	l := c.w.Level
	all := physics.FixedRect(level.Rect{X1: l.Width, Y1: l.Height}).Union(c.w.Start.Box().Bounds())
	// Things may stick out of the level, and a goal or a boundary may go on almost for ever.
	near := all.Grown(c.jumpLength() + c.flight.Rise())
	for i := range l.Shapes {
		if track := physics.FixedRect(l.Shapes[i].Track()); track.Meets(near) {
			all = all.Union(track.Within(near))
		}
	}
	for _, goal := range l.Goals {
		nearest := pointIn(physics.FixedRect(goal), middleOf(all))
		all = all.Union(between(nearest, nearest))
	}
	all = c.body.Touching(all).Grown(c.body.HalfWidth)
	all.Y1 += c.flight.Rise()
	return all.Within(c.w.Alive).Within(c.w.Home())
}

func (c *chart) mark(r physics.Rect, m mark) {
	for cell := range c.cellsIn(r) {
		c.marks[cell] |= m
	}
}

// markRoom marks the cells where a world's body fits.
func (c *chart) markRoom(w *physics.World, m mark) {
	for i := range w.Slabs {
		slab := &w.Slabs[i]
		for x0, x1 := range c.strips(slab.X0, slab.X1) {
			for j := range slab.Layers {
				if layer := &slab.Layers[j]; !layer.OneWay {
					floor := min(layer.Floor.Height(x0), layer.Floor.Height(x1))
					ceiling := max(layer.Ceiling.Height(x0), layer.Ceiling.Height(x1))
					if ceiling <= w.Alive.Y0+physics.Seam {
						// This is the underside of the level.
						continue
					}
					c.mark(physics.Rect{X0: x0, Y0: floor, X1: x1, Y1: ceiling}, m)
				}
			}
		}
	}
}

// markSpan marks the cells that some ground passes through.
func (c *chart) markSpan(w *physics.World, span physics.Span, m mark) {
	for x0, x1 := range c.strips(span.X0, span.X1) {
		c.mark(w.On(physics.Span{Piece: span.Piece, X0: x0, X1: x1}).Bounds(), m)
	}
}

func (c *chart) countSolid() {
	c.solidInColumn = make([]int64, c.columns)
	c.solidInRow = make([]int64, c.rows)
	for row := range c.rows {
		for column, m := range c.marks[row*c.columns:][:c.columns] {
			if !m.has(open) {
				c.solidInColumn[column]++
				c.solidInRow[row]++
			}
		}
	}
}

// mostBulk is the size from which on all solids are alike.
const mostBulk = 64

func (c *chart) markBulk() {
	c.bulk = slices.Repeat([]uint8{mostBulk}, len(c.marks))
	for i := range c.w.Level.Shapes {
		s := &c.w.Level.Shapes[i]
		r := physics.FixedRect(s.Bounds())
		size := (r.X1-r.X0)/c.size.X + (r.Y1-r.Y0)/c.size.Y
		if !isSolid(s) || size >= mostBulk {
			continue
		}
		// These are the positions at which the middle of the body is in it.
		for cell := range c.cellsIn(r.Moved(physics.Vec{Y: -c.body.Height / 2})) {
			c.bulk[cell] = min(c.bulk[cell], uint8(size))
		}
	}
}

func (c *chart) markDoors() {
	for i := range c.w.Doors {
		if z := &c.w.Doors[i]; z.Boost&c.w.Stage == 0 {
			c.mark(c.body.Touching(z.Rect), door)
		}
	}
}

func (c *chart) markHazards() {
	for i := range c.w.Hazards {
		z := &c.w.Hazards[i]
		if !isDeadly(z) {
			continue
		}
		for cell := range c.cellsIn(c.body.Touching(z.Rect)) {
			if c.touches(z, c.middleOf(cell)) {
				c.marks[cell] |= deadly
			}
		}
	}
}

// isDeadly reports whether a hazard is always there, and always kills.
func isDeadly(z *physics.Zone) bool { return z.Mover == nil && z.Damage == 0 }

func (c *chart) touches(z *physics.Zone, feet physics.Vec) bool {
	return c.body.Touching(z.Rect).Holds(feet.X, feet.Y) && !c.body.Clears(z, feet, feet, 0)
}

// hazardsIn returns the deadly hazards that a body with its feet in a rectangle may touch.
func (c *chart) hazardsIn(r physics.Rect) (hazards []*physics.Zone) {
	near := c.w.Hazards.Near(r.X0-c.body.HalfWidth, r.X1+c.body.HalfWidth)
	for i := range near {
		if z := &near[i]; isDeadly(z) && c.body.Touching(z.Rect).Meets(r) {
			hazards = append(hazards, z)
		}
	}
	return hazards
}

// touched returns the first of some hazards that the body touches, or nil.
func (c *chart) touched(hazards []*physics.Zone, feet physics.Vec) *physics.Zone {
	i := slices.IndexFunc(hazards, func(z *physics.Zone) bool { return c.touches(z, feet) })
	if i < 0 {
		return nil
	}
	return hazards[i]
}

func (c *chart) markGround() {
	for _, span := range c.squat.GroundIn(nil, c.bounds()) {
		c.markSpan(c.squat, span, squatGround)
	}
	for _, span := range c.w.GroundIn(nil, c.bounds()) {
		for _, way := range [...]int64{-1, 1} {
			if piece := &c.w.Pieces[span.Piece]; piece.Next(way) == physics.Ledge {
				end := pointOn(c.w, span, piece.End(way))
				c.mark(between(end, end), brink)
			}
		}
		hazards := c.hazardsIn(c.w.On(span).Bounds())
		for x0, x1 := range c.strips(span.X0, span.X1) {
			if c.touched(hazards, pointOn(c.w, span, (x0+x1)/2)) == nil {
				c.markSpan(c.w, physics.Span{Piece: span.Piece, X0: x0, X1: x1}, ground)
			}
		}
	}
	for _, span := range c.progress.Ground {
		c.markSpan(c.w, span, ground|reached)
	}
}

func (c *chart) markHolds() {
	w := c.w
	for i := range w.Ladders {
		c.mark(c.body.Gripping(w.Ladders[i].Rect, physics.Down), hold)
	}
	for i := range w.Platforms {
		c.mark(topOf(&c.body, &w.Platforms[i]), hold)
	}
	for i := 0; i < len(w.Targets) && c.body.Bounce > 0; i++ {
		top := topOf(&c.body, &w.Targets[i])
		// A bounce that is stronger than a jump is as good as a jump from higher up.
		bounce := c.body.Envelope(c.body.Bounce, 0)
		top.Y1 += max(bounce.Rise()-c.flight.Rise(), 0)
		c.mark(top, hold)
	}
	for i := range w.Fields {
		if z := &w.Fields[i]; z.Effect.Lifts() || z.Effect.Run > 0 {
			c.mark(z.Rect, hold)
		}
	}
	for _, perch := range c.progress.Perches {
		c.mark(perch, hold|reached)
	}
}
