package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// markUnmet marks every place at which a flight would add to the closure, or be carried over an edge.
// All that follows from any other ground, ladder or perch has been added already, or waits its turn.
func (s *sweep) markUnmet() {
	w := s.World
	s.Work.Pay(work.Lookup, len(s.cells.bounds)+len(w.Level.Shapes))
	for at := range w.Slabs {
		for layer := range w.Slabs[at].Layers {
			s.markFloor(cell{at, layer})
			s.markCeiling(cell{at, layer})
		}
	}
	s.markThings()
	for i := range w.Ladders {
		if !s.ladders[i] {
			s.markNear(w.Body.Gripping(w.Ladders[i].Rect, physics.Down))
		}
	}
	for i := range s.perches {
		if !s.perches[i].reached {
			s.markNear(s.perches[i].Rect)
		}
	}
	for _, ramp := range w.OneWayRamps {
		if s.lenient && !s.ramps[ramp] {
			s.markNear(ramp.Area().Bounds())
		}
	}
	if w.Wrap != (physics.Vec{}) {
		s.markOutside(w.Home())
	}
	if !s.found.Death {
		s.markOutside(w.Alive)
	}
}

// markFloor marks a cell's floor if it is steep and may be a wedge or a ramp that has not been noted.
// Of ground it marks the footholds that are not settled, and the ends that have not been gone on from.
func (s *sweep) markFloor(c cell) {
	slab := &s.World.Slabs[c.slab]
	layer := &slab.Layers[c.layer]
	n := s.cells.number(c)
	height := heightOf(s.cells.bounds[n].lowest)
	if isSteep(layer) && !s.slidOn[n] {
		s.mark(c, slab.X0, slab.X1, height)
	}
	if layer.Piece == physics.Airborne {
		return
	}
	holds := s.footholds(layer.Piece)
	s.Work.Pay(work.Scan, len(holds))
	for _, h := range holds {
		if !h.settled && h.x0 <= slab.X1 && slab.X0 <= h.x1 {
			s.mark(c, h.x0, h.x1, height)
		}
	}
	p := &s.World.Pieces[layer.Piece]
	for end, direction := range directions {
		if x := p.End(direction); x == slab.End(direction) && !s.goneOff[layer.Piece][end] && s.fallsAway(p, direction) {
			s.mark(c, x, x, height)
		}
	}
}

// markCeiling marks a cell's ceiling if it may fling a body faster than the sweep allows.
func (s *sweep) markCeiling(c cell) {
	slab := &s.World.Slabs[c.slab]
	if ceiling := slab.Layers[c.layer].Ceiling; s.flings && s.flingOf(ceiling, s.rise) > s.speed {
		s.mark(c, slab.X0, slab.X1, min(ceiling.Height(slab.X0), ceiling.Height(slab.X1))-physics.Seam)
	}
}

func (s *sweep) markThings() {
	w := s.World
	for i := range w.Items {
		if z := &w.Items[i]; !s.found.Touched[z.Shape] {
			s.markAll(s.touching(z))
		}
	}
	for i := range w.Targets {
		if z := &w.Targets[i]; !s.found.Touched[z.Shape] || z.Harmful && !s.found.Death {
			s.markNear(s.touching(z))
		}
	}
	if !s.found.Goal {
		for i := range w.Goals {
			s.markAll(s.touching(&w.Goals[i]))
		}
	}
	if !s.found.Death {
		for _, dangers := range [...]physics.Zones{w.Hazards, w.Fills} {
			for i := range dangers {
				s.markNear(s.touching(&dangers[i]))
			}
		}
	}
}

// farAway is past every slab and layer.
const farAway = 1 << 39

// markOutside marks all that is not in a rectangle.
func (s *sweep) markOutside(r physics.Rect) {
	s.markAll(physics.Rect{X0: -farAway, Y0: -farAway, X1: r.X0 - 1, Y1: farAway})
	s.markAll(physics.Rect{X0: r.X1 + 1, Y0: -farAway, X1: farAway, Y1: farAway})
	s.markAll(physics.Rect{X0: -farAway, Y0: -farAway, X1: farAway, Y1: r.Y0 - 1})
	s.markAll(physics.Rect{X0: -farAway, Y0: r.Y1 + 1, X1: farAway, Y1: farAway})
}

// markNear marks something that is met along the straight line from where a tick begins to where it ends.
// That line may cut a corner, but the body passes each of its heights within a tick's run of it.
func (s *sweep) markNear(r physics.Rect) {
	r = r.Grown(s.dip + s.World.MostLift)
	r.X0 -= s.speed + s.Margin
	r.X1 += s.speed + s.Margin
	s.markAll(r)
	if !s.cells.glancing {
		return
	}
	// With a slip the line may be as long as the slab is wide.
	for at := s.World.SlabAt(r.X0); at < len(s.World.Slabs) && s.World.Slabs[at].X0 <= r.X1 && !s.Work.Spent(); at++ {
		layers := s.World.Slabs[at].Layers
		s.Work.Pay(work.Scan, len(layers))
		for i := range layers {
			if glances(&layers[i]) {
				s.mark(cell{at, i}, r.X0, r.X1, r.Y0)
			}
		}
	}
}

// markAll marks the cells that meet a rectangle.
func (s *sweep) markAll(r physics.Rect) {
	low, high := r.Y0*physics.Fine, r.Y1*physics.Fine
	looks := 0
	for at := s.World.SlabAt(r.X0); at < len(s.World.Slabs) && s.World.Slabs[at].X0 <= r.X1 && !s.Work.Spent(); at++ {
		slab := &s.World.Slabs[at]
		x0, x1 := max(r.X0, slab.X0), min(r.X1, slab.X1)
		if x0 > x1 {
			continue
		}
		first, end := s.cells.near(at, low, high)
		looks += 1 + end - first
		for layer := first; layer < end; layer++ {
			if c := (cell{at, layer}); s.cells.meets(c, x0, x1, low, high) {
				s.mark(c, x0, x1, max(r.Y0, heightOf(bottomOf(&slab.Layers[layer], x0, x1))))
			}
		}
	}
	s.Work.Pay(work.Lookup, looks)
}
