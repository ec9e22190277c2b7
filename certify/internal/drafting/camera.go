package drafting

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Camera fills in what a request leaves at zero: a view 18 bodies tall and 16 by 9, and the least speed that will do.
func Camera(b *physics.Body, pace *camera.Pace, c cert.Camera) cert.Camera {
	switch {
	case c.ViewWidth == 0 && c.ViewHeight == 0:
		// A very small body still needs to see where its jump ends.
		tall := max((b.Height+physics.Pixel)/physics.Pixel, 32)
		c.ViewWidth = float64(32 * tall)
		c.ViewHeight = float64(18 * tall)
	case c.ViewWidth == 0:
		c.ViewWidth = float64(min(int64(c.ViewHeight)*16/9, level.MaxSize))
	case c.ViewHeight == 0:
		c.ViewHeight = float64((int64(c.ViewWidth)*9 + 15) / 16)
	}
	if c.TopSpeed == 0 {
		c.TopSpeed = camera.LeastSpeed(b, pace, &c)
	}
	return c
}
