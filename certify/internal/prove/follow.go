package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// follow makes ways of a proven route's segments, and explores from wherever they can stop. It ends
// where the route needs an approach. A generated route passes what a search may not, and leaves time for the things along it.
func (t *Tour) follow(at *state, route []cert.Segment) {
	shapes, entry := setting.Takeable(t.w.Level), cert.Footing{Rect: at.footing.Pixels()}
	for _, s := range route {
		if !physics.FixedRect(s.Entry.Rect).Contains(physics.FixedRect(entry.Rect)) && s.Approach != (level.Rect{}) {
			return
		}
		var takes []int
		for _, id := range s.Takes {
			takes = append(takes, shapes[id])
		}
		way := cert.Segment{Kind: s.Kind, Controller: s.Controller, To: []int{0}, Entry: entry, Phases: s.Phases}
		next := t.along(at, way, append(t.touchedBy(at, &way, takes), takes...))
		if next == nil {
			next = t.along(at, way, takes)
		}
		if next == nil {
			return
		}
		at, entry = next, next.via.segment.Exit
		stopped := t.along(at, cert.Segment{Kind: cert.Move, To: []int{0}, Entry: entry, Phases: []cert.Phase{{Until: cert.Rest}}}, nil)
		if stopped != nil && stopped.surface >= 0 {
			t.explore(stopped)
		}
	}
}

// touchedBy returns the wanted items, other than some, that one run of a segment takes.
func (t *Tour) touchedBy(at *state, s *cert.Segment, except []int) (takes []int) {
	pilot := t.at(at.boosts).reset(at)
	if pilot.StandAt(s.Entry, physics.Fixed(s.Entry.X0)) && pilot.Play(s.Phases) {
		for _, shape := range pilot.Latest {
			if t.wants(shape) && !slices.Contains(except, shape) && len(takes)+len(except) < 32 {
				takes = append(takes, shape)
			}
		}
	}
	return takes
}

// along has the checker play a segment from a state, and returns the state that it leads to, which may be running.
func (t *Tour) along(at *state, s cert.Segment, takes []int) *state {
	t.checker.Work.Reset(workPerMove)
	t.checker.Before = at.counters
	figures, ends, err := drafting.Segment(t.checker, &s, at.gone, takes)
	if err != nil || len(ends) == 0 || slices.ContainsFunc(ends, func(b physics.Box) bool { return b.Carried() != figures.Carried }) {
		return nil
	}
	s.Exit, s.Ticks = cert.Footing{Rect: Outward(figures.Exit), VX: t.body.PixelsPerSecond(figures.Carried.VX), Timers: figures.Carried.Timers}, figures.Ticks
	for _, shape := range takes {
		s.Takes = append(s.Takes, t.w.Level.Shapes[shape].ID)
	}
	gone := at.gone.With(takes)
	m := &move{segment: s, takes: takes, boosts: t.root.StageOf(gone.Has), counters: figures.After}
	if place, ok := t.at(m.boosts).atlas.placeOf(ends, gone); ok {
		m.to = place
	} else {
		m.to.surface = -1
	}
	next := new(t.after(at, m))
	next.gone = gone
	t.credit(next)
	return next
}
