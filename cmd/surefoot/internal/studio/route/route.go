// Package route plays a certificate's segments to describe them, and adapts them
// to an edited level. It is not trusted: the checker has the last word on all that it drafts.
package route

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Route is a list of segments in a world.
type Route struct {
	World    *physics.World
	Segments []cert.Segment
	Slack    int
}

// Of returns a certificate's route. A trace becomes one segment.
func Of(w *physics.World, c *cert.Certificate) Route {
	switch {
	case c == nil:
		return Route{World: w}
	case len(c.Trace) > 0:
		return Route{World: w, Segments: []cert.Segment{{Kind: cert.Move, Name: "exact run", Phases: c.Trace}}}
	}
	return Route{w, c.Segments, c.Slack}
}

// Begin returns a run that is about to play a segment, from a share of the way along its entry.
func (r *Route) Begin(index int, share float64) *replay.Run {
	gone := map[string]bool{}
	for i := range index {
		for _, id := range r.Segments[i].Takes {
			gone[id] = true
		}
	}
	run := replay.New(r.World)
	s := &r.Segments[index]
	run.Take(func(shape int) bool { return gone[r.World.Level.Shapes[shape].ID] })
	if heading(s) < 0 {
		share = 1 - share
	}
	if s.Entry != (cert.Footing{}) {
		run.StandAt(s.Entry, physics.Fixed(s.Entry.X0+share*(s.Entry.X1-s.Entry.X0)))
	}
	return run
}

// Follow plays the segments from one on, until the run is over. It calls begins before each.
func (r *Route) Follow(run *replay.Run, index int, begins func(index int)) {
	for index >= 0 && run.Outcome == physics.Playing {
		s := &r.Segments[index]
		begins(index)
		approach(run, s)
		if !run.Play(s.Phases) {
			return
		}
		index = slices.IndexFunc(r.Segments, func(next cert.Segment) bool {
			return slices.Contains(s.To, next.From) && (len(s.To) == 1 || opensAt(&next, run))
		})
	}
}

func opensAt(s *cert.Segment, run *replay.Run) bool {
	return physics.FixedRect(s.Entry.Rect).Holds(run.X, run.Y) || physics.FixedRect(s.Approach).Holds(run.X, run.Y)
}

// approach lets the body settle, and runs and taps until it rests in the segment's entry.
func approach(run *replay.Run, s *cert.Segment) {
	if s.Entry == (cert.Footing{}) || s.Entry.VX != 0 {
		return
	}
	const patience = 1 << 16
	entry := physics.FixedRect(s.Entry.Rect)
	for ticks := 0; ticks < patience && run.Outcome == physics.Playing; ticks++ {
		var in physics.Buttons
		stop := run.X + sign(run.VX)*physics.Coast(physics.Abs(run.VX), run.World.Body.Braking)
		switch {
		case !run.Stands():
		case stop < entry.X0:
			in = physics.ParseButtons("R")
		case stop > entry.X1:
			in = physics.ParseButtons("L")
		case run.VX == 0:
			return
		}
		run.Tick(in)
	}
}

// heading is -1 if a segment first goes left, and else 1.
func heading(s *cert.Segment) int64 {
	for _, p := range s.Phases {
		for _, button := range p.Hold {
			switch button {
			case 'L':
				return -1
			case 'R':
				return 1
			}
		}
	}
	return 1
}

// firstJump returns the index of the first phase that holds jump, or -1.
func firstJump(s *cert.Segment) int {
	return slices.IndexFunc(s.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
}

func fork(run *replay.Run) *replay.Run {
	other := *run
	other.Progress = run.Clone()
	other.Watch = nil
	other.Delay = nil
	return &other
}

func sign(v int64) int64 { return min(max(v, -1), 1) }

func pointOf(x, y int64) level.Point { return level.Point{X: physics.Pixels(x), Y: physics.Pixels(y)} }
