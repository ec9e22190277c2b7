package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A chasm is too wide for one jump, and takes an air jump.
var _ = define(Challenge{
	Name: "chasm", Needs: WithPits, Leans: []Lean{Down, Level}, IsForMove: true,
	Suits: func(c *course.Course) bool { return c.Body.AirJumps > 0 },
	lay: func(c *course.Course, w Wish) bool {
		least := c.Up(c.Span + 2*c.Body.HalfWidth)
		return c.Runway() && c.Next(course.Leap{
			Name: "chasm", Gap: least + c.Down(c.Span*c.ByDifficulty(0, 35)/100), LeastGap: least, Climb: step(c, w.Lean, 30) / 2 / c.Cell * c.Cell,
			Width: c.Tread + c.Unit, Style: course.Doubled, Dress: overPit(c, w),
		})
	},
})
