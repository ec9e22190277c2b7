package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A crossing is a hop up through the path of an enemy that flies from side to side, level with the ledge that is hopped to.
var _ = define(Challenge{
	Name: "crossing", Needs: WithEnemies | WithPlatforms, Leans: []Lean{Up},
	// Over a floor, the enemy could be walked under.
	Suits: func(c *course.Course) bool { return !c.Rooted },
	lay: func(c *course.Course, w Wish) bool {
		gap := c.Near(c.Span * (25 + 4*int64(w.Form)) / 100)
		return c.Next(course.Leap{
			Name: "crossing", Footing: course.Plank, Gap: gap, LeastGap: gap, Climb: c.Step, Width: c.Tread,
			Dress: func(_, far int64, link *course.Link) bool {
				// It goes back over the player's head, so the way is clear when it is behind them.
				from := min(max(far-c.Heading*c.Span*4/5, c.Bounds.X0), c.Bounds.X1)
				return addWalker(c, from, far-c.Heading*(c.Body.HalfWidth+c.Margin+2*px), link.To.Y, c.Body.Run*c.ByDifficulty(22, 40)/100)
			},
		})
	},
})
