package diagnosis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

const (
	// mostWalls is how many walls are compared.
	mostWalls = 8
	// asCheap is how much dearer than the cheapest a way may be, and still be as likely.
	asCheap = 4 * perJump
)

// An opening is a leg that goes through a wall.
type opening struct {
	leg      leg
	crossing crossing
}

// likeliestLegs returns the first leg of the cheapest way. If that digs, and no route tells which wall was meant to be open, it returns
// those through all the walls that are about as cheap, as in a maze. The longest way comes first, since the others would leave more of the level unused.
func (c *chart) likeliestLegs(ctx context.Context, q quest) []leg {
	first, ok := c.firstLeg(ctx, q, math.MaxInt64)
	if !ok {
		return nil
	}
	var openings []opening
	for l := first; ok && len(q.meant) == 0 && len(openings) < mostWalls; l, ok = c.firstLeg(ctx, q, first.price+asCheap) {
		x, crosses := c.firstCrossing(&l)
		if !crosses || x.worst != digging {
			break
		}
		openings = append(openings, opening{l, x})
		q.sound = append(q.sound, c.wallAround(x))
	}
	if len(openings) < 2 {
		return []leg{first}
	}
	return c.longestFirst(openings, q.aims)
}

// longestFirst orders the legs of openings by the length of the way, from the start to an aim, that each would make.
func (c *chart) longestFirst(openings []opening, aims []aim) (legs []leg) {
	var ends []physics.Rect
	for _, a := range aims {
		ends = append(ends, a.Rect)
	}
	fromStart := c.distancesFrom(c.w.Start.Box().Bounds())
	toAim := c.distancesFrom(ends...)
	length := func(o opening) int32 {
		return c.valueAt(fromStart, o.crossing.before) + c.valueAt(toAim, o.crossing.after)
	}
	slices.SortStableFunc(openings, func(a, b opening) int { return cmp.Compare(length(b), length(a)) })
	for _, o := range openings {
		legs = append(legs, o.leg)
	}
	return legs
}

// wallAround returns the part of a wall or a floor that parts the same two rooms as a crossing of it does.
func (c *chart) wallAround(x crossing) physics.Rect {
	along := physics.Vec{Y: c.size.Y}
	if x.upright {
		along = physics.Vec{X: c.size.X}
	}
	wall := between(x.before, x.after)
	for _, way := range [...]int64{-1, 1} {
		before, after := x.before, x.after
		for isOpen := true; isOpen; isOpen = c.isOpenAt(before) && c.isOpenAt(after) {
			before = physics.Vec{X: before.X + way*along.X, Y: before.Y + way*along.Y}
			after = physics.Vec{X: after.X + way*along.X, Y: after.Y + way*along.Y}
			wall = wall.Union(between(before, after))
		}
	}
	return wall.Grown(max(c.size.X, c.size.Y))
}

func (c *chart) isOpenAt(at physics.Vec) bool {
	for cell := range c.cellsIn(between(at, at)) {
		return c.marks[cell].has(open)
	}
	return false
}

// valueAt returns what a table of the cells holds for a point.
func (c *chart) valueAt(table []int32, at physics.Vec) int32 {
	for cell := range c.cellsIn(between(at, at)) {
		return table[cell]
	}
	return 0
}

// distancesFrom counts the cells through the open from some places to each cell, from 1. It is 0 where there is no such way.
func (c *chart) distancesFrom(places ...physics.Rect) []int32 {
	distances := make([]int32, len(c.marks))
	var waiting []int32
	enter := func(cell, distance int32) {
		if cell != outside && distances[cell] == 0 && c.marks[cell].has(open) {
			distances[cell] = distance
			waiting = append(waiting, cell)
		}
	}
	for _, place := range places {
		for cell := range c.cellsIn(place) {
			enter(cell, 1)
		}
	}
	for i := 0; i < len(waiting); i++ {
		for _, next := range c.neighbours(waiting[i]) {
			enter(next, distances[waiting[i]]+1)
		}
	}
	return distances
}
