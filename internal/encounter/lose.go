package encounter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

// Refute returns a refutation that the checker has accepted, or nil if none was found within the budget.
func Refute(e *level.Encounter, q Question) *cert.EncounterProof {
	p := draft(e, q)
	p.Verdict = cert.Refuted
	switch e.Kind {
	case level.RallyEncounter:
		// A play in which the controller is never late says the most.
		if p.Serve, p.Play = loseRally(e.Rally, p.Controller, 0); p.Play == nil && q.Slack > 0 {
			p.Serve, p.Play = loseRally(e.Rally, p.Controller, q.Slack)
		}
	case level.SkirmishEncounter:
		p.Play = loseSkirmish(e.Skirmish, q.Slack)
	case level.DuelEncounter:
	}
	if confirm(e, &p, q.Slack) != nil {
		return nil
	}
	return &p
}

func loseRally(r *level.Rally, c cert.Controller, slack int) (cert.Serve, []cert.Beat) {
	ways := [][]int{{1}, {-1}}
	h := hunt[rally.State]{
		slack:  slack,
		decide: func(s *rally.State) int { return rally.Move(r, c, *s, rally.State{}) },
		step: func(s rally.State, move int, moves []int) rally.State {
			if move == idle {
				move = 0
			} else if c == cert.Placed {
				move -= s.Paddle
			}
			return rally.Step(r, s, move, moves[0] == 1)
		},
		over: func(s *rally.State) (bool, bool) { return s.Won, s.Lost },
		choices: func(s *rally.State) [][]int {
			if s.X+s.VX >= r.Width {
				return ways
			}
			return ways[:1]
		},
	}
	serves := servesOf(r, c)
	if i := slices.IndexFunc(serves, func(s cert.Serve) bool { return rally.OutOfReach(r, s) }); i >= 0 && c == cert.FixedSpeed {
		serves = serves[i : i+1]
	}
	// Being as late as can be makes the plainest play, so that comes first. Then lateness pushes the paddle down, or up.
	for _, push := range []int{0, 1, -1} {
		for _, serve := range serves {
			for _, way := range ways {
				if h.follow(rally.Start(r, serve), func(*rally.State) []int { return way }, func(s *rally.State) int { return push * (s.Y - s.Paddle) }) {
					return serve, h.beats()
				}
			}
		}
	}
	for _, serve := range serves {
		if h.search(rally.Start(r, serve)) {
			return serve, h.beats()
		}
	}
	return cert.Serve{}, nil
}

// servesOf lists the serves to try: every one on a small court, and else a spread with the paddle at an end or level.
func servesOf(r *level.Rally, c cert.Controller) (serves []cert.Serve) {
	const spread = 24
	steps := min(r.Height, spread)
	for i := range steps + 1 {
		ball := i * r.Height / steps
		for j := range steps + 1 {
			if j == i || c != cert.Matching && (j == 0 || j == steps || r.Height <= spread) {
				serves = append(serves, cert.Serve{Ball: ball, Paddle: j * r.Height / steps}, cert.Serve{Ball: ball, Paddle: j * r.Height / steps, Up: true})
			}
		}
	}
	return serves
}

func loseSkirmish(k *level.Skirmish, slack int) []cert.Beat {
	type room struct {
		skirmish.State
		bot skirmish.Bot
	}
	holds, every := []string{"L", "R", "J"}, [][]int{nil}
	for range k.Enemies {
		var longer [][]int
		for _, moves := range every {
			for _, move := range []int{0, -1, 1} {
				longer = append(longer, append(slices.Clip(moves), move))
			}
		}
		every = longer
	}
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
	if h.follow(start, charge, func(*room) int { return 0 }) || h.follow(start, charge, enemyHealth) || h.search(start) {
		return h.beats()
	}
	return nil
}

// Story tells the losing play of a refutation that has been checked.
func Story(e *level.Encounter, p *cert.EncounterProof, slack int) string {
	latest := 0
	for _, beat := range p.Play {
		latest = max(latest, beat.Late)
	}
	late := fmt.Sprintf("up to %d ticks late", latest)
	if latest == 0 {
		late = "never late"
	}
	switch e.Kind {
	case level.RallyEncounter:
		states, _ := rally.Replay(e.Rally, p, slack)
		end, way := states[len(states)-1], map[bool]string{true: "up", false: "down"}[p.Serve.Up]
		return fmt.Sprintf("the ball is served %s from height %d; the paddle starts at %d, is %s, and on tick %d is at %d when the ball passes at %d",
			way, p.Serve.Ball, p.Serve.Paddle, late, len(states)-1, end.Paddle, end.Y)
	case level.SkirmishEncounter:
		states, _ := skirmish.Replay(e.Skirmish, p, slack)
		end := states[len(states)-1]
		return fmt.Sprintf("the bot is %s, and on tick %d, at x %d, its health falls to %d", late, len(states)-1, end.Hero.X, end.Hero.Health)
	default:
		return duelStory(e.Duel, p.Table)
	}
}

func duelStory(d *level.Duel, table []int) string {
	const told = 12
	var turns []string
	var s duel.State
	for !s.Won && !s.Lost {
		take := duel.Take(d.Stack, table, s.Next)
		if who := map[bool]string{false: "the player", true: "the opponent"}[s.OpponentsTurn]; len(turns) < told {
			turns = append(turns, fmt.Sprint(who, " takes ", d.Stack[s.Next:s.Next+take]))
		} else if len(turns) == told {
			turns = append(turns, "and so on")
		}
		s = duel.Step(d, s, take)
	}
	return fmt.Sprintf("at best %s; the player ends with %d and the opponent with %d", strings.Join(turns, ", "), s.Player, s.Opponent)
}
