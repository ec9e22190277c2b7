package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// longestPeriod is the most ticks that a move will wait for several things to come round together.
const longestPeriod = 1 << 12

func commonPeriod(a, b int64) int64 {
	x, y := a, b
	for y != 0 {
		x, y = y, x%y
	}
	return pick(a == 1 || a/x*b <= longestPeriod, a/x*b, a)
}

// periodNear returns a multiple of a period that those of the things moving between two rectangles divide too.
// A wait may last a whole period, so in a hurry only what is right on the way counts.
func (p *Prover) periodNear(period int64, from, to physics.Rect) int64 {
	x0, x1 := p.between(from, to)
	if spare := p.span - p.body.HalfWidth - (p.slack+2)*p.body.Run; p.hurried && spare > 0 {
		x0, x1 = x0+spare, x1-spare
	}
	for _, zones := range [...]physics.Zones{p.w.Platforms, p.w.Targets, p.w.Hazards} {
		for near, i := zones.Near(x0, x1), 0; i < len(near); i++ {
			if _, dy := apart(from.Union(to), near[i].Rect); near[i].Mover != nil && near[i].X1 >= x0 && dy < 2*p.best.Rise()+p.body.Height {
				period = commonPeriod(period, near[i].Mover.Period)
			}
		}
	}
	return period
}

// placed returns where the feet must come down on a moving thing, at a time.
func (p *Prover) placed(to *aim, clock int64) physics.Rect {
	deck := p.body.Deck(to.moving, to.moving.Mover.Offset(clock))
	inset := min(p.body.HalfWidth+p.margin, (deck.X1-deck.X0)/4)
	deck.X0, deck.X1 = deck.X0+inset, deck.X1-inset
	return deck
}

// nearestTime draws some times in a period, and returns the one at which a gap is least. Later tries draw fewer.
func (p *Prover) nearestTime(period int64, try int, gap func(clock int64) int64) (best int64) {
	least := int64(1 << 62)
	for range 1 + p.below(pick[int64](try < 24, 12, 4)) {
		if clock := p.below(period); gap(clock) < least {
			best, least = clock, gap(clock)
		}
	}
	return best
}

// pin chooses when to meet a moving thing, and returns the aim at where it then is.
func (p *Prover) pin(from *Place, to *aim, try int) *aim {
	if to.moving == nil {
		return to
	}
	pinned := *to
	// Something too near is as hard to come down on as something too far.
	pinned.when = p.nearestTime(to.moving.Mover.Period, try, func(clock int64) int64 {
		return physics.Abs(distance(from.Rect, p.placed(to, clock)) - pick(to.kind == atTarget, p.span/4, 0))
	})
	pinned.Rect, pinned.kind = p.placed(to, pinned.when), pick(to.kind == atPlatform, atPlace, to.kind)
	return &pinned
}

// fallTicks returns how long a flight takes to come down to a height above its start.
func (p *Prover) fallTicks(jumps bool, height int64) int64 {
	e := pick(jumps, &p.single, &p.drop)
	ticks := e.Apex
	for ticks+1 < len(e.Heights) && e.Heights[ticks] > height {
		ticks++
	}
	return int64(ticks)
}

// time makes a manoeuvre wait for the clock, if things move along its way.
func (p *Prover) time(m *manoeuvre, from *Place, to *aim, try int) {
	period, way := int64(1), to.Rect
	if to.moving != nil {
		// A ride that knows the clock for all that it will meet is far quicker to check.
		period, way = to.moving.Mover.Period, pick(to.kind == atTarget, way, to.moving.Rect)
	} else if try%4 == 0 {
		return
	}
	if period = p.periodNear(p.periodNear(period, from.Rect, to.Rect), way, way); period == 1 && to.moving == nil {
		return
	}
	if m.period, m.at = period, p.below(period); to.moving != nil {
		eta := p.slack + p.fallTicks(m.legs[0].jumps, to.Y1-m.entry.Y1) + p.below(5) - 2
		if m.runs {
			eta += (physics.Abs(m.takeOff-(m.entry.X0+m.entry.X1)/2) + p.runUp) / p.body.Run
		}
		own := to.moving.Mover.Period
		m.at = ((m.at/own*own+to.when-eta)%period + period) % period
	}
}

