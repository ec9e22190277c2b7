package picture

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// tiled returns a level of 32 px tiles from its rows, the top one first.
func tiled(look string, rows ...string) *cert.File {
	g := tiles.New(32, len(rows[0]), len(rows))
	material, _ := g.Material(tiles.Material{Look: look})
	legend := map[rune]tiles.Tile{'#': tiles.Full, '/': {Right: 2}, 'v': {Right: 2, Hangs: true}}
	for i, row := range rows {
		for column, r := range row {
			g.Set(column, len(rows)-1-i, tiles.Cell{Tile: legend[r], Material: material})
		}
	}
	f := emptyFile(32*float64(g.Columns), 32*float64(g.Rows))
	f.Level.TileSize, f.Level.Shapes, f.Level.Start = 32, g.Shapes(), pt(48, 32)
	return f
}

func chamber(look string) *cert.File {
	return tiled(look,
		"############",
		"#.......v###",
		"#..........#",
		"#..........#",
		"#....../####",
		"############")
}

// A rim has the solid on its left and the air on its right, and every such place has a rim.
func TestRimsAreTheWholeSurface(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // a seeded test
	kinds := []tiles.Tile{tiles.Empty, tiles.Empty, tiles.Full, tiles.Full}
	for _, sides := range [][2]uint8{{0, 2}, {0, 1}, {1, 2}, {2, 0}, {1, 0}, {2, 1}} {
		kinds = append(kinds, tiles.Tile{Left: sides[0], Right: sides[1], Hangs: true}, tiles.Tile{Left: sides[0], Right: sides[1]})
	}
	for range 50 {
		grid := &tiling{Grid: tiles.New(2, 8, 8)}
		want := 0.0
		for i := range 36 {
			tile := kinds[random.IntN(len(kinds))]
			grid.Set(1+i%6, 1+i/6, tiles.Cell{Tile: tile})
			if tile != tiles.Empty {
				want += area(tile.Corners(2))
			}
		}
		var rims []rim
		grid.each(func(column, row int, _ tiles.Cell) { rims = append(rims, grid.rims(column, row)...) })
		got, seen := 0.0, map[rim]bool{}
		for _, r := range rims {
			if seen[r] = true; seen[rim{r.to, r.from}] {
				t.Fatalf("%v is a seam between two tiles", r)
			}
		}
		for _, line := range chained(rims) {
			if got += area(line); line[0] != line[len(line)-1] {
				t.Fatalf("the surface breaks off at %v", line[len(line)-1])
			}
		}
		if got != want {
			t.Fatalf("the rims enclose %v, and the tiles cover %v", got, want)
		}
	}
}

func TestTilesHaveTheArtOfTheirLook(t *testing.T) {
	for _, look := range []string{"ground", "brick", "rock"} {
		f := chamber(look)
		b, set := drawPNG(t, f, Options{}), tilesets[look]
		if chartOf(t, f, Options{}).theme != tileThemes[look] {
			t.Errorf("%s has the wrong theme", look)
		}
		// The floor runs along several polygons, and up a slope.
		for x := 70.0; x < 340; x++ {
			if y := clamp(x-192, 32, 64) - 3; b.probe(pt(x, y)) != set.top {
				t.Fatalf("%s: the top at x %g is %v", look, x, b.probe(pt(x, y)))
			}
		}
		if buried, air, roof := b.probe(pt(300, 29)), b.probe(pt(264, 136)), b.probe(pt(280, 152)); buried == set.top || air.G < 150 || roof.G > 150 {
			t.Errorf("%s: a buried top is %v, and the halves of a sloped ceiling are %v and %v", look, buried, air, roof)
		}
	}
}

func TestAHandMadeLevelIsDrawnOnItsEditorsGrid(t *testing.T) {
	f := chamber("")
	f.Level.TileSize = 0
	if tilingOf(&f.Level) != nil {
		t.Error("a level with no grid is drawn as tiles")
	}
	f.Level.Source = level.Source{Format: "tiled", Left: -5, Bottom: 192 + 7, TileWidth: 32, TileHeight: 32}
	if tilingOf(&f.Level) != nil {
		t.Error("solids that are off the grid are drawn as tiles")
	}
	f.Level.Width, f.Level.Height = f.Level.Width+5, f.Level.Height+7
	for i := range f.Level.Shapes {
		f.Level.Shapes[i].Points = moved(f.Level.Shapes[i].Points, pt(5, 7))
	}
	add(f, level.Solid, "", box(100, 90, 140, 120).Points())
	b := drawPNG(t, f, Options{})
	if floor, loose := b.probe(pt(160, 36)), b.probe(pt(120, 119)); floor != crag.top || loose != crag.top {
		t.Errorf("the floor is %v, and the top of a solid off the grid %v", floor, loose)
	}
}

