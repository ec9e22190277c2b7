package calibrate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A fitter reads a player's numbers off a course that has been played.
type fitter struct {
	*course
	player level.Player
	// remarks are what was seen on the way that the model lacks.
	remarks []string
}

// The range of a player's rates, in px/s².
const slowestRate, fastestRate = 20, 1_000_000

// still is a speed, in px/s, that single precision can make by itself.
const still = 0.5

func (f *fitter) fit() error {
	for _, t := range f.all() {
		if len(t.ticks) < f.player.TickRate/2 {
			return errors.New("the player freed itself during the course")
		}
	}
	if err := f.fitRun(); err != nil {
		return err
	}
	if err := f.fitJump(); err != nil {
		return err
	}
	f.fitFall()
	f.countJumps()
	p := &f.player
	if err := p.Validate(); err != nil {
		return fmt.Errorf("it is outside what Surefoot models: %w", err)
	}
	tune(&p.Acceleration, f.strayAcross(f.run, physics.Right), slowestRate, fastestRate, 0)
	tune(&p.Braking, f.strayAcross(f.run, 0), slowestRate, fastestRate, 0)
	tune(&p.AirAcceleration, f.strayAcross(f.drift, physics.Right), slowestRate, fastestRate, 0, p.Acceleration)
	tune(&p.AirBraking, f.strayAcross(f.drift, 0), slowestRate, fastestRate, 0, p.Braking)
	// Where a jump slows to exactly zero, rounding decides which gravity acts next.
	nudge := float64(p.TickRate) / 1000
	choose(&p.JumpSpeed, f.strayOf(f.jump), p.JumpSpeed, rounded(p.JumpSpeed+nudge, 7), rounded(p.JumpSpeed-nudge, 7))
	tune(&p.JumpCut, f.strayOf(f.hops...), 0.001, 1, 1, 0)
	choose(&p.SlopeSpeed, f.strayOf(f.uphill...), level.SlopeGodot, level.SlopeAlong, level.SlopeHorizontal)
	choose(&p.InheritSlopeSpeed, f.strayOf(f.slopeJumps...), false, true)
	return nil
}

// speeds returns the velocity of each tick of a trial, in px/s.
func (f *fitter) speeds(t *trial) (across, up []float64) {
	rate, before := float64(f.player.TickRate), t.Start
	for _, now := range t.ticks {
		across, up = append(across, (now.X-before.X)*rate), append(up, (now.Y-before.Y)*rate)
		before = now.Point
	}
	return across, up
}

// response returns the first tick that moves once a trial has pressed something, or -1.
func (f *fitter) response(t *trial, speeds []float64, what string) int {
	pressed := slices.IndexFunc(t.ticks, func(k tick) bool { return k.Buttons != 0 })
	if pressed < 0 {
		return -1
	}
	lag := slices.IndexFunc(speeds[pressed:], func(v float64) bool { return v > still/4 })
	if lag < 0 {
		return -1
	}
	if lag > 0 {
		f.remarks = append(f.remarks, fmt.Sprintf("the %s begins %d ticks after the press; add that to the slack", what, lag))
	}
	return pressed + lag
}

func (f *fitter) fitRun() error {
	across, _ := f.speeds(f.run)
	first := f.response(f.run, across, "run")
	if first < 0 {
		return errors.New("the player does not move when right is held")
	}
	last := first
	for last+1 < len(across) && f.run.ticks[last+1].Buttons != 0 {
		last++
	}
	from := max(last-f.player.TickRate/4, 0)
	f.player.RunSpeed = tidy((f.run.ticks[last].X - f.run.ticks[from].X) / float64(last-from) * float64(f.player.TickRate))
	return nil
}

// fitJump leaves out the first tick, in which Godot also frees the body from the ground. A
// controller that applies gravity on that tick is the same as one with a slower jump that does not.
func (f *fitter) fitJump() error {
	_, up := f.speeds(f.jump)
	first := f.response(f.jump, up, "jump")
	last := first
	for last >= 0 && last+1 < len(up) && up[last+1] > still {
		last++
	}
	if last < first+2 {
		return errors.New("the player does not rise for three ticks when jump is held")
	}
	loss := (up[first+1] - up[last]) / float64(last-first-1)
	f.player.JumpSpeed = tidy(up[first+1] + loss)
	f.player.Gravity = max(tidy(loss*float64(f.player.TickRate)), slowestRate)
	return nil
}

func (f *fitter) fitFall() {
	_, up := f.speeds(f.fall)
	p, end := &f.player, len(up)-1
	last := end
	if up[end-1]-up[end] < slowestRate/2/float64(p.TickRate) {
		half := p.TickRate / 4
		p.MaxFallSpeed = tidy((f.fall.ticks[end-half].Y - f.fall.ticks[end].Y) / float64(half) * float64(p.TickRate))
		last = slices.IndexFunc(up, func(v float64) bool { return -v > p.MaxFallSpeed-still }) - 1
	}
	// The first ticks may still be under the gravity of a rise.
	const first = 2
	if last = min(last, p.TickRate); last > first {
		p.FallGravity = tidy((up[first] - up[last]) / float64(last-first) * float64(p.TickRate))
	}
	if p.FallGravity == p.Gravity {
		p.FallGravity = 0
	}
}

func (f *fitter) countJumps() {
	p := &f.player
	p.AirJumps = min(max(f.jumpsIn(f.airJumps)-1, 0), mostAirJumps)
	// After a ledge, a press in coyote time is one jump more than the air jumps.
	for p.CoyoteTicks < len(f.coyote) && f.jumpsIn(f.coyote[p.CoyoteTicks]) > p.AirJumps {
		p.CoyoteTicks++
	}
	if late := f.jumpsIn(f.coyote[len(f.coyote)-1]); late < p.AirJumps {
		f.remarks = append(f.remarks, fmt.Sprintf("running off a ledge leaves %d air jumps, where the model has %d", late, p.AirJumps))
	}
}

// jumpsIn counts the presses of jump that gain upward speed within two ticks.
func (f *fitter) jumpsIn(t *trial) (jumps int) {
	_, up := f.speeds(t)
	for i := 1; i+2 < len(up); i++ {
		pressed := t.ticks[i].Buttons&^t.ticks[i-1].Buttons&physics.Jump != 0
		if pressed && slices.Max(up[i:i+3]) > max(up[i-1], 0)+still {
			jumps++
		}
	}
	return jumps
}
