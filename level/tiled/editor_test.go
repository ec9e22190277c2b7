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
		`<group name="Collision" offsetx="7" offsety="3"><layer name="a" width="36" height="12" offsetx="2"><data encoding="csv">` + cells[1:] +
		`</data></layer><objectgroup name="b" offsety="6">` + placed + `</objectgroup></group></map>`
}

func TestTilesAreWhereTiledDrawsThem(t *testing.T) {
	rasteriser, dir := testenv.Tool(t, "TMXRASTERIZER", "tmxrasterizer"), t.TempDir()
	if err := output.WriteTree(dir, map[string][]byte{"a.tmx": []byte(everyPlacement()), "tile.png": lopsided(t)}); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), rasteriser, "a.tmx", "a.png")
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
	reading, err := tiled.Read(os.DirFS(dir), "a.tmx", nil)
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
