package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// A switchback goes up or down on ledges to either side, with a turn on each. It ends heading as it began.
var _ = define(Challenge{
	Name: "switchback", Needs: WithPlatforms, Leans: []Lean{Down, Up},
	lay: func(c *course.Course, w Wish) bool {
		width := c.Width() + c.Unit*c.Between(0, 1)
		gap := c.Down(c.Unit * (c.ByDifficulty(20, 120) + c.Between(0, 80)) / 100)
		if w.Lean == Down {
			gap = max(gap, c.Unit)
		}
		hops := 3 + 2*c.Between(0, min(int64(w.Form), 1))
		for i := range hops {
			leap := course.Leap{Name: "switchback", Footing: course.Plank, Gap: gap, LeastGap: min(gap, c.Unit), Climb: int64(w.Lean) * c.Step, Width: width}
			if gap > 0 && w.has(WithBlocks) && !c.Rooted {
				leap.Footing = course.Bracket
			}
			if i == 0 && w.Lean == Down && c.Rooted {
				// The way back must fit beside the cliff.
				leap.Gap += width
				leap.LeastGap = leap.Gap
			}
			if i > 0 {
				c.Heading = -c.Heading
			}
			if i == hops-1 && w.Lean == Down {
				leap.Footing, leap.Width = course.Ground, width+c.Tread
			}
			if i < hops-1 && w.Form > Taught && w.has(WithSpikes) && c.Chance(50) && c.Try(func() bool { return c.Next(leap) && spikeBeyond(c) }) {
				continue
			}
			if !c.Next(leap) {
				return false
			}
		}
		return true
	},
})

// spikeBeyond puts a spiked block just past the player's ledge, for whoever turns too late.
func spikeBeyond(c *course.Course) bool {
	block := c.Ledge(course.Block, c.Edge(), c.Ahead(c.Unit*c.Between(1, 2)), c.On.Y)
	_, isPut := c.Put(block)
	_, isSpiked := c.Put(c.Spikes(block.X0, block.X1, block.Y1, 1))
	return isPut && isSpiked
}
