package check_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// The shapes of the quarry.
const (
	nearBank = iota
	pitFloor
	farBank
	lowItem
	highItem
)

// quarry certifies a level with a pit, and returns a way to get copies of the
// file. The player jumps 85 px up, so the heights decide what is claimed.
//
//	        o
//	S__o____    ____G
//	        |__|
func quarry(t *testing.T, floor, bank float64, required bool, claims string) func() editor {
	t.Helper()
	l := level.Level{Width: 700, Height: 600, Edges: level.DefaultEdges(), Start: level.Point{X: 48, Y: 200}, Goals: []level.Rect{{X0: 660, Y0: bank, X1: 700, Y1: bank + 40}}}
	testworld.Add(&l, level.Solid, testworld.Box(0, 0, 300, 200)...)
	testworld.Add(&l, level.Solid, testworld.Box(300, 0, 400, floor)...)
	testworld.Add(&l, level.Solid, testworld.Box(400, 0, 700, bank)...)
	testworld.Add(&l, level.Item, testworld.Box(150, 200, 166, 216)...).Required = required
	testworld.Add(&l, level.Item, testworld.Box(250, 319, 266, 335)...)
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: l}
	r, err := certify.Certify(t.Context(), f, certify.Options{Softlocks: true, Items: true})
	if err != nil || strings.Join(r.Claims, " ") != claims {
		t.Fatalf("got %+v and %v, want the claims %s", r, err, claims)
	}
	var text bytes.Buffer
	if f.Certificate = r.Certificate; f.Write(&text) != nil {
		t.Fatal("the file cannot be written")
	}
	return func() editor {
		f, err := cert.Read(bytes.NewReader(text.Bytes()), "quarry")
		if err != nil {
			t.Fatal(err)
		}
		return editor{f, f.Certificate, f.Certificate.Segments}
	}
}

// listAll keeps a change to the ground from failing only because the lists of ground are out of date.
func (e editor) listAll() editor {
	e.Closed = []level.Rect{{X0: -1000, Y0: -1000, X1: 2000, Y1: 2000}}
	for i := range e.Softlocks {
		e.Softlocks[i].Ground = e.Closed
	}
	return e
}

// unrouted leaves the escapes as the only claim that may fail.
func (e editor) unrouted() editor {
	e.Verdict, e.Segments, e.Ways, e.Unreachable = cert.Unknown, nil, nil, nil
	return e.listAll()
}

// An edit must be rejected for a reason that holds the words why, or accepted if there are none.
type edit struct {
	name, why string
	do        func(editor)
}

func tryEdits(t *testing.T, fresh func() editor, edits []edit) {
	t.Helper()
	for _, c := range edits {
		e := fresh()
		c.do(e)
		_, err := certify.Verify(t.Context(), e.File)
		if r := (*certify.Rejection)(nil); c.why == "" && err != nil || c.why != "" && (!errors.As(err, &r) || !strings.Contains(r.Reason, c.why)) {
			t.Errorf("%s: got %v; want %q", c.name, err, c.why)
		}
	}
}

