package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A slope leap is a run down a slope, and a long jump from the lip at its foot.
var _ = define(Challenge{
	Name: "slope leap", Needs: WithPits, Leans: []Lean{Down},
	Suits: func(c *course.Course) bool { return len(c.Slopes) > 0 && !c.Revisited },
	lay: func(c *course.Course, w Wish) bool {
		down, ok := layRamp(c, -c.Rise*c.Between(70, 130)/100, c.Up((c.Window+1)*c.Body.Run+2*c.Body.HalfWidth))
		if !ok {
			return false
		}
		// The player is still at the top, but the gap is measured from the lip.
		top := c.On.Ledge
		c.On = down.To
		climb := -c.Down(c.Between(0, c.Step))
		w.Form = min(w.Form, Varied)
		return c.Next(course.Leap{
			Name: "slope leap", Gap: stretch(c, climb, 65, 100), LeastGap: 2 * c.Unit, Climb: climb, Width: c.Tread + c.Unit, Style: course.Jumping,
			Dress: func(near, far int64, link *course.Link) bool {
				link.Touches = []int{down.Touches[0], top}
				return overPit(c, w)(near, far, link)
			},
		})
	},
})
