package duel

import (
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// Minimax returns the player's total less the opponent's after depth more turns,
// if the player makes that least and the opponent greatest.
func Minimax(d *level.Duel, s State, depth int) int {
	if depth <= 0 || s.Won || s.Lost {
		return s.Player - s.Opponent
	}
	one := Minimax(d, Step(d, s, 1), depth-1)
	two := Minimax(d, Step(d, s, 2), depth-1)
	if s.OpponentsTurn {
		return max(one, two)
	}
	return min(one, two)
}

// AlphaBeta returns what [Minimax] does, and skips the turns that cannot change it.
func AlphaBeta(d *level.Duel, s State, depth int) int {
	return alphaBeta(d, s, depth, math.MinInt, math.MaxInt)
}

// alphaBeta returns the value of the state, clamped to the range from alpha to beta.
func alphaBeta(d *level.Duel, s State, depth, alpha, beta int) int {
	if depth <= 0 || s.Won || s.Lost {
		return min(max(s.Player-s.Opponent, alpha), beta)
	}
	for take := 1; take <= 2 && alpha < beta; take++ {
		value := alphaBeta(d, Step(d, s, take), depth-1, alpha, beta)
		if s.OpponentsTurn {
			alpha = value
		} else {
			beta = value
		}
	}
	if s.OpponentsTurn {
		return alpha
	}
	return beta
}

// BestMove returns how many numbers to take, looking depth turns ahead, and 1 if
// there is nothing to choose. Depth 1 is greedy play, and depth 0 looks to the end.
func BestMove(d *level.Duel, s State, depth int) int {
	if depth == 0 {
		rest := d.Stack[s.Next:]
		return Take(rest, Table(rest), 0)
	}
	one := AlphaBeta(d, Step(d, s, 1), depth-1)
	two := AlphaBeta(d, Step(d, s, 2), depth-1)
	twoIsBetter := two < one
	if s.OpponentsTurn {
		twoIsBetter = two > one
	}
	if twoIsBetter {
		return 2
	}
	return 1
}

// Table returns, for each place in the stack and for its end, the total of
// whoever moves there less the other's, under the best play of both.
func Table(stack []int) []int {
	table := make([]int, len(stack)+1)
	for i := len(stack) - 2; i >= 0; i-- {
		table[i] = min(outcomes(stack, table, i))
	}
	return table
}

// Value returns the first entry of [Table], in constant space.
func Value(stack []int) int {
	next, afterNext := 0, 0
	for i := len(stack) - 2; i >= 0; i-- {
		here := min(stack[i]-next, stack[i]+stack[i+1]-afterNext)
		afterNext = next
		next = here
	}
	return next
}

// Take returns how many numbers the table says to take at a place, and 1 if there is nothing to choose.
func Take(stack, table []int, place int) int {
	if one, two := outcomes(stack, table, place); two < one {
		return 2
	}
	return 1
}
