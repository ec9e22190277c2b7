package check

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Scribe writes figures into a draft segment just before the checker compares
// them, which spares whoever drafted it a second run. It need not be trusted.
type Scribe interface {
	Figures(index int, f *Figures)
	Headroom(index int, room int64)
}

// A Route is what the checker learns from a chain of segments that holds.
type Route struct {
	// Ticks is the longest that any run takes, or 0 if one may need an approach, which has no bound.
	Ticks int
	// Wounds is the most health that a run is ever without.
	Wounds int64
	// Steepest is the steepest slope that a run stands on.
	Steepest int64
	// Headroom says that every segment claims it.
	Headroom bool

	segments []cert.Segment
	nodes    []node
}

// A node is a place where a segment begins, and what is known on arriving there.
type node struct {
	reached bool
	gone    Taken
	Counters
	doorway *doorway
}

// A chain is the checker's state while it follows a list of segments.
type chain struct {
	*Checker
	Route
	// index finds a segment by its From, and shapes a target or item by its id.
	index  map[int]int
	shapes map[string]int
	scribe Scribe
}

// Route checks that the segments lead from the start to the goal. The scribe may be nil.
//
// The argument is an induction down the list. The start is in the first
// segment's doorway. Every run of a segment wins or ends in the doorway of a
// later one, and the list ends.
func (c *Checker) Route(segments []cert.Segment, scribe Scribe) (Route, error) {
	start := c.w.Start.Box().Bounds()
	if len(segments) == 0 {
		return Route{}, reject(ClaimChain, start, "there are no segments")
	}
	ch := chain{Checker: c, Route: Route{Headroom: true, segments: segments, nodes: make([]node, len(segments))}, scribe: scribe}
	ch.index, ch.shapes = make(map[int]int, len(segments)), Takeable(c.w.Level)
	for i := range segments {
		if _, twice := ch.index[segments[i].From]; twice {
			return Route{}, inSegment(i, reject(ClaimChain, start, "two segments leave node %d", segments[i].From))
		}
		ch.index[segments[i].From] = i
	}
	settled, err := c.Settle()
	if err == nil {
		ch.Wounds = c.run.Wounds
		err = ch.handOver(settled, []int{0}, node{Counters: c.Before}, "the start is not in its entry")
	}
	if err != nil {
		return Route{}, inSegment(0, err)
	}
	bounded := true
	for i := range segments {
		if err := ch.follow(i); err != nil {
			return Route{}, inSegment(i, err)
		}
		bounded = bounded && ch.nodes[i].Ticks < Forever
	}
	if !bounded {
		ch.Ticks = 0
	}
	return ch.Route, nil
}

// Takeable returns the index of each target and item, by its id.
func Takeable(l *level.Level) map[string]int {
	shapes := map[string]int{}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Target || s.Kind == level.Item {
			shapes[s.ID] = i
		}
	}
	return shapes
}

// takesOf returns the shapes that a segment claims to take.
func takesOf(s *cert.Segment, shapes map[string]int, gone Taken) (takes []int, err error) {
	for _, id := range s.Takes {
		shape, ok := shapes[id]
		if !ok || gone.Has(shape) || slices.Contains(takes, shape) {
			return nil, reject(ClaimReach, physics.FixedRect(s.Entry.Rect), "there is no target or item %q left to take", id)
		}
		takes = append(takes, shape)
	}
	return takes, nil
}

func inSegment(index int, err error) error {
	if r := (*Rejection)(nil); errors.As(err, &r) {
		r.Segment = index
	}
	return err
}

func (ch *chain) follow(index int) error {
	s, here := &ch.segments[index], &ch.nodes[index]
	entry := physics.FixedRect(s.Entry.Rect)
	if !here.reached {
		return reject(ClaimChain, entry, "no segment leads to it")
	}
	takes, err := takesOf(s, ch.shapes, here.gone)
	if err != nil {
		return err
	}
	var next []int
	for _, to := range s.To {
		i, ok := ch.index[to]
		if !ok || i <= index || ch.segments[i].Rank >= s.Rank {
			return reject(ClaimChain, physics.FixedRect(s.Exit.Rect), "no later segment of lower rank leaves node %d", to)
		}
		next = append(next, i)
	}
	ch.Before = here.Counters
	if err := ch.approachIsSafe(s, here.doorway, here.gone); err != nil {
		return err
	}
	ch.Steepest = max(ch.Steepest, ch.run.Steepest)
	figures, ends, err := ch.Play(s, here.gone, takes)
	if err != nil {
		return err
	}
	if ch.scribe != nil {
		ch.scribe.Figures(index, &figures)
	}
	if err := ch.compare(s, &figures, ends); err != nil {
		return err
	}
	after := node{gone: here.gone.With(takes), Counters: figures.After}
	ch.Ticks, ch.Steepest, ch.Wounds = max(ch.Ticks, int(here.Ticks)+figures.Ticks), max(ch.Steepest, figures.Steepest), max(ch.Wounds, figures.Wounds)
	fault := "a run ends outside the entry of every segment that may follow"
	if len(next) == 0 {
		fault = "a run ends without winning"
	}
	if err := ch.handOver(ends, next, after, fault); err != nil {
		return err
	}
	return ch.headroom(index, figures.Tube)
}

