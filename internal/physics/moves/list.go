package moves

import (
	"cmp"
	"slices"
)

var defined []*Move

// Define adds a move to the list. It is called only as a package is initialised, so the list never changes while a level is in hand.
func Define(m Move) *Move {
	defined = append(defined, &m)
	return &m
}

// All returns every move, in the order of their names.
func All() []*Move {
	return slices.SortedFunc(slices.Values(defined), func(a, b *Move) int { return cmp.Compare(a.Name, b.Name) })
}

// An ownedRule is a rule with the move that it is part of.
type ownedRule struct {
	*Rule
	move *Move
}

// inOrder returns the rules of some moves as a tick takes them.
func inOrder(list []*Move) []ownedRule {
	var rules []ownedRule
	for _, move := range list {
		for i := range move.Rules {
			rules = append(rules, ownedRule{&move.Rules[i], move})
		}
	}
	slices.SortStableFunc(rules, func(a, b ownedRule) int { return cmp.Compare(a.Phase, b.Phase) })
	return rules
}
