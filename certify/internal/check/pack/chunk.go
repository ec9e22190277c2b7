// Package pack checks that the chunks of an endless level can follow one another in any order.
package pack

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Chunk checks that a level whose route holds, with headroom, can follow and be followed by any other that passes.
//
//	|<- apron ->|<------ its own things ------>|<- apron ->|
//	   start join                                 join goal
//	                                           |<- apron ->|<- the next chunk's things
//
// Its neighbours add nothing between its two ends, and its route keeps away from those, so
// the route is the same among them as alone. Less its first and last segments, it leads
// from the join to the join. A flight from outside an apron cannot cross it, so every
// flight lies in one chunk, whose headroom claim covers it.
func Chunk(c *setting.Setting, segments []cert.Segment, apron *level.Level, join *cert.Footing) error {
	width, end := physics.Fixed(apron.Width), physics.Fixed(c.World.Level.Width)
	place := physics.FixedRect(join.Rect)
	if err := leavesNoTrace(c, place); err != nil {
		return err
	}
	if err := hasAprons(c, apron, place); err != nil {
		return err
	}
	// The headroom claim keeps every take-off under the level's height.
	b, _ := c.World.Fastest()
	depth := physics.Fixed(apron.Height) - b.Height - place.Y0
	// A zone's speed lasts until it has been steered away, and a flight may begin on any tick of that.
	gentlest := min(b.Acceleration, b.AirAcceleration, b.Braking, b.AirBraking)
	coasting := (b.Run - c.World.Body.Run + gentlest - 1) / gentlest * b.Run
	if need := coasting + LongestFlight(&b, steepest(c), depth) + c.Margin; width < need {
		return claim.Reject(claim.Apron, place, "the apron is %g px wide, and the longest flight needs %.0f", apron.Width, physics.Pixels(need+physics.Pixel-1))
	}
	if len(segments) < 3 {
		return claim.Reject(claim.Join, place, "a chunk needs a segment before its first join, one after its last, and one between")
	}
	first, last := &segments[1], &segments[len(segments)-1]
	mode := func(f *cert.Footing) physics.Mode { return witness.Carried(&b, f) }
	switch entry, exit := physics.FixedRect(first.Entry.Rect), physics.FixedRect(last.Entry.Rect); {
	case !entry.Contains(place) || mode(&first.Entry) != mode(join) || len(segments[0].Takes) > 0:
		return claim.InSegment(1, claim.Reject(claim.Join, entry, "the chunk cannot be entered in every state of the join"))
	case !place.Moved(physics.Vec{X: end - width}).Contains(exit) || mode(&last.Entry) != mode(join) || last.Approach != level.Rect{}:
		return claim.InSegment(len(segments)-1, claim.Reject(claim.Join, exit, "the chunk may be left in a state outside the join"))
	case slices.ContainsFunc(segments[:len(segments)-1], func(s cert.Segment) bool { return len(s.To) == 0 || s.Approach != level.Rect{} }):
		return claim.Reject(claim.Join, place, "only a chunk's last segment may end at the goal, and none may have an approach")
	}
	return nil
}

// KeepsFromEnds checks the rest of that argument: that the runs of all segments but the last keep away from the ends of the chunk.
func KeepsFromEnds(c *setting.Setting, route *witness.Route, apron *level.Level, join *cert.Footing) error {
	runs := physics.FixedRect(join.Rect)
	for _, tube := range route.Tubes[:len(route.Tubes)-1] {
		runs = runs.Union(tube)
	}
	// Engines hand the player on in the last quarter of the apron.
	quarter, end := physics.Fixed(apron.Width)/4, physics.Fixed(c.Root.Level.Width)
	b, carried := c.Root.Fastest()
	reach := b.HalfWidth + b.Run + carried.X + max(c.Margin, cert.ClearanceCap*physics.Pixel)
	if quarter < reach || runs.X0 < quarter || runs.X1 >= end-quarter {
		return claim.Reject(claim.Join, runs, "a run comes too near an end of the chunk")
	}
	return nil
}

