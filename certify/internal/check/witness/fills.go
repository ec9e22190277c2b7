package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A fill is where something unmodelled is drawn. It might be solid, deadly or
// nothing, so a witness keeps out of it, and a sweep passes through and might die there.

// avoidsFills checks that a motion keeps the margin from every fill.
func (c *Checker) avoidsFills(m *physics.Motion, swept physics.Rect) error {
	b := &c.World.Body
	fills := c.NearRect(c.World.Fills, b.Covering(swept).Grown(c.Margin))
	for i := range fills {
		if b.Gap(&fills[i], m.From, m.Area, c.Margin) < c.Margin {
			return claim.Reject(claim.Reach, m.Bounds(), "a run touches the %s, which is not modelled", c.World.Level.Unmodelled[fills[i].Shape].What)
		}
	}
	return nil
}
