package tally

import (
	"cmp"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// plunge is a fall that is longer than any level is high.
const plunge = 1 << 38

// soar counts the ticks of a player who needs no ground, and moves each way as fast as anything can. That is a weak bound,
// but it takes one flight in all, and so is still cheap in a level that is too large for a flight from every step.
func (t *tally) soar() (Answer, error) {
	type place struct {
		cell
		holding
	}
	start := t.Root.Start.Box().Bounds()
	reached := map[place]physics.Rect{}
	t.flying = []strip{{Rect: start}}
	for ticks := int64(1); len(t.flying) > 0 && ticks < t.least; ticks++ {
		t.ends = t.ends[:0]
		for _, s := range t.flying {
			if t.stopped() {
				break
			}
			t.enter(s.stage)
			s.clock = ticks
			// Godot may snap a body down a wall by any length, and lift it onto a one-way floor. The margin may move it up a slope.
			s.Speeds = physics.Speeds{Low: -plunge, High: t.gait.rise + t.gait.lunge + t.World.MostLift + 2*physics.Skin}
			t.move(&s, limits{reach: t.gait.stride, highest: s.Y1 + s.High + physics.Seam, sinks: len(t.World.Ladders) > 0})
		}
		t.flying = t.flying[:0]
		for _, end := range t.ends {
			key := place{end.in, end.holding}
			old, known := reached[key]
			switch {
			case !known:
				t.Work.Pay(work.Band, 1)
			case old.Contains(end.Rect):
				continue
			default:
				end.Rect = end.Union(old)
			}
			reached[key] = end.Rect
			t.goOn(end)
		}
		if err := cmp.Or(t.fault, t.Work.Check(start)); err != nil {
			return Answer{Least: ticks}, err
		}
	}
	return Answer{Least: t.least}, nil
}
