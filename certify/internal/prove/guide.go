package prove

import (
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
	// leastLeft is the shortest way on the chart that any task has had left.
	leastLeft int64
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
	desperate     map[*state]bool
	hasAskedChart bool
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
	const leastTries, mostUnguidedWork = 64, 100_000
	// The guide must be on before the search has lost its patience.
	isLost := g.edition == 0 && s.work-s.workAtProgress > mostUnguidedWork
	if isLost || g.stalled > leastTries+len(s.ground.places)/4+g.tries/16 {
		s.takeStock()
		s.askChart(s.states[0])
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
		g.leastLeft = farAway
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

// askChart notes, once, whether the chart shows no way to win. It does not ask in a level with help that a chart leaves out.
func (s *Search) askChart(start *state) {
	w := s.root
	mayBounce := w.Body.Bounce > 0 && len(w.Targets) > 0
	if s.guide.hasAskedChart || mayBounce || len(w.Boosts) > 0 || w.Body.Unbounded() != "" {
		return
	}
	s.guide.hasAskedChart = true
	c := s.chartOf(start.stage)
	first, ok := c.spotUnder(start, s.forStage(start.stage).ground)
	s.seesNoWay = ok && !c.leadsToWin(first)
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
			s.noteLeft(t.from, left)
			return detour + left - v.asTheCrowFlies(t.to.unshifted())
		}
	}
	if t.to.rests() {
		// The chart shows no way on from there, but it knows nothing of bounces.
		detour += 4 * s.jumpLength
	}
	return detour + s.detourFrom(v, t.from)
}

// noteLeft counts it as progress if the chart has never shown less of the way left, however far the crow would fly.
func (s *Search) noteLeft(at *state, left int64) {
	left += int64(at.owed) * costPerLack
	if left < s.guide.leastLeft {
		s.guide.leastLeft = left
		s.noteProgress()
	}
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
