package diagnosis

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A leg is the part of a way from the last footing that is reached to the first that is not.
type leg struct {
	steps []step
	// aim is what the leg ends at, or nil if it ends on a footing.
	aim *aim
	// price is that of the whole way.
	price int64
}

// A step is a move into a cell.
type step struct {
	// at is the cell's middle. It goes straight on where the level wraps.
	at    physics.Vec
	marks mark
	side  side
	cheat cheat
}

// firstLegTo returns the first leg of the way that ends with a visit.
func (f *wayFinder) firstLegTo(last int) leg {
	var way []visit
	for i := last; i != None; i = int(f.visits[i].parent) {
		way = append(way, f.visits[i])
	}
	slices.Reverse(way)

	var l leg
	at := f.middleOf(way[0].cell)
	cheats := false
	for i, v := range way {
		s := step{marks: f.marks[v.cell], cheat: v.cheat}
		if i > 0 {
			s.side = sides[v.side]
		}
		at.X += s.side.across * f.size.X
		at.Y += s.side.up * f.size.Y
		s.at = at
		l.steps = append(l.steps, s)
		cheats = cheats || v.cheat != fair
		// Nothing says whether a hold is reached, so it is taken to be unless the way cheats to get there.
		isMissed := s.marks.has(ground) && !s.marks.has(reached) || s.marks.has(hold) && cheats
		if isMissed {
			return l
		}
	}
	end := f.cellAround(f.middleOf(way[len(way)-1].cell))
	l.aim = &f.quest.aims[slices.IndexFunc(f.quest.aims, func(a aim) bool { return a.Meets(end) })]
	return l
}

// landings returns the points near the leg's end of what it fails to reach, and notes what that is.
func (c *chart) landings(l *leg, o *Obstacle) []physics.Vec {
	last := l.steps[len(l.steps)-1]
	cell := c.cellAround(last.at)
	under := cell
	if l.aim != nil {
		// What stands on a ledge is missed because that ledge is.
		under = l.aim.Grown(physics.Seam)
	}
	if last.marks.has(ground) || l.aim != nil {
		if points := c.groundAround(under, o); len(points) > 0 {
			return points
		}
	}
	o.Onto = cell
	if l.aim != nil {
		o.Onto = l.aim.Rect
		o.InAir = true
		o.Thing = l.aim.thing
	} else if held, shape, ok := c.holdAt(cell); ok {
		o.Onto = held
		o.InAir = true
		o.Thing = shape
	}
	nearest := pointIn(o.Onto, l.steps[0].at)
	return []physics.Vec{nearest, pointIn(o.Onto, last.at), {X: nearest.X, Y: o.Onto.Y0}}
}

// holdAt returns the ladder, moving platform or target in a cell.
func (c *chart) holdAt(cell physics.Rect) (positions physics.Rect, shape int, ok bool) {
	for i := range c.w.Ladders {
		z := &c.w.Ladders[i]
		if grip := c.body.Gripping(z.Rect, physics.Down); grip.Meets(cell) {
			return grip, z.Shape, true
		}
	}
	for _, zones := range [...]physics.Zones{c.w.Platforms, c.w.Targets} {
		for i := range zones {
			if top := topOf(&c.body, &zones[i]); top.Meets(cell) {
				return top, zones[i].Shape, true
			}
		}
	}
	return physics.Rect{}, None, false
}

// groundAround returns points of the safe ground that is a short walk from a rectangle, and is not reached.
func (c *chart) groundAround(r physics.Rect, o *Obstacle) (points []physics.Vec) {
	w := c.w
	walk := c.jumpLength() / 2
	hazards := c.hazardsIn(r.Grown(2 * walk))
	spacing := max(c.size.X/8, physics.Pixel/2)
	for _, landed := range w.GroundIn(nil, r) {
		spans, _ := w.Spread(nil, landed, walk, walk)
		for _, span := range spans {
			had := c.reachedOn(span)
			for x := span.X0; x < span.X1+spacing; x += spacing {
				point := pointOn(w, span, x)
				isHad := slices.ContainsFunc(had, func(s physics.Span) bool { return s.X0 <= point.X && point.X <= s.X1 })
				if !isHad && c.touched(hazards, point) == nil {
					points = append(points, point)
				}
			}
		}
		if len(points) > 0 {
			piece := &w.Pieces[landed.Piece]
			o.Onto = w.On(physics.Span{Piece: landed.Piece, X0: piece.X0, X1: piece.X1}).Bounds()
			break
		}
	}
	return points
}

// reachedOn returns the reached ground of a span's piece.
func (c *chart) reachedOn(span physics.Span) (spans []physics.Span) {
	for _, s := range c.progress.Ground {
		if s.Piece == span.Piece {
			spans = append(spans, s)
		}
	}
	return spans
}
