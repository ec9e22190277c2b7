package rebalance_test

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/certify/internal/rebalance"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestNearestNumbersAreProvenAndNoneIsNearer(t *testing.T) {
	t.Parallel()
	random, q := rand.New(rand.NewPCG(5, 5)), encounter.Question{Slack: 4}
	for range 5 {
		wish := games.Wish{Difficulty: games.Hardest, Slack: q.Slack, TickRate: 60}
		hardest := []level.Encounter{
			{Kind: level.RallyEncounter, Rally: games.Rally(random, wish)},
			{Kind: level.DuelEncounter, Duel: games.Duel(random, wish)},
			{Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(random, wish)},
		}
		for i, number := range []func(*level.Encounter) *int{
			func(e *level.Encounter) *int { return &e.Rally.PaddleReach },
			func(e *level.Encounter) *int { return &e.Duel.Stack[0] },
			func(e *level.Encounter) *int { return &e.Skirmish.Hero.Health },
		} {
			// The hardest encounters have nothing to spare.
			e, fair := &hardest[i], *number(&hardest[i])
			*number(e) += []int{-3, 3, -3}[i]
			mends := rebalance.Nearest(e, q)
			for _, mend := range mends {
				_, why := encounter.Prove(&mend.Encounter, q)
				if got := *number(&mend.Encounter); why != nil || got != *number(e) && got != fair {
					t.Errorf("%s: %v; the nearest is %d", mend.Text, why, fair)
				}
			}
			if _, why := encounter.Prove(e, q); why == nil || len(mends) == 0 {
				t.Errorf("the %s: %v, with %d mends", e.Kind, why, len(mends))
			}
		}
	}
}
