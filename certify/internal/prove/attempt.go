package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// attempt makes one try at an aim. It returns a move only if wanted likes where it leads.
func (c *shared) attempt(from *state, to *aim, try int, wanted func(*move) bool) *move {
	c.work++
	p := c.forStage(from.stage).forTry(from, to, try)
	m, pinned, ok := p.plan(from, to, try)
	if !ok || !p.flyAndCorrect(&m, from, pinned) {
		return nil
	}
	found := p.outcome(from, pinned)
	if found == nil || !wanted(found) {
		return nil
	}
	found.segment.Phases = p.pilot.phases
	if !from.rides() && !p.allowsForSlack(&m, from, found) {
		return nil
	}
	return p.confirm(from, &m, found, wanted)
}

// plan draws a manoeuvre, and returns it with the aim as it will stand by then.
func (p *Prover) plan(from *state, to *aim, try int) (m manoeuvre, pinned *aim, ok bool) {
	if from.rides() {
		m, pinned = p.drawRide(from, to, try)
		return m, pinned, true
	}
	if to.kind == atPlace && try%2 == 1 {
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
	case pilot.Riding != 0:
		offset, isSafe := p.pilotAboard((p.slack+2)*p.body.Run + p.margin)
		found.riding = pilot.Riding
		found.offset = offset
		found.to = p.trackOf(found.platform())
		isOfUse = isSafe && !escaping
	default:
		ground := p.forStage(found.stage).ground
		found.to, isOfUse = ground.placeOf([]physics.Box{pilot.Box()}, from.gone.With(found.takes))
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
	case p.acting[shape] != nil:
		return true
	}
	s := &p.w.Level.Shapes[shape]
	return s.Kind == level.Target && (s.Harmful || s.Required || p.w.Body.Bounce > 0)
}
