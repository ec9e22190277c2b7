package skirmish_test

import (
	"fmt"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

func room() *level.Skirmish {
	return &level.Skirmish{
		Length: 480, RedLine: 50, Hero: level.Fighter{X: 120, Health: 150, Speed: 4, Damage: 2, Range: 72},
		Enemies: []level.Fighter{{X: 340, Health: 200, Speed: 2, Damage: 2, Range: 20}}, Packs: []level.Pack{{X: 40, Heal: 200}},
	}
}

func ExampleBot() {
	k := room()
	bot, s, ticks := skirmish.NewBot(k, 4), skirmish.Start(k), 0
	fmt.Println(skirmish.Bounds(k, bot, 4))
	for ; !s.Won && !s.Lost; ticks++ {
		s = skirmish.Step(k, s, bot.Decide(k, &s), skirmish.Charge(k, &s))
	}
	fmt.Println(s.Won, ticks, s.Hero.Health)
	// Output:
	// 473 <nil>
	// true 156 176
}

func TestTheBotFightsHealsOrFlees(t *testing.T) {
	for _, c := range []struct {
		health, x int
		want, why string
	}{
		{400, 120, "R", "it can fight, and closes in"},
		{400, 300, "J", "it can fight, and strikes"},
		{150, 20, "R", "it can get to the pack"},
		{55, 20, "L", "it cannot, and flees"},
		{55, 0, "R", "it is cornered, and fights"},
	} {
		k := room()
		k.Hero.Health, k.Hero.X = c.health, c.x
		bot, s := skirmish.NewBot(k, 4), skirmish.Start(k)
		if got := bot.Decide(k, &s); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

func TestOnlyTheRoomsOwnBotCanBeRefuted(t *testing.T) {
	k := room()
	k.Packs = nil
	k.Hero.Health = 300
	blind := cert.EncounterProof{Verdict: cert.Refuted, Controller: cert.Survivor, Trigger: -1, Play: []cert.Beat{{Ticks: 1000, Moves: []int{0}}}}
	if states, _ := skirmish.Replay(k, &blind, 4); !states[len(states)-1].Lost {
		t.Fatal("a bot that never strikes should lose")
	}
	if skirmish.Check(k, &blind, 4) == nil {
		t.Error("it was taken to refute a room that is proven")
	}
}

// Few rooms need all that the bound allows for lateness, so this one is worked out by hand, at a slack of 1.
func TestTheBoundPaysForEachLateTurn(t *testing.T) {
	t.Parallel()
	post := level.Fighter{X: 20, Health: 5, Damage: 1}
	room := &level.Skirmish{
		Length: 20, Hero: level.Fighter{Health: 10, Speed: 2, Damage: 5, Range: 10},
		Enemies: []level.Fighter{post, post}, Packs: []level.Pack{{X: 2, Heal: 10}, {X: 6, Heal: 20}},
	}
	const (
		firstPack  = 2 + 1      // a late start, and one step
		secondPack = 3 + 2      // past the first and back, and two steps
		eachEnemy  = 1 + 10 + 1 // a late turn, the length of the room, and one strike
	)
	if ticks, err := skirmish.Bounds(room, skirmish.Bot{Need: 20, Trigger: 8}, 1); err != nil || ticks != firstPack+secondPack+2*eachEnemy {
		t.Errorf("got %d ticks, %v", ticks, err)
	}
}
