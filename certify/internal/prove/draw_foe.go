package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// drawJumpOverFoe runs at a foe that guards the way between two places, and jumps when it is near.
func (p *Prover) drawJumpOverFoe(from *place, to *aim) (m manoeuvre, ok bool) {
	direction := sign(to.X0 - from.X0)
	end := farEnd(from.Rect, direction)
	beyond := nearEnd(to.Rect, direction)
	foe := p.guardBetween(min(end, beyond), max(end, beyond), from.Union(to.Rect))
	if foe == nil {
		return m, false
	}
	// These two are distances from the middle of the body to that of the foe.
	touchesAt := p.body.HalfWidth + (foe.Home.X1-foe.Home.X0)/2
	jumpsAt := roundDown(touchesAt + p.slack*p.body.Run + p.randomBelow(p.jumpLength/2))

	runUp := jumpsAt - touchesAt + p.runUp + p.entryWidth(from)
	m.entry = p.entryAt(from, end-direction*runUp)
	m.legs = p.oneLeg(leg{jumps: true})
	runAtFoe := cert.Phase{
		Hold:  toward(direction).String(),
		Until: closesIn(direction),
		At:    physics.Pixels(direction * jumpsAt),
		Of:    p.w.Level.Shapes[foe.Shape].ID,
	}
	m.script = []cert.Phase{runAtFoe, jumpToward(direction), runTo(direction, beyond+direction*px)}
	return m, true
}

// guardBetween returns the first foe that keeps to a beat between x0 and x1, at about the height of a rectangle, or nil.
func (p *Prover) guardBetween(x0, x1 int64, around physics.Rect) *physics.Zone {
	for z := range each(p.w.Roamers) {
		isInTheWay := z.X1 >= x0 && z.X0 <= x1 && gapUp(z.Rect, around) <= p.body.Height
		if isInTheWay && !deadend.Pursues(p.w, z) {
			return z
		}
	}
	return nil
}
