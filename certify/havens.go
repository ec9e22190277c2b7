package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Havens are ground, in the world of one stage, from which a sweep is known to find a way out. A sweep
// for a trap can stop at the first that it gets to, and need not go on through the whole level.
type havens struct {
	stage   physics.Stage
	byPiece map[int32][]physics.Span
}

func newHavens(stage physics.Stage, ground []physics.Span) *havens {
	h := &havens{stage: stage, byPiece: map[int32][]physics.Span{}}
	for _, span := range ground {
		h.add(span)
	}
	return h
}

func (h *havens) add(span physics.Span) { h.byPiece[span.Piece] = append(h.byPiece[span.Piece], span) }

// sweepForTrap returns the closure of a state of rest, unless that gets to a haven, has hope, or is too much for the budget.
// A state that is no trap becomes a haven itself.
func (h *havens) sweepForTrap(sweeper *sweep.Sweeper, from physics.Box, hasHope func(*sweep.Closure) bool) (trap *sweep.Closure) {
	looked, isFree := 0, false
	escapes := func(cl *sweep.Closure) bool {
		// A sweep only adds to its ground, until a boost makes it begin again.
		for ; cl.World.Stage == h.stage && looked < len(cl.Ground) && !isFree; looked++ {
			isFree = h.meet(cl.Ground[looked])
		}
		return isFree || hasHope(cl)
	}
	trap, err := sweeper.Sweep([]physics.Box{from}, escapes)
	if err != nil {
		return nil
	}
	if escapes(trap) {
		h.add(physics.Span{Piece: from.Piece, X0: from.X0, X1: from.X1})
		return nil
	}
	return trap
}

func (h *havens) meet(span physics.Span) bool {
	return slices.ContainsFunc(h.byPiece[span.Piece], func(haven physics.Span) bool { return haven.X0 <= span.X1 && span.X0 <= haven.X1 })
}
