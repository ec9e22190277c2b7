package tiled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
	"github.com/surefoot-pcg/surefoot/level/tiled"
)

// lopsided returns a tile's picture, which is opaque exactly where lopsidedShape is.
func lopsided(t *testing.T) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 48, 32))
	for i := range 48 * 32 {
		if x, y := i%48, i/48; x < 12 || y >= 20 && x < 40 {
			picture.Set(x, y, color.Black)
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

const lopsidedShape = `<objectgroup><object><polygon points="0,0 12,0 12,20 40,20 40,32 0,32"/></object></objectgroup>`

// everyPlacement returns a map with the tile in each flip, and as objects that are turned, scaled and aligned in each way.
func everyPlacement() string {
	var sets, cells, placed string
	for i, alignment := range []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"} {
		sets += fmt.Sprintf(`<tileset firstgid="%d" name="t%[1]d" tilewidth="48" tileheight="32" tilecount="1" columns="1" objectalignment="%s">
			<tileoffset x="%d" y="%d"/><image source="tile.png" width="48" height="32"/><tile id="0">%s</tile></tileset>`, i+1, alignment, i%2*5, i%3*-4, lopsidedShape)
		placed += fmt.Sprintf(`<object id="%d" gid="%d" x="%d" y="280" width="%d" height="40" rotation="%d"/>`, i+1, uint32(i+1)|uint32(i%4)<<30, 70+100*i, 30+4*i, 35*i)
	}
	for i := range 36 * 12 {
		gid := uint32(0)
		if x, y := i%36, i/36; x%4 == 1 && x < 32 && (y == 2 || y == 5) {
			gid = uint32(y/5+1) | uint32(x/4)<<29
		}
		cells += fmt.Sprint(",", gid)
	}
	return `<map version="1.8" orientation="orthogonal" width="36" height="12" tilewidth="32" tileheight="32">` + sets +
		`<group name="Collision" x="2" y="1" offsetx="7" offsety="3"><layer name="a" x="1" y="-1" width="36" height="12" offsetx="2"><data encoding="csv">` + cells[1:] +
		`</data></layer><objectgroup name="b" x="-1" y="1" offsety="6">` + placed + `</objectgroup></group></map>`
}

func TestTilesAreWhereTiledDrawsThem(t *testing.T) {
	agreesWithTiled(t, "a.tmx", map[string][]byte{"a.tmx": []byte(everyPlacement())})
}

func TestTheMapsOfAWorldAreWhereTiledDrawsThem(t *testing.T) {
	room := func(cells string) []byte {
		return []byte(`<map version="1.8" orientation="orthogonal" width="4" height="2" tilewidth="48" tileheight="32">
			<tileset firstgid="1" name="t" tilewidth="48" tileheight="32" tilecount="1" columns="1"><image source="tile.png" width="48" height="32"/>
			<tile id="0">` + lopsidedShape + `</tile></tileset><layer name="Ground" width="4" height="2"><data encoding="csv">` + cells + `</data></layer></map>`)
	}
	agreesWithTiled(t, "a.world", map[string][]byte{
		"first.tmx": room("1,0,1,1,1,1,0,1"), "m-0-1.tmx": room("1,1,1,0,0,1,1,1"), "m-1-0.tmx": room("0,1,1,1,1,1,1,0"),
		"a.world": []byte(`{"type": "world", "maps": [{"fileName": "first.tmx", "x": 0, "y": 0, "width": 192, "height": 64}],
			"patterns": [{"regexp": "m-(\\d+)-(\\d+)\\.tmx", "multiplierX": 200, "multiplierY": 70, "offsetX": 9, "offsetY": 5}]}`),
	})
}

// agreesWithTiled compares the solids of a map or a world with the picture that Tiled makes of it.
func agreesWithTiled(t *testing.T, name string, files map[string][]byte) {
	t.Helper()
	rasteriser, dir := testenv.Tool(t, "TMXRASTERIZER", "tmxrasterizer"), t.TempDir()
	files["tile.png"] = lopsided(t)
	if err := output.WriteTree(dir, files); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), rasteriser, name, "a.png")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v\n%s", err, out)
	}
	encoded, err := os.ReadFile(filepath.Join(dir, "a.png"))
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	reading, err := tiled.Read(os.DirFS(dir), name, nil)
	if err != nil {
		t.Fatal(err)
	}
	opaque, wrong := 0, 0
	for y := 0; y < drawn.Bounds().Dy(); y += 2 {
		for x := 0; x < drawn.Bounds().Dx(); x += 2 {
			_, _, _, alpha := drawn.At(x, y).RGBA()
			kind, sure := readtest.Covers(&reading.Level, float64(x)+0.5, float64(y)+0.5, 1, level.Solid)
			if sure && (kind != "") != (alpha > 0x8000) {
				if wrong++; wrong < 5 {
					t.Errorf("at (%d, %d) Tiled draws alpha %d, and the level has %q", x, y, alpha, kind)
				}
			}
			if sure && kind != "" {
				opaque++
			}
		}
	}
	if opaque < 2000 {
		t.Errorf("only %d points were inside tiles", opaque)
	}
}
