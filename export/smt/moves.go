package smt

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/level"
)

// restatedMoves are those whose rules this package writes a second time. It reads only the names and keys in the list of moves.
var restatedMoves = []string{"air jump", "bounce", "coyote time", "cut", "fall", "jump", "ladder", "run"}

// unknownMoves returns the names of the moves in a list that a player has, and that are not restated here.
func unknownMoves(list []*moves.Move, p *level.Player) []string {
	var names []string
	for _, move := range list {
		// A rate of zero is instant, so it turns nothing off.
		isOff := move.Needs != nil && move.Needs.Unit != moves.Rate && p.Number(move.Needs.Name) == 0
		if !isOff && !slices.Contains(restatedMoves, move.Name) {
			names = append(names, move.Name)
		}
	}
	return names
}
