package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Route is what is known of a chain of segments that holds.
type Route struct {
	RouteFigures
	Segments []cert.Segment
	// Gone holds, for each segment, the shapes that have been taken when it begins.
	Gone []setting.Taken
	// Tubes bounds the runs of each segment.
	Tubes []physics.Rect
}

// RouteFigures are what the checker measures of a whole route.
type RouteFigures struct {
	// Ticks is the longest that any run takes, or 0 if one may need an approach, which has no bound.
	Ticks int
	// Wounds is the most health that a run is ever without.
	Wounds int64
	// Steepest is the steepest slope that a run stands on, and FloorSnap how far that drops under one tick's run.
	Steepest, FloorSnap int64
}

// A node is a place where a segment begins, and what is known on arriving there.
type node struct {
	gone     setting.Taken
	counters Counters
	// doorway is nil until a run may get there.
	doorway *Doorway
}

// A Chain checks that segments lead from the start to the goal. Each in turn
// must be given to [Chain.Play] and then to [Chain.HandOver].
//
// The argument is an induction down the list. The start is in the first
// segment's doorway. Every run of a segment wins or ends in the doorway of a
// later one, and the list ends.
type Chain struct {
	checker *Checker
	route   Route
	nodes   []node
	// index finds a segment by its From, and shapes a target or item by its id.
	index  map[int]int
	shapes map[string]int
	// played is the segment that waits to be handed over.
	played played
}

// played is what came of playing one segment of a chain.
type played struct {
	figures Figures
	ends    []physics.Box
	// takes holds shapes, and next the indexes of the segments that may follow.
	takes, next []int
}

// Chain checks that the start is in the doorway of the first of some segments.
func (c *Checker) Chain(segments []cert.Segment) (*Chain, error) {
	start := c.World.Start.Box().Bounds()
	if len(segments) == 0 {
		return nil, claim.Reject(claim.Chain, start, "there are no segments")
	}
	ch := &Chain{
		checker: c,
		route:   Route{Segments: segments},
		nodes:   make([]node, len(segments)),
		index:   make(map[int]int, len(segments)),
		shapes:  setting.Takeable(c.World.Level),
	}
	for i := range segments {
		from := segments[i].From
		if _, twice := ch.index[from]; twice {
			return nil, claim.InSegment(i, claim.Reject(claim.Chain, start, "two segments leave node %d", from))
		}
		ch.index[from] = i
	}
	settled, err := c.Settle()
	if err != nil {
		return nil, claim.InSegment(0, err)
	}
	ch.route.Wounds = c.run.Wounds
	if err := ch.enter(settled, []int{0}, node{counters: c.Before}, "the start is not in its entry"); err != nil {
		return nil, claim.InSegment(0, err)
	}
	return ch, nil
}

// Reached reports whether the entry of a segment has been counted on.
func (ch *Chain) Reached(index int) bool { return ch.nodes[index].doorway != nil }

// Play plays a segment from all of its doorway, and returns what it measured.
func (ch *Chain) Play(index int) (Figures, error) {
	c := ch.checker
	s := &ch.route.Segments[index]
	here := &ch.nodes[index]
	if !ch.Reached(index) {
		return Figures{}, claim.Reject(claim.Chain, physics.FixedRect(s.Entry.Rect), "no segment leads to it")
	}
	takes, err := TakesOf(s, ch.shapes, here.gone)
	if err != nil {
		return Figures{}, err
	}
	var next []int
	for _, to := range s.To {
		i, ok := ch.index[to]
		if !ok || i <= index || ch.route.Segments[i].Rank >= s.Rank {
			return Figures{}, claim.Reject(claim.Chain, physics.FixedRect(s.Exit.Rect), "no later segment of lower rank leaves node %d", to)
		}
		next = append(next, i)
	}
	c.Before = here.counters
	if err := c.CheckApproach(s, here.doorway, here.gone); err != nil {
		return Figures{}, err
	}
	ch.route.Steepest = max(ch.route.Steepest, c.run.Steepest)
	figures, ends, err := c.Play(s, here.gone, takes)
	ch.played = played{figures: figures, ends: ends, takes: takes, next: next}
	return figures, err
}

// HandOver holds the segment that was just played to its claims, and checks that its runs win or can go on.
func (ch *Chain) HandOver(index int) error {
	r := &ch.route
	here := &ch.nodes[index]
	p := &ch.played
	if err := ch.checker.Compare(&r.Segments[index], &p.figures, p.ends); err != nil {
		return err
	}
	r.Ticks = max(r.Ticks, int(here.counters.Ticks)+p.figures.Ticks)
	r.Steepest = max(r.Steepest, p.figures.Steepest)
	r.Wounds = max(r.Wounds, p.figures.Wounds)
	r.Gone = append(r.Gone, here.gone)
	r.Tubes = append(r.Tubes, p.figures.Tube)
	fault := "a run ends outside the entry of every segment that may follow"
	if len(p.next) == 0 {
		fault = "a run ends without winning"
	}
	return ch.enter(p.ends, p.next, node{gone: here.gone.With(p.takes), counters: p.figures.After}, fault)
}

// enter checks that every state is in the doorway of one of the next segments.
func (ch *Chain) enter(states []physics.Box, next []int, after node, fault string) error {
	c := ch.checker
	c.Enter(after.gone)
	for _, i := range next {
		s, to := &ch.route.Segments[i], &ch.nodes[i]
		if !ch.Reached(i) {
			d, err := c.DoorwayOf(s)
			if err != nil {
				return err
			}
			*to = node{gone: after.gone, doorway: &d}
		}
		if !slices.Equal(to.gone, after.gone) {
			return claim.Reject(claim.Chain, physics.FixedRect(s.Entry.Rect), "two ways to node %d take different things", s.From)
		}
		to.counters = to.counters.join(to.doorway.entering(states, after.counters))
		c.Work.Pay(work.Comparison, len(states)*len(to.doorway.Spans))
		states = to.doorway.allOutside(states)
	}
	if len(states) > 0 {
		return claim.Reject(claim.Chain, states[0].Bounds(), "%s", fault)
	}
	return nil
}

// Route returns what is known once every segment has been handed over.
func (ch *Chain) Route() Route {
	route := ch.route
	if slices.ContainsFunc(ch.nodes, func(n node) bool { return n.counters.Ticks >= Forever }) {
		route.Ticks = 0
	}
	fastest, _ := ch.checker.Root.Fastest()
	route.FloorSnap = fastest.Run * route.Steepest / physics.Fine
	return route
}
