package certify

import (
	"fmt"
	"sort"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// checkCamera checks that a camera keeps a body of this pace in view. In a draft, it first fills in the figures that are zero.
func (e *Established) checkCamera(w *physics.World, pace check.Pace, camera *cert.Camera, draft bool) error {
	if err := check.NeedsBounds(w, check.ClaimCamera); err != nil {
		return err
	}
	if draft {
		*camera = fitted(w, &pace, *camera)
	}
	if !pace.Keeps(&w.Body, viewOf(camera), w.Body.Speed(camera.TopSpeed)) {
		return &check.Rejection{Segment: check.NoSegment, Claim: check.ClaimCamera, Place: physics.Vec{X: w.Start.X, Y: w.Start.Y}, Reason: tooSlow(w, &pace, camera)}
	}
	e.Claims = append(e.Claims, check.ClaimCamera)
	return nil
}

func viewOf(c *cert.Camera) physics.Vec {
	return physics.Vec{X: physics.Fixed(c.ViewWidth), Y: physics.Fixed(c.ViewHeight)}
}

// fitted fills in what a request leaves at zero: a view 18 bodies tall and 16 by 9, and the least speed that will do.
func fitted(w *physics.World, pace *check.Pace, c cert.Camera) cert.Camera {
	tall := (w.Body.Height + physics.Pixel) / physics.Pixel
	switch {
	case c.ViewWidth == 0 && c.ViewHeight == 0:
		// A very small body still needs to see where its jump ends.
		tall = max(tall, 32)
		c.ViewWidth, c.ViewHeight = float64(32*tall), float64(18*tall)
	case c.ViewWidth == 0:
		c.ViewWidth = float64(int64(c.ViewHeight) * 16 / 9)
	case c.ViewHeight == 0:
		c.ViewHeight = float64((int64(c.ViewWidth)*9 + 15) / 16)
	}
	if c.TopSpeed == 0 {
		c.TopSpeed = leastSpeed(w, pace, &c)
	}
	return c
}

// leastSpeed returns the least whole number of px/s that keeps the body in a camera's view, or 0 if none does.
func leastSpeed(w *physics.World, pace *check.Pace, c *cert.Camera) float64 {
	const most = 4_000_000
	slower := sort.Search(most, func(n int) bool { return pace.Keeps(&w.Body, viewOf(c), w.Body.Speed(float64(n+1))) })
	return float64((slower + 1) % (most + 1))
}

func tooSlow(w *physics.World, pace *check.Pace, c *cert.Camera) string {
	view := fmt.Sprintf("a view of %g by %g px", c.ViewWidth, c.ViewHeight)
	need := leastSpeed(w, pace, c)
	if need == 0 {
		return "no camera keeps the player inside " + view
	}
	return fmt.Sprintf("a camera at %g px/s may lose the player from %s: it needs %.0f px/s", c.TopSpeed, view, need)
}
