package prove

import (
	"iter"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An aim is somewhere that a manoeuvre tries to get the feet.
type aim struct {
	physics.Rect
	kind aimKind
	// index is that of the place, the platform or the shape.
	index int
	// wrapShift is what has been added to x, to aim across an edge that wraps.
	wrapShift int64
	// ladder, if not nil, is to be climbed on the way.
	ladder *physics.Zone
	// moving is the platform or target, if it moves. Rect is then its whole track, until the aim is pinned to the time when.
	moving *physics.Zone
	when   int64
}

type aimKind uint8

const (
	atPlace    aimKind = iota // come to rest on it
	atPlatform                // come to rest on it as it moves
	atTarget                  // come down on it
	atItem                    // touch it
	atEnd                     // touch a goal or a hazard, or fall out of the level
)

// rests reports whether the aim is at something to come to rest on.
func (to *aim) rests() bool { return to.kind == atPlace || to.kind == atPlatform }

// takes reports whether the aim is at a shape, which is to be taken.
func (to *aim) takes() bool { return to.kind == atTarget || to.kind == atItem }

// touches reports whether a touch from any side meets the aim.
func (to *aim) touches() bool { return to.kind == atItem || to.kind == atEnd }

// unshifted returns where the aim is in the level, though it be aimed at across an edge that wraps.
func (to *aim) unshifted() physics.Rect { return to.Moved(physics.Vec{X: -to.wrapShift}) }

// aimAtPlace returns the aim at one of the ground map's places.
func (p *Prover) aimAtPlace(index int) aim {
	return aim{Rect: p.ground.places[index].Rect, kind: atPlace, index: index}
}

// aimAtPlatform returns the aim at one of the world's moving platforms.
func (p *Prover) aimAtPlatform(platform int) aim {
	z := &p.w.Platforms[platform]
	tops := p.body.Touching(z.Rect)
	tops.Y0, tops.Y1 = z.Sill(), z.Y1
	return aim{Rect: tops, kind: atPlatform, index: platform, moving: z}
}

// aimAt returns the aim that takes a target or an item, or touches a goal or a hazard.
func (p *Prover) aimAt(z *physics.Zone, kind aimKind) aim {
	to := aim{Rect: p.w.Body.Touching(z.Rect).Grown(-p.margin), kind: kind, index: z.Shape}
	if kind == atTarget {
		to.Y0, to.Y1 = z.Sill(), z.Y1
		if z.Mover != nil {
			to.moving = z
		}
	}
	if kind == atEnd {
		to.index = -1
	}
	return to
}

// things yields some targets and then some items, each with the kind of aim that takes it.
// It leaves out the copies that lie across an edge that wraps.
func (p *Prover) things(targets, items []physics.Zone) iter.Seq2[*physics.Zone, aimKind] {
	isOriginal := func(z *physics.Zone) bool { return p.w.Home().Holds(middle(z.Rect), (z.Y0+z.Y1)/2) }
	return func(yield func(*physics.Zone, aimKind) bool) {
		for z := range each(targets) {
			if isOriginal(z) && !yield(z, atTarget) {
				return
			}
		}
		for z := range each(items) {
			if isOriginal(z) && !yield(z, atItem) {
				return
			}
		}
	}
}

// thingsNear yields the targets and the items that are within some reach of a rectangle's sides.
func (p *Prover) thingsNear(r physics.Rect, reach int64) iter.Seq2[*physics.Zone, aimKind] {
	x0, x1 := r.X0-reach, r.X1+reach
	return p.things(p.w.Targets.Near(x0, x1), p.w.Items.Near(x0, x1))
}

// mightFly reports whether a flight from somewhere in one rectangle might get to the other.
func (p *Prover) mightFly(from, to physics.Rect) bool {
	return p.envelopeFor(from, to).At(gapAcross(from, to)-p.margin) >= to.Y0-from.Y1
}

// mightWalk reports whether an aim is at a place a little further along the same ground, past what may let a walker through.
func (p *Prover) mightWalk(from *place, to *aim) bool {
	return p.ground.passable && to.kind == atPlace && p.ground.isAlong(from, to.index, 2*p.jumpLength)
}

// reachOf returns how far to the side of a rectangle any flight from it can get.
func (p *Prover) reachOf(from physics.Rect) int64 {
	flight := &p.flightInZones
	ticks := len(flight.Heights) - 1
	for ticks > flight.Apex && from.Y1+flight.Heights[ticks-1] < p.w.Alive.Y0 {
		ticks--
	}
	return int64(ticks+1)*p.runInZones + p.w.Body.HalfWidth
}

// offer yields an aim for each way that it might be in reach: straight, across an edge that wraps, and by each ladder.
func (p *Prover) offer(from *place, ladders []*physics.Zone, to aim, yield func(aim)) {
	// The places that are offered have been found in the airspace.
	isInAirspace := func(r physics.Rect) bool {
		return to.kind == atPlace || p.airspaceOf(from.Rect, ladders).meets(r)
	}
	offerShifted := func(shift int64) {
		shifted := to
		shifted.X0 += shift
		shifted.X1 += shift
		shifted.wrapShift = shift
		if p.mightFly(from.Rect, shifted.Rect) && isInAirspace(shifted.Rect) || p.mightWalk(from, &to) {
			yield(shifted)
		}
	}
	offerShifted(0)
	if p.w.Wrap.X != 0 {
		offerShifted(-p.w.Wrap.X)
		offerShifted(p.w.Wrap.X)
	}
	if to.moving != nil || !from.onGround() {
		return
	}
	for _, ladder := range ladders {
		if gapAcross(ladder.Rect, to.Rect) < 2*p.jumpLength && p.mightFly(ladder.Rect, to.Rect) && isInAirspace(to.Rect) {
			to.ladder = ladder
			yield(to)
		}
	}
}

// laddersNear returns the ladders that a flight from a place might catch.
func (p *Prover) laddersNear(from *place) (ladders []*physics.Zone) {
	for z := range each(p.w.Ladders.Near(from.X0-p.jumpLength, from.X1+p.jumpLength)) {
		grip := p.w.Body.Gripping(z.Rect, physics.Down)
		if gapUp(from.Rect, grip) < 3*p.anyFlight.Rise()+px && p.mightFly(from.Rect, grip) && p.airspaceOf(from.Rect, nil).meets(grip) {
			ladders = append(ladders, z)
		}
	}
	return ladders
}

// offerPlaces offers the ground map's places and the moving platforms around a place, other than its own.
func (p *Prover) offerPlaces(from *place, ladders []*physics.Zone, yield func(aim)) {
	inAirspace := slices.Clone(p.airspaceOf(from.Rect, ladders).places)
	for _, i := range inAirspace {
		to := &p.ground.places[i]
		if to.surface != from.surface || to.X1 < from.X0 || to.X0 > from.X1 {
			p.offer(from, ladders, p.aimAtPlace(i), yield)
		}
	}
	if p.ground.passable {
		// A walk can go further than any flight.
		for i := range p.ground.placesOn(from.surface) {
			if p.ground.isAlong(from, i, 2*p.jumpLength) && !slices.Contains(inAirspace, i) {
				yield(p.aimAtPlace(i))
			}
		}
	}
	if len(p.w.Platforms) == 0 {
		return
	}
	reach := p.reachOf(from.Rect) + p.w.Wrap.X
	first, end := p.w.Platforms.Span(from.X0-reach, from.X1+reach)
	for platform := first; platform < end; platform++ {
		if from.surface != trackSurface(platform) {
			p.offer(from, nil, p.aimAtPlatform(platform), yield)
		}
	}
}

// difficulty says how near an aim is to the limit of the jump, as a distance to add to its cost.
func (p *Prover) difficulty(from *place, to *aim) int64 {
	if to.ladder != nil {
		return p.jumpLength / 4
	}
	gap := gapAcross(from.Rect, to.Rect)
	if p.mightWalk(from, to) {
		return p.jumpLength/4 + gap
	}
	flight := p.envelopeFor(from.Rect, to.Rect)
	difficulty := gap/4 + max(gapUp(from.Rect, to.Rect)-flight.Rise(), 0)/2

	// A short run-up, and a take-off that is early by the slack, both shorten the jump.
	slackRun := (p.slack + 1) * p.w.Body.Run
	lost := max(p.runUp-width(from.Rect), 0)/2 + slackRun
	rise := to.Y0 - from.Y1
	switch {
	case flight.At(gap+lost) < rise:
		difficulty += 3 * p.jumpLength
	case flight.At(gap+gap/4+lost) < rise:
		difficulty += p.jumpLength / 2
	}
	// Ground that is narrower than the slack's run is hard to stop on, and to leave.
	if to.kind == atPlace && width(to.Rect) < slackRun+2*p.margin {
		difficulty += p.jumpLength
	}
	return difficulty
}
