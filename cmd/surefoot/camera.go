package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// cameraFlags ask whether the player stays in view.
type cameraFlags struct {
	view  string
	speed float64
}

func (c *cameraFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.view, "view", "", "prove that the player never leaves a view of `WIDTHxHEIGHT` px, and give the least camera speed for it")
	cmd.Flags().Float64Var(&c.speed, "camera-speed", 0, "the camera's top speed in `PX/S` (default: the least that will do)")
}

// parse returns nil if neither flag is given.
func (c *cameraFlags) parse(cmd *cobra.Command) (camera *cert.Camera, err error) {
	if cmd.Flags().Changed("camera-speed") || cmd.Flags().Changed("view") {
		camera = (&cert.Camera{TopSpeed: c.speed})
		if camera.Validate() != nil {
			return nil, usage(fmt.Sprintf("--camera-speed %g is out of range", c.speed), "use a number of px/s from 1 to 4000000, or 0 for the least that will do")
		}
	}
	if cmd.Flags().Changed("view") {
		width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(c.view), "x")
		var wide, tall error
		camera.ViewWidth, wide = strconv.ParseFloat(width, 64)
		camera.ViewHeight, tall = strconv.ParseFloat(height, 64)
		if errors.Join(wide, tall, camera.Validate()) != nil {
			return nil, usage(fmt.Sprintf("--view %q is not a size", c.view), "give a width and a height from 1 to 1000000 px, such as 1280x720")
		}
	}
	return camera, nil
}

// A cameraReport has the camera's figures only if its claim holds.
type cameraReport struct {
	*cert.Camera
	Needs float64 `json:"needs"`
}

func cameraReportOf(r *certify.Result) *cameraReport {
	if r.CameraSpeed == 0 {
		return nil
	}
	report := &cameraReport{Needs: r.CameraSpeed}
	if r.Certificate != nil {
		report.Camera = r.Certificate.Camera
	}
	return report
}

func describeCamera(c *cert.Camera) string {
	return fmt.Sprintf("a camera at %.10g px/s keeps the player inside %.10g by %.10g px", c.TopSpeed, c.ViewWidth, c.ViewHeight)
}
