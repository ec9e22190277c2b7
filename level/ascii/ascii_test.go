package ascii_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

func builtin(tb testing.TB, name string) *rules.Rules {
	tb.Helper()
	r, err := rules.Builtin(name)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func read(t *testing.T, text, rulesName string) *level.Level {
	t.Helper()
	reading, err := ascii.Read(strings.NewReader(text), "a.txt", builtin(t, rulesName))
	if err != nil {
		t.Fatal(err)
	}
	if err := reading.Level.Validate(); err != nil {
		t.Fatal(err)
	}
	return &reading.Level
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func unmodelled(l *level.Level) (list []string) {
	for _, u := range l.Unmodelled {
		list = append(list, fmt.Sprint("{", u.What, " ", u.Origin, " ", u.X, u.Y, u.MayHelp, "}"))
	}
	return list
}

func shapes(l *level.Level) (list []string) {
	for _, s := range l.Shapes {
		list = append(list, fmt.Sprint(s.Kind, s.Points))
	}
	return list
}

const sample = `.H.==oo
.H.==*G
SH/\^^
#######
#######`

func TestPlain(t *testing.T) {
	l := read(t, sample, "plain")
	same(t, "size and start", fmt.Sprint(l.Width, l.Height, l.Start), "112 80 {8 32}")
	same(t, "goals", l.Goals, "[{96 48 112 64}]")
	same(t, "shapes", strings.Join(shapes(l), "\n"), `ladder[{16 32} {32 32} {32 80} {16 80}]
one_way[{48 64} {80 64} {80 80} {48 80}]
item[{80 64} {96 64} {96 80} {80 80}]
item[{96 64} {112 64} {112 80} {96 80}]
one_way[{48 48} {80 48} {80 64} {48 64}]
target[{80 48} {96 48} {96 64} {80 64}]
solid[{32 32} {48 32} {48 48}]
solid[{48 32} {64 32} {48 48}]
hazard[{64 32} {96 32} {96 48} {64 48}]
solid[{0 0} {112 0} {112 32} {0 32}]`)
}

func TestHowItWasSavedChangesNothing(t *testing.T) {
	want := read(t, sample, "plain")
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(sample, "\n", "\r"),
		"byte-order mark": "\ufeff" + sample,
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
		"trailing spaces": strings.ReplaceAll(sample, "\n", "     \t\n"),
		"spaces":          strings.ReplaceAll(sample, ".", " "),
		"even rows":       strings.ReplaceAll(sample, "^^", "^^."),
		"blank lines":     "\n  \n" + sample + "\n\n \n",
	} {
		got := read(t, text, "plain")
		if name == "blank lines" {
			same(t, "the start's place", got.Source.Locate(got.Start), "row 5, column 1")
			got.Source = want.Source
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestShapesCoverExactlyTheTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := map[byte]level.Kind{'#': level.Solid, '=': level.OneWay, '^': level.Hazard, 'H': level.Ladder}
	for range 200 {
		rows := []string{"S"}
		for range 6 {
			row := make([]byte, 1+random.IntN(6))
			for x := range row {
				row[x] = "####..=^HH"[random.IntN(10)]
			}
			rows = append(rows, string(row))
		}
		l := read(t, strings.Join(rows, "\n"), "plain")
		for y, row := range rows {
			for x := range 7 {
				var got, want level.Kind
				if x < len(row) {
					want = kinds[row[x]]
				}
				for _, s := range l.Shapes {
					if place.Meets(level.Rect{X0: float64(16 * x), Y0: float64(96 - 16*y), X1: float64(16*x + 16), Y1: float64(112 - 16*y)}, s.Points) {
						got += s.Kind
					}
				}
				same(t, fmt.Sprint(rows, x, y), got, want)
			}
		}
	}
}

func TestMarioAI(t *testing.T) {
	l := read(t, "-%-1--S-\n-X-?F-F-\n--gy*T#-\n-XXXXXXX", "mario-ai")
	same(t, "the lowest floor of the first column that has one", l.Start, "{24 16}")
	same(t, "the column of the last flag", l.Goals, []level.Rect{{X0: 96, X1: 112, Y1: level.MaxSize}})
	for _, s := range l.Shapes {
		if place.Meets(level.Rect{X0: 96, Y0: 32, X1: 112, Y1: 64}, s.Points) {
			t.Errorf("%v stands in the flagpole", s)
		}
	}
	same(t, "unmodelled", unmodelled(l), "[{hidden block  56 48 true} {power-up block  56 32 true} {enemy  40 16 true} "+
		"{spiny  56 16 false} {cannon  72 16 true} {piranha plant  88 16 false}]")

	l = read(t, "M-M-\nXSCX", "mario-ai")
	same(t, "with no flag", fmt.Sprint(l.Start, l.Goals, l.Unmodelled), fmt.Sprint("{40 16} ", []level.Rect{{X0: 48, X1: 64, Y1: level.MaxSize}}, " []"))
}

func TestVGLC(t *testing.T) {
	l := read(t, "---\nS--\nS--\nXXX", "vglc-mario")
	same(t, "the start is beside the wall, not on it", l.Start, "{24 16}")
	same(t, "unmodelled", unmodelled(l), "[{springs and moving platforms left out by the format 24 16 true}]")

	l = read(t, "####\n--D#\n--D#\nMMM-\nDH--\n####", "vglc-kid-icarus")
	same(t, "start, highest door and edges", fmt.Sprint(l.Start, l.Goals, l.Edges), "{40 16} [{28 48 52 80}] {wrap wrap open death}")
	same(t, "unmodelled", unmodelled(l), "[{moving platform  8 32 true}]")
	same(t, "with no door", read(t, "--\n##", "vglc-kid-icarus").Goals, []level.Rect{{Y0: 16, X1: 32, Y1: level.MaxSize}})
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ text, rules, want string }{
		{"\n\nS.\n#é", "plain", `a.txt:4:2: row 4, column 2: the character 'é' has no meaning`},
		{"S\t.\n###", "plain", `row 1, column 2: the character '\t'`},
		{"\n..G\n###", "plain", "no start in rows 2 to 3, columns 1 to 3\nhint: mark it with S"},
		{"S.\n.S", "plain", "row 2, column 2: there is already a start at row 1, column 1"},
		{" \n\r\n", "plain", "the file is empty"},
		{"---", "mario-ai", "no floor"},
		{"S" + strings.Repeat("#", 62_500), "plain", "more than 1000000 px"},
		{"S\n" + strings.Repeat(strings.Repeat("o", 1000)+"\n", 251), "plain", "more than 250000 separate things"},
		{"S" + strings.Repeat("G.", 1001), "plain", "more than 1000 goals"},
	} {
		_, err := ascii.Read(strings.NewReader(c.text), "a.txt", builtin(t, c.rules))
		if e, ok := errors.AsType[*level.Error](err); !ok || e.File != "a.txt" || e.Hint == "" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	var all []*rules.Rules
	for i, name := range rules.Names() {
		all = append(all, builtin(f, name))
		f.Add(sample, uint8(i))
		f.Add("-#-\r\nM-F\nDDT\n###", uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		if reading, err := ascii.Read(strings.NewReader(text), "a.txt", all[int(choice)%len(all)]); err == nil {
			if err := reading.Level.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkReadMario(b *testing.B) {
	text, err := os.ReadFile(testenv.Corpus(b, "mario-ai", "original", "lvl-1.txt"))
	if err != nil {
		b.Fatal(err)
	}
	mario := builtin(b, "mario-ai")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ascii.Read(bytes.NewReader(text), "lvl-1.txt", mario); err != nil {
			b.Fatal(err)
		}
	}
}

func ExampleRead() {
	reading, err := ascii.Read(strings.NewReader("S...G\n##.##\n"), "gap.txt", nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	l := reading.Level
	fmt.Println(l.Name, l.Width, len(l.Shapes), l.Source.Locate(l.Start))
	// Output: gap 80 2 row 1, column 1
}
