package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A patrol is an enemy that walks to and fro along a ledge, and is jumped over as it comes. It may be landed on, and need not be.
var _ = define(Challenge{
	Name: "patrol", Needs: WithEnemies, Leans: []Lean{Level},
	lay: func(c *course.Course, w Wish) bool {
		if !c.Runway() {
			return false
		}
		length := c.Near(c.Span * c.Between(50, 65+10*int64(w.Form)) / 100)
		for speed := c.Body.Run * c.ByDifficulty(20, 42) / 100; speed > c.Body.Run/12; speed = speed * 2 / 3 {
			passed := c.Try(func() bool {
				link, near, far, ok := c.Across("patrol", length, c.Tread+c.Cell)
				return ok && addWalker(c, near, far, c.On.Y, speed) && c.Hop(link)
			})
			if passed {
				return true
			}
		}
		return false
	},
})
