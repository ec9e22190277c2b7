package diagnosis

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A quest is what a way is looked for to.
type quest struct {
	// Any one of the aims will do.
	aims []aim
	// meant bounds the stretches where an earlier route went on.
	meant []physics.Rect
	// sound holds the walls that may not be dug through.
	sound []physics.Rect
}

// An aim holds the positions at which a goal or a thing is touched, or some ground.
type aim struct {
	physics.Rect
	// thing is the index of the shape, or None.
	thing    int
	isGround bool
}

// missed returns the quest for all that a win needs and the player does not get to.
func (p *Progress) missed() quest {
	w := p.World
	aims := p.aimsAt(func(z *physics.Zone) bool { return z.Required && !p.Touched[z.Shape] })
	for i := 0; i < len(w.Goals) && !p.Goal; i++ {
		aims = append(aims, aim{Rect: w.Body.Touching(w.Goals[i].Rect), thing: None})
	}
	return quest{aims: aims}
}

// aimsAt returns an aim at each of some items and targets.
func (p *Progress) aimsAt(isWanted func(*physics.Zone) bool) (aims []aim) {
	w := p.World
	for i := range w.Items {
		if z := &w.Items[i]; isWanted(z) {
			aims = append(aims, aim{Rect: w.Body.Touching(z.Rect), thing: z.Shape})
		}
	}
	for i := range w.Targets {
		if z := &w.Targets[i]; isWanted(z) {
			aims = append(aims, aim{Rect: topOf(&w.Body, z), thing: z.Shape})
		}
	}
	return aims
}

// topOf returns the positions of a body that comes down on a target or a platform, anywhere on its track.
func topOf(b *physics.Body, z *physics.Zone) physics.Rect {
	return widened(physics.Rect{X0: z.X0, Y0: z.Sill(), X1: z.X1, Y1: z.Y1}, b.HalfWidth)
}

// alongRoute turns a quest toward the part of a route that the player no longer gets to, if there is one.
func (q quest) alongRoute(p *Progress, route []cert.Segment) quest {
	first, end := p.lostPart(route)
	if first == end {
		return q
	}
	along := quest{meant: p.meantWay(route, first, end)}
	for i := first; i < end; i++ {
		along.aims = append(along.aims, p.aimsAt(func(z *physics.Zone) bool { return p.lacks(z, &route[i]) })...)
		for _, footing := range [...]physics.Rect{entryOf(&route[i]), exitOf(&route[i])} {
			if !p.standsIn(footing) {
				along.aims = append(along.aims, aim{Rect: footing, thing: None, isGround: true})
			}
		}
	}
	if end == len(route) {
		along.aims = append(along.aims, q.aims...)
	}
	return along
}

// meantWay bounds the walks and the flights with which a lost part of a route gets to ground that is still there.
func (p *Progress) meantWay(route []cert.Segment, first, end int) (way []physics.Rect) {
	body := p.body()
	flight := body.Envelope(body.Launch(0, 0), 0)
	isThere := func(footing physics.Rect) bool { return len(p.World.GroundIn(nil, footing)) > 0 }
	add := func(r physics.Rect, height int64) {
		r.Y1 += height
		way = append(way, widened(r, body.HalfWidth))
	}
	before := p.World.Start.Box().Bounds()
	for i := range first {
		if slices.Contains(route[i].To, route[first].From) {
			before = exitOf(&route[i])
		}
	}
	for i := first; i < end; i++ {
		entry, exit := entryOf(&route[i]), exitOf(&route[i])
		if !p.standsIn(entry) {
			add(before.Union(entry), body.Height)
			if isThere(entry) {
				break
			}
		}
		add(entry.Union(exit), flight.Rise())
		if isThere(exit) {
			break
		}
		before = exit
	}
	return way
}

func entryOf(s *cert.Segment) physics.Rect {
	return physics.FixedRect(s.Entry.Rect).Grown(physics.Seam)
}

func exitOf(s *cert.Segment) physics.Rect { return physics.FixedRect(s.Exit.Rect).Grown(physics.Seam) }

// FirstLost returns the index of the segment of a route from which on the player cannot follow it.
func (p *Progress) FirstLost(route []cert.Segment) (int, bool) {
	first, end := p.lostPart(route)
	return first, first < end
}

// lostPart returns the first run of segments that the player does not get through, and that no other way makes up for:
// it takes something that is lacking, or it goes on to the goal.
func (p *Progress) lostPart(route []cert.Segment) (first, end int) {
	matters := false
	for i := range route {
		s := &route[i]
		lacksThing := len(s.Takes) > 0 && len(p.aimsAt(func(z *physics.Zone) bool { return p.lacks(z, s) })) > 0
		lacksGoal := i == len(route)-1 && !p.Goal && p.endsAtGoal(s)
		switch {
		case lacksThing || lacksGoal:
			matters = true
		case !p.standsIn(exitOf(s)):
			// What follows will tell whether this matters.
		case matters:
			return first, i
		default:
			first = i + 1
		}
	}
	if !matters {
		return 0, 0
	}
	return first, len(route)
}

// lacks reports whether a segment takes a thing that counts, and that the player does not get.
func (p *Progress) lacks(z *physics.Zone, s *cert.Segment) bool {
	counts := z.Required || z.Boost != 0
	return counts && !p.Touched[z.Shape] && slices.Contains(s.Takes, p.World.Level.Shapes[z.Shape].ID)
}

// endsAtGoal reports whether there is still a goal where a route's last segment ends.
func (p *Progress) endsAtGoal(s *cert.Segment) bool {
	w := p.World
	near := exitOf(s).Grown(w.Body.Height)
	return slices.ContainsFunc(w.Goals, func(goal physics.Zone) bool { return w.Body.Touching(goal.Rect).Meets(near) })
}
