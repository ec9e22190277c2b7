package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// Stepping stones cross a pit on small footings: pillars, or planks that hang over it.
var _ = define(Challenge{
	Name: "stepping stones", Needs: WithPits, Leans: anyLean,
	lay: func(c *course.Course, w Wish) bool {
		footing := course.Ground
		if w.has(WithPlatforms) && c.Chance(45) {
			footing = course.Plank
		}
		near, rim := c.Edge(), c.On.Y
		stones := c.Between(1, 2) + min(int64(w.Form), 1)
		for i := range stones + 1 {
			climb := step(c, w.Lean, 30)
			if w.Lean == Level && w.Form > Taught {
				// They go up and down in turn.
				climb = c.Near(c.Step/2) * (1 - i%2*2)
			}
			leap := course.Leap{Name: "stepping stone", Footing: footing, Gap: stretch(c, climb, 35, 70), LeastGap: c.Unit, Climb: climb, Width: c.Width(), Style: course.Jumping}
			if i == stones {
				leap.Footing, leap.Width = course.Ground, c.Tread
			}
			switch {
			case footing == course.Ground:
				leap.Dress = overPit(c, w)
			case i == stones:
				leap.Dress = func(_, far int64, link *course.Link) bool { return c.Pit(near, far, min(rim, link.To.Y)) }
			}
			if !c.Next(leap) {
				return false
			}
			rim = min(rim, c.On.Y)
		}
		return true
	},
})
