package losingplay

import (
	"fmt"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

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
		end := states[len(states)-1]
		way := "down"
		if p.Serve.Up {
			way = "up"
		}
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
		who := "the player"
		if s.OpponentsTurn {
			who = "the opponent"
		}
		if len(turns) < told {
			turns = append(turns, fmt.Sprint(who, " takes ", d.Stack[s.Next:s.Next+take]))
		} else if len(turns) == told {
			turns = append(turns, "and so on")
		}
		s = duel.Step(d, s, take)
	}
	return fmt.Sprintf("at best %s; the player ends with %d and the opponent with %d", strings.Join(turns, ", "), s.Player, s.Opponent)
}
