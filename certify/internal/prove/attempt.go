package prove

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// attempt makes one try at an aim. It returns a move only if wanted likes where it leads.
func (c *common) attempt(from *state, to *aim, try int, wanted func(*move) bool) *move {
	c.work++
	p := c.at(from.boosts).planner(from, to, try)
	m, to, ok := p.plan(from, to, try)
	if !ok {
		return nil
	}
	flown := p.fly(&m, from, to)
	// A flight that is not steered is aimed by where it takes off.
	for shots := 0; shots < 2 && m.runs && !from.rides() && !m.legs[0].brakes && to.kind == atTarget && p.pilot.hasCrossed; shots++ {
		miss := down((to.X0+to.X1)/2 - p.pilot.crossed)
		if physics.Abs(miss) <= p.body.Run/2 || !p.shift(&m, &from.Place, miss) {
			break
		}
		flown = p.fly(&m, from, to)
	}
	if !flown {
		return nil
	}
	found := p.outcome(from, to)
	if found == nil || !wanted(found) {
		return nil
	}
	found.segment.Phases = p.pilot.phases
	if !from.rides() && !p.survives(&m, from, found) {
		return nil
	}
	return p.confirm(from, &m, found, wanted)
}

// plan draws a manoeuvre, and returns it with the aim as it will stand by then.
func (p *Prover) plan(from *state, to *aim, try int) (manoeuvre, *aim, bool) {
	if from.rides() {
		m, pinned := p.drawRide(from, to, try)
		return m, pinned, true
	}
	if to.kind == atPlace && len(p.w.Roamers) > 0 && try%2 == 1 {
		if m, ok := p.drawReaction(&from.Place, to); ok {
			return m, to, true
		}
	}
	to = p.pin(&from.Place, to, try)
	m, ok := p.draw(&from.Place, to, try)
	if ok {
		p.time(&m, &from.Place, to, try)
	}
	return m, to, ok
}

// shift moves a manoeuvre's take-off and its entry along.
func (p *Prover) shift(m *manoeuvre, from *Place, by int64) bool {
	m.takeOff += by
	m.entry = p.entryAt(from, (m.entry.X0+m.entry.X1)/2+by)
	return (m.takeOff-pick(m.direction > 0, m.entry.X1, m.entry.X0))*m.direction >= 0
}

// outcome turns the pilot's run into a move that is not yet checked, or nil if it is of no use. The next try overwrites it.
func (p *Prover) outcome(from *state, to *aim) *move {
	pilot, found := &p.pilot, &p.found
	*found = move{boosts: pilot.Stage, counters: witness.Counters{Wounds: pilot.Wounds}, riding: pilot.Riding}
	if from.rides() {
		found.takes = slices.Clone(from.via.takes)
	}
	if p.purpose != witness.Escaping {
		for _, shape := range pilot.Latest {
			if s := &p.w.Level.Shapes[shape]; len(found.takes) < 32 &&
				(to.takes() && to.index == shape || p.alsoTakes != nil && p.alsoTakes(shape) || p.acting[shape] != nil ||
					s.Kind == level.Target && (s.Harmful || s.Required || p.w.Body.Bounce > 0)) {
				found.takes = append(found.takes, shape)
			}
		}
	}
	var ok bool
	switch {
	case pilot.Outcome == physics.Won:
		found.ends, found.riding, ok = true, 0, p.purpose != witness.Visiting
	case pilot.Outcome == physics.Died || p.purpose == witness.Escaping && pilot.Stage != p.w.Stage:
		found.ends, found.riding, ok = true, 0, p.purpose == witness.Escaping
	case pilot.Riding != 0:
		found.offset, ok = p.aboard((p.slack+2)*p.body.Run + p.margin)
		found.to, ok = Place{p.aimAboard(int(pilot.Riding - 1)).Rect, -int(pilot.Riding)}, ok && p.purpose != witness.Escaping
	default:
		found.to, ok = p.at(found.boosts).atlas.placeOf([]physics.Box{pilot.Box()}, from.gone.With(found.takes))
	}
	return pick(ok, found, nil)
}

