package headroom

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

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
			room = r
			place = physics.Rect{X0: floor.x0, Y0: floor.Height(floor.x0), X1: floor.x1, Y1: floor.Height(floor.x1)}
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
	b := &g.ceilings.world.Body
	sides := g.ceilings.sides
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
		least = min(least, min(sign*s.Height(x0), sign*s.Height(x1))-e.Heights[tick])
		if x0 == s.x0 && x1 == s.x1 {
			return least
		}
	}
}
