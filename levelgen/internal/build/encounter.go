package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

func (b *Builder) rally(int) bool {
	return b.layRoom(level.Encounter{Kind: level.RallyEncounter, Rally: games.Rally(b.Rand, b.encounterWish())})
}

func (b *Builder) duel(int) bool {
	d := games.Duel(b.Rand, b.encounterWish())
	return d != nil && b.layRoom(level.Encounter{Kind: level.DuelEncounter, Duel: d})
}

func (b *Builder) skirmish(int) bool {
	return b.layRoom(level.Encounter{Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(b.Rand, b.encounterWish())})
}

func (b *Builder) encounterWish() games.Wish {
	e := &b.Config.Encounters
	return games.Wish{
		Difficulty: int(b.byDifficulty(0, games.Hardest)), Slack: int(b.Slack), TickRate: b.Config.Player.TickRate, Returns: e.RallyReturns,
		Numbers: e.DuelNumbers, Margin: e.DuelMargin, Depth: e.DuelDepth, Enemies: e.SkirmishEnemies, Packs: e.SkirmishPacks,
	}
}

// layRoom stands an encounter's console under its screen, before the door that it opens.
func (b *Builder) layRoom(e level.Encounter) bool {
	fence := b.newFence()
	from := b.Ground.End()
	width := b.RoundUp(b.Span * 3 / 2)
	tall := b.RoundUp(max(b.Body.Height+b.FixedShare(8), 3*b.Margin+px))
	x := b.RoundUp(from.X + width/2)
	half := b.RoundUp(max(b.FixedShare(13), b.Body.Run+2*b.Margin))
	sunk := b.RoundUp(max(b.Margin+px-b.Body.Height, 0))
	console := physics.Rect{X0: x - half, Y0: from.Y - sunk, X1: x + half, Y1: from.Y + tall}
	e.ID = b.AddFitted(challenges.Box(level.Item, "console", console)).ID
	// A jump from the gatehouse has about two jumps' height to itself. Under an open sky the screen may be taller.
	screen := b.Share(280)
	if b.Config.Level.Style == settings.DoublySloped {
		screen = b.Share(200)
	}
	top := from.Y + b.Body.Height + screen
	bottom := from.Y + tall + b.FixedShare(10)
	top = max(b.RoundDown(min(top, b.Height)), bottom)
	e.Room = physics.Rect{X0: from.X, Y0: bottom, X1: from.X + width, Y1: top}.Pixels()
	proof, err := encounter.Prove(&e, encounter.Question{Slack: int(b.Slack)})
	b.encounters = append(b.encounters, e)
	b.proofs = append(b.proofs, proof)

	playing := b.runOn(cert.Encounter, string(e.Kind), max(from.X+width-b.Overrun()-b.Body.HalfWidth, x+half+b.Body.HalfWidth))
	playing.Controller = proof.Controller
	playing.Takes = []string{e.ID}
	// The door is not claimed as a gate: each would cost the checker a sweep of the level.
	b.door(e.ID, fence)
	if b.Config.Level.Style == settings.DoublySloped {
		// The roof keeps a jump above whatever can be stood on, and so clear of the screen.
		b.Standing.Raise(from.X, from.X+width, from.Y+b.Rise)
	}
	return err == nil
}
