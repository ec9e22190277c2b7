package certify

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/certify/internal/repair"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// trial is the effort spent on each repair that is tried.
var trial = prove.Effort{Tries: 40, Work: 400_000}

// diagnose says where progress stops in a level that cannot be won, and what would mend it.
func (s *session) diagnose(lead string) {
	var gap prove.Gap
	found := false
	if s.asked.Diagnose {
		gap, found = prove.New(s.ctx, s.w, 0, 0, check.Winning).Search().Gap(s.closure)
	}
	if !found {
		at := s.furthest(s.search.Reached())
		s.find(Blocked, at, "%s: progress stops near %s", lead, s.at(at))
		return
	}
	cause := "something is in the way"
	switch short, low := math.Ceil(physics.Pixels(gap.Short)), math.Ceil(physics.Pixels(gap.Low)); {
	case short > 0 && low > 0:
		cause = fmt.Sprintf("the best jump is %.0f px too low and %.0f px too short", low, short)
	case low > 0:
		cause = fmt.Sprintf("the best jump is %.0f px too low", low)
	case short > 0:
		cause = fmt.Sprintf("the best jump is %.0f px too short", short)
	case gap.InSight:
		cause = "the jump is long enough, but a ceiling or a hazard cuts it short"
	}
	// A body at a ledge overhangs it, so name the ground that is under its heel.
	heel := physics.Vec{X: min(max(gap.To.X-gap.From.X, -1), 1) * (s.w.Body.HalfWidth + physics.Pixel)}
	from, to := pointOf(physics.Vec{X: gap.From.X - heel.X, Y: gap.From.Y}), pointOf(physics.Vec{X: gap.To.X + heel.X, Y: gap.To.Y})
	s.find(Blocked, from, "%s: progress stops at %s, short of %s: %s", lead, s.at(from), s.at(to), cause)
	finding := &s.Findings[len(s.Findings)-1]
	for _, v := range gap.Arc {
		finding.Path = append(finding.Path, pointOf(v))
	}
	for _, r := range repair.Find(s.w.Level, &s.f.Player, &gap, s.provable) {
		finding.Repairs = append(finding.Repairs, r.Text)
		finding.Repaired = append(finding.Repaired, cert.File{Format: cert.Format, Player: r.Player, Level: r.Level})
	}
}

// provable reports whether the checker accepts a route through a changed level, with what was asked.
func (s *session) provable(l *level.Level, p *level.Player) bool {
	if l.Validate() != nil || p.Validate() != nil {
		return false
	}
	w, err := physics.NewWorld(l, p)
	if err != nil {
		return false
	}
	margin := physics.Fixed(s.asked.Margin)
	route := prove.New(s.ctx, w, s.asked.Slack, margin, check.Winning).Search().Run(s.scaled(trial))
	if route == nil {
		return false
	}
	_, err = check.New(s.ctx, w, s.asked.Slack, margin).Route(route, nil)
	return err == nil
}
