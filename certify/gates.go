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
		if found, ok := gateFor(checker, &route, shape); ok {
			c.Gates = append(c.Gates, found)
		}
	}
	slices.SortStableFunc(c.Gates, func(a, b cert.Gate) int { return a.Node - b.Node })
}

// gateFor returns a gate on the route that needs a shape, if the checker accepts one. It prefers one that can be retried.
func gateFor(checker *witness.Checker, route *witness.Route, shape int) (cert.Gate, bool) {
	thing := &checker.Root.Level.Shapes[shape]
	isZone := thing.Kind == level.Zone
	isBoostOnRoute := check.Takes(route.Segments, thing.ID) && checker.BoostOf(shape) != 0
	if !isZone && !isBoostOnRoute {
		return cert.Gate{}, false
	}
	closure, err := sweep.In(checker.Setting).SweepWithout(shape, nil, (*sweep.Closure).MayWin)
	if err != nil || closure.MayWin() {
		return cert.Gate{}, false
	}
	gated := slices.IndexFunc(route.Segments, func(s cert.Segment) bool { return !closure.MayPass(&s) })
	if gated < 0 {
		return cert.Gate{}, false
	}
	tried := cert.Gate{Needs: thing.ID, Node: route.Segments[gated].From, Retry: !isZone}
	closure, err = gate.CheckDraft(checker, &tried, route)
	if err != nil {
		tried.Retry = false
		closure, err = gate.CheckDraft(checker, &tried, route)
	}
	if err == nil && closure.LacksFlings {
		err = gate.CheckFlung(checker, tried, route)
	}
	return tried, err == nil
}
