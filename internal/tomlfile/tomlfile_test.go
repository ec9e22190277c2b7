package tomlfile_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

type word string

type table struct {
	Name   string    `json:"name"`
	Word   word      `json:"word"`
	Count  int       `json:"count"`
	Flag   bool      `json:"flag"`
	List   []float64 `json:"list"`
	Hidden int       `json:"-"`
}

type settings struct {
	One  table           `json:"one"`
	Many []table         `json:"many"`
	Free map[string]word `json:"free"`
}

func decode(text string) (settings, error) {
	s := settings{One: table{Name: "Kept", Count: 7}}
	d, err := tomlfile.Read(strings.NewReader(text), "test.toml")
	if err == nil {
		err = d.Decode(&s)
	}
	return s, err
}

func TestSpellingsOfOneFile(t *testing.T) {
	const clean = "[one]\nword = 'up'\ncount = 60\nlist = [2.0]\n[free]\nA = 'x'\na = 'y'\n"
	want := settings{One: table{Name: "Kept", Word: "up", Count: 60, List: []float64{2}}, Free: map[string]word{"A": "x", "a": "y"}}
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.NewReplacer("one", "One", "count", "COUNT", "up", " Up", "60", "60.0", "[2.0]", "2").Replace(clean),
	} {
		if got, err := decode(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsHaveALineACauseAndAHint(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"[one]\nname = '''\n\n'''\ncuont = 1", 5, `unknown key "one.cuont"`},
		{"[one]\nhidden = 1", 2, "unknown key"},
		{"[one]\n'' = 1", 2, "unknown key"},
		{"[[many]]\ncount = 1\n[[many]]\ncount = 1.5", 4, "many[1].count 1.5 is not a whole number"},
		{"\none = {count = nan}", 2, "one.count is nan"},
		{"\none.list = [1, inf]", 2, "one.list[1] is +inf"},
		{"[one]\nflag = 'true'", 2, "must be true or false"},
		{"[one]\nname = 1", 2, "must be text"},
		{"\n[[one]]", 2, "must be a table"},
		{"[one]\n[One]", 1, "given twice"},
		{"[one]\ncount = 1\ncount = 2", 3, "count"},
		{"[[many]]\ncuont = 1\n[[many]]\ncuont = 1", 2, `unknown key "many[0].cuont"`},
		{"many = [\n{count = 1}, # }]\n{name = '}',\ncount = 'x'}]", 4, "many[1].count must be a number"},
		{"one.name = \"\"\"\\\"\"\"\none.count = 1\"\"\"\"\n'one' . \"c\\u006funt\" = 0.5", 3, "one.count 0.5"},
		{"[one]\nname = 2024-01-01", 2, "not 2024-01-01"},
		{"one.count = 1\none = 2", 2, "key one is already defined"},
		{"one = {count = 1}\none.flag = true", 2, "key one is already defined"},
		{"one.count = 1\n[one]", 2, "table one already exists"},
		{"[one]\r\nname = 'open\r\ncount = 1\r\n", 2, "newlines"},
		{"[one\ncount = 1", 1, "table name"},
		{"[one]\n\x01", 2, "control characters"},
		{"[one]\nname = '''\n\xe9'''", 3, "not UTF-8"},
		{"\ufeff\ufeff[one]", 1, "U+FEFF"},
		{"\n" + strings.Repeat("a", tomlfile.MaxKey+1) + " = 1", 2, "too long"},
		{"\n" + strings.Repeat("a.", 100_000) + "a = 1", 2, "nested too deep"},
		{"\na = " + strings.Repeat("[", 500_000), 2, "nested too deep"},
		{"\na = " + strings.Repeat("{a=", 100_000), 2, "nested too deep"},
		{"[one]\nname = “curly”", 2, "U+201C"},
		{"[one]\ncount =\u00a01", 2, "U+00A0"},
		{"[one]\ncount\u00a0= 1", 2, "U+00A0"},
		{"[one]\n# caf\xe9\n", 2, "not UTF-8"},
		{"# mine\r[one]\rcount = 1\r", 1, "carriage return alone"},
		{"```toml\n[one]\n```\n", 1, "Markdown"},
		{strings.Repeat("# long\n", 100_000), 0, "larger than"},
	} {
		_, err := decode(c.text)
		if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != "test.toml" || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) || fault.Hint == "" {
			t.Errorf("%.60q: got %v, want line %d: %s", c.text, err, c.line, c.cause)
		}
	}
}

func TestSettingsNeedNoQuotes(t *testing.T) {
	for setting, want := range map[string]table{
		"one.name=a b=c": {Name: "a b=c"}, `one.name="a"`: {Name: "a"}, "one.name=1.50": {Name: "1.50"}, "one.name=2024-01-01": {Name: "2024-01-01"},
		" One.Count = 3 ": {Count: 3}, "one.list=[1,2]": {List: []float64{1, 2}}, "one.flag=true": {Flag: true},
		"one.name=1\ncount=2": {Name: "1\ncount=2"},
	} {
		var got settings
		d, err := tomlfile.Setting("--set", setting)
		if err == nil {
			err = d.Decode(&got)
		}
		if err != nil || !reflect.DeepEqual(got.One, want) {
			t.Errorf("%q: got %+v, %v", setting, got.One, err)
		}
	}
}

func TestDecodingReplacesListsAndPointersAndLeavesTheOldOnes(t *testing.T) {
	type layered struct {
		Many  []table `json:"many"`
		Names []word  `json:"names"`
		Slack *int    `json:"slack"`
	}
	before := layered{Many: []table{{Name: "old"}}, Names: []word{"a"}, Slack: new(1)}
	after := before
	d, err := tomlfile.Read(strings.NewReader("slack = 2\nnames = []\n[[many]]\ncount = 3"), "test.toml")
	if err == nil {
		err = d.Decode(&after)
	}
	if want := (layered{Many: []table{{Count: 3}}, Slack: new(2)}); err != nil || !reflect.DeepEqual(after, want) {
		t.Errorf("got %+v, %v", after, err)
	}
	if before.Many[0].Count != 0 || *before.Slack != 1 {
		t.Errorf("the copy from before has changed: %+v", before)
	}
}

func TestLinesReadBackAsTheyWereWritten(t *testing.T) {
	for _, text := range []string{"", "é", `a"b`, `C:\maps`, `it's "so"`, "a\tb\n\x00\x7f", "a\u00a0b"} {
		got, err := decode("[one]\n" + tomlfile.Line("name", text))
		if err != nil || got.One.Name != text {
			t.Errorf("%q: got %q, %v", text, got.One.Name, err)
		}
	}
	if got := tomlfile.Line("list", []string(nil)); got != "list = []\n" {
		t.Errorf("an empty list is written as %q", got)
	}
}
