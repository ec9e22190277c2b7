package certify_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A skipSketch is a level that can be won, with one key, power-up or source of damage.
type skipSketch struct {
	limits string
	answer certify.SkipAnswer
	says   string
	rows   []string
}

var skipSketches = map[string]skipSketch{
	"a way over the roof": {"", certify.SkipBypassed, `the key .* can be bypassed: a route leaves the usual way at row \d, .* goes by row 3`, []string{
		"....................",
		"....................",
		"....................",
		"....#########.......",
		"....#.......#.......",
		"..==........D.......",
		".S.....k....D......G",
		"####################",
	}},
	"a closed roof": {"", certify.SkipNeeded, "every win takes the key", []string{
		"....................",
		"....#########.......",
		"....#.......#.......",
		"............D.......",
		".S.....k....D......G",
		"####################",
	}},
	"boots that cannot be avoided": {"", certify.SkipNeeded, "every win takes the power-up", []string{
		"############",
		"S....P.....G",
		"############",
	}},
	"boots that can be jumped": {"", certify.SkipBypassed, "the power-up .* can be bypassed", []string{
		"............",
		"............",
		"............",
		"S....P.....G",
		"############",
	}},
	"boots out of reach": {"", certify.SkipBypassed, "the proven route does without", []string{
		".....P......",
		"############",
		"S..........G",
		"############",
	}},
	"boots for the time limit": {"time_limit = 3.5", certify.SkipNeeded, "every win takes the power-up", []string{
		"..................................",
		"..................................",
		"..................................",
		"S..B.............................G",
		"##################################",
	}},
	"a fire in a tunnel": {threePoints, certify.SkipNeeded, "damage is forced", []string{
		"############",
		"S....xx....G",
		"############",
	}},
	"a fire that can be jumped": {threePoints, certify.SkipBypassed, `damage is not forced: a route leaves the usual way at row 4, .* goes by row [123], column [4-9]`, []string{
		"............",
		"............",
		"............",
		"S....x.....G",
		"############",
	}},
	"a safe way that is too slow": {"time_limit = 2.5\n" + threePoints, certify.SkipNeeded, "damage is forced", []string{
		"########################",
		"#....S.................#",
		"#x###################..#",
		"#.###################..#",
		"#.###################..#",
		"#....G.................#",
		"########################",
	}},
}

var withItems = certify.Options{Slack: 1, Margin: 1, Items: true}

func TestSkipsAreDecided(t *testing.T) {
	t.Parallel()
	for name, sketch := range skipSketches {
		for _, rows := range [][]string{sketch.rows, mirroredRows(sketch.rows)} {
			r := certified(t, sketched(t, sketch.limits, rows...), withItems)
			skips := r.Skips()
			if r.Verdict != cert.Proven || len(skips) != 1 {
				t.Fatalf("%s is %s, with %+v", name, r.Verdict, skips)
			}
			skip := skips[0]
			isNeeded := sketch.answer == certify.SkipNeeded
			if skip.Answer != sketch.answer || !regexp.MustCompile(sketch.says).MatchString(skip.Message) || isNeeded != (skip.Route == nil) {
				t.Errorf("%s: %s: %s", name, skip.Answer, skip.Message)
			}
			if (len(r.Needed) == 1 || r.ForcedDamage) != isNeeded || (len(r.Bypassed) == 1 || r.Unhurt) == isNeeded {
				t.Errorf("%s establishes %+v", name, r.Established)
			}
		}
	}
}

func certifiedSketch(t *testing.T, name string) *cert.File {
	t.Helper()
	f := sketched(t, skipSketches[name].limits, skipSketches[name].rows...)
	f.Certificate = certified(t, f, withItems).Certificate
	return f
}

