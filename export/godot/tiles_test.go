package godot_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

type cells struct {
	Slots map[string]int
	Solid []bool
}

func TestTheLayerHasTheCellsAndCollisionOfTheGrid(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	var questions []any
	var want, got []cells
	for seed := range int(testenv.Count(6, 100)) {
		f := exporttest.Jumble(seed)
		g, _ := tiles.Of(&f.Level)
		answer, probes := cells{Slots: exporttest.Slots(g)}, exporttest.Probes(g)
		for _, probe := range probes {
			answer.Solid = append(answer.Solid, probe.IsSolid)
		}
		files, want = append(files, f), append(want, answer)
		questions = append(questions, map[string]any{"Level": pathOf(f), "Points": probes})
	}
	newProject(t, files...).ask("cells.gd", questions, &got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABodyWalksUnderTilesThatItJustFits(t *testing.T) {
	t.Parallel()
	f, add := yard("tunnel")
	f.Level.TileSize = 32
	add(level.Solid, 288, 64, 384, 96)
	var record [][]moment
	newProject(t, f).ask("follow.gd", []followed{{Level: pathOf(f), Scene: "plain.tscn", Buttons: slices.Repeat([]int{int(physics.Right)}, 40)}}, &record)
	if end := record[0][39]; !end.near(moment{X: f.Level.Start.X + 200, Y: 32}, hover) {
		t.Errorf("a run of 200 px ended at %+v", end)
	}
}

func TestBotWinsEveryPresetOfTiles(t *testing.T) {
	t.Parallel()
	for _, preset := range exporttest.TilePresets {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			var files []*cert.File
			for seed := range seeds(25) {
				f := generate(t, preset, seed+1, nil)
				// Otherwise the run would be on polygons.
				_, holds := tileset.GridOf(&f.Level)
				for i, s := range f.Level.Shapes {
					if s.Kind == level.Solid && s.Motion == nil && !holds[i] {
						t.Fatalf("%s: %s is not made of tiles", f.Level.Name, s.ID)
					}
				}
				files = append(files, f)
			}
			newProject(t, files...).winsAll(files)
		})
	}
}

func TestTheStarterGameKeepsThePlayerInView(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	var want []string
	for _, preset := range exporttest.TilePresets[:testenv.Count(1, 4)] {
		for name, camera := range map[string]cert.Camera{"usual": {}, "proven": {ViewWidth: 640, ViewHeight: 360}} {
			f := generate(t, preset, 1, func(cfg *levelgen.Config) { cfg.Level.Name, cfg.Camera = preset+"-"+name, camera })
			files, want = append(files, f), append(want, f.Level.Name+`: won true, room \d`)
		}
	}
	log := newProject(t, files...).run(0, "-s", "watch.gd")
	t.Log(log)
	expect(t, log, want...)
}

// The monitor's warning that the body has left the slope would be a complaint.
func TestAHeelKeepsToASlopeAtTheSeamsOfItsTiles(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	var runs []followed
	for i := range 40 {
		f, _ := yard(fmt.Sprint("slope-", i))
		// In some of these, a tick ends with the heel a hair short of the foot at 224.
		f.Level.TileSize, f.Level.Start = 32, level.Point{X: 116 - float64(i)/60, Y: 96}
		testworld.Add(&f.Level, level.Solid, testworld.Path(0, 32, 224, 32, 160, 96, 0, 96)...)
		files = append(files, f)
		runs = append(runs, followed{Level: pathOf(f), Scene: "addons/surefoot/starter/player.tscn", Buttons: slices.Repeat([]int{int(physics.Right)}, 27)})
	}
	var record [][]moment
	newProject(t, files...).ask("follow.gd", runs, &record)
	for i, run := range record {
		if end := run[26]; math.Abs(end.Y-32) > hover {
			t.Errorf("run %d ends at %+v, off the ground", i, end)
		}
	}
}
