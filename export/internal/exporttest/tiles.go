package exporttest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// TilePresets lists the presets whose levels are made of tiles.
var TilePresets = []string{"mine", "tower", "citadel", "meadow"}

// Jumble returns random tiles of every sort, with solids that overlap them or are off the grid. It is not to be played.
func Jumble(seed int) *cert.File {
	s := testworld.Seeded(seed)
	size := testworld.Pick(s, 7, 16, 18, 32, 48)
	columns, rows := 2+s.IntN(20), 2+s.IntN(20)
	l := level.Level{
		Name: "jumble-" + strconv.Itoa(seed), Edges: level.DefaultEdges(), TileSize: size,
		Width: float64(columns * size), Height: float64(rows*size - testworld.Pick(s, 0, 0, 3)),
	}
	l.Start = level.Point{X: l.Width / 2, Y: float64(rows * size)}
	for _, oneIn := range []int{1, 30} {
		g := tiles.New(float64(size), columns, rows)
		g.Materials = []tiles.Material{{Look: "ground"}, {Look: "rock", Ceiling: true}, {Look: "brick"}, {Look: "pillar"}}
		for i := range columns * rows {
			tile := testworld.Pick(s, tiles.Empty, tiles.Full, tiles.Full, tileset.TileIn(s.IntN(tileset.PerLook)))
			if s.OneIn(oneIn) {
				g.Set(i/rows, i%rows, tiles.Cell{Tile: tile, Material: uint8(s.IntN(2) * s.IntN(4))})
			}
		}
		for _, shape := range g.Shapes() {
			shape.ID += "-of-" + strconv.Itoa(oneIn)
			l.Shapes = append(l.Shapes, shape)
		}
	}
	side := float64(size)
	testworld.Add(&l, level.Solid, testworld.Box(1, 0, side, side)...)
	testworld.Add(&l, level.Solid, testworld.Path(0, 0, side, 0, side, 2*side)...)
	testworld.Add(&l, level.Solid, testworld.Box(-side, 0, side, side)...)
	testworld.Add(&l, level.Solid, testworld.Path(0, side, side, side)...)
	testworld.Add(&l, level.Solid, testworld.Box(0, 0, side, side)...).Motion = &level.Motion{Period: 1, Path: []level.Waypoint{{}, {T: 0.5, X: 9}}}
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: l}
}

// A Probe is a point, and whether a grid's tiles hold it.
type Probe struct {
	level.Point
	IsSolid bool
}

// Probes returns four points in each cell, which tell any two tiles apart.
func Probes(g *tiles.Grid) (probes []Probe) {
	for i := range g.Columns * g.Rows {
		column, row := i/g.Rows, i%g.Rows
		tile := g.At(column, row).Tile
		for _, u := range []float64{0.1, 0.9} {
			for _, v := range []float64{0.25, 0.75} {
				thickness := (float64(tile.Left)*(1-u) + float64(tile.Right)*u) / 2
				at := level.Point{X: (float64(column) + u) * g.Size, Y: (float64(row) + v) * g.Size}
				probes = append(probes, Probe{at, tile.Hangs && 1-v < thickness || !tile.Hangs && v < thickness})
			}
		}
	}
	return probes
}

// Slots returns the slot of each cell that is not empty, by its column and row with a space between.
func Slots(g *tiles.Grid) map[string]int {
	slots := map[string]int{}
	for i := range g.Columns * g.Rows {
		if column, row := i/g.Rows, i%g.Rows; g.At(column, row).Tile != tiles.Empty {
			slots[fmt.Sprint(column, row)] = tileset.SlotAt(g, column, row)
		}
	}
	return slots
}

