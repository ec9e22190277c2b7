package work_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

func TestTheLimitGrowsWithTheLevelUpToACeilingThatOnlyTheCallerCanRaise(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ pieces, items, factor, limit int }{
		{0, 0, 0, 20_000_000},
		{100, 50, 1, 35_000_000},
		{100_000, 0, 1, 100_000_000},
		{100_000, 0, 3, 300_000_000},
	} {
		w := &physics.World{Pieces: make([]physics.Piece, c.pieces), Items: make(physics.Zones, c.items)}
		if left := work.New(work.WithFactor(t.Context(), c.factor), w).Left(); left != c.limit {
			t.Errorf("%+v: the budget is %d", c, left)
		}
	}
}
