package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An outlook tells which flights can find nothing that the sweep has not found, so that they need not be followed.
//
// Until it next stands, climbs, bounces or glances, a body stays under a roof: a line that begins at its [sweep.lead]
// above it, and drops by a tilt for each unit that the body goes across, either way. It also stays in free space.
// So the outlook works back from all that is unmet, from cell to cell, to the height that a roof needs in each.
// What is unmet only shrinks, so an outlook that is out of date errs on the safe side.
type outlook struct {
	// tilts are in quarters, and falls are the speeds at which a fall at top speed across is that steep.
	tilts, falls roofs
	// jump and airJump are what each adds to a lead, slack is what every lead has, and longest is the greatest that is relied on.
	jump, airJump, slack, longest roofs
	relays                        []relay
	barriers                      []*barrier
	// needs is by the cell's number. It is nil until the sweep first looks out.
	needs []need
	// leastIn has the least need of any cell in each slab, and leastAbove that of any but the lowest.
	// The lowest is often the void under the level, where death is unmet for ever.
	leastIn, leastAbove []roofs
	// unsettled says, for each slab, whether a need in it has changed since its neighbours heard of it. unsettledCount counts those.
	unsettled      []bool
	unsettledCount int
	// due is what will be left of the budget when it is time to look out again.
	due int
}

// patience is how many times the work of looking out is done before the sweep looks out again.
const patience = 4

// begin puts off the first look until it is likely to pay.
func (o *outlook) begin(meter *work.Meter, cells int) {
	const stepsForACell = 4
	o.due = meter.Left() - patience*stepsForACell*cells
}

// lookOutIfDue makes the outlook anew if that is due, or would be after some steps that are about to be taken.
func (s *sweep) lookOutIfDue(coming int) {
	if s.Work.Left()-coming <= s.outlook.due {
		s.lookOut()
	}
}

func (s *sweep) lookOut() {
	before := s.Work.Left()
	o := &s.outlook
	s.clearOutlook()
	s.markUnmet()
	s.spreadNeeds()
	s.markRelays()
	o.due = s.Work.Left() - patience*(before-s.Work.Left())
}

// promising trims a move's rectangle from both sides, to the part from which something unmet may be got to. It reports whether any is left.
func (s *sweep) promising(m move) (physics.Rect, bool) {
	o := &s.outlook
	if o.needs == nil || m.climb {
		return m.from, true
	}
	lead := s.lead(m.flight)
	for i := range lead {
		if lead[i] > o.longest[i] {
			return m.from, true
		}
	}
	left, right := s.World.SlabAt(m.from.X0), s.World.SlabAt(m.from.X1)
	s.Work.Pay(work.Scan, right-left+1)
	for left <= right && !s.meetsNeed(left, m.from, &lead) {
		left++
	}
	if left > right {
		return physics.Rect{}, false
	}
	for right > left && !s.meetsNeed(right, m.from, &lead) {
		right--
	}
	return s.inSlabs(m.from, left, right), true
}

// meetsNeed reports whether a body that is in a slab and in a rectangle may have every roof that its cell needs.
func (s *sweep) meetsNeed(at int, r physics.Rect, lead *roofs) bool {
	o := &s.outlook
	least := &o.leastIn[at]
	if s.cells.isOverLowest(at, r.Y0*physics.Fine) {
		least = &o.leastAbove[at]
	}
	for i := range lead {
		if r.Y1+lead[i] < least[i] {
			return false
		}
	}
	slab := &s.World.Slabs[at]
	r = s.inSlabs(r, at, at)
	low, high := r.Y0*physics.Fine, r.Y1*physics.Fine
	first, end := s.cells.near(at, low, high)
	s.Work.Pay(work.Lookup, end-first)
	for layer := first; layer < end; layer++ {
		if !s.cells.meets(cell{at, layer}, r.X0, r.X1, low, high) {
			continue
		}
		n := &o.needs[s.cells.number(cell{at, layer})]
		height := min(r.Y1, heightOf(topOf(slab, layer, r.X0, r.X1)))
		toLeft, toRight := r.X0-slab.X0, slab.X1-r.X1
		if glances(&slab.Layers[layer]) {
			toLeft, toRight = 0, 0
		}
		meets := true
		for i := 0; i < len(lead) && meets; i++ {
			byLeft := n.atEnd[0][i] + drop(o.tilts[i], toLeft)
			byRight := n.atEnd[1][i] + drop(o.tilts[i], toRight)
			meets = height+lead[i] >= min(n.within[i], byLeft, byRight)
		}
		if meets {
			return true
		}
	}
	return false
}
