package certify

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A scribe writes the checker's measurements into a draft, rounded to figures
// that are short to read and still true.
type scribe struct {
	w     *physics.World
	draft *cert.Certificate
	// keepsFigures leaves all but the headroom and the assumptions as they are.
	keepsFigures bool
}

// grain is the step to which figures are rounded. It prints in a few decimals, exactly.
const grain = physics.Pixel / 16

func roundDown(v int64) int64 { return v &^ (grain - 1) }
func roundUp(v int64) int64   { return roundDown(v + grain - 1) }

func outward(r physics.Rect) physics.Rect {
	return physics.Rect{X0: roundDown(r.X0), Y0: roundDown(r.Y0), X1: roundUp(r.X1), Y1: roundUp(r.Y1)}
}

// Figures implements [check.Scribe].
func (s *scribe) Figures(index int, f *check.Figures) {
	if s.keepsFigures {
		return
	}
	segment := &s.draft.Segments[index]
	segment.Exit = check.FootingOf(&s.w.Body, outward(f.Exit), f.Carried)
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

// route writes the claims about the route as a whole.
func (s *scribe) route(route check.Route) {
	s.draft.Par, s.draft.Health = route.Ticks, int(s.w.Health-route.Wounds)
	angle := 0.0
	for physics.SlopeOf(angle) < route.Steepest {
		angle++
	}
	// An engine's own skin needs a pixel more than the bare drop.
	snap := (check.FloorSnap(s.w, route)+physics.Pixel-1)/physics.Pixel + 1
	s.draft.Assumptions = cert.Assumptions{TickRate: int(s.w.Body.TickRate), FloorSnap: float64(snap), FloorAngle: angle}
}

// listed returns rectangles that hold all of a closure's ground, one for each unbroken stretch.
func listed(closure *check.Closure) []level.Rect {
	w := closure.World
	spans := slices.SortedFunc(slices.Values(closure.Ground), func(a, b physics.Span) int {
		return cmp.Or(cmp.Compare(a.Piece, b.Piece), cmp.Compare(a.X0, b.X0))
	})
	// Pieces are numbered from left to right, so a stretch is found by the piece that it runs onto.
	var stretches []physics.Rect
	onto := map[int32]int{}
	for _, span := range spans {
		i, goesOn := onto[span.Piece]
		if bounds := w.On(span).Bounds(); goesOn && stretches[i].X1+1 == span.X0 {
			stretches[i] = stretches[i].Union(bounds)
		} else {
			i, stretches = len(stretches), append(stretches, bounds)
		}
		onto[w.Pieces[span.Piece].Next(1)] = i
	}
	stretches = append(stretches, closure.Perches...)
	rects := make([]level.Rect, len(stretches))
	for i, r := range stretches {
		rects[i] = outward(r).Pixels()
	}
	return rects
}
