package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// settleForLess finds the most slack that can be proven, with the margin if it can be kept.
func (s *session) settleForLess() {
	c, failed := s.Certificate, s.search
	c.Verdict = cert.Tight
	try := func(slack int, margin float64) bool {
		search := prove.New(s.ctx, s.w, slack, physics.Fixed(margin), witness.Winning).Search()
		route := search.Run(s.scaled(lesser))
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
		s.findTightJump(failed)
		s.blameObstaclesForTightness()
	} else {
		s.settleForTrace(failed)
	}
	if c.Margin != margin {
		s.closure, s.cannotSweep = nil, false
	}
}

// settleForTrace looks for one exact run that wins, and gives up if there is none.
func (s *session) settleForTrace(failed *prove.Search) {
	c := s.Certificate
	c.Trace = s.search.Trace(s.traceStates())
	if c.Trace == nil {
		s.giveUp(failed)
		return
	}
	c.Slack, c.Margin = 0, 0
	at := s.stuckAt(failed)
	s.find(TightJump, at, "from %s on, a win was found only as one exact run, with no slack at all", s.at(at))
	s.blameObstaclesForTightness()
}
