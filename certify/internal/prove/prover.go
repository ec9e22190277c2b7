// Package prove searches for witnesses. It is not trusted: every move that it
// finds has been played by the checker, and so is the certificate made of them.
//
// It works from rest to rest. A place is a safe stretch of ground, and a move
// leaves one by a manoeuvre that is drawn at random, flown once by a pilot that
// writes down its guards, tried early and late, and then checked.
package prove

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Prover finds moves in one world, at one slack and margin and for one purpose.
type Prover struct {
	ctx           context.Context //nolint:containedctx // a Prover lives for one call
	w             *physics.World
	atlas         *atlas
	checker       *check.Checker
	purpose       check.Purpose
	slack, margin int64
	random        *rand.Rand
	// work counts the ticks flown and the checker's steps, so that budgets are the same on every machine.
	work int

	// best bounds every flight, single one jump, and drop a run off a ledge.
	best, single, drop physics.Envelope
	// span is the length of a flat jump, runUp the distance to top speed, and tap the width of an entry.
	span, runUp, tap int64

	// alsoTakes, if set, says which of the things that a pilot happens to touch are to be claimed.
	alsoTakes func(shape int) bool

	fullDelay func() int
	pilot     pilot
	legs      [2]leg
}

// New returns a prover. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64, purpose check.Purpose) *Prover {
	p := &Prover{
		ctx: ctx, w: w, atlas: newAtlas(w, margin, purpose), checker: check.New(ctx, w, slack, margin), purpose: purpose,
		slack: int64(slack), margin: margin, random: rand.New(rand.NewPCG(1, uint64(slack))),
	}
	p.checker.Purpose, p.fullDelay = purpose, func() int { return slack }
	b, depth := w.Body, physics.Fixed(w.Level.Height)
	p.best = b.Envelope(b.FastestLaunch(b.MaxSlope), depth)
	b.AirJumps, b.CoyoteTicks = 0, 0
	p.single, p.drop = b.Envelope(b.Launch(0, 0), depth), b.Envelope(0, depth)
	p.span = max(2*int64(p.single.Apex), 8) * b.Run
	p.runUp = physics.Coast(b.Run, b.Acceleration) + b.Run
	p.tap = up(b.Tap(slack)) + grain
	p.pilot = pilot{Run: replay.Run{World: w, Progress: w.Begin()}, late: slack / 2, slack: p.slack}
	return p
}

// Checker returns the checker that has played the moves.
func (p *Prover) Checker() *check.Checker { return p.checker }

// A move is a segment that the checker has played, and where it leads.
type move struct {
	segment cert.Segment
	takes   []int
	// ends is set if every run wins or dies. Otherwise they all come to rest on to.
	ends bool
	to   Place
}

// workPerMove is the most that the checker may spend on one move.
const workPerMove = 200_000

// attempt makes one try at an aim. It returns a move only if wanted likes where it leads.
func (p *Prover) attempt(from *Place, gone check.Taken, to *aim, try int, wanted func(*move) bool) *move {
	m, ok := p.draw(from, to, try)
	if p.work++; !ok {
		return nil
	}
	middle := (m.entry.X0 + m.entry.X1) / 2
	flown := p.fly(&m, gone, to, middle)
	// A flight that is not steered is aimed by where it takes off.
	for shots := 0; shots < 2 && m.runs && !m.legs[0].brakes && to.kind == atTarget && p.pilot.hasCrossed; shots++ {
		miss := down((to.X0+to.X1)/2 - p.pilot.crossed)
		if physics.Abs(miss) <= p.w.Body.Run/2 || !p.shift(&m, from, miss) {
			break
		}
		flown = p.fly(&m, gone, to, (m.entry.X0+m.entry.X1)/2)
	}
	if !flown {
		return nil
	}
	found := p.outcome(gone, to)
	if found == nil || !wanted(found) {
		return nil
	}
	found.segment.Phases = slices.Clone(p.pilot.phases)
	if !p.survives(&m, from, gone, found) {
		return nil
	}
	return p.confirm(from, gone, &m, found, wanted)
}

// shift moves a manoeuvre's take-off and its entry along.
func (p *Prover) shift(m *manoeuvre, from *Place, by int64) bool {
	m.takeOff += by
	m.entry = p.entryAt(from, (m.entry.X0+m.entry.X1)/2+by)
	return (m.takeOff-pick(m.direction > 0, m.entry.X1, m.entry.X0))*m.direction >= 0
}

// start puts the pilot at rest on a place.
func (p *Prover) start(on *Place, x int64, gone check.Taken) *pilot {
	pilot, b := &p.pilot, &p.w.Body
	p.work += pilot.Ticks
	piece, y := p.atlas.pieceAt(on, x)
	pilot.Run = replay.Run{World: p.w, State: physics.State{X: x, Y: y, Mode: b.Standing(piece, 0)}, Progress: physics.Progress{Taken: pilot.Taken, Foes: pilot.Foes, Wills: pilot.Wills}}
	clear(pilot.Taken)
	for i := 0; i < len(pilot.Taken) && i/64 < len(gone); i++ {
		pilot.Taken[i] = gone.Has(i)
	}
	pilot.inPhase, pilot.shift, pilot.hasCrossed = 0, 0, false
	return pilot
}

func (p *Prover) fly(m *manoeuvre, gone check.Taken, to *aim, x int64) bool {
	pilot := p.start(&m.entry, x, gone)
	pilot.phases, pilot.watched = pilot.phases[:0], to.Y1
	return pilot.perform(m)
}

