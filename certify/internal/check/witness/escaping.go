package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// escape drops the states that surely die, or take a boost. Those that only might die
// are followed as if they lived, which is the harder case.
func (c *Checker) escape(next *pool, t tracked, m *physics.Motion, swept physics.Rect) error {
	b := &c.World.Body
	if m.Contact&physics.Glanced != 0 {
		return claim.Reject(claim.Reach, swept, "a run glances off a slope, which engines do not agree on")
	}
	var buffer [4]physics.Area
	parts := c.Survivors(buffer[:0], t.Within(c.World.Alive))
	drop := func(z *physics.Zone) {
		var rest []physics.Area
		for _, part := range parts {
			rest = part.Outside(rest, b.Touching(z.Rect))
		}
		c.Work.Pay(work.Step, len(parts))
		parts = rest
	}
	targets := c.NearRect(c.World.Targets, b.Covering(swept))
	for i := 0; i < len(targets) && !c.Work.Spent(); i++ {
		// The stage says whether a key is there. An approach is walked both ways, so either end of its motions may be the one above a target.
		switch z := &targets[i]; {
		case z.Boost&^c.World.Stage != 0 && z.Mover == nil && m.From.Bounds().Y0 >= z.Y1:
			drop(z)
		case z.Boost == 0 && b.Bounce > 0 && swept.Y1 >= z.Sill() && c.gap(&t, z, m, 0) < 0:
			return claim.Reject(claim.Reach, swept, "a run may or may not land on the target %q", c.ID(z))
		}
	}
	items := c.NearRect(c.World.Items, b.Covering(swept))
	for i := 0; i < len(items) && !c.Work.Spent(); i++ {
		if items[i].Boost&^c.World.Stage != 0 {
			drop(&items[i])
		}
	}
	for _, part := range parts {
		survivors := t
		survivors.Area = part
		c.meetGoals(next, &survivors)
	}
	return c.Work.Spend(work.Step, 1, swept)
}
