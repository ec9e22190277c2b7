package meaning

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

const (
	minPeriod, maxPeriod = 0.05, 3600
	// MaxStops is the most points in a route, so that the way there and back fits in a level's path.
	MaxStops = 10_000
)

// A Route is the way that an editor's file gives for a thing to move along.
type Route struct {
	// Stops are distances from where the thing is drawn, with y up.
	Stops []level.Point
	// Loops leads from the last stop straight to the first. Otherwise the thing goes back the way it came.
	Loops bool
	// Times, if given, has the seconds at which each stop is reached, and then the first again.
	Times []float64
}

// route returns the way that the figures give, or else the file's.
func (m Meaning) route(r *Route) *Route {
	if m.gives(MoveX, MoveY) {
		return &Route{Stops: []level.Point{{}, {X: m.Figure[MoveX], Y: m.Figure[MoveY]}}}
	}
	return r
}

// lap returns the stops of one period, and how far along it each is. The last figure is for the whole.
func (r *Route) lap() (stops []level.Point, along []float64) {
	if r.Times != nil {
		return r.Stops, r.Times
	}
	stops = slices.Clone(r.Stops)
	along = []float64{0}
	for i := len(stops) - 2; i > 0 && !r.Loops; i-- {
		stops = append(stops, stops[i])
	}
	for i, a := range stops {
		b := stops[(i+1)%len(stops)]
		along = append(along, along[i]+math.Sqrt(float64((b.X-a.X)*(b.X-a.X))+float64((b.Y-a.Y)*(b.Y-a.Y))))
	}
	return stops, along
}

// period returns 0 if nothing gives one that a level can have.
func (m Meaning) period(r *Route) float64 {
	_, along := r.lap()
	whole := along[len(along)-1]
	period := m.Figure[Period]
	switch {
	case period != 0:
	case r.Times != nil:
		period = whole
	default:
		period = whole / m.Figure[Speed]
	}
	if !(period >= minPeriod && period <= maxPeriod) {
		return 0
	}
	return period
}

func (m Meaning) motion(r *Route) *level.Motion {
	stops, along := r.lap()
	motion := &level.Motion{Period: m.period(r), Phase: m.Figure[Phase]}
	if motion.Phase > motion.Period {
		motion.Phase = math.Mod(motion.Phase, motion.Period)
	}
	for i, stop := range stops {
		t := along[i]
		whole := along[len(stops)]
		if t > 0 && whole != motion.Period {
			t = min(t/whole*motion.Period, motion.Period)
		}
		motion.Path = append(motion.Path, level.Waypoint{T: t, X: stop.X + 0, Y: stop.Y + 0})
	}
	return motion
}