// handOver checks that every state is in the doorway of one of the next segments.
func (ch *chain) handOver(states []physics.Box, next []int, after node, fault string) error {
	ch.Enter(after.gone)
	for _, i := range next {
		to := &ch.nodes[i]
		if !to.reached {
			d, err := ch.doorwayOf(&ch.segments[i])
			if err != nil {
				return err
			}
			*to = node{reached: true, gone: after.gone, doorway: &d}
		}
		if !slices.Equal(to.gone, after.gone) {
			return reject(ClaimChain, physics.FixedRect(ch.segments[i].Entry.Rect), "two ways to node %d take different things", ch.segments[i].From)
		}
		to.Counters = to.join(to.doorway.entering(states, after.Counters))
		ch.Work -= len(states) * len(to.doorway.spans) / 16
		states = to.doorway.allOutside(states)
	}
	if len(states) > 0 {
		return reject(ClaimChain, states[0].Bounds(), "%s", fault)
	}
	return nil
}

// headroom checks a segment's claim, for the ground along its runs and its approach.
func (ch *chain) headroom(index int, covered physics.Rect) error {
	s := &ch.segments[index]
	if s.Safety.Headroom == nil {
		ch.Route.Headroom = false
		return nil
	}
	// Headroom is measured only from ground inside the level.
	if covered.Y1 >= physics.Fixed(ch.w.Level.Height) {
		return reject(ClaimHeadroom, covered, "a run is above the level's height")
	}
	if s.Approach != (level.Rect{}) {
		covered = covered.Union(physics.FixedRect(s.Approach))
	}
	// The ground behind the start and past the goal belongs to the segments there.
	if index == 0 {
		covered.X0 = min(covered.X0, 0)
	}
	if len(s.To) == 0 {
		covered.X1 = max(covered.X1, physics.Fixed(ch.w.Level.Width))
	}
	room, place, err := ch.Checker.Headroom(covered.X0, covered.X1)
	if err != nil {
		return err
	}
	if ch.scribe != nil {
		ch.scribe.Headroom(index, room)
	}
	if claimed := s.Safety.Headroom; claimed == nil {
		ch.Route.Headroom = false
	} else if room < max(physics.Fixed(*claimed), 0) {
		return reject(ClaimHeadroom, place, "a jump from here has %.2f px of headroom, not %g", physics.Pixels(room), max(*claimed, 0))
	}
	return nil
}

// Assumptions checks that a certificate asks enough of an engine for its route.
func (c *Checker) Assumptions(a *cert.Assumptions, route Route) error {
	start := c.w.Start.Box().Bounds()
	switch snap := FloorSnap(c.root, route); {
	case int64(a.TickRate) != c.w.Body.TickRate:
		return reject(ClaimAssumptions, start, "tick_rate is %d, but the player's is %d", a.TickRate, c.w.Body.TickRate)
	case physics.Fixed(a.FloorSnap) < snap:
		return reject(ClaimAssumptions, start, "the route needs a floor_snap of %.2f px, not %g", physics.Pixels(snap), a.FloorSnap)
	case physics.SlopeOf(min(max(a.FloorAngle, 0), 89)) < route.Steepest:
		return reject(ClaimAssumptions, start, "the route stands on ground steeper than a floor_angle of %g", a.FloorAngle)
	}
	return nil
}

// FloorSnap returns how far the steepest ground of a route drops under one tick's run.
func FloorSnap(w *physics.World, route Route) int64 {
	b, _ := w.Fastest()
	return b.Run * route.Steepest / physics.Fine
}

// Figures checks a certificate's claims about the time and health of its route.
func (c *Checker) Figures(claims *cert.Certificate, route Route) error {
	start := c.root.Start.Box().Bounds()
	switch least := c.root.Health - route.Wounds; {
	case claims.Par != 0 && route.Ticks == 0:
		return reject(ClaimTime, start, "a run may need an approach, so there is no par time")
	case claims.Par != 0 && claims.Par < route.Ticks:
		return reject(ClaimTime, start, "a run may take %d ticks, not the par of %d", route.Ticks, claims.Par)
	case int64(claims.Health) > least:
		return reject(ClaimHealth, start, "a run may be left with %d health, not %d", least, claims.Health)
	}
	return nil
}

// Trace checks that one exact run wins, and returns its length in ticks.
func (c *Checker) Trace(phases []cert.Phase) (int, error) {
	s, progress, ticks := c.w.Start, c.w.Begin(), 0
	if len(c.w.Roamers) > 0 {
		return 0, reject(ClaimReach, s.Box().Bounds(), "one run says nothing of what else an adversary may do")
	}
	for _, phase := range phases {
		if phase.Until != cert.Ticks {
			return 0, reject(ClaimReach, s.Box().Bounds(), "a trace has the guard %q, and may only count ticks", phase.Until)
		}
		for n := int64(0); n == 0 || n*physics.Pixel < physics.Fixed(phase.At); n++ {
			if err := c.spend(1, s.Box().Bounds()); err != nil {
				return 0, err
			}
			ticks++
			w, x := c.worldAt(progress.Stage), s.X
			outcome, contact := w.Step(&s, physics.ParseButtons(phase.Hold), &progress)
			// Step has looked at everything along its move.
			for _, zones := range [...]physics.Zones{w.Hazards, w.Targets, w.Items, w.Ladders, w.Goals, w.Fields, w.Platforms, w.Fills} {
				c.near(zones, min(x, s.X)-w.Body.HalfWidth, max(x, s.X)+w.Body.HalfWidth)
			}
			if contact&physics.Shoved != 0 {
				return 0, reject(ClaimReach, s.Box().Bounds(), "the trace meets a moving solid from the side or from below")
			}
			if contact&physics.Trespassed != 0 {
				return 0, reject(ClaimReach, s.Box().Bounds(), "the trace touches something that is not modelled")
			}
			switch outcome {
			case physics.Won:
				return ticks, nil
			case physics.Died:
				return 0, reject(ClaimReach, s.Box().Bounds(), "the trace dies on tick %d", ticks)
			case physics.Playing:
			}
		}
	}
	return 0, reject(ClaimReach, s.Box().Bounds(), "the trace ends without winning")
}
