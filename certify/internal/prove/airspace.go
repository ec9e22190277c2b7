package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An airspace is the free space that a flight from one place might pass through. It keeps
// aims that lie behind walls, or a whole tower below, from being tried.
//
// It is found by flooding the world's cells, each of which is one layer of one slab, as far as the envelope allows.
// A ground map has one, which is used again for each place.
type airspace struct {
	w *physics.World
	// from, ladders and flight are what it was last flooded for.
	from    physics.Rect
	ladders int
	flight  *physics.Envelope

	// spare is how much further than the envelope a flight is taken to get.
	spare int64
	// rise is the most that a flight gains, and lateRise the most that it gains once it has fallen by as much.
	rise, lateRise int64
	// bounds holds the flood. It does not spread under Y0, and isCut says that it would have.
	bounds physics.Rect
	isCut  bool

	cells []cell
	// slots holds, for each of the world's cells, its index in cells plus 1, or 0. firstSlot is indexed by slab.
	slots     []int32
	firstSlot []int
	queue     []int32
	// recent has the layer that was last looked up in each slab.
	recent []int
	// places holds the indexes of the ground map's places on the cells' floors, in order.
	places []int
}

// A cell is one layer of one slab, with the best that any flight which gets there has left.
type cell struct {
	slab, layer int
	headway
	isQueued bool
}

// Headway bounds the rest of a flight.
type headway struct {
	// toLeft and toRight are the least distances across from the take-off to the ends of the slab, and toHere to any of it.
	toLeft, toRight, toHere int64
	// takeOff is the height at which the flight began, and lid the most that the ceilings behind it have left it.
	takeOff, lid int64
}

// bestOf returns a headway that is at least as good as both.
func (h headway) bestOf(other headway) headway {
	return headway{
		toLeft:  min(h.toLeft, other.toLeft),
		toRight: min(h.toRight, other.toRight),
		toHere:  min(h.toHere, other.toHere),
		takeOff: max(h.takeOff, other.takeOff),
		lid:     max(h.lid, other.lid),
	}
}

func newAirspace(w *physics.World) *airspace {
	a := &airspace{w: w, firstSlot: make([]int, len(w.Slabs)), recent: make([]int, len(w.Slabs))}
	count := 0
	for i := range w.Slabs {
		a.firstSlot[i] = count
		count += len(w.Slabs[i].Layers)
	}
	a.slots = make([]int32, count)
	return a
}

// enoughBelow is how many places under a take-off it takes to stop looking further down. What is deeper is got to by way of them.
const enoughBelow = 8

// airspaceOf returns the airspace of a place and of the ladders near it. It is valid until the next call.
func (p *Prover) airspaceOf(from physics.Rect, ladders []*physics.Zone) *airspace {
	a := p.ground.air
	if a.from == from && a.ladders == len(ladders) && a.flight == &p.flightInZones {
		return a
	}
	a.from = from
	a.ladders = len(ladders)
	a.flight = &p.flightInZones
	a.spare = p.margin + 2*p.runInZones
	a.rise = a.flight.Rise()
	a.lateRise = a.rise
	if len(p.w.Fields) == 0 && p.body.AirJumps == 0 && int(p.body.CoyoteTicks) < p.oneJump.Apex {
		a.lateRise = 0
	}

	takeOffs := []physics.Rect{from}
	lowest := from.Y0
	for _, ladder := range ladders {
		grip := p.w.Body.Gripping(ladder.Rect, physics.Down)
		takeOffs = append(takeOffs, grip)
		lowest = min(lowest, grip.Y0)
	}
	abyss := max(p.w.Alive.Y0, -physics.Fixed(p.w.Level.Height))
	for depth := 2 * p.jumpLength; ; depth *= 2 {
		bottom := lowest - depth
		if bottom-depth < abyss {
			bottom = abyss
		}
		a.flood(takeOffs, bottom)
		below := a.listPlaces(p.ground, lowest)
		if bottom == abyss || !a.isCut || below >= enoughBelow {
			return a
		}
	}
}

