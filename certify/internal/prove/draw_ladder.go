package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// drawClimb gets onto the aim's ladder, climbs it, and goes from there to the aim.
func (p *Prover) drawClimb(from *place, to *aim, try int) (m manoeuvre, ok bool) {
	grip := p.body.Gripping(to.ladder.Rect, physics.Down)
	floor := p.ground.heightAt(from, middle(grip))
	m, ok = p.drawToLadder(from, grip, floor, try)
	if !ok {
		return m, false
	}
	first := &m.legs[0]
	first.climbTo = p.climbHeight(to, grip, try)
	first.climb = physics.Down
	if first.climbTo > floor || (first.jumps && p.oneIn(2)) {
		first.climb = physics.Up
	}
	first.climbsToEnd = gapAcross(grip, to.Rect) == 0 && to.kind == atPlace && try%3 == 0
	if !first.climbsToEnd {
		m.legs = append(m.legs, p.drawFromLadder(to, grip, first.climbTo, try))
	}
	return m, true
}

// drawToLadder returns a manoeuvre of one leg that gets to where a ladder can be gripped: by standing there, or by a jump.
func (p *Prover) drawToLadder(from *place, grip physics.Rect, floor int64, try int) (m manoeuvre, ok bool) {
	x := middle(grip)
	if from.X0 <= x && x <= from.X1 && grip.Y0 <= floor && floor <= grip.Y1 {
		m.entry = p.entryAt(from, x)
		m.legs = p.oneLeg(leg{aimX: middle(m.entry.Rect), brakes: true})
		return m, true
	}
	m, ok = p.draw(from, &aim{Rect: grip, kind: atItem}, try)
	if !ok {
		return m, false
	}
	first := m.legs[0]
	first.aimX = x
	first.onFoot = false
	m.legs = p.oneLeg(first)
	return m, true
}

// climbHeight chooses how high on a ladder to leave it. The first tries leave just above the aim.
func (p *Prover) climbHeight(to *aim, grip physics.Rect, try int) int64 {
	b := &p.body
	above := p.randomBelow(2*p.oneJump.Rise()) - p.oneJump.Rise()
	if try < 2 {
		above = px
	}
	lowest := grip.Y0 + b.Height/2
	highest := grip.Y1 - (p.slack+1)*b.Climb - px
	return clamp(to.Y1+above, lowest, highest)
}

// drawFromLadder returns the leg that leaves a ladder, at some height, for an aim.
func (p *Prover) drawFromLadder(to *aim, grip physics.Rect, height int64, try int) leg {
	x := middle(grip)
	direction := sign(to.X0 + to.X1 - 2*x)
	depth := min(width(to.Rect)/2, p.jumpLength/4)
	l := leg{
		jumps:  try%2 == 1 || gapAcross(grip, to.Rect) > p.jumpLength/4,
		brakes: true,
		aimX:   clamp(x, to.X0, to.X1) + direction*depth,
	}
	if try >= 4 {
		p.vary(&l, to, height, direction, try, true)
	}
	return l
}
