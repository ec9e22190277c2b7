package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// trackOf returns the place that stands for all of a moving platform's track.
func (p *Prover) trackOf(platform int) place {
	return place{p.aimAtPlatform(platform).Rect, trackSurface(platform)}
}

// drawRide waits on a moving platform, and leaves it for an aim. It also returns the aim as it will stand by then.
func (p *Prover) drawRide(from *state, to *aim, try int) (manoeuvre, *aim) {
	platform := &p.w.Platforms[from.via.platform()]
	period := platform.Mover.Period
	if to.moving != nil {
		period = p.commonPeriod(period, to.moving)
	}
	m := manoeuvre{period: p.periodNear(period, from.Rect, to.Rect)}
	// impatience is how much further a rider would jump, to leave a tick sooner.
	var impatience int64
	if p.hurried {
		impatience = p.randomBelow(p.body.Run / 2)
	}
	leavesAt := p.bestTime(m.period, try, func(clock int64) int64 {
		return distance(p.deckAt(platform, clock), p.landingAfterJump(platform, to, clock)) + modulo(clock-from.via.boardsAt, m.period)*impatience
	})
	deck := p.deckAt(platform, leavesAt)
	pinned := *to
	pinned.Rect = p.landingAfterJump(platform, to, leavesAt)

	x := deck.X0 + from.via.offset
	near := clamp(x, pinned.X0, pinned.X1)
	m.direction = sign(near - x)
	if near == x {
		m.direction = sign(pinned.X0 + pinned.X1 - 2*x)
	}
	depth := min(width(pinned.Rect)/2, p.jumpLength/8+p.randomBelow(p.jumpLength/3))
	l := leg{jumps: true, brakes: true, aimX: near + m.direction*depth}
	if to.kind != atPlace {
		l.aimX = middle(pinned.Rect)
	}
	if try >= 4 {
		p.vary(&l, &pinned, deck.Y1, m.direction, try/4, true)
	}
	l.onFoot = !l.jumps && pinned.Y1 >= deck.Y1-px
	m.legs = p.oneLeg(l)

	edge := farEnd(deck, m.direction)
	if l.jumps && (near-edge)*m.direction > 0 && p.oneIn(2) {
		setBack := (p.slack+2)*(p.body.Run+platform.Mover.Speed.X) + p.margin + p.randomBelow(2*p.body.Run)
		m.takeOff = roundDown(edge - m.direction*setBack)
		m.runs = (m.takeOff-x)*m.direction > 0
	}
	ticksToLeave := p.slack
	if m.runs {
		ticksToLeave += p.slack/2 + (physics.Abs(m.takeOff-x)+p.runUp)/p.body.Run
	}
	m.startTime = modulo(leavesAt-ticksToLeave, m.period)
	return m, &pinned
}

// landingAfterJump returns where an aim will be when a jump that leaves a platform at some time comes down on it.
func (p *Prover) landingAfterJump(platform *physics.Zone, to *aim, clock int64) physics.Rect {
	if to.moving == nil {
		return to.Rect
	}
	rise := p.landingAt(to, clock).Y1 - p.deckAt(platform, clock).Y1
	return p.landingAt(to, clock+ticksToLand(&p.oneJump, rise))
}

// pilotAboard returns how far the pilot stands from the left end of its platform, and whether it has room to both ends.
func (p *Prover) pilotAboard(room int64) (offset int64, isSafe bool) {
	pilot := &p.pilot
	deck := p.deckAt(&p.w.Platforms[pilot.Riding-1], pilot.Clock)
	room = min(room, width(deck)/3)
	return pilot.X - deck.X0, deck.X0+room <= pilot.X && pilot.X <= deck.X1-room
}
