package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A low roof cuts a jump short, so that a small pit under it takes care.
var _ = define(Challenge{
	Name: "low roof", Needs: WithBlocks | WithPits, Leans: []Lean{Level},
	lay: func(c *course.Course, _ Wish) bool {
		under := c.On.Y + c.Up(c.Body.Height+c.Rise*35/100)
		if under >= c.On.Y+c.Body.Height+c.Rise*4/5 || !c.Runway() || !c.Extend(c.Unit) {
			return false
		}
		return c.Next(course.Leap{
			Name: "low roof", Gap: max(stretch(c, 0, 22, 42), c.Near(c.Unit*3/2)), LeastGap: c.Near(c.Unit * 3 / 2), Width: c.Tread + 2*c.Unit, Style: course.Jumping,
			Dress: func(near, far int64, link *course.Link) bool {
				roof, ok := c.Put(c.Ledge(course.Block, near-c.Heading*c.Up(c.Window*c.Body.Run), far+c.Heading*c.Unit, under+c.Unit))
				link.Touches = []int{roof}
				link.Aim = far + c.Heading*(2*c.Unit+c.Tread/2)
				return ok && c.Pit(near, far, c.On.Y)
			},
		})
	},
})
