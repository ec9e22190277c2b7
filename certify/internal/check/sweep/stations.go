package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file and trips.go make a sweep know that speed takes a run-up. Each level place from which a body takes off keeps the
// longest run-up that a body there may have had, and is gone on from again when that grows.
//
// Only a flight from such a place has a pace. After a slope, a slip, a ladder, a perch or a bounce, a body has the top speed at once.

// runUps is what a sweep keeps for that.
type runUps struct {
	runner
	stations map[stand]*station
	// waiting holds the stations that wait for a trip, by the last turn that it takes in.
	waiting [last + 1][]*station
	trip
}

// A stand is a way of being on the floor in a rectangle.
type stand struct {
	physics.Rect
	kind standKind
	// piece and hold name a foothold. A start is on a piece, and has no hold.
	piece int32
	hold  *foothold
}

type standKind int

const (
	onGround standKind = iota
	offLedge
	hanging
)

// A station is a stand, with how fast a body there may be.
type station struct {
	stand
	// origins are those of the longest run-up, to the left and to the right.
	origins [2]int64
	// waits says in which lists it is.
	waits [last + 1]bool
}

// originStep is what origins are rounded to, so that they soon stop growing.
const originStep = physics.Pixel / 2

// newRunner returns how a body gains speed, up to a top speed.
func newRunner(b *physics.Body, top int64) runner {
	inAir := min(b.MostAirAcceleration(), top)
	return runner{top: top, inAir: inAir, anywhere: min(max(b.Acceleration, inAir), top)}
}

// HasRunUps reports whether a sweep that knows of run-ups might find less in a world than a plain one.
// It cannot if the air gives the top speed almost at once, and it does not follow a body over an edge that wraps.
func HasRunUps(w *physics.World) bool {
	const fewTicks = 8
	return w.Wrap == (physics.Vec{}) && fewTicks*w.Body.MostAirAcceleration() < w.Body.Run
}

// visit notes that bodies of some pace come to a stand, in a tick that ends in a rectangle.
func (s *sweep) visit(at stand, ends physics.Rect, p *pace) {
	u := s.runUps
	s.Work.Pay(work.Slip, 1)
	st := u.stations[at]
	if st == nil {
		st = &station{stand: at, origins: [2]int64{never, never}}
		u.stations[at] = st
		s.Work.Pay(work.Band, 1)
	}
	grown := false
	for i, origin := range u.originsIn(ends, p) {
		if origin = u.originAt(&at, directions[i], origin); origin < st.origins[i] {
			st.origins[i] = origin
			grown = true
		}
	}
	for until := early; until <= last && grown; until++ {
		if !st.waits[until] {
			st.waits[until] = true
			u.waiting[until] = append(u.waiting[until], st)
		}
	}
}

// originAt returns the origin that a stand keeps for a body that comes with one.
func (r *runner) originAt(at *stand, direction, origin int64) int64 {
	least, greatest := placesOf(at.Rect, direction)
	// The body may also stop at the stand's near end, and run from there.
	origin = -roundUp(-min(origin, least), originStep)
	if greatest-origin >= r.runUp(r.top) {
		// It can leave at the top speed. To give it that all along the stand loses little, and there is then no more to learn.
		return least - r.runUp(r.top) - 1
	}
	return origin
}

// setOut begins a trip from a station.
func (s *sweep) setOut(st *station, until turn) {
	u := s.runUps
	u.until = until
	p := u.takingOff(st.Rect, st.origins)
	switch st.kind {
	case onGround:
		span := physics.Span{Piece: st.piece, X0: st.X0, X1: st.X1}
		if st.hold != nil && u.isFullSpeed(st) {
			st.hold.settled = true
			s.walkOn(span, nil)
		} else {
			s.walkOn(span, p)
		}
		s.jumpFrom(span, p)
	case offLedge:
		s.dropFrom(st.Rect, p)
	case hanging:
		s.leaveHanging(st.Rect, p)
	}
}

// isFullSpeed reports whether a station has the top speed all along it, both ways.
func (r *runner) isFullSpeed(st *station) bool { return st.origins == r.originsIn(st.Rect, nil) }

// travel takes the next tick of a trip, or begins one that goes up to a turn. It reports whether there was either.
func (s *sweep) travel(until turn) bool {
	u := s.runUps
	switch {
	case u == nil:
		return false
	case len(u.next) > 0:
		s.tickTrip()
	case len(u.waiting[until]) > 0:
		st := pop(&u.waiting[until])
		st.waits[until] = false
		s.lookOutIfDue(stepsInAFlight)
		s.setOut(st, until)
	default:
		return false
	}
	return true
}

// paceAtStart returns the pace of a state, for a sweep that knows of run-ups.
func (s *sweep) paceAtStart(b *physics.Box) *pace {
	if s.runUps == nil || b.VX != 0 {
		return nil
	}
	s.runUps.until = last
	return s.runUps.takingOff(b.Bounds(), [2]int64{-b.X1, b.X0})
}
