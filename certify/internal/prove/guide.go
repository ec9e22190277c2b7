package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A guide leads a route search through a maze. The search goes by distance as the crow flies, which
// is all that most levels need. Once that stops paying, the guide adds to each task's cost the detour that the chart says it has to make.
//
// A chart is hopeful, so the guide learns: the more often a hop has failed, the longer it counts as.
type guide struct {
	// edition counts the times that the guide has taken stock. It is 0 until the guide is on.
	edition int
	// cheapest is the least cost of a task in this edition.
	cheapest int64
	// tries counts all the search's tries, and stalled those since cheapest fell.
	tries, stalled int

	charts map[physics.Stage]*chart
	// eras holds, for a stage, the era of the ground from which each required shape is taken most easily.
	eras    map[physics.Stage][]int
	surveys map[surveyKey]*survey
	// failing lists the tasks that have failed often in this edition, and lessons counts the failures of each hop in those before.
	failing []*task
	lessons map[hopKey]int
	// desperate holds the states that have been given aims through walls.
	desperate map[*state]bool
}

// Guidance is what a guide has added to the cost of a task, and in which edition it last looked at the task.
type guidance struct {
	detour  int64
	edition int
}

type hopKey struct {
	stage    physics.Stage
	from, to int
}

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

// The guide hears of a task each time that it has failed triesPerLesson more times. After desperateTries, aims through walls are tried too.
const (
	triesPerLesson = 12
	desperateTries = 200
)

func (s *Search) chartOf(stage physics.Stage) *chart {
	if s.guide.charts[stage] == nil {
		s.guide.charts[stage] = s.forStage(stage).newChart()
	}
	return s.guide.charts[stage]
}

// isDue reports whether the cheapest task is to be tried now. If the guide finds it dearer than it was thought, it is queued again instead.
func (s *Search) isDue(t *task) bool {
	if t.guidance.edition != s.guide.edition {
		t.guidance.edition = s.guide.edition
		more := s.detourOf(t) - t.guidance.detour
		if more > 0 {
			t.guidance.detour += more
			t.cost += more
			s.tasks.add(t)
			return false
		}
	}
	s.noteTry(t)
	return true
}

// noteTry keeps count of how the search is faring. It takes stock once more has been tried in vain than that costs.
func (s *Search) noteTry(t *task) {
	g := &s.guide
	if t.tries > 0 && t.tries%triesPerLesson == 0 {
		g.failing = append(g.failing, t)
	}
	if g.edition > 0 && t.tries == desperateTries && !g.desperate[t.from] {
		g.desperate[t.from] = true
		s.aimThroughWalls(t)
	}
	g.tries++
	g.stalled++
	if g.cheapest == 0 || t.cost < g.cheapest {
		g.cheapest = t.cost
		g.stalled = 0
	}
	const leastPatience = 64
	if g.stalled > leastPatience+len(s.ground.places)/4+g.tries/16 {
		s.takeStock()
	}
}

// aimThroughWalls queues, beside a task that keeps failing, the places close by that are outside its airspace.
// A flight at one of those is drawn differently, and may come down where none has yet.
func (s *Search) aimThroughWalls(beside *task) {
	from := beside.from
	p := s.forStage(from.stage)
	offered := p.airspaceOf(from.Rect, nil).places
	for i := range p.ground.places {
		to := p.aimAtPlace(i)
		isClose := distance(from.Rect, to.Rect) < 2*p.jumpLength
		if isClose && p.mightFly(from.Rect, to.Rect) && !slices.Contains(offered, i) {
			t := &task{from: from, to: to, cost: beside.cost}
			t.guidance = guidance{detour: s.detourOf(t), edition: s.guide.edition}
			s.tasks.add(t)
		}
	}
}

// takeStock turns the guide on, or makes its distances allow for all that has failed since it last took stock.
func (s *Search) takeStock() {
	g := &s.guide
	if g.edition == 0 {
		g.charts = map[physics.Stage]*chart{}
		g.eras = map[physics.Stage][]int{}
		g.lessons = map[hopKey]int{}
		g.desperate = map[*state]bool{}
	}
	for _, t := range g.failing {
		// A hop that has worked in the end is no longer for having failed.
		if key, ok := s.hopOf(t); ok && !s.hasBeenTo(t.from, &t.to) {
			g.lessons[key] = max(g.lessons[key], t.tries)
		}
	}
	g.edition++
	g.failing = nil
	g.surveys = map[surveyKey]*survey{}
	g.cheapest = farAway
}

func (s *Search) hopOf(t *task) (key hopKey, ok bool) {
	c := s.chartOf(t.from.stage)
	from, isFromChart := c.spotUnder(t.from, s.forStage(t.from.stage).ground)
	to, isToChart := c.spotOf(&t.to)
	return hopKey{t.from.stage, from, to}, isFromChart && isToChart
}

// lessonOf returns how much longer a hop counts as, for having failed.
func (s *Search) lessonOf(key hopKey) int64 { return int64(s.guide.lessons[key]) * s.jumpLength / 2 }

// detourOf returns what to add to the cost of a task. It has more added than any crow flies, so that it is positive.
func (s *Search) detourOf(t *task) int64 {
	detour := 2 * physics.Fixed(s.w.Level.Width+s.w.Level.Height)
	if key, ok := s.hopOf(t); ok {
		detour += s.lessonOf(key)
	}
	v := s.surveyFor(t.from)
	if spot, ok := s.chartOf(t.from.stage).spotOf(&t.to); ok {
		if left, ok := s.distanceFrom(v, t.from.stage, spot); ok {
			return detour + left - v.asTheCrowFlies(t.to.unshifted())
		}
	}
	if t.to.rests() {
		// The chart shows no way on from there, but it knows nothing of bounces.
		detour += 4 * s.jumpLength
	}
	return detour + s.detourFrom(v, t.from)
}

// detourFrom returns how much longer the way from a state is than the crow's. Off the chart, it is that of the last state on it.
func (s *Search) detourFrom(v *survey, at *state) int64 {
	if known, ok := v.inherited[at]; ok {
		return known
	}
	if spot, ok := s.chartOf(at.stage).spotUnder(at, s.forStage(at.stage).ground); ok {
		if left, ok := s.distanceFrom(v, at.stage, spot); ok {
			return left - v.asTheCrowFlies(at.Rect)
		}
	}
	var detour int64
	if at.parent != nil && at.parent.stage == at.stage {
		detour = s.detourFrom(v, at.parent)
	}
	v.inherited[at] = detour
	return detour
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
