package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// fly makes one move from every state in a rectangle. The flight goes on in a turn.
func (s *sweep) fly(when turn, from physics.Rect, f flight) {
	left, right := s.speed, s.speed
	if f.pace != nil {
		left, right = f.pace[0].most, f.pace[1].most
	}
	if f.takeOff {
		left += s.Margin
		right += s.Margin
	}
	s.flyWithin(when, from, f, from.X0-left, from.X1+right)
}

// flyWithin floods the box that holds the whole move, from cell to neighbouring
// cell. Every real path, bent or not, stays inside the cells that it finds.
func (s *sweep) flyWithin(when turn, from physics.Rect, f flight, x0, x1 int64) {
	s.Work.Pay(work.Step, 1)
	if s.Work.Spent() {
		return
	}
	swept := physics.Rect{X0: x0, Y0: from.Y0 + min(f.low, 0), X1: x1, Y1: from.Y1 + max(f.high, 0)}
	s.brush(swept, f.low, setting.Nothing())
	s.meetOneWayRamps(swept)
	s.flood.begin(from, swept)
	s.findPrizes(&s.flood.prizes, swept.Grown(physics.Seam+1))
	s.fill(from, f)
	endsIn := func(here physics.Rect) physics.Rect {
		return physics.Rect{X0: here.X0, Y0: from.Y0 + f.low, X1: here.X1, Y1: from.Y1 + f.high}
	}
	for _, c := range s.flood.clearings {
		ends := endsIn(s.inSlabs(swept, c.left.slab, c.right.slab))
		s.take(&s.flood.prizes, physics.AreaOf(ends))
		s.noteEnd(ends)
	}
	var bumps []physics.Rect
	for n := 0; n < len(s.flood.cells) && !s.Work.Spent(); n++ {
		c := s.flood.cells[n]
		here := s.inSlabs(swept, c.slab, c.slab)
		s.meetFloor(c, here, swept, f)
		bumps = s.meetCeiling(bumps, c, here, swept, f)
		s.endIn(c, endsIn(here))
	}
	for _, r := range s.flood.ends {
		s.arrive(when, r, f)
		if s.flood.mayLift {
			s.lift(r, f)
		}
		s.liftAslant(r)
	}
	// After a bump the rest of the tick is level.
	for _, r := range bumps {
		s.flyWithin(soon, r, flight{pace: f.pace, airJumps: f.airJumps, coyote: f.coyote}, x0, x1)
	}
}

// lineIn returns the part of a line that is in a rectangle, or within a Seam of it.
func lineIn(l physics.Line, r physics.Rect) physics.Area {
	y := l.At(r.X0)
	if end := l.At(r.X1); max(y, end) < (r.Y0-physics.Seam)*physics.Fine || min(y, end) > (r.Y1+physics.Seam+1)*physics.Fine {
		return physics.Area{X0: 1}
	}
	return physics.Area{X0: r.X0, X1: r.X1, Low: y - physics.Fine + 1, High: y, Slope: l.Slope}.Within(r.Grown(physics.Seam))
}

func (s *sweep) meetFloor(c cell, here, swept physics.Rect, f flight) {
	slab := &s.World.Slabs[c.slab]
	layer := &slab.Layers[c.layer]
	if p := layer.Piece; p != physics.Airborne && s.stood[p][0] < here.X0 && here.X1 < s.stood[p][1] {
		return
	}
	if s.cells.bounds[s.cells.number(c)].floor < here.Y0 {
		return
	}
	met := lineIn(layer.Floor, here)
	switch {
	case met.Empty():
	case layer.Piece != physics.Airborne:
		// What is left of the tick is walked. A rise that a slope interrupts is covered by the slope's own take-offs.
		s.walk(physics.Span{Piece: layer.Piece, X0: met.X0, X1: met.X1}, min(met.X0-swept.X0, s.speed), min(swept.X1-met.X1, s.speed), f.pace)
	case layer.Floor.Slope != 0:
		s.slidOn[s.cells.number(c)] = true
		if s.World.NearlyWalkable(layer.Floor) {
			s.walkRamp(physics.Ramp{Line: layer.Floor, X0: slab.X0, X1: slab.X1})
		}
		// The body slides down, at any speed, and may be handed to the next slab.
		downhill := -layer.Floor.Slope / physics.Abs(layer.Floor.Slope)
		end := slab.End(downhill)
		foot := layer.Floor.Height(end)
		s.slip(physics.Rect{X0: slab.X0, Y0: foot, X1: slab.X1, Y1: max(min(met.Bounds().Y1, swept.Y1), foot)}, swept, c, downhill, f)
		s.noteWedge(&s.World.Slabs[c.slab+int(downhill)], physics.Vec{X: end, Y: foot}, downhill)
	}
}

