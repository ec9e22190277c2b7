// Package encounter proves one encounter on its own, and says in words what a proof claims.
// It only drafts: the checkers in challenges/rally, duel and skirmish have the last word.
package encounter

import (
	"cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/encounters"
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
func Prove(e *level.Encounter, q Question) (cert.EncounterProof, error) {
	p := Draft(e, q)
	var err error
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
	return p, Check(e, &p, q.Slack)
}

// Draft returns a proof that has the controller and its numbers, and no bounds.
func Draft(e *level.Encounter, q Question) cert.EncounterProof {
	p := cert.EncounterProof{ID: e.ID, Verdict: cert.Proven}
	switch e.Kind {
	case level.RallyEncounter:
		p.Controller = cmp.Or(q.Paddle, cert.FixedSpeed)
	case level.DuelEncounter:
		p.Controller = cert.ByTable
		p.Table = duel.Table(e.Duel.Stack)
	case level.SkirmishEncounter:
		bot := skirmish.NewBot(e.Skirmish, q.Slack)
		p.Controller = cert.Survivor
		p.Need = bot.Need
		p.Trigger = bot.Trigger
	}
	return p
}

// MostSlack returns the greatest slack, up to that asked, with which the encounter is proven, or -1.
func MostSlack(e *level.Encounter, q Question) int {
	for ; q.Slack >= 0; q.Slack-- {
		if _, err := Prove(e, q); err == nil {
			break
		}
		if e.Kind == level.DuelEncounter {
			return -1 // lateness changes nothing in a duel
		}
	}
	return q.Slack
}

// Check returns nil if the checker accepts the proof.
func Check(e *level.Encounter, p *cert.EncounterProof, slack int) error {
	return encounters.CheckProof(e, p, slack)
}
