package build

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A SetPiece is a stretch, such as a gate or a ferry, that a level is to have between two groups.
type SetPiece struct {
	// Key is its kind's name in the [pieces] table.
	Key string
	// Nth counts the set pieces of its kind.
	Nth int
	// parity is 0 or 1, and the same for all of them, so that two forms can take turns.
	parity int
	Seed   uint64
	// Along is about how far through the level it comes, as a fraction.
	Along int64
	// [MeasurePieces] finds its length, and how far over its start its ground climbs and the player Stands.
	length, climbs, Stands int64
}

// IsGate reports whether the piece keeps out a player who lacks something.
func (p *SetPiece) IsGate() bool { return strings.HasSuffix(p.Key, "_gates") }

// ChoosePieces chooses a level's set pieces and their order.
func ChoosePieces(p *settings.Pieces, seed uint64) []SetPiece {
	random := rand.New(rand.NewPCG(seed, 1))
	var pieces []SetPiece
	for kind, count := range drawCounts(p, random) {
		parity := random.IntN(2)
		for nth := range count {
			// Each kind is spread over the whole level.
			along := (nth*whole + random.Int64N(whole)) / count
			pieces = append(pieces, SetPiece{Key: settings.PieceKinds[kind].Key, Nth: int(nth), parity: parity, Seed: random.Uint64(), Along: along})
		}
	}
	slices.SortStableFunc(pieces, func(a, b SetPiece) int { return cmp.Compare(a.Along, b.Along) })
	// Wings go to the last gates. They dwarf the other power-ups, and make every later gate's sweep several times slower.
	gates := slices.DeleteFunc(slices.Clone(pieces), func(a SetPiece) bool { return !a.IsGate() })
	winged := func(a SetPiece) int {
		if a.Key == "air_jump_gates" {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(gates, func(a, b SetPiece) int { return winged(a) - winged(b) })
	for i := range pieces {
		if pieces[i].IsGate() {
			pieces[i] = gates[0]
			gates = gates[1:]
		}
		pieces[i].Along = int64(i+1) * whole / int64(len(pieces)+1)
	}
	return pieces
}

// drawCounts rounds each count up or down by ordered pivotal sampling, which also keeps every running total within one of what was asked.
func drawCounts(p *settings.Pieces, random *rand.Rand) []int64 {
	counts := make([]int64, len(settings.PieceKinds))
	holder, held := 0, int64(0)
	for kind := range settings.PieceKinds {
		asked := physics.Fixed(settings.PieceKinds[kind].Count(p))
		counts[kind] = asked / whole
		part := asked % whole
		switch {
		case part == 0:
		case held+part < whole:
			held += part
			if random.Int64N(held) < part {
				holder = kind
			}
		case random.Int64N(2*whole-held-part) < whole-part:
			counts[holder]++
			holder = kind
			held += part - whole
		default:
			counts[kind]++
			held += part - whole
		}
	}
	if random.Int64N(whole) < held {
		counts[holder]++
	}
	return counts
}
