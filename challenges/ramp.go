package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Ramp runs up or down a slope, by about a height, to level ground. It asks nothing of the player, and so makes a rest.
func Ramp(c *course.Course, climb int64) bool {
	return c.Try(func() bool {
		link, ok := layRamp(c, climb, c.Tread+c.Unit)
		link.Style = course.Walking
		return ok && c.Hop(link)
	})
}

// layRamp returns a link to the ledge at the far end of a new slope.
func layRamp(c *course.Course, climb, width int64) (course.Link, bool) {
	if len(c.Slopes) == 0 || !c.Things[c.On.Ledge].IsGround {
		return course.Link{}, false
	}
	slope := c.Slopes[c.Rand.IntN(len(c.Slopes))]
	height := c.Near(physics.Abs(climb))
	from := physics.Vec{X: c.Edge(), Y: c.On.Y}
	to := physics.Vec{X: c.Ahead(c.Up(height * fine / slope)), Y: from.Y + height}
	if climb < 0 {
		to.Y = from.Y - height
	}
	ramp := c.Ledge(course.Ground, from.X, to.X, min(from.Y, to.Y))
	left, right := from, to
	if c.Heading < 0 {
		left, right = to, from
	}
	ramp.Y1 = max(from.Y, to.Y)
	ramp.Points = []physics.Vec{{X: ramp.X0, Y: ramp.Y0}, {X: ramp.X1, Y: ramp.Y0}, right, left}
	thing, ok := c.Put(ramp)
	if !ok {
		return course.Link{}, false
	}
	stand, ok := c.PutLedge(c.Ledge(course.Ground, to.X, to.X+c.Heading*width, to.Y))
	return course.Link{To: stand, Direction: c.Heading, Touches: []int{thing}, Aim: to.X + c.Heading*(c.Tread/2+c.Body.HalfWidth/2)}, ok
}
