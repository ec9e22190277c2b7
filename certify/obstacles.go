package certify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A sortOfObstacle groups the unmodelled things in a proof's way that one rule would settle.
type sortOfObstacle struct{ what, rule string }

func sortOf(u *level.Unmodelled) sortOfObstacle { return sortOfObstacle{u.What, u.Rule} }

func hasObstacles(l *level.Level) bool {
	return slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return len(u.Fills) > 0 })
}

// walledOff reports whether the sweep shows that every win touches an obstacle, so that there is no proof to search for.
func (s *session) walledOff() bool {
	if !hasObstacles(s.w.Level) {
		return false
	}
	deadly := *s.w.Level
	deadly.Unmodelled = nil
	deadly.Shapes = slices.Clone(deadly.Shapes)
	for _, u := range s.w.Level.Unmodelled {
		for _, fill := range u.Fills {
			deadly.Shapes = append(deadly.Shapes, level.Shape{Kind: level.Hazard, Points: fill.Points()})
		}
	}
	w, err := physics.NewWorld(&deadly, &s.f.Player)
	if err != nil {
		return false
	}
	closure, err := sweep.New(s.ctx, w, 0).Sweep([]physics.Box{w.Start.Box()}, (*sweep.Closure).MayWin)
	return err == nil && !closure.MayWin()
}

// blameObstacles names the obstacles that a win passes through, and reports whether it found such a win.
func (s *session) blameObstacles(stuck level.Point) bool {
	obstacles := s.obstaclesMet(stuck, 0, 0)
	for _, u := range obstacles {
		message := fmt.Sprintf("a win was found only through something that is not modelled, and may stop or kill the player: %s", s.nameOf(u))
		s.Findings = append(s.Findings, Finding{Kind: Doubt, Message: message, Rule: u.Rule, X: u.X, Y: u.Y, inTheWay: true})
	}
	return len(obstacles) > 0
}

// blameObstaclesForTightness names the obstacles without which a tight level has all that was asked for.
// The latest finding says where it is tight.
func (s *session) blameObstaclesForTightness() {
	if !s.asked.Diagnose && !s.asked.NameObstacle {
		return
	}
	tight := s.Findings[len(s.Findings)-1]
	for _, u := range s.obstaclesMet(level.Point{X: tight.X, Y: tight.Y}, s.asked.Slack, s.asked.Margin) {
		message := fmt.Sprintf("a win with the slack and margin asked for was found only through something that is not modelled: %s", s.nameOf(u))
		s.Findings = append(s.Findings, Finding{Kind: Doubt, Message: message, Rule: u.Rule, X: u.X, Y: u.Y})
	}
}

// obstaclesMet returns the obstacles that a win with some slack and margin passes through, if it finds one.
// Of each sort it returns the one nearest to where the search was stuck.
func (s *session) obstaclesMet(stuck level.Point, slack int, margin float64) []*level.Unmodelled {
	l := s.w.Level
	if !hasObstacles(l) {
		return nil
	}
	passable := map[sortOfObstacle]bool{}
	for i := range l.Unmodelled {
		passable[sortOf(&l.Unmodelled[i])] = true
	}
	touched, found := s.passThrough(passable, slack, margin, thorough)
	if !found {
		return nil
	}
	// That route went through whatever it met. Put back each sort that some other route can go round.
	const mostTries = 8
	tried := map[sortOfObstacle]bool{}
	for len(tried) < mostTries {
		next := slices.IndexFunc(touched, func(u *level.Unmodelled) bool { return !tried[sortOf(u)] })
		if next < 0 {
			break
		}
		tried[sortOf(touched[next])] = true
		fewer := map[sortOfObstacle]bool{}
		for _, u := range touched {
			fewer[sortOf(u)] = sortOf(u) != sortOf(touched[next])
		}
		if still, found := s.passThrough(fewer, slack, margin, trial); found && len(still) > 0 {
			touched = still
		}
	}
	distance := func(u *level.Unmodelled) float64 { return math.Abs(u.X-stuck.X) + math.Abs(u.Y-stuck.Y) }
	slices.SortStableFunc(touched, func(a, b *level.Unmodelled) int { return cmp.Compare(distance(a), distance(b)) })
	var nearest []*level.Unmodelled
	named := map[sortOfObstacle]bool{}
	for _, u := range touched {
		if !named[sortOf(u)] {
			named[sortOf(u)] = true
			nearest = append(nearest, u)
		}
	}
	return nearest
}

// passThrough searches for a win with some sorts of obstacle gone, and returns those that it touches.
func (s *session) passThrough(passable map[sortOfObstacle]bool, slack int, margin float64, effort prove.Effort) (touched []*level.Unmodelled, found bool) {
	l := s.w.Level
	open := *l
	open.Unmodelled = slices.DeleteFunc(slices.Clone(l.Unmodelled), func(u level.Unmodelled) bool { return passable[sortOf(&u)] })
	w, err := physics.NewWorld(&open, &s.f.Player)
	if err != nil {
		return nil, false
	}
	route := prove.New(s.ctx, w, slack, physics.Fixed(margin), witness.Winning).Search().Run(s.scaled(effort))
	if route == nil {
		return nil, false
	}
	places := s.placesAlong(w, route)
	for i := range l.Unmodelled {
		u := &l.Unmodelled[i]
		isMet := func(fill level.Rect) bool {
			return slices.ContainsFunc(places, func(body level.Rect) bool { return touches(body, fill) })
		}
		if passable[sortOf(u)] && slices.ContainsFunc(u.Fills, isMet) {
			touched = append(touched, u)
		}
	}
	return touched, true
}

// placesAlong plays a route once, and returns what the body sweeps in each tick and on each approach, with the margin around it.
func (s *session) placesAlong(w *physics.World, route []cert.Segment) []level.Rect {
	var places []level.Rect
	player, room := &s.f.Player, s.asked.Margin+1
	last := w.Level.Start
	moveTo := func(feet level.Point) {
		places = append(places, level.Rect{
			X0: min(last.X, feet.X) - player.Width/2 - room, Y0: min(last.Y, feet.Y) - room,
			X1: max(last.X, feet.X) + player.Width/2 + room, Y1: max(last.Y, feet.Y) + player.Height + room,
		})
		last = feet
	}
	run := replay.New(w)
	run.Watch = func(r *replay.Run) { moveTo(pointOf(physics.Vec{X: r.X, Y: r.Y})) }
	for i, segment := range route {
		// The first segment may take up a start that is in the air.
		if i > 0 || segment.Approach != (level.Rect{}) {
			run.StandAt(segment.Entry, run.X)
		}
		run.Play(segment.Phases)
	}
	return places
}

func touches(a, b level.Rect) bool {
	return a.X0 <= b.X1 && b.X0 <= a.X1 && a.Y0 <= b.Y1 && b.Y0 <= a.Y1
}
