package sweep

import (
	"maps"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// columnsOf returns the moves of one unit across that make up some moves.
func columnsOf(moves []move) map[move]bool {
	columns := map[move]bool{}
	for _, m := range moves {
		for x := m.from.X0; x <= m.from.X1; x++ {
			columns[move{physics.Rect{X0: x, Y0: m.from.Y0, X1: x, Y1: m.from.Y1}, m.flight}] = true
		}
	}
	return columns
}

func TestPackingKeepsTheStatesOfTheMoves(t *testing.T) {
	t.Parallel()
	const count = 600
	for seed := range testworld.Rounds(20) {
		random := testworld.Seeded(seed)
		var moves []move
		for range count {
			x := random.Int64N(16)
			from := physics.Rect{X0: x, Y0: random.Int64N(2), X1: x + random.Int64N(5), Y1: 2 + random.Int64N(2)}
			f := flight{low: -random.Int64N(2), high: random.Int64N(2), hover: random.OneIn(8), takeOff: random.OneIn(8), climb: random.OneIn(8)}
			f.airJumps = testworld.Pick[int8](random, 0, 0, 0, 1)
			f.coyote = testworld.Pick[int8](random, 0, 0, 0, 1)
			moves = append(moves, move{from, f})
		}
		want := columnsOf(moves)
		if moves = packed(moves); !maps.Equal(columnsOf(moves), want) || len(moves) == count {
			t.Fatalf("seed %d: the states have changed, or none of the %d moves was joined", seed, len(moves))
		}
	}
}
