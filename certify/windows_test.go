package certify_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

var withWindows = certify.Options{Slack: 4, Margin: 1, Windows: true}

// holdsWith reports whether the checker accepts a file's route with one window alone, and with as much health to spare.
func holdsWith(t *testing.T, f cert.File, segment int, window cert.Window) bool {
	t.Helper()
	own := f.Certificate
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: own.Slack, Margin: own.Margin, Encounters: own.Encounters}
	route := slices.Clone(own.Segments)
	for i := range route {
		route[i].Window = cert.Window{}
		route[i].Safety.Headroom = nil
		if i > 0 && route[i].Entry == own.Segments[i-1].Exit {
			route[i].Entry = cert.Footing{}
		}
	}
	route[segment].Window = window
	f.Certificate.Segments = route
	_, err := certify.Complete(t.Context(), &f)
	return err == nil && f.Certificate.Health >= own.Health
}

func TestAWindowIsTheWidestThatTheCheckerAccepts(t *testing.T) {
	t.Parallel()
	understated := 0
	for _, preset := range []string{"hills", "quest", "clockwork", "caves", "ruins", "sky"}[:testenv.Count(2, 6)] {
		for seed := range testenv.Count(1, 3) {
			f := generated(t, preset, seed+1)
			r := certified(t, f, withWindows)
			claimed := windowsOf(f.Certificate)
			if len(r.Windows) != len(claimed) || !slices.Equal(windowsOf(r.Certificate), claimed) {
				t.Fatalf("%s %d: %d windows are measured, and the claims %v became %v", preset, seed+1, len(r.Windows), claimed, windowsOf(r.Certificate))
			}
			for i, w := range r.Windows {
				if !holdsWith(t, *f, w.Segment, w.Window) || w.Ticks < claimed[i].Ticks {
					t.Errorf("%s %d: %+v is not accepted, or is narrower than %+v", preset, seed+1, w, claimed[i])
				}
				sooner := cert.Window{X0: w.X0 - 1, X1: w.X1}
				later := cert.Window{X0: w.X0, X1: w.X1 + 1}
				// A window goes no further back than the entry, where the runs begin.
				entry := f.Certificate.Segments[w.Segment].Entry
				growsLeft := (w.X0 > entry.X0 || w.X0 < entry.X0-1) && holdsWith(t, *f, w.Segment, sooner)
				growsRight := (w.X1 < entry.X1 || w.X1 > entry.X1+1) && holdsWith(t, *f, w.Segment, later)
				// With health, the checker also accepts a jump that hurts.
				if f.Level.Health == nil && (growsLeft || growsRight) {
					t.Errorf("%s %d: there is a wider window than %+v", preset, seed+1, w)
				}
				if w.Ticks > 1.5*claimed[i].Ticks {
					understated++
				}
			}
		}
	}
	if understated == 0 {
		t.Error("no window is much wider than it was built to be")
	}
}

func TestTheWidestWindowsDoNotDependOnThePlayersBefore(t *testing.T) {
	t.Parallel()
	f := generated(t, "hills", 1)
	direct := certified(t, f, withWindows).Windows
	roundabout := certified(t, retuned(t, *f, 404, 396, f.Player.JumpSpeed), withWindows).Windows
	if len(direct) == 0 || !slices.Equal(direct, roundabout) {
		t.Errorf("the windows are\n%v, and by way of other players\n%v", direct, roundabout)
	}
}
