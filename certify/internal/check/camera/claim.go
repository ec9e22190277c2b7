// Package camera checks that the player never leaves the view.
package camera

import (
	"fmt"
	"sort"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Check checks that a camera keeps a body of this pace in view.
func Check(w *physics.World, pace *Pace, c *cert.Camera) error {
	if err := claim.NeedsBounds(w, claim.Camera); err != nil {
		return err
	}
	if pace.Keeps(&w.Body, viewOf(c), w.Body.Speed(c.TopSpeed)) {
		return nil
	}
	start := w.Start.Box().Bounds()
	view := fmt.Sprintf("a view of %g by %g px", c.ViewWidth, c.ViewHeight)
	need := LeastSpeed(&w.Body, pace, c)
	if physics.Fixed(need) == 0 {
		return claim.Reject(claim.Camera, start, "no camera keeps the player inside %s", view)
	}
	return claim.Reject(claim.Camera, start, "a camera at %g px/s may lose the player from %s: it needs %.0f px/s", c.TopSpeed, view, need)
}

func viewOf(c *cert.Camera) physics.Vec {
	return physics.Vec{X: physics.Fixed(c.ViewWidth), Y: physics.Fixed(c.ViewHeight)}
}

// LeastSpeed returns the least whole number of px/s that keeps the body in a camera's view, or 0 if none does.
// It gives a rejection its remedy, and decides nothing.
func LeastSpeed(b *physics.Body, pace *Pace, c *cert.Camera) float64 {
	const most = 4_000_000
	inPixels := func(speed int) float64 { return physics.Pixels(int64(speed) * physics.Pixel) }
	tooSlow := sort.Search(most, func(n int) bool { return pace.Keeps(b, viewOf(c), b.Speed(inPixels(n+1))) })
	if tooSlow == most {
		return 0
	}
	return inPixels(tooSlow + 1)
}