func TestAnEditBreaksARefutation(t *testing.T) {
	t.Parallel()
	const wins, unlisted, inReach, unbacked = "may be able to win", "not listed", "is not a target or item that is out of reach", "nothing backs"
	trace := []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 1}}
	tryEdits(t, quarry(t, 20, 287, false, "closed items"), []edit{
		{"a lower bank", wins, func(e editor) { e.listAll().shift(farBank, 0, -2.5) }},
		{"a higher jump", wins, func(e editor) { e.listAll().Player.JumpSpeed += 6 }},
		{"an air jump", wins, func(e editor) { e.listAll().Player.AirJumps = 1 }},
		{"a ladder out of the pit", wins, func(e editor) { e.listAll().add(level.Ladder, 380, 20, 400, 210) }},
		{"a one-way step", wins, func(e editor) { e.listAll().add(level.OneWay, 0, 210, 300, 210) }},
		{"a bounce", wins, func(e editor) { e.listAll().Player.BounceSpeed = 400; e.add(level.Target, 340, 200, 360, 210) }},
		{"sides that wrap", wins, func(e editor) {
			e.listAll().Level.Edges.Left, e.Level.Edges.Right, e.Level.Goals[0] = level.Wrap, level.Wrap, level.Rect{X0: 700, Y0: 200, X1: 710, Y1: 210}
		}},
		{"a second goal in the pit", wins, func(e editor) { e.Level.Goals = append(e.Level.Goals, level.Rect{X0: 340, Y0: 20, X1: 341, Y1: 21}) }},
		{"no goal", "has no goal", func(e editor) { e.Level.Goals = nil }},
		{"a spring", "unmodelled might help", func(e editor) { e.Level.Unmodelled = []level.Unmodelled{{What: "spring", MayHelp: true}} }},
		{"less ground", unlisted, func(e editor) { e.Closed = e.Closed[1:] }},
		{"shorter ground", unlisted, func(e editor) { e.Closed[0].X1 -= 2 }},
		{"an empty list of ground", unlisted, func(e editor) { e.Closed = []level.Rect{} }},
		{"no list of ground", unbacked, func(e editor) { e.Closed = nil }},
		{"segments", unbacked, func(e editor) { e.Segments = e.Ways }},
		{"a trace", "only the verdict tight", func(e editor) { e.Trace = trace }},
		{"proven", "no segments", func(e editor) { e.Verdict = cert.Proven }},
		{"proven by a trace", "only the verdict tight", func(e editor) { e.Verdict, e.Trace = cert.Proven, trace }},
		{"a lower item", inReach, func(e editor) { e.shift(highItem, 0, -2.5) }},
		{"an item within the margin", inReach, func(e editor) { e.shift(highItem, 0, -1.5); e.listAll().Margin = 1 }},
		{"an item that a way takes", inReach, func(e editor) { e.Unreachable = append(e.Unreachable, e.Level.Shapes[lowItem].ID) }},
		{"an unreachable wall", inReach, func(e editor) { e.Unreachable[0] = e.Level.Shapes[farBank].ID }},

		{"more ground", "", func(e editor) { e.listAll() }},
		{"the verdict unknown", "", func(e editor) { e.Verdict = cert.Unknown }},
		{"a goal in reach that needs the high item", "", func(e editor) {
			e.Level.Goals[0], e.Level.Shapes[highItem].Required = level.Rect{X0: 340, Y0: 20, X1: 341, Y1: 21}, true
		}},
	})
}

func TestAnEditBreaksASoftlockOrItsWay(t *testing.T) {
	t.Parallel()
	const ends, newNode = "may be able to win or die", "from an earlier node to one new one"
	fresh := quarry(t, 20, 200, false, "reach closed items softlock")
	// The way is a plain drop, down the near side of the pit.
	dropping := func() editor {
		e := fresh()
		e.Softlocks[0].Node, e.Ways = 1, []cert.Segment{{
			Kind: cert.Move, To: []int{1}, Ticks: 200, Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 320}, {Until: cert.Rest}},
			Entry: cert.Footing{Rect: level.Rect{X0: 48, Y0: 200, X1: 48, Y1: 200}}, Exit: cert.Footing{Rect: level.Rect{X0: 300, Y0: 20, X1: 400, Y1: 20}},
		}}
		return e
	}
	tryEdits(t, dropping, []edit{
		{"a ladder", ends, func(e editor) { e.listAll().add(level.Ladder, 380, 20, 400, 120) }},
		{"a softlock at the start", ends, func(e editor) { e.listAll().Softlocks[0].Node = 0 }},
		{"a goal in the pit", "touches a goal", func(e editor) { e.Level.Goals = append(e.Level.Goals, level.Rect{X0: 300, Y0: 20, X1: 400, Y1: 21}) }},
		{"a hazard on the way", "touches the hazard", func(e editor) { e.add(level.Hazard, 300, 20, 400, 21) }},
		{"a hazard that a jump meets", ends, func(e editor) { e.add(level.Hazard, 399.5, 130, 400, 131) }},
		{"a harmful target that a jump meets", ends, func(e editor) { e.add(level.Target, 399.5, 130, 400, 131).Harmful = true }},
		{"a node with no way", "no way leads", func(e editor) { e.Softlocks[0].Node = 99 }},
		{"no ways", "no way leads", func(e editor) { e.Ways = nil }},
		{"no ground", "not listed", func(e editor) { e.Softlocks[0].Ground = nil }},
		{"no list of all ground", "need the closed ground", func(e editor) { e.Closed = nil }},
		{"a way from nowhere", newNode, func(e editor) { e.Ways[0].From = 99 }},
		{"a way back to the start", newNode, func(e editor) { e.Ways[0].To = []int{0} }},
		{"a way to no node", newNode, func(e editor) { e.Ways[0].To = nil }},
		{"a way that begins in the pit", "not in its entry", func(e editor) {
			way := &e.Ways[0]
			way.Approach, way.Entry, way.Takes, way.Phases = level.Rect{}, way.Exit, nil, []cert.Phase{{Until: cert.Rest}}
		}},
		{"a way that takes the high item", "without taking", func(e editor) { e.Ways[0].Takes = e.Unreachable }},
		{"a way that ends elsewhere", "not inside its exit", func(e editor) { e.Ways[0].Exit.Y0 = 30 }},

		{"an item in the pit", "", func(e editor) { e.add(level.Item, 340, 20, 350, 30) }},
	})
}

