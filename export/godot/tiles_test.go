package godot_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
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
