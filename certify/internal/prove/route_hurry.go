package prove

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A race is what a route's search needs when time counts. A place is then worth getting to again if that
// is sooner, and what a move wastes counts against all that follows it.
type race struct {
	// onward holds, for each required shape, the way from it to the next on a short round of them all.
	onward map[int]int64
	// soonest holds the least forecast of any state on each place.
	soonest map[seenKey]int64
	// leaders holds the state with the least forecast on each place, whatever it has taken. One that has skipped more is not worth hurrying.
	leaders map[place]*state
	// tasks holds every aim, by its forecast, and tries is how often each may be tried in this round.
	tasks agenda
	tries int
	// arrivals counts the states.
	arrivals int
	// latest is the most ticks that any of them has taken.
	latest int64
}

// worthSaving is the fewest ticks for which a place is got to again.
const worthSaving = 8

// wastePerTry is the work that a round allows each try. An aim whose tries are dearer gets fewer.
const wastePerTry = 400

// firstRoundTries is how often a race tries each aim before it has met any trouble.
const firstRoundTries = 12

// newRace lays a round from the start to the goal, always by the nearest required thing.
func (s *Search) newRace(first *state) *race {
	r := &race{onward: map[int]int64{}, soonest: map[seenKey]int64{}, leaders: map[place]*state{}, tries: firstRoundTries}
	left := slices.Clone(s.required)
	var last *aim
	here := first.footing
	for len(left) > 0 {
		index := nearestAim(left, here)
		next := left[index]
		left = slices.Delete(left, index, index+1)
		if last != nil {
			r.onward[last.index] = distance(here, next.Rect)
		}
		last, here = &next, next.Rect
	}
	if last != nil {
		r.onward[last.index] = distance(here, s.nextObjective(nil, 0, here).Rect)
	}
	return r
}

func nearestAim(aims []aim, here physics.Rect) (nearest int) {
	for i := range aims {
		if distance(here, aims[i].Rect) < distance(here, aims[nearest].Rect) {
			nearest = i
		}
	}
	return nearest
}

// wayBeyond returns the length of the round from a state's objective on.
func (r *race) wayBeyond(at *state) (length int64) {
	for shape, onward := range r.onward {
		if !at.gone.Has(shape) {
			length += onward
		}
	}
	return length
}

// forecast returns when a player would get from a state to the goal by way of an aim, if nothing were in
// the way. It is given as a distance run, and a jump that has tired counts as time lost.
func (s *Search) forecast(at *state, via *aim) int64 {
	at = at.segmentStart()
	// The last of the runs is the one that counts.
	rear := farEnd(at.footing, sign(middle(at.footing)-middle(at.objective.Rect)))
	x := clamp(rear, via.X0, via.X1)
	onward := gapAcross(physics.Rect{X0: x, X1: x}, at.objective.Rect) + at.wayBeyond
	length := at.counters.Ticks*s.body.Run + physics.Abs(x-rear) + onward
	if at.speed == 0 {
		length += s.runUp
	}
	restores := via.takes() && s.acting[via.index] != nil && s.acting[via.index].Restores
	if !restores {
		length += min(at.counters.Age, s.w.Fatigue.Every*s.w.Fatigue.Steps) * s.body.Run / 4
	}
	return length
}

// runRace goes on with the search in rounds. Each gives a few tries to all that might save time, the quickest
// way first, and then works at what is in the way. When that gets nowhere, the next round gives each more tries.
func (s *Search) runRace(effort Effort) {
	r := s.race
	quick := Effort{Work: effort.Work, Watch: effort.Watch}
	for r.tries <= effort.Tries && !s.isSpent(quick) {
		quick.Tries = r.tries
		quick.WastePerAim = r.tries * wastePerTry
		s.workThrough(&r.tasks, quick, s.mayGain, s.try)
		if s.last != nil {
			return
		}
		s.noteProgress()
		stubborn := effort
		if s.isPressed() {
			stubborn.Patience /= 4
		}
		known := r.arrivals
		s.workWithSecondThoughts(stubborn, s.isUnmet, func(t *task) (over bool) { return s.try(t) || r.arrivals > known })
		if s.last != nil || r.arrivals == known && !s.isPressed() {
			return
		}
		if r.arrivals == known && !s.isSpent(quick) {
			r.tries *= 2
		}
	}
}

