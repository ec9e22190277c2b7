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
	return w.TimeLimit > 0 || w.Fatigue.Steps > 0 || slices.ContainsFunc(w.Roamers, func(z physics.Zone) bool { return deadend.Pursues(w, &z) })
}

// before returns the counters with which a move from a state begins.
func (c *common) before(from *state) witness.Counters {
	if c.hurried {
		return from.counters
	}
	return from.counters.Lingered()
}

// leadIns returns the ways of getting from a footing to a manoeuvre's entry, the quickest first.
func (p *Prover) leadIns(footing physics.Rect, m *manoeuvre) (ways [][]cert.Phase) {
	b, entry := &p.w.Body, m.entry.Rect
	from, to := (footing.X0+footing.X1)/2, (entry.X0+entry.X1)/2
	ahead := m.runs && m.period == 0 && (m.takeOff-pick(m.direction > 0, footing.X1, footing.X0))*m.direction >= 0
	near := physics.Abs(to-from) < (p.slack+2)*b.Run/2
	if ahead || near || len(m.script) > 0 || m.legs[0].onFoot && m.period == 0 {
		ways = append(ways, nil)
	}
	if way := sign(to - from); !near {
		// A short walk does not get up to speed.
		speed := min(b.Run, int64(math.Sqrt(float64(physics.Abs(to-from))*float64(min(b.Acceleration, b.Braking)))))
		stop := to - way*(physics.Coast(speed, b.Braking)+(p.slack+1)*speed/2)
		ways = append(ways, []cert.Phase{{Hold: toward(way).String(), Until: xGuard(way), At: physics.Pixels(down(stop))}, {Until: cert.Rest}})
	}
	return ways
}
