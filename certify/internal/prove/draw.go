package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An aim is somewhere that a manoeuvre tries to get the feet.
type aim struct {
	physics.Rect
	kind aimKind
	// index is that of the place, or of the shape.
	index int
	// shift is what has been added to x, to aim across an edge that wraps.
	shift int64
	// ladder, if not nil, is to be climbed on the way.
	ladder *physics.Zone
	// moving is the platform or target, if it moves. Rect is then its whole track, until the aim is pinned to the time when.
	moving *physics.Zone
	when   int64
}

// takes reports whether the aim is at a shape, which is to be taken.
func (to *aim) takes() bool { return to.kind == atTarget || to.kind == atItem }

type aimKind uint8

const (
	atPlace    aimKind = iota // come to rest on it
	atPlatform                // come to rest on it as it moves
	atTarget                  // come down on it
	atItem                    // touch it
	atEnd                     // touch a goal or a hazard, or fall out of the level
)

// A departure is one way of leaving a place for an aim.
type departure struct {
	direction int64
	// base is the last x from which to leave.
	base int64
	kind departureKind
}

type departureKind uint8

const (
	across  departureKind = iota // toward the aim, from beside it
	beneath                      // straight up at it
	around                       // away from it past an end, and back
	afoot                        // walk to it
	through                      // walk to it through something that a place ends at
)

// departures lists the ways of leaving that the two shapes suggest, the likeliest first.
func (p *Prover) departures(out []departure, from *Place, to *aim) []departure {
	x0, x1 := max(from.X0, to.X0), min(from.X1, to.X1)
	_, floor := p.atlas.pieceAt(from, (x0+x1)/2)
	if x0 <= x1 && to.kind >= atItem && to.Y0 <= floor && floor <= to.Y1 {
		out = append(out, departure{1, (x0 + x1) / 2, afoot})
	} else if way := sign(to.X0 - from.X0); x0 > x1 && p.walksTo(from, to, floor) {
		out = append(out, departure{way, pick(way > 0, from.X1, from.X0), through})
	}
	for _, direction := range [...]int64{1, -1} {
		end, start := pick(direction > 0, from.X1, from.X0), pick(direction > 0, from.X0, from.X1)
		near, distant := pick(direction > 0, to.X0, to.X1), pick(direction > 0, to.X1, to.X0)
		switch {
		case (near-end)*direction > 0:
			out = append(out, departure{direction, end, across})
		case x0 > x1:
		case to.Y1 > floor && (near-start)*direction > 0:
			out = append(out, departure{direction, near, across})
		case to.Y1 <= floor && (distant-end)*direction > 0:
			out = append(out, departure{direction, end, across})
		}
	}
	if x0 <= x1 && to.Y1 > floor {
		out = append(out, departure{pick[int64](x0-from.X0 > from.X1-x1, 1, -1), (x0 + x1) / 2, beneath})
	}
	for _, direction := range [...]int64{1, -1} {
		end, distant := pick(direction > 0, from.X1, from.X0), pick(direction > 0, to.X1, to.X0)
		beyond := (distant - end) * direction
		if to.Y1 > floor && x0 <= x1 && beyond >= 0 && beyond < p.span/2 || to.Y1 < floor && beyond <= 0 && -beyond < p.span && p.atlas.endsIn(from, direction) == physics.Ledge {
			out = append(out, departure{direction, end, around})
		}
	}
	return out
}

// walksTo reports whether an aim that is past the end of a place may be worth a walk: it
// is an item that acts, or ground beyond something that moves or can be survived.
func (p *Prover) walksTo(from *Place, to *aim, floor int64) bool {
	if dx, _ := apart(from.Rect, to.Rect); to.kind == atItem {
		return dx < p.span/4 && to.Y0-p.body.Height < floor && floor < to.Y1+p.body.Height && p.acting[to.index] != nil
	}
	return to.kind != atTarget && p.atlas.dynamic && p.atlas.endsIn(from, sign(to.X0-from.X0)) >= 0 && physics.Abs(to.Y0-floor) < p.span
}

