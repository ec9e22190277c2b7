package levelfile_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

func TestWrittenRulesKeepThoseTheyStartFrom(t *testing.T) {
	const settings = `goal = "right"
default_start = "left"
leaves_out = ["a <dash>", "wall \"jumps\""]
time_limit = 12.5
edges.top = "wall"
health = {points = 3, immunity = 1}
fatigue = {every = 2, loses = 10, steps = 4}
`
	drawn := write(t, "a.txt", "....\n.S.o\n####\n")
	mapped := write(t, "a.tmx", `<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16"><objectgroup name="things">
		<object id="1" name="floor" type="slab" x="0" y="140" width="320" height="20"/>
		<object id="2" name="hot" type="slab" x="200" y="130" width="20" height="10"/>
		<object id="3" type="coin" x="100" y="100" width="8" height="8"/>
		<object id="4" type="start" x="30" y="140"><point/></object></objectgroup></map>`)
	for what, c := range map[string]struct{ level, rules string }{
		"text, settings alone":   {drawn, settings + "tile_size = 24"},
		"text, with a base":      {drawn, settings + "base = 'plain'\n[char]\n'o~' = 'hazard'"},
		"text, own characters":   {drawn, settings + "[char]\n'#%' = 'solid'\n'.o' = 'ignore'\nS = 'start'"},
		"map, a rule overridden": {mapped, settings + "[class]\nslab = 'solid'\n'else*' = 'ladder'\n[name]\nhot = 'hazard damage=1'"},
	} {
		t.Run(what, func(t *testing.T) {
			options := levelfile.Options{Rules: write(t, "first.toml", c.rules)}
			var written strings.Builder
			if err := must(levelfile.NewOpener(options)).WriteRules(&written, c.level); err != nil {
				t.Fatal(err)
			}
			want, got := open(t, c.level, options), open(t, c.level, levelfile.Options{Rules: write(t, "second.toml", written.String())})
			if !reflect.DeepEqual(got.Level, want.Level) || got.Level.TimeLimit != 12.5 {
				t.Errorf("got %+v, not %+v, from\n%s", got.Level, want.Level, &written)
			}
			first, second := must(rules.Read(strings.NewReader(c.rules), "")), must(rules.Read(strings.NewReader(written.String()), ""))
			for _, tables := range [][2]map[string]string{{first.Char, second.Char}, {first.Class, second.Class}, {first.Name, second.Name}} {
				for key, meaning := range tables[0] {
					if tables[1][key] != meaning {
						t.Errorf("the rule for %q is lost from\n%s", key, &written)
					}
				}
			}
		})
	}
}
