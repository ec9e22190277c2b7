package levelgen_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

func challengesOf(f *cert.File) []cert.Segment {
	return slices.DeleteFunc(slices.Clone(f.Certificate.Segments), func(s cert.Segment) bool { return s.Kind == cert.Move })
}

// runningJumpsOf leaves out the hops of a course, which begin at rest, and may go down or to the left.
func runningJumpsOf(f *cert.File) []cert.Segment {
	return slices.DeleteFunc(challengesOf(f), func(s cert.Segment) bool { return s.Entry.VX == 0 })
}

func worldOf(t *testing.T, f *cert.File) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// enter starts a run at one end of a segment's entry, with every other target gone but those that walk.
func enter(t *testing.T, w *physics.World, s *cert.Segment, x float64) *replay.Run {
	t.Helper()
	run := replay.New(w)
	if !run.StandAt(s.Entry, physics.Fixed(x)) {
		t.Fatalf("%s: segment %d has no ground in its entry", w.Level.Name, s.From)
	}
	for i, shape := range w.Level.Shapes {
		run.Taken[i] = shape.Kind == level.Target && shape.Motion == nil && !slices.Contains(s.Takes, shape.ID)
	}
	return run
}

// passed reports whether a run is alive, as far on as the segment's exit, and has its targets.
func passed(run *replay.Run, s *cert.Segment) bool {
	for i, shape := range run.World.Level.Shapes {
		if slices.Contains(s.Takes, shape.ID) && !run.Taken[i] {
			return false
		}
	}
	return run.Outcome != physics.Died && run.Grounded() && run.X >= physics.Fixed(s.Exit.X0)
}

func holdingRightPassesNone(t *testing.T, f *cert.File) {
	t.Helper()
	w := worldOf(t, f)
	for _, s := range runningJumpsOf(f) {
		for _, x := range []float64{s.Entry.X0, s.Entry.X0 + 1.3, s.Entry.X0 + 2.7, s.Entry.X1} {
			run := enter(t, w, &s, x)
			for range 3 * s.Ticks {
				if run.Tick(physics.Right); passed(run, &s) {
					t.Errorf("%s: holding right passes segment %d (%s)", f.Level.Name, s.From, s.Name)
					return
				}
			}
		}
	}
}

// trueWindow measures by play, and not from the certificate, for how many ticks a
// jump gets cleanly over a challenge. It averages four offsets within a tick.
func trueWindow(t *testing.T, w *physics.World, s *cert.Segment) float64 {
	t.Helper()
	wins := 0
	for offset := range 4 {
		approach := enter(t, w, s, s.Entry.X0+float64(offset)*physics.Pixels(w.Body.Run)/4)
		for ; approach.Grounded() && approach.Outcome == physics.Playing && approach.Contacts == 0 && approach.X < physics.Fixed(s.Exit.X0); approach.Tick(physics.Right) {
			run := *approach
			run.Taken = slices.Clone(approach.Taken)
			run.Play(s.Phases[1:])
			// A clean jump meets no wall, and lands once unless the witness too drops from a perch.
			landed := run.X
			for i := 0; i < 40 && run.X < physics.Fixed(s.Exit.X0); i++ {
				run.Tick(physics.Right)
			}
			clean := run.Contacts&physics.HitWall == 0 && (len(s.Phases) > 2 || run.Contacts&physics.WalkedOff == 0)
			if clean && passed(&run, s) && landed > physics.Fixed(s.Window.X1) {
				wins++
			}
		}
	}
	return float64(wins) / 4
}
