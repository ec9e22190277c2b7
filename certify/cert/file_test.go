package cert_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func generated(tb testing.TB, preset string) *cert.File {
	tb.Helper()
	cfg, err := levelgen.ReadConfig(strings.NewReader("level.length = 2400\npreset = '"+preset+"'"), "test.toml")
	if err != nil {
		tb.Fatal(err)
	}
	f, err := levelgen.Generate(tb.Context(), cfg, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func written(tb testing.TB, f *cert.File) string {
	tb.Helper()
	var text strings.Builder
	if err := f.Write(&text); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func read(text string) (*cert.File, error) { return cert.Read(strings.NewReader(text), "test.json") }

// same compares values, taking an empty list for a nil one.
func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || same(a.Elem(), b.Elem()))
	case reflect.Slice:
		equal := a.Len() == b.Len()
		for i := 0; equal && i < a.Len(); i++ {
			equal = same(a.Index(i), b.Index(i))
		}
		return equal
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	}
	return a.Equal(b)
}

func TestReadReturnsWhatWasWritten(t *testing.T) {
	for _, preset := range []string{"hills", "caves", "ruins", "sky"} {
		f := generated(t, preset)
		// These would upset a layout that took text for structure, or a number that was cut short.
		f.Level.Name, f.Level.Shapes[0].Origin, f.Player.Gravity = `a "name": {[,\`, "洞窟\n</script>", math.Nextafter(980, 981)
		text := written(t, f)
		got, err := read(text)
		if err != nil {
			t.Fatal(err)
		}
		if !same(reflect.ValueOf(got), reflect.ValueOf(f)) || written(t, got) != text {
			t.Errorf("%s has changed on the way:\n%s", preset, written(t, got))
		}
		if lines := strings.Count(text, "\n      {\"id\":"); lines != len(f.Level.Shapes) {
			t.Errorf("%d shapes begin a line, want all %d", lines, len(f.Level.Shapes))
		}
	}
}

func TestReadAcceptsFilesAsTheyAreSaved(t *testing.T) {
	clean := written(t, generated(t, "hills"))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "UTF-16": wide,
		"Godot's numbers": regexp.MustCompile(`(": ?\d+)([,}])`).ReplaceAllString(clean, "$1.0$2"),
		"default player":  regexp.MustCompile(`"player": {[^}]*},`).ReplaceAllString(clean, ""),
	} {
		if f, err := read(text); text == clean || err != nil || written(t, f) != clean {
			t.Errorf("%s: not the same file (%v)", name, err)
		}
	}
}

const small = `{
"format": "surefoot/1",
"player": {"preset": "godot", "tick_rate": 60},
"level": {"width": 100, "height": 100,
  "start": {"x": 0, "y": 0},
  "shapes": [
    {"id": "a", "kind": "solid", "points": [{"x": 0, "y": 0}, {"x": 9, "y": 0}]},
    {"id": "b", "kind": "item", "points": [{"x": 0, "y": 5}, {"x": 9, "y": 5}]}]}
}`

func TestReadSaysWhatIsWrongAndWhere(t *testing.T) {
	if _, err := read(small); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		from, to string
		line     int
		cause    string
	}{
		{small, "", 1, "not a Surefoot level"},
		{small, "[level]", 1, "not a Surefoot level"},
		{small, `{"tiledversion": "1.10"}`, 1, `its format is ""`},
		{"surefoot/1", "surefoot/2", 2, `its format is "surefoot/2"`},
		{"]}\n}", "]}\n", 9, "cut short"},
		{"]}\n}", "]},\n}", 8, "not valid JSON"},
		{"\n}", "\n}\n{}", 10, "not valid JSON"},
		{"60", "60.5", 3, "player.tick_rate must be a whole number"},
		{"60", `"60"`, 3, "player.tick_rate must be a whole number"},
		{"60", "6", 3, "player.tick_rate 6 is out of range"},
		{`"godot"`, `"unity"`, 3, "player.width is missing"},
		{`"height": 100`, `"height": 100, "height": 50`, 4, "level.height is given twice"},
		{`"height"`, `"Height"`, 4, `unknown field "level.Height"`},
		{`"start": {"x": 0, "y": 0},`, "", 4, "level.start is missing"},
		{`{"x": 0, "y": 0},`, "[0, 0],", 5, "level.start must be an object"},
		{`{"x": 0, "y": 0},`, `{"x": null, "y": 0},`, 5, "level.start.x must be a number"},
		{`"item"`, `"coin"`, 8, `unknown kind "coin"`},
		{`"b"`, `"a"`, 8, "no id of its own"},
		{`"y": 5}]`, `"y": 1e999}]`, 8, "must be a number"},
	} {
		_, err := read(strings.Replace(small, c.from, c.to, 1))
		if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != "test.json" || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) || fault.Hint == "" {
			t.Errorf("with %s: got %v, want line %d: %s", c.to, err, c.line, c.cause)
		}
	}
	if _, err := cert.Read(iotest.ErrReader(errors.New("unplugged")), "test.json"); err == nil || !strings.Contains(err.Error(), "unplugged") {
		t.Errorf("a failed read gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(small))
	f.Add([]byte(written(f, generated(f, "caves"))))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := cert.Read(bytes.NewReader(text), "test.json")
		if err != nil {
			if _, ok := errors.AsType[*level.Error](err); !ok {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		if again, err := read(written(t, file)); err != nil || !same(reflect.ValueOf(again), reflect.ValueOf(file)) {
			t.Fatalf("it does not survive writing: %v", err)
		}
	})
}
