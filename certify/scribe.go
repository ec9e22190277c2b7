package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A scribe writes the checker's measurements into a draft, rounded to figures
// that are short to read and still true.
type scribe struct {
	body  *physics.Body
	draft *cert.Certificate
	// keepsFigures leaves all but the headroom and the assumptions as they are.
	keepsFigures bool
}

// grain is the step to which figures are rounded. It prints in a few decimals, exactly.
const grain = physics.Pixel / 16

func roundDown(v int64) int64 { return v &^ (grain - 1) }
func roundUp(v int64) int64   { return roundDown(v + grain - 1) }

// Figures implements [check.Scribe].
func (s *scribe) Figures(index int, f *check.Figures) {
	if s.keepsFigures {
		return
	}
	segment := &s.draft.Segments[index]
	exit := physics.Rect{X0: roundDown(f.Exit.X0), Y0: roundDown(f.Exit.Y0), X1: roundUp(f.Exit.X1), Y1: roundUp(f.Exit.Y1)}
	segment.Exit = cert.Footing{Rect: exit.Pixels(), VX: s.body.PixelsPerSecond(f.ExitVX)}
	segment.Ticks = f.Ticks
	segment.Safety.Clearance = physics.Pixels(roundDown(f.Clearance))
	segment.Window.Ticks = physics.Pixels(roundDown(f.WindowTicks))
	if index+1 < len(s.draft.Segments) && s.draft.Segments[index+1].Entry == (cert.Footing{}) {
		s.draft.Segments[index+1].Entry = segment.Exit
	}
}

// Headroom implements [check.Scribe].
func (s *scribe) Headroom(index int, room int64) {
	figure := physics.Pixels(roundDown(room))
	s.draft.Segments[index].Safety.Headroom = &figure
}

func (s *scribe) assumptions(route check.Route) {
	angle := 0.0
	for physics.SlopeOf(angle) < route.Steepest {
		angle++
	}
	// An engine's own skin needs a pixel more than the bare drop.
	snap := (check.FloorSnap(s.body, route)+physics.Pixel-1)/physics.Pixel + 1
	s.draft.Assumptions = cert.Assumptions{TickRate: int(s.body.TickRate), FloorSnap: float64(snap), FloorAngle: angle}
}
