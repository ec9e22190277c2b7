package certify

import (
	"cmp"
	"errors"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
)

// cameraFor returns a copy of the camera that is asked about, or nil. Options that give no view mean the file's.
func cameraFor(f *cert.File, o *Options) *cert.Camera {
	var own cert.Camera
	if f.Certificate != nil && f.Certificate.Camera != nil {
		own = *f.Certificate.Camera
	} else if o.Camera == nil {
		return nil
	}
	if o.Camera == nil {
		return &own
	}
	asked := *o.Camera
	if asked.ViewWidth == 0 && asked.ViewHeight == 0 {
		asked.ViewWidth = own.ViewWidth
		asked.ViewHeight = own.ViewHeight
	}
	return &asked
}

// checkCamera drafts the camera's claim, or reports what it would need.
func (s *session) checkCamera() {
	asked := cameraFor(s.f, &s.asked)
	if asked == nil {
		return
	}
	if move := s.w.Body.Unbounded(); move != "" {
		s.find(Undecided, s.w.Level.Start, "the camera is undecided: nothing bounds the move %q", move)
		return
	}
	pace := camera.PaceOf(s.w)
	fitted := drafting.Camera(&s.w.Body, &pace, *asked)
	s.CameraSpeed = camera.LeastSpeed(&s.w.Body, &pace, &fitted)
	if tooSlow, ok := errors.AsType[*Rejection](camera.Check(s.w, &pace, &fitted)); ok {
		s.find(SlowCamera, s.w.Level.Start, "%s", tooSlow.Reason)
		return
	}
	s.Certificate.Camera = &fitted
}

func validateCamera(c *cert.Camera) error { return cmp.Or(c, &cert.Camera{}).Validate() }
