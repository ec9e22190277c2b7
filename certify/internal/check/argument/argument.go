// Package argument checks that no input wins because time runs out, because damage adds up, or because the things that a win needs exclude each other.
package argument

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/tally"
)

// Check checks an argument against a setting's level, and returns the name of the claim that it makes.
func Check(s *setting.Setting, a *cert.Argument) (string, error) {
	w := s.Root
	follows, err := shapesOf(s, a.Follows)
	if err != nil {
		return "", err
	}
	name := claim.NoOrder
	question := tally.Question{Measure: tally.Nothing, Below: 1, Follows: follows}
	doubt := "a player may be able to take all that a win needs, and get to a goal"
	switch {
	case a.Ticks > 0:
		if w.TimeLimit == 0 || int64(a.Ticks) <= w.TimeLimit {
			return "", claim.Unbacked(claim.Argument, "the level leaves time for a win of %d ticks", a.Ticks)
		}
		name = claim.LeastTime
		question.Measure = tally.Ticks
		question.Below = int64(a.Ticks)
		question.Soars = a.Soaring
		doubt = "a player may be able to win in fewer ticks than it says"
	case a.Damage > 0:
		if w.Health == 0 || int64(a.Damage) < w.Health {
			return "", claim.Unbacked(claim.Argument, "the level gives no health, or enough for %d damage", a.Damage)
		}
		name = claim.LeastDamage
		question.Measure = tally.Damage
		question.Below = int64(a.Damage)
		doubt = "a player may be able to win with less damage than it says"
	}
	answer, err := tally.Run(s, question)
	if err != nil {
		return "", err
	}
	if answer.Least < question.Below {
		return "", claim.Unbacked(claim.Argument, "%s", doubt)
	}
	return name, nil
}

// shapesOf returns the shapes of some things to follow.
func shapesOf(s *setting.Setting, ids []string) (shapes []int, err error) {
	takeable := setting.Takeable(s.Root.Level)
	for _, id := range ids {
		shape, ok := takeable[id]
		if !ok || slices.Contains(shapes, shape) {
			return nil, claim.Unbacked(claim.Argument, "%q is not a target or an item, or is followed twice", id)
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}
