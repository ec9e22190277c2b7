// Package drafting writes the checker's measurements into certificates. It is not trusted: the checker has the last word on all of them.
package drafting

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Complete fills in all the figures of a draft, and has the checker verify it.
func Complete(ctx context.Context, f *cert.File) (check.Established, error) {
	return fillIn(ctx, &scribe{file: f})
}

// Finish is [Complete] for a draft whose segments have their figures already, all but the headroom.
func Finish(ctx context.Context, f *cert.File) (check.Established, error) {
	return fillIn(ctx, &scribe{file: f, keepsFigures: true})
}

// fillIn leaves in the scribe's file the very certificate that the checker accepted.
func fillIn(ctx context.Context, s *scribe) (check.Established, error) {
	checked, established, err := check.VerifyDraft(ctx, s.file, s)
	if err != nil {
		return check.Established{}, err
	}
	*s.file.Certificate = *checked
	return established, nil
}

// A scribe is a [check.Drafter]. It writes what it states into the file, rounded to figures that are short to read and still true.
type scribe struct {
	file         *cert.File
	keepsFigures bool
	knownBody    *physics.Body
	// world is the scribe's own, and nil until a gate needs it.
	world *physics.World
}

// body returns the player's body. It is for use once the checker has found the file well formed.
func (s *scribe) body() *physics.Body {
	if s.knownBody == nil {
		s.knownBody = new(physics.NewBody(&s.file.Player))
	}
	return s.knownBody
}

// grain is the step to which figures are rounded. It prints in a few decimals, exactly.
const grain = physics.Pixel / 16

// RoundDown rounds a figure as a certificate states it.
func RoundDown(v int64) int64 { return v &^ (grain - 1) }

func roundUp(v int64) int64 { return RoundDown(v + grain - 1) }

// Outward rounds an exit as a certificate states it.
func Outward(r physics.Rect) physics.Rect {
	return physics.Rect{X0: RoundDown(r.X0), Y0: RoundDown(r.Y0), X1: roundUp(r.X1), Y1: roundUp(r.Y1)}
}

func (s *scribe) Segment(index int, measured witness.Figures) check.SegmentClaims {
	segments := s.file.Certificate.Segments
	segment := &segments[index]
	var nextEntry cert.Footing
	if !s.keepsFigures {
		segment.Exit = FootingOf(s.body(), Outward(measured.Exit), measured.Carried)
		segment.Ticks = measured.Ticks
		segment.Safety.Clearance = physics.Pixels(RoundDown(measured.Clearance))
		segment.Window.Ticks = physics.Pixels(RoundDown(measured.WindowTicks))
		if index+1 < len(segments) && segments[index+1].Entry == (cert.Footing{}) {
			nextEntry = segment.Exit
			segments[index+1].Entry = nextEntry
		}
	}
	return check.SegmentClaims{
		Exit:        segment.Exit,
		Ticks:       segment.Ticks,
		Clearance:   segment.Safety.Clearance,
		WindowTicks: segment.Window.Ticks,
		NextEntry:   nextEntry,
	}
}

func (s *scribe) Headroom(index int, room int64) float64 {
	figure := physics.Pixels(RoundDown(room))
	s.file.Certificate.Segments[index].Safety.Headroom = &figure
	return figure
}

func (s *scribe) Route(measured witness.RouteFigures) check.RouteClaims {
	c := s.file.Certificate
	c.Assumptions.TickRate = int(s.body().TickRate)
	// A pack asks of an engine what its chunks do.
	for i := range s.file.Chunks {
		own := &s.file.Chunks[i].Certificate.Assumptions
		c.Assumptions.FloorSnap = max(c.Assumptions.FloorSnap, own.FloorSnap)
		c.Assumptions.FloorAngle = max(c.Assumptions.FloorAngle, own.FloorAngle)
	}
	if len(s.file.Chunks) == 0 {
		c.Par = measured.Ticks
		c.Health = 0
		if health := s.file.Level.Health; health != nil {
			c.Health = health.Points - int(measured.Wounds)
		}
		// An engine's own skin needs a pixel more than the bare drop.
		c.Assumptions.FloorSnap = float64((measured.FloorSnap+physics.Pixel-1)/physics.Pixel + 1)
		c.Assumptions.FloorAngle = wholeDegrees(measured.Steepest)
	}
	return check.RouteClaims{Par: c.Par, Health: c.Health, Assumptions: c.Assumptions}
}

// wholeDegrees returns the least whole angle that is as steep as a slope.
func wholeDegrees(slope int64) (angle float64) {
	for physics.SlopeOf(angle) < slope {
		angle++
	}
	return angle
}

func (s *scribe) Gate(index int, stage physics.Stage, ground []physics.Span, perches []physics.Rect) []level.Rect {
	if s.world == nil {
		w, err := physics.NewWorld(&s.file.Level, &s.file.Player)
		if err != nil {
			// An empty list is rejected.
			return nil
		}
		s.world = w
	}
	closed := listed(s.world.At(stage), ground, perches)
	s.file.Certificate.Gates[index].Closed = closed
	return closed
}

// AssumesNoFlings is true for a generator, which has no use for what every win takes.
func (s *scribe) AssumesNoFlings() bool { return !s.keepsFigures }

func (s *scribe) Camera(pace camera.Pace) cert.Camera {
	asked := s.file.Certificate.Camera
	*asked = Camera(s.body(), &pace, *asked)
	return *asked
}
