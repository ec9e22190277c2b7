package calibrate

import (
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

func worldOf(t *trial, p *level.Player) (*physics.World, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	open := level.Edges{Left: level.Open, Right: level.Open, Top: level.Open, Bottom: level.Open}
	return physics.NewWorld(&level.Level{Width: reach, Height: reach, Start: t.Start, Edges: open, Shapes: t.Solids}, p)
}

// differences plays a trial's buttons on the model, and returns how far Godot was from it after
// each tick. It returns nil if the model cannot be built.
func (f *fitter) differences(t *trial) []level.Point {
	w, err := worldOf(t, &f.player)
	if err != nil {
		return nil
	}
	s, differences := w.Start, make([]level.Point, len(t.ticks))
	for i, seen := range t.ticks {
		w.Move(&s, seen.Buttons)
		differences[i] = level.Point{X: seen.X - physics.Pixels(s.X), Y: seen.Y - physics.Pixels(s.Y)}
	}
	return differences
}

// stray returns the most that the model drifts from Godot, across or up, where no guard can make
// up for it: in a flight, in a slide to a stop, and in the delay after a guard on a run.
func (f *fitter) stray(t *trial) float64 {
	d := f.differences(t)
	if d == nil {
		return math.Inf(1)
	}
	if t.untilLanding {
		d = d[:max(len(d)-2, 0)]
	}
	worst, from, delay := 0.0, 0, cert.DefaultSlack(f.player.TickRate)+1
	for i, k := range t.ticks[:len(d)] {
		if k.Grounded && k.Buttons&(physics.Left|physics.Right) != 0 {
			from = max(i-delay, 0)
		}
		worst = max(worst, math.Abs(d[i].X-d[from].X), math.Abs(d[i].Y-d[from].Y))
	}
	return worst
}

// strayOf returns a cost: the worst stray of some trials.
func (f *fitter) strayOf(trials ...*trial) func() float64 {
	return func() (worst float64) {
		for _, t := range trials {
			worst = max(worst, f.stray(t))
		}
		return worst
	}
}

// strayAcross returns a cost: the most that the model drifts across, while a trial holds these buttons.
func (f *fitter) strayAcross(t *trial, buttons physics.Buttons) func() float64 {
	return func() (worst float64) {
		d := f.differences(t)
		if d == nil {
			return math.Inf(1)
		}
		from := 0
		for i := range d {
			if t.ticks[i].Buttons != buttons {
				from = i
			}
			worst = max(worst, math.Abs(d[i].X-d[from].X))
		}
		return worst
	}
}
