package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A high ledge is out of reach of one jump, and takes an air jump.
var _ = define(Challenge{
	Name: "high ledge", Leans: []Lean{Up}, IsSteep: true, IsForMove: true,
	Suits: func(c *course.Course) bool { return c.Body.AirJumps > 0 },
	lay: func(c *course.Course, w Wish) bool {
		for range 1 + min(w.Form, Varied) {
			climb := max(c.Down(c.Rise*c.Between(125, 160)/100), c.Up(c.Rise+px))
			if !c.Next(course.Leap{Name: "high ledge", Gap: c.Unit * c.Between(1, 2), LeastGap: c.Unit, Climb: climb, Width: max(c.Width(), c.Tread), Style: course.Doubled}) {
				return false
			}
		}
		return true
	},
})
