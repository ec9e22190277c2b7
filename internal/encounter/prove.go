// Package encounter is what is clever about encounters, and never trusted: it
// drafts proofs, hunts for losing plays, looks for numbers that work, and makes
// encounters to a difficulty. The checkers under challenges have the last word.
package encounter

import (
	"cmp"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Question is how late a controller may be, and which one plays a rally. The default is the fixed-speed paddle.
type Question struct {
	Slack  int
	Paddle cert.Controller
}

// Prove returns a proof that the checker has accepted, or the condition that fails.
func Prove(e *level.Encounter, q Question) (p cert.EncounterProof, err error) {
	p = draft(e, q)
	switch e.Kind {
	case level.RallyEncounter:
		p.CatchUp, p.Ticks, err = rally.Bounds(e.Rally, p.Controller, q.Slack)
	case level.SkirmishEncounter:
		p.Ticks, err = skirmish.Bounds(e.Skirmish, skirmish.Bot{Need: p.Need, Trigger: p.Trigger}, q.Slack)
	case level.DuelEncounter:
	}
	if err != nil {
		return p, err
	}
	return p, confirm(e, &p, q.Slack)
}

// draft returns a proof that has the controller and its numbers, and no bounds.
func draft(e *level.Encounter, q Question) cert.EncounterProof {
	p := cert.EncounterProof{ID: e.ID, Verdict: cert.Proven}
	switch e.Kind {
	case level.RallyEncounter:
		p.Controller = cmp.Or(q.Paddle, cert.FixedSpeed)
	case level.DuelEncounter:
		p.Controller, p.Table = cert.ByTable, duel.Table(e.Duel.Stack)
	case level.SkirmishEncounter:
		bot := skirmish.NewBot(e.Skirmish, q.Slack)
		p.Controller, p.Need, p.Trigger = cert.Survivor, bot.Need, bot.Trigger
	}
	return p
}

func confirm(e *level.Encounter, p *cert.EncounterProof, slack int) error {
	switch e.Kind {
	case level.RallyEncounter:
		return rally.Check(e.Rally, p, slack)
	case level.DuelEncounter:
		return duel.Check(e.Duel, p)
	default:
		return skirmish.Check(e.Skirmish, p, slack)
	}
}

// RefutesEveryPlay reports whether a proof that has been checked refutes more than its controller.
func RefutesEveryPlay(e *level.Encounter, p *cert.EncounterProof) bool {
	return p.Verdict == cert.Refuted && (e.Duel != nil || p.Controller == cert.FixedSpeed && rally.OutOfReach(e.Rally, p.Serve))
}

// Claim says in words what a proof that has been checked establishes.
func Claim(e *level.Encounter, p *cert.EncounterProof) string {
	switch proven := p.Verdict == cert.Proven; {
	case e.Kind == level.DuelEncounter && proven:
		return fmt.Sprintf("the table's play ends at least %d lower than any opponent", -p.Table[0])
	case e.Kind == level.DuelEncounter:
		return "every play loses to the best opponent"
	case RefutesEveryPlay(e, p):
		return "every play loses to a serve that is out of reach"
	case e.Kind == level.RallyEncounter && proven:
		return fmt.Sprintf("the %s paddle is under the ball within %d ticks, never loses a point, and wins within %d", p.Controller, p.CatchUp, p.Ticks)
	case e.Kind == level.RallyEncounter:
		return fmt.Sprintf("the %s paddle can lose, though other play might not", p.Controller)
	case proven:
		return fmt.Sprintf("the bot stays above the red line whatever the enemies do, and clears the room within %d ticks", p.Ticks)
	}
	return "the room's bot can lose, though other play might not"
}

// MostSlack returns the greatest slack, up to that asked, with which the encounter is proven, or -1.
func MostSlack(e *level.Encounter, q Question) int {
	for ; q.Slack >= 0; q.Slack-- {
		if _, err := Prove(e, q); err == nil {
			break
		}
		if e.Kind == level.DuelEncounter {
			return -1
		}
	}
	return q.Slack
}
