package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// drawOpening returns a new strand: an entry, and a wait for the clock if things move nearby. It opens the checker for it.
func (im *improviser) drawOpening() *strand {
	var s *strand
	if im.from.rides() {
		s = im.board()
	} else {
		s = im.enter(im.drawEntry())
	}
	if s == nil {
		return nil
	}
	if wait, waits := im.drawWait(); waits {
		return im.advance(s, wait)
	}
	return s
}

// drawEntry chooses where on the state's place to begin. In a hurry there is no choice.
func (im *improviser) drawEntry() *cert.Segment {
	from := &im.from.place
	var opening cert.Segment
	if im.hurried {
		opening.Entry = im.exitOf(im.from)
		return &opening
	}
	direction := bothDirections[im.random.IntN(2)]
	x := farEnd(from.Rect, direction)
	var buffer [6]departure
	if departures := im.appendDepartures(buffer[:0], from, im.to); len(departures) > 0 && !im.oneIn(8) {
		d := departures[im.random.IntN(len(departures))]
		direction, x = d.direction, d.lastX
	}
	if im.to.ladder != nil && im.oneIn(2) {
		x = middle(im.to.ladder.Rect)
	}
	if !im.oneIn(3) {
		x -= direction * im.randomBelow(im.randomBelow(2*im.runUp+im.jumpLength))
	}
	entry := im.entryAt(from, x)
	for _, side := range bothDirections {
		// Against a wall a player stands on one exact spot, which no number of taps can do elsewhere.
		end := farEnd(from.Rect, side)
		isBeside := physics.Abs(farEnd(entry.Rect, side)-end) < width(entry.Rect)
		if isBeside && im.ground.beyond(from, side) == physics.Wall && !im.oneIn(4) {
			entry = im.ground.placeBetween(from.surface, max(roundDown(end), from.X0), min(roundUp(end), from.X1))
			break
		}
	}
	im.enterAt(&opening, from, &entry)
	return &opening
}

// drawWait returns a phase that waits for some time of the things that move between the state and the aim.
func (im *improviser) drawWait() (wait cert.Phase, waits bool) {
	period := int64(1)
	if im.from.rides() {
		period = im.w.Platforms[im.from.via.platform()].Mover.Period
	}
	if im.to.moving != nil {
		period = im.commonPeriod(period, im.to.moving)
	}
	mustWait := period > 1
	period = im.periodNear(period, im.from.Rect, im.to.Rect)
	if period == 1 || !mustWait && im.oneIn(4) {
		return wait, false
	}
	return waitUntil(im.randomBelow(period), period), true
}

// mayTake lists the shapes that a move from a state to an aim might take. The checker lets it touch no other that matters.
func (p *Prover) mayTake(from *state, to *aim) (takes []int) {
	if from.rides() {
		takes = slices.Clone(from.via.takes)
	}
	if p.purpose == witness.Escaping || to.kind == atEnd {
		return takes
	}
	if to.takes() {
		takes = append(takes, to.index)
	}
	x0, x1 := p.stretchBetween(from.Rect, to.Rect)
	between := physics.Rect{X0: x0, X1: x1}
	for z := range p.thingsNear(between, 0) {
		isNear := gapUp(z.Rect, from.Union(to.Rect)) < p.anyFlight.Rise()+p.body.Height
		isNew := !from.gone.Has(z.Shape) && !slices.Contains(takes, z.Shape)
		if isNear && isNew && len(takes) < mostTakes && p.mustClaim(z.Shape) {
			takes = append(takes, z.Shape)
		}
	}
	return takes
}

// foeBetween returns the id of a foe that keeps to a beat between a state and an aim, or nothing.
func (p *Prover) foeBetween(from *state, to *aim) string {
	x0, x1 := p.stretchBetween(from.Rect, to.Rect)
	foe := p.guardBetween(x0+p.jumpLength, x1-p.jumpLength, from.Union(to.Rect))
	if foe == nil || from.rides() {
		return ""
	}
	return p.w.Level.Shapes[foe.Shape].ID
}