// outcome turns the pilot's run into a move that is not yet checked, or nil if it is of no use.
func (p *Prover) outcome(gone check.Taken, to *aim) *move {
	pilot, found := &p.pilot, move{}
	if p.purpose != check.Escaping {
		for shape, taken := range pilot.Taken {
			if s := &p.w.Level.Shapes[shape]; taken && !gone.Has(shape) && len(found.takes) < 32 &&
				(to.kind != atPlace && to.index == shape || p.alsoTakes != nil && p.alsoTakes(shape) || s.Kind == level.Target && (s.Harmful || s.Required || p.w.Body.Bounce > 0)) {
				found.takes = append(found.takes, shape)
			}
		}
	}
	var ok bool
	switch pilot.Outcome {
	case physics.Won:
		found.ends, ok = true, p.purpose != check.Visiting
	case physics.Died:
		found.ends, ok = true, p.purpose == check.Escaping
	case physics.Playing:
		found.to, ok = p.atlas.placeOf([]physics.Box{pilot.Box()}, gone.With(found.takes))
	}
	if !ok {
		return nil
	}
	result := found
	return &result
}

// survives plays the phases at their earliest and their latest, which is cheaper
// than checking them. If only one of the two fails, it moves the take-off toward the other.
func (p *Prover) survives(m *manoeuvre, from *Place, gone check.Taken, found *move) bool {
	if p.slack == 0 && p.margin == 0 {
		return true
	}
	phases := found.segment.Phases
	// late says how the run-up ends, and lateAfter how the rest is played.
	works := func(late, lateAfter bool) bool {
		pilot := p.start(&m.entry, pick(late == (m.direction > 0), m.entry.X1, m.entry.X0), gone)
		pilot.Delay = pick(late, p.fullDelay, nil)
		if m.runs {
			// Take off from the very ends of the range, which depend on where the ticks happen to fall.
			pilot.Play(phases[:1])
			edge := m.takeOff + m.direction*pick(late, (p.slack+1)*physics.Abs(pilot.VX)*physics.Fine/p.effort(pilot, m.direction)+p.margin-1, -p.margin)
			if pilot.Grounded() && from.X0 <= edge && edge <= from.X1 {
				pilot.X = edge
				pilot.Piece, pilot.Y = p.atlas.pieceAt(from, edge)
			}
		}
		pilot.Delay = pick(lateAfter, p.fullDelay, nil)
		if !pilot.Play(phases[pick(m.runs, 1, 0):]) || pilot.Contacts&physics.Glanced != 0 || slices.ContainsFunc(found.takes, func(shape int) bool { return !pilot.Taken[shape] }) {
			return false
		}
		if found.ends {
			return pilot.Outcome == physics.Won
		}
		return pilot.Outcome == physics.Won || pilot.Grounded() && p.atlas.surfaceOf[pilot.Piece] == found.to.surface && found.to.X0 <= pilot.X && pilot.X <= found.to.X1
	}
	for step := down((p.slack+1)*p.w.Body.Run/3 + p.margin); ; step = down(step * 3 / 5) {
		early, late := works(false, false), works(true, true)
		if early == late || !m.runs || step < p.w.Body.Run/12+grain || !p.shift(m, from, pick(early, -step, step)*m.direction) {
			return early && late && works(false, true) && works(true, false)
		}
		phases[0].At = physics.Pixels(m.takeOff)
	}
}

func (p *Prover) effort(pilot *pilot, direction int64) int64 {
	if !pilot.Grounded() {
		return physics.Fine
	}
	return p.w.Body.Effort(p.w.Pieces[pilot.Piece].Slope * direction)
}

// confirm has the checker play a move, and fills in its figures.
func (p *Prover) confirm(from *Place, gone check.Taken, m *manoeuvre, found *move, wanted func(*move) bool) *move {
	s := &found.segment
	s.Kind, s.Entry.Rect = cert.Move, p.atlas.written(&m.entry)
	if m.entry.Rect != from.Rect {
		s.Approach = p.atlas.written(from)
	}
	if slices.ContainsFunc(m.legs, func(l leg) bool { return l.jumps }) {
		s.Kind = cert.Avoid
	}
	for _, shape := range found.takes {
		if s.Takes = append(s.Takes, p.w.Level.Shapes[shape].ID); p.w.Level.Shapes[shape].Kind == level.Target {
			s.Kind = cert.Attack
		}
	}
	s.To = pick(found.ends, []int{}, []int{0})
	p.checker.Work = workPerMove
	figures, ends, err := p.checker.Draft(s, gone, found.takes)
	p.work += 3 * (workPerMove - p.checker.Work)
	if err != nil || found.ends && len(ends) > 0 {
		return nil
	}
	if found.ends = len(ends) == 0; !found.ends {
		var ok bool
		if found.to, ok = p.atlas.placeOf(ends, gone.With(found.takes)); !ok || !wanted(found) {
			return nil
		}
	}
	if figures.Exit.X0 <= figures.Exit.X1 {
		s.Exit.Rect = Outward(figures.Exit)
	}
	s.Ticks, s.Safety.Clearance = figures.Ticks, physics.Pixels(down(figures.Clearance))
	if p.purpose == check.Escaping {
		s.Safety.Clearance = 0
	}
	return found
}
