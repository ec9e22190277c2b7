package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A departure is one way of leaving a place for an aim.
type departure struct {
	kind      departureKind
	direction int64
	// lastX is the last x from which to leave.
	lastX int64
}

type departureKind uint8

const (
	across  departureKind = iota // toward the aim, from beside it
	beneath                      // straight up at it
	around                       // away from it past an end, and back
	afoot                        // walk to it
	through                      // walk to it through something that a place ends at
)

// appendDepartures lists the ways of leaving that the two shapes suggest, the likeliest first.
func (p *Prover) appendDepartures(out []departure, from *place, to *aim) []departure {
	// From x0 to x1 the aim is over or under the place.
	x0, x1 := max(from.X0, to.X0), min(from.X1, to.X1)
	overlaps := x0 <= x1
	centre := (x0 + x1) / 2
	floor := p.ground.heightAt(from, centre)
	isAbove := to.Y1 > floor
	isBelow := to.Y1 < floor

	switch {
	case overlaps && to.touches() && to.Y0 <= floor && floor <= to.Y1:
		out = append(out, departure{afoot, 1, centre})
	case !overlaps && p.isWorthAWalk(from, to, floor):
		direction := sign(to.X0 - from.X0)
		out = append(out, departure{through, direction, farEnd(from.Rect, direction)})
	}

	for _, direction := range bothDirections {
		start, end := nearEnd(from.Rect, direction), farEnd(from.Rect, direction)
		near, far := nearEnd(to.Rect, direction), farEnd(to.Rect, direction)
		switch {
		case (near-end)*direction > 0:
			out = append(out, departure{across, direction, end})
		case overlaps && isAbove && (near-start)*direction > 0:
			out = append(out, departure{across, direction, near})
		case overlaps && !isAbove && (far-end)*direction > 0:
			out = append(out, departure{across, direction, end})
		}
	}

	if overlaps && isAbove {
		// Any run-up comes from the side with more room.
		direction := int64(-1)
		if x0-from.X0 > from.X1-x1 {
			direction = 1
		}
		out = append(out, departure{beneath, direction, centre})
	}

	for _, direction := range bothDirections {
		end := farEnd(from.Rect, direction)
		overhang := (farEnd(to.Rect, direction) - end) * direction
		upAround := isAbove && overlaps && overhang >= 0 && overhang < p.jumpLength/2
		downAround := isBelow && overhang <= 0 && -overhang < p.jumpLength && p.ground.beyond(from, direction) == physics.Ledge
		if upAround || downAround {
			out = append(out, departure{around, direction, end})
		}
	}
	return out
}

// isWorthAWalk reports whether an aim that is past the end of a place may be worth a walk: it
// is an item that acts, or ground beyond something that moves or can be survived.
func (p *Prover) isWorthAWalk(from *place, to *aim, floor int64) bool {
	switch to.kind {
	case atTarget:
		return false
	case atItem:
		isNear := gapAcross(from.Rect, to.Rect) < p.jumpLength/4
		isLevel := to.Y0-p.body.Height < floor && floor < to.Y1+p.body.Height
		return isNear && isLevel && p.acting[to.index] != nil
	default:
		isLevel := physics.Abs(to.Y0-floor) < p.jumpLength
		return p.ground.passable && isLevel && p.ground.goesOn(from, sign(to.X0-from.X0))
	}
}
