package losingplay

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

func loseSkirmish(k *level.Skirmish, slack int) []cert.Beat {
	type room struct {
		skirmish.State
		bot skirmish.Bot
	}
	holds := []string{"L", "R", "J"}
	every := everyMove(len(k.Enemies))
	h := hunt[room]{
		slack:  slack,
		decide: func(s *room) int { return slices.Index(holds, s.bot.Decide(k, &s.State)) },
		step: func(s room, decision int, moves []int) room {
			hold := ""
			if decision != idle {
				hold = holds[decision]
			}
			return room{skirmish.Step(k, s.State, hold, moves), s.bot}
		},
		over:    func(s *room) (bool, bool) { return s.Won, s.Lost },
		choices: func(*room) [][]int { return every },
	}
	start := room{skirmish.Start(k), skirmish.NewBot(k, slack)}
	charge := func(s *room) []int { return skirmish.Charge(k, &s.State) }
	enemyHealth := func(s *room) (sum int) {
		for _, enemy := range s.Enemies {
			sum += enemy.Health
		}
		return sum
	}
	noPreference := func(*room) int { return 0 }
	if h.follow(start, charge, noPreference) || h.follow(start, charge, enemyHealth) || h.search(start) {
		return h.beats()
	}
	return nil
}

// everyMove lists all that so many enemies can do in one tick.
func everyMove(enemies int) [][]int {
	every := [][]int{nil}
	for range enemies {
		var longer [][]int
		for _, moves := range every {
			for _, move := range []int{0, -1, 1} {
				longer = append(longer, append(slices.Clip(moves), move))
			}
		}
		every = longer
	}
	return every
}
