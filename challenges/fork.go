package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A fork offers a safe low road, and a high one over small planks that pays with a gem. The route takes the high one.
var _ = define(Challenge{
	Name: "fork", Needs: WithPlatforms, Leans: []Lean{Level},
	Suits: func(c *course.Course) bool { return !c.Revisited && (c.Rooted || c.On.Y > c.Bounds.Y0) },
	lay: func(c *course.Course, w Wish) bool {
		edge, y := c.Edge(), c.On.Y
		for i := range 3 + min(int64(w.Form), 1) {
			leap := course.Leap{Name: "high road", Footing: course.Plank, Gap: c.Unit, LeastGap: c.Unit, Climb: c.Step, Width: c.Width() + c.Unit, Style: course.Jumping}
			if i > 1 {
				leap.Climb, leap.Gap, leap.Width = 0, stretch(c, 0, 40, 80), c.Width()
			}
			if !c.Next(leap) {
				return false
			}
		}
		c.Force(c.Item("gem", physics.Vec{X: c.At.Middle(), Y: c.On.Y}, c.Share(11)))
		// A player who comes the other way takes the low road, so the way down need not be a way up.
		defer func(was bool) { c.TwoWay = was }(c.TwoWay)
		c.TwoWay = false
		if !c.Next(course.Leap{Name: "drop", Gap: c.Unit, LeastGap: c.Unit, Climb: y - c.On.Y, Width: c.Tread + c.Unit}) {
			return false
		}
		near := c.Things[c.On.Ledge].End(-c.Heading)
		_, ok := c.PutLedge(c.Ledge(course.Ground, edge, near, y))
		return ok
	},
})
