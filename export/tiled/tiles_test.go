package tiled_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	reader "github.com/surefoot-pcg/surefoot/level/tiled"
)

func TestTilesThatTiledHasSavedAreProvenAgain(t *testing.T) {
	f := exporttest.Cave(t)
	provenAgain(t, f, savedByTiled(t, f, "saved.tmx"))
	provenAgain(t, f, savedByTiled(t, f, "saved.json"))
}

func TestEverySortOfTileComesBack(t *testing.T) {
	for seed := range int(testenv.Count(20, 300)) {
		f := exporttest.Jumble(seed)
		l := &f.Level
		g, _ := tiles.Of(l)
		l.Shapes, l.Goals = g.Shapes(), []level.Rect{{X1: 4, Y1: 4}}
		tree, err := tiled.Export([]*cert.File{f}, fstest.MapFS{})
		if err != nil {
			t.Fatal(err)
		}
		name := l.Name + ".tmx"
		// A level that is not a whole number of tiles high is all objects.
		if isWhole := int(l.Height)%l.TileSize == 0; isWhole == bytes.Contains(tree[name], []byte(`<objectgroup id="1" name="solid"`)) {
			t.Errorf("%s is %g px high, and has the wrong sort of layer", name, l.Height)
		}
		reading, err := reader.Read(fstest.MapFS{name: {Data: tree[name]}}, name, nil)
		if err != nil {
			t.Fatal(err)
		}
		compareLevels(t, &reading.Level, l)
	}
}

func TestTiledDrawsTheTilesWhereTheyCollide(t *testing.T) {
	f := exporttest.Cave(t)
	dir := filepath.Dir(savedByTiled(t, f, "saved.tmx"))
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "TMXRASTERIZER", "tmxrasterizer"), "--show-layer", "terrain", "--show-layer", "terrain 2", "saved.tmx", "drawn.png")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v\n%s", err, out)
	}
	drawn, err := os.ReadFile(filepath.Join(dir, "drawn.png"))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(drawn))
	if err != nil {
		t.Fatal(err)
	}
	g, _ := tiles.Of(&f.Level)
	for _, probe := range exporttest.Probes(g) {
		at := image.Pt(int(probe.X), int(f.Level.Height-probe.Y))
		if _, _, _, alpha := picture.At(at.X, at.Y).RGBA(); (alpha > 0) != probe.IsSolid {
			t.Errorf("at %v the picture has an alpha of %d", at, alpha)
		}
	}
}

func TestARepaintedPictureIsLeftAlone(t *testing.T) {
	files := []*cert.File{exporttest.Cave(t)}
	const picture = "surefoot-tiles-32.png"
	if tree, err := tiled.Export(files, fstest.MapFS{}); err != nil || len(tree[picture]) == 0 {
		t.Errorf("an empty folder gets no picture: %v", err)
	}
	if tree, err := tiled.Export(files, fstest.MapFS{picture: {Data: []byte("mine")}}); err != nil || len(tree) != 1 {
		t.Errorf("%d files, %v; want the map alone", len(tree), err)
	}
}

func TestEditsToAMapOfTiles(t *testing.T) {
	tree, err := tiled.Export([]*cert.File{exporttest.Cave(t)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	edited := func(old, replacement string) (*level.Level, error) {
		text := strings.Replace(string(tree["cave.tmx"]), old, replacement, 1)
		reading, err := reader.Read(fstest.MapFS{"a.tmx": {Data: []byte(text)}}, "a.tmx", nil)
		if err != nil {
			return nil, err
		}
		return &reading.Level, nil
	}
	if _, err := edited(`tile_size" type="int" value="32"`, `tile_size" type="int" value="big"`); err == nil || !strings.Contains(err.Error(), `"surefoot.tile_size" is "big"`) {
		t.Errorf("a broken size gave %v", err)
	}
	l, err := edited(`name="terrain 2"`, `name="terrain 2" parallaxx="0.5"`)
	if err != nil || slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.Look == "pillar" }) {
		t.Errorf("tiles on a backdrop are solid, or %v", err)
	}
}
