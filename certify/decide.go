package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// The efforts of a search: a first look, which settles most levels, a full one, and one for after that has failed.
var (
	glance   = prove.Effort{Tries: 60, Work: 100_000, Patience: 20_000, TrustsChart: true}
	thorough = prove.Effort{Tries: 6000, Work: 32_000_000, Patience: 2_000_000}
	lesser   = prove.Effort{Tries: 6000, Work: 16_000_000, Patience: 600_000}
)

// traceBudget is the most states that the search for an exact run may keep.
const traceBudget = 2_000_000

// decide drafts the certificate's verdict and what backs it.
func (s *session) decide() {
	c := s.Certificate
	if len(s.w.Goals) == 0 {
		s.find(NoGoal, s.w.Level.Start, "the level has no goal (choose one with --goal right, top, items or X,Y)")
		for _, d := range s.w.Level.Barring(level.BarsVerdict) {
			s.Findings = append(s.Findings, findingOf(d))
		}
		s.sweep()
		return
	}
	c.Segments = s.ownRoute()
	if c.Segments != nil {
		c.Verdict = cert.Proven
		return
	}
	// A survey of the things needs the whole sweep whatever the verdict, and made now it may spare a long search.
	if s.surveysThings() && s.sweep() && !s.closure.MayWin() {
		s.refute()
		return
	}
	s.search = s.routeProver().Search()
	c.Segments = s.search.Run(s.scaled(glance))
	if c.Segments == nil && s.hopeless() {
		s.refute()
		return
	}
	if c.Segments == nil && s.walledOff() {
		s.giveUp(s.search)
		return
	}
	if c.Segments == nil {
		c.Segments = s.search.Run(s.scaled(thorough))
	}
	if c.Segments == nil && s.search.IsStuckAtAFork() {
		c.Segments = s.searchWithoutForks()
	}
	if c.Segments == nil && s.hopelessOnCloserLook() {
		s.refute()
		return
	}
	c.Verdict = cert.Proven
	if c.Segments == nil {
		s.settleForLess()
	}
}

// routeProver returns a new prover of wins, at the certificate's slack and margin.
func (s *session) routeProver() *prove.Prover {
	return prove.New(s.ctx, s.w, s.Certificate.Slack, physics.Fixed(s.Certificate.Margin), witness.Winning)
}

// searchWithoutForks begins again, since a search that has forked keeps close to its lucky way. If this one finds a route, it takes the other's place.
func (s *session) searchWithoutForks() []cert.Segment {
	search := s.routeProver().SearchWithoutForks()
	route := search.Run(s.scaled(lesser))
	if route != nil {
		s.search = search
	}
	return route
}

// reuse returns the file's own route if it holds with what was asked.
func (s *session) reuse() []cert.Segment {
	old := s.f.Certificate
	if old == nil || len(old.Segments) == 0 || s.f.Validate() != nil {
		return nil
	}
	draft := *s.Certificate
	draft.Verdict = cert.Proven
	draft.Segments = slices.Clone(old.Segments)
	for i := range draft.Segments {
		// The strategy is kept and its figures are measured again, since the player may have changed.
		segment := &draft.Segments[i]
		segment.Safety.Headroom = nil
		if i > 0 && segment.Entry == old.Segments[i-1].Exit {
			segment.Entry = cert.Footing{}
		}
	}
	if _, err := drafting.Complete(s.ctx, s.fileWith(&draft)); err != nil {
		return nil
	}
	return draft.Segments
}
