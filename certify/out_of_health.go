package certify

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// mostHealth is the most points that a level may give.
const mostHealth = 1000

// reportTooHurt reports that every win takes more damage than the player can bear.
func (s *session) reportTooHurt(lead string, a *cert.Argument) {
	l := s.w.Level
	heals, followsHeals := 0, false
	for i := range l.Shapes {
		heals += l.Shapes[i].Heals
		followsHeals = followsHeals || l.Shapes[i].Heals > 0 && slices.Contains(a.Follows, l.Shapes[i].ID)
	}
	cost := fmt.Sprintf("every way to the goal takes at least %d damage", a.Damage+heals)
	switch {
	case followsHeals:
		cost = fmt.Sprintf("whichever heals are taken, every way to the goal has a stretch that takes at least %d damage more than they give back", a.Damage)
	case heals > 0:
		cost += fmt.Sprintf(", of which heals give back at most %d", heals)
	}
	at := s.nearestHurt(s.furthest(s.standsOn()))
	s.find(Blocked, at, "%s: %s, and the player's health is %d; progress stops at the hazard at %s", lead, cost, l.Health.Points, s.at(at))
	s.offerMoreHealth()
}

// nearestHurt returns the point nearest to a place, and not behind it as seen from the start, of any hazard that does damage.
func (s *session) nearestHurt(to level.Point) level.Point {
	l := s.w.Level
	nearest, least := to, math.Inf(1)
	for i := range l.Shapes {
		if l.Shapes[i].Damage == 0 {
			continue
		}
		r := l.Shapes[i].Bounds()
		p := level.Point{X: min(max(to.X, r.X0), r.X1), Y: min(max(to.Y, r.Y0), r.Y1)}
		distance := math.Abs(p.X-to.X) + math.Abs(p.Y-to.Y)
		if isBehind := (p.X-to.X)*(to.X-l.Start.X) < 0; isBehind {
			distance += l.Width + l.Height
		}
		if distance < least {
			// It is a little inside, so that an editor's cell is the hazard's own.
			middle := middleOf(r)
			nearest = level.Point{X: p.X + min(max(middle.X-p.X, -1), 1), Y: p.Y + min(max(middle.Y-p.Y, -1), 1)}
			least = distance
		}
	}
	return nearest
}

// offerMoreHealth adds a health that is proven to the latest finding.
func (s *session) offerMoreHealth() {
	if s.asked.Diagnose {
		s.offerHealthFor(s.woundsWithMostHealth())
	}
}

// woundsWithMostHealth returns the most that a proven route is ever without, for a player with all the health that a level may give.
// It is 0 if there is no such route or no health.
func (s *session) woundsWithMostHealth() int {
	if s.w.Health == 0 {
		return 0
	}
	if route, ok := s.routeIn(s.withHealth(mostHealth), &s.f.Player); ok {
		return int(route.Wounds)
	}
	return 0
}

// offerHealthFor adds to the latest finding a health that is enough for the wounds of a route, if there is one.
// A route depends on the health only in that it must outlast the wounds.
func (s *session) offerHealthFor(wounds int) {
	if s.asked.Diagnose && wounds > 0 {
		s.offer(fmt.Sprintf("set the health to %d points", wounds+1), s.withHealth(wounds+1), &s.f.Player)
	}
}

func (s *session) withHealth(points int) *level.Level {
	changed := *s.w.Level
	changed.Health = &level.Health{Points: points, Immunity: changed.Health.Immunity}
	return &changed
}
