package tally

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// things is what a tally knows of the level's targets, items and hazards.
type things struct {
	// bits has the bit of each shape that is followed, and heals those of the ones that heal.
	bits  map[int]uint32
	heals uint32
	// required is what a win must hold.
	required holding
	powerUps physics.Stage
	// spareHealth is what the heals that are not followed give back.
	spareHealth    int64
	greatestDamage int64
	dangers        map[dangerKey]danger
}

func (t *tally) findThings() things {
	w := t.Root
	found := things{bits: map[int]uint32{}, dangers: map[dangerKey]danger{}}
	for i, shape := range t.Follows {
		found.bits[shape] = 1 << i
	}
	t.Work.Pay(work.Step, len(w.Level.Shapes))
	for _, shape := range w.Required {
		found.required.stage |= t.BoostOf(shape)
		found.required.followed |= found.bits[shape]
	}
	for i, boost := range w.Boosts {
		if boost.Effect != nil {
			found.powerUps |= 1 << i
		}
	}
	for i := range w.Level.Shapes {
		shape := &w.Level.Shapes[i]
		found.greatestDamage = max(found.greatestDamage, int64(shape.Damage))
		switch {
		case shape.Heals == 0 || t.Measure != Damage:
		case found.bits[i] == 0:
			found.spareHealth += int64(shape.Heals)
		default:
			found.heals |= found.bits[i]
		}
	}
	return found
}

// An outcome is some positions at which a tick has left a run alive.
type outcome struct {
	physics.Area
	account
}

// endTick appends what becomes of the runs whose move has ended in an area: they meet the edges and the hazards, then the things and the goals.
func (t *tally) endTick(out []outcome, at physics.Area, a account) []outcome {
	w := t.World
	t.Work.Pay(work.Step, 1)
	at = at.Within(w.Alive)
	if at.Empty() {
		return out
	}
	body := w.Body.Covering(at.Bounds())
	out = t.meetHazards(out, at, a)
	for _, z := range t.NearRect(w.Targets, w.Body.Covering(t.withinATick(at.Bounds()))) {
		out = t.meetThing(out, &z)
	}
	for _, z := range t.NearRect(w.Items, body.Grown(t.Margin)) {
		out = t.meetThing(out, &z)
	}
	for _, goal := range t.NearRect(w.Goals, body.Grown(t.Margin)) {
		t.meetGoal(out, w.Body.Touching(goal.Rect).Grown(t.Margin))
	}
	return out
}

// reachOf returns where a tick that takes a thing may end. A target is met along the move, and not where that ends.
func (t *tally) reachOf(z *physics.Zone) physics.Rect {
	touching := t.World.Body.Touching(z.Rect)
	if t.World.Level.Shapes[z.Shape].Kind == level.Target {
		return t.withinATick(touching)
	}
	return touching.Grown(t.Margin)
}

// meetThing adds, to some outcomes, those in which a thing is taken as well.
func (t *tally) meetThing(outcomes []outcome, z *physics.Zone) []outcome {
	bit := t.bits[z.Shape]
	if bit == 0 && z.Boost == 0 || t.stopped() {
		return outcomes
	}
	reach := t.reachOf(z)
	for _, o := range outcomes {
		isGone := o.followed&bit != 0 || o.stage&z.Boost != 0
		o.Area = o.Within(reach)
		t.Work.Pay(work.Step, 1)
		if isGone || o.Empty() || t.stopped() {
			continue
		}
		o.stage |= z.Boost
		o.followed |= bit
		if bit&t.heals != 0 {
			o.wounds = max(o.wounds-z.Heals, -t.unpaidAt(reach))
		}
		t.hold(o.holding)
		outcomes = append(outcomes, o)
	}
	return outcomes
}

func (t *tally) meetGoal(outcomes []outcome, touching physics.Rect) {
	t.Work.Pay(work.Lookup, len(outcomes))
	for _, o := range outcomes {
		if o.Within(touching).Empty() {
			continue
		}
		t.hold(o.holding).Goal = true
		if t.required.stage&^o.stage == 0 && t.required.followed&^o.followed == 0 {
			t.least = min(t.least, t.cost(o.account))
		}
	}
}

// unpaidAt bounds the damage of a real hit that a player in a rectangle may have had, and that the account has yet to pay for.
// A heal may make up for that as well, so it takes the wounds that far below zero.
func (t *tally) unpaidAt(place physics.Rect) int64 {
	damages := t.damagesNear(place)
	if len(damages) == 0 {
		return 0
	}
	return slices.Max(damages)
}
