package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// giveUp reports a level that no search has won or ruled out.
func (s *session) giveUp(search *prove.Search) {
	if s.settleForOwnRoute() {
		return
	}
	s.Certificate.Verdict = cert.Unknown
	s.reached(search.Reached())
	const remedy = "an easier way there would settle it, and --start can try the rest"
	o, found := s.frontier(search)
	at := pointOf(o.Place)
	if !found {
		at = s.furthest(search.Reached())
	}
	if s.blameObstacles(at) || s.blameLimits(at) {
		return
	}
	if found {
		s.findObstacle(Undecided, &o, "the search got stuck at %s: no way on was found, and none was ruled out: %s", s.placeOf(&o), remedy)
	} else {
		s.find(Undecided, at, "the search got stuck near %s: no way on was found, and none was ruled out: %s", s.at(at), remedy)
	}
	s.Findings = append(s.Findings, s.reservations()...)
}

// frontier returns the move at which the likeliest way to a win leaves the ground that a search has reached.
func (s *session) frontier(search *prove.Search) (diagnosis.Obstacle, bool) {
	return diagnosis.Find(s.ctx, progressOf(s.w, search), &s.f.Player, s.earlierRoute())
}

func progressOf(w *physics.World, search *prove.Search) *diagnosis.Progress {
	return diagnosis.OfSearch(w, search.Reached(), search.Taken())
}

// stuckAt returns the place of a search's frontier.
func (s *session) stuckAt(search *prove.Search) level.Point {
	if o, found := s.frontier(search); found {
		return pointOf(o.Place)
	}
	return s.furthest(search.Reached())
}

func (s *session) reached(places []physics.Rect) {
	s.Reached = nil
	for _, r := range places {
		s.Reached = append(s.Reached, r.Pixels())
	}
}

// furthest returns the reached point that is nearest to a goal.
func (s *session) furthest(reached []physics.Rect) level.Point {
	best, least := s.w.Level.Start, int64(1<<62)
	for _, r := range reached {
		for i := range s.w.Goals {
			g := &s.w.Goals[i]
			x := min(max(g.X0, r.X0), r.X1)
			if d := max(g.X0-x, x-g.X1, 0) + max(g.Y0-r.Y1, r.Y0-g.Y1, 0); d < least {
				best = level.Point{X: physics.Pixels(x), Y: physics.Pixels(r.Y1)}
				least = d
			}
		}
	}
	return best
}