// The route goes right over slopes, up the planks, left under spikes, up the ladder, and down the shaft at the left.
const cave = `
RRRRRRRRRRRRRRRRRRRRRRRRRRRRRR
RRRq     pRRRRRRRRRRRRRRRRRRRR
RRq         wxRRRRRRRRRRRRRRRR
RR              wxRRRRRRRRRRRR
RR  BBB==H=        vv       pR
RR  BBB  H                   R
RR  BBB  H                   R
RR  BBB  H     K             R
RR  BBBBBBBBBBBBBBBBBBBB  ===R
RR  BBBBq      pBBBBBBq      R
RR   BB                   ===R
RR   BB                      R
RRG  BB      /##cd        ===R
RRRRRBB S  ab######\  ^      R
##############################
##############################`

var legend = map[rune]tiles.Cell{
	'#': {Tile: tiles.Full}, 'R': {Tile: tiles.Full, Material: 1}, 'B': {Tile: tiles.Full, Material: 2}, 'K': {Tile: tiles.Full, Material: 3},
	'/': {Tile: tiles.Tile{Right: 2}}, '\\': {Tile: tiles.Tile{Left: 2}},
	'a': {Tile: tiles.Tile{Right: 1}}, 'b': {Tile: tiles.Tile{Left: 1, Right: 2}},
	'c': {Tile: tiles.Tile{Left: 2, Right: 1}}, 'd': {Tile: tiles.Tile{Left: 1}},
	'p': hanging(0, 2), 'q': hanging(2, 0), 'w': hanging(0, 1), 'x': hanging(1, 2),
}

func hanging(left, right uint8) tiles.Cell {
	return tiles.Cell{Tile: tiles.Tile{Left: left, Right: right, Hangs: true}, Material: 1}
}

// Cave returns a proven level of 32 px tiles, with slopes, planks, a ladder, hanging spikes and a solid that is off the grid.
func Cave(tb testing.TB) *cert.File {
	tb.Helper()
	const size = 32
	lines := strings.Split(cave, "\n")[1:]
	g := tiles.New(size, len(lines[0]), len(lines))
	g.Materials = []tiles.Material{{Look: "ground"}, {Look: "rock"}, {Look: "brick"}, {Look: "pillar"}}
	l := level.Level{Name: "cave", Width: float64(size * g.Columns), Height: float64(size * g.Rows), Edges: level.DefaultEdges(), TileSize: size}
	for i, line := range lines {
		row := g.Rows - 1 - i
		for column, letter := range line {
			g.Set(column, row, legend[letter])
			x, y := float64(size*column), float64(size*row)
			run := float64(size * (len(line[column:]) - len(strings.TrimLeft(line[column:], string(letter)))))
			switch {
			case column > 0 && line[column-1] == line[column]:
			case letter == '=':
				testworld.Add(&l, level.OneWay, testworld.Box(x, y+size-8, x+run, y+size)...)
			case letter == '^':
				testworld.Add(&l, level.Hazard, testworld.Box(x, y, x+run, y+size/2)...).Look = "spikes"
			case letter == 'v':
				testworld.Add(&l, level.Hazard, testworld.Box(x, y+size/2, x+run, y+size)...).Look = "spikes"
			case letter == 'H' && lines[i-1][column] != 'H':
				testworld.Add(&l, level.Ladder, testworld.Box(x, y-3*size, x+size, y+size)...)
			case letter == 'S':
				l.Start = level.Point{X: x + size/2, Y: y}
			case letter == 'G':
				l.Goals = []level.Rect{{X0: x, Y0: y, X1: x + size, Y1: y + 2*size}}
			}
		}
	}
	testworld.Add(&l, level.Solid, testworld.Box(390, 256, 410, 276)...).Look = "block"
	l.Shapes = append(g.Shapes(), l.Shapes...)
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: l}
	result, err := certify.Certify(tb.Context(), f, certify.Options{Slack: 3, Margin: cert.DefaultMargin})
	if err != nil || result.Verdict != cert.Proven {
		tb.Fatalf("the cave is not proven: %+v, %v", result, err)
	}
	f.Certificate = result.Certificate
	return f
}
