package certify

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// outOfTime reports a level that only its time limit rules out, with a limit that is proven.
func (s *session) outOfTime(lead string) bool {
	if s.w.TimeLimit == 0 {
		return false
	}
	longer := *s.w.Level
	longer.TimeLimit = longestLimit
	w, err := physics.NewWorld(&longer, &s.f.Player)
	if err != nil {
		return false
	}
	closure, err := sweep.New(s.ctx, w, physics.Fixed(s.asked.Margin)).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
	if err != nil || !closure.MayWin() {
		return false
	}
	at := s.furthest(s.search.Reached())
	s.find(Blocked, at, "%s: the time limit of %g s is too short to get that far, even at top speed", lead, s.w.Level.TimeLimit)
	if route, ok := s.routeIn(&longer, &s.f.Player); ok && s.asked.Diagnose {
		longer.TimeLimit = math.Ceil(float64(route.Ticks) / float64(s.f.Player.TickRate))
		s.offer(fmt.Sprintf("set time_limit to %g", longer.TimeLimit), &longer, &s.f.Player)
	}
	return true
}

// longestLimit is a time limit, in seconds, that no route comes near.
const longestLimit = 86_400
