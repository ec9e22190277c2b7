package check

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Drafter states the figures of a draft as they are measured, since to play a
// route once for its figures and again to check them would take twice as long.
//
// It need not be trusted. It is shown only copies, and the checker reads its own copy of the
// draft. Each answer is a claim that has not been read yet, and is then checked like one from a file.
type Drafter interface {
	Segment(index int, measured witness.Figures) SegmentClaims
	Headroom(index int, room int64) float64
	Route(measured witness.RouteFigures) RouteClaims
	// Gate lists the ground and the perches of a closure, whose spans are on the world of a stage.
	Gate(index int, stage physics.Stage, ground []physics.Span, perches []physics.Rect) []level.Rect
	Camera(pace camera.Pace) cert.Camera
	// AssumesNoFlings spares the gates their costliest check, and so establishes less.
	AssumesNoFlings() bool
}

// SegmentClaims are the figures of one segment.
type SegmentClaims struct {
	Exit                   cert.Footing
	Ticks                  int
	Clearance, WindowTicks float64
	// NextEntry is the entry of the next segment in the list, if the draft has left that empty.
	NextEntry cert.Footing
}

// RouteClaims are the figures of a whole route.
type RouteClaims struct {
	Par, Health int
	Assumptions cert.Assumptions
}

// VerifyDraft is [Verify] for a file whose own certificate lacks the figures that a drafter states. It changes nothing in the file,
// and returns the certificate that it checked.
func VerifyDraft(ctx context.Context, f *cert.File, drafter Drafter) (*cert.Certificate, Established, error) {
	own := *f
	if f.Certificate != nil {
		own.Certificate = copyOf(*f.Certificate)
	}
	established, err := verifyFile(ctx, &own, drafter)
	if err != nil {
		return nil, Established{}, err
	}
	// The drafter's figures were not there when the file was first held to its limits.
	if err := own.Certificate.Validate(); err != nil {
		return nil, Established{}, err
	}
	return own.Certificate, established, nil
}

// copyOf copies all that is read both before and after an answer of the drafter's.
func copyOf(c cert.Certificate) *cert.Certificate {
	c.Gates = slices.Clone(c.Gates)
	c.Segments = slices.Clone(c.Segments)
	for i := range c.Segments {
		s := &c.Segments[i]
		s.To = slices.Clone(s.To)
		s.Takes = slices.Clone(s.Takes)
		s.Phases = slices.Clone(s.Phases)
	}
	return &c
}

func (f *follower) draftSegment(index int, measured witness.Figures) {
	if f.drafter == nil {
		return
	}
	s := &f.segments[index]
	stated := f.drafter.Segment(index, measured)
	s.Exit = stated.Exit
	s.Ticks = stated.Ticks
	s.Safety.Clearance = stated.Clearance
	s.Window.Ticks = stated.WindowTicks
	next := index + 1
	if next < len(f.segments) && f.segments[next].Entry == (cert.Footing{}) && !f.chain.Reached(next) {
		f.segments[next].Entry = stated.NextEntry
	}
}

func (f *follower) draftHeadroom(index int, room int64) {
	if f.drafter != nil {
		f.segments[index].Safety.Headroom = new(f.drafter.Headroom(index, room))
	}
}

func (v *verifier) draftRoute(measured witness.RouteFigures) {
	if v.drafter == nil {
		return
	}
	stated := v.drafter.Route(measured)
	v.c.Par = stated.Par
	v.c.Health = stated.Health
	v.c.Assumptions = stated.Assumptions
}

func (v *verifier) draftGate(index int, closure *sweep.Closure) {
	if v.drafter != nil {
		v.c.Gates[index].Closed = v.drafter.Gate(index, closure.World.Stage, slices.Clone(closure.Ground), slices.Clone(closure.Perches))
	}
}

func (v *verifier) draftCamera(pace camera.Pace) {
	if v.drafter != nil {
		v.c.Camera = new(v.drafter.Camera(pace))
	}
}
