package tiles_test

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

func randomGrid(random *rand.Rand, size int) *tiles.Grid {
	g := tiles.New(float64(size), 1+random.IntN(12), 1+random.IntN(12))
	g.Materials = []tiles.Material{{Look: "ground"}, {Look: "rock", Ceiling: true}}
	for column := range g.Columns {
		for row := range g.Rows {
			tile := [...]tiles.Tile{tiles.Empty, tiles.Full, tiles.Full, {uint8(random.IntN(3)), uint8(random.IntN(2)), random.IntN(2) == 0}}[random.IntN(4)]
			if random.IntN(2) == 0 {
				tile = tile.Mirrored()
			}
			if tile.Left+tile.Right > 0 {
				g.Set(column, row, tiles.Cell{Tile: tile, Material: uint8(random.IntN(5) / 4)})
			}
		}
	}
	return g
}

func TestAGridComesBackFromItsShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		size := 1 + random.IntN(70)
		g := randomGrid(random, size)
		l := level.Level{Width: float64(g.Columns * size), Height: float64(g.Rows * size), Edges: level.DefaultEdges(), TileSize: size, Shapes: g.Shapes()}
		if err := l.Validate(); err != nil {
			t.Fatal(err)
		}
		back, holds := tiles.Of(&l)
		for i, held := range holds {
			if !held {
				t.Fatalf("%v is not held", l.Shapes[i].Points)
			}
		}
		for column := range g.Columns {
			for row := range g.Rows {
				want, got := g.At(column, row), back.At(column, row)
				if want.Tile != got.Tile || want.Tile != tiles.Empty && g.Materials[want.Material] != back.Materials[got.Material] {
					t.Fatalf("cell %d, %d was %v and is %v", column, row, want, got)
				}
			}
		}
	}
}

func TestWhatIsNotTilesIsLeftOut(t *testing.T) {
	for name, corners := range map[string][][2]float64{
		"off the grid":              {{0, 0}, {17, 0}, {17, 16}, {0, 16}},
		"too steep":                 {{0, 0}, {16, 0}, {16, 32}},
		"too gentle":                {{0, 0}, {48, 0}, {48, 16}},
		"a slope across two rows":   {{0, 0}, {16, 0}, {16, 24}, {0, 8}},
		"in the middle of a cell":   {{0, 8}, {16, 0}, {16, 8}},
		"outside the level":         {{-16, 0}, {16, 0}, {16, 16}, {-16, 16}},
		"a line":                    {{0, 16}, {32, 16}},
		"two wedges that share one": {{0, 0}, {32, 0}, {32, 16}, {0, 16}, {16, 8}},
	} {
		var points []level.Point
		for _, c := range corners {
			points = append(points, level.Point{X: c[0], Y: c[1]})
		}
		g := tiles.New(16, 4, 4)
		if g.Paint(points, tiles.Material{}) || len(g.Shapes()) > 0 {
			t.Errorf("%s: painted", name)
		}
	}
}
