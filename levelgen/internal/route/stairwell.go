package route

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// A landing is a porch of a stairwell, and the wall that it is on.
type landing struct {
	*porch
	side int64
}

// layStairwell joins the doors from the bottom up. A prize goes to the end that is furthest from them.
func (ch *chamber) layStairwell() bool {
	c := ch.Course
	var stops []landing
	for i, door := range ch.room.Doors {
		stops = append(stops, landing{&ch.porches[i], door.Side})
	}
	lowest, highest := stops[0], stops[len(stops)-1]
	top := c.Bounds.Y1 - c.Up(c.Rise+c.Body.Height+c.Margin+2*px) - c.Unit
	switch {
	case ch.room.Holds == plan.Nothing && lowest.Y == c.Bounds.Y0:
	case lowest.Y > c.Bounds.Y0:
		// Whoever falls must be able to climb from the floor.
		side := c.Between(0, 1)*2 - 1
		if !ch.layInside(side, c.Bounds.Y0) {
			return false
		}
		stops = slices.Insert(stops, 0, landing{&ch.inside, side})
	case highest.Y+2*c.Step <= top:
		if !ch.layInside(-highest.side, top) {
			return false
		}
		stops = append(stops, landing{&ch.inside, -highest.side})
	}
	ch.standOn(stops[0].porch, -stops[0].side)
	for i := 1; i < len(stops); i++ {
		c.Heading = -stops[i-1].side
		if !c.Try(func() bool { return ch.climbTo(stops[i]) }) && !ch.branchTo(stops[i]) {
			return false
		}
		stops[i].place = len(c.Links)
	}
	return true
}

// branchTo sets out for a landing from one of the last few ledges instead.
func (ch *chamber) branchTo(to landing) bool {
	c := ch.Course
	first := len(c.Links)
	for place := first - 1; place > max(first-4, 0); place-- {
		from := c.Links[place-1]
		isJoined := c.Try(func() bool {
			c.Begin(from.To, from.Stop, to.side)
			return ch.join(to.Stand)
		})
		if isJoined {
			ch.branches[first] = place
			return true
		}
	}
	return false
}

// climbTo lays challenges while there is height to spare, and then joins a landing.
func (ch *chamber) climbTo(to landing) bool {
	c := ch.Course
	if c.On.Y == to.Y && to.Y == c.Bounds.Y0 {
		end := c.Things[to.Ledge].End(-to.side)
		return c.Extend((end-c.Edge())*c.Heading) && c.Hop(course.Link{To: to.Stand, Style: course.Walking})
	}
	walls := c.Bounds
	motifs := ch.motifs(challenges.Up)
	for misses := 0; to.Y-c.On.Y > 2*c.Step && misses < 2; {
		mark := c.Mark()
		// The head of a jump has room, but no ledge is so high that the landing is passed.
		c.Bounds.Y1 = min(to.Y-c.Step+c.Up(c.Rise+c.Body.Height)-c.Cell, walls.Y1)
		isLaid := ch.challenge(challenges.Up, motifs, false, true)
		c.Bounds = walls
		if !isLaid || c.On.Y > to.Y {
			c.Undo(mark)
			// One plain step may make room for another challenge.
			if misses++; ch.isPlain || to.Y-c.On.Y <= 4*c.Step || !ch.stepUp(c.Step, ch.bracket()) {
				break
			}
		}
	}
	return ch.join(to.Stand)
}
