// Package check is the trusted checker. A verdict is only as true as the packages
// of this tree and the physics, so they use only integers, and never search: they
// replay what a certificate says on every state that it covers.
//
// This package says which claims a verdict needs. Each folder under it checks one kind.
package check

import (
	"context"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/encounters"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// ErrNoCertificate is returned for a file that claims nothing.
var ErrNoCertificate = errors.New("the file has no certificate")

// Established is what a valid certificate shows.
type Established struct {
	Verdict cert.Verdict
	Slack   int
	Margin  float64
	// Ticks is the longest that any certified run takes, or 0 if that has no bound.
	Ticks int
	// Claims names the kinds of claim that were checked, such as "reach" and "headroom".
	Claims []string
	// Assumes says what the verdict takes for granted about the game. No checker can confirm that.
	Assumes []string
	Skips
}

func (e *Established) add(name string)      { e.Claims = append(e.Claims, name) }
func (e *Established) has(name string) bool { return slices.Contains(e.Claims, name) }

func (e *Established) drop(name string) {
	e.Claims = slices.DeleteFunc(e.Claims, func(own string) bool { return own == name })
}

// Wins reports whether a verdict says that the level can be won.
func Wins(v cert.Verdict) bool { return v == cert.Proven || v == cert.Tight }

// Verify checks a file's certificate, in worlds that it builds from the file.
func Verify(ctx context.Context, f *cert.File) (Established, error) { return verifyFile(ctx, f, nil) }

// verifyFile checks a level or a pack in every reading. The drafter is nil unless the file's own certificate is a draft.
func verifyFile(ctx context.Context, f *cert.File, drafter Drafter) (Established, error) {
	if err := f.Validate(); err != nil {
		return Established{}, err
	}
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return Established{}, err
	}
	if f.Certificate == nil {
		return Established{}, ErrNoCertificate
	}
	if err := checkMissingMoves(&f.Player, f.Certificate); err != nil {
		return Established{}, err
	}
	v := &verifier{ctx: ctx, w: w, c: f.Certificate, drafter: drafter}
	if len(f.Chunks) > 0 {
		err = v.checkPack(f)
	} else {
		err = v.checkLevel()
	}
	if err != nil {
		return Established{}, err
	}
	if err := v.checkOtherReadings(f); err != nil {
		return Established{}, err
	}
	v.dropIfHelped()
	v.dropDoubtfulSkips(f)
	v.addAssumptions(f)
	return v.Established, nil
}

// A verifier checks one certificate of one world.
type verifier struct {
	Established
	ctx     context.Context //nolint:containedctx // a verifier lives for one call
	w       *physics.World
	c       *cert.Certificate
	drafter Drafter
	// route is the certificate's own, once it has been checked.
	route *witness.Route
	// leaky holds the id of what each gate needs, if a fling might pass that gate.
	leaky []string
	// meters holds the budget of each of its checks.
	meters []*work.Meter
}

// newSetting returns a setting with a full budget of its own. The margin is in pixels.
func (v *verifier) newSetting(w *physics.World, margin float64) *setting.Setting {
	meter := work.New(v.ctx, v.w)
	v.meters = append(v.meters, meter)
	return setting.New(w, physics.Fixed(margin), meter)
}

// used returns the steps that all its checks have taken.
func (v *verifier) used() (steps int) {
	for _, meter := range v.meters {
		steps += meter.Used()
	}
	return steps
}

// checkLevel checks all the claims about one reading of one level.
func (v *verifier) checkLevel() error {
	if err := v.checkAllButCamera(); err != nil {
		return err
	}
	if v.c.Camera == nil {
		return nil
	}
	return v.checkCamera(camera.PaceOf(v.w))
}

func (v *verifier) checkAllButCamera() error {
	c := v.c
	v.Established = Established{Verdict: c.Verdict, Slack: c.Slack, Margin: c.Margin, Assumes: c.Assumes}
	if err := checkDoubts(v.w.Level, c); err != nil {
		return err
	}
	if err := v.checkVerdict(); err != nil {
		return err
	}
	if err := v.checkArgument(); err != nil {
		return err
	}
	if err := v.checkClosed(); err != nil {
		return err
	}
	if err := v.checkSkips(); err != nil {
		return err
	}
	if len(c.Encounters) > 0 {
		v.add(claim.Encounter)
	}
	return encounters.Check(v.w.Level, c)
}

// checkVerdict checks a win. Of any other verdict it checks only that something is there to back it.
func (v *verifier) checkVerdict() error {
	c := v.c
	// An unknown verdict may come with claims about the encounters or the camera alone.
	saysSomethingElse := c.Verdict == cert.Unknown && (len(c.Encounters) > 0 || c.Camera != nil)
	switch {
	case len(c.Segments) == 0 && (len(c.Gates) > 0 || c.Par != 0 || c.Health != 0):
		return claim.Unbacked(claim.Reach, "claims about gates, the par time and health need segments")
	case len(c.Trace) > 0:
		return v.checkTrace()
	case Wins(c.Verdict):
		return v.checkRoute()
	case len(c.Segments) > 0, c.Closed == nil && !saysSomethingElse:
		return claim.Unbacked(claim.Reach, "nothing backs the verdict %s", c.Verdict)
	}
	return nil
}

func (v *verifier) checkCamera(pace camera.Pace) error {
	v.draftCamera(pace)
	v.add(claim.Camera)
	return camera.Check(v.w, &pace, v.c.Camera)
}
