package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// draw returns the manoeuvre for one try at an aim. The tries go round the departures.
// In round 0 each is the plain one that a player would make, and later rounds vary it.
func (p *Prover) draw(from *place, to *aim, try int) (m manoeuvre, ok bool) {
	if to.ladder != nil {
		return p.drawClimb(from, to, try)
	}
	var buffer [6]departure
	departures := p.appendDepartures(buffer[:0], from, to)
	if len(departures) == 0 {
		return m, false
	}
	d := departures[try%len(departures)]
	round := try / len(departures)
	switch d.kind {
	case afoot:
		return p.drawWalk(from, to, d, round), true
	case through:
		return p.drawWalkThrough(from, to, d), true
	default:
		return p.drawFlight(from, to, d, round), true
	}
}

// drawWalk goes to something that lies on the ground: by tapping up to it, or by walking through it.
func (p *Prover) drawWalk(from *place, to *aim, d departure, round int) manoeuvre {
	l := leg{aimX: d.lastX, brakes: to.kind == atItem, onFoot: true}
	start := d.lastX
	if round > 0 {
		direction := int64(-1)
		if p.oneIn(2) {
			direction = 1
		}
		entryWidth := p.entryWidth(from)
		l.aimX += direction * p.randomBelow(width(to.Rect))
		start -= direction * (entryWidth + p.randomBelow(width(to.Rect)+entryWidth))
	}
	return manoeuvre{entry: p.entryAt(from, start), legs: p.oneLeg(l)}
}

// drawWalkThrough walks past the end of a place, and onto the aim.
func (p *Prover) drawWalkThrough(from *place, to *aim, d departure) manoeuvre {
	start := d.lastX - d.direction*p.randomBelow(p.runUp)
	l := p.stepOnto(to, d.direction)
	return manoeuvre{entry: p.entryAt(from, start), direction: d.direction, legs: p.oneLeg(l)}
}

// stepOnto returns a leg that walks a little way onto an aim.
func (p *Prover) stepOnto(to *aim, direction int64) leg {
	depth := (p.slack+2)*p.body.Run + p.margin + p.randomBelow(p.jumpLength/8)
	depth = min(depth, width(to.Rect)/2)
	return leg{aimX: nearEnd(to.Rect, direction) + direction*depth, brakes: true, onFoot: true}
}

// drawFlight jumps, or runs off a ledge.
func (p *Prover) drawFlight(from *place, to *aim, d departure, round int) manoeuvre {
	m := manoeuvre{direction: d.direction, legs: p.oneLeg(p.drawLeg(from, to, d, round))}
	p.chooseTakeOff(&m, from, to, d, round)
	mayLandShort := p.ground.passable && d.kind == across && to.kind == atPlace && to.moving == nil
	if mayLandShort && round > 0 && p.oneIn(3) {
		// Come down where it is not safe to stay, and run on.
		m.legs[0].brakes = false
		m.legs = append(m.legs, p.stepOnto(to, d.direction))
	}
	return m
}

