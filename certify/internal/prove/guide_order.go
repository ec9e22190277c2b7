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
	if at.owed >= manyOwed {
		// The search would not stall before it had taken all the rest.
		s.askChart(at)
	}
	c := s.chartOf(at.stage)
	first, isOnChart := c.spotUnder(at, s.forStage(at.stage).ground)
	if !isOnChart {
		return best, false
	}
	eras := s.erasOf(at.stage, first)
	earliest := len(c.bounds)
	for _, to := range s.required {
		if !at.gone.Has(to.index) {
			earliest = min(earliest, eras[to.index])
		}
	}
	s.spreadFrom(at, first, func(spot int) (goOn bool) {
		to, isRequired := c.required[spot]
		if isRequired && !at.gone.Has(to.index) && (!ok || eras[to.index] < eras[best.index]) {
			best, ok = to, true
		}
		return !ok || eras[best.index] > earliest
	})
	return best, ok
}

// erasOf returns the eras of a stage's things, by shape. Those that the spot at which the stage is first met does not lead to come last.
func (s *Search) erasOf(stage physics.Stage, first int) []int {
	if known := s.guide.eras[stage]; known != nil {
		return known
	}
	c := s.chartOf(stage)
	ofSpots, ofThings := c.eras(), make([]int, len(s.w.Level.Shapes))
	reached := c.reachedFrom(first)
	for shape, spot := range c.things {
		ofThings[shape] = len(c.bounds)
		if reached[spot] {
			entrances := slices.DeleteFunc(slices.Clone(c.entrances[spot]), func(h hop) bool { return !reached[h.spot] })
			easiest := slices.MinFunc(entrances, func(a, b hop) int { return cmp.Compare(a.cost, b.cost) })
			ofThings[shape] = ofSpots[easiest.spot]
		}
	}
	s.guide.eras[stage] = ofThings
	return ofThings
}

// spreadFrom yields the spots that the chart leads to from a state and its spot, the nearest first. Walking along a place counts.
func (s *Search) spreadFrom(at *state, first int, yield func(spot int) (goOn bool)) {
	type arrival struct {
		hop
		x int64
	}
	c := s.chartOf(at.stage)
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

// throwsAwayHeight reports whether a move takes one of several required things and then falls a long way, while the task has tries to spare.
// In a tower the route would otherwise climb the same stretch again for each thing.
func (s *Search) throwsAwayHeight(t *task, m *move) bool {
	isChoosy := t.from.owed > 1 && t.to.takes() && t.tries < earlyTries
	return isChoosy && m.to.Y1 < min(t.from.Y0, t.to.Y0)-s.jumpLength/2
}
