package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// nextOfSeveral returns the required thing to take next, if there are several and the chart shows a way to one.
// It is the nearest of those that come before every point of no return.
func (s *Search) nextOfSeveral(at *state) (best aim, ok bool) {
	if at.owed < 2 {
		return best, false
	}
	if s.guide.edition == 0 {
		s.takeStock()
	}
	c, eras := s.chartOf(at.stage), s.erasOf(at.stage)
	earliest := len(c.bounds)
	for _, to := range s.required {
		if !at.gone.Has(to.index) {
			earliest = min(earliest, eras[to.index])
		}
	}
	s.spreadFrom(at, func(spot int) (goOn bool) {
		to, isRequired := c.required[spot]
		if isRequired && !at.gone.Has(to.index) && (!ok || eras[to.index] < eras[best.index]) {
			best, ok = to, true
		}
		return !ok || eras[best.index] > earliest
	})
	return best, ok
}

func (s *Search) erasOf(stage physics.Stage) []int {
	if known := s.guide.eras[stage]; known != nil {
		return known
	}
	c := s.chartOf(stage)
	ofSpots, ofThings := c.eras(), make([]int, len(s.w.Level.Shapes))
	for shape, spot := range c.things {
		if len(c.entrances[spot]) > 0 {
			spot = slices.MinFunc(c.entrances[spot], func(a, b hop) int { return cmp.Compare(a.cost, b.cost) }).spot
		}
		ofThings[shape] = ofSpots[spot]
	}
	s.guide.eras[stage] = ofThings
	return ofThings
}

// spreadFrom yields the spots that the chart leads to from a state, the nearest first. Walking along a place counts.
func (s *Search) spreadFrom(at *state, yield func(spot int) (goOn bool)) {
	type arrival struct {
		hop
		x int64
	}
	c := s.chartOf(at.stage)
	first, ok := c.spotUnder(at, s.forStage(at.stage).ground)
	if !ok {
		return
	}
	seen := map[int]bool{}
	var frontier cheapestFirst[arrival]
	frontier.put(arrival{hop{spot: first}, middle(at.footing)}, 0)
	for frontier.Len() > 0 {
		here := frontier.take()
		if seen[here.spot] {
			continue
		}
		seen[here.spot] = true
		if !yield(here.spot) {
			return
		}
		for _, h := range c.exits[here.spot] {
			x := clamp(here.x, c.bounds[h.spot].X0, c.bounds[h.spot].X1)
			h.cost += here.cost + physics.Abs(x-here.x) + s.lessonOf(hopKey{at.stage, here.spot, h.spot})
			frontier.put(arrival{h, x}, h.cost)
		}
	}
}
