package tally

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A cell is one layer of one slab. It is convex.
type cell struct{ slab, layer int }

// limits are what a flight allows one of its moves.
type limits struct {
	// reach is the most that it moves across, and highest the greatest height at which it ends.
	reach, highest int64
	// sinks says that it may pass down through a one-way floor.
	sinks bool
}

// move makes one tick's move from every state of a strip. It posts the landings, and notes the ends in the air.
// Every real path, bent or not, stays in a box, and goes from cell to neighbouring cell.
func (t *tally) move(s *strip, limit limits) {
	ends := physics.Rect{
		X0: s.X0 - limit.reach,
		Y0: s.Y0 + s.Low - physics.Seam,
		X1: s.X1 + limit.reach,
		Y1: min(s.Y1+s.High+physics.Seam, limit.highest+s.lifted),
	}
	for _, bump := range t.moveTo(s, ends, limit.sinks) {
		// After a bump the rest of the tick is level.
		level := bump.Grown(physics.Seam)
		level.X0 = max(ends.X0, bump.X0-limit.reach)
		level.X1 = min(ends.X1, bump.X1+limit.reach)
		stopped := *s
		stopped.Rect = bump
		stopped.Speeds = physics.Speeds{}
		t.moveTo(&stopped, level, false)
	}
}

// moveTo moves a strip toward a rectangle of ends. It returns the ceilings that stop a rise, unless the strip's speeds allow for a stop already.
func (t *tally) moveTo(s *strip, ends physics.Rect, sinks bool) (bumps []physics.Rect) {
	box := ends.Union(s.Rect)
	for _, c := range t.flood(s.Rect, box, sinks) {
		slab := &t.World.Slabs[c.slab]
		layer := &slab.Layers[c.layer]
		here := physics.AreaOf(box).Between(slab.X0, slab.X1)
		inside := physics.AreaOf(ends).Between(slab.X0, slab.X1)
		// Most moves are far from both the floor and the roof.
		if _, high := heightsOf(layer.Floor, here.X0, here.X1); box.Y0 <= high+physics.Seam {
			t.meetFloor(s, layer, here, box)
			inside = inside.Above(raised(layer.Floor, -physics.Seam))
		}
		roof := roofOf(slab, c.layer)
		if low, _ := heightsOf(roof, here.X0, here.X1); box.Y1 >= low-2*physics.Seam {
			bumps = t.meetCeiling(bumps, s, layer.Ceiling, here)
			inside = inside.Below(roof)
		}
		if !inside.Empty() {
			end := *s
			end.Rect = inside.Bounds()
			end.in = c
			t.end(end)
		}
	}
	return bumps
}

// meetCeiling appends where a strip that surely rises may be stopped, in the part of its move's box that is under one ceiling.
func (t *tally) meetCeiling(bumps []physics.Rect, s *strip, ceiling physics.Line, here physics.Area) []physics.Rect {
	touching := here.Above(raised(ceiling, -physics.Seam))
	switch {
	case touching.Empty():
	case ceiling.Slope != 0:
		t.refuse(touching.Bounds(), "meets a sloped ceiling")
	case s.Low > 0:
		y := ceiling.Height(here.X0)
		return append(bumps, physics.Rect{X0: here.X0, Y0: y, X1: here.X1, Y1: y})
	}
	return bumps
}

