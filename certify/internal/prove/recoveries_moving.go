package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// dashesPerTry is how many times of the clock one try at an aim draws. A pilot's run is cheap, and most meet what moves.
const dashesPerTry = 6

// dash tries to get past the moving things that lie right between a state and a place, timed by their period alone.
func (r *Rescue) dash(from *state, to *aim, try int, wanted func(*move) bool) *move {
	way := sign(to.X0 - from.X0)
	end, beyond := from.X1, to.X0
	if way < 0 {
		end, beyond = from.X0, to.X1
	}
	period := r.periodBetween(min(end, beyond), max(end, beyond), from.Union(to.Rect))
	if period == 1 || (beyond-end)*way <= 0 {
		return nil
	}
	p := r.planner(from, to, try)
	for i := range dashesPerTry {
		m, ok := p.draw(&from.Place, to, try)
		if r.atlas.places[to.index].surface == from.surface && i > 0 {
			m, ok = p.drawDash(&from.Place, end, beyond), true
		}
		m.period, m.at = period, r.below(period)
		if !ok {
			continue
		}
		if found := p.carryOut(&m, from, to, wanted); found != nil {
			return found
		}
	}
	return nil
}

// periodBetween returns a period that suits the hazards and targets which move from x0 to x1, near a rectangle.
func (p *Prover) periodBetween(x0, x1 int64, around physics.Rect) int64 {
	period := int64(1)
	for _, z := range slices.Concat(p.w.Hazards.Near(x0, x1), p.w.Targets.Near(x0, x1)) {
		if _, dy := apart(around, z.Rect); z.Mover != nil && z.X1 >= x0 && dy < p.best.Rise()+p.body.Height {
			period = commonPeriod(period, z.Mover.Period)
		}
	}
	return period
}

// drawDash runs from one end of a place to just beyond some x, and may jump anywhere on the way.
func (p *Prover) drawDash(from *Place, end, beyond int64) manoeuvre {
	way := sign(beyond - end)
	run, until := toward(way).String(), xGuard(way)
	m := manoeuvre{entry: p.entryAt(from, end-way*p.below(p.runUp+p.span/4)), legs: append(p.legs[:0], leg{jumps: p.oneIn(2)})}
	if m.legs[0].jumps {
		takeOff := end + way*(p.below(physics.Abs(beyond-end))-p.span/4)
		m.script = []cert.Phase{{Hold: run, Until: until, At: physics.Pixels(down(takeOff))}, {Hold: run + "J", Until: cert.Grounded}}
	}
	m.script = append(m.script, cert.Phase{Hold: run, Until: until, At: physics.Pixels(down(beyond + way*px))})
	return m
}

// alight looks for a recovery from the middle of a moving platform to a safe place, and reports whether it found one.
func (r *Rescue) alight(platform int, effort Effort) bool {
	z := &r.w.Platforms[platform]
	deck := r.body.Deck(z, physics.Vec{})
	track := Place{r.aimAboard(platform).Rect, -1 - platform}
	from := &state{Place: track, gone: r.goneAt(r.w.Stage), boosts: r.w.Stage, footing: track.Rect}
	from.via = &move{riding: int16(platform + 1), offset: (deck.X1 - deck.X0) / 2} //nolint:gosec // a level has at most 10,000
	var aims []aim
	r.placesNear(&track, nil, func(to aim) {
		if to.kind == atPlace && r.outlook.Safe(to.index+1) {
			aims = append(aims, to)
		}
	})
	r.alsoTakes = nil
	for try := 0; try < effort.Tries*len(aims) && r.work < effort.Work; try++ {
		m, to := r.drawRide(from, &aims[try%len(aims)], try/len(aims))
		if !r.fly(&m, from, to) {
			continue
		}
		found := r.outcome(from, to)
		if found == nil || found.ends || found.riding != 0 || len(found.takes) > 0 || !r.outlook.Safe(r.nodeAt(found)) {
			continue
		}
		start := r.body.Deck(z, z.Mover.Offset(m.at+m.period-1))
		start.X0 = down(start.X0 + from.via.offset - r.tap(&track)/2)
		start.X1 = start.X0 + r.tap(&track)
		s := cert.Segment{Kind: cert.Avoid, To: []int{r.nodeAt(found)}, Rides: r.w.Level.Shapes[z.Shape].ID, Phases: slices.Clone(r.pilot.phases)}
		s.Entry.Rect = Outward(start)
		r.checker.Work = workPerMove
		figures, ends, err := r.checker.Alight(&s, from.gone, platform)
		r.work += 3 * (workPerMove - r.checker.Work)
		if err != nil || len(ends) == 0 {
			continue
		}
		s.Exit.Rect, s.Ticks = Outward(figures.Exit), figures.Ticks
		found.segment = s
		if place, ok := r.atlas.placeOf(ends, from.gone); ok && place == found.to && r.nodeAt(found) == s.To[0] {
			for shape := range r.w.Level.Shapes {
				if from.gone.Has(shape) {
					s.With = append(s.With, r.w.Level.Shapes[shape].ID)
				}
			}
			r.recoveries = append(r.recoveries, s)
			return true
		}
	}
	return false
}
