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
	shapeOf := setting.Takeable(t.w.Level)
	entry := cert.Footing{Rect: at.footing.Pixels()}
	for _, s := range route {
		isInEntry := physics.FixedRect(s.Entry.Rect).Contains(physics.FixedRect(entry.Rect))
		if !isInEntry && s.Approach != (level.Rect{}) {
			return
		}
		var takes []int
		for _, id := range s.Takes {
			takes = append(takes, shapeOf[id])
		}
		way := cert.Segment{Kind: s.Kind, Controller: s.Controller, To: []int{0}, Entry: entry, Phases: s.Phases}
		extras := t.touchedBy(at, &way, takes)
		next := t.along(at, way, append(extras, takes...))
		if next == nil {
			next = t.along(at, way, takes)
		}
		if next == nil {
			return
		}
		at = next
		entry = next.via.segment.Exit

		stop := cert.Segment{Kind: cert.Move, To: []int{0}, Entry: entry, Phases: []cert.Phase{{Until: cert.Rest}}}
		stopped := t.along(at, stop, nil)
		if stopped != nil && stopped.onGround() {
			t.explore(stopped)
		}
	}
}

// touchedBy returns the wanted items, other than some, that one run of a segment takes.
func (t *Tour) touchedBy(at *state, s *cert.Segment, except []int) (takes []int) {
	pilot := t.forStage(at.stage).resetPilot(at)
	if !pilot.StandAt(s.Entry, physics.Fixed(s.Entry.X0)) || !pilot.Play(s.Phases) {
		return nil
	}
	for _, shape := range pilot.Latest {
		if t.wants(shape) && !slices.Contains(except, shape) && len(takes)+len(except) < mostTakes {
			takes = append(takes, shape)
		}
	}
	return takes
}

// along has the checker play a segment from a state, and returns the state that it leads to, which may be running.
func (t *Tour) along(at *state, s cert.Segment, takes []int) *state {
	t.checker.Work.Reset(workPerMove)
	t.checker.Before = at.counters
	figures, ends, err := drafting.Segment(t.checker, &s, at.gone, takes)
	if err != nil || len(ends) == 0 {
		return nil
	}
	for _, b := range ends {
		if b.Carried() != figures.Carried {
			return nil
		}
	}
	s.Exit = cert.Footing{Rect: outward(figures.Exit), VX: t.body.PixelsPerSecond(figures.Carried.VX), Timers: figures.Carried.Timers}
	s.Ticks = figures.Ticks
	s.Takes = t.idsOf(takes)

	gone := at.gone.With(takes)
	stage := t.root.StageOf(gone.Has)
	to, rests := t.forStage(stage).ground.placeOf(ends, gone)
	if !rests {
		to = place{surface: -1}
	}
	next := t.after(at, &move{segment: s, takes: takes, to: to, stage: stage, counters: figures.After})
	t.noteTakes(next)
	return next
}
