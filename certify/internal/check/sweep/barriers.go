package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A barrier is a stretch of a cell that hazards fill from floor to top, and that is wider than a tick's run.
// No body gets from one end of the cell to the other. Without barriers, one coin behind spikes would keep every flight above it promising.
type barrier struct {
	// A body that comes from the left gets no further than fromLeft, and one from the right no further than fromRight.
	fromLeft, fromRight int64
}

// findBarriers returns the barrier of each cell, by its number, or nil for one that has none.
func (s *sweep) findBarriers() []*barrier {
	barriers := make([]*barrier, len(s.cells.bounds))
	for at := 0; at < len(s.World.Slabs) && len(s.World.Hazards) > 0; at++ {
		for layer := range s.World.Slabs[at].Layers {
			c := cell{at, layer}
			barriers[s.cells.number(c)] = s.barrierIn(c)
		}
	}
	return barriers
}

func (s *sweep) barrierIn(c cell) *barrier {
	s.Work.Pay(work.Lookup, 1)
	slab := &s.World.Slabs[c.slab]
	b := &s.cells.bounds[s.cells.number(c)]
	r := physics.Rect{X0: slab.X0, Y0: heightOf(b.lowest), X1: slab.X1, Y1: heightOf(b.highest) + 1}
	// A slip could cross it at once, and a one-way floor could lead round it.
	underOneWay := c.layer+1 < len(slab.Layers) && slab.Layers[c.layer+1].OneWay
	if layer := &slab.Layers[c.layer]; glances(layer) || layer.OneWay || underOneWay {
		return nil
	}
	// No hazard fills the sky.
	if r.Y1-r.Y0 > physics.Fixed(s.World.Level.Height) || !s.mayTouch(s.World.Hazards, r) {
		return nil
	}
	alive := s.Survivors(nil, physics.AreaOf(r))
	slices.SortFunc(alive, func(a, b physics.Area) int { return cmp.Compare(a.X0, b.X0) })
	run := s.speed + s.Margin + physics.Pixel
	left := r.X0 - 1
	for _, part := range append(alive, physics.Area{X0: r.X1 + 1}) {
		if part.X0-left > run {
			return &barrier{fromLeft: left + run, fromRight: part.X0 - run}
		}
		left = part.X1
	}
	return nil
}
