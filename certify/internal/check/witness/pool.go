package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A tracked box is a set of states during a segment.
type tracked struct {
	physics.Box
	known
	usage
	// spread is 0 but for a flock, whose clock may be up to so many ticks past its phase.
	spread int32
	// next belongs to the pool that the box is in.
	next int32
}

// Empty is [physics.Area.Empty] without its copy of the area, which is slow just after the box has moved.
func (t *tracked) Empty() bool { return t.X0 > t.X1 || t.Low > t.High }

// A pool is a union of boxes. It joins those that it can without adding a
// state, which is what keeps the adversary's choices from multiplying.
type pool struct {
	boxes []tracked
	// Boxes that might join share a bucket: heads and their next hold indexes plus one.
	// A head counts only if its bit is in used, which makes a reset cheap.
	heads [64]int32
	used  uint64
}

func (p *pool) reset() {
	p.boxes = p.boxes[:0]
	p.used = 0
}

// add puts a box in the pool.
func (p *pool) add(t *tracked, meter *work.Meter) {
	if !t.Empty() {
		p.push(t)
		p.joinLast(meter)
	}
}

// push appends a copy of a box, which may be changed. It must be followed by joinLast or dropLast.
func (p *pool) push(t *tracked) *tracked {
	last := len(p.boxes)
	if last == cap(p.boxes) {
		p.boxes = slices.Grow(p.boxes, max(last, 16))
	}
	p.boxes = p.boxes[:last+1]
	p.boxes[last] = *t
	return &p.boxes[last]
}

func (p *pool) dropLast() { p.boxes = p.boxes[:len(p.boxes)-1] }

// joinLast joins the box that was pushed to others, or else files it.
func (p *pool) joinLast(meter *work.Meter) {
	t := &p.boxes[len(p.boxes)-1]
	bucket := bucketOf(t)
	t.next = 0
	if p.used>>bucket&1 != 0 {
		t.next = p.heads[bucket]
		if p.absorb(t, meter) {
			p.dropLast()
			return
		}
	}
	p.used |= 1 << bucket
	p.heads[bucket] = int32(len(p.boxes)) //nolint:gosec // the budget bounds it
}

// absorb joins a box to those that come after it in its bucket, and reports whether it could.
func (p *pool) absorb(t *tracked, meter *work.Meter) bool {
	var host *tracked
	scanned := 0
	for i := t.next; i != 0; i = p.boxes[i-1].next {
		scanned++
		other := &p.boxes[i-1]
		apart := other.X0 > t.X1+1 || t.X0 > other.X1+1
		if apart || other.Mode != t.Mode || !other.agrees(&t.known) || other.Empty() {
			continue
		}
		area, ok := other.Joined(t.Area)
		if !ok {
			continue
		}
		other.Area = area
		other.usage = other.join(t.usage)
		other.near = min(other.near, t.near)
		other.far = max(other.far, t.far)
		if host != nil {
			// The new box bridged two old ones. The first is left empty.
			host.X1 = host.X0 - 1
		}
		host, t = other, other
	}
	meter.Pay(work.Scan, scanned)
	return host != nil
}

// bucketOf hashes some of what two boxes must share in order to join, to a number under 64.
func bucketOf(t *tracked) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return uint64(t.VX*31+t.VY+int64(t.Piece)+int64(t.phase)*977) * goldenRatio >> 58
}

// all yields the boxes that are not empty.
func (p *pool) all(yield func(*tracked) bool) {
	for i := range p.boxes {
		if !p.boxes[i].Empty() && !yield(&p.boxes[i]) {
			return
		}
	}
}

// bounds returns the smallest rectangle around the pool, which must not be empty.
func (p *pool) bounds() physics.Rect {
	r := setting.Nothing()
	for t := range p.all {
		r = r.Union(t.Bounds())
	}
	return r
}

// sameStates reports whether the two pools list the same boxes.
func (p *pool) sameStates(o *pool) bool {
	if len(p.boxes) != len(o.boxes) {
		return false
	}
	for i := range p.boxes {
		// The first test is quick, and most often enough.
		if a, b := &p.boxes[i], &o.boxes[i]; a.X0 != b.X0 || a.Box != b.Box || a.known != b.known {
			return false
		}
	}
	return true
}
