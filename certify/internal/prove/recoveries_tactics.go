package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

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
func (r *RecoverySearch) reachOut(from *state, to *aim, try int, wanted func(*move) bool) *move {
	direction := sign(to.X0 + to.X1 - from.X0 - from.X1)
	if to.kind != atTarget || to.moving != nil || direction == 0 || shunned == reaching {
		return nil
	}
	p := r.forTry(from, to, try)
	start := farEnd(from.Rect, direction) - direction*p.randomBelow(p.jumpLength/8)
	overTarget := nearEnd(to.Rect, direction) + direction*p.randomBelow(2*p.body.Run)
	straight := physics.Jump.String()
	out := (toward(direction) | physics.Jump).String()

	m := manoeuvre{entry: p.entryAt(&from.place, start), legs: p.oneLeg(leg{jumps: true})}
	m.script = []cert.Phase{
		{Until: cert.Ticks, At: 1},
		{Hold: straight, Until: cert.YAtLeast, At: physics.Pixels(roundUp(to.Y1))},
		{Hold: out, Until: passesX(direction), At: figure(overTarget)},
		{Hold: straight, Until: cert.YAtMost, At: figure(to.Y1 - 1)},
		jumpToward(-direction),
	}
	return p.carryOut(&m, from, to, wanted)
}

// dashesPerTry is how many times of the clock one try at an aim draws. A pilot's run is cheap, and most meet what moves.
const dashesPerTry = 6

// dash tries to get past the moving things that lie right between a state and a place, timed by their period alone.
func (r *RecoverySearch) dash(from *state, to *aim, try int, wanted func(*move) bool) *move {
	if to.kind != atPlace || shunned == dashing {
		return nil
	}
	direction := sign(to.X0 - from.X0)
	end := farEnd(from.Rect, direction)
	beyond := nearEnd(to.Rect, direction)
	if (beyond-end)*direction <= 0 {
		return nil
	}
	period := r.periodBetween(min(end, beyond), max(end, beyond), from.Union(to.Rect))
	if period == 1 {
		return nil
	}
	p := r.forTry(from, to, try)
	isSameGround := r.ground.places[to.index].surface == from.surface
	for i := range dashesPerTry {
		m, ok := p.draw(&from.place, to, try)
		if isSameGround && i > 0 {
			m, ok = p.drawDash(&from.place, end, beyond), true
		}
		m.period = period
		m.startTime = r.randomBelow(period)
		if !ok {
			continue
		}
		found := p.carryOut(&m, from, to, wanted)
		if found != nil {
			return found
		}
	}
	return nil
}

// periodBetween returns a period that suits the hazards and targets which move from x0 to x1, near a rectangle.
func (p *Prover) periodBetween(x0, x1 int64, around physics.Rect) int64 {
	period := int64(1)
	for _, zones := range [...]physics.Zones{p.w.Hazards, p.w.Targets} {
		for z := range each(zones.Near(x0, x1)) {
			if z.Mover != nil && z.X1 >= x0 && gapUp(around, z.Rect) < p.anyFlight.Rise()+p.body.Height {
				period = p.commonPeriod(period, z)
			}
		}
	}
	return period
}

// drawDash runs from one end of a place to just beyond some x, and may jump anywhere on the way.
func (p *Prover) drawDash(from *place, end, beyond int64) manoeuvre {
	direction := sign(beyond - end)
	start := end - direction*p.randomBelow(p.runUp+p.jumpLength/4)
	jumps := p.oneIn(2)
	m := manoeuvre{entry: p.entryAt(from, start), legs: p.oneLeg(leg{jumps: jumps})}
	if jumps {
		pastEnd := p.randomBelow(physics.Abs(beyond-end)) - p.jumpLength/4
		m.script = []cert.Phase{runTo(direction, end+direction*pastEnd), jumpToward(direction)}
	}
	m.script = append(m.script, runTo(direction, beyond+direction*px))
	return m
}
