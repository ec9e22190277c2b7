package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// slip goes on from a glancing contact in a cell. The body may be anywhere in
// the rectangle, or a unit past the slab's end, and may fall at any speed or go on rising.
func (s *sweep) slip(r, swept physics.Rect, c cell, direction int64, f flight) {
	// Things are met along the straight path from where the tick began to where the slip ends.
	swept.X0 = max(swept.X0, r.X0-s.speed-s.Margin)
	swept.X1 = min(swept.X1, r.X1+s.speed+s.Margin)
	s.brush(swept, f.low, r.Grown(physics.Seam))
	// The top is rounded coarsely for a fall, but a rise must not gain height each time it glances.
	coarse := r
	coarse.Y1 = roundUp(r.Y1, 8*s.row)
	s.slipInto(coarse, c, direction, flight{low: -s.World.Body.MaxFall, airJumps: f.airJumps, coyote: f.coyote})
	if f.high > 0 {
		s.slipInto(r, c, direction, flight{high: f.high, hover: true, airJumps: f.airJumps, coyote: f.coyote})
	}
}

// slipInto goes on with one flight from all the places where a slip may end.
func (s *sweep) slipInto(r physics.Rect, c cell, direction int64, on flight) {
	key := slipKey{cell: c, direction: direction, bottom: r.Y0, bandKey: bandKey{flight: on, top: r.Y1}}
	if s.slips[key] {
		return
	}
	s.slips[key] = true
	slab := &s.World.Slabs[c.slab]
	next := &s.World.Slabs[c.slab+int(direction)]
	s.Work.Pay(work.Slip, 1)
	s.Work.Pay(work.Step, len(next.Layers))

	layer := &slab.Layers[c.layer]
	end := slab.End(direction)
	r.Y0 = min(r.Y0, r.Y1)
	top := min(layer.Ceiling.Height(end), r.Y1)
	bottom := min(max(r.Y0, layer.Floor.Height(end)), top)
	// Stepping over may move the body by a Seam, into the layer there.
	beyond := physics.Rect{X0: end + direction, Y0: bottom - physics.Seam, X1: end + direction, Y1: top + physics.Seam}
	parts := []physics.Area{free(layer, r)}
	for i := range next.Layers {
		parts = append(parts, free(&next.Layers[i], beyond))
	}
	for _, part := range parts {
		if !part.Empty() {
			s.collect(part)
			s.arrive(last, part.Bounds(), on)
		}
	}
}

// A slipKey is a call of slipInto that need not be made again.
type slipKey struct {
	cell
	direction, bottom int64
	bandKey
}

// noteWedge lists the foot of a steep floor, if the next slab has a wall there or a steep floor that rises again.
func (s *sweep) noteWedge(next *physics.Slab, foot physics.Vec, downhill int64) {
	x := foot.X + downhill
	if i := next.LayerAt(x, foot.Y*physics.Fine); i >= 0 {
		beyond := &next.Layers[i]
		risesSteeply := beyond.Piece == physics.Airborne && beyond.Floor.Slope*downhill > 0
		if !risesSteeply || beyond.Floor.Height(x) < foot.Y-physics.Seam {
			return
		}
	}
	if len(s.found.Wedges) < maxWedges && !slices.Contains(s.found.Wedges, foot) {
		s.found.Wedges = append(s.found.Wedges, foot)
	}
}

// maxWedges is how many wedges a closure lists. One is enough to leave softlocks undecided.
const maxWedges = 32
