package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A tactic makes one try at an aim, with a kind of move that a way back may need and a route seldom does. It returns nil if that fails or does not apply.
type tactic func(from *state, to *aim, try int, wanted func(*move) bool) *move

// landShort tries to come down where a target that is gone used to be, and to walk on from there to a place.
func (r *Rescue) landShort(from *state, to *aim, try int, wanted func(*move) bool) *move {
	if to.kind != atPlace {
		return nil
	}
	home := r.homes[to.index]
	wider, ok := r.atlas.placeOf([]physics.Box{r.standing(&home.Place)}, from.gone)
	if !ok || wider == home.Place || wider == from.Place {
		return nil
	}
	p, short := r.planner(from, to, try), aim{Rect: wider.Rect, kind: atPlace, index: to.index}
	m, ok := p.draw(&from.Place, &short, try)
	if !ok {
		return nil
	}
	m.legs = append(m.legs, p.stepOnto(to, m.direction))
	return p.carryOut(&m, from, to, wanted)
}

// carryOut flies a manoeuvre, and has the checker play it if wanted likes where it leads.
func (p *Prover) carryOut(m *manoeuvre, from *state, to *aim, wanted func(*move) bool) *move {
	if !p.fly(m, from, to) {
		return nil
	}
	found := p.outcome(from, to)
	if found == nil || !wanted(found) {
		return nil
	}
	found.segment.Phases = p.pilot.phases
	return p.confirm(from, m, found, wanted)
}

// reachOut tries to come down on a target that hangs past the end of a place, and to steer back.
func (r *Rescue) reachOut(from *state, to *aim, try int, wanted func(*move) bool) *move {
	way := sign(to.X0 + to.X1 - from.X0 - from.X1)
	if to.kind != atTarget || to.moving != nil || way == 0 {
		return nil
	}
	end, near := from.X1, to.X0
	if way < 0 {
		end, near = from.X0, to.X1
	}
	p := r.planner(from, to, try)
	out, back := (toward(way) | physics.Jump).String(), (toward(-way) | physics.Jump).String()
	m := manoeuvre{entry: p.entryAt(&from.Place, end-way*p.below(p.span/8)), legs: append(p.legs[:0], leg{jumps: true})}
	m.script = []cert.Phase{
		{Until: cert.Ticks, At: 1},
		{Hold: "J", Until: cert.YAtLeast, At: physics.Pixels(up(to.Y1))},
		{Hold: out, Until: xGuard(way), At: physics.Pixels(down(near + way*p.below(2*p.body.Run)))},
		{Hold: "J", Until: cert.YAtMost, At: physics.Pixels(down(to.Y1 - 1))},
		{Hold: back, Until: cert.Grounded},
	}
	return p.carryOut(&m, from, to, wanted)
}

// dashesPerTry is how many times of the clock one try at an aim draws. A pilot's run is cheap, and most meet what moves.
const dashesPerTry = 6

// dash tries to get past the moving things that lie right between a state and a place, timed by their period alone.
func (r *Rescue) dash(from *state, to *aim, try int, wanted func(*move) bool) *move {
	if to.kind != atPlace {
		return nil
	}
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
