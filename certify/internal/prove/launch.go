package prove

import (
	"math/bits"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// fly has the pilot fly a manoeuvre from the middle of its entry. It returns false unless that ends at rest, in a win or in death.
func (p *Prover) fly(m *manoeuvre, from *state, to *aim) bool {
	pilot := p.putPilotAt(m, middle(m.entry.Rect), from)
	pilot.phases = pilot.phases[:0]
	pilot.watchedY = to.Y1
	if p.keepsSpeed {
		pilot.ticksBefore = p.ticksBefore(from, m)
	}
	return pilot.perform(m)
}

// putPilotAt puts the pilot at rest in a manoeuvre's entry, or on the platform that
// a state rides, just before the time that the manoeuvre waits for.
func (p *Prover) putPilotAt(m *manoeuvre, x int64, from *state) *pilot {
	pilot := p.resetPilot(from)
	if m.waits() {
		pilot.Clock = modulo(m.startTime-1, m.period)
	}
	if from.rides() {
		platform := from.via.platform()
		deck := p.deckAt(&p.w.Platforms[platform], pilot.Clock)
		pilot.putAt(physics.State{X: deck.X0 + from.via.offset, Y: deck.Y1, Mode: p.w.Body.Boarded(physics.Mode{}, platform)})
		return pilot
	}
	pilot.State = p.ground.standingAt(&m.entry, x)
	pilot.Age = p.ageAt(from, m.entry.Rect)
	return pilot
}

// putAt puts the body in a state that no run has led to. One that is inside a solid, where a platform's track may go, ends the flight.
func (p *pilot) putAt(s physics.State) {
	p.State = s
	w := p.World
	if w.Slabs[w.SlabAt(s.X)].LayerAt(s.X, s.Y*physics.Fine) < 0 {
		p.Outcome = physics.Died
		p.Contacts |= physics.Shoved
	}
}

// resetPilot gives the pilot what a state has taken and used up.
func (p *Prover) resetPilot(from *state) *pilot {
	pilot := &p.pilot
	p.chargeForFlying()
	pilot.setGone(from.gone)
	clear(pilot.Foes)
	pilot.Run = replay.Run{
		World: p.w,
		Progress: physics.Progress{
			Taken:  pilot.Taken,
			Latest: pilot.Latest[:0],
			Foes:   pilot.Foes,
			Wills:  pilot.Wills,
			Stage:  p.w.Stage,
			Wounds: from.counters.Wounds,
		},
	}
	pilot.inPhase = 0
	pilot.wrapShift = 0
	pilot.hasCrossed = false
	return pilot
}

func (c *shared) chargeForFlying() {
	c.work += c.pilot.Ticks
	c.pilot.Ticks = 0
}

// setGone marks these shapes as taken, and no others. Only what differs is changed, so that a try costs no more in a long level.
func (p *pilot) setGone(gone setting.Taken) {
	for _, shape := range p.Latest {
		p.Taken[shape] = false
	}
	for i := range max(len(p.gone), len(gone)) {
		differing := wordOf(p.gone, i) ^ wordOf(gone, i)
		for differing != 0 {
			bit := bits.TrailingZeros64(differing)
			differing &^= 1 << bit
			shape := 64*i + bit
			p.Taken[shape] = gone.Has(shape)
		}
	}
	p.gone = gone
}

// wordOf returns the bits of a set for 64 shapes, from shape 64*i on.
func wordOf(set setting.Taken, i int) uint64 {
	if i < len(set) {
		return set[i]
	}
	return 0
}
