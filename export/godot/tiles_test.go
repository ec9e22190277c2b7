package godot_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/export/internal/tiletest"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

type cells struct {
	Slots map[string]int
	Solid []bool
}

// cellsOf returns a level's slots by their places on the layer, and whether its tiles hold each of some points, which tell any two tiles apart.
func cellsOf(l *level.Level) (want cells, points []level.Point) {
	g, _ := tiles.Of(l)
	want.Slots = map[string]int{}
	for i := range g.Columns * g.Rows {
		column, row := i/g.Rows, i%g.Rows
		tile := g.At(column, row).Tile
		if tile != tiles.Empty {
			want.Slots[fmt.Sprint(column, g.Rows-1-row)] = tileset.SlotAt(g, column, row)
		}
		for _, u := range []float64{0.1, 0.9} {
			for _, v := range []float64{0.25, 0.75} {
				thickness := (float64(tile.Left)*(1-u) + float64(tile.Right)*u) / 2
				points = append(points, level.Point{X: (float64(column) + u) * g.Size, Y: (float64(row) + v) * g.Size})
				want.Solid = append(want.Solid, tile.Hangs && 1-v < thickness || !tile.Hangs && v < thickness)
			}
		}
	}
	return want, points
}

func TestTheLayerHasTheCellsAndCollisionOfTheGrid(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	var questions []any
	var want, got []cells
	for seed := range int(testenv.Count(6, 100)) {
		f := tiletest.Jumble(seed)
		answer, points := cellsOf(&f.Level)
		files, want = append(files, f), append(want, answer)
		questions = append(questions, map[string]any{"Level": pathOf(f), "Points": points})
	}
	newProject(t, files...).ask("cells.gd", questions, &got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
