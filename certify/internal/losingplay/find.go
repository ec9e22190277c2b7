// Package losingplay looks for a play that an encounter's controller loses, and tells it in words.
// It is never trusted: the game's checker replays whatever it finds.
package losingplay

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/level"
)

// Find returns a refutation that the checker has accepted, or nil if none was found within the budget.
func Find(e *level.Encounter, q encounter.Question) *cert.EncounterProof {
	p := encounter.Draft(e, q)
	p.Verdict = cert.Refuted
	switch e.Kind {
	case level.RallyEncounter:
		// A play in which the controller is never late says the most.
		p.Serve, p.Play = loseRally(e.Rally, p.Controller, 0)
		if p.Play == nil && q.Slack > 0 {
			p.Serve, p.Play = loseRally(e.Rally, p.Controller, q.Slack)
		}
	case level.SkirmishEncounter:
		p.Play = loseSkirmish(e.Skirmish, q.Slack)
	case level.DuelEncounter:
	}
	if encounter.Check(e, &p, q.Slack) != nil {
		return nil
	}
	return &p
}
