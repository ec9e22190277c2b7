package studio

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func block(id string, kind level.Kind, box level.Rect) level.Shape {
	return level.Shape{ID: id, Kind: kind, Points: box.Points()}
}

// room is a long floor, with the start at its left end and the goal in the middle.
func room() level.Level {
	return level.Level{
		Name: "room", Width: 1600, Height: 600, Edges: level.DefaultEdges(), Start: level.Point{X: 40, Y: 32},
		Goals:  []level.Rect{{X0: 900, Y0: 32, X1: 930, Y1: 90}},
		Shapes: []level.Shape{block("floor", level.Solid, level.Rect{X1: 1600, Y1: 32})},
	}
}

func putLevel(tb testing.TB, l level.Level) string {
	tb.Helper()
	var text bytes.Buffer
	if err := (&cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: l}).Write(&text); err != nil {
		tb.Fatal(err)
	}
	return put(tb, tb.TempDir(), "room.json", text.String())
}

func fork(about level.Subject) []level.Fork {
	return []level.Fork{{About: about, Taken: level.Answer{Says: "it is as read", Rule: string(about) + " = 1"}, Other: level.Answer{Says: "it is not", Rule: string(about) + " = 2"}, X: 500, Y: 32}}
}

// agrees makes a change, and fails unless both reports on it have the verdict, as does certifying the saved file afresh.
func (c *client) agrees(path string, r request, want cert.Verdict) *report {
	c.Helper()
	first := c.do(r)
	last := first
	if !first.Settled {
		last = c.settled()
	}
	c.told(saveLevel)
	f, err := cert.Read(strings.NewReader(content(c, path)), path)
	if err != nil {
		c.Fatal(err)
	}
	if f.Certificate != nil {
		verified(c, path, want)
	}
	f.Certificate = nil
	afresh, err := certify.Certify(c.Context(), f, certify.Options{Slack: 4, Margin: 1})
	if err != nil || first.Verdict != want || last.Verdict != want || afresh.Verdict != want {
		c.Fatalf("the studio says %s and then %s, not %s (%+v), and afresh it is %+v: %v", first.Verdict, last.Verdict, want, last.Fault, afresh, err)
	}
	return last
}

func (r *report) found(kind certify.FindingKind) []finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f finding) bool { return f.Kind != kind })
}

func TestPlacingTheStartOrTheGoalSettlesOnlyItsOwnDoubts(t *testing.T) {
	t.Parallel()
	l := room()
	l.Shapes = append(l.Shapes, block("wall", level.Solid, level.Rect{X0: 1200, Y0: 32, X1: 1232, Y1: 600}))
	l.Alternatives = []level.Alternative{
		{Forks: fork(level.AboutStart), Start: &level.Point{X: 1400, Y: 32}},
		{Forks: fork(level.AboutGoal), Goals: []level.Rect{{X0: 1500, Y0: 32, X1: 1530, Y1: 90}}},
	}
	l.Doubts = []level.Doubt{{About: level.AboutThings, Bars: level.BarsNothing, Says: "the trees are scenery"}}
	path := putLevel(t, l)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	for _, step := range []struct {
		change func(*level.Level)
		rule   string
	}{
		// A page sends no doubts, and could not remove them.
		{func(l *level.Level) { l.Name, l.Doubts, l.Alternatives = "other", nil, nil }, "start = 1"},
		{func(l *level.Level) { l.Start.X = 60 }, "goal = 1"},
	} {
		if doubts := c.agrees(path, c.reframed(step.change), cert.Unknown).found(certify.Doubt); len(doubts) == 0 || doubts[0].Rule != step.rule {
			t.Errorf("the doubts are %+v, and not about %q", doubts, step.rule)
		}
	}
	r := c.agrees(path, c.reframed(func(l *level.Level) { l.Goals = []level.Rect{{X0: 800, Y0: 32, X1: 830, Y1: 90}} }), cert.Proven)
	if !slices.Contains(r.Assumes, "the trees are scenery") || len(c.outline.Guesses.Alternatives) > 0 {
		t.Errorf("the verdict assumes %q, and the page is left with %+v", r.Assumes, c.outline.Guesses)
	}
}

