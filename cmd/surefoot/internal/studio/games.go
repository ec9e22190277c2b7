package studio

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

// A gameFrame is an encounter between two ticks. The state that its kind names is given.
type gameFrame struct {
	ID string `json:"id"`
	// Ready counts down the ticks until it begins.
	Ready    int             `json:"ready"`
	Held     string          `json:"held"`
	Rally    *rally.State    `json:"rally,omitzero"`
	Duel     *duel.State     `json:"duel,omitzero"`
	Skirmish *skirmish.State `json:"skirmish,omitzero"`
}

// A game is an encounter that is being played on its own Step.
type game struct {
	gameFrame
	// step plays one tick with some buttons held, and decide says which the proof's controller would hold.
	step   func(hold string) (won, lost bool)
	decide func() string
	// before is what was held on the tick before, since a button that is still down is not a new choice.
	before string
}

// newGame begins an encounter. The proof is needed only for decide. A duel's turns take so many ticks, so that they can be followed.
func newGame(e *level.Encounter, proof *cert.EncounterProof, turn int) *game {
	g := &game{gameFrame: gameFrame{ID: e.ID}}
	switch e.Kind {
	case level.RallyEncounter:
		g.beginRally(e.Rally)
	case level.DuelEncounter:
		g.beginDuel(e.Duel, proof, turn)
	case level.SkirmishEncounter:
		g.beginSkirmish(e.Skirmish, proof)
	}
	return g
}

func (g *game) beginRally(r *level.Rally) {
	toss := func() bool { return rand.IntN(2) == 0 }
	g.Rally = new(rally.Start(r, cert.Serve{Ball: rand.IntN(r.Height + 1), Paddle: r.Height / 2, Up: toss()}))
	g.step = func(hold string) (bool, bool) {
		g.Rally = new(rally.Step(r, *g.Rally, rally.Buttons(r, hold), toss()))
		return g.Rally.Won, g.Rally.Lost
	}
	g.decide = func() string {
		move := rally.Move(r, cert.FixedSpeed, *g.Rally, *g.Rally)
		switch {
		case move < 0:
			return "D"
		case move > 0:
			return "U"
		}
		return ""
	}
}

func (g *game) beginDuel(d *level.Duel, proof *cert.EncounterProof, turn int) {
	g.Duel = &duel.State{}
	waited := 0
	g.step = func(hold string) (bool, bool) {
		pressed := strings.Map(func(button rune) rune {
			if strings.ContainsRune(g.before, button) {
				return -1
			}
			return button
		}, hold)
		take := duel.Buttons(pressed)
		g.before = hold
		waited++
		if g.Duel.OpponentsTurn {
			take = 0
			if waited >= turn {
				take = duel.BestMove(d, *g.Duel, d.Depth)
			}
		}
		if take > 0 {
			g.Duel = new(duel.Step(d, *g.Duel, take))
			waited = 0
		}
		return g.Duel.Won, g.Duel.Lost
	}
	g.decide = func() string {
		if g.Duel.OpponentsTurn || waited < turn {
			return ""
		}
		switch duel.Take(d.Stack, proof.Table, g.Duel.Next) {
		case 1:
			return "L"
		case 2:
			return "R"
		}
		return ""
	}
}

func (g *game) beginSkirmish(k *level.Skirmish, proof *cert.EncounterProof) {
	g.Skirmish = new(skirmish.Start(k))
	bot := skirmish.Bot{Need: proof.Need, Trigger: proof.Trigger}
	g.step = func(hold string) (bool, bool) {
		g.Skirmish = new(skirmish.Step(k, *g.Skirmish, hold, skirmish.Charge(k, g.Skirmish)))
		return g.Skirmish.Won, g.Skirmish.Lost
	}
	g.decide = func() string { return bot.Decide(k, g.Skirmish) }
}

// late returns a controller that acts on what the game's own decided some ticks before.
func (g *game) late(delay func() int) func() string {
	// A duel waits for each turn, so lateness changes nothing.
	if delay == nil || g.Duel != nil {
		return g.decide
	}
	var decisions []string
	return func() string {
		decisions = append(decisions, g.decide())
		if at := len(decisions) - 1 - delay(); at >= 0 {
			return decisions[at]
		}
		return ""
	}
}

func proofOf(c *cert.Certificate, id string) *cert.EncounterProof {
	if c != nil {
		if i := slices.IndexFunc(c.Encounters, func(p cert.EncounterProof) bool { return p.ID == id }); i >= 0 {
			return &c.Encounters[i]
		}
	}
	return &cert.EncounterProof{}
}
