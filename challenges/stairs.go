package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// Stairs are a flight of steps that each take a hop. Later ones have gaps between the steps.
var _ = define(Challenge{
	Name: "stairs", Needs: WithBlocks, Leans: []Lean{Down, Up},
	lay: func(c *course.Course, w Wish) bool {
		isBroken := w.Form > Taught && w.has(WithPits) && c.Chance(65)
		climb := step(c, w.Lean, 75)
		for range c.Between(2, 3+min(int64(w.Form), 1)) {
			leap := course.Leap{Name: "stairs", Climb: climb, Width: max(c.Tread, c.Width())}
			if isBroken {
				leap = course.Leap{Name: "broken stairs", Gap: stretch(c, climb, 20, 55), LeastGap: c.Unit, Climb: climb, Width: c.Width(), Dress: overPit(c, w)}
			}
			if !c.Next(leap) {
				return false
			}
		}
		return true
	},
})
