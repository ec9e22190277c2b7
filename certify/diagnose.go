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
	if s.outOfTime(lead) {
		return
	}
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
	if door := s.doorAt(&gap); door != nil {
		r := door.Bounds()
		_, exists := check.Takeable(s.w.Level)[door.Key]
		from, cause, gap.Arc = level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y0}, pick(exists, "its key %q is out of reach", "the level has no key %q"), nil
		s.find(Blocked, from, "%s: progress stops at %s, where the door %q stays shut, since "+cause, lead, s.at(from), door.ID, door.Key)
	} else {
		s.find(Blocked, from, "%s: progress stops at %s, short of %s: %s", lead, s.at(from), s.at(to), cause)
	}
	finding := &s.Findings[len(s.Findings)-1]
	for _, v := range gap.Arc {
		finding.Path = append(finding.Path, pointOf(v))
	}
	for _, r := range repair.Find(s.w.Level, &s.f.Player, &gap, s.provable) {
		finding.Repairs = append(finding.Repairs, r.Text)
		finding.Repaired = append(finding.Repaired, cert.File{Format: cert.Format, Player: r.Player, Level: r.Level})
	}
}

// doorAt returns a door that never opens and is in a gap, or nil.
func (s *session) doorAt(gap *prove.Gap) *level.Shape {
	across := physics.Rect{X0: min(gap.From.X, gap.To.X), Y0: min(gap.From.Y, gap.To.Y), X1: max(gap.From.X, gap.To.X), Y1: max(gap.From.Y, gap.To.Y)}
	for _, door := range s.w.Doors {
		if door.Boost&s.closure.World.Stage == 0 && s.w.Body.Touching(door.Rect).Grown(physics.Pixel).Meets(across) {
			return &s.w.Level.Shapes[door.Shape]
		}
	}
	return nil
}

// outOfTime reports a level that only its time limit rules out, with a limit that is proven.
func (s *session) outOfTime(lead string) bool {
	longer := *s.w.Level
	if longer.TimeLimit = longestLimit; s.w.TimeLimit == 0 {
		return false
	}
	w, err := physics.NewWorld(&longer, &s.f.Player)
	if err != nil {
		return false
	}
	closure, err := check.New(s.ctx, w, 0, physics.Fixed(s.asked.Margin)).Sweep([]physics.Box{w.Start.Box()}, (*check.Closure).MayWin)
	if err != nil || !closure.MayWin() {
		return false
	}
	at := s.furthest(s.search.Reached())
	s.find(Blocked, at, "%s: the time limit of %g s is too short to get that far, even at top speed", lead, s.w.Level.TimeLimit)
	if route, ok := s.routeIn(w); ok && s.asked.Diagnose {
		longer.TimeLimit = math.Ceil(float64(route.Ticks) / float64(s.f.Player.TickRate))
		finding := &s.Findings[len(s.Findings)-1]
		finding.Repairs = []string{fmt.Sprintf("set time_limit to %g", longer.TimeLimit)}
		finding.Repaired = []cert.File{{Format: cert.Format, Player: s.f.Player, Level: longer}}
	}
	return true
}

// longestLimit is a time limit, in seconds, that no route comes near.
const longestLimit = 86_400

// provable reports whether the checker accepts a route through a changed level, with what was asked.
func (s *session) provable(l *level.Level, p *level.Player) bool {
	if l.Validate() != nil || p.Validate() != nil {
		return false
	}
	w, err := physics.NewWorld(l, p)
	if err != nil {
		return false
	}
	_, ok := s.routeIn(w)
	return ok
}

func (s *session) routeIn(w *physics.World) (check.Route, bool) {
	margin := physics.Fixed(s.asked.Margin)
	segments := prove.New(s.ctx, w, s.asked.Slack, margin, check.Winning).Search().Run(s.scaled(trial))
	route, err := check.New(s.ctx, w, s.asked.Slack, margin).Route(segments, nil)
	return route, err == nil
}
