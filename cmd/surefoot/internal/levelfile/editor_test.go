package levelfile_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// everything has one thing of each kind, under names that would mislead a guess.
func everything() *cert.File {
	box := func(x float64) []level.Point { return level.Rect{X0: x, Y0: 32.1, X1: x + 16.3, Y1: 48}.Points() }
	player := level.DefaultPlayer()
	player.Gravity, player.AirJumps, player.InheritSlopeSpeed = 1234.5, 2, true
	player.LeavesOut = []string{"wall jump", `a "dash", <fast>`}
	return &cert.File{Format: cert.Format, Player: player, Level: level.Level{
		Name: "all", Width: 650, Height: 201, Start: level.Point{X: 40.25, Y: 32},
		Edges:      level.Edges{Left: level.Open, Right: level.Death, Top: level.Wall, Bottom: level.Death},
		Goals:      []level.Rect{{X0: 600, X1: 640, Y1: level.MaxSize}},
		Unmodelled: []level.Unmodelled{{What: "bat", X: 90, Y: 150}, {What: "spring", X: 90, Y: 32, MayHelp: true, Fills: []level.Rect{{X0: 80, Y0: 32, X1: 100, Y1: 40}}}},
		Shapes: []level.Shape{
			{ID: "lava", Kind: level.Solid, Look: "moving", Points: []level.Point{{X: -200}, {X: 650}, {X: 650, Y: 32.5}, {X: 100, Y: 32}, {X: -200, Y: 32}}},
			{ID: "player", Kind: level.Solid, Ceiling: true, Points: level.Rect{Y0: 190, X1: 650, Y1: 201}.Points()},
			{ID: "shelf", Kind: level.OneWay, Points: []level.Point{{X: 100, Y: 80}, {X: 160, Y: 80}}},
			{ID: "coin", Kind: level.Hazard, Look: "none", Points: box(200)[:3]},
			{ID: "rungs", Kind: level.Ladder, Points: level.Rect{X0: 300, X1: 310, Y1: 100}.Points()},
			{ID: "enemy", Kind: level.Target, Harmful: true, Required: true, Points: box(400)},
			{ID: "exit", Kind: level.Item, Required: true, Points: box(500)[:3]},
		},
	}}
}

// inPlay drops what says only where a level came from.
func inPlay(l level.Level) level.Level {
	l.Seed, l.Source = "", level.Source{}
	l.Shapes, l.Unmodelled = slices.Clone(l.Shapes), append([]level.Unmodelled{}, l.Unmodelled...)
	for i := range l.Shapes {
		l.Shapes[i].Origin = ""
	}
	for i := range l.Unmodelled {
		l.Unmodelled[i].Origin, l.Unmodelled[i].Rule = "", ""
	}
	slices.SortFunc(l.Shapes, func(a, b level.Shape) int { return cmp.Compare(a.ID, b.ID) })
	return l
}

func TestAnExportedMapReadsBackExactly(t *testing.T) {
	files := []*cert.File{everything()}
	for _, preset := range []string{"hills", "caves", "ruins", "sky"} {
		files = append(files, must(levelgen.Generate(t.Context(), must(levelgen.Preset(preset)), 1)))
	}
	dir := t.TempDir()
	if err := output.WriteTree(dir, must(tiled.Export(files, nil))); err != nil {
		t.Fatal(err)
	}
	for _, want := range files {
		got := open(t, filepath.Join(dir, want.Level.Name+".tmx"), levelfile.Options{})
		if !reflect.DeepEqual(inPlay(got.Level), inPlay(want.Level)) || !reflect.DeepEqual(got.Player, &want.Player) || got.Notes != nil {
			t.Errorf("got\n%v\n%+v %q, want\n%v", inPlay(got.Level), got.Player, got.Notes, inPlay(want.Level))
		}
	}
}

const sunkenStart = `{"width": 8, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "../tiles.json"}],
	"properties": [{"name": "format", "value": "mine"}], "layers": [
	{"type": "objectgroup", "name": "Collision", "objects": [{"y": 48, "width": 128, "height": 16}]},
	{"type": "objectgroup", "name": "Things", "objects": [{"name": "Player", "x": 40, "y": 51}]}]}`

func TestAMapInAProject(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := output.WriteTree(dir, map[string][]byte{"maps/a.json": []byte(sunkenStart), "rules.toml": []byte(`goal = "right"`)}); err != nil {
		t.Fatal(err)
	}
	path, options := filepath.Join("maps", "a.json"), levelfile.Options{Rules: "rules.toml"}
	file, err := levelfile.Open(path, options)
	if want := []string{path, "rules.toml", "tiles.json"}; err == nil || !slices.Equal(file.Files, want) {
		t.Errorf("with no tileset: got %v and the files %q, want %q", err, file.Files, want)
	}
	if err := os.WriteFile("tiles.json", []byte(`{"tilewidth": 16}`), 0o600); err != nil {
		t.Fatal(err)
	}
	file = open(t, path, options)
	if l := file.Level; l.Start != (level.Point{X: 40, Y: 16}) || len(l.Goals) != 1 || len(file.Notes) != 1 || !strings.HasSuffix(file.Notes[0], "3 px up") {
		t.Errorf("got the start %v, the goals %v and the notes %q", l.Start, l.Goals, file.Notes)
	}
}

func TestOwnFiles(t *testing.T) {
	want := must(levelgen.Generate(t.Context(), must(levelgen.Preset("hills")), 1))
	want.Level.Name = "tilewidth"
	path := write(t, "level", string(must(json.Marshal(want))))
	if got := open(t, path, levelfile.Options{Rules: "mario-ai"}); got.Certificate == nil || !reflect.DeepEqual(*got.Player, want.Player) || !reflect.DeepEqual(got.Level.Goals, want.Level.Goals) {
		t.Errorf("got the player %v and the goals %v", got.Player, got.Level.Goals)
	}
	if got := open(t, path, levelfile.Options{Goal: "top"}); got.Certificate != nil {
		t.Error("a certificate for another goal was kept")
	}
}

func TestWhatMightBeALevelIsNotPassedOver(t *testing.T) {
	opener := must(levelfile.NewOpener(levelfile.Options{}))
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"other-rules.txt", "--tt--gg--kk--oo--bb--rr--yy\nXXXXXXXX", true},
		{"empty.txt", "", true},
		{"cut.json", `{"format": "suref`, true},
		{"cut.json", sunkenStart[:60], true},
		{"A.TMX", "", true},
		{"broken.tscn", "[gd_scene", true},
		{"package.json", `{"name": "game"}`, false},
		{"notes.txt", "These levels were drawn for the third world of the game.", false},
	} {
		if got, _ := opener.LooksLikeLevel(write(t, c.name, c.text)); got != c.want {
			t.Errorf("%s holding %q: got %v", c.name, c.text, got)
		}
	}
}

func TestRulesForATextLevel(t *testing.T) {
	path := write(t, "a.txt", "-~-\r\nXXX\r\n")
	var written strings.Builder
	if err := must(levelfile.NewOpener(levelfile.Options{Rules: "vglc-mario"})).WriteRules(&written, path); err != nil {
		t.Fatal(err)
	}
	l := open(t, path, levelfile.Options{Rules: write(t, "rules.toml", written.String())}).Level
	if len(l.Shapes) != 1 || len(l.Goals) != 1 || len(l.Unmodelled) != 2 || l.Unmodelled[0].What != "unknown" {
		t.Errorf("got %+v from\n%s", l, &written)
	}
}
