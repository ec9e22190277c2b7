package headroom

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A stretch is a straight line from x0 to x1.
type stretch struct {
	physics.Line
	x0, x1 int64
}

// ceilings holds what headroom is measured against.
type ceilings struct {
	// world has every door open, and a body with every boost and zone at once.
	world physics.World
	// sides are the sides of the shapes marked as ceiling, in order of x0.
	sides  []stretch
	widest int64
	height int64
	// stride is the most that a tick moves the body across, even on a platform.
	stride int64
	// jump bounds the flights from the ground, and bounce those from a target.
	jump, bounce physics.Envelope
}

func newCeilings(open *physics.World) *ceilings {
	c := &ceilings{world: *open, height: physics.Fixed(open.Level.Height)}
	w := &c.world
	body, carried := open.Fastest()
	w.Body, c.stride = body, body.Run+carried.X
	for i := range w.Level.Shapes {
		points := w.Level.Shapes[i].Points
		for j := 0; w.Level.Shapes[i].Ceiling && j < len(points); j++ {
			p, q := points[j], points[(j+1)%len(points)]
			x0, y0, x1, y1 := physics.Fixed(p.X), physics.Fixed(p.Y), physics.Fixed(q.X), physics.Fixed(q.Y)
			if x0 > x1 || x0 == x1 && y0 > y1 {
				x0, y0, x1, y1 = x1, y1, x0, y0
			}
			// The level's height is a ceiling too, so what is above it adds nothing.
			if min(y0, y1) < c.height {
				// One less makes up for the rounding, so that the line is never above the side.
				line := physics.Line{X: x0, Y: y0 * physics.Fine}
				if x0 != x1 && y0 != y1 {
					line.Slope = (y1-y0)*physics.Fine/(x1-x0) - 1
				}
				c.sides, c.widest = append(c.sides, stretch{line, x0, x1}), max(c.widest, x1-x0)
			}
		}
	}
	// A flight over an edge that wraps meets the ceilings of the other side.
	for i, n := 0, len(c.sides); i < n && w.Wrap.X != 0; i++ {
		for _, dx := range [...]int64{-w.Wrap.X, w.Wrap.X} {
			s := c.sides[i]
			s.X, s.x0, s.x1 = s.X+dx, s.x0+dx, s.x1+dx
			c.sides = append(c.sides, s)
		}
	}
	slices.SortFunc(c.sides, func(a, b stretch) int { return cmp.Compare(a.x0, b.x0) })
	var steepest int64
	for i := range w.Pieces {
		steepest = max(steepest, physics.Abs(w.Pieces[i].Slope))
	}
	depth := c.height + w.Body.Height
	c.jump, c.bounce = w.Body.Envelope(w.Body.FastestLaunch(steepest), depth), w.Body.Envelope(w.Body.Bounce, depth)
	return c
}

