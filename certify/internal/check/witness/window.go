package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// widen checks that the states about to jump are in the window, and then
// replaces them with the whole window, so that its claim is checked with theirs.
func (c *Checker) widen(window cert.Window) error {
	states := &c.pools[0]
	if len(states.boxes) == 0 {
		return claim.Reject(claim.Window, c.run.Tube, "no run gets as far as the jump")
	}
	x0 := physics.Fixed(window.X0)
	x1 := physics.Fixed(window.X1)
	all := states.bounds()
	if all.X0 < x0 || all.X1 > x1 {
		return claim.Reject(claim.Window, all, "runs jump from x %.1f to %.1f, which is not inside the window", physics.Pixels(all.X0), physics.Pixels(all.X1))
	}
	wide := &c.pools[1]
	wide.reset()
	c.run.WindowTicks = 1 << 60
	for t := range states.all {
		if !t.Grounded() || t.JumpHeld {
			return claim.Reject(claim.Window, t.Bounds(), "a run is not ready to jump from the ground")
		}
		c.World = c.worldOf(t)
		c.spans, _ = c.World.Spread(c.spans[:0], physics.Span{Piece: t.Piece, X0: t.X0, X1: t.X1}, t.X0-x0, x1-t.X1)
		var width, effort int64
		for _, span := range c.spans {
			part := *t
			part.Area = c.World.On(span)
			part.Piece = span.Piece
			c.Work.Pay(work.Step, 1)
			wide.add(&part, c.Work)
			slope := c.World.Pieces[span.Piece].Slope
			if t.VX < 0 {
				slope = -slope
			}
			width += span.X1 - span.X0 + 1
			effort += (span.X1 - span.X0) * c.World.Body.Effort(slope) / physics.Fine
		}
		if width != x1-x0+1 {
			return claim.Reject(claim.Window, t.Bounds(), "the ground does not span the window")
		}
		if t.VX == 0 {
			effort = 0
		}
		// A body that is still speeding up crosses faster than it entered.
		_, fastest := c.World.Runners(x0, x1)
		c.run.WindowTicks = min(c.run.WindowTicks, effort*physics.Pixel/max(physics.Abs(t.VX), fastest.Run))
	}
	*states, *wide = *wide, *states
	return nil
}
