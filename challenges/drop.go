package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A drop is a long fall that has to be steered between spiked shelves.
var _ = define(Challenge{
	Name: "drop", Leans: []Lean{Down}, IsSteep: true,
	Suits: func(c *course.Course) bool { return !c.TwoWay },
	lay: func(c *course.Course, w Wish) bool {
		edge, top := c.Edge(), c.On.Y
		depth := c.Near(c.Rise * c.Between(190, 260+40*int64(w.Form)) / 100)
		dropped := c.Next(course.Leap{
			Name: "drop", Climb: -depth, Width: 2*c.Tread + 2*c.Unit,
			Dress: func(near, _ int64, link *course.Link) bool {
				link.Aim = near + c.Heading*(c.Tread+c.Unit/2)
				return true
			},
		})
		// The shelves need walls to jut from, which open ground does not have.
		if !dropped || !w.has(WithSpikes) || c.Rooted {
			return dropped
		}
		// One catches a player who runs on, and one a player who falls straight down.
		addShelf(c, edge, c.Heading, top-c.Near(depth*c.Between(35, 50)/100))
		if w.Form > Taught {
			addShelf(c, edge+c.Heading*c.Up(c.Span/3), -c.Heading, top-c.Near(depth/2))
		}
		return true
	},
})

// addShelf puts a spiked block at a height, on one side of the last hop, as near to it as the difficulty asks.
func addShelf(c *course.Course, from, side, y int64) {
	tube := c.LastTube()
	x := from
	for _, part := range tube.Parts {
		if body := c.Body.Covering(part.Rect); body.Y0 < y+c.SpikeHeight() && body.Y1 > y-c.Unit {
			for (x-body.X0)*side <= 0 || (x-body.X1)*side <= 0 {
				x += side * c.Cell
			}
		}
	}
	x += side * c.Down(c.Unit*c.ByDifficulty(130, 0)/100)
	for range 2 {
		isPut := c.Try(func() bool {
			shelf := c.Ledge(course.Ground, x, x+side*2*c.Unit, y)
			_, isPut := c.Put(shelf)
			_, isSpiked := c.Put(c.Spikes(shelf.X0, shelf.X1, y, 1))
			return isPut && isSpiked
		})
		if isPut {
			return
		}
		x += side * c.Cell
	}
}
