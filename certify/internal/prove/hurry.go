package prove

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// mustHurry reports whether time counts. A move can then have no approach, and
// begins where the last one ended, with phases of its own that lead to its entry.
func mustHurry(w *physics.World) bool {
	return w.TimeLimit > 0 || w.Fatigue.Steps > 0 || isChased(w)
}

func isChased(w *physics.World) bool {
	return slices.ContainsFunc(w.Roamers, func(z physics.Zone) bool { return deadend.Pursues(w, &z) })
}

// countersBefore returns the counters with which a move from a state begins.
func (c *shared) countersBefore(from *state) witness.Counters {
	if c.hurried {
		return from.counters
	}
	return from.counters.Lingered()
}

// leadIns returns the ways of getting from a footing to a manoeuvre's entry, the quickest first.
func (p *Prover) leadIns(at *state, m *manoeuvre) (ways [][]cert.Phase) {
	footing := at.footing
	from, to := middle(footing), middle(m.entry.Rect)
	isThere := physics.Abs(to-from) < (p.slack+2)*p.w.Body.Run/2
	runsThere := m.runs && !m.waits() && m.takesOffPast(footing)
	walksThere := m.legs[0].onFoot && !m.waits()
	if isThere && at.speed == 0 || runsThere || walksThere || len(m.script) > 0 {
		ways = append(ways, nil)
	}
	if isThere && at.speed != 0 {
		ways = append(ways, []cert.Phase{{Until: cert.Rest}})
	}
	if !isThere {
		ways = append(ways, p.walkAndStop(from, to))
	}
	if p.plain && len(m.script) == 0 {
		ways = append(ways, p.carefulLeadIns(at, m)...)
	}
	return ways
}

// walkAndStop returns phases that lead from rest at one x to rest at about another.
func (p *Prover) walkAndStop(from, to int64) []cert.Phase {
	b := &p.w.Body
	direction := sign(to - from)
	// A short walk does not get up to speed.
	attainable := math.Sqrt(float64(physics.Abs(to-from)) * float64(min(b.Acceleration, b.Braking)))
	speed := min(b.Run, int64(attainable))
	overrun := physics.Coast(speed, b.Braking) + (p.slack+1)*speed/2
	return []cert.Phase{runTo(direction, to-direction*overrun), {Until: cert.Rest}}
}

// exitOf returns the footing of the runs that get to a state.
func (p *Prover) exitOf(at *state) cert.Footing {
	return cert.Footing{Rect: at.footing.Pixels(), VX: p.body.PixelsPerSecond(at.speed)}
}

// narrowExit makes a move that ends at a run end on a guard on x, if it holds so. The next segment's
// time is counted from the last of its runs, and this one's from the slowest, so a wide exit is paid for twice.
func (p *Prover) narrowExit(from *state, found *move) {
	exit := physics.FixedRect(found.segment.Exit.Rect)
	phases := found.segment.Phases
	last := phases[len(phases)-1]
	direction := sign(p.body.Speed(found.segment.Exit.VX))
	if last.Until == passesX(direction) || width(exit) <= (p.slack+2)*p.body.Run {
		return
	}
	last.Until = passesX(direction)
	last.At = figure(farEnd(exit, direction) - direction*p.slack*p.body.Run)
	narrow := *found
	narrow.segment.Phases = append(slices.Clone(phases[:len(phases)-1]), last)
	if p.holds(from, &narrow) {
		*found = narrow
	}
}

// guessFigures gives a move the time and the exit of the pilot's run, so that one which is too slow need not be checked.
func (p *Prover) guessFigures(from *state, found *move) {
	pilot := &p.pilot
	start := from.segmentStart()
	// The slowest run is about half the slack behind the pilot, and the last one as much again.
	ticks := pilot.ticksBefore + int64(pilot.Ticks) + p.slack
	found.counters.Ticks = start.counters.Ticks + ticks
	found.counters.Age = pilot.Age
	found.segment.Exit = cert.Footing{Rect: pilot.Box().Bounds().Pixels(), VX: p.body.PixelsPerSecond(pilot.VX)}
}

// ticksBefore guesses how long a segment from a state will have lasted when a manoeuvre starts. A first wait may take a whole period.
func (p *Prover) ticksBefore(from *state, m *manoeuvre) int64 {
	if from.rides() {
		boarding := from.counters.Ticks - from.parent.counters.Ticks
		return boarding + modulo(m.startTime-from.via.boardsAt, m.period)
	}
	ticks := gapAcross(from.footing, m.entry.Rect) / p.body.Run
	if !m.waits() && m.runs && m.takesOffPast(from.footing) {
		// It does not go back to the entry for a run-up.
		ticks = (middle(m.entry.Rect) - middle(from.footing)) * m.direction / p.body.Run
	}
	return ticks + m.period
}

// hasten makes most manoeuvres end at a run.
func (p *Prover) hasten(m *manoeuvre, try int) {
	m.keepsSpeed = try == 0 || !p.oneIn(6)
	if last := &m.legs[len(m.legs)-1]; m.keepsSpeed && !last.onFoot && p.oneIn(2) {
		last.brakes = false
	}
}
