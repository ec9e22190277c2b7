package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Rungs are planks that lie over one another, and are jumped up through. Later an enemy walks along one, and has to be waited for.
var _ = define(Challenge{
	Name: "rungs", Needs: WithPlatforms, Leans: []Lean{Up}, IsSteep: true,
	Suits: func(c *course.Course) bool { return !c.Revisited },
	lay: func(c *course.Course, w Wish) bool {
		count := c.Between(1, 2) + int64(w.Form)/2
		guarded := int64(-1)
		if w.Form > Taught && w.has(WithEnemies) {
			guarded = c.Between(0, count-1)
		}
		for i := range count {
			if i == guarded && c.Try(func() bool { return passGuardedRung(c) }) {
				continue
			}
			width := c.Width() + c.Unit*c.Between(0, 1)
			if !c.Next(course.Leap{Name: "rung", Footing: course.Plank, Gap: -c.Near(width*c.Between(40, 80)/100) - c.Down(physics.Abs(c.Edge()-c.At.Middle())/2), Climb: c.Step, Width: width}) {
				return false
			}
			if c.Chance(40) {
				c.Heading = -c.Heading
			}
		}
		return true
	},
})

// passGuardedRung jumps through an enemy's beat, which is on a long plank, to the plank's safe end.
func passGuardedRung(c *course.Course) bool {
	x, y := c.Ahead(-c.Down(physics.Abs(c.Edge()-c.At.Middle()))), c.On.Y+c.Step
	from, to := x-c.Heading*c.Near(c.Span*45/100), x+c.Heading*c.Up(c.Unit+c.Body.HalfWidth)
	plank, ok := c.Put(c.Ledge(course.Plank, from, to+c.Heading*c.Tread, y))
	if !ok {
		return false
	}
	stand, ok := c.StandOn(plank, to, to+c.Heading*c.Tread)
	return ok && addWalker(c, from, to, y, c.Body.Run*c.ByDifficulty(18, 34)/100) && c.Hop(course.Link{Name: "guarded rung", To: stand, Style: course.Jumping, Direction: c.Heading})
}
