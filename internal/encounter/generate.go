package encounter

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

// Rally makes a rally. As it gets harder the paddle shrinks and the ball speeds up, to the limits of the proof.
func Rally(random *rand.Rand, w Wish) *level.Rally {
	r := &level.Rally{BallVY: w.scale(0, 2, 3) + random.IntN(2), Returns: w.scale(w.Returns, 2, 5)}
	gain := between(random, 4, 5)
	r.PaddleSpeed = r.BallVY + gain
	stray := (w.Slack+1)*(r.PaddleSpeed+r.BallVY) - 1
	r.Height = min(max(8*w.second(), 6*stray), 5000)
	r.Width = r.Height * between(random, 16, 19) / 10
	r.PaddleReach = stray + w.scale(0, r.Height/8, 0)
	catchUp := w.Slack + (r.Height-r.PaddleReach+gain-1)/gain
	r.BallVX = r.Width / w.scale(0, 2*catchUp, catchUp)
	return r
}

// Duel makes a duel that the best play wins by the margin, and in which greedy play ends with the
// higher total, against the game's opponent and against the best. It returns nil if it finds none.
func Duel(random *rand.Rand, w Wish) *level.Duel {
	const tries = 20_000
	d := &level.Duel{Stack: make([]int, w.scale(w.Numbers, 6, 14)), Margin: w.scale(w.Margin, 1, 5), Depth: w.scale(w.Depth, 2, 8)}
	top := max(20, 3*d.Margin)
	for range tries {
		for i := range d.Stack {
			d.Stack[i] = between(random, -top/2, top)
		}
		// The player always takes the first number, so that sets the lead. An easy duel has some to spare.
		d.Stack[0] -= duel.Value(d.Stack) + d.Margin + w.scale(0, 6, 0)
		if d.Stack[0] >= -top/2 && d.Stack[0] <= top && greedLoses(d, 0) && greedLoses(d, d.Depth) {
			return d
		}
	}
	return nil
}

func greedLoses(d *level.Duel, opponent int) bool {
	var s duel.State
	for !s.Won && !s.Lost {
		depth := 1
		if s.OpponentsTurn {
			depth = opponent
		}
		s = duel.Step(d, s, duel.BestMove(d, s, depth))
	}
	return s.Player > s.Opponent
}

// Skirmish makes a skirmish whose hero begins too hurt to fight, and so needs the packs.
// As it gets harder the enemies grow in number and health, and the health to spare shrinks to none.
func Skirmish(random *rand.Rand, w Wish) *level.Skirmish {
	const heroSpeed, fastest = 4, 2
	second := w.second()
	reach := 2*w.Slack*(heroSpeed+fastest) + second/3
	length := min(max(9*second, 6*reach), 10_000)
	k := &level.Skirmish{Length: length, Hero: level.Fighter{X: between(random, length/5, length/3), Speed: heroSpeed, Damage: 1, Range: reach}}
	harm := 0
	for i, n := 0, w.scale(w.Enemies, 1, 4); i < n; i++ {
		enemy := level.Fighter{
			X: length*3/5 + (4*i+between(random, 1, 3))*length/10/n, Speed: between(random, 1, fastest),
			Health: w.scale(0, 2*second, 3*second) + random.IntN(second), Damage: between(random, 1, 3), Range: between(random, second/4, second/3),
		}
		k.Enemies, harm = append(k.Enemies, enemy), harm+enemy.Damage
	}
	k.RedLine = harm * second / 3
	// Each leg is paid for just before it is walked, at the price that the proof puts on it.
	spare := 1 + w.scale(0, harm*second/2, 0)
	x, turning, packs := k.Hero.X, w.Slack+1, w.scale(w.Packs, 1, 2)
	k.Packs = make([]level.Pack, packs)
	fight := skirmish.NewBot(k, w.Slack).Need - k.RedLine
	purse := &k.Hero.Health
	*purse = k.RedLine + spare
	for i := range k.Packs {
		// The first lies away from the enemies, and the rest lead back toward them.
		pack := &k.Packs[i]
		pack.X = (4*i + between(random, 1, 3)) * length / 8 / max(packs, 3)
		if packs == 2 && i == 1 {
			pack.X = between(random, length*2/5, length/2)
		}
		*purse += harm * (turning + (max(pack.X-x, x-pack.X)+heroSpeed-1)/heroSpeed)
		x, turning, purse, pack.Heal = pack.X, 2*w.Slack+1, &pack.Heal, (fight+packs-1)/packs
	}
	return k
}