func TestChangedSkipsAreRejected(t *testing.T) {
	t.Parallel()
	files := shelf{}
	keyOf := func(f *cert.File) string {
		return f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Kind == level.Item })].ID
	}
	for _, test := range []struct {
		sketch, claim, reason string
		edit                  func(*cert.File, *cert.Certificate)
	}{
		{"a way over the roof", "skips", "able to win without", func(f *cert.File, c *cert.Certificate) { c.Needed = []cert.Need{{ID: keyOf(f)}} }},
		{"a way over the roof", "argument", "get to a goal", func(f *cert.File, c *cert.Certificate) {
			c.Needed = []cert.Need{{ID: keyOf(f), Argument: &cert.Argument{}}}
		}},
		{"a way over the roof", "chain", "bypass 0", func(_ *cert.File, c *cert.Certificate) { c.Bypasses[0].Segments = c.Bypasses[0].Segments[1:] }},
		{"a way over the roof", "clearance", "bypass 0", func(f *cert.File, c *cert.Certificate) {
			*c = cert.Certificate{Verdict: c.Verdict, Model: c.Model, Assumptions: c.Assumptions, Segments: c.Segments, Bypasses: c.Bypasses}
			testworld.Add(&f.Level, level.Hazard, testworld.Box(120, 90, 130, 200)...)
		}},
		{"a way over the roof", "reach", "does not claim", func(_ *cert.File, c *cert.Certificate) {
			// The route that takes the key, less its word that it does.
			c.Bypasses[0].Segments = slices.Clone(c.Segments)
			for i := range c.Segments {
				c.Bypasses[0].Segments[i].Takes = nil
			}
		}},
		{"a way over the roof", "certificate.bypasses", "more than 65", func(_ *cert.File, c *cert.Certificate) { c.Bypasses = slices.Repeat(c.Bypasses, 66) }},
		{"a way over the roof", "certificate.bypasses[0].segments[0]", "unknown kind", func(_ *cert.File, c *cert.Certificate) { c.Bypasses[0].Segments[0].Kind = "" }},
		{"boots that cannot be avoided", "skips", "not a key", func(f *cert.File, c *cert.Certificate) { c.Needed[0].ID = f.Level.Shapes[0].ID }},
		{"boots that cannot be avoided", "certificate.needed", "more than 64", func(_ *cert.File, c *cert.Certificate) { c.Needed = slices.Repeat(c.Needed, 65) }},
		{"boots that cannot be avoided", "skips", "can be won", func(_ *cert.File, c *cert.Certificate) {
			*c = cert.Certificate{Verdict: cert.Unknown, Model: c.Model, Margin: c.Margin, Closed: c.Closed, Needed: c.Needed}
		}},
		{"boots for the time limit", "argument", "leaves time", func(f *cert.File, _ *cert.Certificate) { f.Level.TimeLimit = 6 }},
		{"a fire that can be jumped", "skips", "without being hurt", func(_ *cert.File, c *cert.Certificate) { c.ForcedDamage = &cert.Need{} }},
		{"a fire in a tunnel", "certificate.forced_damage", "has an id", func(_ *cert.File, c *cert.Certificate) { c.ForcedDamage.ID = "it" }},
		{"a safe way that is too slow", "skips", "without being hurt", func(_ *cert.File, c *cert.Certificate) { c.ForcedDamage.Argument = nil }},
	} {
		f := files.copyOf(t, test.sketch, certifiedSketch)
		test.edit(f, f.Certificate)
		t.Run(test.sketch, func(t *testing.T) { wantRejected(t, f, test.claim, test.reason) })
	}
}

// What every win takes is a claim that something is impossible, so whatever might get the player further withdraws it.
func TestADoubtWithdrawsWhatEveryWinTakes(t *testing.T) {
	t.Parallel()
	springs := []level.Unmodelled{{What: "springs", MayHelp: true}}
	fork := []level.Fork{{Taken: level.Answer{Says: "it is solid"}, Other: level.Answer{Says: "it is not"}}}
	for says, doubt := range map[string]func(*cert.File){
		"without springs": func(f *cert.File) { f.Level.Unmodelled = springs },
		"without dash":    func(f *cert.File) { f.Player.LeavesOut = []string{"dash"} },
		"every other reading": func(f *cert.File) {
			// In this reading there is no roof, and so no door or fire that cannot be jumped.
			var high []string
			for _, s := range f.Level.Shapes {
				if s.Bounds().Y0 > 16 || s.Kind == level.Door {
					high = append(high, s.ID)
				}
			}
			f.Level.Alternatives = []level.Alternative{{Forks: fork, Without: high}}
		},
		"other reading": func(f *cert.File) { f.Level.Alternatives = []level.Alternative{{Forks: fork, Unmodelled: springs}} },
	} {
		for _, name := range []string{"a closed roof", "a fire in a tunnel"} {
			f := sketched(t, skipSketches[name].limits, skipSketches[name].rows...)
			doubt(f)
			r := certified(t, f, withItems)
			skips := r.Skips()
			if r.Verdict != cert.Proven || len(r.Needed)+len(r.Bypassed) > 0 || r.ForcedDamage || r.Unhurt || len(skips) != 1 {
				t.Fatalf("%s, %s: %+v", name, says, r.Established)
			}
			if skips[0].Answer != certify.SkipUndecided || !strings.Contains(skips[0].Message, says) {
				t.Errorf("%s, %s: %s", name, says, skips[0].Message)
			}
		}
	}
}

func TestADoubtLeavesABypass(t *testing.T) {
	t.Parallel()
	f := certifiedSketch(t, "a way over the roof")
	f.Player.LeavesOut = []string{"dash"}
	if e := verifiedAnew(t, f); len(e.Bypassed) != 1 {
		t.Errorf("it establishes %+v", e)
	}
}

func TestStoredSkipsKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"needed.json": "[item-2] [] true",
		"roof.json":   "[] [item-6] false",
	} {
		text, err := os.ReadFile("testdata/surefoot-1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		f, err := cert.Read(bytes.NewReader(text), name)
		if err != nil {
			t.Fatal(err)
		}
		if e := verifiedAnew(t, f); fmt.Sprint(e.Needed, e.Bypassed, e.ForcedDamage) != want {
			t.Errorf("%s establishes %+v", name, e)
		}
	}
}
