package analyze

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Windows returns the timing window of each challenge on a certificate's route, in ticks, by the node that it leaves.
func Windows(w *physics.World, c *cert.Certificate) map[int]float64 {
	windows := map[int]float64{}
	if c == nil || len(c.Segments) == 0 {
		return windows
	}
	for t := range trialsOf(w, routeOf(c)) {
		if t.Kind != cert.Move {
			windows[t.From] = t.window(c.Slack)
		}
	}
	return windows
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
	if played := t.playedWindow(); played > 0 {
		// The proof allows for this much, though a player who creeps up to a take-off covers less ground in that time.
		return float64(max(played, slack+1))
	}
	return 0
}

// playedWindow returns the least room for error, in ticks and up to a second, in where the first jump
// takes off and in when the buttons change after that.
func (t *trial) playedWindow() int {
	// A jump that is timed by an adversary has no one place.
	watches := slices.ContainsFunc(t.Phases, func(p cert.Phase) bool { return p.Of != "" })
	if watches || !t.passes(t.start, 0) {
		return 0
	}
	second := int(t.start.World.Body.TickRate)
	least := second
	jump := slices.IndexFunc(t.Phases, holding("J"))
	if jump >= 0 && t.begun[jump].Grounded() {
		least = t.takeOffs(jump, least)
	}
	for i := max(jump, 0); i+1 < len(t.Phases); i++ {
		if t.Phases[i].Hold != t.Phases[i+1].Hold {
			least = t.changes(i, least)
		}
	}
	if jump < 0 && least == second {
		return 0
	}
	return least
}

// takeOffs moves a jump along the ground, a tick's run at a time, and counts
// the places in a row from which the same inputs still pass, up to enough.
func (t *trial) takeOffs(jump, enough int) int {
	takeOff := t.begun[jump]
	run := takeOff.World.Body.Run
	places := 1
	for _, step := range []int64{-run, run} {
		for at := fork(takeOff); places < enough; places++ {
			x := at.X + step
			// The ground may slope, but a step up or down ends the window.
			near := physics.Rect{X0: x, Y0: at.Y - run, X1: x, Y1: at.Y + run}
			if !at.StandAt(cert.Footing{Rect: near.Pixels()}, x) || at.X != x {
				break
			}
			at.VX = takeOff.VX
			if !t.passes(at, jump) {
				break
			}
		}
	}
	return places
}

// changes ends a phase earlier and later, and counts the ticks in a row on which that still passes, up to enough.
func (t *trial) changes(phase, enough int) int {
	hold := physics.ParseButtons(t.Phases[phase].Hold)
	passesAfter := func(ticks int) bool {
		run := fork(t.begun[phase])
		for range ticks {
			run.Tick(hold)
		}
		return t.passes(run, phase+1)
	}
	count := 1
	for _, step := range []int{-1, 1} {
		for ticks := t.lasts[phase] + step; ticks > 0 && count < enough && passesAfter(ticks); ticks += step {
			count++
		}
	}
	return count
}
