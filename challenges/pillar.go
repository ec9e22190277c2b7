package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A pillar stands in a pit, and is too tall for one jump. It is got round, over its spiked top, with an air jump.
var _ = define(Challenge{
	Name: "pillar", Needs: WithPits | WithSpikes, Leans: []Lean{Level}, IsForMove: true,
	Suits: func(c *course.Course) bool { return c.Body.AirJumps > 0 },
	lay: func(c *course.Course, _ Wish) bool {
		y := c.On.Y
		before, after := c.Near(c.Span*50/100), c.Near(c.Span*c.ByDifficulty(15, 30)/100)
		gap := before + c.Unit + after
		return c.Runway() && c.Next(course.Leap{
			Name: "pillar", Gap: gap, LeastGap: gap, Width: c.Tread + c.Unit, Style: course.Doubled,
			Dress: func(near, far int64, link *course.Link) bool {
				x := near + c.Heading*before
				pillar := c.Ledge(course.Ground, x, x+c.Heading*c.Unit, y+c.Up(c.Rise-c.SpikeHeight()))
				pillar.Y0 = min(pillar.Y0, y-c.Unit)
				_, isPut := c.Put(pillar)
				_, isSpiked := c.Put(c.Spikes(pillar.X0, pillar.X1, pillar.Y1, 1))
				link.Hold = c.Span / c.Body.Run * 2 / 5
				return isPut && isSpiked && c.Pit(near, x, y) && c.Pit(x+c.Heading*c.Unit, far, y)
			},
		})
	},
})