func (s *sweep) meetCeiling(bumps []physics.Rect, c cell, here, swept physics.Rect, f flight) []physics.Rect {
	slab := &s.World.Slabs[c.slab]
	if here.Y1 < s.cells.bounds[s.cells.number(c)].roof {
		return bumps
	}
	ceiling := slab.Layers[c.layer].Ceiling
	met := lineIn(ceiling, physics.Rect{X0: here.X0, Y0: -1 << 36, X1: here.X1, Y1: here.Y1})
	switch {
	case met.Empty():
	case ceiling.Slope == 0 && !f.hover && f.high > 0:
		return append(bumps, met.Bounds())
	case ceiling.Slope == 0:
		// A hover already stands for having stopped there.
	default:
		// The body is pressed down, or pushed toward the high end. Engines also deflect it downward.
		open := ceiling.Slope / physics.Abs(ceiling.Slope)
		r := physics.Rect{X0: slab.X0, Y0: ceiling.Height(slab.End(-open)), X1: slab.X1, Y1: here.Y1}
		s.slip(r, swept, c, open, f)
		s.noteFling(ceiling, f.high)
	}
	return bumps
}

// free returns the part of a rectangle that is between a layer's floor and ceiling.
func free(layer *physics.Layer, r physics.Rect) physics.Area {
	floor := layer.Floor
	if floor.Slope == 0 && layer.Ceiling.Slope == 0 {
		r.Y0 = max(r.Y0, floor.Height(r.X0))
		r.Y1 = min(r.Y1, layer.Ceiling.Height(r.X0))
		return physics.AreaOf(r)
	}
	floor.Y -= physics.Fine - 1
	return physics.AreaOf(r).Above(floor).Below(layer.Ceiling)
}

// endIn notes where the moves that meet nothing end in a cell.
func (s *sweep) endIn(c cell, r physics.Rect) {
	slab := &s.World.Slabs[c.slab]
	layer := slab.Layers[c.layer]
	// A body that ends within a Seam of the layer is moved into it.
	if floor := layer.Floor.Height(r.X0); layer.Floor.Slope == 0 && r.Y1 >= floor-physics.Seam {
		r.Y1 = max(r.Y1, floor)
	}
	if ceiling := layer.Ceiling.Height(r.X0); layer.Ceiling.Slope == 0 && r.Y0 <= ceiling+physics.Seam {
		r.Y0 = min(r.Y0, ceiling)
	}
	// A hover must be able to wait just under a one-way floor, where the body counts as above it.
	if layer.OneWay {
		layer.Floor.Y -= fineSeam
	}
	inside := free(&layer, r)
	if inside.Empty() {
		return
	}
	s.take(&s.flood.prizes, inside)
	// The part that is under the floor is kept if it is all in solid: trimming it
	// would tell apart rectangles that are better joined.
	end := inside.Bounds()
	if end.Y0 > r.Y0 && !layer.OneWay {
		if c.layer == 0 {
			end.Y0 = max(r.Y0, min(end.Y0, s.World.Alive.Y0))
		} else if _, under := extent(slab, c.layer-1, end.X0, end.X1); under < r.Y0*physics.Fine {
			end.Y0 = r.Y0
		}
	}
	s.noteEnd(end)
}

// noteEnd adds a rectangle to the ends of the move, joined to those that it continues.
func (s *sweep) noteEnd(end physics.Rect) {
	ends := s.flood.ends
	s.Work.Pay(work.Comparison, len(ends))
	for i := len(ends) - 1; i >= 0; i-- {
		if old := &ends[i]; old.Y0 == end.Y0 && old.Y1 == end.Y1 && old.X0 <= end.X1+1 && end.X0 <= old.X1+1 {
			end = end.Union(*old)
			*old = ends[len(ends)-1]
			ends = ends[:len(ends)-1]
		}
	}
	s.flood.ends = append(ends, end) //nolint:gocritic // ends is s.flood.ends, filtered
}