func TestOrnamentsKeepAwayFromWhatActs(t *testing.T) {
	row := func(r string) string { return strings.Repeat(r, 60) }
	for _, look := range []string{"ground", "brick", "rock"} {
		f := tiled(look, row("#"), row("."), row("."), row("."), row("."), row("."), row("#"), row("#"))
		add(f, level.Target, "", box(0, 64, 30, 224).Points()).Motion = &level.Motion{Period: 9, Path: []level.Waypoint{{}, {T: 4, X: 930}}}
		d := tilingOf(&f.Level).decorated(&f.Level, rect{})
		if len(d.front.figures) == 0 {
			t.Errorf("%s has no ornaments", look)
		}
		for _, ornaments := range d.front.figures {
			for _, outline := range ornaments.paths {
				if b := bounds(outline); b.X0 < 960 {
					t.Errorf("%s has an ornament at %v, in the target's track", look, b)
				}
			}
		}
	}
}

func TestSpikesPointAwayFromWhatHoldsThem(t *testing.T) {
	for name, c := range map[string]struct {
		strip rect
		root  point
	}{
		"floor":   {box(96, 32, 160, 48), pt(128, 32)},
		"ceiling": {box(96, 144, 160, 160), pt(128, 160)},
		"wall":    {box(32, 64, 48, 128), pt(32, 96)},
		"air":     {box(32, 80, 96, 96), pt(64, 80)},
	} {
		f := chamber("brick")
		add(f, level.Hazard, "spikes", c.strip.Points())
		b, middle, wide, narrow := drawPNG(t, f, Options{}), centre(c.strip), 0, 0
		for along := -28.0; along < 28; along++ {
			shift := pt(along*math.Abs(middle.Y-c.root.Y)/8, along*math.Abs(middle.X-c.root.X)/8)
			for count, share := range map[*int]float64{&wide: 0.3, &narrow: 1.7} {
				if b.probe(moved(path{between(c.root, middle, share)}, shift)[0]).B < 60 {
					*count++
				}
			}
		}
		if wide < 2*narrow || wide < 30 {
			t.Errorf("%s: the teeth cover %d px near it, and %d px away from it", name, wide, narrow)
		}
	}
}

// thereAndBack has a route of short hops that fetches a key from the right, and comes back to a door.
func thereAndBack() *cert.File {
	f := emptyFile(3000, 1200)
	add(f, level.Solid, "ground", box(0, 0, 3000, 100).Points())
	key := add(f, level.Item, "", box(2900, 100, 2920, 120).Points()).ID
	add(f, level.Door, "", box(0, 100, 20, 200).Points()).Key = key
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4}
	for i := range 60 {
		x, hold := 100+90*float64(i), "RJ"
		if i >= 30 {
			x, hold = 2845-90*float64(i-30), "LJ"
		}
		f.Certificate.Segments = append(f.Certificate.Segments, cert.Segment{
			Kind: cert.Avoid, Name: "hop", Entry: standing(x), Phases: []cert.Phase{{Hold: hold, Until: cert.Ticks, At: 18}, {Until: cert.Rest}},
		})
	}
	f.Certificate.Segments[29].Takes = []string{key}
	return f
}

func TestAWindingRouteIsALineWithNumbers(t *testing.T) {
	f := thereAndBack()
	d := drawSVG(t, f, Options{})
	names := 0
	for _, text := range d.Texts {
		if text.Text == "hop" {
			names++
		}
	}
	for n := 1; n <= 60; n++ {
		if want := n == 1 || n%5 == 0; d.says(strconv.Itoa(n)) != want {
			t.Errorf("hop %d should have a number: %t", n, want)
		}
	}
	if names > 1 || d.says("jump envelope") {
		t.Errorf("the name shows %d times, or the envelope is drawn", names)
	}
	c := chartOf(t, f, Options{})
	if c.drawRoute(); c.proof.legs[29].colour != blue || c.proof.legs[30].colour != lockColours[0] {
		t.Error("the way back does not have the key's colour")
	}
	if drawSVG(t, f, Options{HideProof: true}).says("15") {
		t.Error("a number shows without the proof")
	}
}

func TestMapsAreLegibleAtASensibleSize(t *testing.T) {
	for _, c := range []struct {
		columns, rows int
		isWhole       bool
	}{{25, 130, false}, {25, 1300, false}, {100, 45, true}, {316, 142, true}, {1000, 45, false}, {60, 120, true}, {60, 1200, false}, {190, 380, true}} {
		f := emptyFile(32*float64(c.columns), 32*float64(c.rows))
		add(f, level.Ladder, "", box(0, 0, f.Level.Width, f.Level.Height).Points())
		page := chartOf(t, f, Options{})
		pixels, cells := page.width*page.bottom, float64(c.columns*c.rows)
		if 32*page.scale < 11 || pixels > 900*cells || c.isWhole != (len(page.panels) == 1) {
			t.Errorf("%d by %d tiles get %.1f px each, in %d panels on %g by %g px", c.columns, c.rows, 32*page.scale, len(page.panels), page.width, page.bottom)
		}
	}
	f := emptyFile(800, 4000)
	f.Level.Start.Y = 3900
	if first := chartOf(t, f, Options{}).panels[0]; !holds(first.view, f.Level.Start) {
		t.Errorf("a descent begins with %v", first.view)
	}
}