// drawRide waits on a moving platform, and leaves it for an aim.
func (p *Prover) drawRide(from *state, to *aim, try int) (manoeuvre, *aim) {
	b, z := &p.body, &p.w.Platforms[from.via.riding-1]
	period := z.Mover.Period
	if to.moving != nil {
		period = commonPeriod(period, to.moving.Mover.Period)
	}
	deckAt := func(clock int64) physics.Rect { return b.Deck(z, z.Mover.Offset(clock)) }
	pinned := *to
	aimAt := func(clock int64) physics.Rect {
		if to.moving == nil {
			return to.Rect
		}
		return p.placed(to, clock+p.fallTicks(true, p.placed(to, clock).Y1-deckAt(clock).Y1))
	}
	m := manoeuvre{period: p.periodNear(period, from.Rect, to.Rect)}
	leaves := p.nearestTime(m.period, try, func(clock int64) int64 { return distance(deckAt(clock), aimAt(clock)) })
	deck := deckAt(leaves)
	pinned.Rect = aimAt(leaves)
	x := deck.X0 + from.via.offset
	near := min(max(x, pinned.X0), pinned.X1)
	m.direction = pick(near == x, sign(pinned.X0+pinned.X1-2*x), sign(near-x))
	l := leg{jumps: true, brakes: true, aim: near + m.direction*min((pinned.X1-pinned.X0)/2, p.span/8+p.below(p.span/3))}
	if to.kind != atPlace {
		l.aim = (pinned.X0 + pinned.X1) / 2
	}
	if try >= 4 {
		p.vary(&l, &pinned, deck.Y1, m.direction, try/4, true)
	}
	l.onFoot = !l.jumps && pinned.Y1 >= deck.Y1-px
	lead := p.slack
	if edge := pick(m.direction > 0, deck.X1, deck.X0); l.jumps && m.direction != 0 && (near-edge)*m.direction > 0 && p.oneIn(2) {
		m.takeOff = down(edge - m.direction*((p.slack+2)*(b.Run+z.Mover.Speed.X)+p.margin+p.below(2*b.Run)))
		if m.runs = (m.takeOff-x)*m.direction > 0; m.runs {
			lead += p.slack/2 + (physics.Abs(m.takeOff-x)+p.runUp)/b.Run
		}
	}
	m.at, m.legs = ((leaves-lead)%m.period+m.period)%m.period, append(p.legs[:0], l)
	return m, &pinned
}

// board puts the pilot at rest on the platform of a state, at a time.
func (p *Prover) board(from *state, clock int64) *pilot {
	pilot, platform := p.reset(from), int(from.via.riding-1)
	z := &p.w.Platforms[platform]
	deck := p.body.Deck(z, z.Mover.Offset(clock))
	pilot.State, pilot.Clock = physics.State{X: deck.X0 + from.via.offset, Y: deck.Y1, Mode: p.w.Body.Boarded(physics.Mode{}, platform)}, clock
	return pilot
}

// aboard returns how far the pilot stands from the left end of its platform, and whether that is well clear of both ends.
func (p *Prover) aboard(room int64) (offset int64, safe bool) {
	z := &p.w.Platforms[p.pilot.Riding-1]
	deck := p.body.Deck(z, z.Mover.Offset(p.pilot.Clock))
	room = min(room, (deck.X1-deck.X0)/3)
	return p.pilot.X - deck.X0, deck.X0+room <= p.pilot.X && p.pilot.X <= deck.X1-room
}

// drawReaction runs at a guard that stands between two places, and jumps when it is near.
func (p *Prover) drawReaction(from *Place, to *aim) (m manoeuvre, ok bool) {
	way := sign(to.X0 - from.X0)
	end, beyond := pick(way > 0, from.X1, from.X0), pick(way > 0, to.X0, to.X1)
	for i := range p.w.Roamers {
		z := &p.w.Roamers[i]
		if _, dy := apart(z.Rect, from.Union(to.Rect)); deadend.Pursues(p.w, z) || z.X1 < min(end, beyond) || z.X0 > max(end, beyond) || dy > p.body.Height {
			continue
		}
		touching := p.body.HalfWidth + (z.Home.X1-z.Home.X0)/2
		jumpAt, run := down(touching+p.slack*p.body.Run+p.below(p.span/2)), toward(way).String()
		m.entry, m.legs = p.entryAt(from, end-way*(jumpAt-touching+p.runUp+p.tap(from))), append(p.legs[:0], leg{jumps: true})
		m.script = []cert.Phase{
			{Hold: run, Until: pick(way > 0, cert.DistanceAtMost, cert.DistanceAtLeast), At: physics.Pixels(way * jumpAt), Of: p.w.Level.Shapes[z.Shape].ID},
			{Hold: run + "J", Until: cert.Grounded},
			{Hold: run, Until: xGuard(way), At: physics.Pixels(down(beyond + way*px))},
		}
		return m, true
	}
	return m, false
}
