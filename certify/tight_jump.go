package certify

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// findTightJump reports the route's first move that a search with more slack could not match.
func (s *session) findTightJump(reached []physics.Rect) {
	c := s.Certificate
	if c.Margin < s.asked.Margin && s.findExactFit() {
		return
	}
	index, _ := diagnosis.OfSearch(s.w, reached).FirstLost(c.Segments)
	limit := &c.Segments[index]
	path := s.pathOf(c.Segments, index)
	from := middleOf(limit.Entry.Rect)
	if first := limit.Phases[0]; len(limit.Phases) > 1 && (first.Until == cert.XAtLeast || first.Until == cert.XAtMost) {
		from.X = first.At
	}
	to := middleOf(limit.Exit.Rect)
	jump := fmt.Sprintf("the jump from %s to %s", s.at(from), s.at(to))
	if challenge := diagnosis.ChallengeAt(s.earlierRoute(), vecOf(from), vecOf(to)); challenge != "" {
		jump += ", in " + challenge + ","
	}
	s.find(TightJump, from, "%s was proven only with slack %d and margin %g", jump, c.Slack, c.Margin)
	s.Findings[len(s.Findings)-1].Path = path
}

func vecOf(p level.Point) physics.Vec {
	return physics.Vec{X: physics.Fixed(p.X), Y: physics.Fixed(p.Y)}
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
