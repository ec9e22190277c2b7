package certify_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// smallPack returns a way to get fresh copies of a pack of three caves.
func smallPack(t *testing.T) func() *cert.File {
	t.Helper()
	cfg, err := levelgen.ReadConfig(strings.NewReader("preset = 'caves'\nendless = {grades = 3, variants = 1, chunk_length = 900}"), "pack.toml")
	if err != nil {
		t.Fatal(err)
	}
	f, err := levelgen.Generate(t.Context(), cfg, 1)
	var text bytes.Buffer
	if err != nil || f.Write(&text) != nil {
		t.Fatal(err)
	}
	return func() *cert.File {
		f, err := cert.Read(bytes.NewReader(text.Bytes()), "pack.json")
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
}

func TestAPackWithOneThingChanged(t *testing.T) {
	t.Parallel()
	fresh := smallPack(t)
	// add puts a box in the middle chunk, high over its route and clear of its aprons.
	add := func(f *cert.File, kind level.Kind) *level.Shape {
		return testworld.Add(&f.Chunks[1].Level, kind, testworld.Box(f.Level.Width+50, 700, f.Level.Width+60, 710)...)
	}
	last := func(f *cert.File) *cert.Segment {
		return &f.Chunks[1].Certificate.Segments[len(f.Chunks[1].Certificate.Segments)-1]
	}
	for _, c := range []struct {
		name, claim, reason string
		edit                func(*cert.File)
	}{
		{"a harmless item", "", "", func(f *cert.File) { add(f, level.Item) }},
		{"a faster director", "", "", func(f *cert.File) { f.Certificate.Endless.Director.Rate = 1 }},
		{"the chunks in another order", "", "", func(f *cert.File) { slices.Reverse(f.Chunks) }},
		{"a zone", "", "", func(f *cert.File) { add(f, level.Zone).Effect = &level.Effect{JumpSpeed: -10} }},

		{"the apron's roof", "apron", "lacks the apron's", func(f *cert.File) { f.Level.Shapes[1].Points[0].Y++ }},
		{"a chunk's last roof", "apron", "in chunk 1, the chunk lacks", func(f *cert.File) { s := f.Chunks[1].Level.Shapes; s[len(s)-1].Points[1].Y-- }},
		{"a hazard on an apron", "apron", "reaches into an apron", func(f *cert.File) { add(f, level.Hazard).Points[0].X = f.Level.Width - 1 }},
		{"a hazard that moves onto an apron", "apron", "reaches into an apron", func(f *cert.File) {
			add(f, level.Hazard).Motion = &level.Motion{Period: 2, Path: []level.Waypoint{{}, {T: 1, X: -60}}}
		}},
		{"a longer flight", "apron", "the longest flight needs", func(f *cert.File) {
			add(f, level.Zone).Effect = &level.Effect{RunSpeed: 1}
			for _, s := range f.Chunks[1].Certificate.Segments {
				*s.Safety.Headroom = 0
			}
		}},
		{"an open side", "apron", "walls at the sides", func(f *cert.File) { f.Chunks[1].Level.Edges.Right = level.Open }},
		{"a wider exit", "join", "may be left in a state outside", func(f *cert.File) {
			last(f).Entry.X0--
			*last(f).Safety.Headroom = 0
		}},
		{"a wider join", "join", "cannot be entered", func(f *cert.File) { f.Certificate.Endless.Join.X1++ }},
		{"a narrower join", "join", "may be left in a state outside", func(f *cert.File) { f.Certificate.Endless.Join.X1-- }},
		{"a slower join", "join", "cannot be entered", func(f *cert.File) { f.Certificate.Endless.Join.VX-- }},
		{"a power-up", "join", "would leave the player changed", func(f *cert.File) { add(f, level.Item).Effect = &level.Effect{JumpSpeed: -10} }},
		{"health", "join", "a counter", func(f *cert.File) { f.Chunks[1].Level.Health = &level.Health{Points: 3, Immunity: 1} }},
		{"fatigue", "join", "a counter", func(f *cert.File) { f.Chunks[1].Level.Fatigue = &level.Fatigue{Every: 100, Loses: 1, Steps: 1} }},
		{"a time limit", "join", "a counter", func(f *cert.File) { f.Chunks[1].Level.TimeLimit = 100 }},
		{"an adversary", "join", "depends on the time", func(f *cert.File) { add(f, level.Hazard).Roams = &level.Roaming{Right: 10, Speed: 10} }},
		{"no headroom", "headroom", "does not claim", func(f *cert.File) { last(f).Safety.Headroom = nil }},
		{"a chunk with less slack", "reach", "pack's slack", func(f *cert.File) { f.Chunks[1].Certificate.Slack-- }},
		{"less floor snap", "assumptions", "asks more", func(f *cert.File) { f.Certificate.Assumptions.FloorSnap-- }},
		{"a difficulty", "director", "not 0.45", func(f *cert.File) { f.Chunks[1].Difficulty = 0.51 }},
		{"the hardest chunk gone", "director", "may be 0.7 ", func(f *cert.File) { f.Chunks = f.Chunks[:2] }},
		{"a slower director", "director", "it needs 0.1", func(f *cert.File) { f.Certificate.Endless.Director.Rate = 0.099 }},
		{"a tighter bound", "director", "may be 0.45 ", func(f *cert.File) { f.Certificate.Endless.Director.Bound = 0.449 }},
		{"a slower camera", "camera", "it needs", func(f *cert.File) { f.Certificate.Camera.TopSpeed-- }},
	} {
		f := fresh()
		c.edit(f)
		_, err := certify.Verify(t.Context(), f)
		r, _ := errors.AsType[*certify.Rejection](err)
		if c.claim == "" && err != nil || c.claim != "" && (r == nil || r.Claim != c.claim || !strings.Contains(r.Reason, c.reason)) {
			t.Errorf("%s: got %v, want the claim %q to fail with %q", c.name, err, c.claim, c.reason)
		}
	}
}

func TestHalfAPackIsMalformed(t *testing.T) {
	t.Parallel()
	fresh := smallPack(t)
	for key, edit := range map[string]func(*cert.File){
		"chunks":                       func(f *cert.File) { f.Certificate.Endless = nil },
		"chunks[2].difficulty":         func(f *cert.File) { f.Chunks[2].Difficulty = 2 },
		"chunks[0].level.width":        func(f *cert.File) { f.Chunks[0].Level.Width = 0 },
		"certificate.endless.director": func(f *cert.File) { f.Certificate.Endless.Director.Drift = -1 },
	} {
		f := fresh()
		edit(f)
		_, err := certify.Verify(t.Context(), f)
		if fault, _ := errors.AsType[*level.Error](err); fault == nil || fault.Key != key {
			t.Errorf("got %v, want an error about %s", err, key)
		}
	}
}

func TestCertifyMeasuresAPackAgain(t *testing.T) {
	t.Parallel()
	f := smallPack(t)()
	r, err := certify.Certify(t.Context(), f, certify.Options{Slack: 2, Margin: 1})
	if err != nil || r.Verdict != cert.Proven {
		t.Fatalf("with less slack: %+v, %v", r, err)
	}
	again := *f
	again.Certificate, again.Chunks = r.Certificate, r.Chunks
	if e, err := certify.Verify(t.Context(), &again); err != nil || e.Slack != 2 || f.Chunks[0].Certificate.Slack != 4 {
		t.Errorf("the new pack gives %+v, %v, and the old one has a slack of %d", e, err, f.Chunks[0].Certificate.Slack)
	}
	f.Player.JumpSpeed *= 0.8
	if r, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1}); err != nil || r.Verdict != cert.Unknown || r.Certificate != nil || len(r.Findings) != 1 {
		t.Errorf("with a weaker jump: %+v, %v", r, err)
	}
}
