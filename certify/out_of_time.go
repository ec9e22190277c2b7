package certify

import (
	"fmt"
	"math"
	"sync"

	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// longestLimit is a time limit, in seconds, that no route comes near.
const longestLimit = 86_400

// outOfTime reports a level that the sweep rules out, and would not but for its time limit.
func (s *session) outOfTime(lead string) bool {
	if s.w.TimeLimit == 0 {
		return false
	}
	margin := physics.Fixed(s.Certificate.Margin)
	closure, err := s.sweepWithNoLimit((*sweep.Closure).MayWin)
	if err != nil || !closure.MayWin() {
		return false
	}
	if found := argue.TooSlow(s.ctx, s.w, margin); found != nil {
		s.Certificate.Argument = &found.Argument
		s.reportTooSlow(lead, found.Ticks)
		return true
	}
	// The sweep above knows nothing of run-ups, so it does not show that more time would make up for one.
	if s.Certificate.RunUps {
		return false
	}
	at := s.furthest(s.standsOn())
	s.find(Blocked, at, "%s: the time limit of %g s is too short to get that far, even at top speed", lead, s.w.Level.TimeLimit)
	s.offerMoreTime()
	return true
}

// blameTimeForThings returns a function that gives the end of the finding for a shape that is out of reach.
// That names the time limit, unless the shape is out of reach without one too.
func (s *session) blameTimeForThings() func(shape int) string {
	untimed := sync.OnceValues(func() (*sweep.Closure, error) { return s.sweepWithNoLimit(nil) })
	return func(shape int) string {
		if s.w.TimeLimit == 0 {
			return ""
		}
		if closure, err := untimed(); err == nil && !closure.Touched[shape] {
			return ""
		}
		return fmt.Sprintf(" within the time limit of %g s", s.w.Level.TimeLimit)
	}
}

func (s *session) sweepWithNoLimit(enough func(*sweep.Closure) bool) (*sweep.Closure, error) {
	unlimited := s.w.Variant(func(v *physics.World) { v.TimeLimit = 0 })
	return sweep.New(s.ctx, unlimited, physics.Fixed(s.Certificate.Margin)).Sweep([]physics.Box{unlimited.Start.Box()}, enough)
}

// reportTooSlow reports that no win takes fewer ticks than some, which are more than the limit.
func (s *session) reportTooSlow(lead string, ticks int) {
	limit := s.w.Level.TimeLimit
	// The figure is a lower bound, so it is rounded down, to as many places as tell it from the limit.
	seconds := float64(ticks) / float64(s.f.Player.TickRate)
	least := math.Floor(seconds*10) / 10
	if least <= limit {
		least = math.Floor(seconds*1000) / 1000
	}
	way := "the way to the goal"
	if len(s.w.Required) > 0 {
		way = "the way to the goal by all that is required"
	}
	at := s.furthest(s.standsOn())
	s.find(Blocked, at, "%s: the time limit of %g s is too short, since %s takes at least %g s", lead, limit, way, least)
	s.offerMoreTime()
}

// offerMoreTime adds a time limit that is proven to the latest finding.
func (s *session) offerMoreTime() {
	if s.asked.Diagnose {
		s.offerTimeFor(s.ticksWithNoLimit())
	}
}

// ticksWithNoLimit returns the most that a proven route takes in a level whose time limit is lifted. It is 0 if there is no such route or no limit.
func (s *session) ticksWithNoLimit() int {
	if s.w.TimeLimit == 0 {
		return 0
	}
	longer := *s.w.Level
	longer.TimeLimit = longestLimit
	if route, ok := s.routeIn(&longer, &s.f.Player); ok {
		return route.Ticks
	}
	return 0
}

// offerTimeFor adds to the latest finding a time limit that is enough for the ticks of a route, if there is one.
func (s *session) offerTimeFor(ticks int) {
	if !s.asked.Diagnose || ticks == 0 {
		return
	}
	longer := *s.w.Level
	longer.TimeLimit = math.Ceil(float64(ticks) / float64(s.f.Player.TickRate))
	s.offer(fmt.Sprintf("set time_limit to %g", longer.TimeLimit), &longer, &s.f.Player)
}
