package prove

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// pursues reports whether an adversary ranges so far that it must be outrun, and not jumped.
func pursues(w *physics.World, foe *physics.Zone) bool {
	return 2*(foe.X1-foe.X0) > physics.Fixed(w.Level.Width) && foe.X0 <= w.Start.X && w.Start.X <= foe.X1
}

// mustHurry reports whether time counts. A move can then have no approach, and
// begins where the last one ended, with phases of its own that lead to its entry.
func mustHurry(w *physics.World) bool {
	return w.TimeLimit > 0 || w.Fatigue.Steps > 0 || slices.ContainsFunc(w.Roamers, func(z physics.Zone) bool { return pursues(w, &z) })
}

// before returns the counters with which a move from a state begins.
func (c *common) before(from *state) check.Counters {
	if c.hurried {
		return from.counters
	}
	return from.counters.Lingered()
}

// leadIns returns the ways of getting from a footing to a manoeuvre's entry, the quickest first.
func (p *Prover) leadIns(footing physics.Rect, m *manoeuvre) (ways [][]cert.Phase) {
	b, entry := &p.w.Body, m.entry.Rect
	from, to := (footing.X0+footing.X1)/2, (entry.X0+entry.X1)/2
	ahead := m.runs && m.period == 0 && (m.takeOff-pick(m.direction > 0, footing.X1, footing.X0))*m.direction >= 0
	near := physics.Abs(to-from) < (p.slack+2)*b.Run/2
	if ahead || near || len(m.script) > 0 || m.legs[0].onFoot && m.period == 0 {
		ways = append(ways, nil)
	}
	if way := sign(to - from); !near {
		// A short walk does not get up to speed.
		speed := min(b.Run, int64(math.Sqrt(float64(physics.Abs(to-from))*float64(min(b.Acceleration, b.Braking)))))
		stop := to - way*(physics.Coast(speed, b.Braking)+(p.slack+1)*speed/2)
		ways = append(ways, []cert.Phase{{Hold: toward(way).String(), Until: xGuard(way), At: physics.Pixels(down(stop))}, {Until: cert.Rest}})
	}
	return ways
}

// follow makes ways of a proven route's segments, and explores from wherever they can stop. A route
// that keeps its speed is quicker than any from rest to rest, and so leaves time for the things along it.
func (t *Tour) follow(at *state, route []cert.Segment) {
	shapes, entry := check.Takeable(t.w.Level), cert.Footing{Rect: at.footing.Pixels()}
	for _, s := range route {
		var takes []int
		for _, id := range s.Takes {
			takes = append(takes, shapes[id])
		}
		way := cert.Segment{Kind: s.Kind, Controller: s.Controller, To: []int{0}, Entry: entry, Phases: s.Phases}
		next := t.along(at, way, append(t.touchedBy(at, &way, takes), takes...))
		if next == nil {
			next = t.along(at, way, takes)
		}
		if next == nil {
			return
		}
		at, entry = next, next.via.segment.Exit
		stopped := t.along(at, cert.Segment{Kind: cert.Move, To: []int{0}, Entry: entry, Phases: []cert.Phase{{Until: cert.Rest}}}, nil)
		if stopped != nil && stopped.surface >= 0 {
			t.explore(stopped)
		}
	}
}

// touchedBy returns the wanted items, other than some, that one run of a segment takes.
func (t *Tour) touchedBy(at *state, s *cert.Segment, except []int) (takes []int) {
	pilot := t.at(at.boosts).reset(at)
	if pilot.StandAt(s.Entry, physics.Fixed(s.Entry.X0)) && pilot.Play(s.Phases) {
		for shape, taken := range pilot.Taken {
			if taken && !at.gone.Has(shape) && t.wants(shape) && !slices.Contains(except, shape) && len(takes)+len(except) < 32 {
				takes = append(takes, shape)
			}
		}
	}
	return takes
}

// along has the checker play a segment from a state, and returns the state that it leads to, which may be running.
func (t *Tour) along(at *state, s cert.Segment, takes []int) *state {
	t.checker.Work, t.checker.Before = workPerMove, at.counters
	figures, ends, err := t.checker.Draft(&s, at.gone, takes)
	if err != nil || len(ends) == 0 || slices.ContainsFunc(ends, func(b physics.Box) bool { return b.VX != figures.ExitVX }) {
		return nil
	}
	s.Exit, s.Ticks = cert.Footing{Rect: Outward(figures.Exit), VX: t.body.PixelsPerSecond(figures.ExitVX)}, figures.Ticks
	for _, shape := range takes {
		s.Takes = append(s.Takes, t.w.Level.Shapes[shape].ID)
	}
	gone := at.gone.With(takes)
	m := &move{segment: s, takes: takes, boosts: t.root.StageOf(gone.Has), counters: figures.After}
	if place, ok := t.at(m.boosts).atlas.placeOf(ends, gone); ok {
		m.to = place
	} else {
		m.to.surface = -1
	}
	next := t.after(at, m)
	next.gone = gone
	t.credit(next)
	return next
}
