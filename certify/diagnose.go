package certify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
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
		gap, found = prove.New(s.ctx, s.w, 0, 0, witness.Winning).Search().Gap(s.closure)
	}
	if !found {
		at := s.furthest(s.search.Reached())
		s.find(Blocked, at, "%s: progress stops near %s", lead, s.at(at))
		return
	}
	if s.lockedOut(lead, &gap) {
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
	heel := int64(cmp.Compare(gap.To.X, gap.From.X)) * (s.w.Body.HalfWidth + physics.Pixel)
	from := pointOf(physics.Vec{X: gap.From.X - heel, Y: gap.From.Y})
	to := pointOf(physics.Vec{X: gap.To.X + heel, Y: gap.To.Y})
	s.find(Blocked, from, "%s: progress stops at %s, short of %s: %s", lead, s.at(from), s.at(to), cause)
	finding := &s.Findings[len(s.Findings)-1]
	for _, v := range gap.Arc {
		finding.Path = append(finding.Path, pointOf(v))
	}
	for _, r := range repair.Find(s.w.Level, &s.f.Player, &gap, s.provable) {
		s.offer(r.Text, &r.Level, &r.Player)
	}
}

// lockedOut reports a door that never opens, if there is one at a gap or at its foot.
func (s *session) lockedOut(lead string, gap *prove.Gap) bool {
	across := physics.Rect{X0: min(gap.From.X, gap.To.X), Y0: min(gap.From.Y, gap.To.Y), X1: max(gap.From.X, gap.To.X), Y1: max(gap.From.Y, gap.To.Y)}
	i := slices.IndexFunc(s.w.Doors, func(door physics.Zone) bool {
		return door.Boost&s.closure.World.Stage == 0 && s.w.Body.Touching(door.Rect).Grown(2*s.w.Body.Height).Meets(across)
	})
	if i < 0 {
		return false
	}
	shape := s.w.Doors[i].Shape
	door := &s.w.Level.Shapes[shape]
	r := door.Bounds()
	_, exists := setting.Takeable(s.w.Level)[door.Key]
	at := level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y0}
	cause := fmt.Sprintf("the level has no key %q", door.Key)
	if exists {
		cause = fmt.Sprintf("its key %q is out of reach", door.Key)
	}
	s.find(Blocked, at, "%s: progress stops at %s, where the door %q stays shut, since %s", lead, s.at(at), door.ID, cause)
	open := *s.w.Level
	open.Shapes = slices.Delete(slices.Clone(open.Shapes), shape, shape+1)
	if s.provable(&open, &s.f.Player) {
		s.offer(fmt.Sprintf("take away the door %q", door.ID), &open, &s.f.Player)
	}
	return true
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
