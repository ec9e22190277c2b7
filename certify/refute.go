package certify

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// sweep makes the start's closure, and reports whether that could be done within the budget.
func (s *session) sweep() bool {
	if s.closure == nil && !s.cannotSweep {
		s.closure, _ = sweep.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Sweep([]physics.Box{s.w.Start.Box()}, nil)
		s.cannotSweep = s.closure == nil
	}
	return s.closure != nil
}

// whyUnswept says why a claim about all that a player can do could not be checked.
func (s *session) whyUnswept() string {
	if move := s.w.Body.Unbounded(); move != "" {
		return fmt.Sprintf("nothing bounds the move %q", move)
	}
	return s.ranOut("the sweep")
}

// hopeless reports whether the sweep, or a time limit that is far too short, rules out a win. It stops the sweep as soon as it cannot.
func (s *session) hopeless() bool {
	if s.closure == nil {
		closure, err := sweep.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Sweep([]physics.Box{s.w.Start.Box()}, (*sweep.Closure).MayWin)
		s.sweepRanOut = isOutOfBudget(err)
		if err == nil && !closure.MayWin() {
			s.closure = closure
		}
	}
	return s.closure != nil && !s.closure.MayWin() || s.hopelessBy(argue.FarTooSlow)
}

// hopelessOnCloserLook reports whether a costlier argument rules out a win. It is asked once a full search has failed.
func (s *session) hopelessOnCloserLook() bool {
	if s.asked.Hasty || !sweep.HasRunUps(s.w) && !argue.Applies(s.w) {
		return false
	}
	// Most levels that come this far can be won by a perfect player, which is far cheaper to find out.
	if prove.New(s.ctx, s.w, 0, 0, witness.Winning).Search().Run(s.scaled(glance)) != nil {
		return false
	}
	return s.hopelessWithRunUps() || s.hopelessBy(argue.Against)
}

// standsOn returns the places that a player has been shown to get to: by the search for a route, or by the tour if there was none.
func (s *session) standsOn() []physics.Rect {
	if s.search == nil {
		return s.toured().Reached()
	}
	return s.search.Reached()
}

func (s *session) refute() {
	s.Certificate.Verdict = cert.Refuted
	lead := "no input wins"
	if len(s.reservations()) > 0 {
		s.Certificate.Verdict = cert.Unknown
		lead = "impossible " + s.asFarAsKnown()
	}
	s.reached(s.standsOn())
	if !s.explainArgument(lead) {
		s.diagnose(lead)
	}
	s.Findings = append(s.Findings, s.reservations()...)
}
