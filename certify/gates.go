package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/gate"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// findGates claims a gate for each power-up, key or zone that the level cannot be won without.
func (s *session) findGates() {
	c := s.Certificate
	if len(c.Segments) == 0 || len(s.w.Boosts)+len(s.w.Fields) == 0 || !s.asked.Items {
		return
	}
	checker := witness.New(s.ctx, s.w, c.Slack, physics.Fixed(c.Margin))
	route, err := check.Route(checker, c.Segments)
	if err != nil {
		return
	}
	for shape := range s.w.Level.Shapes {
		thing := &s.w.Level.Shapes[shape]
		taken := slices.ContainsFunc(c.Segments, func(r cert.Segment) bool { return slices.Contains(r.Takes, thing.ID) })
		if thing.Kind != level.Zone && (!taken || s.w.StageOf(func(i int) bool { return i == shape }) == 0) {
			continue
		}
		closure, err := sweep.In(checker.Setting).SweepWithout(shape, nil, (*sweep.Closure).MayWin)
		if err != nil || closure.MayWin() {
			continue
		}
		gated := slices.IndexFunc(c.Segments, func(r cert.Segment) bool { return !closure.MayPass(&r) })
		for _, retry := range []bool{true, false}[:pick(gated < 0, 0, 2)] {
			tried := cert.Gate{Needs: thing.ID, Node: c.Segments[gated].From, Retry: retry && thing.Kind != level.Zone}
			if _, err := gate.Check(checker, &tried, &route); err == nil {
				c.Gates = append(c.Gates, tried)
				break
			}
		}
	}
	slices.SortStableFunc(c.Gates, func(a, b cert.Gate) int { return a.Node - b.Node })
}
