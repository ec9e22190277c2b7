package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A move will wait up to longestWait ticks for several things to come round together. It has to know where
// each platform that it passes is, so for those it will wait up to longestWaitToRide.
const (
	longestWait       = 1 << 12
	longestWaitToRide = 1 << 16
)

// commonPeriod returns the least multiple of a period and that of something that moves, or the period if that would be too long a wait.
func (p *Prover) commonPeriod(period int64, moving *physics.Zone) int64 {
	divisor, rest := period, moving.Mover.Period
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	multiple := period / divisor * moving.Mover.Period
	kind := p.w.Level.Shapes[moving.Shape].Kind
	isPlatform := kind == level.Solid || kind == level.OneWay
	longest := int64(longestWait)
	if isPlatform {
		longest = longestWaitToRide
	} else if p.hurried && !p.plain {
		longest = min(longest, p.w.TimeLimit/16)
	}
	if multiple <= max(longest, moving.Mover.Period) {
		return multiple
	}
	return period
}

// periodNear returns a multiple of a period that those of the things moving between two rectangles divide too.
func (p *Prover) periodNear(period int64, from, to physics.Rect) int64 {
	x0, x1 := p.stretchBetween(from, to)
	spare := p.jumpLength - p.body.HalfWidth - (p.slack+2)*p.body.Run
	if p.hurried && !p.plain && spare > 0 {
		// A wait may last a whole period, so in a hurry only what is right on the way counts.
		x0 += spare
		x1 -= spare
	}
	around := from.Union(to)
	for _, zones := range [...]physics.Zones{p.w.Platforms, p.w.Targets, p.w.Hazards} {
		for z := range each(zones.Near(x0, x1)) {
			if z.Mover != nil && z.X1 >= x0 && gapUp(around, z.Rect) < 2*p.anyFlight.Rise()+p.body.Height {
				period = p.commonPeriod(period, z)
			}
		}
	}
	return period
}

// deckAt returns where the feet are on top of a moving thing, at a time.
func (p *Prover) deckAt(z *physics.Zone, clock int64) physics.Rect {
	return p.body.Deck(z, z.Mover.Offset(clock))
}

// landingAt returns where the feet must come down on an aim that moves, at a time.
func (p *Prover) landingAt(to *aim, clock int64) physics.Rect {
	deck := p.deckAt(to.moving, clock)
	inset := min(p.body.HalfWidth+p.margin, width(deck)/4)
	deck.X0 += inset
	deck.X1 -= inset
	return deck
}

// bestTime draws some times in a period, and returns the one at which a gap is least. Later tries draw fewer.
func (p *Prover) bestTime(period int64, try int, gapAt func(clock int64) int64) (best int64) {
	mostDraws := int64(4)
	if try < earlyTries {
		mostDraws = 12
	}
	least := farAway
	for range 1 + p.randomBelow(mostDraws) {
		clock := p.randomBelow(period)
		gap := gapAt(clock)
		if gap < least {
			best, least = clock, gap
		}
	}
	return best
}

// pin chooses when to meet a moving thing, and returns the aim at where it then is.
func (p *Prover) pin(from *place, to *aim, try int) *aim {
	if to.moving == nil {
		return to
	}
	var ideal int64
	if to.kind == atTarget {
		// Something too near is as hard to come down on as something too far.
		ideal = p.jumpLength / 4
	}
	pinned := *to
	pinned.when = p.bestTime(to.moving.Mover.Period, try, func(clock int64) int64 {
		return physics.Abs(distance(from.Rect, p.landingAt(to, clock)) - ideal)
	})
	pinned.Rect = p.landingAt(to, pinned.when)
	if to.kind == atPlatform {
		pinned.kind = atPlace
	}
	return &pinned
}

// ticksToLand returns how long a flight takes to come down to a height above its start.
func ticksToLand(flight *physics.Envelope, height int64) int64 {
	ticks := flight.Apex
	for ticks+1 < len(flight.Heights) && flight.Heights[ticks] > height {
		ticks++
	}
	return int64(ticks)
}

// addWait makes a manoeuvre wait for the clock, if things move along its way.
func (p *Prover) addWait(m *manoeuvre, from *place, to *aim, try int) {
	if to.moving != nil {
		p.addWaitToMeet(m, from, to)
		return
	}
	if try%4 == 0 {
		// What moves may not be in the way at all.
		return
	}
	period := p.periodNear(1, from.Rect, to.Rect)
	period = p.periodNear(period, to.Rect, to.Rect)
	if period != 1 {
		m.period = period
		m.startTime = p.randomBelow(period)
	}
}

// addWaitToMeet makes a manoeuvre start so that it arrives at about the time to which its aim is pinned.
func (p *Prover) addWaitToMeet(m *manoeuvre, from *place, to *aim) {
	onward := to.Rect
	if to.kind != atTarget {
		// A ride that knows the clock for all that it will meet is far quicker to check.
		onward = to.moving.Rect
	}
	lap := to.moving.Mover.Period
	m.period = p.periodNear(lap, from.Rect, to.Rect)
	m.period = p.periodNear(m.period, onward, onward)
	lapStart := p.randomBelow(m.period) / lap * lap

	flight := &p.drop
	if m.legs[0].jumps {
		flight = &p.oneJump
	}
	jitter := p.randomBelow(5) - 2
	duration := p.slack + ticksToLand(flight, to.Y1-m.entry.Y1) + jitter
	if m.runs {
		duration += (physics.Abs(m.takeOff-middle(m.entry.Rect)) + p.runUp) / p.body.Run
	}
	m.startTime = modulo(lapStart+to.when-duration, m.period)
}
