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
	isPursued := slices.ContainsFunc(w.Roamers, func(z physics.Zone) bool { return deadend.Pursues(w, &z) })
	return w.TimeLimit > 0 || w.Fatigue.Steps > 0 || isPursued
}

// countersBefore returns the counters with which a move from a state begins.
func (c *shared) countersBefore(from *state) witness.Counters {
	if c.hurried {
		return from.counters
	}
	return from.counters.Lingered()
}

// leadIns returns the ways of getting from a footing to a manoeuvre's entry, the quickest first.
func (p *Prover) leadIns(footing physics.Rect, m *manoeuvre) (ways [][]cert.Phase) {
	from, to := middle(footing), middle(m.entry.Rect)
	isThere := physics.Abs(to-from) < (p.slack+2)*p.w.Body.Run/2
	runsThere := m.runs && !m.waits() && m.takesOffPast(footing)
	walksThere := m.legs[0].onFoot && !m.waits()
	if isThere || runsThere || walksThere || len(m.script) > 0 {
		ways = append(ways, nil)
	}
	if !isThere {
		ways = append(ways, p.walkAndStop(from, to))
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
