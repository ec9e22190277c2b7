package prove

import (
	"math/bits"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// reset gives the pilot what a state has taken and used up.
func (p *Prover) reset(from *state) *pilot {
	pilot := &p.pilot
	p.work += pilot.Ticks
	// Only what differs is changed, so that a try costs no more in a long level.
	for _, shape := range pilot.Latest {
		pilot.Taken[shape] = false
	}
	word := func(t setting.Taken, i int) uint64 {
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
