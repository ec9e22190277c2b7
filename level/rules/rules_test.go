package rules_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"[layer]\n\nGround = 'sold'":         `r.toml:3: layer "Ground": "sold" is not a meaning`,
		"[class]\n'a.b' = 'solid hazard'":    "r.toml:2: class \"a.b\": nothing can be both solid and hazard",
		"[name]\nA = 'required solid'":       "only a target or an item",
		"[name]\nA = ''":                     "the meaning is empty",
		"[name]\nA = 'hazard 3x'":            `"3x" is not a size`,
		"[name]\nA = 'hazard 3xnan'":         `"3xnan" is not a size`,
		"[char]\nA = 'solid 3x3'":            "a character is always one tile",
		"[char]\nab = 'solid'\nbc = 'item'":  `r.toml:3: the character 'b' is in both "ab" and "bc"`,
		"\ntile_size = 0.5":                  "r.toml:2: tile_size 0.5 is out of range",
		"\n[layers]":                         `r.toml:2: unknown key "layers"`,
		"base = 'mario'":                     `r.toml:1: there are no built-in rules called "mario"`,
		"goal = 'left'":                      `r.toml:1: goal "left" is not a place`,
		"default_start = 'right'":            `r.toml:1: default_start "right"`,
		"[edges]\nleft = 'wrap'":             "r.toml:2: edges.left wraps, but the opposite edge does not",
		"[layer]\nA = 'solid'\na = 'hazard'": `layer "A" and "a" are the same`,
	} {
		_, err := rules.Read(strings.NewReader(text), "r.toml")
		if e, ok := errors.AsType[*level.Error](err); !ok || e.Hint == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBaseKeepsWhatIsNotReplaced(t *testing.T) {
	r, err := rules.Read(strings.NewReader("base = 'VGLC-Mario'\nleaves_out = []\ntile_size = 8\n[char]\n'S~' = 'hazard'"), "r.toml")
	if err != nil {
		t.Fatal(err)
	}
	if r.Char["S~"] != "hazard" || r.Char["XQ<>[]b"] != "solid" || r.TileSize != 8 || r.DefaultGoal != "right" || len(r.LeavesOut) != 0 || r.Validate() != nil {
		t.Errorf("got %+v", r)
	}
}

func TestWrittenNamesStayText(t *testing.T) {
	const name = "a\" = \"solid\"\n[name]\\\x7fé"
	var text strings.Builder
	if err := rules.Write(&text, []rules.Guess{{Table: "layer", Key: name, Meaning: "item: " + name}, {Table: "name", Key: name, Meaning: "goal", Partial: true}}); err != nil {
		t.Fatal(err)
	}
	r, err := rules.Read(strings.NewReader(text.String()), "r.toml")
	if err != nil || len(r.Layer) != 1 || r.Layer[name] != "item: "+name || len(r.Name) != 0 {
		t.Errorf("got %+v, %v from\n%s", r, err, &text)
	}
}

func TestWrittenRulesStayWithinTheLimitsOnReading(t *testing.T) {
	longest := strings.Repeat("a", 1000-len("name."))
	var many []rules.Guess
	for i := range 30_000 {
		many = append(many, rules.Guess{Table: "name", Key: fmt.Sprint("spike ", i), Meaning: "hazard", What: "1 object"})
	}
	name := func(key string) []rules.Guess { return []rules.Guess{{Table: "name", Key: key, Meaning: "hazard"}} }
	for what, c := range map[string]struct {
		guesses []rules.Guess
		whole   bool
	}{
		"the longest name":       {name(longest), true},
		"a longer name":          {name(longest + "a"), false},
		"wide characters":        {name(strings.Repeat("棘", 400)), false},
		"wider in lower case":    {name(strings.Repeat("Ⱥ", 400)), false},
		"bytes that are no text": {name(strings.Repeat("\xd7", 400)), false},
		"many names":             {many, false},
	} {
		var text strings.Builder
		own := rules.Guess{Table: "name", Key: "mine", Meaning: "goal", FromRules: true}
		if err := rules.Write(&text, append(c.guesses, own)); err != nil {
			t.Fatal(err)
		}
		r, err := rules.Read(strings.NewReader(text.String()), "r.toml")
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		left := len(c.guesses) + 1 - len(r.Name)
		if said := strings.Contains(text.String(), fmt.Sprintf("too many: %d.", left)); r.Name["mine"] != "goal" || (left == 0) != c.whole || said == c.whole {
			t.Errorf("%s: %d left out of\n%.1000s", what, left, &text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("base = 'plain'\nstart = 'tile:1,2'\n[edges]\ntop = 'wall'\n[char]\nx = 'last goal pole'\n[name]\n'a*' = 'harmful target 3x4: b'")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rules.Read(strings.NewReader(text), "r.toml")
		if err == nil {
			if err := r.Validate(); err != nil {
				t.Fatal(err)
			}
		} else if e, ok := errors.AsType[*level.Error](err); !ok || e.File == "" {
			t.Fatalf("unclear error: %v", err)
		}
	})
}

func ExampleRead() {
	r, err := rules.Read(strings.NewReader("base = \"plain\"\n[char]\n\"~\" = \"hazard: lava\""), "mine.toml")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(r.TileSize, r.Char["#"], r.Char["~"])
	// Output: 16 solid hazard: lava
}

func ExampleBuiltin() {
	for _, name := range rules.Names() {
		if r, err := rules.Builtin(name); err == nil {
			fmt.Printf("%s %q\n", name, r.DefaultGoal)
		}
	}
	// Output:
	// mario-ai "right"
	// plain ""
	// vglc-kid-icarus "top"
	// vglc-mario "right"
}

func ExampleWrite() {
	var text strings.Builder
	if err := rules.Write(&text, []rules.Guess{{Table: "layer", Key: "Ground", Meaning: "solid", What: "212 tiles"}}); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	_, entries, _ := strings.Cut(text.String(), "\n\n")
	fmt.Print(entries)
	// Output:
	// [layer]
	// "Ground" = "solid" # 212 tiles
}
