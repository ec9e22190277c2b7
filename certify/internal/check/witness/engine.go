package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file holds a witness that has a margin to what Godot does at walls, openings and one-way floors.

// roundCorners adds the moves past the end of a wall that begin a skin away from
// it. Closing that gap takes part of the tick, so an engine may pass a tick sooner.
func (c *Checker) roundCorners(t *tracked, in physics.Buttons) {
	for i := range len(c.motions) {
		m := &c.motions[i]
		if m.Contact&physics.HitWall == 0 {
			continue
		}
		// A move shorter than the skin passes from as far away as it can.
		wall := m.X0
		away := max(min(physics.Skin, physics.Abs(m.Impact.X)-2), 0)
		if m.Impact.X > 0 {
			away = -away
		}
		known := len(c.motions)
		c.drift = physics.Skin
		c.motions = c.World.MoveBox(c.motions, &physics.Box{Area: m.From.Between(wall-physics.Skin, wall+physics.Skin).Moved(away, 0), Mode: t.Mode}, in)
		past := slices.DeleteFunc(c.motions[known:], func(n physics.Motion) bool { return (n.X0-wall)*away >= 0 && (n.X1-wall)*away >= 0 })
		c.motions = c.motions[:known+len(past)]
	}
}

// isGuardAtWall reports whether a box that a wall has stopped makes a guard on x true only by being nearer to the wall than an engine lets it.
func (c *Checker) isGuardAtWall(t *tracked, until cert.Guard, in physics.Buttons, at int64) bool {
	if c.Margin <= 0 || t.VX != 0 || t.Climbing {
		return false
	}
	switch in & (physics.Left | physics.Right) {
	case physics.Right:
		return until == cert.XAtLeast && t.X1 < at+physics.Skin
	case physics.Left:
		return until == cert.XAtMost && t.X0 > at-physics.Skin
	default:
		return false
	}
}

// lift adds the ends of a tick that an engine lifts onto a one-way floor.
//
// A body that is walking, climbing or still rising is not followed through the usual lift, which only nudges it along its way.
func (c *Checker) lift() {
	for i := range len(c.motions) {
		m := &c.motions[i]
		// Ground under a deeper lift is a snag.
		if m.Stands() {
			continue
		}
		goesOn := m.Climbing || c.World.Body.Pull(m.VY) > 0
		if goesOn && c.World.MostLift <= physics.UsualLift {
			continue
		}
		c.lifts = c.World.Lifts(c.lifts[:0], m.Area)
		c.Work.Pay(work.Step, len(c.lifts))
		for _, lift := range c.lifts {
			if goesOn && lift.Height <= physics.UsualLift {
				continue
			}
			lift.From = c.pastTheCorners(lift)
			if lift.From.Empty() {
				continue
			}
			lift.Onto.X0 = lift.From.X0
			lift.Onto.X1 = lift.From.X1
			// The engine may take several ticks over it, so the body may be at any height on the way.
			lifted := *m
			lifted.Area = c.World.On(lift.Onto)
			if goesOn {
				lifted.Area = physics.AreaOf(lifted.Bounds().Union(lift.From.Bounds())).Below(c.World.Pieces[lift.Onto.Piece].Line)
			}
			c.motions = append(c.motions, lifted)
		}
	}
}

// pastTheCorners returns the part of a lift that is at least as far in from the ends of a level floor as it is under it.
// An engine lifts a body only if up is its shortest way out.
func (c *Checker) pastTheCorners(lift physics.Lift) physics.Area {
	p := &c.World.Pieces[lift.Onto.Piece]
	from := lift.From
	for _, direction := range [...]int64{-1, 1} {
		if end := p.End(direction); p.Slope == 0 && p.Next(direction) == physics.Ledge {
			from = from.Above(physics.Line{X: end, Y: p.At(end) - physics.Skin*physics.Fine, Slope: direction * physics.Fine})
		}
	}
	return from
}

// missesLift checks that no motion ends where an engine may lift it onto a one-way platform that moves, as [Checker.lift] has it.
func (c *Checker) missesLift(z *passing) error {
	if !z.known || z.Solid {
		return nil
	}
	b := &c.World.Body
	lift := physics.LiftOf(&c.World.Level.Shapes[z.Shape])
	rise := max(z.after.Y-z.before.Y, 0)
	under := b.Deck(z.Zone, z.after)
	under.Y0 -= lift
	under.Y1 = under.Y1 - physics.Seam - 1
	for i := range c.motions {
		m := &c.motions[i]
		goesOn := m.Stands() || m.Climbing || b.Pull(m.VY) > rise
		if (!goesOn || lift > physics.UsualLift) && !m.Within(under).Empty() {
			return claim.Reject(claim.Reach, m.Bounds(), "an engine may lift a run onto %q", c.ID(z.Zone))
		}
	}
	return nil
}

// snags says what is wrong with a run that meets each.
var snags = map[physics.Snag]string{
	physics.TightCorridor: "a run passes under a ceiling with too little room to spare for an engine",
	physics.TightShaft:    "a run passes between walls with too little room to spare for an engine",
	physics.LenientSlope:  "a run is stopped by a slope that an engine may walk up",
	physics.DeepLift:      "a run walks under a one-way platform that an engine may lift it onto",
}

// avoidsSnags checks that the bounds of a motion meet none.
func (c *Checker) avoidsSnags(swept physics.Rect) error {
	near := c.NearRect(c.World.Snags, swept)
	for i := range near {
		if near[i].Meets(swept) {
			return claim.Reject(claim.Reach, near[i].Rect, "%s", snags[near[i].Snag])
		}
	}
	return nil
}
