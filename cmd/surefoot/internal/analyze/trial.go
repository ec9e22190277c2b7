package analyze

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A trial plays one challenge in ways that its proof does not.
type trial struct {
	*cert.Segment
	// start stands in the middle of the entry, and onward is the segment that follows.
	start  *replay.Run
	onward *cert.Segment
}

func fork(run *replay.Run) *replay.Run {
	copied := *run
	copied.Progress = run.Clone()
	return &copied
}

// harms reports whether a player who runs toward the exit, and neither jumps nor waits, dies or is hurt.
func (t *trial) harms() bool {
	run := fork(t.start)
	exit := physics.Fixed(middle(t.Exit.Rect).X)
	hold := physics.Right
	direction := int64(1)
	if exit < run.X {
		hold = physics.Left
		direction = -1
	}
	longestFall := 10 * int(run.World.Body.TickRate)
	for run.Outcome == physics.Playing && run.Wounds == 0 && run.Ticks < t.Ticks+longestFall {
		before := run.State
		arrived := (run.X-exit)*direction >= 0
		if arrived {
			hold = 0
		}
		run.Tick(hold)
		if run.Stands() && (arrived || run.State == before) {
			break
		}
	}
	return run.Outcome == physics.Died || run.Wounds > 0
}

// window returns the challenge's narrowest timing window in ticks, or 0 if it has none that can be measured.
func (t *trial) window(slack int) float64 {
	var windows []float64
	if t.Window.Ticks > 0 {
		windows = append(windows, t.Window.Ticks)
	}
	for _, phase := range t.Phases {
		if phase.Until == cert.Clock {
			// The run may set off on any tick of the guard's, or as late as the slack after it.
			windows = append(windows, float64(phase.Width+slack))
		}
	}
	if len(windows) > 0 {
		return slices.Min(windows)
	}
	return t.playedWindow()
}

// playedWindow moves the first take-off along the ground, a tick's run at a time and up to half a second each way,
// and counts the places in a row from which the same inputs still pass.
func (t *trial) playedWindow() float64 {
	jump := slices.IndexFunc(t.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
	// A jump that is timed by an adversary has no one place.
	watches := slices.ContainsFunc(t.Phases, func(p cert.Phase) bool { return p.Of != "" })
	if jump < 0 || watches {
		return 0
	}
	takeOff := fork(t.start)
	if !takeOff.Play(t.Phases[:jump]) || !takeOff.Grounded() || !t.passes(fork(takeOff), jump) {
		return 0
	}
	body := &takeOff.World.Body
	places := 1
	for _, step := range []int64{-body.Run, body.Run} {
		for at := takeOff; physics.Abs(at.X-takeOff.X) < body.Run*(body.TickRate/2); places++ {
			x := at.X + step
			// The ground may slope, but a step up or down ends the window.
			near := physics.Rect{X0: x, Y0: at.Y - body.Run, X1: x, Y1: at.Y + body.Run}
			at = fork(at)
			if !at.StandAt(cert.Footing{Rect: near.Pixels()}, x) || at.X != x {
				break
			}
			at.VX = takeOff.VX
			if !t.passes(fork(at), jump) {
				break
			}
		}
	}
	return float64(places)
}

// passes plays the phases from one on, and reports whether that ends unhurt, with all that the
// segment takes, where the route can go on.
func (t *trial) passes(run *replay.Run, from int) bool {
	// A run that has missed may never meet its guard.
	patience := run.Ticks + 2*t.Ticks + int(run.World.Body.TickRate)
	run.Watch = func(r *replay.Run) {
		if r.Ticks > patience {
			r.Outcome = physics.Died
		}
	}
	if !run.Play(t.Phases[from:]) || run.Wounds > 0 {
		return false
	}
	for i := range run.World.Level.Shapes {
		if !run.Taken[i] && slices.Contains(t.Takes, run.World.Level.Shapes[i].ID) {
			return false
		}
	}
	x := physics.Pixels(run.X)
	y := physics.Pixels(run.Y)
	within := func(r level.Rect) bool { return r.X0 <= x && x <= r.X1 && r.Y0 <= y && y <= r.Y1 }
	if run.Outcome == physics.Won {
		return true
	}
	return len(t.To) > 0 && (within(t.Exit.Rect) || within(t.onward.Approach))
}
