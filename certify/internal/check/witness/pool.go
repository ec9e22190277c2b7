package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A tracked box is a set of states during a segment.
type tracked struct {
	physics.Box
	known
	gauge
}

// A pool is a union of boxes. It joins those that it can without adding a
// state, which is what keeps the adversary's choices from multiplying.
type pool struct {
	boxes []tracked
	// Boxes that might join share a bucket: heads and next hold indexes plus one.
	// A head counts only if its bit is in used, which makes a reset cheap.
	heads [64]int32
	used  uint64
	next  []int32
}

func (p *pool) reset() { p.boxes, p.next, p.used = p.boxes[:0], p.next[:0], 0 }

// add puts a box in the pool.
func (p *pool) add(t *tracked, meter *work.Meter) {
	if t.Empty() {
		return
	}
	bucket := uint64(t.VX*31+t.VY+int64(t.Piece)+int64(t.phase)*977) * 0x9E3779B97F4A7C15 >> 58
	head := &p.heads[bucket]
	if p.used>>bucket&1 == 0 {
		p.used, *head = p.used|1<<bucket, 0
	}
	var host *tracked
	scanned := 0
	for i := *head; i != 0; i = p.next[i-1] {
		scanned++
		other := &p.boxes[i-1]
		if other.X0 > t.X1+1 || t.X0 > other.X1+1 || other.Mode != t.Mode || !other.agrees(&t.known) || other.Empty() {
			continue
		}
		area, ok := other.Joined(t.Area)
		if !ok {
			continue
		}
		other.Area, other.gauge = area, other.join(t.gauge)
		other.near, other.far = min(other.near, t.near), max(other.far, t.far)
		if host != nil {
			// The new box bridged two old ones. The first is left empty.
			host.X1 = host.X0 - 1
		}
		host, t = other, other
	}
	if host == nil {
		p.boxes, p.next = append(p.boxes, *t), append(p.next, *head)
		*head = int32(len(p.boxes)) //nolint:gosec // the budget bounds it
	}
	meter.Pay(work.Scan, scanned)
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
		if p.boxes[i].Box != o.boxes[i].Box || p.boxes[i].known != o.boxes[i].known {
			return false
		}
	}
	return true
}
