package certify_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

var usually = certify.Options{Slack: 4, Margin: 1}

func windowsOf(c *cert.Certificate) (windows []cert.Window) {
	for _, s := range c.Segments {
		if s.Window != (cert.Window{}) {
			windows = append(windows, s.Window)
		}
	}
	return windows
}

// retuned certifies a file for each of some jump speeds in turn, each time with the certificate of the last.
func retuned(t *testing.T, f cert.File, speeds ...float64) *cert.File {
	t.Helper()
	for _, speed := range speeds {
		f.Player.JumpSpeed = speed
		f.Certificate = certified(t, &f, usually).Certificate
	}
	return &f
}

func TestALevelThatHasNotChangedKeepsItsWindows(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"hills", "caves", "quest", "clockwork"} {
		f := generated(t, preset, 1)
		if again := certified(t, f, usually).Certificate; !slices.Equal(windowsOf(again), windowsOf(f.Certificate)) {
			t.Errorf("%s: %v became %v", preset, windowsOf(f.Certificate), windowsOf(again))
		}
	}
}

func TestWindowsAreMeasuredAnewForAnotherPlayer(t *testing.T) {
	t.Parallel()
	f := generated(t, "hills", 1)
	direct := retuned(t, *f, 404)
	roundabout := retuned(t, *f, 396, 404)
	windows := windowsOf(direct.Certificate)
	if len(windows) != len(windowsOf(f.Certificate)) || !slices.Equal(windows, windowsOf(roundabout.Certificate)) {
		t.Fatalf("the windows are\n%v, and by way of a weaker player\n%v", windows, windowsOf(roundabout.Certificate))
	}
	// The figure is the true one if the checker accepts no window that begins two pixels sooner.
	for i, s := range direct.Certificate.Segments {
		if s.Name != "pit" {
			continue
		}
		wider := *direct
		wider.Certificate = new(*direct.Certificate)
		wider.Certificate.Segments = slices.Clone(direct.Certificate.Segments)
		wider.Certificate.Segments[i].Window.X0 -= 2
		for j := i + 1; j < len(wider.Certificate.Segments); j++ {
			wider.Certificate.Segments[j].Entry = cert.Footing{}
		}
		if _, err := certify.Complete(t.Context(), &wider); err == nil {
			t.Errorf("segment %d has a wider window than %+v", i, s.Window)
		}
	}
}

func TestARouteThatIsSearchedForKeepsTheNamesOfTheChallenges(t *testing.T) {
	t.Parallel()
	f := generated(t, "hills", 1)
	last := len(f.Certificate.Segments) - 1
	f.Certificate.Segments[last].Phases = []cert.Phase{{Until: cert.Rest}}
	route := certified(t, f, usually).Certificate.Segments
	for _, old := range f.Certificate.Segments {
		isItsHeir := func(s cert.Segment) bool { return s.Name == old.Name && math.Abs(s.Exit.X0-old.Exit.X0) < 150 }
		if strings.HasSuffix(old.Name, "pit") && !slices.ContainsFunc(route, isItsHeir) {
			t.Errorf("the %s at x %.0f has lost its name", old.Name, old.Window.X0)
		}
	}
}

// A hasty search finds no way through so many moving things in time.
func TestALevelIsTightIfItsOwnRouteHoldsWithLessSlack(t *testing.T) {
	t.Parallel()
	f := generated(t, "clockwork", 1)
	r := certified(t, f, certify.Options{Slack: 16, Margin: 1, Hasty: true})
	if r.Verdict != cert.Tight || r.Slack < f.Certificate.Slack || r.Findings[0].Kind != certify.TightJump {
		t.Errorf("%s with slack %d: %+v", r.Verdict, r.Slack, r.Findings)
	}
}
