package challenges

import "github.com/surefoot-pcg/surefoot/challenges/course"

// Thorns are patches of spikes along one ledge, with room to land between them.
var _ = define(Challenge{
	Name: "thorns", Needs: WithSpikes, Leans: []Lean{Level},
	lay: func(c *course.Course, w Wish) bool {
		if !c.Runway() || !jumpThorns(c, stretch(c, c.SpikeHeight(), 35, 75)) {
			return false
		}
		// The second patch is jumped from where the first was landed, so it is shorter.
		return w.Form == Taught || c.Extend(c.Unit) && jumpThorns(c, stretch(c, c.SpikeHeight(), 30, 60))
	},
})

func jumpThorns(c *course.Course, length int64) bool {
	for ; length >= c.Unit; length = c.Down(length * 2 / 3) {
		jumped := c.Try(func() bool {
			link, near, far, ok := c.Across("thorns", length, max(c.Width()+c.Unit, c.Tread+c.Cell))
			if ok {
				_, ok = c.Put(c.Spikes(near, far, c.On.Y, 1))
			}
			return ok && c.Hop(link)
		})
		if jumped {
			return true
		}
	}
	return false
}
