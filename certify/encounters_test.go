package certify_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

func rallyRoom() *cert.File {
	r := &level.Rally{Width: 80, Height: 48, BallVX: 1, BallVY: 1, PaddleReach: 14, PaddleSpeed: 2, Returns: 2}
	return &cert.File{
		Format: cert.Format, Player: level.DefaultPlayer(),
		Level: rooms.Build("room", []level.Encounter{{ID: "game", Kind: level.RallyEncounter, Rally: r}}),
	}
}

func certifyRoom(t *testing.T, f *cert.File, slack int) *certify.Result {
	t.Helper()
	result, err := certify.Certify(t.Context(), f, certify.Options{Slack: slack, Items: true, Softlocks: true})
	if err != nil {
		t.Fatal(err)
	}
	f.Certificate = result.Certificate
	return result
}

func TestNoRunTakesAConsoleWithoutItsProof(t *testing.T) {
	t.Parallel()
	playing := func(c *cert.Certificate) *cert.Segment {
		return &c.Segments[slices.IndexFunc(c.Segments, func(s cert.Segment) bool { return s.Kind == cert.Encounter })]
	}
	trace := func(c *cert.Certificate) {
		*c = cert.Certificate{Verdict: cert.Tight, Model: cert.Model, Encounters: c.Encounters, Trace: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 200}}}
	}
	ways := func(c *cert.Certificate) { c.Verdict, c.Segments, c.Escapes, c.Gates = cert.Unknown, nil, nil, nil }
	for name, c := range map[string]struct{ keep, spoil func(*cert.Certificate) }{
		"a route":            {spoil: func(c *cert.Certificate) { c.Encounters, playing(c).Kind, playing(c).Controller = nil, cert.Move, "" }},
		"a trace":            {trace, func(c *cert.Certificate) { c.Encounters = nil }},
		"a way":              {ways, func(c *cert.Certificate) { c.Encounters = nil }},
		"another's proof":    {spoil: func(c *cert.Certificate) { c.Encounters[0].ID = "floor" }},
		"a proof twice":      {spoil: func(c *cert.Certificate) { c.Encounters = append(c.Encounters, c.Encounters[0]) }},
		"another controller": {spoil: func(c *cert.Certificate) { playing(c).Controller = cert.ByTable }},
		"no buttons": {spoil: func(c *cert.Certificate) {
			playing(c).Controller, c.Encounters[0].Controller = cert.Placed, cert.Placed
		}},
		"too few ticks": {spoil: func(c *cert.Certificate) { c.Encounters[0].Ticks-- }},
	} {
		f := rallyRoom()
		if certifyRoom(t, f, 4); c.keep != nil {
			c.keep(f.Certificate)
		}
		if _, err := certify.Verify(t.Context(), f); err != nil {
			t.Fatalf("%s, unspoilt: %v", name, err)
		}
		c.spoil(f.Certificate)
		_, err := certify.Verify(t.Context(), f)
		if r, ok := errors.AsType[*certify.Rejection](err); !ok || r.Claim != "encounter" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnEncounterLimitsTheLevelsVerdict(t *testing.T) {
	t.Parallel()
	f := rallyRoom()
	if r := certifyRoom(t, f, 6); r.Verdict != cert.Tight || r.Slack != 4 || len(r.Findings) != 1 || r.Findings[0].Kind != certify.UnfairEncounter {
		t.Errorf("with too much slack: %+v", r)
	}
	f.Level.Encounters[0].Rally.PaddleReach = 0
	if r := certifyRoom(t, f, 4); r.Verdict != cert.Unknown || len(r.Certificate.Segments) > 0 || r.Findings[0].LosingPlay == nil {
		t.Errorf("with no paddle to speak of: %+v", r)
	}
}

func TestAPitWithAConsoleIsNoSoftlock(t *testing.T) {
	t.Parallel()
	for _, isConsole := range []bool{true, false} {
		f := rallyRoom()
		l := &f.Level
		ledge := level.Rect{X1: 200, Y0: 32, Y1: 250}
		l.Shapes[2] = level.Shape{ID: "ledge", Kind: level.Solid, Points: ledge.Points()}
		l.Start, l.Goals = level.Point{X: 120, Y: 250}, []level.Rect{{X0: 0, Y0: 250, X1: 40, Y1: 300}}
		if !isConsole {
			l.Encounters = nil
		}
		// A player who is stuck with a console can still die, by losing its game.
		if r := certifyRoom(t, f, 4); r.Verdict != cert.Proven || (len(r.Certificate.Softlocks) == 0) != isConsole {
			t.Errorf("with a console %v: %+v", isConsole, r.Findings)
		}
	}
}
