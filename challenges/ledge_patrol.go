package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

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
				if !ok {
					return false
				}
				enemy := enemyAt(c, 0, c.On.Y)
				enemy.Rect = enemy.Moved(physics.Vec{X: min(near, far) - enemy.X0})
				c.Shuttle(&enemy, physics.Vec{X: max(near, far) - enemy.X1}, speed)
				_, ok = c.Put(enemy)
				return ok && enemy.By.X > 0 && c.Hop(link)
			})
			if passed {
				return true
			}
		}
		return false
	},
})
