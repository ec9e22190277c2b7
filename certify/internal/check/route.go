package check

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/gate"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/headroom"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
)

func (v *verifier) checkTrace() (err error) {
	c := v.c
	exact := c.Slack == 0 && atLeast(0, c.Margin)
	if c.Verdict != cert.Tight || !exact || len(c.Segments) > 0 {
		return claim.Unbacked(claim.Reach, "a trace shows only the verdict tight, with no slack, margin or segments")
	}
	v.add(claim.Reach)
	v.Ticks, err = witness.In(v.newSetting(v.w, 0), 0).Trace(c.Trace)
	return err
}

// checkRoute checks that the segments win, and all that the certificate says of them.
func (v *verifier) checkRoute() error {
	c := v.c
	checker := witness.In(v.newSetting(v.w, c.Margin), c.Slack)
	route, err := follow(checker, c.Segments, v.drafter)
	if err != nil {
		return err
	}
	v.draftRoute(route.RouteFigures)
	if err := checker.Assumptions(&c.Assumptions, route); err != nil {
		return err
	}
	if err := checker.TimeAndHealth(c, route); err != nil {
		return err
	}
	v.route = &route
	v.Ticks = route.Ticks
	v.add(claim.Reach)
	lacksHeadroom := func(s cert.Segment) bool { return s.Safety.Headroom == nil }
	if !slices.ContainsFunc(c.Segments, lacksHeadroom) {
		v.add(claim.Headroom)
	}
	if v.w.TimeLimit > 0 {
		v.add(claim.Time)
	}
	if v.w.Health > 0 {
		v.add(claim.Health)
	}
	return v.checkGates(checker, &route)
}

// Route checks that segments lead from the start to the goal, with the headroom that they claim.
func Route(checker *witness.Checker, segments []cert.Segment) (witness.Route, error) {
	return follow(checker, segments, nil)
}

func follow(checker *witness.Checker, segments []cert.Segment, drafter Drafter) (witness.Route, error) {
	chain, err := checker.Chain(segments)
	if err != nil {
		return witness.Route{}, err
	}
	f := follower{chain: chain, gauge: headroom.In(checker.Setting), segments: segments, drafter: drafter}
	for i := range segments {
		if err := f.checkSegment(i); err != nil {
			return witness.Route{}, claim.InSegment(i, err)
		}
	}
	return chain.Route(), nil
}

// A follower checks the segments of a route in turn.
type follower struct {
	chain    *witness.Chain
	gauge    *headroom.Gauge
	segments []cert.Segment
	drafter  Drafter
}

func (f *follower) checkSegment(index int) error {
	figures, err := f.chain.Play(index)
	if err != nil {
		return err
	}
	f.draftSegment(index, figures)
	if err := f.chain.HandOver(index); err != nil {
		return err
	}
	safety := &f.segments[index].Safety
	if safety.Headroom == nil {
		return nil
	}
	room, place, err := f.gauge.Along(f.segments, index, figures.Tube)
	if err != nil {
		return err
	}
	f.draftHeadroom(index, room)
	return headroom.Compare(*safety.Headroom, room, place)
}

// checkGates checks the gates on a route. They share one budget of their own.
func (v *verifier) checkGates(checker *witness.Checker, route *witness.Route) error {
	if len(v.c.Gates) == 0 {
		return nil
	}
	v.add(claim.Gate)
	checker.Work.Renew()
	checkGate := gate.Check
	if v.drafter != nil {
		checkGate = gate.CheckDraft
	}
	var underSlopes []cert.Gate
	for i := range v.c.Gates {
		closure, err := checkGate(checker, &v.c.Gates[i], route)
		if err != nil {
			return err
		}
		v.draftGate(i, closure)
		if err := sweep.In(checker.Setting).Holds(v.c.Gates[i].Closed, closure); err != nil {
			return err
		}
		if closure.LacksFlings {
			underSlopes = append(underSlopes, v.c.Gates[i])
		}
	}
	return v.checkFlungGates(checker, route, underSlopes)
}

// checkFlungGates holds some gates to flings, on one more budget. One that fails stands only on the assumption that there are none.
func (v *verifier) checkFlungGates(checker *witness.Checker, route *witness.Route, gates []cert.Gate) error {
	checker.Work.Renew()
	for _, g := range gates {
		if v.drafter != nil && v.drafter.AssumesNoFlings() {
			v.leaky = append(v.leaky, g.Needs)
			continue
		}
		err := gate.CheckFlung(checker, g, route)
		if _, rejected := errors.AsType[*claim.Rejection](err); rejected {
			v.leaky = append(v.leaky, g.Needs)
		} else if err != nil {
			return err
		}
	}
	return nil
}
