package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An outlook tells which flights can find nothing that the sweep has not found, so that they need not be followed.
//
// Until it next stands, climbs, bounces or glances, a body stays under a roof: a line that begins at its [outlook.lead]
// above it, and drops by a tilt for each unit that the body goes across, either way. It also stays in free space.
// So the outlook works back from all that is unmet, from cell to cell, to the height that a roof needs in each.
// What is unmet only shrinks, so an outlook that is out of date errs on the safe side.
type outlook struct {
	// tilts are in quarters, and falls are the speeds at which a fall at top speed across is that steep.
	tilts, falls roofs
	// jump and airJump are what each adds to a lead, slack is what every lead has, and longest is the greatest that is relied on.
	jump, airJump, slack, longest roofs
	relays                        []relay
	// needs is by the cell's number. It is nil until the sweep first looks out.
	needs []need
	// leastIn has the least need of any cell in each slab.
	leastIn []roofs
	// unsettled says, for each slab, whether a need in it has changed since its neighbours heard of it. unsettledCount counts those.
	unsettled      []bool
	unsettledCount int
	// marks are the places that were unmet at the last look.
	marks []mark
	// due is what will be left of the budget when it is time to look out again.
	due int
}

// roofs holds a figure for each tilt. A flight must pass the test of every one.
type roofs [4]int64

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

// drop returns how far a roof drops over a distance.
func drop(tilt, distance int64) int64 { return tilt * distance / 4 }

// prepareOutlook chooses tilts from level to twice as steep as a jump lands, and works out the leads.
func (s *sweep) prepareOutlook() {
	const steepest = 1 << 10
	b, o := &s.World.Body, &s.outlook
	speed := max(s.speed, 1)
	for i, quarters := range [...]int64{0, 2, 4, 8} {
		o.tilts[i] = min(quarters*b.Jump/speed, 4*b.MaxFall/speed, steepest)
		o.falls[i] = min(drop(o.tilts[i], speed)+1, b.MaxFall)
		o.jump[i] = s.gain(b.Launch(0, 0), o.falls[i])
		if b.AirJumps > 0 {
			o.airJump[i] = s.gain(b.AirJumpSpeeds().High, o.falls[i])
		}
		// A take-off has the margin, a landing walks the rest of its tick, and Godot lifts a body and meets a corner sooner.
		o.slack[i] = drop(o.tilts[i], s.Margin+s.speed+physics.Pixel) + s.dip + s.World.MostLift + physics.Pixel
	}
	rising := s.lead(flight{high: s.rise, airJumps: b.AirJumps})
	dropping := s.lead(flight{airJumps: b.AirJumps, coyote: 1})
	for i := range o.longest {
		o.longest[i] = max(rising[i], dropping[i])
	}
}

// gain bounds how much a body that moves up at vy or less, and is then only pulled, gains on one that sinks at a steady speed.
// That speed is at most the body's top one.
func (s *sweep) gain(vy, sinking int64) int64 {
	b := &s.World.Body
	// A cut or a bump only ends a rise sooner, and the fall then begins from rest or faster.
	ahead := max(sinking+min(vy, 0), 0)
	gain := ahead + physics.Coast(ahead, b.FallGravity)
	if vy > 0 {
		// Each tick of a rise may end by being lifted onto a floor.
		lifted := physics.Seam + physics.Skin + s.World.MostLift
		ticks := vy/b.Gravity + 1
		gain += vy + physics.Coast(vy, b.Gravity) + ticks*(sinking+lifted)
	}
	return gain
}

// lead returns how far above a body its roofs begin: all that it can gain by its flight, and by each jump that it has left.
func (s *sweep) lead(f flight) (lead roofs) {
	o := &s.outlook
	for i := range lead {
		lead[i] = s.gain(f.high, o.falls[i]) + int64(f.airJumps)*o.airJump[i] + o.slack[i]
		if f.coyote > 0 {
			lead[i] += o.jump[i]
		}
	}
	return lead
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
	count := len(o.marks)
	o.marks = o.marks[:0]
	s.markUnmet()
	// What is unmet only shrinks, so as many marks are the same marks.
	if o.needs == nil || len(o.marks) < count {
		s.clearOutlook()
		s.spreadMarks(0)
		s.markRelays()
	}
	o.due = s.Work.Left() - patience*(before-s.Work.Left())
}

// clearOutlook makes an outlook in which nothing is unmet.
func (s *sweep) clearOutlook() {
	o := &s.outlook
	if o.needs == nil {
		s.prepareOutlook()
		o.relays = s.findRelays()
		o.leastIn = make([]roofs, len(s.World.Slabs))
		o.unsettled = make([]bool, len(s.World.Slabs))
		o.needs = make([]need, len(s.cells.bounds))
	}
	s.Work.Pay(work.Step, len(o.needs))
	nowhere := roofs{never, never, never, never}
	for at := range o.leastIn {
		o.leastIn[at] = nowhere
	}
	for i := range o.needs {
		o.needs[i] = need{within: nowhere, atEnd: [2]roofs{nowhere, nowhere}}
	}
}

// A mark is something unmet in a cell, at a height or above.
type mark struct {
	cell
	height int64
}

func (s *sweep) mark(c cell, height int64) {
	s.outlook.marks = append(s.outlook.marks, mark{c, height})
}

// spreadMarks works the marks from an index on into the needs.
func (s *sweep) spreadMarks(first int) {
	for _, m := range s.outlook.marks[first:] {
		s.markFor(m.cell, roofs{m.height, m.height, m.height, m.height})
	}
	s.spreadNeeds()
}

// markFor notes that some roofs are enough anywhere in a cell, and so under it behind one-way floors.
func (s *sweep) markFor(c cell, enough roofs) {
	slab := &s.World.Slabs[c.slab]
	for ; ; c.layer-- {
		s.Work.Pay(work.Lookup, 1)
		n := &s.outlook.needs[s.cells.number(c)]
		before := n.within
		for i := range enough {
			n.within[i] = min(n.within[i], enough[i])
		}
		if n.within == before {
			return
		}
		s.lower(c, 0, enough)
		s.lower(c, 1, enough)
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
		n.atEnd[1-end][i] = min(n.atEnd[1-end][i], height+drop(o.tilts[i], width))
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
	s.Work.Pay(work.Scan, 1)
	for i := range lead {
		if r.Y1+lead[i] < o.leastIn[at][i] {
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