// flood finds the cells that flights from some rectangles might get to, without going under a height.
func (a *airspace) flood(takeOffs []physics.Rect, bottom int64) {
	for i := range a.cells {
		*a.slot(a.cells[i].slab, a.cells[i].layer) = 0
	}
	a.cells = a.cells[:0]
	a.queue = a.queue[:0]
	a.bounds = physics.Rect{X0: farAway, Y0: bottom, X1: -farAway, Y1: bottom}
	a.isCut = false
	for _, r := range takeOffs {
		a.takeOffIn(r)
	}
	for next := 0; next < len(a.queue); next++ {
		a.cells[a.queue[next]].isQueued = false
		c := a.cells[a.queue[next]]
		a.spreadUp(&c)
		a.spreadAcross(&c, -1, c.toLeft)
		a.spreadAcross(&c, 1, c.toRight)
	}
}

func (a *airspace) slot(slab, layer int) *int32 { return &a.slots[a.firstSlot[slab]+layer] }

// takeOffIn enters the cells that a rectangle meets.
func (a *airspace) takeOffIn(r physics.Rect) {
	slabs := a.w.Slabs
	for at := a.w.SlabAt(r.X0); at < len(slabs) && slabs[at].X0 <= r.X1; at++ {
		slab := &slabs[at]
		h := headway{toLeft: max(r.X0-slab.X0, 0), toRight: max(slab.X1-r.X1, 0), takeOff: r.Y1, lid: r.Y1 + a.rise}
		for _, x := range [...]int64{max(r.X0, slab.X0), min(r.X1, slab.X1)} {
			first, end := a.layersBetween(at, x, r.Y0, r.Y1)
			for layer := first; layer < end; layer++ {
				a.enter(at, layer, h)
			}
		}
	}
}

// layersBetween returns the range of a slab's layers that have room between two heights at an x, give or take a grain.
func (a *airspace) layersBetween(at int, x, low, high int64) (first, end int) {
	slab := &a.w.Slabs[at]
	// One flood keeps to a few of a tall slab's layers, so the search goes from the last answer.
	first = a.recent[at]
	for first > 0 && roofOf(slab, first-1, x) >= low-grain {
		first--
	}
	for first < len(slab.Layers) && roofOf(slab, first, x) < low-grain {
		first++
	}
	a.recent[at] = first
	end = first
	for end < len(slab.Layers) && slab.Layers[end].Floor.Height(x) <= high+grain {
		end++
	}
	return first, end
}

// roofOf returns where a layer ends: at its ceiling, or just under the one-way floor above it, so that nothing falls through that.
func roofOf(slab *physics.Slab, layer int, x int64) int64 {
	if above := layer + 1; above < len(slab.Layers) && slab.Layers[above].OneWay {
		return max(slab.Layers[above].Floor.Height(x)-2*grain, slab.Layers[layer].Floor.Height(x))
	}
	return slab.Layers[layer].Ceiling.Height(x)
}

// enter notes that a flight gets to a cell, and queues the cell if that is news.
func (a *airspace) enter(slab, layer int, h headway) {
	slot := a.slot(slab, layer)
	if *slot == 0 {
		a.cells = append(a.cells, cell{slab: slab, layer: layer, headway: h})
		*slot = int32(len(a.cells)) //nolint:gosec // the budget of cutting bounds it
	} else if known := &a.cells[*slot-1].headway; known.bestOf(h) == *known {
		return
	}
	c := &a.cells[*slot-1]
	c.headway = c.bestOf(h)
	a.bounds.X0 = min(a.bounds.X0, a.w.Slabs[slab].X0)
	a.bounds.X1 = max(a.bounds.X1, a.w.Slabs[slab].X1)
	a.bounds.Y1 = max(a.bounds.Y1, h.lid)
	if !c.isQueued {
		c.isQueued = true
		a.queue = append(a.queue, *slot-1)
	}
}

