package calibrate

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A fitter reads a player's numbers off a course that has been played.
type fitter struct {
	*course
	body   *settings
	player level.Player
	// runLag and jumpLag are the ticks that the controller takes to answer a press.
	runLag, jumpLag int
	// earlyFall is how many ticks sooner than the model it falls from a ledge. Gravity that acts on the ground too makes it 1.
	earlyFall int
	// tests are the trials by which the fit is judged. Each exam adds to them.
	tests []*trial
	// holdsJumps says that the profile has no jump cut, because the controller has none or one that does not fit.
	holdsJumps bool
	// gaps are what has been seen so far that the profile lacks.
	gaps []gap
}

// The range of a player's rates, in px/s².
const slowestRate, fastestRate = 20, 1_000_000

// still is a speed, in px/s, that single precision can make by itself.
const still = 0.5

func (f *fitter) fit() error {
	if err := f.fitRun(); err != nil {
		return err
	}
	if err := f.fitJump(); err != nil {
		return err
	}
	f.fitFall()
	f.fitHeight()
	f.countJumps()
	p := &f.player
	if err := inRange(p); err != nil {
		return err
	}
	tune(&p.Acceleration, f.strayAcross(f.running, physics.Right), slowestRate, fastestRate, 0)
	tune(&p.Braking, f.strayAcross(f.running, 0), slowestRate, fastestRate, 0)
	tune(&p.AirAcceleration, f.strayAcross(f.drift, physics.Right), slowestRate, fastestRate, 0, p.Acceleration)
	tune(&p.AirBraking, f.strayAcross(f.drift, 0), slowestRate, fastestRate, 0, p.Braking)
	// Where a jump slows to exactly zero, rounding decides which gravity acts next.
	nudge := float64(p.TickRate) / 1000
	choose(&p.JumpSpeed, f.worstStray(f.jump), p.JumpSpeed, rounded(p.JumpSpeed+nudge, 7), rounded(p.JumpSpeed-nudge, 7))
	f.holdsJumps = peak(f.hops[0]) > peak(f.jump)-sameHeight
	if !f.holdsJumps {
		tune(&p.JumpCut, f.worstStray(f.hops...), 0.001, 1, 1, 0)
	}
	choose(&f.earlyFall, f.worstStray(f.drop), 0, 1, 2)
	choose(&p.SlopeSpeed, f.worstStray(f.uphill...), level.SlopeGodot, level.SlopeAlong, level.SlopeHorizontal)
	choose(&p.InheritSlopeSpeed, f.worstStray(f.slopeJumps...), false, true)
	return nil
}

// speeds returns the velocity of each tick of a trial, in px/s.
func (f *fitter) speeds(t *trial) (across, up []float64) {
	rate := float64(f.player.TickRate)
	before := t.Start
	for _, now := range t.Ticks {
		across = append(across, (now.X-before.X)*rate)
		up = append(up, (now.Y-before.Y)*rate)
		before = now.Point
	}
	return across, up
}

// response returns the first tick that moves once a trial has pressed something, or -1, and how long after the press it is.
func response(t *trial, speeds []float64) (first, lag int) {
	pressed := t.firstPress()
	lag = slices.IndexFunc(speeds[pressed:], func(v float64) bool { return v > still/4 })
	if lag < 0 {
		return -1, 0
	}
	return pressed + lag, lag
}

func (f *fitter) unmoved(cause string) error {
	return &refusal{cause, "see that the scene runs on its own, and " + actionsHint(f.body.Actions)}
}

func (f *fitter) fitRun() error {
	across, _ := f.speeds(f.running)
	first, lag := response(f.running, across)
	f.runLag = lag
	if first < 0 {
		return f.unmoved("the player does not move when right is held")
	}
	last := first
	for last+1 < len(across) && f.running.Ticks[last+1].Buttons != 0 {
		last++
	}
	from := max(last-f.player.TickRate/4, 0)
	f.player.RunSpeed = tidy((f.running.Ticks[last].X - f.running.Ticks[from].X) / float64(last-from) * float64(f.player.TickRate))
	return nil
}

// fitJump leaves out the first tick, in which Godot also frees the body from the ground. A
// controller that applies gravity on that tick is the same as one with a slower jump that does not.
func (f *fitter) fitJump() error {
	_, up := f.speeds(f.jump)
	first, lag := response(f.jump, up)
	f.jumpLag = lag
	last := first
	for last >= 0 && last+1 < len(up) && up[last+1] > still {
		last++
	}
	if last < first+2 {
		return f.unmoved("the player does not rise for three ticks when jump is held")
	}
	loss := (up[first+1] - up[last]) / float64(last-first-1)
	f.player.JumpSpeed = tidy(up[first+1] + loss)
	f.player.Gravity = max(tidy(loss*float64(f.player.TickRate)), slowestRate)
	return nil
}

func (f *fitter) fitFall() {
	_, up := f.speeds(f.fall)
	p := &f.player
	end := len(up) - 1
	last := end
	if up[end-1]-up[end] < slowestRate/2/float64(p.TickRate) {
		half := p.TickRate / 4
		p.MaxFallSpeed = tidy((f.fall.Ticks[end-half].Y - f.fall.Ticks[end].Y) / float64(half) * float64(p.TickRate))
		last = slices.IndexFunc(up, func(v float64) bool { return -v > p.MaxFallSpeed-still }) - 1
	}
	// The first ticks may still be under the gravity of a rise.
	const first = 2
	last = min(last, p.TickRate)
	if last > first {
		p.FallGravity = tidy((up[first] - up[last]) / float64(last-first) * float64(p.TickRate))
	}
	if p.FallGravity == p.Gravity {
		p.FallGravity = 0
	}
}

// fitHeight gives a body that stretches the most height that it had, so that no proof passes where it would not.
func (f *fitter) fitHeight() {
	for _, t := range f.all() {
		if t.Height > f.player.Height+hover {
			f.player.Height = math.Ceil(t.Height*10) / 10
		}
	}
}

func (f *fitter) countJumps() {
	p := &f.player
	p.AirJumps = min(len(f.airJumpsIn(f.airJumps)), mostAirJumps)
	// After a ledge, a press in coyote time is one jump more than the air jumps.
	// An air jump that is slower than a jump has become by the second press was not counted, and is no such press.
	slowest := p.JumpSpeed - 2*tapTicks*p.Gravity/float64(p.TickRate)
	for _, t := range f.coyote {
		if launches := f.airJumpsIn(t); len(launches) <= p.AirJumps || launches[0] < slowest {
			break
		}
		p.CoyoteTicks++
	}
	if p.CoyoteTicks == len(f.coyote) {
		f.leaveOut("a jump long after a ledge", fmt.Sprintf("it still works after %d ticks, the longest that was tried", p.CoyoteTicks))
	}
}

// airJumpsIn returns the upward speed of each jump that a trial made with its feet off the ground.
func (f *fitter) airJumpsIn(t *trial) (launches []float64) {
	_, up := f.speeds(t)
	for _, i := range t.jumpPresses() {
		if t.Ticks[i-1].Grounded || i+f.jumpLag >= len(up) {
			continue
		}
		answer := i + f.jumpLag
		launch := up[answer]
		if answer+1 < len(up) {
			launch = max(launch, up[answer+1])
		}
		if launch > max(up[answer-1], 0)+still {
			launches = append(launches, launch)
		}
	}
	return launches
}