func TestAnEditBreaksTheEscapes(t *testing.T) {
	t.Parallel()
	const bare, astray, lodged = "no escape leaves", "an escape must lead", "might lodge"
	// inner is an escape that leads to another.
	inner := func(e editor) *cert.Segment {
		return &e.Escapes[slices.IndexFunc(e.Escapes, func(s cert.Segment) bool { return len(s.To) > 0 })]
	}
	tryEdits(t, quarry(t, 150, 200, false, "reach closed items softlock-free"), []edit{
		{"an escape less", bare, func(e editor) { e.Escapes = e.Escapes[1:] }},
		{"an escape from part of its ground", bare, func(e editor) { e.Escapes[0].Approach = level.Rect{} }},
		{"a new perch", bare, func(e editor) { e.unrouted().add(level.OneWay, 0, 280, 10, 280) }},
		{"no last escape", astray, func(e editor) { e.Escapes = e.Escapes[:len(e.Escapes)-1] }},
		{"escapes in reverse", astray, func(e editor) { slices.Reverse(e.Escapes) }},
		{"a rank that does not fall", astray, func(e editor) { inner(e).Rank = 0 }},
		{"an escape that leads to itself", astray, func(e editor) { inner(e).To = []int{inner(e).From} }},
		{"two escapes from one node", astray, func(e editor) { e.Escapes[0].From = e.Escapes[1].From }},
		{"an escape at a run", astray, func(e editor) {
			s := &e.Escapes[len(e.Escapes)-1]
			s.Approach, s.Entry.VX, s.Exit.Rect = level.Rect{}, 300, e.listAll().Closed[0]
			e.Escapes = []cert.Segment{*s}
		}},
		{"an escape that takes", astray, func(e editor) { e.Escapes[0].Takes = e.Unreachable }},
		{"a goal that needs an item", "escape 2: a run", func(e editor) { e.unrouted().Level.Shapes[lowItem].Required = true }},
		{"a wedge", lodged, func(e editor) {
			testworld.Add(&e.unrouted().Level, level.Solid, testworld.Path(0, 200, 10, 200, 30, 270, 30, 200)...)
		}},
		{"a fall for ever", lodged, func(e editor) {
			e.Level.Edges.Top, e.Level.Edges.Bottom, e.Player.MaxFallSpeed = level.Wrap, level.Wrap, 2000
			e.unrouted()
		}},
		{"a target that may bounce", "may or may not land", func(e editor) {
			e.add(level.Target, 300, 150, 700, 201)
			e.unrouted().Player.BounceSpeed = 100
		}},

		{"no route", "", func(e editor) { e.unrouted() }},
	})
	// With an item to fetch, the escapes lead back to the route.
	tryEdits(t, quarry(t, 150, 200, true, "reach closed items softlock-free"), []edit{
		{"no route to go back to", astray, func(e editor) { e.unrouted() }},
		{"a bounce that the route might miss", astray, func(e editor) { e.Player.BounceSpeed = 100; e.add(level.Target, 0, 580, 10, 590) }},
		{"a target that does nothing", "", func(e editor) { e.add(level.Target, 0, 580, 10, 590) }},
	})
}

// An approach is walked in both directions, and only downhill does the body come down on a target.
func TestAnEscapeMayNotWalkOntoATarget(t *testing.T) {
	t.Parallel()
	for _, side := range []float64{1, -1} {
		x := func(fromMiddle float64) float64 { return 320 + side*fromMiddle }
		l, p := testworld.Flat(), level.DefaultPlayer()
		p.BounceSpeed, l.Start.X, l.Goals = 100, x(300), []level.Rect{{X0: 0, Y0: 60, X1: 640, Y1: 600}}
		testworld.Add(l, level.Solid, testworld.Path(x(0), 64, x(0), 96, x(-100), 96, x(-100), 64)...)
		testworld.Add(l, level.Solid, testworld.Path(x(0), 64, x(0), 95.99, x(100), 64)...)
		testworld.Add(l, level.Target, testworld.Path(x(10), 80, x(10), 96, x(30), 96, x(30), 80)...)
		c := witness.New(t.Context(), testworld.Build(t, l, &p), 0, 0)
		c.Purpose = witness.Escaping
		entry := level.Rect{X0: x(200) - 20, Y0: 64, X1: x(200) + 20, Y1: 64}
		s := &cert.Segment{Entry: cert.Footing{Rect: entry}, Approach: level.Rect{X1: 640, Y1: 100}}
		doorway, err := c.DoorwayOf(s)
		if err != nil {
			t.Fatal(err)
		}
		if err := c.CheckApproach(s, &doorway, nil); err == nil || !strings.Contains(err.Error(), "may or may not land") {
			t.Errorf("side %g: got %v", side, err)
		}
	}
}
