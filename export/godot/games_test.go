package godot_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A game is a play of an encounter with small numbers, so that ties and walls are common.
type game struct {
	Encounter level.Encounter
	Proof     cert.EncounterProof
	// Turns holds the player's buttons and then the adversary's choices. want is as testdata/game/games.gd writes it.
	Turns [][]int
	want  [][]int
}

func (g *game) add(turn []int, decision string, won, lost bool, state ...int) {
	bit := map[bool]int{true: 1}
	g.Turns, g.want = append(g.Turns, turn), append(g.want, append([]int{int(physics.ParseButtons(decision)), bit[won], bit[lost]}, state...))
}

// slip returns the controller's buttons, or now and then any others.
func slip(s testworld.Source, decision string) physics.Buttons {
	if s.OneIn(5) {
		return physics.Buttons(s.Among(0, 31)) //nolint:gosec // in range
	}
	return physics.ParseButtons(decision)
}

func playRally(s testworld.Source) (g game) {
	r := &level.Rally{Width: 6 + s.IntN(40), Height: 6 + s.IntN(30), BallVX: 1 + s.IntN(6), BallVY: s.IntN(7), PaddleReach: s.IntN(9), PaddleSpeed: 1 + s.IntN(8), Returns: 1 + s.IntN(3)}
	g.Encounter = level.Encounter{Kind: level.RallyEncounter, Rally: r}
	g.Proof.Serve = cert.Serve{Ball: 1 + s.IntN(r.Height), Paddle: s.IntN(r.Height + 1), Up: s.OneIn(2)}
	for now := rally.Start(r, g.Proof.Serve); !now.Won && !now.Lost; {
		decision := []string{"D", "", "U"}[1+cmp.Compare(rally.Move(r, cert.FixedSpeed, now, now), 0)]
		in, up := slip(s, decision), s.IntN(2)
		now = rally.Step(r, now, rally.Buttons(r, in.String()), up == 1)
		g.add([]int{int(in), up}, decision, now.Won, now.Lost, now.X, now.Y, now.VX, now.VY, now.Paddle, now.Returns)
	}
	return g
}

func playDuel(s testworld.Source) (g game) {
	d := &level.Duel{Stack: make([]int, 2+s.IntN(12)), Margin: s.IntN(3)}
	for i := range d.Stack {
		d.Stack[i] = s.IntN(11) - 4
	}
	g.Encounter, g.Proof.Table = level.Encounter{Kind: level.DuelEncounter, Duel: d}, duel.Table(d.Stack)
	for now := (duel.State{}); !now.Won && !now.Lost; {
		decision, take, best := "", 1+s.IntN(2), []int{}
		if !now.OpponentsTurn {
			decision = []string{"L", "R"}[duel.Take(d.Stack, g.Proof.Table, now.Next)-1]
		}
		for depth := range 7 {
			best = append(best, duel.BestMove(d, now, depth))
		}
		now = duel.Step(d, now, take)
		g.add([]int{take}, decision, now.Won, now.Lost, append([]int{now.Next, now.Player, now.Opponent}, best...)...)
	}
	return g
}

func playSkirmish(s testworld.Source) (g game) {
	k := &level.Skirmish{Length: 5 + s.IntN(40), RedLine: s.IntN(5), Packs: []level.Pack{}}
	fighter := func(health int) level.Fighter {
		return level.Fighter{X: s.IntN(k.Length + 1), Health: 5 + s.IntN(health), Speed: 1 + s.IntN(3), Damage: 1 + s.IntN(3), Range: s.IntN(8)}
	}
	k.Hero = fighter(80)
	for range 1 + s.IntN(3) {
		k.Enemies = append(k.Enemies, fighter(10))
	}
	for range s.IntN(4) {
		k.Packs = append(k.Packs, level.Pack{X: s.IntN(k.Length + 1), Heal: 1 + s.IntN(30)})
	}
	bot := skirmish.Bot{Need: 1 + s.IntN(120), Trigger: 1 + s.IntN(7)}
	g.Encounter, g.Proof.Need, g.Proof.Trigger = level.Encounter{Kind: level.SkirmishEncounter, Skirmish: k}, bot.Need, bot.Trigger
	for now := skirmish.Start(k); !now.Won && !now.Lost && len(g.Turns) < 150; {
		decision, charge := bot.Decide(k, &now), skirmish.Charge(k, &now)
		in, moves := slip(s, decision), slices.Clone(charge)
		moves[s.IntN(len(moves))] = s.IntN(3) - 1
		now = skirmish.Step(k, now, in.String(), moves)
		state := []int{now.Hero.X, now.Hero.Health}
		for i := range k.Enemies {
			state = append(state, now.Enemies[i].X, now.Enemies[i].Health, charge[i])
		}
		g.add(append([]int{int(in)}, moves...), decision, now.Won, now.Lost, state...)
	}
	return g
}

func TestGamesFollowTheirModels(t *testing.T) {
	t.Parallel()
	var games []game
	for seed := range testworld.Rounds(100) {
		s := testworld.Seeded(seed)
		games = append(games, playRally(s), playDuel(s), playSkirmish(s))
	}
	var record [][][]int
	newProject(t).ask("games.gd", games, &record)
	ends := map[string]bool{}
	for i, g := range games {
		for turn, want := range g.want {
			if !slices.Equal(record[i][turn], want) {
				t.Fatalf("game %d, a %s, turn %d: got %v, want %v", i, g.Encounter.Kind, turn, record[i][turn], want)
			}
			if want[1] != want[2] {
				ends[fmt.Sprint(g.Encounter.Kind, want[1])] = true
			}
		}
	}
	if len(ends) != 6 {
		t.Errorf("each kind must be both won and lost, got %v", ends)
	}
}
