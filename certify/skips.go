package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/skip"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// forABypass is the effort of a search for a bypass, once neither a glance nor a sweep has settled whether there is one.
var forABypass = prove.Effort{Tries: 240, Work: 1_500_000}

// mostCloserLooks is how many things of one level get that search, and then an argument.
const mostCloserLooks = 4

// A skipSearch decides, for each key and power-up and for damage, whether a win can do without it.
type skipSearch struct {
	*session
	margin int64
	// routes holds those that win: the certificate's own, if it has one, and then its bypasses.
	routes []witness.Route
	// The needs share one budget when they are checked, and so do the bypasses.
	forNeeds, forBypasses *work.Meter
	closerLooks           int
}

// findSkips claims what every win takes, and finds routes that do without the rest. The gates must have been found.
func (s *session) findSkips() {
	c := s.Certificate
	hurts := func(z physics.Zone) bool { return z.Damage > 0 }
	mayHurt := s.w.Health > 0 && (slices.ContainsFunc(s.w.Hazards, hurts) || slices.ContainsFunc(s.w.Roamers, hurts))
	if !s.asked.Items || !check.Wins(c.Verdict) || len(s.w.Boosts) == 0 && !mayHurt {
		return
	}
	search := skipSearch{session: s, margin: physics.Fixed(c.Margin), forNeeds: work.New(s.ctx, s.w), forBypasses: work.New(s.ctx, s.w)}
	if route, err := check.Route(witness.New(s.ctx, s.w, c.Slack, search.margin), c.Segments); err == nil {
		search.routes = append(search.routes, route)
	}
	for _, boost := range s.w.Boosts {
		search.decideBoost(boost.Shape)
	}
	if mayHurt {
		search.decideDamage()
	}
}

func (s *skipSearch) decideBoost(shape int) {
	c := s.Certificate
	thing := &s.w.Level.Shapes[shape]
	doesWithout := func(r witness.Route) bool { return !check.Takes(r.Segments, thing.ID) }
	isGate := slices.ContainsFunc(c.Gates, func(g cert.Gate) bool { return g.Needs == thing.ID })
	if !thing.Required && !isGate && !slices.ContainsFunc(s.routes, doesWithout) {
		if need := s.decide(skip.Without(s.w, shape), deadend.Shunning(s.w, shape)); need != nil {
			need.ID = thing.ID
			c.Needed = append(c.Needed, *need)
		}
	}
	s.noteSkippable(Skip{ID: thing.ID, subject: s.thingAt(thing)}, middleOf(thing.Bounds()), slices.IndexFunc(s.routes, doesWithout))
}

func (s *skipSearch) decideDamage() {
	isUnhurt := func(r witness.Route) bool { return r.Wounds == 0 }
	if !slices.ContainsFunc(s.routes, isUnhurt) {
		unhurt := skip.Unhurt(s.w)
		s.Certificate.ForcedDamage = s.decide(unhurt, unhurt)
	}
	s.noteSkippable(Skip{}, s.nearestHurt(s.w.Level.Start), slices.IndexFunc(s.routes, isUnhurt))
}

// decide returns a need if no input wins in one world, which has all the runs that do without something.
// Otherwise it adds a bypass if it finds a route in another, which has only such runs.
func (s *skipSearch) decide(all, only *physics.World) *cert.Need {
	holds := func(a *cert.Argument) bool {
		s.forNeeds.Pay(work.Step, len(s.w.Level.Shapes))
		return skip.Check(setting.New(all, s.margin, s.forNeeds), a, "it") == nil
	}
	search := prove.New(s.ctx, only, 0, s.margin, witness.Winning).Search()
	if s.addBypass(search.Run(s.scaled(glance))) {
		return nil
	}
	if holds(nil) {
		return &cert.Need{}
	}
	s.closerLooks++
	if s.closerLooks > mostCloserLooks || s.addBypass(search.Run(s.scaled(forABypass))) {
		return nil
	}
	if found := argue.Against(s.ctx, all, s.margin); found != nil && holds(&found.Argument) {
		return &cert.Need{Argument: &found.Argument}
	}
	return nil
}

// addBypass adds a route to the certificate, and reports whether there is one and the checker accepts it in the level as it is.
func (s *skipSearch) addBypass(segments []cert.Segment) bool {
	if segments == nil {
		return false
	}
	route, err := check.Route(witness.In(setting.New(s.w, s.margin, s.forBypasses), 0), segments)
	if err != nil {
		return false
	}
	s.routes = append(s.routes, route)
	s.Certificate.Bypasses = append(s.Certificate.Bypasses, cert.Bypass{Segments: segments})
	return true
}
