package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Gate checks that without a shape no input passes a segment of a route or wins, and returns
// what can be reached. It is for the caller to hold the gate's list of ground to that.
func (c *Checker) Gate(g *cert.Gate, route *Route) (*Closure, error) {
	c.w, c.Work = c.root, c.Work-len(route.segments)/8
	start := c.root.Start.Box()
	index := slices.IndexFunc(route.segments, func(s cert.Segment) bool { return s.From == g.Node })
	shape := slices.IndexFunc(c.w.Level.Shapes, func(s level.Shape) bool { return s.ID == g.Needs })
	if index < 0 || shape < 0 || c.denialOf(shape).boosts == 0 && c.w.Level.Shapes[shape].Kind != level.Zone {
		return nil, reject(ClaimGate, start.Bounds(), "no segment leaves node %d, or %q is not a power-up, key or zone", g.Node, g.Needs)
	}
	if g.Retry {
		if err := c.retry(g.Needs, route, index); err != nil {
			return nil, inSegment(index, err)
		}
	}
	// To grant the route's other boosts from the start only makes the claim harder, and saves sweeping again for each.
	gated := &route.segments[index]
	closure, err := c.SweepWithout(shape, route.nodes[index].gone, nil)
	if err != nil {
		return nil, err
	}
	if closure.MayWin() || closure.MayPass(gated) {
		return nil, inSegment(index, reject(ClaimGate, physics.FixedRect(gated.Exit.Rect), "a player may be able to get past, or win, without %q", g.Needs))
	}
	return closure, nil
}

// MayPass reports whether the player might get to a segment's exit, and take all that it takes.
func (cl *Closure) MayPass(s *cert.Segment) bool {
	for i, shape := range cl.World.Level.Shapes {
		if !cl.Touched[i] && slices.Contains(s.Takes, shape.ID) {
			return false
		}
	}
	return cl.StandsIn(physics.FixedRect(s.Exit.Rect))
}

// retry checks that the segment which takes a shape can be walked back to from the entry of a later one.
func (c *Checker) retry(id string, route *Route, gated int) error {
	entry := physics.FixedRect(route.segments[gated].Entry.Rect)
	taker := slices.IndexFunc(route.segments[:gated+1], func(s cert.Segment) bool { return slices.Contains(s.Takes, id) })
	if taker < 0 || route.segments[taker].Approach == (level.Rect{}) {
		return reject(ClaimGate, entry, "no segment with an approach takes %q", id)
	}
	// The player has all that the route has by then but what that segment takes, and so may have opened more doors.
	s, gone := &route.segments[taker], route.nodes[taker].gone
	for _, boost := range c.root.Boosts {
		if route.nodes[gated].gone.Has(boost.Shape) && !slices.Contains(s.Takes, c.root.Level.Shapes[boost.Shape].ID) {
			gone = gone.With([]int{boost.Shape})
		}
	}
	c.Enter(gone)
	d, err := c.doorwayOf(s)
	if err == nil {
		err = c.approachIsSafe(s, &d, gone)
	}
	if err != nil {
		return err
	}
	var standing []physics.Box
	for _, span := range c.w.GroundIn(nil, entry) {
		standing = append(standing, physics.Box{Area: c.w.On(span), Mode: c.w.Body.Standing(span.Piece, 0)})
	}
	outside, err := c.notIn(&d, standing)
	if err == nil && (len(standing) == 0 || len(outside) > 0) {
		return reject(ClaimGate, entry, "a player here cannot walk back to %q", id)
	}
	return err
}
