// Package gate checks that a level cannot be won without a power-up, a key or a zone.
package gate

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Check checks that without a shape no input passes a segment of a route or wins, and returns
// what can be reached. It is for the caller to hold the gate's list of ground to that.
// The checker is the one that played the route. It leaves out flings, which are for [CheckFlung].
func Check(c *witness.Checker, g *cert.Gate, route *witness.Route) (*sweep.Closure, error) {
	return check(c, g, route, sweep.Gate{KeepsToList: true})
}

// CheckDraft is [Check] for a gate whose list is only a guess, and is to be made anew from the closure.
func CheckDraft(c *witness.Checker, g *cert.Gate, route *witness.Route) (*sweep.Closure, error) {
	return check(c, g, route, sweep.Gate{})
}

// CheckFlung checks that a gate holds against the flings that Godot gives under sloped ceilings too.
// Their bound is loose, so it may refuse a gate that is sound.
func CheckFlung(c *witness.Checker, g cert.Gate, route *witness.Route) error {
	g.Retry = false
	_, err := check(c, &g, route, sweep.Gate{Flings: true})
	return err
}

func check(c *witness.Checker, g *cert.Gate, route *witness.Route, asked sweep.Gate) (*sweep.Closure, error) {
	c.World = c.Root
	c.Work.Pay(work.Scan, len(route.Segments))
	start := c.Root.Start.Box()
	index := slices.IndexFunc(route.Segments, func(s cert.Segment) bool { return s.From == g.Node })
	shape := slices.IndexFunc(c.World.Level.Shapes, func(s level.Shape) bool { return s.ID == g.Needs })
	if index < 0 || shape < 0 || c.BoostOf(shape) == 0 && c.World.Level.Shapes[shape].Kind != level.Zone {
		return nil, claim.Reject(claim.Gate, start.Bounds(), "no segment leaves node %d, or %q is not a power-up, key or zone", g.Node, g.Needs)
	}
	if g.Retry {
		if err := retry(c, g.Needs, route, index); err != nil {
			return nil, claim.InSegment(index, err)
		}
	}
	// To grant the route's other boosts from the start only makes the claim harder, and saves sweeping again for each.
	gated := &route.Segments[index]
	asked.Shape, asked.Granted, asked.Segments, asked.Listed = shape, route.Gone[index], route.Segments[:index+1], g.Closed
	closure, err := sweep.In(c.Setting).SweepToGate(&asked)
	if err != nil {
		return nil, err
	}
	if closure.MayWin() || closure.MayPass(gated) {
		return nil, claim.InSegment(index, claim.Reject(claim.Gate, physics.FixedRect(gated.Exit.Rect), "a player may be able to get past, or win, without %q", g.Needs))
	}
	return closure, nil
}

// retry checks that the segment which takes a shape can be walked back to from the entry of a later one.
func retry(c *witness.Checker, id string, route *witness.Route, gated int) error {
	entry := physics.FixedRect(route.Segments[gated].Entry.Rect)
	taker := slices.IndexFunc(route.Segments[:gated+1], func(s cert.Segment) bool { return slices.Contains(s.Takes, id) })
	if taker < 0 || route.Segments[taker].Approach == (level.Rect{}) {
		return claim.Reject(claim.Gate, entry, "no segment with an approach takes %q", id)
	}
	// The player has all that the route has by then but what that segment takes, and so may have opened more doors.
	s := &route.Segments[taker]
	gone := route.Gone[taker]
	for _, boost := range c.Root.Boosts {
		if route.Gone[gated].Has(boost.Shape) && !slices.Contains(s.Takes, c.Root.Level.Shapes[boost.Shape].ID) {
			gone = gone.With([]int{boost.Shape})
		}
	}
	c.Enter(gone)
	d, err := c.DoorwayOf(s)
	if err == nil {
		err = c.CheckApproach(s, &d, gone)
	}
	if err != nil {
		return err
	}
	var standing []physics.Box
	for _, span := range c.World.GroundIn(nil, entry) {
		standing = append(standing, setting.Standing(c.World, span))
	}
	outside, err := c.NotIn(&d, standing)
	if err == nil && (len(standing) == 0 || len(outside) > 0) {
		return claim.Reject(claim.Gate, entry, "a player here cannot walk back to %q", id)
	}
	return err
}