// Between returns how far the head stays under the ceilings and the level's
// height in any flight from the ground, a door, a platform or a target between x0 and x1.
// It also returns where the closest of those flights starts.
func (g *Gauge) Between(x0, x1 int64) (room int64, place physics.Rect, err error) {
	if err := claim.NeedsBounds(g.Root, claim.Headroom); err != nil {
		return 0, physics.Rect{}, err
	}
	if g.ceilings == nil {
		g.ceilings = newCeilings(g.WorldAt(g.Root.AllBoosts()))
	}
	w := &g.ceilings.world
	room = g.ceilings.height
	from := func(floor stretch, e *physics.Envelope) {
		if r := g.roomOver(floor, e, room); r < room {
			room, place = r, physics.Rect{X0: floor.x0, Y0: floor.Height(floor.x0), X1: floor.x1, Y1: floor.Height(floor.x1)}
		}
	}
	inside := physics.Rect{X0: x0 - g.Margin, Y0: -w.Body.Height, X1: x1 + g.Margin, Y1: g.ceilings.height - 1}
	ground := w.GroundIn(nil, inside)
	for i := 0; i < len(ground) && !g.Work.Spent(); i++ {
		from(stretch{w.Pieces[ground[i].Piece].Line, ground[i].X0, ground[i].X1}, &g.ceilings.jump)
	}
	for _, tops := range [...][]physics.Zone{w.Doors, g.Near(w.Platforms, inside.X0-w.Body.HalfWidth, inside.X1+w.Body.HalfWidth)} {
		for i := 0; i < len(tops) && !g.Work.Spent(); i++ {
			g.Work.Pay(work.Step, 1)
			if top := w.Body.Touching(tops[i].Rect).Grown(1); top.Meets(inside) && tops[i].Sill() <= inside.Y1 {
				from(stretch{physics.Level(top.Y1), top.X0, top.X1}, &g.ceilings.jump)
			}
		}
	}
	targets := w.Targets.Near(inside.X0-w.Body.HalfWidth, inside.X1+w.Body.HalfWidth)
	for i := 0; w.Body.Bounce > 0 && i < len(targets) && !g.Work.Spent(); i++ {
		// The body bounces from where the tick ends, which may be a stride past the target.
		top := w.Body.Touching(targets[i].Rect)
		from(stretch{physics.Level(targets[i].Y1), top.X0 - g.ceilings.stride, top.X1 + g.ceilings.stride}, &g.ceilings.bounce)
	}
	return room, place, g.Work.Spend(work.Step, 1, inside)
}

// roomOver returns the headroom of the flights from one stretch, or enough if that is less.
func (g *Gauge) roomOver(floor stretch, e *physics.Envelope, enough int64) int64 {
	b, sides := &g.ceilings.world.Body, g.ceilings.sides
	head := max(floor.Height(floor.x0), floor.Height(floor.x1)) + b.Height + 1
	room := min(enough, g.ceilings.height-head-e.Rise())
	// A table that ends before the body is out of the level says nothing of how far it gets.
	reach := int64(len(e.Heights))*b.Run + b.HalfWidth
	if e.Heights[len(e.Heights)-1] > -g.ceilings.height {
		reach = 1 << 50
	}
	first, _ := slices.BinarySearchFunc(sides, floor.x0-reach-g.ceilings.widest, func(s stretch, x int64) int { return cmp.Compare(s.x0, x) })
	for _, side := range sides[first:] {
		g.Work.Pay(work.Step, 1)
		if side.x0 > floor.x1+reach {
			break
		}
		nearest := max(side.x0-floor.x1, floor.x0-side.x1) - b.HalfWidth
		if min(side.Height(side.x0), side.Height(side.x1))-head-e.At(nearest) >= room {
			continue
		}
		// Both are straight, so the closest flight starts at an end of one or passes an end of the other.
		for _, x := range [...]int64{floor.x0, floor.x1} {
			room = min(room, g.leastOver(side, 1, x, e)-floor.Height(x)-b.Height-1)
		}
		for _, x := range [...]int64{side.x0, side.x1} {
			room = min(room, g.leastOver(floor, -1, x, e)+side.Height(x)-b.Height-1)
		}
	}
	return room
}

// leastOver returns the least, over a stretch, of its signed height less the envelope's height that far from x.
func (g *Gauge) leastOver(s stretch, sign, x int64, e *physics.Envelope) int64 {
	b, least := &g.ceilings.world.Body, int64(1<<60)
	for tick := e.TickAt(max(s.x0-x, x-s.x1) - b.HalfWidth); ; tick++ {
		g.Work.Pay(work.Step, 1)
		reach := int64(tick+1)*b.Run + b.HalfWidth
		x0, x1 := max(s.x0, x-reach), min(s.x1, x+reach)
		if tick == len(e.Heights)-1 {
			x0, x1 = s.x0, s.x1
		}
		if least = min(least, min(sign*s.Height(x0), sign*s.Height(x1))-e.Heights[tick]); x0 == s.x0 && x1 == s.x1 {
			return least
		}
	}
}
