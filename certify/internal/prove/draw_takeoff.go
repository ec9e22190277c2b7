package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// chooseTakeOff chooses where a manoeuvre's run starts and where it leaves the ground.
func (p *Prover) chooseTakeOff(m *manoeuvre, from *place, to *aim, d departure, round int) {
	l := &m.legs[0]
	entryWidth := p.entryWidth(from)
	runUp := p.chooseRunUp(l, from, to, d, round)
	if !l.jumps {
		m.entry = p.entryAt(from, d.lastX-d.direction*(runUp+entryWidth/2+grain))
		return
	}
	room := (d.lastX - nearEnd(from.Rect, d.direction)) * d.direction
	speed := p.speedAfter(min(runUp, room))
	setBack := p.chooseSetBack(from, to, d, speed, round)

	// The guard comes so early that a run which is late by the whole slack still takes off in time.
	piece, _ := p.ground.pieceAt(from, d.lastX)
	pace := speed * physics.Fine / p.body.Effort(p.w.Pieces[piece].Slope*d.direction)
	lastTakeOff := d.lastX - d.direction*(setBack+p.margin+grain)
	m.takeOff = roundDown(lastTakeOff - d.direction*(p.slack+1)*pace)

	if d.kind == beneath && runUp == 0 {
		p.standBeneath(m, from, to, d, round)
		return
	}
	m.entry = p.entryAt(from, m.takeOff-d.direction*(runUp+entryWidth/2))
	m.runs = runUp > 0 && m.takesOffPast(m.entry.Rect)
	if !m.runs {
		m.entry = p.entryAt(from, lastTakeOff-d.direction*entryWidth/2)
	}
}

// chooseRunUp returns how far to run before leaving the ground.
func (p *Prover) chooseRunUp(l *leg, from *place, to *aim, d departure, round int) int64 {
	full := p.runUp + p.body.Run
	if round > 0 && p.oneIn(2) {
		stands := p.oneIn(3)
		partial := p.randomBelow(full)
		if stands {
			return 0
		}
		return partial
	}
	if d.kind != across {
		return 0
	}
	if round == 0 && l.jumps && to.kind == atPlace {
		gap := physics.Abs(nearEnd(to.Rect, d.direction) - d.lastX)
		rise := to.Y0 - p.ground.heightAt(from, d.lastX)
		if p.clearsFromStanding(from, gap, rise) {
			return 0
		}
	}
	return full
}

// clearsFromStanding reports whether a body that is slow to get going clears a gap, and a rise,
// from standing. Such a jump is slower, and so more exact, than one with a run-up.
func (p *Prover) clearsFromStanding(from *place, gap, rise int64) bool {
	b := &p.body
	if b.Acceleration >= b.Run {
		return false
	}
	var x, vx int64
	for tick := 1; tick < len(p.oneJump.Heights); tick++ {
		if tick > p.oneJump.Apex && p.oneJump.Heights[tick] <= rise {
			break
		}
		vx = b.Steer(vx, 1, false)
		x += vx
	}
	return x-p.entryWidth(from)-2*p.margin-vx >= gap
}

// speedAfter returns the speed of a body that has run some way from rest.
func (p *Prover) speedAfter(length int64) int64 {
	b := &p.body
	speed := b.Steer(0, 1, true)
	for ran := speed; ran < length && speed < b.Run; ran += speed {
		speed = b.Steer(speed, 1, true)
	}
	return speed
}

// chooseSetBack returns how far before a departure's last x to jump. It is negative for a jump in coyote time.
func (p *Prover) chooseSetBack(from *place, to *aim, d departure, speed int64, round int) int64 {
	atLedge := d.lastX == farEnd(from.Rect, d.direction) && p.ground.beyond(from, d.direction) == physics.Ledge
	var setBack int64
	if d.kind == across {
		setBack = p.roomToRise(from, to, d, speed, atLedge)
	}
	if round == 0 {
		return setBack
	}
	spread := p.jumpLength * int64(min(round, 6)) / 8
	switch p.random.IntN(4) {
	case 0:
		setBack = p.randomBelow(2 * p.body.Run)
	case 1:
		setBack = max(setBack+p.randomBelow(spread/2)-spread/4, 0)
	default:
		setBack = p.randomBelow(spread)
	}
	if atLedge && p.oneIn(6) {
		setBack = -p.randomBelow((int64(p.body.CoyoteTicks) + 1) * speed)
	}
	return setBack
}

// roomToRise returns how early a jump must leave, to have risen over what is in the way.
func (p *Prover) roomToRise(from *place, to *aim, d departure, speed int64, atLedge bool) int64 {
	rise := to.Y0 - p.ground.heightAt(from, d.lastX)
	var least int64
	if !atLedge {
		// Whatever the place ends at has some height.
		least = p.oneJump.Rise() / 5
	}
	height := clamp(rise, least, p.oneJump.Rise())
	var ticks int64
	for p.oneJump.Heights[ticks] < height {
		ticks++
	}
	room := ticks * speed
	if rise > 0 {
		// The gap before higher ground is room too.
		room -= (nearEnd(to.Rect, d.direction) - d.lastX) * d.direction
	}
	return max(room, 0)
}

// standBeneath makes a manoeuvre a standing jump from under its aim.
func (p *Prover) standBeneath(m *manoeuvre, from *place, to *aim, d departure, round int) {
	aside := p.randomBelow(width(to.Rect)) - width(to.Rect)/2
	if round == 0 {
		aside = 0
	}
	m.entry = p.entryAt(from, d.lastX+aside)
	if to.kind == atPlace {
		m.legs[0].aimX = clamp(middle(m.entry.Rect), to.X0+p.margin, to.X1-p.margin)
	}
}

// entryWidth returns the width of the least stretch of a place that a player can be sure to tap into.
func (p *Prover) entryWidth(on *place) int64 {
	_, fastest := p.w.Runners(roundDown(on.X0), roundUp(on.X1))
	return roundUp(fastest.Tap(int(p.slack))) + grain
}

// entryAt returns a stretch of a place that taps can reach, as near to x as it can be.
func (p *Prover) entryAt(from *place, x int64) place {
	entryWidth := p.entryWidth(from)
	x0, x1 := from.X0, from.X1
	// A jump from the very edge of a ledge is not safe under a margin.
	inset := p.margin + grain
	if p.margin > 0 && x1-x0-entryWidth > 2*inset {
		x0 += inset
		x1 -= inset
	}
	lastStart := x1 - entryWidth
	firstStart := min(roundUp(x0), max(lastStart, x0))
	start := max(roundDown(min(x-entryWidth/2, lastStart)), firstStart)
	return p.ground.placeBetween(from.surface, start, min(start+entryWidth, from.X1))
}
