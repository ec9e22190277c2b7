package check_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// The shapes of the course.
const (
	nearGround = iota
	farGround
	roof
	spikes
	enemy
	key
)

// course returns a certified level.
//
//	##############################################
//	                                       __G
//	S___   ______^^______*_______o_____.--'
//	 pit 0    spikes 1   enemy 2    to rest 3, approach 4
func course(t *testing.T) *cert.File {
	t.Helper()
	l := level.Level{Width: 1800, Height: 400, Edges: level.DefaultEdges(), Start: level.Point{X: 48, Y: 64}, Goals: []level.Rect{{X0: 1740, Y0: 94, X1: 1780, Y1: 160}}}
	testworld.Add(&l, level.Solid, testworld.Box(0, 0, 300, 64)...)
	testworld.Add(&l, level.Solid, testworld.Path(380, 0, 380, 64, 1600, 64, 1700, 94, 1800, 94, 1800, 0)...)
	testworld.Add(&l, level.Solid, testworld.Box(0, 260, 1800, 400)...).Ceiling = true
	testworld.Add(&l, level.Hazard, testworld.Path(660, 64, 680, 64, 670, 84)...)
	target := testworld.Add(&l, level.Target, testworld.Box(1160, 64, 1230, 88)...)
	target.Harmful, target.Required = true, true
	testworld.Add(&l, level.Item, testworld.Box(1300, 70, 1316, 86)...).Required = true
	jumpAt := func(x float64) []cert.Phase {
		return []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: x}, {Hold: "RJ", Until: cert.Grounded}}
	}
	segments := []cert.Segment{
		{Entry: cert.Footing{Rect: level.Rect{X0: 48, Y0: 64, X1: 48, Y1: 64}}, Window: cert.Window{X0: 245, X1: 280}, Phases: jumpAt(250)},
		{Window: cert.Window{X0: 605, X1: 635}, Phases: jumpAt(610)},
		{Takes: []string{l.Shapes[enemy].ID}, Phases: jumpAt(950)},
		{Takes: []string{l.Shapes[key].ID}, Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 1340}, {Until: cert.Rest}}},
		{
			Approach: level.Rect{X0: 1330, Y0: 60, X1: 1560, Y1: 70}, Entry: cert.Footing{Rect: level.Rect{X0: 1500, Y0: 60, X1: 1530, Y1: 70}},
			Phases: []cert.Phase{{Hold: "R", Until: cert.Goal}},
		},
	}
	for i := range segments {
		s := &segments[i]
		s.Kind, s.From, s.To, s.Rank, s.Safety.Headroom = cert.Move, i, []int{i + 1}, len(segments)-i, new(0.0)
	}
	segments[len(segments)-1].To = nil
	f := &cert.File{
		Format: cert.Format, Player: level.DefaultPlayer(), Level: l,
		Certificate: &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Segments: segments},
	}
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	return f
}

// An editor is a certified course with short names for its parts.
type editor struct {
	*cert.File
	*cert.Certificate
	s []cert.Segment
}

func (e editor) add(kind level.Kind, x0, y0, x1, y1 float64) *level.Shape {
	return testworld.Add(&e.Level, kind, testworld.Box(x0, y0, x1, y1)...)
}

func (e editor) shift(shape int, dx, dy float64) {
	for i, p := range e.Level.Shapes[shape].Points {
		e.Level.Shapes[shape].Points[i] = level.Point{X: p.X + dx, Y: p.Y + dy}
	}
}

