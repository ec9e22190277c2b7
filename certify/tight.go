package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// settleForLess finds the most slack that can be proven, with the margin if it can be kept.
func (s *session) settleForLess() {
	c, failed := s.Certificate, s.search
	c.Verdict = cert.Tight
	try := func(slack int, margin float64) bool {
		search := prove.New(s.ctx, s.w, slack, physics.Fixed(margin), check.Winning).Search()
		route := search.Run(s.scaled(thorough))
		if route == nil {
			failed = search
		} else {
			c.Segments, c.Slack, c.Margin = route, slack, margin
		}
		return route != nil
	}
	slack, margin := s.asked.Slack, s.asked.Margin
	if slack > 0 && try(0, margin) || margin > 0 && try(0, 0) {
		for low, high := 0, slack+pick(c.Margin < margin, 1, 0); high-low > 1; {
			if middle := (low + high) / 2; try(middle, c.Margin) {
				low = middle
			} else {
				high = middle
			}
		}
		s.findTightJump(failed.Reached())
	} else if c.Trace = s.search.Trace(traceBudget); c.Trace != nil {
		c.Slack, c.Margin = 0, 0
		s.find(TightJump, s.furthest(failed.Reached()), "from %s on, a win was found only as one exact run, with no slack at all", s.at(s.furthest(failed.Reached())))
	} else {
		s.giveUp(failed.Reached())
	}
	if c.Margin != margin {
		s.closure = nil
	}
}

// findTightJump reports the route's first move that a search with more slack could not match.
func (s *session) findTightJump(reached []physics.Rect) {
	c := s.Certificate
	index := 0
	for index < len(c.Segments)-1 && slices.ContainsFunc(reached, physics.FixedRect(c.Segments[index].Exit.Rect).Meets) {
		index++
	}
	limit := &c.Segments[index]
	from := middleOf(limit.Entry.Rect)
	if first := limit.Phases[0]; len(limit.Phases) > 1 && (first.Until == cert.XAtLeast || first.Until == cert.XAtMost) {
		from.X = first.At
	}
	s.find(TightJump, from, "the jump from %s to %s was proven only with slack %d and margin %g", s.at(from), s.at(middleOf(limit.Exit.Rect)), c.Slack, c.Margin)
	s.Findings[len(s.Findings)-1].Path = s.pathOf(c.Segments, index)
}
