package certify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// The efforts of a survey, which has to go everywhere: a few tries at each aim, and then more at what is left.
var (
	brisk   = prove.Effort{Tries: 10, Work: 4_000_000}
	dogged  = prove.Effort{Tries: 240, Work: 8_000_000}
	patient = prove.Effort{Tries: 90, Work: 4_000_000}
)

// survey looks past the route: at softlocks, and at the things that can be taken.
func (s *session) survey() {
	c := s.Certificate
	// In a level that cannot be won, every place is as bad as a softlock.
	softlocks := s.asked.Softlocks && (c.Verdict == cert.Proven || c.Verdict == cert.Tight)
	items := s.asked.Items && len(s.w.Items)+len(s.w.Targets) > 0
	explores := len(s.w.Goals) == 0
	if (softlocks || items) && !s.sweep() {
		s.find(Undecided, s.w.Level.Start, "softlocks and items are undecided: the level is too large to sweep within the budget")
	}
	if s.closure == nil || !softlocks && !items && len(c.Segments)+len(c.Trace) > 0 {
		return
	}
	c.Closed = listed(s.closure)

	var tour *prove.Tour
	toured := func() *prove.Tour {
		if tour == nil {
			tour = prove.New(s.ctx, s.w, 0, 0, check.Visiting).Tour(s.closure, items)
			tour.Run(s.scaled(brisk))
			tour.Run(s.scaled(patient))
			s.reached(tour.Reached())
		}
		return tour
	}
	var traps []int
	if softlocks {
		traps = s.findSoftlocks(toured)
	}
	if items || explores {
		toured()
	}
	if tour != nil {
		var nodes []int
		c.Ways, nodes = tour.Ways(traps)
		for i, node := range nodes {
			c.Softlocks[i].Node = node
			s.reportSoftlock(&c.Softlocks[i])
		}
	}
	if items {
		s.reportThings(tour)
	}
	if explores && len(s.Reached) > 0 {
		s.Findings[0].Message += "; " + s.extent(tour)
	}
}

// extent says how much of a level with no goal a player was proven to get to.
func (s *session) extent(tour *prove.Tour) string {
	left, right, top := s.Reached[0], s.Reached[0], s.Reached[0]
	for _, r := range s.Reached {
		left, right, top = pick(r.X0 < left.X0, r, left), pick(r.X1 > right.X1, r, right), pick(r.Y1 > top.Y1, r, top)
	}
	text := fmt.Sprintf("a player can get from %s to %s, and up to %s",
		s.at(level.Point{X: left.X0, Y: left.Y0}), s.at(level.Point{X: right.X1, Y: right.Y0}), s.at(level.Point{X: (top.X0 + top.X1) / 2, Y: top.Y1}))
	things, taken := check.Takeable(s.w.Level), 0
	for _, shape := range things {
		taken += pick(tour.Takes(shape), 1, 0)
	}
	if s.asked.Items && len(things) > 0 {
		text += fmt.Sprintf(", and can take %d of the %d items and targets", taken, len(things))
	}
	return text
}

