// Package readtest holds what the tests of the editors' readers share.
package readtest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A Reader is a reader's entry point, and the name of the file to give it.
type Reader struct {
	Read func(fs.FS, string, *rules.Rules) (*rules.Reading, error)
	Name string
	// Others holds the files that the main one may refer to.
	Others map[string]string
}

func (r Reader) files(text string) fs.FS {
	fsys := fstest.MapFS{r.Name: {Data: []byte(text)}}
	for name, other := range r.Others {
		fsys[name] = &fstest.MapFile{Data: []byte(other)}
	}
	return fsys
}

// Must reads a file that is sound, under rules in TOML.
func (r Reader) Must(t *testing.T, text, rulesText string) *rules.Reading {
	t.Helper()
	with, err := rules.Read(strings.NewReader(rulesText), "rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	reading, err := r.Read(r.files(text), r.Name, with)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

// Refuses checks that the file gives an error with a file, a hint and the wanted text.
func (r Reader) Refuses(t *testing.T, text, want string) {
	t.Helper()
	_, err := r.Read(r.files(text), r.Name, nil)
	e, ok := errors.AsType[*level.Error](err)
	if !ok || e.File == "" || e.Hint == "" || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want %q", err, want)
	}
}

// Fuzz checks that any text gives a clear error or a valid level, which its own guesses reproduce as rules.
func (r Reader) Fuzz(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reading, err := r.Read(r.files(text), r.Name, nil)
		if err != nil {
			e, ok := errors.AsType[*level.Error](err)
			if !ok || e.File == "" || e.Hint == "" {
				t.Fatalf("unclear error: %v", err)
			}
			return
		}
		if err := reading.Level.Validate(); err != nil {
			t.Fatal(err)
		}
		var written bytes.Buffer
		if err := rules.Write(&written, reading.Guesses); err != nil {
			t.Fatal(err)
		}
		again := r.Must(t, text, written.String())
		if !reflect.DeepEqual(testworld.WithoutAdvice(again.Level), testworld.WithoutAdvice(reading.Level)) {
			t.Fatalf("these guesses, as rules, give another level:\n%s\n%s", cmp.Diff(testworld.WithoutAdvice(reading.Level), testworld.WithoutAdvice(again.Level)), &written)
		}
	})
}

// Describe lists a level in the editor's coordinates, a thing to a line. A rectangle is given by two corners.
func Describe(l *level.Level) string {
	at := func(p level.Point) string { return fmt.Sprintf(" %.5g,%.5g", l.Source.Left+p.X, l.Source.Bottom-p.Y) }
	box := func(r level.Rect) string {
		return at(level.Point{X: r.X0, Y: r.Y1}) + " to" + at(level.Point{X: r.X1, Y: r.Y0})
	}
	lines := []string{"start" + at(l.Start)}
	for _, g := range l.Goals {
		lines = append(lines, "goal"+box(g))
	}
	for _, s := range l.Shapes {
		line := box(s.Bounds())
		if !reflect.DeepEqual(s.Points, s.Bounds().Points()) {
			line = ""
			for _, p := range s.Points {
				line += at(p)
			}
		}
		lines = append(lines, string(s.Kind)+line+mechanicsOf(&s))
	}
	if l.TimeLimit != 0 || l.Health != nil || l.Fatigue != nil {
		lines = append(lines, fmt.Sprint("limits ", l.TimeLimit, " ", l.Health, " ", l.Fatigue))
	}
	for _, u := range l.Unmodelled {
		heading := "unmodelled: "
		if u.MayHelp {
			heading = "may_help: "
		}
		lines = append(lines, heading+u.What)
	}
	return strings.Join(lines, "\n")
}

// mechanicsOf describes what a shape does, if anything. Its waypoints have y up.
func mechanicsOf(s *level.Shape) string {
	var text strings.Builder
	for _, field := range []struct {
		name  string
		value any
	}{{"effect", s.Effect}, {"key", s.Key}, {"motion", s.Motion}, {"roams", s.Roams}, {"damage", s.Damage}, {"heals", s.Heals}, {"restores", s.Restores}} {
		if v := reflect.ValueOf(field.value); !v.IsZero() {
			fmt.Fprintf(&text, " %s %v", field.name, reflect.Indirect(v))
		}
	}
	return text.String()
}

// Expect compares the description of a level with indented text.
func Expect(t *testing.T, reading *rules.Reading, want string) {
	t.Helper()
	if got := Describe(&reading.Level); got != strings.TrimSpace(strings.ReplaceAll(want, "\t", "")) {
		t.Errorf("got\n%s\nwant%s\nguesses: %v", got, strings.ReplaceAll(want, "\t", ""), reading.Guesses)
	}
}

// Covers returns the first of the kinds that has a shape over a point in the editor's coordinates.
// It is not sure if the point is within the tolerance of such a shape's border.
func Covers(l *level.Level, x, y, tolerance float64, kinds ...level.Kind) (kind level.Kind, sure bool) {
	x, y = x-l.Source.Left, l.Source.Bottom-y
	near := level.Rect{X0: x - tolerance, Y0: y - tolerance, X1: x + tolerance, Y1: y + tolerance}
	for _, wanted := range kinds {
		for _, s := range l.Shapes {
			if s.Kind != wanted || !place.Meets(near, s.Points) {
				continue
			}
			for i, a := range s.Points {
				if place.Meets(near, []level.Point{a, s.Points[(i+1)%len(s.Points)]}) {
					return wanted, false
				}
			}
			return wanted, true
		}
	}
	return "", true
}
