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

// trial is the effort spent on each repair that is tried.
var trial = prove.Effort{Tries: 40, Work: 1_000_000, Patience: 150_000, TrustsChart: true}

// offerRepairs adds to the latest finding each change that is proven to get past an obstacle.
func (s *session) offerRepairs(o *diagnosis.Obstacle) {
	judge := repair.Judge{
		Proves:   func(g *repair.Game) bool { return s.provable(&g.Level, &g.Player) },
		Obstacle: s.obstacleIn,
		Margin:   s.asked.Margin,
	}
	for _, r := range repair.Find(&repair.Game{Level: *s.w.Level, Player: s.f.Player}, o, judge) {
		s.offer(r.Text, &r.Level, &r.Player)
	}
}

// obstacleIn returns what is in the way of a win in a changed game: what rules it out or, if nothing does, where a search gets stuck.
func (s *session) obstacleIn(g *repair.Game) (diagnosis.Obstacle, bool) {
	w, err := physics.NewWorld(&g.Level, &g.Player)
	if err != nil {
		return diagnosis.Obstacle{}, false
	}
	margin := physics.Fixed(s.asked.Margin)
	closure, err := sweep.New(s.ctx, w, margin).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
	if err == nil && !closure.MayWin() {
		return diagnosis.Find(s.ctx, diagnosis.OfClosure(closure), &g.Player, s.earlierRoute())
	}
	search := prove.New(s.ctx, w, s.asked.Slack, margin, witness.Winning).Search()
	if search.Run(s.scaled(trial)) != nil {
		return diagnosis.Obstacle{}, false
	}
	return diagnosis.Find(s.ctx, progressOf(w, search), &g.Player, s.earlierRoute())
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

// routeIn searches a changed level for a route, and has it checked in a world that the search has not had.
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
	fresh, err := physics.NewWorld(l, p)
	if err != nil {
		return witness.Route{}, false
	}
	route, err := check.Route(witness.New(s.ctx, fresh, s.asked.Slack, margin), segments)
	return route, err == nil
}