// isPressed reports whether being quicker might get the search further. It would not, with nothing but a limit that is far off.
func (s *Search) isPressed() bool {
	return isChased(s.w) || s.w.Fatigue.Steps > 0 || 2*s.race.latest > s.w.TimeLimit
}

// enterInRace queues an aim, unless it is a long way round.
func (s *Search) enterInRace(from *state, to aim) {
	forecast := s.forecast(from, &to)
	if forecast < from.forecast+s.jumpLength {
		s.race.tasks.add(&task{from: from, to: to, cost: forecast})
	}
}

// saveAWait tries to get to a state's place with one wait fewer.
func (s *Search) saveAWait(at *state) {
	start := at.parent.parent
	if spliced := s.splice(at, func(m *move) bool { return s.wants(start, m) }); spliced != nil {
		s.follow(start, spliced)
	}
}

// soonestAt returns the least forecast of any state that has met a task's aim, if one has.
func (s *Search) soonestAt(t *task) (forecast int64, isMet bool) {
	switch {
	case t.to.rests():
		forecast, isMet = s.race.soonest[t.from.key(s.placeAimedAt(t.from, &t.to))]
	case t.to.takes():
		forecast, isMet = s.race.soonest[takingKey(t.from, t.to.index)]
	}
	return forecast, isMet
}

// mayGain reports whether a task might get to its aim clearly sooner than any state has.
func (s *Search) mayGain(t *task) bool {
	if s.isOutrun(t.from) || t.from.owed > s.race.leaders[t.from.place].owed {
		return false
	}
	soonest, isMet := s.soonestAt(t)
	return !isMet || t.cost < soonest-worthSaving*s.body.Run
}

func (s *Search) isUnmet(t *task) bool {
	_, isMet := s.soonestAt(t)
	return !isMet && !s.isOutrun(t.from) && s.isDue(t)
}

// isOutrun reports whether another state has got to a state's place so much sooner that it could go back to any part of it.
func (s *Search) isOutrun(at *state) bool {
	return s.race.soonest[at.key(at.place)]+s.jumpLength < at.forecast
}

// forecastFrom returns a state's own forecast. That of a rider counts the time until the platform is at its other end.
func (s *Search) forecastFrom(at *state) int64 {
	forecast := s.forecast(at, &aim{Rect: at.Rect})
	if at.rides() {
		boarding := at.counters.Ticks - at.parent.counters.Ticks
		forecast += (boarding + ticksToOtherEnd(s.w.Platforms[at.via.platform()].Mover, at.via.boardsAt)) * s.body.Run
	}
	return forecast
}

// ticksToOtherEnd returns about how long a path takes to get as far as it will from where it is at some time.
func ticksToOtherEnd(path *physics.Mover, clock int64) (ticks int64) {
	const looks = 64
	here := path.Offset(clock)
	var furthest int64
	for later := int64(0); later < path.Period; later += path.Period/looks + 1 {
		by := path.Offset(clock + later).Minus(here)
		if far := physics.Abs(by.X) + physics.Abs(by.Y); far > furthest {
			furthest, ticks = far, later
		}
	}
	return ticks
}

// takingKey stands for the taking of a shape by a player who has what a state has.
func takingKey(from *state, shape int) seenKey {
	return from.key(place{Rect: physics.Rect{X0: int64(shape)}, surface: math.MinInt})
}

// isSooner reports whether a state is clearly the soonest on its place.
func (s *Search) isSooner(at *state) bool {
	return s.forecastFrom(at) < s.race.soonest[at.key(at.place)]-worthSaving*s.body.Run
}

func (s *Search) noteArrival(at *state) {
	s.race.arrivals++
	s.race.latest = max(s.race.latest, at.counters.Ticks)
	forecast := s.forecastFrom(at)
	at.forecast = forecast
	note := func(key seenKey) {
		if soonest, known := s.race.soonest[key]; !known || forecast < soonest {
			s.race.soonest[key] = forecast
		}
	}
	if leader := s.race.leaders[at.place]; leader == nil || forecast < leader.forecast {
		s.race.leaders[at.place] = at
	}
	note(at.key(at.place))
	for _, part := range s.ground.placesIn(&at.place) {
		note(at.key(*part))
	}
	if at.via != nil && !at.rides() {
		for _, shape := range at.via.takes {
			note(takingKey(at.parent, shape))
		}
	}
}
