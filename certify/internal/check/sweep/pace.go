package sweep

import (
	"slices"
	"sort"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A pace bounds the speeds across of some states, to the left and to the right. A nil pace allows the top speed.
// It is never changed in place.
//
// It rests on two facts. A tick adds at most the acceleration to a speed. And a body on level ground
// or in the air moves by its speed, unless a wall stops it, and then that speed is gone.
type pace [2]heading

// directions lists the direction of each heading of a pace.
var directions = [2]int64{-1, 1}

// A heading bounds the speed in one direction. Its places are x times that direction, so they grow as the body goes on.
type heading struct {
	// most is the greatest speed.
	most int64
	// A body has either gone on since it took off, or has stopped or turned in the air. One that has gone on is no faster than
	// a run from rest at origin, at the greatest acceleration, makes it. Any other is no faster than turned.
	origin, turned int64
	// trail has, for each of the last few ticks and the latest first, the least place at which it began.
	trail []int64
}

// longestTrail is how many ticks a pace looks back.
const longestTrail = 64

// A runner is how a body gains speed.
type runner struct {
	// top is the top speed. A tick adds at most inAir to the speed in the air, and at most anywhere otherwise.
	top, inAir, anywhere int64
}

// runUp returns a distance that no body needs less than, to get from rest to a speed.
func (r *runner) runUp(speed int64) int64 { return speed * speed / (2 * r.anywhere) }

// speedAfter bounds the speed of a body that has run for a distance from rest.
func (r *runner) speedAfter(distance int64) int64 {
	if distance >= r.runUp(r.top) {
		return r.top
	}
	return int64(sort.Search(int(r.top), func(speed int) bool { return r.runUp(int64(speed)) > distance }))
}

// placesOf returns the least and the greatest place of a rectangle, for a direction.
func placesOf(r physics.Rect, direction int64) (least, greatest int64) {
	if direction > 0 {
		return r.X0, r.X1
	}
	return -r.X1, -r.X0
}

// byRun bounds the speed of those of a heading's bodies that end a tick at a place or before it, by how far they can have run.
func (r *runner) byRun(h *heading, place int64) int64 {
	return max(h.turned, r.speedAfter(place+astray-h.origin))
}

// byTrail bounds it by how far they have lately come. A body that is faster than some
// ticks can make it has gone on all through them, at nearly that speed, and so has come far.
func (r *runner) byTrail(h *heading, place int64) int64 {
	fastest := h.most
	for ticks := int64(len(h.trail)); ticks > 0; ticks = ticks * 3 / 4 {
		gained := r.inAir * (ticks - 1)
		come := place + astray - h.trail[ticks-1]
		fastest = min(fastest, max(gained, come/ticks+gained/2+2))
	}
	return fastest
}

// astray allows for an engine that keeps a body a little off what it slides past.
const astray = physics.Pixel

// takingOff returns the pace of bodies that leave the ground in a rectangle, after a run from each origin or less.
func (r *runner) takingOff(from physics.Rect, origins [2]int64) *pace {
	var p pace
	for i, direction := range directions {
		_, greatest := placesOf(from, direction)
		// The tick that leaves the ground is steered as one on it, so that is allowed for here.
		most := min(r.speedAfter(greatest-origins[i])+r.anywhere, r.top)
		p[i] = heading{most: most, origin: origins[i], turned: r.anywhere}
	}
	return &p
}

// steered returns the pace of a flight's move from a rectangle, and so that of its ends.
func (r *runner) steered(from physics.Rect, f flight) *pace {
	var p pace
	for i, direction := range directions {
		h := &f.pace[i]
		least, greatest := placesOf(from, direction)
		most := min(r.byTrail(h, greatest)+r.inAir, r.byRun(h, greatest)+r.anywhere, r.top)
		p[i] = heading{most: most, origin: h.origin, turned: min(h.turned+r.inAir, r.top)}
		// A hover may wait, and a take-off may be only the rest of a tick, so their moves are not the body's ticks.
		if !f.hover && !f.takeOff {
			p[i].trail = slices.Concat([]int64{least}, h.trail[:min(len(h.trail), longestTrail-1)])
		}
	}
	return &p
}

// originsIn returns, for each direction, a place from which a run would give the speed of any body of a pace that ends a tick in a rectangle.
func (r *runner) originsIn(at physics.Rect, p *pace) (origins [2]int64) {
	for i, direction := range directions {
		least, greatest := placesOf(at, direction)
		origins[i] = least - r.runUp(r.top) - 1
		if p == nil {
			continue
		}
		h := &p[i]
		ofFastest := least - r.runUp(r.byTrail(h, greatest)) - 1
		ofTurned := least - r.runUp(h.turned) - 1
		origins[i] = max(ofFastest, min(h.origin, ofTurned))
	}
	return origins
}

// joined returns a pace that allows all that two do.
func joined(a, b *pace) *pace {
	if a == b {
		return a
	}
	var p pace
	for i := range p {
		g, h := &a[i], &b[i]
		p[i] = heading{most: max(g.most, h.most), origin: min(g.origin, h.origin), turned: max(g.turned, h.turned)}
		p[i].trail = make([]int64, min(len(g.trail), len(h.trail)))
		for tick := range p[i].trail {
			p[i].trail[tick] = min(g.trail[tick], h.trail[tick])
		}
	}
	return &p
}
