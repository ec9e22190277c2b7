package prove

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A surveyKey names what a state is making for: its objective, and the boosts that its stage lacks.
type surveyKey struct {
	stage     physics.Stage
	objective physics.Rect
}

// A survey holds the distances on a chart to some of its spots. It is worked out only as far as it is asked.
type survey struct {
	// ends are the bounds of those spots.
	ends      []physics.Rect
	distances map[int]int64
	frontier  cheapestFirst[hop]
	// inherited holds the detours of states that are off the chart.
	inherited map[*state]int64
}

func (v *survey) asTheCrowFlies(from physics.Rect) int64 {
	least := farAway
	for _, end := range v.ends {
		least = min(least, distance(from, end))
	}
	return least
}

// surveyFor returns the survey of what a state is making for.
func (s *Search) surveyFor(at *state) *survey {
	key := surveyKey{at.stage, at.objective.Rect}
	if known := s.guide.surveys[key]; known != nil {
		return known
	}
	c := s.chartOf(at.stage)
	v := &survey{distances: map[int]int64{}, inherited: map[*state]int64{}}
	begin := func(to aim) {
		v.ends = append(v.ends, to.Rect)
		if spot, ok := c.spotOf(&to); ok {
			v.frontier.put(hop{spot: spot}, 0)
		}
	}
	begin(at.objective)
	if at.objective.kind == atEnd {
		// The nearest goal may be the one that is walled off.
		for goal := range each(s.w.Goals) {
			if spot, ok := c.goals[s.aimAt(goal, atEnd).Rect]; ok {
				v.frontier.put(hop{spot: spot}, 0)
			}
		}
	}
	for _, to := range s.helps {
		if s.acting[to.index].Boost&^at.stage != 0 {
			begin(to)
		}
	}
	s.guide.surveys[key] = v
	return v
}

// distanceFrom returns the length of the way from a spot to the nearest end of a survey, if there is a way.
func (s *Search) distanceFrom(v *survey, stage physics.Stage, spot int) (left int64, ok bool) {
	c := s.chartOf(stage)
	for {
		left, ok = v.distances[spot]
		if ok || v.frontier.Len() == 0 {
			return left, ok
		}
		if isPastTheEnds := v.frontier[0].cost > 0; isPastTheEnds && len(c.exits[spot]) == 0 {
			return 0, false
		}
		next := v.frontier.take()
		if _, isKnown := v.distances[next.spot]; isKnown {
			continue
		}
		v.distances[next.spot] = next.cost
		for _, h := range c.entrances[next.spot] {
			if _, isKnown := v.distances[h.spot]; !isKnown {
				h.cost += next.cost + s.lessonOf(hopKey{stage, h.spot, next.spot})
				v.frontier.put(h, h.cost)
			}
		}
	}
}
