package certify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/softlock"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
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
	// secondLook is for going back for one thing.
	secondLook = prove.Effort{Tries: 90, Work: 600_000}
)

// survey looks past the route: at dead ends and softlocks, and at the things that can be taken.
func (s *session) survey() {
	c := s.Certificate
	// In a level that cannot be won, every place is as bad as a softlock.
	winnable := c.Verdict == cert.Proven || c.Verdict == cert.Tight
	// A softlock is the worst kind of dead end, so to ask about those is to ask about it too.
	softlocks := winnable && (s.asked.Softlocks || s.asked.DeadEnds)
	items := s.surveysThings()
	explores := len(s.w.Goals) == 0
	s.begin("sweeping all that a player can get to")
	if (softlocks || items) && !s.sweep() {
		s.find(Undecided, s.w.Level.Start, "softlocks, dead ends and items are undecided: %s", s.whyUnswept())
	}
	if s.closure == nil || !softlocks && !items && len(c.Segments)+len(c.Trace) > 0 {
		return
	}
	c.Closed = drafting.Ground(s.closure)

	var traps []int
	if softlocks {
		traps = s.findWhereStuck()
	}
	if items || explores {
		s.begin("looking for ways to everything")
		s.toured()
	}
	tour := s.tour
	if tour != nil {
		var nodes []int
		c.Ways, nodes = tour.Ways(traps)
		for i, node := range nodes {
			c.Softlocks[i].Node = node
			s.reportSoftlock(&c.Softlocks[i])
		}
	} else if s.search != nil && len(c.Segments) > 0 {
		s.reached(s.search.Reached())
	}
	if items {
		s.reportThings(tour)
	}
	if explores && len(s.Reached) > 0 {
		s.Findings[0].Message += "; " + s.extent(tour)
	}
}

// surveysThings reports whether there are items or targets to find ways to.
func (s *session) surveysThings() bool { return s.asked.Items && len(s.w.Items)+len(s.w.Targets) > 0 }

// toured returns the tour of all that the closure leaves in reach. The verdict must have been drafted.
func (s *session) toured() *prove.Tour {
	if s.tour == nil {
		c := s.Certificate
		s.tour = prove.New(s.ctx, deadend.ForWays(s.w, c, s.closure), 0, 0, witness.Visiting).Tour(s.closure, s.surveysThings(), c.Segments)
		s.tour.Run(s.scaled(brisk))
		s.tour.Run(s.scaled(patient))
		s.tour.GoBack(s.hastened(secondLook))
		s.reached(s.tour.Reached())
	}
	return s.tour
}

// findWhereStuck looks for dead ends and softlocks, as asked. It returns the tour's way to each softlock.
func (s *session) findWhereStuck() (ways []int) {
	var left *stranding
	if s.asked.DeadEnds {
		left = s.findRecoveries()
	}
	var softlocks *softlockSearch
	// Recoveries that win need no escapes, unless a player might never land.
	if !softlock.AlwaysEnds(s.w) && (len(s.Certificate.Recoveries) == 0 || s.w.Wrap.Y != 0) {
		softlocks = s.findSoftlocks()
		ways = softlocks.ways
	}
	if left != nil {
		s.findDeadEnds(left)
	}
	s.reportUndecided(softlocks, left)
	return ways
}

// extent says how much of a level with no goal a player was proven to get to.
func (s *session) extent(tour *prove.Tour) string {
	left := s.Reached[0]
	right := s.Reached[0]
	top := s.Reached[0]
	for _, r := range s.Reached {
		if r.X0 < left.X0 {
			left = r
		}
		if r.X1 > right.X1 {
			right = r
		}
		if r.Y1 > top.Y1 {
			top = r
		}
	}
	text := fmt.Sprintf("a player can get from %s to %s, and up to %s",
		s.at(level.Point{X: left.X0, Y: left.Y0}), s.at(level.Point{X: right.X1, Y: right.Y0}), s.at(level.Point{X: (top.X0 + top.X1) / 2, Y: top.Y1}))
	things, taken := setting.Takeable(s.w.Level), 0
	for _, shape := range things {
		if tour.Takes(shape) {
			taken++
		}
	}
	if s.asked.Items && len(things) > 0 {
		text += fmt.Sprintf(", and can take %d of the %d items and targets", taken, len(things))
	}
	return text
}

// howBy says how the last segment of a way is made.
func (s *session) howBy(last *cert.Segment) string {
	if last.Kind == cert.Move {
		return "by a drop from " + s.at(middleOf(last.Entry.Rect))
	}
	return "by a jump from " + s.at(middleOf(last.Entry.Rect))
}

// nameOf calls a target or an item what its editor does.
func nameOf(shape *level.Shape) string {
	return fmt.Sprintf("%s (%s)", shape.Kind, cmp.Or(shape.Origin, shape.ID))
}

// pathOf plays one of a list of segments once, and returns the path of the feet.
func (s *session) pathOf(segments []cert.Segment, index int) (path []level.Point) {
	segment := segments[index]
	run := replay.New(s.w)
	gone := []string{}
	for node := segment.From; index > 0; index-- {
		if before := &segments[index-1]; slices.Contains(before.To, node) {
			node = before.From
			gone = append(gone, before.Takes...)
		}
	}
	run.Take(func(shape int) bool { return slices.Contains(gone, s.w.Level.Shapes[shape].ID) })
	run.Watch = func(r *replay.Run) { path = append(path, pointOf(physics.Vec{X: r.X, Y: r.Y})) }
	if run.StandAt(segment.Entry, physics.Fixed(segment.Entry.X0)) {
		run.Play(segment.Phases)
	}
	return path
}

func (s *session) reportThings(tour *prove.Tour) {
	c := s.Certificate
	onRoute := map[string]bool{}
	for i := range c.Segments {
		for _, id := range c.Segments[i].Takes {
			onRoute[id] = true
		}
	}
	ifInTime := s.blameTimeForThings()
	for i := range s.w.Level.Shapes {
		shape := &s.w.Level.Shapes[i]
		takeable := shape.Kind == level.Item || shape.Kind == level.Target
		if !takeable || tour.Takes(i) || onRoute[shape.ID] {
			continue
		}
		at := middleOf(shape.Bounds())
		name := nameOf(shape)
		if s.closure.Touched[i] {
			s.find(Undecided, at, "undecided whether the %s at %s can be reached%s", name, s.at(at), s.ifSearchRanOut(tour.RanOut()))
		} else {
			c.Unreachable = append(c.Unreachable, shape.ID)
			s.find(Unreachable, at, "the %s at %s cannot be reached%s", name, s.at(at), ifInTime(i))
		}
	}
}
