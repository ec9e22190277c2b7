package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
)

// A need is the least height of a roof from which something unmet may be got to.
type need struct {
	// within is for what is in the cell itself, or over it behind one-way floors.
	within roofs
	// atEnd is for a body at the left and at the right end of the cell.
	atEnd   [2]roofs
	changed bool
}

// never is the need of a cell that leads nowhere.
const never = 1 << 61

// clearOutlook makes an outlook in which nothing is unmet.
func (s *sweep) clearOutlook() {
	o := &s.outlook
	if o.needs == nil {
		s.prepareOutlook()
		o.relays = s.findRelays()
		o.barriers = s.findBarriers()
		o.leastIn = make([]roofs, len(s.World.Slabs))
		o.leastAbove = make([]roofs, len(s.World.Slabs))
		o.unsettled = make([]bool, len(s.World.Slabs))
		o.needs = make([]need, len(s.cells.bounds))
	}
	s.Work.Pay(work.Step, len(o.needs))
	nowhere := roofs{never, never, never, never}
	for at := range o.leastIn {
		o.leastIn[at], o.leastAbove[at] = nowhere, nowhere
	}
	for i := range o.needs {
		o.needs[i] = need{within: nowhere, atEnd: [2]roofs{nowhere, nowhere}}
	}
}

// mark notes that something unmet is in a cell, between two x, and at a height or above.
func (s *sweep) mark(c cell, x0, x1, height int64) {
	s.lowerWithin(c, x0, x1, roofs{height, height, height, height})
}

// lowerWithin notes that some roofs are enough between two x in a cell, and so under it behind one-way floors.
func (s *sweep) lowerWithin(c cell, x0, x1 int64, enough roofs) {
	slab := &s.World.Slabs[c.slab]
	for ; ; c.layer-- {
		n := &s.outlook.needs[s.cells.number(c)]
		before := n.within
		for i := range enough {
			n.within[i] = min(n.within[i], enough[i])
		}
		barrier := s.outlook.barriers[s.cells.number(c)]
		if barrier == nil && n.within == before {
			// Its ends, and the cells under it, have been told as much.
			return
		}
		s.Work.Pay(work.Step, 1)
		if barrier == nil || x0 <= barrier.fromLeft {
			s.lower(c, 0, enough)
		}
		if barrier == nil || x1 >= barrier.fromRight {
			s.lower(c, 1, enough)
		}
		if !slab.Layers[c.layer].OneWay {
			return
		}
	}
}

// lower notes that some roofs are enough at one end of a cell, and so that higher ones are at the other.
func (s *sweep) lower(c cell, end int, enough roofs) {
	o := &s.outlook
	slab := &s.World.Slabs[c.slab]
	n := &o.needs[s.cells.number(c)]
	crosses := o.barriers[s.cells.number(c)] == nil
	width := slab.X1 - slab.X0
	if glances(&slab.Layers[c.layer]) {
		// A slip may cross the cell at once.
		width = 0
	}
	for i, height := range enough {
		if height >= n.atEnd[end][i] {
			continue
		}
		n.atEnd[end][i] = height
		o.leastIn[c.slab][i] = min(o.leastIn[c.slab][i], height)
		if c.layer > 0 {
			o.leastAbove[c.slab][i] = min(o.leastAbove[c.slab][i], height)
		}
		if crosses {
			n.atEnd[1-end][i] = min(n.atEnd[1-end][i], height+drop(o.tilts[i], width))
		}
		n.changed = true
		if !o.unsettled[c.slab] {
			o.unsettled[c.slab] = true
			o.unsettledCount++
		}
	}
}

// spreadNeeds hands each need on to the cells from which a body may come, until none changes.
// It passes to and fro over the slabs, so that a need goes a long way at once.
func (s *sweep) spreadNeeds() {
	o := &s.outlook
	at, direction := 0, 1
	for o.unsettledCount > 0 && !s.Work.Spent() {
		if o.unsettled[at] {
			o.unsettled[at] = false
			o.unsettledCount--
			s.spreadFrom(at)
		}
		if next := at + direction; next < 0 || next == len(o.unsettled) {
			s.Work.Pay(work.Containment, len(o.unsettled))
			direction = -direction
		} else {
			at = next
		}
	}
}

func (s *sweep) spreadFrom(at int) {
	layers := s.World.Slabs[at].Layers
	s.Work.Pay(work.Comparison, len(layers))
	for i := len(layers) - 1; i >= 0; i-- {
		c := cell{at, i}
		n := &s.outlook.needs[s.cells.number(c)]
		if !n.changed {
			continue
		}
		n.changed = false
		for end, direction := range [...]int64{-1, 1} {
			s.spreadAcross(c, direction, 1-end, &n.atEnd[end])
			if layers[i].OneWay {
				s.lower(cell{at, i - 1}, end, n.atEnd[end])
			}
		}
	}
}

// spreadAcross hands the need at one end of a cell to the facing ends of the cells that open onto it.
func (s *sweep) spreadAcross(c cell, direction int64, facing int, beyond *roofs) {
	at := c.slab + int(direction)
	if at < 0 || at == len(s.World.Slabs) {
		return
	}
	border := s.World.Slabs[c.slab].End(direction)
	x := border + direction
	low, high := s.cells.at(c, border)
	first, end := s.cells.near(at, low, high)
	s.Work.Pay(work.Step, end-first)
	for layer := first; layer < end; layer++ {
		bottom, top := s.cells.at(cell{at, layer}, x)
		sill := heightOf(max(low, bottom))
		lintel := heightOf(min(high, top))
		if sill > lintel {
			continue
		}
		var enough roofs
		for i := range enough {
			enough[i] = max(beyond[i], sill)
			// A body that passes under the lintel has no roof higher than this, whatever it had before.
			if enough[i] > lintel+s.outlook.longest[i] {
				enough[i] = never
			}
		}
		s.lower(cell{at, layer}, facing, enough)
	}
}
