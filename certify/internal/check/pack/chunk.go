// Package pack checks that the chunks of an endless level can follow one another in any order.
package pack

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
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
func Chunk(chunk *setting.Setting, segments []cert.Segment, apron *level.Level, join *cert.Footing) error {
	width := physics.Fixed(apron.Width)
	end := physics.Fixed(chunk.World.Level.Width)
	place := physics.FixedRect(join.Rect)
	if err := leavesNoTrace(chunk, place); err != nil {
		return err
	}
	if err := hasAprons(chunk, apron, place); err != nil {
		return err
	}
	// The headroom claim keeps every take-off under the level's height.
	b, _ := chunk.World.Fastest()
	depth := physics.Fixed(apron.Height) - b.Height - place.Y0
	// A zone's speed lasts until it has been steered away, and a flight may begin on any tick of that.
	gentlest := min(b.Acceleration, b.AirAcceleration, b.Braking, b.AirBraking)
	coasting := (b.Run - chunk.World.Body.Run + gentlest - 1) / gentlest * b.Run
	steepest := max(setting.Steepest(chunk.World), setting.Steepest(chunk.World.At(chunk.World.AllBoosts())))
	need := coasting + longestFlight(&b, steepest, depth) + chunk.Margin
	if width < need {
		return claim.Reject(claim.Apron, place, "the apron is %g px wide, and the longest flight needs %.0f", apron.Width, physics.Pixels(need+physics.Pixel-1))
	}
	if len(segments) < 3 {
		return claim.Reject(claim.Join, place, "a chunk needs a segment before its first join, one after its last, and one between")
	}
	first := &segments[1]
	last := &segments[len(segments)-1]
	mode := func(f *cert.Footing) physics.Mode { return witness.Carried(&b, f) }
	entry := physics.FixedRect(first.Entry.Rect)
	exit := physics.FixedRect(last.Entry.Rect)
	winsOrApproaches := func(s cert.Segment) bool { return len(s.To) == 0 || s.Approach != level.Rect{} }
	switch {
	case !entry.Contains(place) || mode(&first.Entry) != mode(join) || len(segments[0].Takes) > 0:
		return claim.InSegment(1, claim.Reject(claim.Join, entry, "the chunk cannot be entered in every state of the join"))
	case !place.Moved(physics.Vec{X: end - width}).Contains(exit) || mode(&last.Entry) != mode(join) || last.Approach != level.Rect{}:
		return claim.InSegment(len(segments)-1, claim.Reject(claim.Join, exit, "the chunk may be left in a state outside the join"))
	case slices.ContainsFunc(segments[:len(segments)-1], winsOrApproaches):
		return claim.Reject(claim.Join, place, "only a chunk's last segment may end at the goal, and none may have an approach")
	}
	return nil
}

// KeepsFromEnds checks the rest of that argument: that the runs of all segments but the last keep away from the ends of the chunk.
func KeepsFromEnds(chunk *setting.Setting, route *witness.Route, apron *level.Level, join *cert.Footing) error {
	runs := physics.FixedRect(join.Rect)
	for _, tube := range route.Tubes[:len(route.Tubes)-1] {
		runs = runs.Union(tube)
	}
	// Engines hand the player on in the last quarter of the apron.
	quarter := physics.Fixed(apron.Width) / 4
	end := physics.Fixed(chunk.Root.Level.Width)
	b, carried := chunk.Root.Fastest()
	reach := b.HalfWidth + b.Run + carried.X + max(chunk.Margin, cert.ClearanceCap*physics.Pixel)
	if quarter < reach || runs.X0 < quarter || runs.X1 >= end-quarter {
		return claim.Reject(claim.Join, runs, "a run comes too near an end of the chunk")
	}
	return nil
}

// leavesNoTrace checks that no input changes the profile or a counter, and that nothing depends on the time played.
// Zones act only in themselves, and no segment knows the clock when it begins.
func leavesNoTrace(chunk *setting.Setting, place physics.Rect) error {
	l := chunk.World.Level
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
	if l.Health != nil || l.Fatigue != nil || chunk.World.TimeLimit != 0 {
		return claim.Reject(claim.Join, place, "health, fatigue and a time limit would leave a counter changed")
	}
	return nil
}

// longestFlight returns how far past the end of some ground, or of a target, any part of the body gets before it has fallen by a depth.
func longestFlight(b *physics.Body, steepest, depth int64) int64 {
	e := b.Envelope(max(b.FastestLaunch(steepest), b.Bounce), depth)
	if e.Heights[len(e.Heights)-1] > -depth {
		return level.MaxSize * physics.Pixel
	}
	// The table has one more entry than it has ticks, and a bounce may begin a tick past its target.
	return int64(len(e.Heights))*max(b.Run, b.Climb) + 2*b.HalfWidth
}
