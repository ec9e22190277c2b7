package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A band is the airborne states that have one flight ahead of them and one top.
type band struct {
	bandKey
	strips []strip
	queued bool
	// groundBefore is how much ground had been found when it was queued.
	groundBefore int
}

type bandKey struct {
	top int64
	flight
}

// A strip is a rectangle of a band, which is done once it has been moved.
type strip struct {
	x0, x1, bottom int64
	done           bool
}

// add records states that are about to make a flight's move, less those that are known.
func (s *sweep) add(r physics.Rect, f flight) {
	s.Work.Pay(work.Step, 1)
	if s.Work.Spent() {
		return
	}
	key := bandKey{flight: s.loosened(f), top: r.Y1}
	b := s.bands[key]
	if b == nil {
		b = &band{bandKey: key}
		s.bands[key] = b
		s.payForBand()
	}
	s.Work.Pay(work.Scan, len(b.strips))
	kept := b.strips[:0]
	for i, old := range b.strips {
		switch {
		case old.x0 > r.X1+1 || r.X0 > old.x1+1:
			// They are apart.
		case old.bottom <= r.Y0 && old.x0 <= r.X0 && r.X1 <= old.x1:
			// Nothing is new.
			b.strips = append(kept, b.strips[i:]...)
			return
		case !old.done && old.bottom == r.Y0:
			// They can be moved as one.
			r.X0 = min(r.X0, old.x0)
			r.X1 = max(r.X1, old.x1)
			continue
		case r.Y0 <= old.bottom && r.X0 <= old.x0 && old.x1 <= r.X1:
			// The new strip holds the old one.
			continue
		case old.bottom <= r.Y0 && old.x0 <= r.X0:
			// One end is known, here or in the next case.
			r.X0 = old.x1 + 1
		case old.bottom <= r.Y0 && r.X1 <= old.x1:
			r.X1 = old.x0 - 1
		}
		kept = append(kept, old)
	}
	b.strips = append(kept, strip{x0: r.X0, x1: r.X1, bottom: r.Y0}) //nolint:gocritic // kept is b.strips, filtered
	if !b.queued {
		spent := s.World.Body.AirJumps - f.airJumps
		b.queued = true
		b.groundBefore = len(s.found.Ground)
		s.queues[spent] = append(s.queues[spent], b)
	}
}

// plentyOfBands is as many as the least budget pays for.
const plentyOfBands = 1_250_000

// payForBand charges more once there are plenty, so that the greatest budget does not take all the memory.
func (s *sweep) payForBand() {
	if len(s.bands) > plentyOfBands {
		s.Work.Pay(work.Band, 8)
	} else {
		s.Work.Pay(work.Band, 1)
	}
}

func (s *sweep) moveBand(b *band) {
	s.lookOutIfDue(0)
	var buffer [8]strip
	waiting := buffer[:0]
	for i := range b.strips {
		if !b.strips[i].done {
			waiting = append(waiting, b.strips[i])
			b.strips[i].done = true
		}
	}
	// Neighbours are joined, or a band that grows bit by bit would be slow to search.
	slices.SortFunc(b.strips, func(p, q strip) int { return cmp.Or(cmp.Compare(p.bottom, q.bottom), cmp.Compare(p.x0, q.x0)) })
	joined := b.strips[:1]
	for _, t := range b.strips[1:] {
		if last := &joined[len(joined)-1]; last.bottom == t.bottom && t.x0 <= last.x1+1 {
			last.x1 = max(last.x1, t.x1)
		} else {
			joined = append(joined, t)
		}
	}
	b.strips = joined
	b.queued = false
	// New ground is likely to be all that a fall would have found, so that waits for a fresh outlook.
	when := now
	if b.high < 0 && b.groundBefore < len(s.found.Ground) {
		when = early
	}
	for _, t := range waiting {
		from := physics.Rect{X0: t.x0, Y0: t.bottom, X1: t.x1, Y1: b.top}
		if part, ok := s.promising(move{from, b.flight}); ok {
			s.fly(when, part, b.flight)
		}
	}
}
