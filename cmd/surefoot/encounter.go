package main

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/level"
)

// An encounterClaim is what the checker has confirmed about one encounter.
type encounterClaim struct {
	ID         string              `json:"id"`
	Kind       level.EncounterKind `json:"kind"`
	Verdict    cert.Verdict        `json:"verdict"`
	Controller cert.Controller     `json:"controller"`
	// Refutes is "controller" or "every play".
	Refutes string `json:"refutes,omitempty"`
	Message string `json:"message"`
}

// encounterClaims lists the claims of a certificate that has been checked.
func encounterClaims(f *cert.File) (claims []encounterClaim) {
	if f.Certificate == nil {
		return nil
	}
	for i := range f.Certificate.Encounters {
		p := &f.Certificate.Encounters[i]
		index := slices.IndexFunc(f.Level.Encounters, func(e level.Encounter) bool { return e.ID == p.ID })
		e := &f.Level.Encounters[index]
		claim := encounterClaim{ID: e.ID, Kind: e.Kind, Verdict: p.Verdict, Controller: p.Controller, Message: encounter.Claim(e, p)}
		if p.Verdict == cert.Refuted {
			claim.Refutes = "controller"
			if encounter.RefutesEveryPlay(e, p) {
				claim.Refutes = "every play"
			}
		}
		claims = append(claims, claim)
	}
	return claims
}

// tell returns a line for each claim, leaving out the refutations unless they are wanted.
func tell(claims []encounterClaim, refutations bool) (text string) {
	for _, claim := range claims {
		if claim.Verdict == cert.Proven || refutations {
			text += "\n  " + printable(claim.ID+": "+claim.Message)
		}
	}
	return text
}

// slackAlone stands in for tolerances where there are no take-offs, and so no margin.
func slackAlone(slack int, _ float64) string {
	text, _, _ := strings.Cut(tolerances(slack, 0), ",")
	return text
}
