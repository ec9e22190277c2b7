package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A proverKey is a stage, and what else is taken to act on the body while a manoeuvre is planned.
type proverKey struct {
	stage  physics.Stage
	effect physics.Effect
}

var noEffect = physics.Effect{Gravity: px}

// forStage returns the prover for a stage's world.
func (c *shared) forStage(stage physics.Stage) *Prover {
	key := proverKey{stage, noEffect}
	if known := c.provers[key]; known != nil {
		return known
	}
	w := c.root.At(stage)
	if c.purpose == witness.Escaping {
		w = withOnlySureDangers(w)
	}
	if c.purpose != witness.Visiting {
		w = withoutIdleItems(w)
	}
	p := &Prover{shared: c, w: w, ground: newGroundMap(w, c.margin, c.purpose)}
	p.planFor(w.Body)
	// Each stage costs more than the last, so that a level with very many runs out of budget.
	c.work += len(c.provers) * len(w.Slabs)
	c.provers[key] = p
	return p
}

// forTry returns the prover as it should plan one try: for a tired jump, and by turns for each zone on the way.
func (p *Prover) forTry(from *state, to *aim, try int) *Prover {
	effect := noEffect
	zones := p.w.Fields.Near(p.stretchBetween(from.Rect, to.Rect))
	if len(zones) > 0 && try%3 != 2 {
		effect = *zones[try/3%len(zones)].Effect
	}
	effect.Jump -= p.w.Fatigue.At(p.ageAt(from, to.Rect)) * p.w.Fatigue.Loses

	key := proverKey{p.w.Stage, effect}
	if p.provers[key] == nil {
		changed := *p
		changed.planFor(p.w.Body.With(&effect))
		p.provers[key] = &changed
	}
	return p.provers[key]
}

// withoutIdleItems returns the world without the items that change nothing, which a pilot would look for on every tick.
func withoutIdleItems(w *physics.World) *physics.World {
	bare := *w
	bare.Items = nil
	for _, z := range w.Items {
		if z.Required || z.Acts() {
			bare.Items = append(bare.Items, z)
		}
	}
	return &bare
}

// withOnlySureDangers returns the world without the dangers that an escape cannot count on.
func withOnlySureDangers(w *physics.World) *physics.World {
	sure := *w
	sure.Roamers = nil
	sure.TimeLimit = 0
	sure.Hazards = slices.DeleteFunc(slices.Clone(w.Hazards), func(z physics.Zone) bool { return z.Mover != nil || z.Damage > 0 })
	return &sure
}

// planFor works out the figures by which manoeuvres are drawn.
func (p *Prover) planFor(b physics.Body) {
	depth := physics.Fixed(p.w.Level.Height)
	b.AirJumps += b.ExtraJumps
	b.ExtraJumps = 0
	p.body = b
	p.anyFlight = b.Envelope(b.FastestLaunch(b.MaxSlope), depth)

	if b.Unbounded() != "" {
		// Nothing says how far this player gets, so aims are offered well beyond a jump.
		p.anyFlight = b.Envelope(2*b.FastestLaunch(b.MaxSlope), depth)
	}
	p.flightInZones = p.anyFlight
	p.runInZones = b.Run
	if len(p.w.Fields) > 0 {
		ablest := p.w.Ablest(p.w.Stage, p.w.Fields)
		p.flightInZones = ablest.Envelope(ablest.FastestLaunch(b.MaxSlope), depth)
		p.runInZones = ablest.Run
	}

	b.AirJumps = 0
	b.CoyoteTicks = 0
	p.oneJump = b.Envelope(b.Launch(0, 0), depth)
	p.drop = b.Envelope(0, depth)
	p.jumpLength = max(2*int64(p.oneJump.Apex), 8) * b.Run
	p.runUp = physics.Coast(b.Run, b.Acceleration) + b.Run
}

// stretchBetween returns the stretch that a move from one rectangle to another is likely to cross.
func (p *Prover) stretchBetween(from, to physics.Rect) (x0, x1 int64) {
	a := min(from.X1, to.X1)
	b := max(from.X0, to.X0)
	return min(a, b) - p.jumpLength, max(a, b) + p.jumpLength
}

// envelopeFor bounds the flights from one rectangle toward another, with the help of any zone on the way.
func (p *Prover) envelopeFor(from, to physics.Rect) *physics.Envelope {
	if len(p.w.Fields.Near(p.stretchBetween(from, to))) > 0 {
		return &p.flightInZones
	}
	return &p.anyFlight
}

// ageAt guesses how long ago the jump will have been restored, once the player has run up to something.
func (p *Prover) ageAt(from *state, to physics.Rect) int64 {
	return p.countersBefore(from).Age + gapAcross(from.footing, to)/p.w.Body.Run
}

// goneAt returns the shapes that make up a stage.
func (c *shared) goneAt(stage physics.Stage) (gone setting.Taken) {
	for i, boost := range c.root.Boosts {
		if stage>>i&1 != 0 {
			gone = gone.With([]int{boost.Shape})
		}
	}
	return gone
}
