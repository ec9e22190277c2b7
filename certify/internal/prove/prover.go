// Package prove searches for witnesses. It is not trusted: every move that it
// finds has been played by the checker, and so is the certificate made of them.
//
// It works from rest to rest. A place is a safe stretch of ground, and a move
// leaves one by a manoeuvre that is drawn at random, flown once by a pilot that
// writes down its guards, tried early and late, and then checked.
package prove

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// common is what the provers of one level's stages share.
type common struct {
	ctx           context.Context //nolint:containedctx // a Prover lives for one call
	root          *physics.World
	checker       *check.Checker
	purpose       check.Purpose
	slack, margin int64
	hurried       bool
	random        *rand.Rand
	// work counts the ticks flown and the checker's steps, so that budgets are the same on every machine.
	work     int
	planners map[plannerKey]*Prover

	// acting holds the targets and items whose taking changes something.
	acting map[int]*physics.Zone
	// alsoTakes, if set, says which of the things that a pilot happens to touch are to be claimed.
	alsoTakes func(shape int) bool

	fullDelay func() int
	pilot     pilot
	legs      [2]leg
}

// A Prover finds moves in the world of one stage, at one slack and margin and for one purpose.
type Prover struct {
	*common
	w     *physics.World
	atlas *atlas
	// body is the one that manoeuvres are planned for.
	body physics.Body
	// best bounds every flight, single one jump, and drop a run off a ledge. lifted and fastest allow for the level's zones.
	best, single, drop, lifted physics.Envelope
	// span is the length of a flat jump, and runUp the distance to top speed.
	span, runUp, fastest int64
}

// New returns a prover for a world's stage. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64, purpose check.Purpose) *Prover {
	c := &common{
		ctx: ctx, root: w.At(0), checker: check.New(ctx, w, slack, margin), purpose: purpose, slack: int64(slack), margin: margin,
		hurried: purpose != check.Escaping && mustHurry(w), random: rand.New(rand.NewPCG(1, uint64(slack))),
		planners: map[plannerKey]*Prover{}, acting: map[int]*physics.Zone{},
		pilot: pilot{Run: replay.Run{Progress: w.Begin()}, late: slack / 2, slack: int64(slack)},
	}
	c.checker.Purpose, c.fullDelay = purpose, func() int { return slack }
	for _, zones := range [...]physics.Zones{w.Targets, w.Items} {
		for i := range zones {
			if zones[i].Acts() {
				c.acting[zones[i].Shape] = &zones[i]
			}
		}
	}
	return c.at(w.Stage)
}

// tap returns the width of an entry on a place.
func (p *Prover) tap(on *Place) int64 {
	_, fastest := p.w.Runners(down(on.X0), up(on.X1))
	return up(fastest.Tap(int(p.slack))) + grain
}

// Checker returns the checker that has played the moves.
func (p *Prover) Checker() *check.Checker { return p.checker }

// A move is a segment that the checker has played, and where it leads.
type move struct {
	segment cert.Segment
	takes   []int
	// ends is set if every run wins or dies. Otherwise they all come to rest on to, in the world of boosts.
	ends     bool
	to       Place
	boosts   physics.Stage
	counters check.Counters
	// riding, if not 0, says that the segment is not finished: its runs rest on that platform, about offset from its left end.
	riding int16
	offset int64
}

// workPerMove is the most that the checker may spend on one move.
const workPerMove = 200_000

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
	found.segment.Phases = slices.Clone(p.pilot.phases)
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

// reset gives the pilot what a state has taken and used up.
func (p *Prover) reset(from *state) *pilot {
	pilot := &p.pilot
	p.work += pilot.Ticks
	// Only what differs is changed, so that a try costs no more in a long level.
	for _, shape := range pilot.Latest {
		pilot.Taken[shape] = false
	}
	word := func(t check.Taken, i int) uint64 {
		if i < len(t) {
			return t[i]
		}
		return 0
	}
	for i := range max(len(pilot.gone), len(from.gone)) {
		for differ := word(pilot.gone, i) ^ word(from.gone, i); differ != 0; differ &= differ - 1 {
			shape := 64*i + bits.TrailingZeros64(differ)
			pilot.Taken[shape] = from.gone.Has(shape)
		}
	}
	pilot.gone, pilot.Run = from.gone, replay.Run{World: p.w, Progress: physics.Progress{
		Taken: pilot.Taken, Latest: pilot.Latest[:0], Foes: pilot.Foes, Wills: pilot.Wills, Stage: p.w.Stage, Wounds: from.counters.Wounds,
	}}
	clear(pilot.Foes)
	pilot.inPhase, pilot.shift, pilot.hasCrossed = 0, 0, false
	return pilot
}

// start puts the pilot at rest in a manoeuvre's entry, just before the clock that it waits for.
func (p *Prover) start(m *manoeuvre, x int64, from *state) *pilot {
	clock := max(m.at+m.period-1, 0) % max(m.period, 1)
	if from.rides() {
		return p.board(from, clock)
	}
	pilot := p.reset(from)
	piece, y := p.atlas.pieceAt(&m.entry, x)
	pilot.State, pilot.Clock, pilot.Age = physics.State{X: x, Y: y, Mode: p.w.Body.Standing(piece, 0)}, clock, p.ageAt(from, m.entry.Rect)
	return pilot
}

func (p *Prover) fly(m *manoeuvre, from *state, to *aim) bool {
	pilot := p.start(m, (m.entry.X0+m.entry.X1)/2, from)
	pilot.phases, pilot.watched = pilot.phases[:0], to.Y1
	return pilot.perform(m)
}

// outcome turns the pilot's run into a move that is not yet checked, or nil if it is of no use.
func (p *Prover) outcome(from *state, to *aim) *move {
	pilot := &p.pilot
	found := move{boosts: pilot.Stage, counters: check.Counters{Wounds: pilot.Wounds}, riding: pilot.Riding}
	if from.rides() {
		found.takes = slices.Clone(from.via.takes)
	}
	if p.purpose != check.Escaping {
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
		found.ends, found.riding, ok = true, 0, p.purpose != check.Visiting
	case pilot.Outcome == physics.Died || p.purpose == check.Escaping && pilot.Stage != p.w.Stage:
		found.ends, found.riding, ok = true, 0, p.purpose == check.Escaping
	case pilot.Riding != 0:
		found.offset, ok = p.aboard((p.slack+2)*p.body.Run + p.margin)
		found.to, ok = Place{p.aimAboard(int(pilot.Riding - 1)).Rect, -int(pilot.Riding)}, ok && p.purpose != check.Escaping
	default:
		found.to, ok = p.at(found.boosts).atlas.placeOf([]physics.Box{pilot.Box()}, from.gone.With(found.takes))
	}
	if !ok {
		return nil
	}
	result := found
	return &result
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
		if !pilot.Play(phases[pick(m.runs, runUp+1, 0):]) || pilot.Contacts&physics.Glanced != 0 || slices.ContainsFunc(found.takes, func(shape int) bool { return !pilot.Taken[shape] }) {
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
	p.checker.Work, p.checker.Before = workPerMove, p.before(from)
	figures, ends, err := p.checker.Draft(s, from.gone, found.takes)
	p.work += 3 * (workPerMove - p.checker.Work)
	if r := (*check.Rejection)(nil); found.riding != 0 {
		return errors.As(err, &r) && r.Reason == check.EndsRiding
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
	if p.purpose == check.Escaping {
		s.Safety.Clearance = 0
	}
	return true
}
