package losingplay_test

import (
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/certify/internal/losingplay"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// mostSlack keeps the games here small enough to play in every way.
const mostSlack = 2

// everyRally plays every serve, return and lateness, a tick at a time. It returns whether a play
// loses, the last tick on which the ball may be off the paddle, and the length of the longest play.
func everyRally(r *level.Rally, q encounter.Question) (loses bool, off, ticks int) {
	type node struct {
		rally.State
		past [mostSlack + 1]int
	}
	now := map[node]bool{}
	for ball := range r.Height + 1 {
		for paddle := range r.Height + 1 {
			for _, up := range []bool{false, true} {
				if q.Paddle != cert.Matching || ball == paddle {
					now[node{State: rally.Start(r, cert.Serve{Ball: ball, Paddle: paddle, Up: up})}] = true
				}
			}
		}
	}
	for off = -1; len(now) > 0; ticks++ {
		next := map[node]bool{}
		for n := range now {
			if max(n.Y-n.Paddle, n.Paddle-n.Y) > r.PaddleReach {
				off = ticks
			}
			copy(n.past[1:q.Slack+1], n.past[:])
			n.past[0] = rally.Move(r, q.Paddle, n.State, rally.State{})
			for late, move := range n.past[:q.Slack+1] {
				if q.Paddle == cert.Placed && late <= ticks {
					move -= n.Paddle
				}
				for _, up := range []bool{false, true} {
					s := rally.Step(r, n.State, move, up)
					if s.Lost {
						return true, 0, 0
					} else if !s.Won {
						next[node{s, n.past}] = true
					}
				}
			}
		}
		now = next
	}
	return false, off, ticks
}

// everySkirmish plays every move of up to two enemies, and every lateness. It returns whether
// a play loses, and the length of the longest play, which it counts only as far as the limit.
func everySkirmish(k *level.Skirmish, slack, limit int) (loses bool, ticks int) {
	type node struct {
		skirmish.State
		bot  skirmish.Bot
		past [mostSlack + 1]string
	}
	type visit struct {
		longest int
		done    bool
	}
	visits := map[node]visit{}
	var longest func(n node) int
	longest = func(n node) int {
		if loses = loses || n.Lost; loses || n.Won {
			return 0
		}
		if v, ok := visits[n]; ok && v.done {
			return v.longest
		} else if ok {
			return limit
		}
		visits[n] = visit{}
		next, most := n, 0
		copy(next.past[1:slack+1], n.past[:])
		next.past[0] = next.bot.Decide(k, &n.State)
		for late, hold := range next.past[:slack+1] {
			for moves := 0; moves < 6*len(k.Enemies)-3 && (late == 0 || hold != next.past[late-1]); moves++ {
				next.State = skirmish.Step(k, n.State, hold, []int{moves%3 - 1, moves/3 - 1})
				most = max(most, min(1+longest(next), limit))
			}
		}
		visits[n] = visit{most, true}
		return most
	}
	ticks = longest(node{State: skirmish.Start(k), bot: skirmish.NewBot(k, slack)})
	return loses, ticks
}

// A tally compares verdicts with the truth.
type tally struct{ proven, refuted, unknownWins, unknownLoses int }

// judge returns the proof if the encounter is proven.
func (c *tally) judge(t *testing.T, e *level.Encounter, q encounter.Question, loses bool) *cert.EncounterProof {
	t.Helper()
	if err := e.Validate(); err != nil {
		t.Fatal(err)
	}
	proof, why := encounter.Prove(e, q)
	switch {
	case why == nil && loses:
		t.Fatalf("%+v %+v with %+v is proven, but a play loses", e.Rally, e.Skirmish, q)
	case why == nil:
		c.proven++
		return &proof
	case losingplay.Find(e, q) != nil:
		if c.refuted++; !loses {
			t.Fatalf("%+v %+v with %+v is refuted, but no play loses", e.Rally, e.Skirmish, q)
		}
	case loses:
		c.unknownLoses++
	default:
		c.unknownWins++
	}
	return nil
}

func (c *tally) report(t *testing.T) {
	t.Helper()
	if t.Logf("%+v", *c); c.proven == 0 || c.refuted == 0 || c.unknownLoses > 0 {
		t.Error("want some of each verdict, and every loss found")
	}
}

func TestRalliesAgreeWithExhaustivePlay(t *testing.T) {
	t.Parallel()
	for _, paddle := range []cert.Controller{cert.FixedSpeed, cert.Matching, cert.Placed} {
		random := rand.New(rand.NewPCG(1, 1))
		var c tally
		for range testenv.Count(12, 400) {
			q := encounter.Question{Slack: random.IntN(mostSlack + 1), Paddle: paddle}
			r := &level.Rally{Width: 2 + random.IntN(14), Height: 6 + random.IntN(14), BallVX: 1 + random.IntN(2), BallVY: random.IntN(3), Returns: 1 + random.IntN(2)}
			r.PaddleSpeed = random.IntN(5)
			e := &level.Encounter{Kind: level.RallyEncounter, Rally: r}
			// The shortest paddle that is proven, one just short of it, and one far short.
			for _, why := encounter.Prove(e, q); why != nil; _, why = encounter.Prove(e, q) {
				r.PaddleReach++
			}
			for _, reach := range []int{r.PaddleReach, r.PaddleReach - 1, r.PaddleReach / 4} {
				r.PaddleReach = max(reach, 0)
				loses, off, ticks := everyRally(r, q)
				if p := c.judge(t, e, q, loses); p != nil && (off >= p.CatchUp || ticks != p.Ticks) {
					t.Fatalf("%+v with %+v: the ball may be off the paddle at tick %d of %d, against %+v", r, q, off, ticks, p)
				}
			}
		}
		c.report(t)
	}
}

func smallRoom(random *rand.Rand, slack int) *level.Skirmish {
	k := &level.Skirmish{Length: 5 + 3*slack + random.IntN(8), RedLine: random.IntN(3)}
	place := func() int { return random.IntN(k.Length + 1) }
	k.Hero = level.Fighter{X: place(), Speed: 1 + random.IntN(2)*random.IntN(2), Damage: 1 + random.IntN(2)}
	fastest := 0
	for range 1 + random.IntN(2)*(1-slack/2) {
		k.Enemies = append(k.Enemies, level.Fighter{X: place(), Health: 1 + random.IntN(4), Speed: random.IntN(5) / 2, Damage: 1 + random.IntN(2), Range: random.IntN(5)})
		fastest = max(fastest, k.Enemies[len(k.Enemies)-1].Speed)
	}
	k.Hero.Range = (2*slack+1)*(k.Hero.Speed+fastest) - 1 + random.IntN(4)
	for range random.IntN(3) {
		k.Packs = append(k.Packs, level.Pack{X: min(max(k.Hero.X+random.IntN(7)-3, 0), k.Length), Heal: 5 + random.IntN(40)})
	}
	return k
}

func TestSkirmishesAgreeWithExhaustivePlay(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	var c tally
	healed := 0
	for range testenv.Count(25, 600) {
		q := encounter.Question{Slack: random.IntN(mostSlack + 1)}
		k := smallRoom(random, q.Slack)
		e := &level.Encounter{Kind: level.SkirmishEncounter, Skirmish: k}
		k.Hero.Health = k.RedLine + 1
		for _, why := encounter.Prove(e, q); why != nil; _, why = encounter.Prove(e, q) {
			k.Hero.Health++
		}
		if k.Hero.Health > 60 {
			continue
		}
		// The least health that is proven, one less, and then one less of the range.
		for _, less := range []*int{new(int), &k.Hero.Health, &k.Hero.Range} {
			if *less--; e.Validate() == nil {
				const forEver = 1 << 20
				loses, ticks := everySkirmish(k, q.Slack, forEver)
				if p := c.judge(t, e, q, loses); p != nil && ticks > p.Ticks {
					t.Fatalf("%+v with slack %d may last %d ticks, not %d", k, q.Slack, ticks, p.Ticks)
				} else if p != nil && k.Hero.Health <= p.Need {
					healed++
				}
			}
			*less++
		}
	}
	if c.report(t); healed == 0 {
		t.Error("no proof needed a pack")
	}
}