// stepOnto returns a leg that walks a little way onto an aim.
func (p *Prover) stepOnto(to *aim, way int64) leg {
	depth := min((to.X1-to.X0)/2, (p.slack+2)*p.body.Run+p.margin+p.below(p.span/8))
	return leg{aim: pick(way > 0, to.X0, to.X1) + way*depth, brakes: true, onFoot: true}
}

func (p *Prover) below(n int64) int64 { return p.random.Int64N(max(n, 1)) }
func (p *Prover) oneIn(n int) bool    { return p.random.IntN(n) == 0 }

// draw returns the manoeuvre for one try at an aim. The first try at each
// departure is the plain one that a player would make; later ones vary it.
func (p *Prover) draw(from *Place, to *aim, try int) (m manoeuvre, ok bool) {
	if to.ladder != nil {
		return p.drawClimb(from, to, try)
	}
	var buffer [6]departure
	all := p.departures(buffer[:0], from, to)
	if len(all) == 0 {
		return m, false
	}
	d, round := all[try%len(all)], try/len(all)
	if d.kind == afoot {
		return p.drawWalk(from, to, d, round), true
	}
	if d.kind == through {
		entry := p.entryAt(from, d.base-d.direction*p.below(p.runUp))
		return manoeuvre{entry: entry, direction: d.direction, legs: append(p.legs[:0], p.stepOnto(to, d.direction))}, true
	}
	l := p.drawLeg(from, to, d, round)
	m = manoeuvre{direction: d.direction, legs: append(p.legs[:0], l)}
	p.placeTakeOff(&m, from, to, d, round)
	if p.atlas.dynamic && d.kind == across && to.kind == atPlace && to.moving == nil && round > 0 && p.oneIn(3) {
		// Come down short, where it is not safe to stay, and run on.
		m.legs[0].brakes, m.legs = false, append(m.legs, p.stepOnto(to, d.direction))
	}
	return m, true
}

// drawWalk goes to something that lies on the ground: by tapping up to it, or by walking through it.
func (p *Prover) drawWalk(from *Place, to *aim, d departure, round int) manoeuvre {
	l := leg{aim: d.base, brakes: to.kind == atItem, onFoot: true}
	if round == 0 {
		return manoeuvre{entry: p.entryAt(from, d.base), legs: append(p.legs[:0], l)}
	}
	way := pick[int64](p.oneIn(2), 1, -1)
	l.aim += way * p.below(to.X1-to.X0)
	return manoeuvre{entry: p.entryAt(from, d.base-way*(p.tap(from)+p.below(to.X1-to.X0+p.tap(from)))), legs: append(p.legs[:0], l)}
}

func (p *Prover) drawLeg(from *Place, to *aim, d departure, round int) leg {
	b := &p.body
	_, floor := p.atlas.pieceAt(from, d.base)
	l := leg{jumps: true, brakes: to.kind == atPlace || d.kind != across}

	// Aim at the far end of a wide place. The flight is then not braked, which loses no distance and is quick to check.
	way := pick(d.kind == around, -d.direction, d.direction)
	near, distant := pick(way > 0, to.X0, to.X1), pick(way > 0, to.X1, to.X0)
	if to.kind == atPlace && (d.base-near)*way > 0 && (distant-d.base)*way > 0 {
		near = d.base
	}
	width := physics.Abs(distant - near)
	l.aim = near + way*max(width/2, width-(p.slack+2)*b.Run-p.margin)
	if round%2 == 1 {
		l.aim = near + way*min(width/2, p.below(p.span))
	}
	if to.kind != atPlace {
		l.aim = (to.X0 + to.X1) / 2
	}
	ledge := p.atlas.endsIn(from, d.direction) != physics.Wall && d.base == pick(d.direction > 0, from.X1, from.X0)
	if gap := physics.Abs(near - d.base); ledge && to.Y1 <= floor && p.atlas.endsIn(from, d.direction) == physics.Ledge {
		l.jumps = d.kind == across && gap > px && p.drop.At(gap+(p.slack+2)*b.Run) < to.Y1-floor
	}
	switch d.kind {
	case around:
		l.detours, l.rising = true, to.Y1 > floor
		l.via = pick(l.rising, near, d.base) + d.direction*(px+(p.slack+1)*b.Run/2)
		l.gate = pick(l.rising, floor+(to.Y1-floor)*2/3, floor-b.Height)
	case beneath:
		l.aim = d.base
	case across, afoot, through:
	}
	if b.AirJumps > 0 && l.jumps && p.single.At(physics.Abs(near-d.base)+2*(p.slack+1)*b.Run) < to.Y0-floor {
		l.airJump = p.single.Apex
	}
	if round > 0 {
		p.vary(&l, to, floor, way, round, ledge)
	}
	return l
}