// drawLeg chooses how a flight is steered.
func (p *Prover) drawLeg(from *place, to *aim, d departure, round int) leg {
	b := &p.body
	floor := p.ground.heightAt(from, d.lastX)
	// arrival is the direction in which the body comes to the aim, and near the first x of the aim that it can use.
	arrival := d.direction
	if d.kind == around {
		arrival = -d.direction
	}
	near, far := nearEnd(to.Rect, arrival), farEnd(to.Rect, arrival)
	if to.kind == atPlace && (d.lastX-near)*arrival > 0 && (far-d.lastX)*arrival > 0 {
		near = d.lastX
	}
	gap := physics.Abs(near - d.lastX)

	l := leg{
		jumps:  true,
		brakes: to.kind == atPlace || d.kind != across,
		aimX:   near + arrival*p.landingDepth(physics.Abs(far-near), round),
	}
	if to.kind != atPlace {
		l.aimX = middle(to.Rect)
	}

	beyond := p.ground.beyond(from, d.direction)
	canRunOff := d.lastX == farEnd(from.Rect, d.direction) && beyond != physics.Wall
	if canRunOff && beyond == physics.Ledge && to.Y1 <= floor {
		dropFallsShort := gap > px && p.drop.At(gap+(p.slack+2)*b.Run) < to.Y1-floor
		l.jumps = d.kind == across && dropFallsShort
	}

	if d.kind == beneath {
		l.aimX = d.lastX
	}
	if d.kind == around {
		clearance := d.direction * (px + (p.slack+1)*b.Run/2)
		l.detours = true
		l.detourRises = to.Y1 > floor
		if l.detourRises {
			l.detourX = near + clearance
			l.detourY = floor + (to.Y1-floor)*2/3
		} else {
			l.detourX = d.lastX + clearance
			l.detourY = floor - b.Height
		}
	}

	if b.AirJumps > 0 && l.jumps && p.oneJump.At(gap+2*(p.slack+1)*b.Run) < to.Y0-floor {
		l.airJump = p.oneJump.Apex
	}
	if round > 0 {
		p.vary(&l, to, floor, arrival, round, canRunOff)
	}
	return l
}

// landingDepth chooses how far onto a place of some width to aim.
func (p *Prover) landingDepth(room int64, round int) int64 {
	if round%2 == 1 {
		return min(room/2, p.randomBelow(p.jumpLength))
	}
	// Aim at the far end of a wide place. The flight is then not braked, which loses no distance and is quick to check.
	return max(room/2, room-(p.slack+2)*p.body.Run-p.margin)
}

// vary changes some of a leg's choices at random.
func (p *Prover) vary(l *leg, to *aim, floor, direction int64, round int, canRunOff bool) {
	b := &p.body
	ticksToApex := int64(p.oneJump.Apex)
	if p.oneIn(2) {
		further := p.randomBelow(p.jumpLength/2) - p.jumpLength/5
		l.aimX = clamp(l.aimX+direction*further, to.X0, to.X1)
	}
	if canRunOff && to.Y1 <= floor && p.oneIn(3) {
		l.jumps = !l.jumps
	}
	if b.JumpCut < px && p.oneIn(3) {
		l.cut = 1 + int(p.randomBelow(ticksToApex))
	}
	if p.oneIn(7) {
		l.wait = 1 + int(p.randomBelow(ticksToApex))
	}
	p.varyBraking(l, to)
	if b.AirJumps > 0 {
		doesWithout := p.oneIn(3)
		l.airJump = 1 + int(p.randomBelow(3*ticksToApex))
		if doesWithout {
			l.airJump = 0
		}
	}
	if l.detours {
		p.varyDetour(l, to, floor, direction)
	} else if round > 8 && l.jumps && p.oneIn(4) {
		// Go by way of some other point, as through a gap between hazards.
		l.detours = true
		l.detourRises = true
		l.detourX = l.aimX + p.randomBelow(p.jumpLength/2) - p.jumpLength/4
		l.detourY = floor + p.randomBelow(p.oneJump.Rise())
	}
}

func (p *Prover) varyBraking(l *leg, to *aim) {
	b := &p.body
	changeOdds := 3
	if to.kind == atPlace {
		changeOdds = 6
	}
	if p.oneIn(changeOdds) {
		l.brakes = !l.brakes
	}
	reverseOdds := 8
	if b.AirAcceleration > b.AirBraking {
		reverseOdds = 2
	}
	turnsGradually := b.AirAcceleration < 2*b.Run
	l.reverses = turnsGradually && p.oneIn(reverseOdds)
}

func (p *Prover) varyDetour(l *leg, to *aim, floor, direction int64) {
	l.detourX -= direction * p.randomBelow(p.jumpLength/6)
	rise := p.randomBelow(to.Y1 - floor + 1)
	fall := p.randomBelow(floor - to.Y1)
	if l.detourRises {
		l.detourY = floor + rise
	} else {
		l.detourY = floor - fall
	}
}
