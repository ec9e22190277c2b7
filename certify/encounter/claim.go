package encounter

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/level"
)

// RefutesEveryPlay reports whether a proof that has been checked refutes more than its controller.
func RefutesEveryPlay(e *level.Encounter, p *cert.EncounterProof) bool {
	if p.Verdict != cert.Refuted {
		return false
	}
	if e.Duel != nil {
		return true
	}
	return p.Controller == cert.FixedSpeed && rally.OutOfReach(e.Rally, p.Serve)
}

// Claim says in words what a proof that has been checked establishes.
func Claim(e *level.Encounter, p *cert.EncounterProof) string {
	proven := p.Verdict == cert.Proven
	switch {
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