func TestAnEditFailsTheClaimThatItBreaks(t *testing.T) {
	t.Parallel()
	const (
		reach, clearance, headroom, window = claim.Reach, claim.Clearance, claim.Headroom, claim.Window
		ticks, chain, assumptions, none    = claim.Ticks, claim.Chain, claim.Assumptions, ""
	)
	for _, c := range []struct {
		name    string
		claim   string
		segment int
		edit    func(editor)
	}{
		{"a wall across the route", reach, 1, func(e editor) { e.add(level.Solid, 590, 64, 591, 260) }},
		{"a wall that is only a line", reach, 1, func(e editor) { testworld.Add(&e.Level, level.Solid, testworld.Path(590, 64, 590, 260)...) }},
		{"a wider pit", reach, 0, func(e editor) { e.shift(farGround, 200, 0) }},
		{"a ledge within the margin of the window", reach, 0, func(e editor) { e.shift(nearGround, -31.5, 0) }},
		{"a ledge inside the window", window, 0, func(e editor) { e.shift(nearGround, -35, 0) }},
		{"a thin hazard between two ticks", clearance, 0, func(e editor) { e.add(level.Hazard, 400, 140, 400.01, 141) }},
		{"spikes a little nearer", clearance, 1, func(e editor) { e.shift(spikes, -1, 0) }},
		{"a hazard on the approach", clearance, 4, func(e editor) { e.add(level.Hazard, 1450, 64, 1451, 65) }},
		{"a harmful target on the approach", reach, 4, func(e editor) { e.add(level.Target, 1450, 64, 1460, 70).Harmful = true }},
		{"an enemy that is run into", reach, 2, func(e editor) { e.shift(enemy, 60, 0) }},
		{"an item out of reach", reach, 3, func(e editor) { e.shift(key, 0, 26) }},
		{"an item within the margin of reach", reach, 3, func(e editor) { e.shift(key, 0, 25.5) }},
		{"one more required item", reach, 4, func(e editor) { e.add(level.Item, 10, 200, 20, 210).Required = true }},
		{"a goal within the margin of reach", reach, 4, func(e editor) { e.Level.Goals[0].Y0 = 125.5 }},
		{"no goal", reach, 4, func(e editor) { e.Level.Goals = nil }},
		{"a deadly edge within the margin", reach, 0, func(e editor) { e.Level.Edges.Top, e.Level.Height = level.Death, 149.5 }},
		{"a start elsewhere", chain, 0, func(e editor) { e.Level.Start.X++ }},
		{"a lower ceiling", headroom, 0, func(e editor) { e.shift(roof, 0, -1) }},
		{"a lower level", headroom, 0, func(e editor) { e.Level.Height = 259 }},
		{"a level that ends under the route", headroom, 0, func(e editor) { e.Level.Height = 60 }},
		{"a perch under the ceiling", headroom, 0, func(e editor) { e.add(level.OneWay, 0, 200, 10, 200) }},
		{"a ceiling across an edge that wraps", headroom, 0, func(e editor) {
			e.Level.Edges.Left, e.Level.Edges.Right = level.Wrap, level.Wrap
			e.add(level.Solid, 1790, 240, 1800, 260).Ceiling = true
		}},
		{"double gravity", reach, 0, func(e editor) { e.Player.Gravity *= 2 }},
		{"a slower player", reach, 0, func(e editor) { e.Player.RunSpeed-- }},
		{"a bounce", reach, 2, func(e editor) { e.Player.BounceSpeed = 300 }},
		{"an air jump", headroom, 0, func(e editor) { e.Player.AirJumps = 1 }},
		{"slack past the window", window, 0, func(e editor) { e.Slack = 6 }},
		{"more margin", reach, 0, func(e editor) { e.Margin = 1.5 }},
		{"no first segment", chain, 0, func(e editor) { e.Segments = e.s[1:] }},
		{"no middle segment", chain, 0, func(e editor) { e.Segments = slices.Delete(e.s, 1, 2) }},
		{"no last segment", chain, 3, func(e editor) { e.Segments, e.s[3].To = e.s[:4], nil }},
		{"no segments", chain, claim.NoSegment, func(e editor) { e.Segments = nil }},
		{"a segment that nothing leads to", chain, 5, func(e editor) { e.Segments = append(e.Segments, cert.Segment{Kind: cert.Move, From: 9}) }},
		{"two segments from one node", chain, 2, func(e editor) { e.s[2].From = 1 }},
		{"a loop", chain, 4, func(e editor) { e.s[4].To = []int{4} }},
		{"a bounce that leaves no headroom", headroom, 0, func(e editor) {
			e.Player.BounceSpeed = 300
			e.add(level.Target, 0, 190, 10, 200)
		}},
		{"a link to an earlier segment", chain, 2, func(e editor) { e.s[0].To, e.s[1], e.s[2] = []int{1, 2}, e.s[2], e.s[1] }},
		{"a rank that does not fall", chain, 1, func(e editor) { e.s[2].Rank = e.s[1].Rank }},
		{"two ways that take different things", chain, 2, func(e editor) { e.s[1].To = []int{2, 3} }},
		{"a narrower entry", chain, 0, func(e editor) { e.s[1].Entry.X0++ }},
		{"an entry at another speed", chain, 0, func(e editor) { e.s[1].Entry.VX-- }},
		{"a narrower exit", reach, 1, func(e editor) { e.s[1].Exit.X1 -= 0.1 }},
		{"an exit at another speed", reach, 1, func(e editor) { e.s[1].Exit.VX = 0 }},
		{"a tick less", ticks, 2, func(e editor) { e.s[2].Ticks-- }},
		{"a tick less to the goal", ticks, 4, func(e editor) { e.s[4].Ticks-- }},
		{"more clearance", clearance, 1, func(e editor) { e.s[1].Safety.Clearance += 0.1 }},
		{"more headroom", headroom, 2, func(e editor) { *e.s[2].Safety.Headroom += 0.1 }},
		{"a window that lasts longer", window, 1, func(e editor) { e.s[1].Window.Ticks += 0.1 }},
		{"a window up to the spikes", clearance, 1, func(e editor) { e.s[1].Window.X1 = 645 }},
		{"a window that misses a take-off", window, 1, func(e editor) { e.s[1].Window.X0 = 611 }},
		{"a window with no jump", window, 3, func(e editor) { e.s[3].Window = e.s[1].Window }},
		{"no jump", reach, 2, func(e editor) { e.s[2].Phases[1].Hold = "R" }},
		{"an end in the air", reach, 0, func(e editor) { e.s[0].Phases[1].Until = cert.Ticks }},
		{"no phases", reach, 3, func(e editor) { e.s[3].Phases = nil }},
		{"an enemy that is not claimed", reach, 2, func(e editor) { e.s[2].Takes = nil }},
		{"an item that is not claimed", reach, 4, func(e editor) { e.s[3].Takes = nil }},
		{"an enemy taken twice", reach, 3, func(e editor) { e.s[3].Takes = append(e.s[3].Takes, e.s[2].Takes...) }},
		{"an entry narrower than a tap", reach, 3, func(e editor) { e.s[4].Entry.X1 = 1524 }},
		{"an approach to a running entry", chain, 3, func(e editor) { e.s[4].Entry.VX = 300 }},
		{"an approach that starts too late", chain, 3, func(e editor) { e.s[4].Approach.X0 = 1350 }},
		{"an approach cut by a step", chain, 3, func(e editor) { e.add(level.Solid, 1450, 64, 1460, 64.1) }},
		{"another tick rate", assumptions, claim.NoSegment, func(e editor) { e.Assumptions.TickRate = 50 }},
		{"too little snap", assumptions, claim.NoSegment, func(e editor) { e.Assumptions.FloorSnap = 1 }},
		{"too small a floor angle", assumptions, claim.NoSegment, func(e editor) { e.Assumptions.FloorAngle-- }},

		{"another name", none, 0, func(e editor) { e.Level.Name, e.s[0].Name = "other", "other" }},
		{"shapes in reverse", none, 0, func(e editor) { slices.Reverse(e.Level.Shapes[farGround].Points); slices.Reverse(e.Level.Shapes) }},
		{"a hazard out of the way", none, 0, func(e editor) { e.add(level.Hazard, 320, 0, 360, 10) }},
		{"an optional item", none, 0, func(e editor) { e.add(level.Item, 100, 64, 110, 74) }},
		{"a higher ceiling", none, 0, func(e editor) { e.shift(roof, 0, 10) }},
		{"less slack and margin", none, 0, func(e editor) { e.Slack, e.Margin = 2, 0 }},
		{"weaker figures", none, 0, func(e editor) {
			s := &e.s[1]
			s.Ticks, s.Exit.X1, s.Safety, s.Window.Ticks = s.Ticks+1, s.Exit.X1+1, cert.Safety{}, 1
		}},
	} {
		f := course(t)
		c.edit(editor{f, f.Certificate, f.Certificate.Segments})
		_, err := certify.Verify(t.Context(), f)
		if r := (*certify.Rejection)(nil); c.claim == none && err != nil || c.claim != none && (!errors.As(err, &r) || r.Claim != c.claim || r.Segment != c.segment) {
			t.Errorf("%s: got %v; want the claim %q to fail in segment %d", c.name, err, c.claim, c.segment)
		}
	}
}

func TestATraceMustWin(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		phase cert.Phase
		wins  bool
	}{
		"long enough":   {cert.Phase{Hold: "R", Until: cert.Ticks, At: 18}, true},
		"a tick short":  {cert.Phase{Hold: "R", Until: cert.Ticks, At: 17}, false},
		"another guard": {cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 500}, false},
		"over a hazard": {cert.Phase{Hold: "RJ", Until: cert.Ticks, At: 18}, false},
	} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		l.Goals = []level.Rect{{X0: 420, Y0: 64, X1: 440, Y1: 400}}
		testworld.Add(l, level.Hazard, testworld.Box(350, 100, 360, 200)...)
		if ticks, err := witness.New(t.Context(), testworld.Build(t, l, &p), 0, 0).Trace([]cert.Phase{c.phase}); (err == nil) != c.wins || c.wins && ticks != 18 {
			t.Errorf("%s: got %d ticks and %v", name, ticks, err)
		}
	}
}
