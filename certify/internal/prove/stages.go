package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A plannerKey is a stage, and what else is taken to act on the body while a manoeuvre is planned.
type plannerKey struct {
	stage physics.Stage
	physics.Effect
}

var noEffect = physics.Effect{Gravity: px}

// at returns the prover for a stage's world.
func (c *common) at(stage physics.Stage) *Prover {
	key := plannerKey{stage, noEffect}
	if c.planners[key] == nil {
		p := &Prover{common: c, w: c.root.At(stage)}
		if c.purpose == witness.Escaping {
			p.w = surelyDeadly(p.w)
		}
		if c.purpose != witness.Visiting {
			p.w = withoutTrinkets(p.w)
		}
		p.atlas = newAtlas(p.w, c.margin, c.purpose)
		p.planFor(p.w.Body)
		c.planners[key], c.work = p, c.work+len(c.planners)*len(p.w.Slabs)
	}
	return c.planners[key]
}

// withoutTrinkets returns the world without the items that change nothing, which a pilot would look for on every tick.
func withoutTrinkets(w *physics.World) *physics.World {
	bare := *w
	bare.Items = nil
	for _, z := range w.Items {
		if z.Required || z.Acts() {
			bare.Items = append(bare.Items, z)
		}
	}
	return &bare
}

// surelyDeadly returns the world without the dangers that an escape cannot count on.
func surelyDeadly(w *physics.World) *physics.World {
	sure := *w
	sure.Roamers, sure.TimeLimit = nil, 0
	sure.Hazards = slices.DeleteFunc(slices.Clone(w.Hazards), func(z physics.Zone) bool { return z.Mover != nil || z.Damage > 0 })
	return &sure
}

// planFor works out the figures by which manoeuvres are drawn.
func (p *Prover) planFor(b physics.Body) {
	b.AirJumps, b.ExtraJumps = b.AirJumps+b.ExtraJumps, 0
	depth := physics.Fixed(p.w.Level.Height)
	p.body, p.best = b, b.Envelope(b.FastestLaunch(b.MaxSlope), depth)
	p.lifted, p.fastest = p.best, b.Run
	if len(p.w.Fields) > 0 {
		ablest := p.w.Ablest(p.w.Stage, p.w.Fields)
		p.lifted, p.fastest = ablest.Envelope(ablest.FastestLaunch(b.MaxSlope), depth), ablest.Run
	}
	b.AirJumps, b.CoyoteTicks = 0, 0
	p.single, p.drop = b.Envelope(b.Launch(0, 0), depth), b.Envelope(0, depth)
	p.span = max(2*int64(p.single.Apex), 8) * b.Run
	p.runUp = physics.Coast(b.Run, b.Acceleration) + b.Run
}

// between returns the stretch that a move from one rectangle to another is likely to cross.
func (p *Prover) between(from, to physics.Rect) (x0, x1 int64) {
	a, b := min(from.X1, to.X1), max(from.X0, to.X0)
	return min(a, b) - p.span, max(a, b) + p.span
}

// envelopeFor bounds the flights from one rectangle toward another, with the help of any zone on the way.
func (p *Prover) envelopeFor(from, to physics.Rect) *physics.Envelope {
	if len(p.w.Fields.Near(p.between(from, to))) > 0 {
		return &p.lifted
	}
	return &p.best
}

// planner returns the prover as it should plan one try: for a tired jump, and by turns for each zone on the way.
func (p *Prover) planner(from *state, to *aim, try int) *Prover {
	key := plannerKey{p.w.Stage, noEffect}
	if fields := p.w.Fields.Near(p.between(from.Rect, to.Rect)); len(fields) > 0 && try%3 != 2 {
		key.Effect = *fields[try/3%len(fields)].Effect
	}
	key.Jump -= p.w.Fatigue.At(p.ageAt(from, to.Rect)) * p.w.Fatigue.Loses
	if p.planners[key] == nil {
		changed := *p
		changed.planFor(p.w.Body.With(&key.Effect))
		p.planners[key] = &changed
	}
	return p.planners[key]
}

// ageAt guesses how long ago the jump will have been restored, once the player has run up to something.
func (p *Prover) ageAt(from *state, to physics.Rect) int64 {
	dx, _ := apart(from.footing, to)
	return p.before(from).Age + dx/p.w.Body.Run
}

// goneAt returns the shapes that make up a stage.
func (c *common) goneAt(stage physics.Stage) (gone setting.Taken) {
	for i, boost := range c.root.Boosts {
		if stage>>i&1 != 0 {
			gone = gone.With([]int{boost.Shape})
		}
	}
	return gone
}

// placesIn marks the atlas's places that have some of a closure's ground.
func (p *Prover) placesIn(closure *sweep.Closure) []bool {
	marks := make([]bool, len(p.atlas.places))
	var boxes []physics.Box
	for _, span := range closure.Ground {
		boxes = p.w.Rebased(boxes[:0], closure.World, physics.Box{Area: closure.World.On(span), Mode: physics.Mode{Piece: span.Piece}})
		for _, b := range boxes {
			if on := p.atlas.surfaceOf[b.Piece]; on >= 0 {
				for i := p.atlas.surfaces[on].firstPlace; i < p.atlas.surfaces[on].endPlace; i++ {
					marks[i] = marks[i] || p.atlas.places[i].X0 <= b.X1 && b.X0 <= p.atlas.places[i].X1
				}
			}
		}
	}
	return marks
}
