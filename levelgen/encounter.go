package levelgen

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// mostRooms keeps the consoles, with all the other keys and power-ups, within what a level may have.
const mostRooms = 8

// Encounters is the [encounters] table. The difficulty chooses any number that is 0.
type Encounters struct {
	RallyReturns    int `json:"rally_returns"`
	DuelNumbers     int `json:"duel_numbers"`
	DuelMargin      int `json:"duel_margin"`
	DuelDepth       int `json:"duel_depth"`
	SkirmishEnemies int `json:"skirmish_enemies"`
	SkirmishPacks   int `json:"skirmish_packs"`
}

func (e *Encounters) validate() error {
	for _, v := range [...]struct {
		key              string
		value, low, high int
	}{
		{"rally_returns", e.RallyReturns, 1, 100}, {"duel_numbers", e.DuelNumbers, 5, 40}, {"duel_margin", e.DuelMargin, 1, 100}, {"duel_depth", e.DuelDepth, 1, 12},
		{"skirmish_enemies", e.SkirmishEnemies, 1, level.MaxFighters}, {"skirmish_packs", e.SkirmishPacks, 1, level.MaxFighters},
	} {
		if v.value != 0 && (v.value < v.low || v.value > v.high) {
			return refuse("encounters."+v.key, fmt.Sprintf("%d is out of range", v.value), fmt.Sprintf("use a value from %d to %d, or 0 to go by the difficulty", v.low, v.high))
		}
	}
	return nil
}

func (b *builder) rally(int) bool {
	return b.room(level.Encounter{Kind: level.RallyEncounter, Rally: games.Rally(b.random, b.wish())})
}

func (b *builder) duel(int) bool {
	d := games.Duel(b.random, b.wish())
	return d != nil && b.room(level.Encounter{Kind: level.DuelEncounter, Duel: d})
}

func (b *builder) skirmish(int) bool {
	return b.room(level.Encounter{Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(b.random, b.wish())})
}

func (b *builder) wish() games.Wish {
	e := &b.cfg.Encounters
	return games.Wish{
		Difficulty: int(b.byDifficulty(0, games.Hardest)), Slack: int(b.Slack), TickRate: b.cfg.Player.TickRate, Returns: e.RallyReturns,
		Numbers: e.DuelNumbers, Margin: e.DuelMargin, Depth: e.DuelDepth, Enemies: e.SkirmishEnemies, Packs: e.SkirmishPacks,
	}
}

// room stands an encounter's console under its screen, before the door that it opens.
func (b *builder) room(e level.Encounter) bool {
	fence, from := b.newFence(), b.ground.End()
	width, tall := b.RoundUp(b.Span*3/2), b.RoundUp(max(b.Body.Height+b.FixedShare(8), 3*b.Margin+px))
	x, half := b.RoundUp(from.X+width/2), b.RoundUp(max(b.FixedShare(13), b.Body.Run+2*b.Margin))
	e.ID = b.addThing(challenges.Box(level.Item, "console", physics.Rect{X0: x - half, Y0: from.Y - b.RoundUp(max(b.Margin+px-b.Body.Height, 0)), X1: x + half, Y1: from.Y + tall})).ID
	// A jump from the gatehouse has about two jumps' height to itself. Under an open sky the screen may be taller.
	top := from.Y + b.Body.Height + b.Share(pick[int64](b.cfg.Level.Style == DoublySloped, 200, 280))
	e.Room = physics.Rect{X0: from.X, Y0: from.Y + tall + b.FixedShare(10), X1: from.X + width, Y1: max(b.RoundDown(min(top, b.height)), from.Y+tall+b.FixedShare(10))}.Pixels()
	proof, err := encounter.Prove(&e, encounter.Question{Slack: int(b.Slack)})
	b.encounters, b.proofs = append(b.encounters, e), append(b.proofs, proof)

	playing := b.runOn(cert.Encounter, string(e.Kind), max(from.X+width-b.Overrun()-b.Body.HalfWidth, x+half+b.Body.HalfWidth))
	playing.Controller, playing.Takes = proof.Controller, []string{e.ID}
	// The door is not claimed as a gate: each would cost the checker a sweep of the level.
	if b.door(e.ID, fence); b.cfg.Level.Style == DoublySloped {
		// The roof keeps a jump above whatever can be stood on, and so clear of the screen.
		b.standing.raise(from.X, from.X+width, from.Y+b.Rise)
	}
	return err == nil
}
