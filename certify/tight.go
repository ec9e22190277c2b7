package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// settleForLess finds the most slack that can be proven, with the margin if it can be kept.
func (s *session) settleForLess() {
	c, failed := s.Certificate, s.search
	c.Verdict = cert.Tight
	try := func(slack int, margin float64) bool {
		search := prove.New(s.ctx, s.w, slack, physics.Fixed(margin), witness.Winning).Search()
		route := search.Run(s.scaled(thorough))
		if route == nil {
			failed = search
		} else {
			c.Segments = route
			c.Slack = slack
			c.Margin = margin
		}
		return route != nil
	}
	slack, margin := s.asked.Slack, s.asked.Margin
	if slack > 0 && try(0, margin) || margin > 0 && try(0, 0) {
		// The slack that was asked for has failed only with the whole margin.
		enough, tooMuch := 0, slack
		if c.Margin < margin {
			tooMuch++
		}
		for tooMuch-enough > 1 {
			middle := (enough + tooMuch) / 2
			if try(middle, c.Margin) {
				enough = middle
			} else {
				tooMuch = middle
			}
		}
		s.findTightJump(failed.Reached())
	} else {
		s.settleForTrace(failed)
	}
	if c.Margin != margin {
		s.closure = nil
	}
}

// settleForTrace looks for one exact run that wins, and gives up if there is none.
func (s *session) settleForTrace(failed *prove.Search) {
	c := s.Certificate
	c.Trace = s.search.Trace(traceBudget)
	if c.Trace == nil {
		s.giveUp(failed.Reached())
		return
	}
	c.Slack, c.Margin = 0, 0
	at := s.furthest(failed.Reached())
	s.find(TightJump, at, "from %s on, a win was found only as one exact run, with no slack at all", s.at(at))
}

// findTightJump reports the route's first move that a search with more slack could not match.
func (s *session) findTightJump(reached []physics.Rect) {
	c := s.Certificate
	if c.Margin < s.asked.Margin && s.findExactFit() {
		return
	}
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

// findExactFit reports the first opening on the route that no proof with a margin may pass, if there is one.
func (s *session) findExactFit() bool {
	segments := s.Certificate.Segments
	for i := range segments {
		moves := []physics.Rect{physics.FixedRect(segments[i].Approach)}
		path := s.pathOf(segments, i)
		for tick := 1; tick < len(path); tick++ {
			a, b := path[tick-1], path[tick]
			moves = append(moves, physics.FixedRect(level.Rect{X0: min(a.X, b.X), Y0: min(a.Y, b.Y), X1: max(a.X, b.X), Y1: max(a.Y, b.Y)}))
		}
		for _, z := range s.w.Snags {
			if (z.Snag == physics.TightCorridor || z.Snag == physics.TightShaft) && slices.ContainsFunc(moves, z.Meets) {
				at := middleOf(z.Pixels())
				s.find(TightJump, at, "the opening at %s fits the player exactly, and Godot does not let such a body in: make the player 0.1 px smaller, or the opening larger", s.at(at))
				return true
			}
		}
	}
	return false
}
