package tiled_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

const markup = `"/><object id="99"/>&amp; é`

// everything has one thing of each class.
func everything(name string) *cert.File {
	box := func(x float64) []level.Point { return level.Rect{X0: x, Y0: 32, X1: x + 16, Y1: 48}.Points() }
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: name, Width: 650, Height: 201, Start: level.Point{X: 40, Y: 32}, Edges: level.DefaultEdges(),
		Goals:      []level.Rect{{X0: 600, Y0: 32, X1: 640, Y1: 96}},
		Unmodelled: []level.Unmodelled{{What: "spring", X: 90, Y: 32, MayHelp: true}, {What: "bat", X: 90, Y: 150}},
		Shapes: []level.Shape{
			{ID: markup, Kind: level.Solid, Look: markup, Points: []level.Point{{X: 0, Y: 0}, {X: 650, Y: 0}, {X: 650, Y: 32.5}, {X: 100, Y: 32}, {X: 0, Y: 32}}},
			{ID: "roof", Kind: level.Solid, Ceiling: true, Points: level.Rect{Y0: 190, X1: 650, Y1: 201}.Points()},
			{ID: "shelf", Kind: level.OneWay, Points: []level.Point{{X: 100, Y: 80}, {X: 160, Y: 80}}},
			{ID: "spikes", Kind: level.Hazard, Points: box(200)},
			{ID: "rungs", Kind: level.Ladder, Points: box(300)},
			{ID: "enemy", Kind: level.Target, Harmful: true, Required: true, Points: box(400)},
			{ID: "key", Kind: level.Item, Required: true, Points: box(500)},
		},
	}}
}

// savedByTiled exports a file, has Tiled open it and save it under another name, and returns that path.
func savedByTiled(t *testing.T, f *cert.File, name string) string {
	t.Helper()
	editor, dir := testenv.Tool(t, "TILED", "tiled"), t.TempDir()
	tree, err := tiled.Export([]*cert.File{f}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := output.WriteTree(dir, tree); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), editor, "--export-map", f.Level.Name+".tmx", name)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("tiled: %v\n%s", err, out)
	}
	return filepath.Join(dir, name)
}

func TestTiledSeesEveryThingAndKeepsNamesAsText(t *testing.T) {
	text, err := os.ReadFile(savedByTiled(t, everything("all"), "saved.json"))
	if err != nil {
		t.Fatal(err)
	}
	var saved struct {
		Width, Height, TileWidth, TileHeight int
		Layers                               []struct {
			Objects []struct{ Name, Type, Class string }
		}
	}
	if err := json.Unmarshal(text, &saved); err != nil {
		t.Fatal(err)
	}
	if w, h := saved.Width*saved.TileWidth, saved.Height*saved.TileHeight; w != 650 || h != 201 {
		t.Errorf("the map is %d by %d px, want 650 by 201", w, h)
	}
	var got []string
	for _, layer := range saved.Layers {
		for _, o := range layer.Objects {
			got = append(got, o.Type+o.Class+" "+o.Name)
		}
	}
	want := []string{
		"solid " + markup, "solid roof", "one_way shelf", "ladder rungs", "hazard spikes", "target enemy", "item key",
		"unmodelled bat", "may_help spring", "goal ", "start ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("Tiled saw\n%q, want\n%q", got, want)
	}
}

func TestEachLevelGetsItsOwnFileInTheFolder(t *testing.T) {
	tree, err := tiled.Export([]*cert.File{everything("a"), everything("A"), everything("../a")}, nil)
	if got, want := slices.Sorted(maps.Keys(tree)), []string{"A_2.tmx", "a.tmx", "a_3.tmx"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAnEditedMapIsNotReplaced(t *testing.T) {
	files := []*cert.File{everything("a")}
	tree, err := tiled.Export(files, fstest.MapFS{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tiled.Export(files, fstest.MapFS{"a.tmx": {Data: tree["a.tmx"]}}); err != nil {
		t.Errorf("exporting the same level again: %v", err)
	}
	_, err = tiled.Export(files, fstest.MapFS{"a.tmx": {Data: []byte("edited")}})
	if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != "a.tmx" {
		t.Errorf("exporting over an edited map gave %v", err)
	}
}
