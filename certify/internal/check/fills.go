package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A fill is where something unmodelled is drawn. It might be solid, deadly or
// nothing, so a witness keeps out of it, and a sweep passes through and might die there.

// avoidsFills checks that a motion keeps the margin from every fill.
func (c *Checker) avoidsFills(m *physics.Motion) error {
	b := &c.w.Body
	reach := b.HalfWidth + c.margin
	fills := c.near(c.w.Fills, min(m.From.X0, m.X0)-reach, max(m.From.X1, m.X1)+reach)
	for i := range fills {
		if b.Gap(&fills[i], m.From, m.Area, c.margin) < c.margin {
			return reject(ClaimReach, m.Bounds(), "a run touches the %s, which is not modelled", c.w.Level.Unmodelled[fills[i].Shape].What)
		}
	}
	return nil
}

// mayTouch reports whether a body whose feet stay in a rectangle might come within the margin of one of the zones.
func (c *Checker) mayTouch(zones physics.Zones, feet physics.Rect) bool {
	b := &c.w.Body
	reach := b.HalfWidth + c.margin
	return slices.ContainsFunc(c.near(zones, feet.X0-reach, feet.X1+reach), func(z physics.Zone) bool {
		return b.Touching(z.Rect).Grown(c.margin).Meets(feet)
	})
}
