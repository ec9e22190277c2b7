package cert

import (
	"fmt"
	"slices"
)

// A Controller is a rule for playing an encounter. At each tick, what it does is
// what it decided 0 to slack ticks before; until its first decision, nothing.
type Controller string

// The controllers. All but Placed and Matching only press buttons.
const (
	FixedSpeed Controller = "fixed-speed"     // rally: move toward the ball at the paddle's speed
	Matching   Controller = "matching"        // rally: start level with the ball, and move as it does
	Placed     Controller = "placed"          // rally: put the paddle where the ball is
	ByTable    Controller = "table"           // duel: take what the table says is best
	Survivor   Controller = "flee-fight-heal" // skirmish: fight if health allows, or else heal, or else flee
)

// An EncounterProof claims that Controller wins an encounter at the certificate's
// slack, whatever the adversary does. If its verdict is [Refuted], it claims that
// the controller loses Play or, for a duel, that every play loses to the best one.
type EncounterProof struct {
	// ID is that of the encounter.
	ID         string     `json:"id"`
	Verdict    Verdict    `json:"verdict"`
	Controller Controller `json:"controller"`
	// Ticks bounds how long a rally or a skirmish lasts.
	Ticks int `json:"ticks,omitzero"`
	// CatchUp bounds the ticks after which a rally's paddle is under the ball for good.
	CatchUp int `json:"catch_up,omitzero"`
	// Table holds, for each place in a duel's stack and for its end, the total of
	// whoever moves there less the other's, under the best play of both.
	Table []int `json:"table,omitempty"`
	// A skirmish's bot fights once its health is above Need, and strikes when an enemy is within Trigger.
	Need    int `json:"need,omitzero"`
	Trigger int `json:"trigger,omitzero"`
	// Serve begins a rally's losing play.
	Serve Serve  `json:"serve,omitzero"`
	Play  []Beat `json:"play,omitempty"`
}

// A Serve is how a rally begins: the heights of the ball and the paddle, and which way the ball goes.
type Serve struct {
	Ball   int  `json:"ball"`
	Paddle int  `json:"paddle"`
	Up     bool `json:"up"`
}

// A Beat is what the adversary chooses for some ticks running.
type Beat struct {
	Ticks int `json:"ticks"`
	// Late is the age in ticks of the decision that the controller acts on.
	Late int `json:"late"`
	// Moves has -1, 0 or 1 for each enemy of a skirmish. For a rally it has one
	// number, and if that is 1 the opponent returns the ball upward.
	Moves []int `json:"moves"`
}

// MaxPlay is the most ticks in all the losing plays of a certificate.
const MaxPlay = 200_000

// PressesButtons reports whether a player could do what the controller does.
func (c Controller) PressesButtons() bool { return c != Placed && c != Matching }

func (c Controller) known() bool {
	return slices.Contains([]Controller{FixedSpeed, Matching, Placed, ByTable, Survivor}, c)
}

const controllers = "use fixed-speed, matching, placed, table or flee-fight-heal"

func validateEncounters(proofs []EncounterProof) error {
	ticks := 0
	for i := range proofs {
		p, key := &proofs[i], fmt.Sprintf("encounters[%d]", i)
		if p.Verdict != Proven && p.Verdict != Refuted {
			return malformed(key, fmt.Sprintf("has the verdict %q", p.Verdict), "use proven or refuted")
		}
		if !p.Controller.known() {
			return malformed(key, fmt.Sprintf("has the unknown controller %q", p.Controller), controllers)
		}
		for _, b := range p.Play {
			if b.Ticks < 1 || b.Ticks > MaxPlay-ticks || slices.ContainsFunc(b.Moves, func(m int) bool { return m < -1 || m > 1 }) {
				return malformed(key, "has a play with a figure out of range", remake)
			}
			ticks += b.Ticks
		}
	}
	return nil
}

// faultOfController says what is malformed about the segment's controller, or nothing.
func (s *Segment) faultOfController() (cause, hint string) {
	switch {
	case s.Kind == Encounter && !s.Controller.known():
		return fmt.Sprintf("has the unknown controller %q", s.Controller), controllers
	case s.Kind != Encounter && s.Controller != "":
		return "has a controller but is not an encounter", `remove "controller"`
	}
	return "", ""
}
