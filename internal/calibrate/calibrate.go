// Package calibrate measures a Godot player scene, and fits a player of the model to it.
//
// Godot plays a course of short trials and records every tick. The numbers are
// read off those records, and then the model plays the same buttons on the same
// ground: how far the two runs drift apart is the error that remains.
package calibrate

import (
	"context"
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Options says what to measure.
type Options struct {
	// Godot is the engine's program, and Scene the file of a scene inside a project.
	Godot, Scene string
	// Actions names the input action for "left", "right" or "jump", where it is not that of Godot's template.
	Actions map[string]string
}

// A Profile is a fitted player, and how well it fits.
type Profile struct {
	Player level.Player
	// Error is the furthest, in pixels, that the model strayed in a trial that it covers, and Worst names that trial.
	Error float64
	Worst string
	// Margin covers Error, and a shape that is not a box.
	Margin float64
	// Unmodelled says what the controller does that the model does not. Margin does not cover it.
	Unmodelled []string
}

// Run measures a scene. Its errors are [*level.Error], or the context's.
func Run(ctx context.Context, o Options) (*Profile, error) {
	e, err := openEngine(ctx, o)
	if err != nil {
		return nil, err
	}
	defer e.close()
	body, _, err := e.play(ctx, nil)
	if err != nil {
		return nil, err
	}
	player := level.DefaultPlayer()
	player.TickRate, player.Width, player.Height = body.TickRate, tidy(body.Width), tidy(body.Height)
	player.MaxSlope = min(tidy(body.FloorAngle), steepestSlope)
	if err := player.Validate(); err != nil {
		return nil, e.fault("it is outside what Surefoot models: "+err.Error(), "")
	}
	c := newCourse(&player)
	_, runs, err := e.play(ctx, c.all())
	if err != nil {
		return nil, err
	}
	for i, t := range c.all() {
		t.ticks = runs[i].Ticks
	}
	f := fitter{course: c, player: player}
	if err := f.fit(); err != nil {
		return nil, e.fault(err.Error(), "name the controller's actions with --left, --right and --jump, and see that the scene runs on its own")
	}
	return f.judge(body), nil
}

// steepestSlope is the most that a player's max_slope may be.
const steepestSlope = 85

// judge sorts the trials into those that the margin covers and those that it cannot.
func (f *fitter) judge(body *settings) *Profile {
	p := &Profile{Player: f.player, Unmodelled: f.remarks}
	for _, t := range f.checks() {
		// Past a quarter of the body, a difference is one of kind and not of degree.
		if stray := f.stray(t); stray > f.player.Height/4 {
			p.Unmodelled = append(p.Unmodelled, fmt.Sprintf("%s: the model is off by %.0f px; %s", t.name, stray, t.suspect))
		} else if stray > p.Error {
			p.Error, p.Worst = stray, t.name
		}
	}
	p.Margin = max(math.Ceil(p.Error+hover), cert.DefaultMargin)
	if body.Form != "RectangleShape2D" {
		p.Margin = min(max(p.Margin, math.Ceil(f.player.Width/4)), cert.MaxMargin)
		p.Unmodelled = append(p.Unmodelled, fmt.Sprintf("the body has %s, and the model is the box around it; the margin is widened for slipping off corners, but a RectangleShape2D is safer", body.Form))
	}
	drop := f.player.RunSpeed / float64(f.player.TickRate) * math.Tan(f.player.MaxSlope*math.Pi/180)
	if need := math.Ceil(drop-hover) + 1; body.FloorSnap < need {
		p.Unmodelled = append(p.Unmodelled, fmt.Sprintf("floor_snap_length is %g, so jumps are lost on the way downhill; set it to %g or more", tidy(body.FloorSnap), need))
	}
	return p
}

// hover bounds how far Godot's safe margin holds a body off the ground, in pixels.
const hover = 0.1