// highest returns the greatest height of a flight that has gone some distance across.
func (a *airspace) highest(h *headway, distance int64) int64 {
	return min(h.lid, h.takeOff+a.flight.At(distance-a.spare))
}

// spreadUp goes through the one-way floor over a cell.
func (a *airspace) spreadUp(c *cell) {
	slab := &a.w.Slabs[c.slab]
	above := c.layer + 1
	if above == len(slab.Layers) || !slab.Layers[above].OneWay {
		return
	}
	floor := slab.Layers[above].Floor
	if min(floor.Height(slab.X0), floor.Height(slab.X1)) <= a.highest(&c.headway, c.toHere)+px {
		a.enter(c.slab, above, c.headway)
	}
}

// spreadAcross goes into the next slab, whose border is at some distance from the take-off.
func (a *airspace) spreadAcross(c *cell, direction, distance int64) {
	at := c.slab + int(direction)
	if at < 0 || at == len(a.w.Slabs) {
		return
	}
	slab, next := &a.w.Slabs[c.slab], &a.w.Slabs[at]
	x := slab.End(direction)
	low := slab.Layers[c.layer].Floor.Height(x)
	if low < a.bounds.Y0 {
		low = a.bounds.Y0
		a.isCut = true
	}
	// An engine lifts a body by a pixel onto a one-way floor.
	high := min(a.highest(&c.headway, distance)+px, roofOf(slab, c.layer, x))
	if high < low {
		return
	}
	h := headway{toLeft: distance, toRight: distance, toHere: distance, takeOff: c.takeOff}
	if direction > 0 {
		h.toRight += next.X1 - next.X0
	} else {
		h.toLeft += next.X1 - next.X0
	}
	first, end := a.layersBetween(at, x+direction, low, high)
	for layer := first; layer < end; layer++ {
		passing := min(high, roofOf(next, layer, x+direction)) + 2*grain
		h.lid = min(c.lid, passing+a.rise)
		if passing < c.takeOff-a.rise {
			h.lid = min(c.lid, passing+a.lateRise)
		}
		a.enter(at, layer, h)
	}
}

// listPlaces finds the places on the floors of the cells, and counts those that are under a height.
func (a *airspace) listPlaces(g *groundMap, height int64) (below int) {
	a.places = a.places[:0]
	for i := range a.cells {
		slab := &a.w.Slabs[a.cells[i].slab]
		piece := slab.Layers[a.cells[i].layer].Piece
		if piece != physics.Airborne {
			a.places = g.appendPlacesOn(a.places, physics.Span{Piece: piece, X0: slab.X0, X1: slab.X1})
		}
	}
	slices.Sort(a.places)
	a.places = slices.Compact(a.places)
	for _, i := range a.places {
		if g.places[i].Y1 < height {
			below++
		}
	}
	return below
}

// meets reports whether a flight might get into a rectangle.
func (a *airspace) meets(r physics.Rect) bool {
	if !r.Meets(a.bounds) {
		return false
	}
	r = physics.Rect{X0: max(r.X0, a.bounds.X0), Y0: max(r.Y0, a.bounds.Y0), X1: min(r.X1, a.bounds.X1), Y1: min(r.Y1, a.bounds.Y1)}
	slabs := a.w.Slabs
	for at := a.w.SlabAt(r.X0); at < len(slabs) && slabs[at].X0 <= r.X1; at++ {
		slab := &slabs[at]
		for _, x := range [...]int64{max(r.X0, slab.X0), min(r.X1, slab.X1)} {
			first, end := a.layersBetween(at, x, r.Y0, r.Y1)
			for layer := first; layer < end; layer++ {
				if *a.slot(at, layer) != 0 {
					return true
				}
			}
		}
	}
	return false
}
