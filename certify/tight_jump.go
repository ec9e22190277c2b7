package certify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// findTightJump reports the route's first move that a search with more slack could not match.
func (s *session) findTightJump(failed *prove.Search) {
	c := s.Certificate
	if c.Margin < s.asked.Margin && s.findExactFit() {
		return
	}
	index, _ := progressOf(s.w, failed).FirstLost(c.Segments)
	s.findTightSegment(index)
}

// findTightSegment reports that one of the route's segments limits the slack or the margin.
func (s *session) findTightSegment(index int) {
	c := s.Certificate
	from, to := diagnosis.FlightOf(&c.Segments[index])
	jump := fmt.Sprintf("the jump from %s to %s", s.at(pointOf(from)), s.at(pointOf(to)))
	if challenge := diagnosis.ChallengeAt(s.earlierRoute(), from, to); challenge != "" {
		jump += ", in " + challenge + ","
	}
	s.find(TightJump, pointOf(from), "%s was proven only with slack %d and margin %g", jump, c.Slack, c.Margin)
	s.Findings[len(s.Findings)-1].Path = s.pathOf(c.Segments, index)
}

// firstToFail returns the index of the route's first segment that the checker rejects with more slack.
func (s *session) firstToFail(slack int) int {
	draft := *s.Certificate
	draft.Slack = slack
	draft.Segments = withoutWindows(draft.Segments, slices.Repeat([]bool{true}, len(draft.Segments)))
	for i := 1; i < len(draft.Segments); i++ {
		if draft.Segments[i].Entry == s.Certificate.Segments[i-1].Exit {
			draft.Segments[i].Entry = cert.Footing{}
		}
	}
	_, err := drafting.Complete(s.ctx, s.fileWith(&draft))
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		return max(rejection.Segment, 0)
	}
	return 0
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
