package draft

import (
	"context"
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Complete has the checker fill in and accept a draft, with the camera's claim if one is asked for or it is a pack.
func Complete(ctx context.Context, f *cert.File, camera *cert.Camera) error {
	if *camera != (cert.Camera{}) || len(f.Chunks) > 0 {
		f.Certificate.Camera = new(*camera)
	}
	_, err := certify.Complete(ctx, f)
	r, rejected := errors.AsType[*certify.Rejection](err)
	if !rejected || r.Claim != "camera" {
		return err
	}
	f.Certificate.Camera.TopSpeed = 0
	if _, err := certify.Complete(ctx, f); err != nil {
		return &level.Error{Key: "camera", Cause: r.Reason, Hint: "make camera.view_width and camera.view_height larger than the player"}
	}
	return &level.Error{Key: "camera.top_speed", Cause: r.Reason, Hint: fmt.Sprintf("set camera.top_speed to %.0f or more, or to 0 for the least that will do", f.Certificate.Camera.TopSpeed)}
}