// vary changes some of a leg's choices at random.
func (p *Prover) vary(l *leg, to *aim, floor, way int64, round int, ledge bool) {
	b, rise := &p.body, int64(p.single.Apex)
	if p.oneIn(2) {
		l.aim = min(max(l.aim+way*(p.below(p.span/2)-p.span/5), to.X0), to.X1)
	}
	if ledge && to.Y1 <= floor && p.oneIn(3) {
		l.jumps = !l.jumps
	}
	if b.JumpCut < px && p.oneIn(3) {
		l.cut = 1 + int(p.below(rise))
	}
	if p.oneIn(7) {
		l.wait = 1 + int(p.below(rise))
	}
	if p.oneIn(pick(to.kind == atPlace, 6, 3)) {
		l.brakes = !l.brakes
	}
	l.reverses = b.AirAcceleration < 2*b.Run && p.oneIn(pick(b.AirAcceleration > b.AirBraking, 2, 8))
	if b.AirJumps > 0 {
		l.airJump = pick(p.oneIn(3), 0, 1+int(p.below(3*rise)))
	}
	if l.detours {
		l.via -= way * p.below(p.span/6)
		l.gate = pick(l.rising, floor+p.below(to.Y1-floor+1), floor-p.below(floor-to.Y1))
	} else if round > 8 && l.jumps && p.oneIn(4) {
		// Go by way of some other point, as through a gap between hazards.
		l.detours, l.rising = true, true
		l.via, l.gate = l.aim+p.below(p.span/2)-p.span/4, floor+p.below(p.single.Rise())
	}
}

// placeTakeOff chooses where the run starts and where it leaves the ground.
func (p *Prover) placeTakeOff(m *manoeuvre, from *Place, to *aim, d departure, round int) {
	b, l, way := &p.body, &m.legs[0], d.direction
	piece, floor := p.atlas.pieceAt(from, d.base)
	atLedge := d.base == pick(way > 0, from.X1, from.X0) && p.atlas.endsIn(from, way) == physics.Ledge

	runUp := pick(d.kind == across, p.runUp+b.Run, 0)
	if round == 0 && l.jumps && p.hops(from, physics.Abs(pick(way > 0, to.X0, to.X1)-d.base), to.Y0-floor) && to.kind == atPlace {
		runUp = 0
	}
	if round > 0 && p.oneIn(2) {
		runUp = pick(p.oneIn(3), 0, p.below(p.runUp+b.Run))
	}
	if !l.jumps {
		m.entry = p.entryAt(from, d.base-way*(runUp+p.tap(from)/2+grain))
		return
	}
	room := (d.base - pick(way > 0, from.X0, from.X1)) * way
	speed := b.Steer(0, 1, true)
	for ran := speed; ran < min(runUp, room) && speed < b.Run; ran += speed {
		speed = b.Steer(speed, 1, true)
	}

	// Leave early enough to have risen over what is in the way.
	var back int64
	if near := pick(way > 0, to.X0, to.X1); d.kind == across {
		height := min(max(to.Y0-floor, pick(atLedge, 0, p.single.Rise()/5)), p.single.Rise())
		ticks := int64(0)
		for p.single.Heights[ticks] < height {
			ticks++
		}
		back = max(ticks*speed-pick(to.Y0 > floor, (near-d.base)*way, 0), 0)
	}
	if round > 0 {
		switch spread := p.span * int64(min(round, 6)) / 8; p.random.IntN(4) {
		case 0:
			back = p.below(2 * b.Run)
		case 1:
			back = max(back+p.below(spread/2)-spread/4, 0)
		default:
			back = p.below(spread)
		}
		if atLedge && p.oneIn(6) {
			back = -p.below((int64(b.CoyoteTicks) + 1) * speed)
		}
	}
	pace := speed * physics.Fine / b.Effort(p.w.Pieces[piece].Slope*way)
	last := d.base - way*(back+p.margin+grain)
	m.takeOff = down(last - way*(p.slack+1)*pace)
	if d.kind == beneath && runUp == 0 {
		m.entry = p.entryAt(from, d.base+pick(round > 0, p.below(to.X1-to.X0)-(to.X1-to.X0)/2, 0))
		l.aim = pick(to.kind == atPlace, min(max((m.entry.X0+m.entry.X1)/2, to.X0+p.margin), to.X1-p.margin), l.aim)
		return
	}
	m.entry = p.entryAt(from, m.takeOff-way*(runUp+p.tap(from)/2))
	if m.runs = runUp > 0 && (m.takeOff-pick(way > 0, m.entry.X1, m.entry.X0))*way >= 0; !m.runs {
		m.entry = p.entryAt(from, last-way*p.tap(from)/2)
	}
}