// leavesNoTrace checks that no input changes the profile or a counter, and that nothing depends on the time played.
// Zones act only in themselves, and no segment knows the clock when it begins.
func leavesNoTrace(c *setting.Setting, place physics.Rect) error {
	l := c.World.Level
	for i := range l.Shapes {
		switch s := &l.Shapes[i]; {
		case s.Effect != nil && s.Kind != level.Zone:
			return claim.Reject(claim.Join, physics.FixedRect(s.Bounds()), "the power-up %q would leave the player changed", s.ID)
		case s.Roams != nil:
			return claim.Reject(claim.Join, physics.FixedRect(s.Bounds()), "where the adversary %q can be depends on the time played", s.ID)
		}
	}
	if len(l.Encounters) > 0 {
		return claim.Reject(claim.Join, place, "an encounter keeps counters of its own")
	}
	if l.Health != nil || l.Fatigue != nil || c.World.TimeLimit != 0 {
		return claim.Reject(claim.Join, place, "health, fatigue and a time limit would leave a counter changed")
	}
	return nil
}

// hasAprons checks that the level is the apron at both ends, with a floor all along at the join's height.
func hasAprons(c *setting.Setting, apron *level.Level, join physics.Rect) error {
	l := c.World.Level
	width, end := physics.Fixed(apron.Width), physics.Fixed(l.Width)
	if end < 2*width || physics.Fixed(l.Height) != physics.Fixed(apron.Height) || l.Edges != level.DefaultEdges() {
		return claim.Reject(claim.Apron, join, "a chunk must be as high as the apron and twice as wide, with walls at the sides, an open top and death below")
	}
	floored, own := false, slices.Clone(l.Shapes)
	for i := range apron.Shapes {
		s := &apron.Shapes[i]
		bounds := physics.FixedRect(s.Bounds())
		if s.Kind != level.Solid || s.Motion != nil || bounds.X0 < 0 || bounds.X1 > width {
			return claim.Reject(claim.Apron, bounds, "the apron's %q is not a still solid between its ends", s.ID)
		}
		floored = floored || spans(s, physics.Vec{Y: join.Y0}, physics.Vec{X: width, Y: join.Y0})
		for _, dx := range [...]int64{0, end - width} {
			at := slices.IndexFunc(own, func(t level.Shape) bool { return isCopy(&t, s, dx) })
			if err := c.Work.Spend(work.Step, len(own), bounds); err != nil {
				return err
			}
			if at < 0 {
				return claim.Reject(claim.Apron, bounds.Moved(physics.Vec{X: dx}), "the chunk lacks the apron's %q", s.ID)
			}
			own = slices.Delete(own, at, at+1)
		}
	}
	if !floored || join.X0 > join.X1 || join.Y0 != join.Y1 || join.X1 >= width-width/4 {
		return claim.Reject(claim.Apron, join, "the join is not on a flat floor that spans the apron")
	}
	for i := range own {
		if track := physics.FixedRect(own[i].Track()); track.X0 < width || track.X1 > end-width {
			return claim.Reject(claim.Apron, track, "%q reaches into an apron", own[i].ID)
		}
	}
	return nil
}

// spans reports whether a shape has a side between two points.
func spans(s *level.Shape, a, b physics.Vec) bool {
	for i, p := range s.Points {
		if from, to := moved(p, 0), moved(s.Points[(i+1)%len(s.Points)], 0); from == a && to == b || from == b && to == a {
			return true
		}
	}
	return false
}

func isCopy(s, of *level.Shape, dx int64) bool {
	return s.Kind == of.Kind && s.Ceiling == of.Ceiling && s.Motion == nil &&
		slices.EqualFunc(s.Points, of.Points, func(p, q level.Point) bool { return moved(p, 0) == moved(q, dx) })
}

func moved(p level.Point, dx int64) physics.Vec {
	return physics.Vec{X: physics.Fixed(p.X) + dx, Y: physics.Fixed(p.Y)}
}

func steepest(c *setting.Setting) (slope int64) {
	for _, w := range [...]*physics.World{c.World, c.World.At(c.World.AllBoosts())} {
		for i := range w.Pieces {
			slope = max(slope, physics.Abs(w.Pieces[i].Slope))
		}
	}
	return slope
}

// LongestFlight returns how far past the end of some ground, or of a target, any part of the body gets before it has fallen by a depth.
func LongestFlight(b *physics.Body, steepest, depth int64) int64 {
	e := b.Envelope(max(b.FastestLaunch(steepest), b.Bounce), depth)
	if e.Heights[len(e.Heights)-1] > -depth {
		return level.MaxSize * physics.Pixel
	}
	// The table has one more entry than it has ticks, and a bounce may begin a tick past its target.
	return int64(len(e.Heights))*max(b.Run, b.Climb) + 2*b.HalfWidth
}
