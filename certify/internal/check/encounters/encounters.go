// Package encounters checks that each encounter's controller wins it, or loses the play that is given.
package encounters

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Check checks a certificate's proofs of a level's encounters.
//
// To the physics a console is an item like any other, which is true only of one
// whose game is won. A run may touch a console that it does not claim to take, so
// a certificate with any run in it must prove them all. What a player cannot
// reach stays out of reach if a game is lost, so a refutation needs none.
func Check(l *level.Level, c *cert.Certificate) error {
	proofs := map[string]*cert.EncounterProof{}
	for i := range c.Encounters {
		proofs[c.Encounters[i].ID] = &c.Encounters[i]
	}
	runs := len(c.Segments)+len(c.Trace)+len(c.Ways)+len(c.Escapes) > 0
	used := 0
	for i := range l.Encounters {
		e := &l.Encounters[i]
		var err error
		switch p := proofs[e.ID]; {
		case runs && (p == nil || p.Verdict != cert.Proven):
			err = errors.New("a run may touch its console, and nothing shows that it is won")
		case runs && !p.Controller.PressesButtons():
			err = fmt.Errorf("a player has only buttons, and so cannot be the %s paddle", p.Controller)
		case p != nil:
			used++
			err = CheckProof(e, p, c.Slack)
		}
		if err != nil {
			place := physics.FixedRect(level.Rect{X0: e.Room.X0, Y0: e.Room.Y0, X1: e.Room.X0, Y1: e.Room.Y0})
			return claim.Reject(claim.Encounter, place, "the %s %q: %v", e.Kind, e.ID, err)
		}
	}
	if used != len(c.Encounters) {
		return claim.Unbacked(claim.Encounter, "a proof is given twice, or names no encounter of the level")
	}
	for i, s := range slices.Concat(c.Segments, c.Ways, c.Escapes) {
		plays := func(id string) bool { return proofs[id] != nil && proofs[id].Controller == s.Controller }
		if s.Kind == cert.Encounter && !slices.ContainsFunc(s.Takes, plays) {
			if i >= len(c.Segments) {
				i = claim.NoSegment
			}
			place := physics.FixedRect(level.Rect{X0: s.Entry.X0, Y0: s.Entry.Y0, X1: s.Entry.X0, Y1: s.Entry.Y0})
			return claim.InSegment(i, claim.Reject(claim.Encounter, place, "it takes no console whose game the controller %q is proven to win", s.Controller))
		}
	}
	return nil
}

// CheckProof returns nil if the checker of the encounter's game accepts the proof.
func CheckProof(e *level.Encounter, p *cert.EncounterProof, slack int) error {
	switch e.Kind {
	case level.RallyEncounter:
		return rally.Check(e.Rally, p, slack)
	case level.DuelEncounter:
		return duel.Check(e.Duel, p)
	default:
		return skirmish.Check(e.Skirmish, p, slack)
	}
}
