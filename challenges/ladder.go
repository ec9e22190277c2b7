package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A ladder goes further up or down than any jump, through a plank at its top.
var _ = define(Challenge{
	Name: "ladder", Needs: WithLadders, Leans: []Lean{Down, Up}, IsSteep: true,
	lay: func(c *course.Course, w Wish) bool {
		climb := int64(w.Lean) * c.Near(c.Rise*c.Between(170, 280)/100)
		return w.Form > Taught && w.has(WithEnemies) && c.Try(func() bool { return Ladder(c, climb, true) }) || Ladder(c, climb, false)
	},
})

// Ladder takes the player up or down a height, just ahead. If it is to be crossed, an enemy flies to and fro through its middle.
func Ladder(c *course.Course, climb int64, isCrossed bool) bool {
	width := c.Up(max(c.Unit*3/4, c.Body.Run+(c.Slack+2)*c.Body.Climb+2*c.Margin+2*px))
	// A player who is not quite stopped when they take hold slides off a ladder that is too near.
	beside := c.Up(c.Body.HalfWidth + c.Margin + 2*px)
	rungs := course.Thing{Kind: level.Ladder, Look: "ladder"}
	link := course.Link{Name: "ladder", Style: course.Climbing, Direction: c.Heading}
	put := func(near int64, ledge course.Thing) (ok bool) {
		far := near + c.Heading*width
		rungs.Rect = physics.Rect{X0: min(near, far), Y0: min(c.On.Y, c.On.Y+climb), X1: max(near, far), Y1: max(c.On.Y, c.On.Y+climb)}
		thing, ok := c.Put(rungs)
		if ok {
			link.Touches = []int{thing}
			link.To, ok = c.PutLedge(ledge)
		}
		if !ok || !isCrossed {
			return ok
		}
		link.Name += " past flier"
		from, to := far+c.Heading*beside, near-c.Heading*c.Span*3/5
		return addWalker(c, from, to, (rungs.Y0+rungs.Y1)/2/px*px, c.Body.Run*c.ByDifficulty(22, 38)/100)
	}
	if climb > 0 {
		if !c.Extend(width + beside) {
			return false
		}
		near := c.Ahead(-width - beside)
		return put(near, c.Ledge(course.Plank, near-c.Heading*c.Unit, c.Ahead(c.Unit*c.Between(0, 1)), c.On.Y+climb)) && c.Hop(link)
	}
	edge, length := c.Edge(), c.Tread+width+beside
	if !c.Next(course.Leap{Footing: course.Plank, Width: length, Style: course.Walking}) {
		return false
	}
	if !c.Rooted {
		// A wall makes the ladder the only way down, if there is room for one.
		wall := c.Ledge(course.Ground, c.Edge(), c.Ahead(c.Unit), c.On.Y+c.Up(c.Rise+c.Body.Height))
		wall.Y0 = c.On.Y - c.Unit
		c.Put(wall)
	}
	return put(c.Ahead(-width-beside), c.Ledge(course.Ground, edge, c.Ahead(c.Unit), c.On.Y+climb)) && c.Hop(link)
}