// survives plays the phases at their earliest and their latest, which is cheaper
// than checking them. If only one of the two fails, it moves the take-off toward the other.
func (p *Prover) survives(m *manoeuvre, at *state, found *move) bool {
	if p.slack == 0 && p.margin == 0 || m.runs && len(found.segment.Phases) <= pick(m.period > 0, 1, 0) {
		return true
	}
	from, phases, runUp := &at.Place, found.segment.Phases, pick(m.period > 0, 1, 0)
	// late says how the run-up ends, and lateAfter how the rest is played.
	works := func(late, lateAfter bool) bool {
		pilot := p.start(m, pick(late == (m.direction > 0), m.entry.X1, m.entry.X0), at)
		pilot.Delay = pick(late, p.fullDelay, nil)
		if m.runs {
			// Take off from the very ends of the range, which depend on where the ticks happen to fall.
			pilot.Play(phases[:runUp+1])
			edge := m.takeOff + m.direction*pick(late, (p.slack+1)*physics.Abs(pilot.VX)*physics.Fine/p.effort(pilot, m.direction)+p.margin-1, -p.margin)
			if pilot.Grounded() && pilot.Stage == p.w.Stage && from.X0 <= edge && edge <= from.X1 {
				pilot.X = edge
				pilot.Piece, pilot.Y = p.atlas.pieceAt(from, edge)
			}
		}
		pilot.Delay = pick(lateAfter, p.fullDelay, nil)
		if !pilot.Play(phases[pick(m.runs, runUp+1, 0):]) || pilot.Contacts&(physics.Glanced|physics.Trespassed) != 0 || slices.ContainsFunc(found.takes, func(shape int) bool { return !pilot.Taken[shape] }) {
			return false
		}
		if found.ends {
			return pilot.Outcome == physics.Won
		}
		if pilot.Riding != found.riding || pilot.Stage != found.boosts {
			return pilot.Outcome == physics.Won
		}
		if found.riding != 0 {
			_, safe := p.aboard(p.body.Run + 2*p.margin)
			return safe
		}
		return pilot.Outcome == physics.Won || pilot.Grounded() && p.at(found.boosts).atlas.surfaceOf[pilot.Piece] == found.to.surface && found.to.X0 <= pilot.X && pilot.X <= found.to.X1
	}
	for step := down((p.slack+1)*p.w.Body.Run/3 + p.margin); ; step = down(step * 3 / 5) {
		early, late := works(false, false), works(true, true)
		if early == late || !m.runs || step < p.w.Body.Run/12+grain || !p.shift(m, from, pick(early, -step, step)*m.direction) {
			return early && late && works(false, true) && works(true, false)
		}
		phases[runUp].At = physics.Pixels(m.takeOff)
	}
}

func (p *Prover) effort(pilot *pilot, direction int64) int64 {
	if !pilot.Grounded() {
		return physics.Fine
	}
	return p.w.Body.Effort(pilot.World.Pieces[pilot.Piece].Slope * direction)
}

// confirm has the checker play a move, from each way of getting to its entry until one holds.
func (p *Prover) confirm(from *state, m *manoeuvre, found *move, wanted func(*move) bool) *move {
	s, leadIns := &found.segment, [][]cert.Phase{nil}
	s.Kind = pick(slices.ContainsFunc(m.legs, func(l leg) bool { return l.jumps }), cert.Avoid, cert.Move)
	switch {
	case from.rides():
		begun := &from.via.segment
		s.Kind, s.Entry, s.Approach, leadIns[0], from = cert.Avoid, begun.Entry, begun.Approach, begun.Phases, from.parent
	case p.hurried:
		s.Entry.Rect, leadIns = from.footing.Pixels(), p.leadIns(from.footing, m)
	default:
		if s.Entry.Rect = p.atlas.written(&m.entry); m.entry.Rect != from.Rect {
			s.Approach = p.atlas.written(&from.Place)
		}
	}
	for _, shape := range found.takes {
		if s.Takes = append(s.Takes, p.w.Level.Shapes[shape].ID); p.w.Level.Shapes[shape].Kind == level.Target {
			s.Kind = cert.Attack
		}
	}
	s.To = pick(found.ends, []int{}, []int{0})
	for _, leadIn := range leadIns {
		whole := *found
		if whole.segment.Phases = slices.Concat(leadIn, s.Phases); p.holds(from, &whole) && wanted(&whole) {
			return &whole
		}
	}
	return nil
}

// holds has the checker play a move's segment, and fills in its figures.
func (p *Prover) holds(from *state, found *move) bool {
	s := &found.segment
	p.checker.Work.Reset(workPerMove)
	p.checker.Before = p.before(from)
	figures, ends, err := drafting.Segment(p.checker, s, from.gone, found.takes)
	p.work += 3 * (workPerMove - p.checker.Work.Left())
	if r := (*claim.Rejection)(nil); found.riding != 0 {
		return errors.As(err, &r) && r.Reason == witness.EndsRiding
	}
	if err != nil || found.ends && len(ends) > 0 {
		return false
	}
	if found.ends, found.counters = len(ends) == 0, figures.After; !found.ends {
		var ok bool
		if found.to, ok = p.at(found.boosts).atlas.placeOf(ends, from.gone.With(found.takes)); !ok {
			return false
		}
	}
	if figures.Exit.X0 <= figures.Exit.X1 {
		s.Exit.Rect = Outward(figures.Exit)
	}
	s.Ticks, s.Safety.Clearance = figures.Ticks, physics.Pixels(down(figures.Clearance))
	if p.purpose == witness.Escaping {
		s.Safety.Clearance = 0
	}
	return true
}
