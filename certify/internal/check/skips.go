package check

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/skip"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/level"
)

// Skips is what has been shown of the things that a win may or may not do without. What is shown neither way is not in it.
type Skips struct {
	// Needed lists the ids of the keys and power-ups that every win takes, and Bypassed those that some win does without.
	Needed, Bypassed []string
	// ForcedDamage says that no win is unhurt, and Unhurt that some win is, in a level with health.
	ForcedDamage, Unhurt bool
}

// checkSkips checks the needs and the bypasses. The verdict and the gates must have been checked.
func (v *verifier) checkSkips() error {
	c := v.c
	claimsSkips := len(c.Needed)+len(c.Bypasses) > 0 || c.ForcedDamage != nil
	switch {
	case claimsSkips && !Wins(c.Verdict):
		return claim.Unbacked(claim.Skips, "claims about what a win can do without are for a level that can be won")
	case !Wins(c.Verdict), !claimsSkips && len(v.w.Boosts) == 0 && v.w.Health == 0:
		return nil
	}
	if err := v.checkNeeds(); err != nil {
		return err
	}
	routes, err := v.checkBypasses()
	if err != nil {
		return err
	}
	for _, boost := range v.w.Boosts {
		shape := &v.w.Level.Shapes[boost.Shape]
		isListed := slices.ContainsFunc(c.Needed, func(n cert.Need) bool { return n.ID == shape.ID })
		isGate := slices.ContainsFunc(c.Gates, func(g cert.Gate) bool { return g.Needs == shape.ID }) && !slices.Contains(v.leaky, shape.ID)
		if shape.Required || isListed || isGate {
			v.Needed = append(v.Needed, shape.ID)
		}
		// No run of a route comes near a key or a power-up that its segment does not take.
		if slices.ContainsFunc(routes, func(r witness.Route) bool { return !Takes(r.Segments, shape.ID) }) {
			v.Bypassed = append(v.Bypassed, shape.ID)
		}
	}
	v.ForcedDamage = c.ForcedDamage != nil
	v.Unhurt = v.w.Health > 0 && slices.ContainsFunc(routes, func(r witness.Route) bool { return r.Wounds == 0 })
	return nil
}

// Takes reports whether any of some segments takes a thing.
func Takes(segments []cert.Segment, id string) bool {
	return slices.ContainsFunc(segments, func(s cert.Segment) bool { return slices.Contains(s.Takes, id) })
}

// checkNeeds checks that no input wins without each thing that is needed. They share one budget.
func (v *verifier) checkNeeds() error {
	c := v.c
	if len(c.Needed) == 0 && c.ForcedDamage == nil {
		return nil
	}
	whole := v.newSetting(v.w, c.Margin)
	shapes := setting.Takeable(v.w.Level)
	for _, need := range c.Needed {
		shape, ok := shapes[need.ID]
		if !ok || whole.BoostOf(shape) == 0 {
			return claim.Unbacked(claim.Skips, "%q is not a key or a power-up", need.ID)
		}
		whole.Work.Pay(work.Step, len(v.w.Level.Shapes))
		without := setting.New(skip.Without(v.w, shape), whole.Margin, whole.Work)
		if err := skip.Check(without, need.Argument, fmt.Sprintf("%q", need.ID)); err != nil {
			return err
		}
	}
	if c.ForcedDamage == nil {
		return nil
	}
	return skip.Check(setting.New(skip.Unhurt(v.w), whole.Margin, whole.Work), c.ForcedDamage.Argument, "being hurt")
}

// checkBypasses returns every route that wins: the certificate's own, and its bypasses, which share one budget.
func (v *verifier) checkBypasses() (routes []witness.Route, err error) {
	if v.route != nil {
		routes = append(routes, *v.route)
	}
	if len(v.c.Bypasses) == 0 {
		return routes, nil
	}
	shared := v.newSetting(v.w, v.c.Margin)
	for i, bypass := range v.c.Bypasses {
		shared.World = shared.Root
		route, err := Route(witness.In(shared, 0), bypass.Segments)
		if err != nil {
			return nil, claim.InList(fmt.Sprintf("bypass %d, segment", i), err)
		}
		routes = append(routes, route)
	}
	return routes, nil
}

// keepShared drops all that another reading of the level does not show too.
func (s *Skips) keepShared(other *Skips) {
	s.Needed = slices.DeleteFunc(s.Needed, func(id string) bool { return !slices.Contains(other.Needed, id) })
	s.Bypassed = slices.DeleteFunc(s.Bypassed, func(id string) bool { return !slices.Contains(other.Bypassed, id) })
	s.ForcedDamage = s.ForcedDamage && other.ForcedDamage
	s.Unhurt = s.Unhurt && other.Unhurt
}

// dropDoubtfulSkips drops what every win is said to take, if a move that is left out, a thing that is not modelled or
// a guessed start could give a win that does not. That cannot be so of a thing that the goal itself asks for.
func (v *verifier) dropDoubtfulSkips(f *cert.File) {
	l := v.w.Level
	if len(v.Needed) == 0 && !v.ForcedDamage {
		return
	}
	if len(f.Player.MissingMoves())+len(Helpers(l))+len(l.Barring(level.BarsRefutation)) == 0 {
		return
	}
	shapes := setting.Takeable(l)
	v.Needed = slices.DeleteFunc(v.Needed, func(id string) bool { return !l.Shapes[shapes[id]].Required })
	v.ForcedDamage = false
}
