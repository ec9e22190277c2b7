package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A relay is a place that may give a flight a higher roof than it had: a target that bounces, or a line
// on which a slip slows a fall. Each flight does so in its own way, so a relay is never met once and for all.
// Instead it counts as unmet while the best that can follow from it is promising.
type relay struct {
	best move
	// target is nil for a line, which is in the cell.
	target *physics.Zone
	cell   cell
}

func (s *sweep) findRelays() (relays []relay) {
	w := s.World
	for at := range w.Slabs {
		slab := &w.Slabs[at]
		for i := range slab.Layers {
			layer := &slab.Layers[i]
			if isSteep(layer) {
				relays = append(relays, s.slipAlong(layer.Floor, cell{at, i}))
			}
			if layer.Ceiling.Slope != 0 {
				relays = append(relays, s.slipAlong(layer.Ceiling, cell{at, i}))
			}
		}
	}
	for i := 0; i < len(w.Targets) && w.Body.Bounce > 0; i++ {
		// The tick ends anywhere under the target's top, and a slip may have taken it to the end of a slab.
		z := &w.Targets[i]
		r := s.touching(z).Grown(s.speed + s.Margin + s.carried.X + physics.Seam)
		r = physics.Rect{X0: w.Slabs[w.SlabAt(r.X0)].X0, Y0: -farAway, X1: w.Slabs[w.SlabAt(r.X1)].X1, Y1: z.Y1 + s.Margin}
		relays = append(relays, relay{best: move{r, flight{high: w.Body.Bounce, airJumps: w.Body.AirJumps}}, target: z})
	}
	return relays
}

// slipAlong returns the relay for a fall from rest anywhere on a line. A rise that goes on has no more lead than it had.
func (s *sweep) slipAlong(line physics.Line, c cell) relay {
	b := &s.World.Body
	slab := &s.World.Slabs[c.slab]
	r := physics.Ramp{Line: line, X0: slab.X0, X1: slab.X1}.Area().Bounds()
	return relay{best: move{r, flight{airJumps: b.AirJumps, coyote: b.CoyoteTicks}}, cell: c}
}

// markRelays marks the relays that lead to something unmet, or to another that does.
func (s *sweep) markRelays() {
	left := slices.Clone(s.outlook.relays)
	for !s.Work.Spent() {
		count := len(left)
		s.Work.Pay(work.Step, count)
		left = slices.DeleteFunc(left, s.markIfPromising)
		if len(left) == count {
			return
		}
		// A chain of them may run either way.
		slices.Reverse(left)
	}
}

func (s *sweep) markIfPromising(r relay) bool {
	if _, ok := s.promising(r.best); !ok || s.Work.Spent() {
		return false
	}
	if r.target != nil {
		s.markNear(s.touching(r.target))
	} else {
		// No slip raises a level roof.
		bottom := r.best.from.Y0
		s.lowerWithin(r.cell, r.best.from.X0, r.best.from.X1, roofs{never, bottom, bottom, bottom})
	}
	s.spreadNeeds()
	return true
}
