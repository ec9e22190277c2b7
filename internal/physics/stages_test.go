package physics_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestAChangedWorldPassesNothingOn(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	testworld.Add(l, level.Item, testworld.Box(10, 64, 20, 74)...).Effect = &level.Effect{JumpSpeed: 50}
	key := testworld.Add(l, level.Item, testworld.Box(30, 64, 40, 74)...).ID
	testworld.Add(l, level.Door, testworld.Box(500, 64, 510, 200)...).Key = key
	for changed := range testworld.Build(t, l, &p).AllBoosts() + 1 {
		w := testworld.Build(t, l, &p)
		bare := *w.At(changed)
		bare.Items = nil
		for stage := range w.AllBoosts() + 1 {
			bare.At(stage)
			if items := len(w.At(stage).Items); items != 2 {
				t.Errorf("after a copy of stage %b lost its items, stage %b has %d", changed, stage, items)
			}
		}
	}
}
