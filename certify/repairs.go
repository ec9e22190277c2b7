package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/certify/internal/repair"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// trial is the effort spent on each changed level that is tried.
var trial = prove.Effort{Tries: 40, Work: 1_000_000, Patience: 150_000, TrustsChart: true}

// patienceFor is how long the search of a repair may stall. A search that fails costs all of that, and most do fail.
var patienceFor = [...]int{repair.Brief: 6_000, repair.Moderate: 20_000, repair.Full: 80_000, repair.Utmost: 600_000}

// offerRepairs adds to the latest finding each change that is proven to get past an obstacle.
func (s *session) offerRepairs(o *diagnosis.Obstacle) {
	judge := repair.Judge{Try: s.tryRepair, Margin: s.asked.Margin}
	for _, r := range repair.Find(&repair.Game{Level: *s.w.Level, Player: s.f.Player}, o, judge) {
		s.offer(r.Text, &r.Level, &r.Player)
	}
}

// tryRepair tries to prove a changed game. What is then in the way is what rules out a win or, if nothing is seen to, where the search got stuck.
func (s *session) tryRepair(g *repair.Game, effort repair.Effort) repair.Trial {
	w, err := physics.NewWorld(&g.Level, &g.Player)
	if err != nil {
		return repair.Trial{}
	}
	obstacleTo := func(progress *diagnosis.Progress) (diagnosis.Obstacle, bool) {
		return diagnosis.Find(s.ctx, progress, &g.Player, s.earlierRoute())
	}
	margin := physics.Fixed(s.asked.Margin)
	// A sweep costs about as much as one of the lesser searches.
	if effort == repair.Full {
		closure, err := sweep.New(s.ctx, w, margin).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
		if err == nil && !closure.MayWin() {
			return repair.Trial{Obstacle: func() (diagnosis.Obstacle, bool) { return obstacleTo(diagnosis.OfClosure(closure)) }}
		}
	}
	search := prove.New(s.ctx, w, s.asked.Slack, margin, witness.Winning).Search()
	segments := s.runBriefly(search, w, patienceFor[effort])
	if segments == nil {
		return repair.Trial{Obstacle: func() (diagnosis.Obstacle, bool) { return obstacleTo(progressOf(w, search)) }}
	}
	_, isAccepted := s.checkedIn(&g.Level, &g.Player, segments)
	return repair.Trial{Proven: isAccepted && g.Level.Validate() == nil && g.Player.Validate() == nil}
}

// runBriefly runs a search of another world as [session.decide] would, but gives up sooner. So a level that it proves is proven when it is certified.
func (s *session) runBriefly(search *prove.Search, w *physics.World, patience int) []cert.Segment {
	other := *s
	other.w = w
	for _, effort := range [...]prove.Effort{glance, thorough} {
		effort.Work = min(effort.Work, trial.Work)
		effort.Patience = min(effort.Patience, patience)
		effort.TrustsChart = true
		if segments := search.Run(other.scaled(effort)); segments != nil {
			return segments
		}
	}
	return nil
}

// offer adds a repair to the latest finding.
func (s *session) offer(text string, l *level.Level, p *level.Player) {
	f := &s.Findings[len(s.Findings)-1]
	f.Repairs = append(f.Repairs, text)
	f.Repaired = append(f.Repaired, cert.File{Format: cert.Format, Player: *p, Level: *l})
}

// provable reports whether the checker accepts a route through a changed level, with what was asked.
func (s *session) provable(l *level.Level, p *level.Player) bool {
	if l.Validate() != nil || p.Validate() != nil {
		return false
	}
	_, ok := s.routeIn(l, p)
	return ok
}

// routeIn searches a changed level for a route, and has it checked.
func (s *session) routeIn(l *level.Level, p *level.Player) (witness.Route, bool) {
	searched, err := physics.NewWorld(l, p)
	if err != nil {
		return witness.Route{}, false
	}
	margin := physics.Fixed(s.asked.Margin)
	segments := prove.New(s.ctx, searched, s.asked.Slack, margin, witness.Winning).Search().Run(s.scaled(trial))
	if segments == nil {
		return witness.Route{}, false
	}
	return s.checkedIn(l, p, segments)
}

// checkedIn has a route checked in a world that the search has not had.
func (s *session) checkedIn(l *level.Level, p *level.Player, segments []cert.Segment) (witness.Route, bool) {
	fresh, err := physics.NewWorld(l, p)
	if err != nil {
		return witness.Route{}, false
	}
	route, err := check.Route(witness.New(s.ctx, fresh, s.asked.Slack, physics.Fixed(s.asked.Margin)), segments)
	return route, err == nil
}
