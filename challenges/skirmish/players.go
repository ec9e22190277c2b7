package skirmish

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Bot is the hero's controller. Need and Trigger come from the proof.
type Bot struct {
	Need, Trigger int
	// fighting stays set, because a bot that is late would otherwise waver.
	fighting bool
}

// Decide returns the button to hold. Call it once for each state of a skirmish that is not over.
//
// The bot fights once its health will last the whole fight. Until then it goes for
// the first pack that is left, if it can be struck all the way there. Failing that
// it flees, and fights when it is cornered.
func (b *Bot) Decide(k *level.Skirmish, s *State) string {
	hero := s.Hero.X
	first, nearest := livingEnemies(k, s)
	threat := s.Enemies[nearest].X
	if !b.fighting && s.Hero.Health <= b.Need {
		pack := slices.Index(s.Taken[:len(k.Packs)], false)
		switch {
		case pack >= 0 && survivesWalk(k, s.Hero, k.Packs[pack].X):
			return toward(hero, k.Packs[pack].X)
		case threat >= hero && hero > 0:
			return "L"
		case threat < hero && hero < k.Length:
			return "R"
		}
	}
	b.fighting = true
	if distance(threat, hero) <= b.Trigger {
		return "J"
	}
	return toward(hero, s.Enemies[first].X)
}

// livingEnemies returns the indices of the first enemy that lives, and of the nearest to the hero.
func livingEnemies(k *level.Skirmish, s *State) (first, nearest int) {
	first, nearest = -1, -1
	for i := range k.Enemies {
		if s.Enemies[i].Health == 0 {
			continue
		}
		if first < 0 {
			first, nearest = i, i
		}
		if distance(s.Enemies[i].X, s.Hero.X) < distance(s.Enemies[nearest].X, s.Hero.X) {
			nearest = i
		}
	}
	return first, nearest
}

// survivesWalk reports whether the hero gets to a place though every enemy strikes at every tick.
func survivesWalk(k *level.Skirmish, hero Body, to int) bool {
	return hero.Health-harm(k)*walk(k, hero.X, to) > k.RedLine
}

func toward(from, to int) string {
	if to < from {
		return "L"
	}
	return "R"
}

// harm returns the damage that all the enemies together deal in a tick.
func harm(k *level.Skirmish) int {
	sum := 0
	for _, enemy := range k.Enemies {
		sum += enemy.Damage
	}
	return sum
}

// walk returns the ticks that the hero takes from one place to another.
func walk(k *level.Skirmish, from, to int) int { return ceilDiv(distance(from, to), k.Hero.Speed) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Charge returns the moves of enemies that walk at the hero and strike when in
// range. That is how a game plays them; a proof holds whatever they do.
func Charge(k *level.Skirmish, s *State) []int {
	moves := make([]int, len(k.Enemies))
	for i, enemy := range k.Enemies {
		x := s.Enemies[i].X
		if distance(x, s.Hero.X) > enemy.Range {
			moves[i] = cmp.Compare(s.Hero.X, x)
		}
	}
	return moves
}
