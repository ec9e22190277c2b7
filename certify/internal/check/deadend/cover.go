package deadend

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// covers checks that a closure's ground is all safe, deadly, or in the way of something beside safe ground.
//
// No strategy can begin on the last pixel before a hazard, under a crusher or where an enemy may stand.
// A player there is taken to step out of the way, if the ground leads straight to where a strategy does begin.
func (r *rescue) covers(safe []physics.Span, closure *sweep.Closure) error {
	w := closure.World
	slices.SortFunc(safe, byX0)
	byPiece := map[int32][]physics.Span{}
	ends := map[spanEnd]bool{}
	for _, span := range safe {
		byPiece[span.Piece] = append(byPiece[span.Piece], span)
		ends[spanEnd{span.Piece, span.X0}] = true
		ends[spanEnd{span.Piece, span.X1}] = true
	}
	var left []physics.Span
	for _, span := range closure.Ground {
		outside, err := r.NotIn(&witness.Doorway{Spans: byPiece[span.Piece]}, []physics.Box{setting.Standing(w, span)})
		if err != nil {
			return err
		}
		for _, b := range outside {
			left = r.survivableParts(left, physics.Span{Piece: span.Piece, X0: b.X0, X1: b.X1})
		}
	}
	for _, direction := range [...]int64{-1, 1} {
		// Each span is looked at after those that it would be walked through.
		slices.SortStableFunc(left, func(a, b physics.Span) int { return byX0(b, a) * int(direction) })
		left = slices.DeleteFunc(left, func(span physics.Span) bool {
			if !ends[beyond(w, span, direction)] || !r.isInTheWay(span) {
				return false
			}
			ends[spanEnd{span.Piece, span.X0}] = true
			ends[spanEnd{span.Piece, span.X1}] = true
			return true
		})
	}
	if err := r.Work.Check(w.Start.Box().Bounds()); err != nil || len(left) == 0 {
		return err
	}
	return claim.Reject(claim.DeadEndFree, w.On(left[len(left)-1]).Bounds(), "no way on from this ground is shown")
}

func byX0(a, b physics.Span) int { return cmp.Compare(a.X0, b.X0) }

// A spanEnd is the first or the last point of a span.
type spanEnd struct {
	piece int32
	x     int64
}

// beyond returns the point that a walker comes to just past one end of a span.
func beyond(w *physics.World, span physics.Span, direction int64) spanEnd {
	x := span.X0
	if direction > 0 {
		x = span.X1
	}
	if p := &w.Pieces[span.Piece]; x == p.End(direction) {
		return spanEnd{p.Next(direction), x + direction}
	}
	return spanEnd{span.Piece, x + direction}
}

// survivableParts appends the parts of a span that are outside every still hazard, to within a sixteenth of a pixel.
func (r *rescue) survivableParts(out []physics.Span, span physics.Span) []physics.Span {
	b := &r.World.Body
	p := &r.World.Pieces[span.Piece]
	area := r.World.On(span)
	first := physics.Vec{X: span.X0, Y: p.Height(span.X0)}
	last := physics.Vec{X: span.X1, Y: p.Height(span.X1)}
	least := span.X1-span.X0 <= physics.Pixel/16
	mixed := false
	r.Work.Pay(work.Step, 1)
	hazards := r.NearRect(r.World.Hazards, b.Covering(area.Bounds()))
	for i := range hazards {
		z := &hazards[i]
		if z.Mover != nil || b.Gap(z, area, area, 0) >= 0 {
			continue
		}
		// The hazard is convex, so what lies between two points in it is in it.
		firstIn := !b.Clears(z, first, first, 0)
		lastIn := !b.Clears(z, last, last, 0)
		if firstIn && lastIn || least && (firstIn || lastIn) {
			return out
		}
		mixed = true
	}
	if least || !mixed {
		return append(out, span)
	}
	middle := (span.X0 + span.X1) / 2
	out = r.survivableParts(out, physics.Span{Piece: span.Piece, X0: span.X0, X1: middle})
	return r.survivableParts(out, physics.Span{Piece: span.Piece, X0: middle + 1, X1: span.X1})
}

// isInTheWay reports whether a body anywhere on a span is within a pixel of the bounds of something that a segment must keep off.
func (r *rescue) isInTheWay(span physics.Span) bool {
	w, b := r.World, &r.World.Body
	brink := int64(physics.Pixel)
	if w.Sloped {
		// A tick's path cuts the corners of the ground.
		brink += b.Run
	}
	parts := []physics.Area{w.On(span)}
	remove := func(rect physics.Rect) {
		var rest []physics.Area
		for _, part := range parts {
			rest = part.Outside(rest, rect.Grown(brink))
		}
		r.Work.Pay(work.Step, 1+len(parts))
		parts = rest
	}
	around := b.Covering(w.On(span).Bounds()).Grown(brink)
	near := func(things physics.Zones) physics.Zones { return r.NearRect(things, around) }
	for _, z := range slices.Concat(near(w.Hazards), near(w.Fills), w.Roamers) {
		remove(b.Touching(z.Rect))
	}
	for _, z := range near(w.Targets) {
		if z.Harmful || z.Acts() || b.Bounce > 0 {
			remove(b.Touching(z.Rect))
		}
	}
	for _, z := range near(w.Items) {
		if z.Acts() {
			remove(b.Touching(z.Rect))
		}
	}
	for _, z := range r.Near(w.Platforms, around.X0, around.X1) {
		remove(b.Berth(&z))
	}
	return !slices.ContainsFunc(parts, func(part physics.Area) bool { return !part.Empty() })
}
