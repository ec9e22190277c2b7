package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// An overhang is a shelf right over the player, who gets round its lip by way of a foothold further out. It ends heading back.
var _ = define(Challenge{
	Name: "overhang", Needs: WithBlocks, Leans: []Lean{Up},
	lay: func(c *course.Course, w Wish) bool {
		foothold := course.Block
		if w.has(WithPlatforms) && c.Chance(30) {
			foothold = course.Plank
		}
		edge := c.Edge()
		if !c.Next(course.Leap{Name: "overhang", Footing: foothold, Gap: stretch(c, c.Step, 15, 40), LeastGap: c.Unit, Climb: c.Step, Width: c.Width()}) {
			return false
		}
		c.Heading = -c.Heading
		back := course.Leap{Name: "overhang", Footing: course.Block, Climb: c.Step, Width: c.Tread + c.Unit*c.Between(1, 3)}
		if w.Form > Taught && c.Body.AirJumps > 0 {
			back.Climb, back.Style = c.Near(c.Rise*5/4), course.Doubled
		}
		// The lip comes as far out as the first hop lets it.
		for back.Gap = max((edge-c.Edge())*c.Heading-c.Unit, c.Unit); back.Gap < c.Span*2/3; back.Gap += c.Unit {
			back.LeastGap = back.Gap
			if c.Next(back) {
				return true
			}
		}
		return false
	},
})
