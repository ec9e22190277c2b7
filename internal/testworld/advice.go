package testworld

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// WithoutAdvice drops what a rule changes by only repeating a guess: the guess is no longer assumed, and the line to edit is that rule.
func WithoutAdvice(l level.Level) level.Level {
	withoutRules := func(things []level.Unmodelled) []level.Unmodelled {
		things = slices.Clone(things)
		for i := range things {
			things[i].Rule = ""
		}
		return things
	}
	l.Doubts, l.Unmodelled = l.Barring(level.BarsRefutation, level.BarsVerdict), withoutRules(l.Unmodelled)
	l.Alternatives = slices.Clone(l.Alternatives)
	for i := range l.Alternatives {
		l.Alternatives[i].Unmodelled = withoutRules(l.Alternatives[i].Unmodelled)
	}
	return l
}
