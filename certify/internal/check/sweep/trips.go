package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
)

// A trip is all the flights from one station. They are moved a tick at a time, since their paces change with each.
// Every flight comes down, so a trip ends although it keeps no record of where it has been.
type trip struct {
	// until is the last turn whose moves it makes. A trip that leaves some out only finds things sooner than the whole one that always follows.
	until turn
	// next holds the moves of the next tick, and spare is scratch space.
	next, spare []move
}

// addToTrip records a move that has a pace.
func (s *sweep) addToTrip(when turn, m move) {
	if u := s.runUps; when <= u.until && !s.Work.Spent() {
		s.Work.Pay(work.Band, 1)
		u.next = append(u.next, move{m.from, s.loosened(m.flight)})
	}
}

// tickTrip makes the moves of one tick. Those that overlap and differ only in their paces and their bottoms are made as one.
func (s *sweep) tickTrip() {
	u := s.runUps
	moves := u.next
	u.next = u.spare[:0]
	u.spare = moves
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Or(compareBands(&a, &b), cmp.Compare(a.from.X0, b.from.X0)) })
	for i := 0; i < len(moves) && !s.Work.Spent(); {
		m := moves[i]
		for i++; i < len(moves) && compareBands(&m, &moves[i]) == 0 && moves[i].from.X0 <= m.from.X1+1; i++ {
			m.from = m.from.Union(moves[i].from)
			m.pace = joined(m.pace, moves[i].pace)
		}
		s.lookOutIfDue(0)
		if part, ok := s.promising(m); ok {
			m.pace = u.steered(part, m.flight)
			s.fly(now, part, m.flight)
		}
	}
}

// compareBands orders moves by their tops and their flights, whatever their paces.
func compareBands(a, b *move) int {
	if order := cmp.Or(cmp.Compare(a.from.Y1, b.from.Y1), cmp.Compare(a.high, b.high), cmp.Compare(a.low, b.low)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.airJumps, b.airJumps), cmp.Compare(a.coyote, b.coyote),
		compareFlags(a.hover, b.hover), compareFlags(a.takeOff, b.takeOff), compareFlags(a.climb, b.climb))
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
