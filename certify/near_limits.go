package certify

import (
	"github.com/surefoot-pcg/surefoot/level"
)

// blameLimits reports an undecided level that has a route but for its time limit or its health, and whether it is one.
func (s *session) blameLimits(at level.Point) bool {
	l := s.w.Level
	const neither = "a better one was neither found nor ruled out"
	if ticks := s.ticksWithNoLimit(); ticks > int(s.w.TimeLimit) {
		seconds := float64(ticks) / float64(s.f.Player.TickRate)
		s.find(Undecided, at, "undecided whether a win fits the time limit of %g s: a route takes up to %.2f s, and %s", l.TimeLimit, seconds, neither)
		s.offerTimeFor(ticks)
		s.isOnlyLate = true
	} else if wounds := s.woundsWithMostHealth(); wounds > 0 && wounds >= l.Health.Points {
		s.find(Undecided, at, "undecided whether a health of %d is enough: a route takes up to %d damage, and %s", l.Health.Points, wounds, neither)
		s.offerHealthFor(wounds)
	} else {
		return false
	}
	s.Findings = append(s.Findings, s.reservations()...)
	return true
}
