package diagnosis

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

const (
	// mostWalls is how many walls are compared.
	mostWalls = 8
	// asCheap is how much dearer than the cheapest a way may be, and still be as likely.
	asCheap = 4 * perJump
)

// A wall is one that has no opening, or a floor, with the place where a way digs through it.
type wall struct {
	Obstacle
	crossing crossing
}

func (o *Obstacle) isSealed() bool { return o.Kind == FullWall || o.Kind == Slab }

// likeliestWall compares the wall on the cheapest way with those on ways that are about as cheap, as the walls of a maze are.
// It takes the one that makes the longest way, since the others would leave more of the level unused.
func (c *chart) likeliestWall(ctx context.Context, q quest, cheapest leg) Obstacle {
	var walls []wall
	l, ok := cheapest, true
	for tried := 0; ok && tried < mostWalls; tried++ {
		x, crosses := c.firstCrossing(&l)
		if !crosses {
			break
		}
		if o := c.measure(&l); o.isSealed() {
			walls = append(walls, wall{o, x})
		}
		q.sound = append(q.sound, c.wallAround(x))
		l, ok = c.firstLeg(ctx, q, cheapest.price+asCheap)
	}
	c.sortLongestFirst(walls, q.aims)
	likeliest := walls[0].Obstacle
	for _, other := range walls[1:] {
		likeliest.Others = append(likeliest.Others, other.Place)
	}
	return likeliest
}

// sortLongestFirst orders walls by the length of the way, from the start to an aim, that an opening in each would make.
func (c *chart) sortLongestFirst(walls []wall, aims []aim) {
	var ends []physics.Rect
	for _, a := range aims {
		ends = append(ends, a.Rect)
	}
	fromStart := c.distancesFrom(c.w.Start.Box().Bounds())
	toAim := c.distancesFrom(ends...)
	length := func(w wall) int32 {
		return c.valueAt(fromStart, w.crossing.before) + c.valueAt(toAim, w.crossing.after)
	}
	slices.SortStableFunc(walls, func(a, b wall) int { return cmp.Compare(length(b), length(a)) })
}

// wallAround returns the part of a wall or a floor that parts the same two rooms as a crossing of it does.
func (c *chart) wallAround(x crossing) physics.Rect {
	along := physics.Vec{Y: c.size.Y}
	if x.upright {
		along = physics.Vec{X: c.size.X}
	}
	extent := between(x.before, x.after)
	for _, way := range [...]int64{-1, 1} {
		before, after := x.before, x.after
		for isOpen := true; isOpen; isOpen = c.isOpenAt(before) && c.isOpenAt(after) {
			before = physics.Vec{X: before.X + way*along.X, Y: before.Y + way*along.Y}
			after = physics.Vec{X: after.X + way*along.X, Y: after.Y + way*along.Y}
			extent = extent.Union(between(before, after))
		}
	}
	return extent.Grown(max(c.size.X, c.size.Y))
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
