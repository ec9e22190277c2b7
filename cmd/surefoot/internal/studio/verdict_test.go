package studio

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func block(id string, box level.Rect) level.Shape {
	return level.Shape{ID: id, Kind: level.Solid, Points: box.Points()}
}

// room is a long floor, with the start at its left end and the goal in the middle.
func room() level.Level {
	return level.Level{
		Name: "room", Width: 1600, Height: 600, Edges: level.DefaultEdges(), Start: level.Point{X: 40, Y: 32},
		Goals:  []level.Rect{{X0: 900, Y0: 32, X1: 930, Y1: 90}},
		Shapes: []level.Shape{block("floor", level.Rect{X1: 1600, Y1: 32})},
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
	l.Shapes = append(l.Shapes, block("wall", level.Rect{X0: 1200, Y0: 32, X1: 1232, Y1: 600}))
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
	lava := block("lava", level.Rect{X0: 200, Y0: 32, X1: 232, Y1: 40})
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
		wall := block("wall", level.Rect{X0: c.level.Start.X + 20, X1: c.level.Start.X + 24, Y1: 5000})
		if r := c.do(request{Edit: &edit{Put: []level.Shape{wall}}}); r.Verdict == cert.Proven || r.Alone {
			t.Errorf("with a wall %q is %s", text, r.Verdict)
		}
		c.told(saveLevel)
		verified(t, filepath.Join(dir, "duel.json"), map[cert.Verdict]cert.Verdict{cert.Proven: cert.Refuted, cert.Refuted: cert.Unknown}[want])
	}
}

func TestADeadEndIsFound(t *testing.T) {
	t.Parallel()
	l := room()
	path := putLevel(t, l)
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	if r := c.settled(); !slices.Contains(r.Claims, "dead-end-free") {
		t.Errorf("a flat floor has the claims %q", r.Claims)
	}
	// A shelf far below the floor has no way on but down.
	shapes := []level.Shape{
		block("floor", level.Rect{X0: 300, Y0: 400, X1: 1600, Y1: 432}), block("shelf", level.Rect{X1: 280, Y1: 32}),
	}
	r := c.reframed(func(l *level.Level) {
		l.Start, l.Goals = level.Point{X: 400, Y: 432}, []level.Rect{{X0: 900, Y0: 432, X1: 930, Y1: 490}}
	})
	r.Edit.Put = shapes
	if found := c.agrees(path, r, cert.Proven).found(certify.DeadEnd); len(found) != 1 || found[0].Y != 32 {
		t.Errorf("the dead ends are %+v", found)
	}
}

func TestAWorldOfSeparateLevelsIsShownARoomAtATime(t *testing.T) {
	t.Parallel()
	const room = `{"identifier": %q, "worldX": %d, "worldY": 0, "pxWid": 160, "pxHei": 64, "layerInstances": [
		{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 10, "__cHei": 4, "visible": true, "entityInstances": [
			{"__identifier": "Solid", "__pivot": [0, 0], "px": [0, 48], "width": 160, "height": 16},
			{"__identifier": "Player", "__pivot": [0.5, 1], "px": [24, 48], "width": 16, "height": 16},
			{"__identifier": "Exit", "__pivot": [0.5, 1], "px": [136, 48], "width": 16, "height": 16}]}]}`
	world := fmt.Sprintf(`{"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {}, "levels": [`+room+`, `+room+`]}`, "First", 0, "Second", 160)
	_, address := serve(t, Options{Path: put(t, t.TempDir(), "world.ldtk", world)})
	c := connect(t, address)
	if r := c.settled(); r.Verdict != cert.Proven || c.level.Width != 160 || !strings.Contains(c.outline.Notes[0], "First, Second") {
		t.Errorf("a level %g wide is %s, with the notes %q", c.level.Width, r.Verdict, c.outline.Notes)
	}
}
