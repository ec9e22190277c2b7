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

// heard returns the buttons of a tick as the controller acts on them, which may be late.
func (f *fitter) heard(t *trial, i int) physics.Buttons {
	held := func(lag int) physics.Buttons { return t.Ticks[min(max(i-lag, 0), len(t.Ticks)-1)].Buttons }
	return held(f.runLag)&^physics.Jump | held(f.jumpLag)&physics.Jump
}

// patienceSeconds is how long a step waits for a landing, here and in the course script.
const patienceSeconds = 6

// follow plays a trial's buttons on the model. Where the controller has landed and the model has
// not, the model flies on. It returns nil if the model cannot be built.
func (f *fitter) follow(t *trial) []tick {
	w, err := worldOf(t, &f.player)
	if err != nil {
		return nil
	}
	s := w.Start
	if t.leavesLedge() {
		s.X = f.startToLeaveInStep(t, &w.Body)
		if s.Coyote > 0 {
			s.Coyote += int8(f.earlyFall)
		}
	}
	last := len(t.Ticks)
	if t.Ticks[last-1].Grounded {
		last += patienceSeconds * f.player.TickRate
	}
	ticks := make([]tick, 0, len(t.Ticks))
	for i := 0; i < last && (i < len(t.Ticks) || !s.Grounded()); i++ {
		in := f.heard(t, i)
		w.Move(&s, in)
		ticks = append(ticks, tick{level.Point{X: physics.Pixels(s.X), Y: physics.Pixels(s.Y)}, in, s.Grounded()})
	}
	return ticks
}

// startToLeaveInStep returns the start from which the model begins to fall from a ledge on the same tick as
// the controller. A strategy goes by where the body is, so drift in the run-up is no error in the fall.
func (f *fitter) startToLeaveInStep(t *trial, body *physics.Body) int64 {
	var distance, speed int64
	for i := range t.takeOff() + 1 - f.earlyFall {
		speed = body.Steer(speed, int64(tick{Buttons: f.heard(t, i)}.heading()), true)
		distance += speed
	}
	return physics.Fixed(t.ledge) + body.HalfWidth - distance + speed/2
}

// strayOf returns the most that the model's ticks drift from a trial's, across or up, where no guard can
// make up for it: in a flight, in a slide to a stop, and in the delay after a guard on a run.
func (f *fitter) strayOf(t *trial, model []tick) float64 {
	if model == nil {
		return math.Inf(1)
	}
	ticks := t.Ticks
	if t.untilLanding {
		const landingTicks = 2
		inFlight := max(len(ticks)-landingTicks, 0)
		ticks = ticks[:inFlight]
	}
	// A round body settles onto a slope before the first press.
	settled := t.firstPress() - 1
	worst := 0.0
	from := settled
	delay := cert.DefaultSlack(f.player.TickRate) + 1
	for i := settled; i < len(ticks); i++ {
		if ticks[i].Grounded && ticks[i].heading() != 0 {
			from = max(i-delay, settled)
		}
		across := ticks[i].X - ticks[from].X - (model[i].X - model[from].X)
		up := ticks[i].Y - ticks[from].Y - (model[i].Y - model[from].Y)
		worst = max(worst, math.Abs(across), math.Abs(up))
	}
	return worst + f.headStart(t)
}

// headStart returns how far short of a ledge the controller in effect takes off, by falling early.
func (f *fitter) headStart(t *trial) float64 {
	if !t.leavesLedge() {
		return 0
	}
	last := t.takeOff()
	return t.Ticks[last].X - t.Ticks[last-f.earlyFall].X
}

// worstStray returns a cost: the worst stray of some trials.
func (f *fitter) worstStray(trials ...*trial) func() float64 {
	return func() (worst float64) {
		for _, t := range trials {
			worst = max(worst, f.strayOf(t, f.follow(t)))
		}
		return worst
	}
}

// strayAcross returns a cost: the most that the model drifts across, while a trial holds these buttons.
func (f *fitter) strayAcross(t *trial, buttons physics.Buttons) func() float64 {
	return func() (worst float64) {
		model := f.follow(t)
		if model == nil {
			return math.Inf(1)
		}
		from := 0
		for i, k := range t.Ticks {
			if k.Buttons != buttons {
				from = i
			}
			worst = max(worst, math.Abs(k.X-t.Ticks[from].X-(model[i].X-model[from].X)))
		}
		return worst
	}
}

// A comparison says how the model and the controller differ in one trial, in pixels.
type comparison struct {
	*trial
	stray float64
	// over is how far the model outdoes the controller, and under the reverse.
	over, under lead
}

// brakesBySteering reports whether the profile's air braking is only the least that a player may have,
// for a controller that has none. A touch of the other direction then does as much.
func (f *fitter) brakesBySteering() bool {
	p := &f.player
	return p.AirBraking == slowestRate && (p.AirAcceleration == 0 || p.AirAcceleration > 2*slowestRate)
}

func (f *fitter) compare(t *trial) comparison {
	model := f.follow(t)
	c := comparison{trial: t, stray: f.strayOf(t, model)}
	if model != nil {
		c.over = t.leadOf(model, t.Ticks)
		c.under = t.leadOf(t.Ticks, model)
		c.over.further += f.headStart(t)
		if t.takeOff() > 0 && f.brakesBySteering() {
			c.over.shorter = 0
		}
	}
	return c
}
