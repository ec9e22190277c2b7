package certify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// gatedBy returns a certified level with a power-up, and one gate that needs it.
func gatedBy(t *testing.T, f *cert.File, at level.Rect, effect level.Effect) *cert.File {
	t.Helper()
	testworld.Add(&f.Level, level.Item, at.Points()...).Effect = &effect
	f.Certificate = certified(t, f, certify.Options{Items: true}).Certificate
	if f.Certificate.Verdict != cert.Proven || len(f.Certificate.Gates) != 1 {
		t.Fatalf("it is %s, with the gates %+v", f.Certificate.Verdict, f.Certificate.Gates)
	}
	// The edits that follow are about the gate alone.
	c := f.Certificate
	c.Closed, c.Ways = nil, nil
	return f
}

func gatedCliff(t *testing.T) *cert.File {
	t.Helper()
	return gatedBy(t, cliffUnderAShelf(t), level.Rect{X0: 160, Y0: 16, X1: 170, Y1: 26}, level.Effect{JumpSpeed: 130})
}

// The list is the sweep's head start, so it must not be able to make a gate hold, nor to spoil one by listing too much.
func TestAGateMayListMoreGroundButNotLess(t *testing.T) {
	t.Parallel()
	floor := level.Rect{X1: 256, Y1: 20}
	shelf := level.Rect{X0: 0, Y0: 230, X1: 200, Y1: 250}
	for name, test := range map[string]struct {
		closed []level.Rect
		holds  bool
	}{
		"the floor":                      {[]level.Rect{floor}, true},
		"a shelf that leads past, too":   {[]level.Rect{floor, shelf}, true},
		"everything":                     {[]level.Rect{{X1: 480, Y1: 288}}, true},
		"half of the floor":              {[]level.Rect{{X1: 100, Y1: 20}}, false},
		"only ground that is never used": {[]level.Rect{shelf}, false},
		"nothing":                        {nil, false},
	} {
		f := gatedCliff(t)
		f.Certificate.Gates[0].Closed = test.closed
		if _, err := certify.Verify(t.Context(), f); (err == nil) != test.holds {
			t.Errorf("with %s listed: %v", name, err)
		}
	}
}

func TestNoListHidesAWayPastAGate(t *testing.T) {
	t.Parallel()
	for _, listsStep := range []bool{false, true} {
		f := gatedCliff(t)
		step := level.Rect{X0: 100, Y0: 84, X1: 140, Y1: 88}
		testworld.Add(&f.Level, level.OneWay, step.Points()...)
		if gate := &f.Certificate.Gates[0]; listsStep {
			gate.Closed = append(gate.Closed, level.Rect{X0: 80, Y0: 80, X1: 160, Y1: 90})
		}
		if _, err := certify.Verify(t.Context(), f); err == nil || !strings.Contains(err.Error(), "may be able to get past") {
			t.Errorf("with a step toward the cliff, listed or not (%t): %v", listsStep, err)
		}
	}
}

// Under such a roof, Godot flings this player across several times as fast as they run.
func TestAGateThatAFlingMayPassIsOnlyAssumed(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		roof     []level.Point
		isNeeded bool
	}{
		"behind the start": {testworld.Path(60, 652, 60, 730, 150, 730), false},
		"out of reach":     {testworld.Path(60, 1152, 60, 1230, 150, 1230), true},
	} {
		p := level.DefaultPlayer()
		p.RunSpeed, p.JumpSpeed, p.AirAcceleration = 100, 900, 100
		l := level.Level{Width: 900, Height: 1300, Edges: level.DefaultEdges(), Start: level.Point{X: 200, Y: 600}}
		l.Goals = []level.Rect{{X0: 800, Y0: 600, X1: 900, Y1: 640}}
		testworld.Add(&l, level.Solid, testworld.Box(0, 0, 400, 600)...)
		testworld.Add(&l, level.Solid, testworld.Box(660, 0, 900, 600)...)
		f := gatedBy(t, &cert.File{Format: cert.Format, Player: p, Level: l}, level.Rect{X0: 230, Y0: 600, X1: 240, Y1: 610}, level.Effect{RunSpeed: 100})
		testworld.Add(&f.Level, level.Solid, test.roof...)
		f.Certificate.Gates[0].Closed = []level.Rect{{X1: 420, Y1: 800}}
		e, err := certify.Verify(t.Context(), f)
		if err != nil {
			t.Fatalf("with a roof %s: %v", name, err)
		}
		assumes := slices.ContainsFunc(e.Assumes, func(line string) bool { return strings.Contains(line, "flings") })
		if len(e.Needed) == 1 != test.isNeeded || assumes == test.isNeeded {
			t.Errorf("with a roof %s, it establishes %+v", name, e)
		}
		if r := certified(t, f, certify.Options{Items: true}); len(r.Certificate.Gates) == 1 != test.isNeeded || len(r.Needed) == 1 != test.isNeeded {
			t.Errorf("with a roof %s, certify claims the gates %+v, and needs %v", name, r.Certificate.Gates, r.Needed)
		}
	}
}
