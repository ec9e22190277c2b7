package unity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestTheTilemapHasTheCellsOfTheGrid(t *testing.T) {
	for seed := range int(testenv.Count(10, 100)) {
		f := exporttest.Jumble(seed)
		g, holds := tiles.Of(&f.Level)
		// The importer needs room for the player.
		f.Level.Start = level.Point{X: f.Level.Width / 2, Y: f.Level.Height + 8}
		f.Level.Edges.Left, f.Level.Edges.Right = level.Open, level.Open
		r := drive(t, newUnity, job{Path: save(t, f), Describe: true, Options: fields{"pixelsPerUnit": "10"}})[0]
		if diff := cmp.Diff(exporttest.Slots(g), r.Slots); diff != "" {
			t.Fatalf("%s: %q\n%s", f.Level.Name, r.Log, diff)
		}
		if r.CellSize != g.Size || r.SpriteSize != g.Size {
			t.Errorf("cells of %g px and sprites of %g, want %g", r.CellSize, r.SpriteSize, g.Size)
		}
		// Each solid keeps its collider, and has a flat colour only if no tiles show it.
		for i, s := range f.Level.Shapes {
			at := slices.IndexFunc(r.Objects, func(line string) bool { return strings.Contains(line, "/"+s.ID+" ") })
			if line := r.Objects[at]; strings.Contains(line, "drawn") == holds[i] || holds[i] && !strings.Contains(line, "merged") {
				t.Errorf("%s: %s", f.Level.Name, line)
			}
		}
	}
}

func TestBotWinsACaveOfTiles(t *testing.T) {
	mustWin(t, botJobs(save(t, exporttest.Cave(t)), 1, nil))
}

func TestTheCameraKeepsThePlayerInViewAtItsProvenSpeed(t *testing.T) {
	for _, preset := range exporttest.TilePresets {
		f := generate(t, preset, 1, func(cfg *levelgen.Config) { cfg.Camera = cert.Camera{ViewWidth: 640, ViewHeight: 360} })
		// Single precision blurs a tick's move a little.
		if r := mustWin(t, botJobs(save(t, f), 1, nil)[2:])[0]; r.Unseen > 0 || r.CameraSpeed < f.Player.RunSpeed-1 || r.CameraSpeed > f.Certificate.Camera.TopSpeed+1 {
			t.Errorf("%s: the body is out of view for %d ticks, and the camera goes at %g px/s, proven for %+v", preset, r.Unseen, r.CameraSpeed, f.Certificate.Camera)
		}
	}
}
