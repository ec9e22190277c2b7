package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A turn says when a move is made. Nearly all that a player can reach is reached by a few plain flights. With those made
// first, the outlook shows that most of the others have nothing left to find. The order has no bearing on soundness.
type turn int

const (
	// now is for a full jump from level ground, and for a flight that goes on.
	now turn = iota
	// early is for a drop, and for a jump that has come down past its take-off.
	early
	// soon is for the other flights that often find something, such as a jump from the top of a slope or of a flight.
	soon
	// last is for all the rest.
	last
)

// turnOf returns the turn of one of many like moves, which may be the one that goes furthest.
func turnOf(goesFurthest bool) turn {
	if goesFurthest {
		return soon
	}
	return last
}

// turnOfFall returns the turn in which a flight goes on from one speed to the next. It waits
// once it is under its take-off and again far under, or each ledge of a tower would be followed to its foot.
func (s *sweep) turnOfFall(vy, pulled int64) turn {
	b := &s.World.Body
	passes := func(speed int64) bool { return pulled <= -speed && -speed < vy }
	switch {
	case passes(min(2*b.Jump, b.MaxFall)):
		return last
	case passes(b.Jump):
		return early
	}
	return now
}

// A move is a flight's next move from all the states in a rectangle.
type move struct {
	from physics.Rect
	flight
}

// mostPostponed bounds the memory of each turn's moves.
const mostPostponed = 1 << 20

// addInTurn is [sweep.add] for a move that may wait, or have a pace.
func (s *sweep) addInTurn(when turn, r physics.Rect, f flight) {
	switch {
	case f.pace != nil:
		s.addToTrip(when, move{r, f})
	case when == now || len(s.postponed[when]) >= mostPostponed:
		s.add(r, f)
	default:
		s.postponed[when] = append(s.withRoom(s.postponed[when]), move{r, f})
	}
}

// manyMoves is the least that are worth packing.
const manyMoves = 1 << 18

// withRoom packs a long list of moves that is full, so that it need not grow as much.
func (s *sweep) withRoom(moves []move) []move {
	if len(moves) < max(cap(moves), manyMoves) {
		return moves
	}
	s.Work.Pay(work.Step, len(moves))
	moves = packed(moves)
	// With as much room again, all the packing costs no more than twice the moves that are added.
	return slices.Grow(moves, len(moves))
}

// packed joins, in place, the moves that differ only in how far across they reach, and meet. It leaves the same states.
func packed(moves []move) []move {
	compareRows := func(a, b *move) int { return cmp.Or(compareBands(a, b), cmp.Compare(a.from.Y0, b.from.Y0)) }
	slices.SortFunc(moves, func(a, b move) int { return cmp.Or(compareRows(&a, &b), cmp.Compare(a.from.X0, b.from.X0)) })
	kept := moves[:1]
	for i := 1; i < len(moves); i++ {
		m, before := &moves[i], &kept[len(kept)-1]
		if compareRows(before, m) == 0 && m.from.X0 <= before.from.X1+1 {
			before.from.X1 = max(before.from.X1, m.from.X1)
		} else {
			kept = append(kept, *m)
		}
	}
	return kept
}

// nextTurn returns the first turn that has moves waiting, or -1.
func (s *sweep) nextTurn() turn {
	return turn(slices.IndexFunc(s.postponed[:], func(moves []move) bool { return len(moves) > 0 }))
}

// stepsInAFlight is about the work that follows from a move that has waited.
const stepsInAFlight = 128

// takeTurn adds those of a turn's moves that may find something.
func (s *sweep) takeTurn(when turn) {
	moves := s.postponed[when]
	s.postponed[when] = moves[:0]
	s.lookOutIfDue(stepsInAFlight * len(moves))
	for _, m := range moves {
		if part, ok := s.promising(m); ok {
			s.add(part, m.flight)
		}
	}
}
