package games_test

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

func generated(random *rand.Rand, w games.Wish) []level.Encounter {
	return []level.Encounter{
		{Kind: level.RallyEncounter, Rally: games.Rally(random, w)},
		{Kind: level.DuelEncounter, Duel: games.Duel(random, w)},
		{Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(random, w)},
	}
}

func TestEveryWishIsProven(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		w := games.Wish{Difficulty: random.IntN(11) * 100, Slack: random.IntN(12), TickRate: 60}
		if random.IntN(2) == 0 {
			w.Slack, w.TickRate = random.IntN(cert.MaxSlack+1), 10+random.IntN(991)
			w.Returns, w.Numbers, w.Margin, w.Depth = random.IntN(101), 5+random.IntN(36), random.IntN(101), random.IntN(9)
			w.Enemies, w.Packs = random.IntN(9), random.IntN(9)
		}
		for _, e := range generated(random, w) {
			if err := e.Validate(); err != nil {
				t.Fatalf("%+v: %v", w, err)
			}
			if _, err := encounter.Prove(&e, encounter.Question{Slack: w.Slack}); err != nil {
				t.Fatalf("%+v: the %s: %v", w, e.Kind, err)
			}
		}
	}
}

func TestThoughtlessPlayLoses(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	for difficulty := 0; difficulty <= games.Hardest; difficulty += 5 {
		w := games.Wish{Difficulty: difficulty, Slack: 4, TickRate: 60, Margin: 3}
		d, turn := games.Duel(random, w), duel.State{}
		for !turn.Won && !turn.Lost {
			take := 1
			if turn.OpponentsTurn {
				take = duel.BestMove(d, turn, d.Depth)
			} else if d.Stack[turn.Next+1] < 0 {
				take = 2
			}
			turn = duel.Step(d, turn, take)
		}
		if lead := -duel.Value(d.Stack); turn.Won || lead < 3 || difficulty == games.Hardest && lead != 3 {
			t.Errorf("%+v: greed ends in %+v, and the best play leads by %d", d, turn, lead)
		}
		k := games.Skirmish(random, w)
		s := skirmish.Start(k)
		for !s.Won && !s.Lost {
			s = skirmish.Step(k, s, "J", skirmish.Charge(k, &s))
		}
		if s.Won {
			t.Errorf("%+v is won by standing and striking", k)
		}
	}
}
