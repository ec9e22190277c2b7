package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A low roof cuts a jump short, so that a small pit under it takes care. It is the lowest that leaves the window which the difficulty asks for.
var _ = define(Challenge{
	Name: "low roof", Needs: WithBlocks | WithPits, Leans: []Lean{Level},
	lay: func(c *course.Course, _ Wish) bool {
		if !c.Runway() || !c.Extend(c.Unit) {
			return false
		}
		step := c.Up(c.Rise / 5)
		for height := c.Up(c.Body.Height + c.Rise*35/100); height < c.Body.Height+c.Rise*4/5; height += step {
			if c.Try(func() bool { return passUnderRoof(c, c.On.Y+height) && c.KeptWindow() }) {
				return true
			}
		}
		return false
	},
})

func passUnderRoof(c *course.Course, under int64) bool {
	return c.Next(course.Leap{
		Name: "low roof", Gap: max(stretch(c, 0, 22, 42), c.Near(c.Unit*3/2)), LeastGap: c.Near(c.Unit * 3 / 2), Width: c.Tread + 2*c.Unit, Style: course.Jumping,
		Dress: func(near, far int64, link *course.Link) bool {
			roof, ok := c.Put(c.Ledge(course.Block, near-c.Heading*c.Up(c.Window*c.Body.Run), far+c.Heading*c.Unit, under+c.Unit))
			link.Touches = []int{roof}
			link.Aim = far + c.Heading*(2*c.Unit+c.Tread/2)
			return ok && c.Pit(near, far, c.On.Y)
		},
	})
}
