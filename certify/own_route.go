package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/certify/internal/widen"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// earlierRoute returns the route that the file came with. It may be that of another version of the level, or of another player.
func (s *session) earlierRoute() []cert.Segment {
	if s.f.Certificate == nil || s.f.Validate() != nil {
		return nil
	}
	return s.f.Certificate.Segments
}

// ownRoute returns the file's own route if it holds with what was asked. A window that was claimed for
// another jump than the segment now makes is measured anew, and so is one that claims no ticks.
func (s *session) ownRoute() []cert.Segment {
	old := s.earlierRoute()
	isStale := make([]bool, len(old))
	markStale := func(is func(i int) bool) (isAny bool) {
		for i := range old {
			if !isStale[i] && old[i].Window != (cert.Window{}) && is(i) {
				isStale[i] = true
				isAny = true
			}
		}
		return isAny
	}
	markStale(func(i int) bool { return old[i].Window.Ticks == 0 })
	route := s.replay(withoutWindows(old, isStale))
	hasChanged := func(i int) bool {
		return route == nil || route[i].Exit != old[i].Exit || route[i].Safety.Clearance != old[i].Safety.Clearance
	}
	if markStale(hasChanged) {
		if bare := s.replay(withoutWindows(old, isStale)); bare != nil {
			route = bare
		}
	}
	if route == nil || !slices.Contains(isStale, true) {
		return route
	}
	c := s.Certificate
	if measured := s.replay(widen.Together(s.ctx, s.w, c.Slack, physics.Fixed(c.Margin), route, isStale)); measured != nil {
		return measured
	}
	return route
}

func withoutWindows(route []cert.Segment, isDropped []bool) []cert.Segment {
	route = slices.Clone(route)
	for i := range route {
		if isDropped[i] {
			route[i].Window = cert.Window{}
		}
	}
	return route
}

// replay returns a version of the file's route with its figures measured again, if it holds.
func (s *session) replay(route []cert.Segment) []cert.Segment {
	if len(route) == 0 {
		return nil
	}
	earlier := *s.f.Certificate
	earlier.Segments = route
	trial := *s
	trial.f = s.fileWith(&earlier)
	return trial.reuse()
}

// settleForOwnRoute makes the verdict tight if the file's own route holds with less slack than was asked for.
// It is for when no search has found a route, as where time leaves little to spare.
func (s *session) settleForOwnRoute() bool {
	c := s.Certificate
	var route []cert.Segment
	c.Margin = s.asked.Margin
	enough, tooMuch := -1, s.asked.Slack
	for tooMuch-enough > 1 {
		c.Slack = (enough + tooMuch) / 2
		if held := s.ownRoute(); held != nil {
			route = held
			enough = c.Slack
		} else {
			tooMuch = c.Slack
		}
	}
	if route == nil {
		c.Slack = s.asked.Slack
		return false
	}
	c.Verdict = cert.Tight
	c.Segments = route
	c.Slack = enough
	s.findTightSegment(s.firstToFail(enough + 1))
	return true
}

// inheritNames gives the jumps of a route that was searched for the names of the challenges that they pass.
func (s *session) inheritNames() {
	route := s.Certificate.Segments
	isNamed := func(segment cert.Segment) bool { return segment.Name != "" }
	if !slices.ContainsFunc(route, isNamed) {
		diagnosis.NameAfter(route, s.earlierRoute())
	}
}
