package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// The claims of a pack.
const (
	ClaimApron    = "apron"
	ClaimJoin     = "join"
	ClaimDirector = "director"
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
func (c *Checker) Chunk(segments []cert.Segment, apron *level.Level, join *cert.Footing) error {
	width, end := physics.Fixed(apron.Width), physics.Fixed(c.w.Level.Width)
	place := physics.FixedRect(join.Rect)
	if err := c.leavesNoTrace(place); err != nil {
		return err
	}
	if err := c.hasAprons(apron, place); err != nil {
		return err
	}
	// The headroom claim keeps every take-off under the level's height.
	b, carried := c.w.Fastest()
	depth := physics.Fixed(apron.Height) - b.Height - place.Y0
	// A zone's speed lasts until it has been steered away, and a flight may begin on any tick of that.
	gentlest := min(b.Acceleration, b.AirAcceleration, b.Braking, b.AirBraking)
	coasting := (b.Run - c.w.Body.Run + gentlest - 1) / gentlest * b.Run
	if need := coasting + LongestFlight(&b, c.steepest(), depth) + c.margin; width < need {
		return reject(ClaimApron, place, "the apron is %g px wide, and the longest flight needs %.0f", apron.Width, physics.Pixels(need+physics.Pixel-1))
	}
	if len(segments) < 3 {
		return reject(ClaimJoin, place, "a chunk needs a segment before its first join, one after its last, and one between")
	}
	first, last := &segments[1], &segments[len(segments)-1]
	mode := func(f *cert.Footing) physics.Mode { return Carried(&b, f) }
	switch entry, exit := physics.FixedRect(first.Entry.Rect), physics.FixedRect(last.Entry.Rect); {
	case !entry.Contains(place) || mode(&first.Entry) != mode(join) || len(segments[0].Takes) > 0:
		return inSegment(1, reject(ClaimJoin, entry, "the chunk cannot be entered in every state of the join"))
	case !place.Moved(physics.Vec{X: end - width}).Contains(exit) || mode(&last.Entry) != mode(join) || last.Approach != level.Rect{}:
		return inSegment(len(segments)-1, reject(ClaimJoin, exit, "the chunk may be left in a state outside the join"))
	case slices.ContainsFunc(segments[:len(segments)-1], func(s cert.Segment) bool { return len(s.To) == 0 || s.Approach != level.Rect{} }):
		return reject(ClaimJoin, place, "only a chunk's last segment may end at the goal, and none may have an approach")
	}
	// Engines hand the player on in the last quarter of the apron.
	seen := tube{last: len(segments) - 1, bounds: place}
	if _, err := c.Route(segments, &seen); err != nil {
		return err
	}
	if width/4 < b.HalfWidth+b.Run+carried.X+max(c.margin, cert.ClearanceCap*physics.Pixel) || seen.bounds.X0 < width/4 || seen.bounds.X1 >= end-width/4 {
		return reject(ClaimJoin, seen.bounds, "a run comes too near an end of the chunk")
	}
	return nil
}

// A tube collects the bounds of the runs of all segments but the last.
type tube struct {
	last   int
	bounds physics.Rect
}

// Figures implements [Scribe].
func (t *tube) Figures(index int, f *Figures) {
	if index != t.last {
		t.bounds = t.bounds.Union(f.Tube)
	}
}

// Headroom implements [Scribe].
func (*tube) Headroom(int, int64) {}

// leavesNoTrace checks that no input changes the profile or a counter, and that nothing depends on the time played.
// Zones act only in themselves, and no segment knows the clock when it begins.
func (c *Checker) leavesNoTrace(place physics.Rect) error {
	l := c.w.Level
	for i := range l.Shapes {
		switch s := &l.Shapes[i]; {
		case s.Effect != nil && s.Kind != level.Zone:
			return reject(ClaimJoin, physics.FixedRect(s.Bounds()), "the power-up %q would leave the player changed", s.ID)
		case s.Roams != nil:
			return reject(ClaimJoin, physics.FixedRect(s.Bounds()), "where the adversary %q can be depends on the time played", s.ID)
		}
	}
	if len(l.Encounters) > 0 {
		return reject(ClaimJoin, place, "an encounter keeps counters of its own")
	}
	if l.Health != nil || l.Fatigue != nil || c.w.TimeLimit != 0 {
		return reject(ClaimJoin, place, "health, fatigue and a time limit would leave a counter changed")
	}
	return nil
}

// hasAprons checks that the level is the apron at both ends, with a floor all along at the join's height.
func (c *Checker) hasAprons(apron *level.Level, join physics.Rect) error {
	l := c.w.Level
	width, end := physics.Fixed(apron.Width), physics.Fixed(l.Width)
	if end < 2*width || physics.Fixed(l.Height) != physics.Fixed(apron.Height) || l.Edges != level.DefaultEdges() {
		return reject(ClaimApron, join, "a chunk must be as high as the apron and twice as wide, with walls at the sides, an open top and death below")
	}
	floored, own := false, slices.Clone(l.Shapes)
	for i := range apron.Shapes {
		s := &apron.Shapes[i]
		bounds := physics.FixedRect(s.Bounds())
		if s.Kind != level.Solid || s.Motion != nil || bounds.X0 < 0 || bounds.X1 > width {
			return reject(ClaimApron, bounds, "the apron's %q is not a still solid between its ends", s.ID)
		}
		floored = floored || spans(s, physics.Vec{Y: join.Y0}, physics.Vec{X: width, Y: join.Y0})
		for _, dx := range [...]int64{0, end - width} {
			at := slices.IndexFunc(own, func(t level.Shape) bool { return isCopy(&t, s, dx) })
			if err := c.spend(len(own), bounds); err != nil {
				return err
			}
			if at < 0 {
				return reject(ClaimApron, bounds.Moved(physics.Vec{X: dx}), "the chunk lacks the apron's %q", s.ID)
			}
			own = slices.Delete(own, at, at+1)
		}
	}
	if !floored || join.X0 > join.X1 || join.Y0 != join.Y1 || join.X1 >= width-width/4 {
		return reject(ClaimApron, join, "the join is not on a flat floor that spans the apron")
	}
	for i := range own {
		if track := physics.FixedRect(own[i].Track()); track.X0 < width || track.X1 > end-width {
			return reject(ClaimApron, track, "%q reaches into an apron", own[i].ID)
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

func (c *Checker) steepest() (slope int64) {
	for _, w := range [...]*physics.World{c.w, c.w.At(c.w.AllBoosts())} {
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