// meetFloor posts the ground that a move within a box may land on, in the part of the box that is over one layer's floor.
func (t *tally) meetFloor(s *strip, layer *physics.Layer, here physics.Area, box physics.Rect) {
	slope := layer.Floor.Slope
	met := here.Below(raised(layer.Floor, physics.Seam)).Above(raised(layer.Floor, -physics.Seam-1))
	if met.Empty() {
		return
	}
	if layer.Piece == physics.Airborne {
		if slope != 0 {
			t.refuse(met.Bounds(), "meets a slope that is too steep to stand on")
		}
		return
	}
	// A body that soars has no need of a floor, and one that rises more steeply than a floor does not meet it.
	if t.Soars || s.Low > (box.X1-s.X1)*physics.Abs(slope)/physics.Fine {
		return
	}
	landing := physics.Span{Piece: layer.Piece, X0: met.X0, X1: met.X1}
	across := interval{box.X0, box.X1}
	switch {
	case slope > 0:
		across.low -= t.gait.slide(s.Low, slope)
	case slope < 0:
		across.high += t.gait.slide(s.Low, slope)
	}
	// What is left of the tick is walked or, by a body that still rises, skimmed.
	for _, span := range t.spread(landing, met.X0-across.low, across.high-met.X1) {
		t.stand(span, s.account)
		t.overstep(span, across, s.account)
		if slope != 0 && s.High > 0 {
			t.skim(span, s.account)
		}
	}
}

// flood returns the cells that a path from a rectangle may pass through, if it stays in a box.
func (t *tally) flood(from, box physics.Rect, sinks bool) []cell {
	slabs := t.World.Slabs
	t.cells = t.cells[:0]
	for at := t.World.SlabAt(from.X0); at < len(slabs) && slabs[at].X0 <= from.X1; at++ {
		t.reachAll(at, from)
	}
	for n := 0; n < len(t.cells) && !t.stopped(); n++ {
		c := t.cells[n]
		slab := &slabs[c.slab]
		if above := c.layer + 1; above < len(slab.Layers) && slab.Layers[above].OneWay {
			t.reach(cell{c.slab, above}, box)
		}
		if sinks && slab.Layers[c.layer].OneWay {
			t.reach(cell{c.slab, c.layer - 1}, box)
		}
		for _, direction := range [...]int64{-1, 1} {
			border := slab.End(direction)
			x := border + direction
			if x < box.X0 || box.X1 < x {
				continue
			}
			low := max(box.Y0, slab.Layers[c.layer].Floor.Height(border)-physics.Seam)
			high := min(box.Y1, roofOf(slab, c.layer).Height(border))
			if low <= high {
				t.reachAll(c.slab+int(direction), physics.Rect{X0: x, Y0: low, X1: x, Y1: high})
			}
		}
	}
	return t.cells
}

// reachAll adds the cells of a slab that meet a rectangle.
func (t *tally) reachAll(slab int, r physics.Rect) {
	first, end := t.World.Slabs[slab].LayersNear(r)
	t.Work.Pay(work.Step, 1)
	for layer := first; layer < end; layer++ {
		t.reach(cell{slab, layer}, r)
	}
}

// reach adds a cell, if it meets a rectangle.
func (t *tally) reach(c cell, r physics.Rect) {
	slab := &t.World.Slabs[c.slab]
	left, right := max(r.X0, slab.X0), min(r.X1, slab.X1)
	bottom, _ := heightsOf(slab.Layers[c.layer].Floor, left, right)
	_, top := heightsOf(roofOf(slab, c.layer), left, right)
	t.Work.Pay(work.Comparison, 4+len(t.cells))
	if bottom-physics.Seam <= r.Y1 && r.Y0 <= top && !slices.Contains(t.cells, c) {
		t.cells = append(t.cells, c)
	}
}

// roofOf returns the highest line on which a body counts as being in a layer. Within a Seam of a one-way floor, it is above that.
func roofOf(slab *physics.Slab, layer int) physics.Line {
	if above := layer + 1; above < len(slab.Layers) && slab.Layers[above].OneWay {
		roof := raised(slab.Layers[above].Floor, -physics.Seam)
		roof.Y--
		return roof
	}
	return raised(slab.Layers[layer].Ceiling, physics.Seam)
}

func raised(l physics.Line, by int64) physics.Line {
	l.Y += by * physics.Fine
	return l
}

// heightsOf returns the least and the greatest height of a line between two x.
func heightsOf(l physics.Line, x0, x1 int64) (low, high int64) {
	left, right := l.Height(x0), l.Height(x1)
	return min(left, right), max(left, right)
}
