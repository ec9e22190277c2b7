package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A short hop crosses a pit under spikes that a full jump would meet.
var _ = define(Challenge{
	Name: "short hop", Needs: WithSpikes | WithPits, Leans: []Lean{Level}, IsForMove: true,
	Suits: func(c *course.Course) bool { return c.CanCut() },
	lay: func(c *course.Course, w Wish) bool {
		from, y, first := c.Edge(), c.On.Y, len(c.Tubes)
		for range 1 + min(w.Form, Varied) {
			hopped := c.Next(course.Leap{
				Name: "short hop", Gap: stretch(c, 0, 25, 42), LeastGap: c.Unit, Width: max(c.Width(), c.Tread), Style: course.Short,
				Dress: func(near, far int64, link *course.Link) bool {
					link.Hold = max(c.Span/c.Body.Run/25, 1)
					return c.Pit(near, far, y)
				},
			})
			if !hopped {
				return false
			}
		}
		crest := y
		for _, tube := range c.Tubes[first:] {
			crest = max(crest, tube.Y1)
		}
		// The tips are out of the way of the short hop, and in the way of a full one.
		spare := y + c.Rise - crest
		tip := (crest + c.Body.Height + c.Margin + 3*px + spare*c.ByDifficulty(50, 10)/100) / px * px
		under := y + c.Up(tip+c.SpikeHeight()*2/3-y)
		to := c.Edge() - c.Heading*c.Down(c.Tread*2/3)
		spikes := c.Spikes(from, to, under, -1)
		spikes.Y0 = tip
		_, isSpiked := c.Put(spikes)
		_, isRoofed := c.Put(c.Ledge(course.Block, from, to, under+c.Unit))
		return isSpiked && isRoofed && tip < y+c.Rise+c.Body.Height
	},
})