func TestAnEditHoldsInEveryReading(t *testing.T) {
	t.Parallel()
	l := room()
	// The lava is ground as it is read, and harm in the other reading.
	lava := block("lava", level.Solid, level.Rect{X0: 200, Y0: 32, X1: 232, Y1: 40})
	lava.Origin = "layer lava"
	harm := lava
	harm.ID, harm.Kind = "harm", level.Hazard
	l.Shapes = append(l.Shapes, lava)
	l.Alternatives = []level.Alternative{{Forks: fork(level.AboutThings), Without: []string{"lava"}, Shapes: []level.Shape{harm}}}
	path := putLevel(t, l)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	wide := lava
	wide.Points = level.Rect{X0: 200, Y0: 32, X1: 700, Y1: 40}.Points()
	copied := wide
	copied.ID = "copy"
	for _, step := range []struct {
		edit
		want cert.Verdict
	}{
		{*movedBy(lava, level.Point{X: 16}, everyPoint), cert.Proven},
		{edit{Put: []level.Shape{wide}}, cert.Unknown},
		{edit{Put: []level.Shape{lava}}, cert.Proven},
		{edit{Put: []level.Shape{copied}}, cert.Unknown},
		{edit{Remove: []string{"copy"}}, cert.Proven},
	} {
		c.agrees(path, request{Edit: &step.edit}, step.want)
	}
}

func TestAWitnessThatIsMendedKeepsOutOfWhatIsNotModelled(t *testing.T) {
	t.Parallel()
	l := room()
	l.Unmodelled = []level.Unmodelled{{What: "saw", X: 1100, Y: 32, Fills: []level.Rect{{X0: 1100, Y0: 32, X1: 1130, Y1: 600}}, Rule: "saw = 1"}}
	path := putLevel(t, l)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	for _, x := range []float64{1000, 1300} {
		want := map[float64]cert.Verdict{1000: cert.Proven, 1300: cert.Unknown}[x]
		r := c.agrees(path, c.reframed(func(l *level.Level) { l.Unmodelled, l.Goals = nil, []level.Rect{{X0: x, Y0: 32, X1: x + 30, Y1: 90}} }), want)
		if doubts := r.found(certify.Doubt); want == cert.Unknown && (len(doubts) == 0 || doubts[0].Rule != "saw = 1") {
			t.Errorf("the doubts are %+v", doubts)
		}
	}
}

func TestEncountersAloneGetTheVerdictOfTheCommand(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]cert.Verdict{
		"[duel]\nstack = [1, 2, 30, 40]\n":                 cert.Proven,
		"[duel]\nstack = [1, 1, 1, 1, 1, 1]\nmargin = 5\n": cert.Refuted,
	} {
		dir := t.TempDir()
		_, address := serve(t, Options{Path: put(t, dir, "duel.toml", text)})
		c := connect(t, address)
		if r := c.settled(); r.Verdict != want || !r.Alone {
			t.Errorf("%q is %s: %+v", text, r.Verdict, r.Fault)
		}
		// Once the rooms are edited, they count too.
		wall := block("wall", level.Solid, level.Rect{X0: c.level.Start.X + 20, X1: c.level.Start.X + 24, Y1: 5000})
		if r := c.do(request{Edit: &edit{Put: []level.Shape{wall}}}); r.Verdict == cert.Proven || r.Alone {
			t.Errorf("with a wall %q is %s", text, r.Verdict)
		}
		c.told(saveLevel)
		verified(t, filepath.Join(dir, "duel.json"), map[cert.Verdict]cert.Verdict{cert.Proven: cert.Refuted, cert.Refuted: cert.Unknown}[want])
	}
}
