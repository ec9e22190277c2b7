package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// Stairs are a flight of steps that each take a hop. Later ones have gaps between the steps.
var _ = define(Challenge{
	Name: "stairs", Needs: WithBlocks, Leans: []Lean{Down, Up}, IsSteep: true,
	lay: func(c *course.Course, w Wish) bool {
		// Whole stairs ask nothing of a player on the way down.
		isBroken := w.has(WithPits) && (w.Form > Taught && c.Chance(65) || w.Lean == Down && !c.TwoWay && c.Chance(80))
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