// hops reports whether a body that is slow to get going clears a gap, and a rise,
// from standing. Such a jump is slower, and so more exact, than one with a run-up.
func (p *Prover) hops(from *Place, gap, rise int64) bool {
	b := &p.body
	var x, vx int64
	for tick := 1; tick < len(p.single.Heights) && (tick <= p.single.Apex || p.single.Heights[tick] > rise); tick++ {
		vx = b.Steer(vx, 1, false)
		x += vx
	}
	return b.Acceleration < b.Run && x-p.tap(from)-2*p.margin-vx >= gap
}

// entryAt returns a stretch of a place that taps can reach, as near to x as it can be.
func (p *Prover) entryAt(from *Place, x int64) Place {
	// A jump from the very edge of a ledge is not safe under a margin.
	x0, x1, tap := from.X0, from.X1, p.tap(from)
	if room := x1 - x0 - tap; room > 2*(p.margin+grain) && p.margin > 0 {
		x0, x1 = x0+p.margin+grain, x1-p.margin-grain
	}
	start := max(down(min(x-tap/2, x1-tap)), min(up(x0), max(x1-tap, x0)))
	return p.atlas.place(from.surface, start, min(start+tap, from.X1))
}

// drawClimb gets onto the aim's ladder, by standing at it or by a jump, and from there to the aim.
func (p *Prover) drawClimb(from *Place, to *aim, try int) (m manoeuvre, ok bool) {
	b := &p.body
	grip := b.Gripping(to.ladder.Rect, physics.Down)
	middle := (grip.X0 + grip.X1) / 2
	_, floor := p.atlas.pieceAt(from, middle)
	first := leg{aim: middle, brakes: true}
	if from.X0 <= middle && middle <= from.X1 && grip.Y0 <= floor && floor <= grip.Y1 {
		m.entry = p.entryAt(from, middle)
		first.aim = (m.entry.X0 + m.entry.X1) / 2
	} else {
		if m, ok = p.draw(from, &aim{Rect: grip, kind: atItem}, try); !ok {
			return m, false
		}
		first = m.legs[0]
		first.aim, first.onFoot = middle, false
	}
	dx, _ := apart(grip, to.Rect)
	first.climbTo = min(max(to.Y1+pick(try < 2, px, p.below(2*p.single.Rise())-p.single.Rise()), grip.Y0+b.Height/2), grip.Y1-(p.slack+1)*b.Climb-px)
	first.climb = pick(first.climbTo > floor || first.jumps && p.oneIn(2), physics.Up, physics.Down)
	first.climbsOut = dx == 0 && to.kind == atPlace && try%3 == 0
	if m.legs = append(p.legs[:0], first); first.climbsOut {
		return m, true
	}
	way := sign(to.X0 + to.X1 - 2*middle)
	near := min(max(middle, to.X0), to.X1)
	second := leg{jumps: try%2 == 1 || dx > p.span/4, brakes: true, aim: near + way*min((to.X1-to.X0)/2, p.span/4)}
	if try >= 4 {
		p.vary(&second, to, first.climbTo, way, try, true)
	}
	m.legs = append(m.legs, second)
	return m, true
}
