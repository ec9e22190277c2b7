package analyze

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A trial plays one segment as its proof does, and then in ways that its proof does not.
type trial struct {
	*cert.Segment
	// start stands in the middle of the entry.
	start *replay.Run
	// takes holds the indexes of the shapes that the segment takes.
	takes []int

	// begun holds the run as each phase begins, and lasts how many ticks each took, when nothing is late.
	begun []*replay.Run
	lasts []int
	// heading is the way across, 1 or -1, that the body first goes in the air, and furthest is the x that it gets to.
	heading, furthest int64
	jumps             int
	// isFull says that the last jump was at top speed, with its buttons held until it ended.
	isFull, climbs bool
}

func fork(run *replay.Run) *replay.Run {
	copied := *run
	copied.Progress = run.Clone()
	copied.Watch = nil
	return &copied
}

func holding(letters string) func(cert.Phase) bool {
	return func(p cert.Phase) bool { return strings.ContainsAny(p.Hold, letters) }
}

// toward returns the button for a way across, or none for 0.
func toward(direction int64) physics.Buttons {
	switch {
	case direction > 0:
		return physics.Right
	case direction < 0:
		return physics.Left
	}
	return 0
}

// newTrial plays the segment once, on time.
func newTrial(s *cert.Segment, start *replay.Run, takes []int) *trial {
	t := &trial{Segment: s, start: start, takes: takes}
	run := fork(start)
	var held, launch physics.Buttons
	run.Watch = func(r *replay.Run) {
		switch {
		case r.Held&^held&physics.Jump != 0:
			t.jumps++
			launch = toward(r.VX) | physics.Jump
			slowest, _ := r.World.Runners(r.X, r.X)
			t.isFull = physics.Abs(r.VX) >= slowest.Run && r.Held == launch
		case launch != 0 && r.Held != launch:
			t.isFull = false
		}
		if r.Stands() || r.Climbing {
			launch = 0
		} else if t.heading == 0 && r.VX != 0 {
			t.heading, t.furthest = int64(cmp.Compare(r.VX, 0)), r.X
		}
		if (r.X-t.furthest)*t.heading > 0 {
			t.furthest = r.X
		}
		t.climbs = t.climbs || r.Climbing
		held = r.Held
	}
	for i := range s.Phases {
		t.begun = append(t.begun, fork(run))
		run.Play(s.Phases[i : i+1])
		t.lasts = append(t.lasts, run.Ticks-t.begun[i].Ticks)
	}
	return t
}

// isFullJump reports whether the segment is one jump at top speed, with the direction and the button held until it lands.
func (t *trial) isFullJump() bool { return t.jumps == 1 && t.isFull }

// seconds returns how long the segment takes, less any waiting for the clock.
func (t *trial) seconds() float64 {
	ticks := 0
	for i, lasts := range t.lasts {
		if t.Phases[i].Until != cert.Clock {
			ticks += lasts
		}
	}
	return float64(ticks) / float64(t.start.World.Body.TickRate)
}

// impatient returns a copy of a run that dies if it takes far longer than the segment. One that has missed may never meet its guard.
func (t *trial) impatient(run *replay.Run) *replay.Run {
	run = fork(run)
	patience := t.start.Ticks + 2*t.Ticks + 3*int(run.World.Body.TickRate)
	run.Watch = func(r *replay.Run) {
		if r.Ticks > patience {
			r.Outcome = physics.Died
		}
	}
	return run
}

// harms reports whether a player who goes straight on, and neither jumps nor waits, dies or is hurt.
// That player takes the route's ladders, runs as far as the route does before it turns back, and lets go.
func (t *trial) harms() bool {
	run := fork(t.start)
	t.climbOn(run)
	heading, end := t.heading, t.furthest
	if heading == 0 || t.climbs {
		end = physics.Fixed(middle(t.Exit.Rect).X)
		heading = int64(cmp.Compare(end, run.X))
	}
	hold := toward(heading)
	longestFall := 10 * int(run.World.Body.TickRate)
	for run.Outcome == physics.Playing && run.Wounds == 0 && run.Ticks < t.Ticks+longestFall {
		before := run.State
		arrived := (run.X-end)*heading >= 0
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

// climbOn plays the phases up to the last on a ladder, with no jump and no wait.
func (t *trial) climbOn(run *replay.Run) {
	for i, phase := range t.Phases {
		if !slices.ContainsFunc(t.Phases[i:], holding("UD")) {
			return
		}
		if phase.Until == cert.Clock {
			continue
		}
		for range t.lasts[i] {
			run.Tick(physics.ParseButtons(phase.Hold) &^ physics.Jump)
		}
	}
}

// passes plays the phases from one on. It reports whether that ends unhurt, with all that the
// segment takes, and where the player can walk to the exit.
func (t *trial) passes(run *replay.Run, from int) bool {
	run = t.impatient(run)
	if !run.Play(t.Phases[from:]) {
		return false
	}
	exit := physics.FixedRect(t.Exit.Rect).Grown(physics.Pixel)
	isThere := func() bool { return run.Stands() && exit.Holds(run.X, run.Y) }
	for run.Outcome == physics.Playing && len(t.To) > 0 && !isThere() {
		before := run.State
		run.Tick(toward((exit.X0+exit.X1)/2 - run.X))
		// One tick's run may cross a narrow exit.
		if before.Stands() && run.Stands() && exit.Meets(physics.Rect{X0: min(before.X, run.X), Y0: run.Y, X1: max(before.X, run.X), Y1: run.Y}) {
			break
		}
		if run.State == before {
			return false
		}
	}
	missed := slices.ContainsFunc(t.takes, func(shape int) bool { return !run.Taken[shape] })
	return !missed && run.Wounds == 0 && (run.Outcome == physics.Won || run.Outcome == physics.Playing && len(t.To) > 0)
}
