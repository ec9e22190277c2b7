// Package duel is the encounter in which two players take turns to pick one or
// two numbers from the front of a stack, and each wants the lower total. The
// player moves first, and the game ends when fewer than two numbers remain.
//
// Every function takes numbers that [level.Encounter.Validate] accepts.
package duel

import (
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// A State is a duel between two turns. The zero value is its start.
type State struct {
	// Next is the index of the first number that is left.
	Next int
	// Player and Opponent are the totals.
	Player, Opponent int
	OpponentsTurn    bool
	Won, Lost        bool
}

// Step plays one turn of a duel that is not over: whoever is to move takes 1 or 2 numbers.
func Step(d *level.Duel, s State, take int) State {
	total := &s.Player
	if s.OpponentsTurn {
		total = &s.Opponent
	}
	for _, number := range d.Stack[s.Next : s.Next+take] {
		*total += number
	}
	s.Next += take
	s.OpponentsTurn = !s.OpponentsTurn
	if len(d.Stack)-s.Next < 2 {
		s.Won = s.Player+d.Margin <= s.Opponent
		s.Lost = !s.Won
	}
	return s
}

// Buttons returns how many numbers a player takes by pressing some of the buttons
// L, R, U, D and J: 1 for L, 2 for R, and otherwise 0, for a turn not yet played.
func Buttons(pressed string) int {
	one, two := strings.Contains(pressed, "L"), strings.Contains(pressed, "R")
	switch {
	case one == two:
		return 0
	case one:
		return 1
	}
	return 2
}
