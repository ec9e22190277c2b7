package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A gap is one long jump over a pit.
var _ = define(Challenge{
	Name: "gap", Needs: WithPits, Leans: anyLean,
	lay: func(c *course.Course, w Wish) bool {
		climb := step(c, w.Lean, 40)
		return c.Runway() && c.Next(course.Leap{
			Name: "gap", Gap: stretch(c, climb, 65, 105), LeastGap: 2 * c.Unit, Climb: climb, Width: c.Tread, Style: course.Jumping, Dress: overPit(c, w),
		})
	},
})
