package drafting

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Segment plays a segment with its approach, as the checks of a whole certificate will, but compares no figures.
func Segment(c *witness.Checker, s *cert.Segment, gone setting.Taken, takes []int) (witness.Figures, []physics.Box, error) {
	figures, ends, err := c.Play(s, gone, takes)
	if err != nil || s.Approach == (level.Rect{}) {
		return figures, ends, err
	}
	// Walking the approach uses the space that holds them.
	ends = slices.Clone(ends)
	c.Enter(gone)
	doorway, err := c.DoorwayOf(s)
	if err != nil {
		return figures, ends, err
	}
	return figures, ends, c.CheckApproach(s, &doorway, gone)
}

// FootingOf is the inverse of [witness.Carried]. A mode with more to it than a footing can state matches no entry or exit.
func FootingOf(b *physics.Body, bounds physics.Rect, carried physics.Mode) cert.Footing {
	return cert.Footing{Rect: bounds.Pixels(), VX: b.PixelsPerSecond(carried.VX), Timers: carried.Timers}
}
