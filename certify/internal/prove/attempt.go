package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// plainTries is how many tries at an aim are all manoeuvres, which are quick to find the easy moves.
// After those they take turns with the general search, whose tries cost six times as much.
const plainTries = 3

// attempt makes one try at an aim. It returns a move only if wanted likes where it leads.
func (c *shared) attempt(from *state, to *aim, try int, wanted func(*move) bool) *move {
	c.work += 10
	c.thrift.try = try
	defer c.chargeForFlying()
	p := c.forStage(from.stage).forTry(from, to, try)
	family := p.familyOf(from, to)
	if family == shunned || try >= plainTries && try%2 == 0 {
		return p.improvise(from, to, wanted)
	}
	if try >= plainTries {
		try = plainTries + (try-plainTries)/2
	}
	m, pinned, ok := p.plan(family, from, to, try)
	if ok && p.keepsSpeed {
		p.hasten(&m, try)
	}
	if !ok || !p.flyInTime(&m, from, pinned) {
		return nil
	}
	found := p.outcome(from, pinned)
	if found == nil || !wanted(found) {
		return nil
	}
	p.cameClose = true
	found.segment.Phases = p.pilot.phases
	if !p.allowsForSlack(&m, from, found) {
		return nil
	}
	return p.confirm(from, &m, found, wanted)
}

// plan draws a manoeuvre, and returns it with the aim as it will stand by then.
func (p *Prover) plan(family family, from *state, to *aim, try int) (m manoeuvre, pinned *aim, ok bool) {
	if from.rides() {
		m, pinned = p.drawRide(from, to, try)
		return m, pinned, true
	}
	if family == dodging && try%2 == 1 {
		m, ok = p.drawJumpOverFoe(&from.place, to)
		if ok {
			return m, to, true
		}
	}
	pinned = p.pin(&from.place, to, try)
	m, ok = p.draw(&from.place, pinned, try)
	if ok {
		p.addWait(&m, &from.place, pinned, try)
	}
	return m, pinned, ok
}

// flyInTime flies a manoeuvre. If it has waited for what moves in its way and is killed, it tries other times.
func (p *Prover) flyInTime(m *manoeuvre, from *state, to *aim) bool {
	const mostTimes = 8
	flown := p.flyAndCorrect(m, from, to)
	if !m.waits() || from.rides() || to.moving != nil {
		return flown
	}
	for range mostTimes - 1 {
		isKilled := p.pilot.Outcome == physics.Died && p.w.Alive.Holds(p.pilot.X, p.pilot.Y)
		if !isKilled {
			break
		}
		m.startTime = (m.startTime + max(m.period/mostTimes, 1)) % m.period
		flown = p.fly(m, from, to)
	}
	return flown
}

// flyAndCorrect flies a manoeuvre. A flight at a target that is not braked is aimed
// by where it takes off, so if that misses, the take-off is moved and it is flown again.
func (p *Prover) flyAndCorrect(m *manoeuvre, from *state, to *aim) bool {
	const corrections = 2
	flown := p.fly(m, from, to)
	if to.kind != atTarget || !m.runs || m.legs[0].brakes || from.rides() {
		return flown
	}
	for range corrections {
		miss := roundDown(middle(to.Rect) - p.pilot.crossedX)
		if !p.pilot.hasCrossed || physics.Abs(miss) <= p.body.Run/2 {
			break
		}
		if !p.moveTakeOff(m, &from.place, miss) {
			break
		}
		flown = p.fly(m, from, to)
	}
	return flown
}

// moveTakeOff moves a manoeuvre's take-off and its entry along, and reports whether there is still a run between them.
func (p *Prover) moveTakeOff(m *manoeuvre, from *place, by int64) bool {
	m.takeOff += by
	m.entry = p.entryAt(from, middle(m.entry.Rect)+by)
	return m.takesOffPast(m.entry.Rect)
}

// outcome turns the pilot's run into a move that is not yet checked, or nil if it is of no use. The next try overwrites it.
func (p *Prover) outcome(from *state, to *aim) *move {
	pilot, found := &p.pilot, &p.found
	*found = move{takes: p.claimed(from, to), stage: pilot.Stage, counters: witness.Counters{Wounds: pilot.Wounds}}
	if p.keepsSpeed {
		p.guessFigures(from, found)
	}
	escaping := p.purpose == witness.Escaping
	var isOfUse bool
	switch {
	case pilot.Outcome == physics.Won:
		found.ends = true
		isOfUse = p.purpose != witness.Visiting
	case pilot.Outcome == physics.Died:
		found.ends = true
		isOfUse = escaping
	case escaping && pilot.Stage != p.w.Stage:
		// The next stage has escapes of its own.
		found.ends = true
		isOfUse = true
	case len(found.takes) == mostTakes && pilot.Stage != p.root.StageOf(from.gone.With(found.takes).Has):
		// It has taken more than a segment can claim.
	case pilot.Riding != 0:
		offset, isSafe := p.pilotAboard((p.slack+2)*p.body.Run + p.margin)
		found.riding = pilot.Riding
		found.offset = offset
		found.boardsAt = pilot.Clock
		found.to = p.trackOf(found.platform())
		isOfUse = isSafe && !escaping
	default:
		found.to, isOfUse = p.placeAfter(from, found, []physics.Box{pilot.Box()})
	}
	if !isOfUse {
		return nil
	}
	return found
}

// claimed returns the shapes that the pilot's segment is to say that it takes.
func (p *Prover) claimed(from *state, to *aim) (takes []int) {
	if from.rides() {
		takes = slices.Clone(from.via.takes)
	}
	if p.purpose == witness.Escaping {
		return takes
	}
	for _, shape := range p.pilot.Latest {
		if len(takes) < mostTakes && p.isWorthClaiming(shape, to) {
			takes = append(takes, shape)
		}
	}
	return takes
}

func (p *Prover) isWorthClaiming(shape int, to *aim) bool {
	switch {
	case to.takes() && to.index == shape:
		return true
	case p.alsoTakes != nil && p.alsoTakes(shape):
		return true
	}
	return p.mustClaim(shape)
}

// mustClaim reports whether a segment may touch a shape only if it says that it takes it.
func (p *Prover) mustClaim(shape int) bool {
	if p.acting[shape] != nil {
		return true
	}
	s := &p.w.Level.Shapes[shape]
	return s.Kind == level.Target && (s.Harmful || s.Required || p.w.Body.Bounce > 0)
}
