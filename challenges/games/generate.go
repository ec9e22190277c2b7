// Package games makes up the numbers of a rally, a duel or a skirmish, to a difficulty.
package games

import (
	"math/rand/v2"

	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

// Hardest is the greatest difficulty of a [Wish].
const Hardest = 1000

// A Wish says what kind of encounter to make.
type Wish struct {
	Difficulty, Slack, TickRate int
	// The difficulty chooses any of these that is 0.
	Returns                int
	Numbers, Margin, Depth int
	Enemies, Packs         int
}

// scale returns the value that is as far from easy to hard as the difficulty is, unless one was chosen.
func (w *Wish) scale(chosen, easy, hard int) int {
	if chosen != 0 {
		return chosen
	}
	return (easy*(Hardest-w.Difficulty) + hard*w.Difficulty + Hardest/2) / Hardest
}

// second is the ticks that sizes are reckoned by, so that a game keeps its pace at any tick rate.
func (w *Wish) second() int { return min(max(w.TickRate, 30), 600) }

func between(random *rand.Rand, low, high int) int { return low + random.IntN(high-low+1) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Rally makes a rally. As it gets harder the paddle shrinks and the ball speeds up, to the limits of the proof.
func Rally(random *rand.Rand, w Wish) *level.Rally {
	r := &level.Rally{BallVY: w.scale(0, 2, 3) + random.IntN(2), Returns: w.scale(w.Returns, 2, 5)}
	gain := between(random, 4, 5)
	r.PaddleSpeed = r.BallVY + gain
	// Stray and catchUp are the bounds that the proof will find.
	stray := (w.Slack+1)*(r.PaddleSpeed+r.BallVY) - 1
	r.Height = min(max(8*w.second(), 6*stray), 5000)
	r.Width = r.Height * between(random, 16, 19) / 10
	r.PaddleReach = stray + w.scale(0, r.Height/8, 0)
	catchUp := w.Slack + ceilDiv(r.Height-r.PaddleReach, gain)
	r.BallVX = r.Width / w.scale(0, 2*catchUp, catchUp)
	return r
}

// Duel makes a duel that the best play wins by the margin, and in which greedy play ends with the
// higher total, against the game's opponent and against the best. It returns nil if it finds none.
func Duel(random *rand.Rand, w Wish) *level.Duel {
	const tries = 20_000
	d := &level.Duel{
		Stack:  make([]int, w.scale(w.Numbers, 6, 14)),
		Margin: w.scale(w.Margin, 1, 5),
		Depth:  w.scale(w.Depth, 2, 8),
	}
	top := max(20, 3*d.Margin)
	for range tries {
		for i := range d.Stack {
			d.Stack[i] = between(random, -top/2, top)
		}
		// The player always takes the first number, so that sets the lead. An easy duel has some to spare.
		d.Stack[0] -= duel.Value(d.Stack) + d.Margin + w.scale(0, 6, 0)
		inRange := -top/2 <= d.Stack[0] && d.Stack[0] <= top
		if inRange && greedLoses(d, 0) && greedLoses(d, d.Depth) {
			return d
		}
	}
	return nil
}

// greedLoses reports whether greedy play ends with the higher total, against an opponent who looks so deep.
func greedLoses(d *level.Duel, opponentsDepth int) bool {
	var s duel.State
	for !s.Won && !s.Lost {
		depth := 1
		if s.OpponentsTurn {
			depth = opponentsDepth
		}
		s = duel.Step(d, s, duel.BestMove(d, s, depth))
	}
	return s.Player > s.Opponent
}

// Skirmish makes a skirmish whose hero begins too hurt to fight, and so needs the packs.
// As it gets harder the enemies grow in number and health, and the health to spare shrinks to none.
func Skirmish(random *rand.Rand, w Wish) *level.Skirmish {
	second := w.second()
	reach := 2*w.Slack*(heroSpeed+fastestEnemy) + second/3
	length := min(max(9*second, 6*reach), 10_000)
	k := &level.Skirmish{
		Length: length,
		Hero:   level.Fighter{X: between(random, length/5, length/3), Speed: heroSpeed, Damage: 1, Range: reach},
	}
	// Harm is what all the enemies together deal in a tick.
	harm := 0
	enemies := w.scale(w.Enemies, 1, 4)
	for i := range enemies {
		enemy := level.Fighter{
			X:      length*3/5 + (4*i+between(random, 1, 3))*length/10/enemies,
			Speed:  between(random, 1, fastestEnemy),
			Health: w.scale(0, 2*second, 3*second) + random.IntN(second),
			Damage: between(random, 1, 3),
			Range:  between(random, second/4, second/3),
		}
		k.Enemies = append(k.Enemies, enemy)
		harm += enemy.Damage
	}
	k.RedLine = harm * second / 3
	k.Packs = placePacks(random, w.scale(w.Packs, 1, 2), length)
	shareOutHealth(k, w, harm)
	return k
}

// The speeds in a skirmish.
const heroSpeed, fastestEnemy = 4, 2

// placePacks puts the first pack away from the enemies. The rest lead back toward them.
func placePacks(random *rand.Rand, count, length int) []level.Pack {
	packs := make([]level.Pack, count)
	for i := range packs {
		packs[i].X = (4*i + between(random, 1, 3)) * length / 8 / max(count, 3)
	}
	if count == 2 {
		packs[1].X = between(random, length*2/5, length/2)
	}
	return packs
}

// shareOutHealth gives the hero and the packs what the proof needs. The packs share the cost
// of the fight, and each walk to a pack is paid for just before it begins.
func shareOutHealth(k *level.Skirmish, w Wish, harm int) {
	fight := skirmish.NewBot(k, w.Slack).Need - k.RedLine
	for i := range k.Packs {
		k.Packs[i].Heal = ceilDiv(fight, len(k.Packs))
	}
	walk := func(from, to int) int { return ceilDiv(max(to-from, from-to), heroSpeed) }
	spare := 1 + w.scale(0, harm*w.second()/2, 0)
	k.Hero.Health = k.RedLine + spare + harm*(w.Slack+1+walk(k.Hero.X, k.Packs[0].X))
	for i := 1; i < len(k.Packs); i++ {
		last := &k.Packs[i-1]
		last.Heal += harm * (2*w.Slack + 1 + walk(last.X, k.Packs[i].X))
	}
}