// findSoftlocks adds the escapes to the certificate, or else the softlocks. It returns the tour's way to each.
func (s *session) findSoftlocks(toured func() *prove.Tour) (ways []int) {
	c := s.Certificate
	var route *cert.Segment
	if len(c.Segments) > 0 {
		route = &c.Segments[0]
	}
	exodus := prove.New(s.ctx, s.w, 0, 0, check.Escaping).Exodus(s.closure, route)
	exodus.Run(s.scaled(brisk))
	sweeper, trapped := check.New(s.ctx, s.w, 0, physics.Fixed(c.Margin)), map[int32]int{}
	var traps []*check.Closure
	for _, span := range exodus.Stuck() {
		if _, known := trapped[span.Piece]; known {
			continue
		}
		way, at, reachable := toured().Stands(span.Piece)
		if !reachable {
			continue
		}
		trap, err := sweeper.Sweep([]physics.Box{at}, mayEnd)
		if err != nil || mayEnd(trap) || trap.MayPlay() {
			continue
		}
		// A trap that leads into others is one softlock with them.
		for _, ground := range trap.Ground {
			if other, known := trapped[ground.Piece]; known && other < len(traps) && traps[other] != nil && !slices.ContainsFunc(traps[other].Ground, func(g physics.Span) bool { return !slices.Contains(trap.Ground, g) }) {
				traps[other] = nil
			}
			trapped[ground.Piece] = len(traps)
		}
		traps, ways = append(traps, trap), append(ways, way)
		exodus.GiveUp(trap)
	}
	kept := ways[:0]
	for i, trap := range traps {
		if trap != nil {
			kept, c.Softlocks = append(kept, ways[i]), append(c.Softlocks, cert.Softlock{Ground: listed(trap)})
		}
	}

	exodus.Run(s.scaled(dogged))
	before := len(s.Findings)
	for _, span := range exodus.Stuck() {
		at := middleOf(s.w.On(span).Bounds().Pixels())
		s.find(Undecided, at, "undecided whether a player can be stuck at %s: no way out was found, and no trap was proven", s.at(at))
	}
	for _, wedge := range s.closure.Wedges {
		s.find(Undecided, pointOf(wedge), "undecided whether a player can lodge between the steep slopes at %s", s.at(pointOf(wedge)))
	}
	if s.w.Wrap.Y != 0 {
		s.find(Undecided, s.w.Level.Start, "undecided whether a player can fall for ever, since the level wraps from top to bottom")
	}
	if len(kept) == 0 && len(s.Findings) == before {
		c.Escapes = exodus.Escapes()
	}
	return kept
}

// unlessHelped qualifies a claim that something unmodelled might undo.
func (s *session) unlessHelped() string {
	if names := helpers(s.w.Level); len(names) > 0 {
		return " without " + strings.Join(names, " or ")
	}
	return ""
}

func (s *session) reportSoftlock(softlock *cert.Softlock) {
	at, how := s.w.Level.Start, "from the start"
	var path []level.Point
	if softlock.Node > 0 {
		way := s.Certificate.Ways[softlock.Node-1]
		at, path = middleOf(way.Exit.Rect), s.pathOf(way)
		how = "by a " + pick(way.Kind == cert.Move, "drop", "jump") + " from " + s.at(middleOf(way.Entry.Rect))
	}
	s.find(Softlock, at, "softlock at %s: a player gets there %s, and can then neither win nor die%s", s.at(at), how, s.unlessHelped())
	s.Findings[len(s.Findings)-1].Path = path
}

// pathOf plays a segment once and returns the path of the feet.
func (s *session) pathOf(segment cert.Segment) (path []level.Point) {
	run := replay.New(s.w)
	run.Watch = func(r *replay.Run) { path = append(path, pointOf(physics.Vec{X: r.X, Y: r.Y})) }
	if run.StandAt(segment.Entry, physics.Fixed(segment.Entry.X0)) {
		run.Play(segment.Phases)
	}
	return path
}

func (s *session) reportThings(tour *prove.Tour) {
	c := s.Certificate
	for i := range s.w.Level.Shapes {
		shape := &s.w.Level.Shapes[i]
		if shape.Kind != level.Item && shape.Kind != level.Target || tour.Takes(i) ||
			slices.ContainsFunc(c.Segments, func(r cert.Segment) bool { return slices.Contains(r.Takes, shape.ID) }) {
			continue
		}
		at, name := middleOf(shape.Bounds()), fmt.Sprintf("%s (%s)", shape.Kind, pick(shape.Origin != "", shape.Origin, shape.ID))
		if s.closure.Touched[i] {
			s.find(Undecided, at, "undecided whether the %s at %s can be reached", name, s.at(at))
		} else {
			c.Unreachable = append(c.Unreachable, shape.ID)
			s.find(Unreachable, at, "the %s at %s cannot be reached%s", name, s.at(at), s.unlessHelped())
		}
	}
}
