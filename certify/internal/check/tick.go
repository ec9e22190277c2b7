package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// tick puts into next every state that one tick can lead to from a state of
// now, whatever the adversary does. It rejects if any of them might be lost.
func (c *Checker) tick(now, next *pool, in physics.Buttons) error {
	next.reset()
	for t := range now.all {
		if err := c.move(t, in); err != nil {
			return err
		}
		for i := range c.motions {
			m := &c.motions[i]
			if (m.Piece != t.Piece || m.Contact != 0) && c.w.Sloped {
				// The ground that a tick leaves or crosses must count as ground too.
				c.spans = c.w.GroundIn(c.spans[:0], m.Bounds().Union(m.From.Bounds()))
				for _, span := range c.spans {
					c.run.Steepest = max(c.run.Steepest, physics.Abs(c.w.Pieces[span.Piece].Slope))
				}
				c.Work -= len(c.spans) / 4
			}
			if t.Grounded() {
				// An entry may lie inside a target, so a tick that starts on the ground is no fall onto one.
				m.Impact.Y = 0
			}
			if err := c.carry(next, tracked{m.Box, t.taken, t.ticks + 1}, m); err != nil {
				return err
			}
		}
	}
	return nil
}

// move fills c.motions with the box's motions, and those that the margin adds.
func (c *Checker) move(t *tracked, in physics.Buttons) (err error) {
	c.motions = c.w.MoveBox(c.motions[:0], t.Box, in)
	if c.margin == 0 {
		return nil
	}
	if t.Grounded() {
		if err = c.displace(t, in); err != nil {
			return err
		}
	} else {
		c.roundCorners(t, in)
	}
	for i := range len(c.motions) {
		if c.motions[i].Contact&physics.Landed != 0 && err == nil {
			err = c.slide(c.motions[i])
		}
	}
	return err
}

// skin bounds the gap that an engine keeps between a body and a wall that it slides along.
const skin = physics.Pixel / 12

// roundCorners adds the moves past the end of a wall that begin a skin away from
// it. Closing that gap takes part of the tick, so an engine may pass a tick sooner.
func (c *Checker) roundCorners(t *tracked, in physics.Buttons) {
	for i := range len(c.motions) {
		m := c.motions[i]
		if m.Contact&physics.HitWall == 0 {
			continue
		}
		// A move shorter than the skin passes from as far away as it can.
		wall, away := m.X0, max(min(skin, physics.Abs(m.Impact.X)-2), 0)
		if m.Impact.X > 0 {
			away = -away
		}
		known := len(c.motions)
		c.motions = c.w.MoveBox(c.motions, physics.Box{Area: m.From.Between(wall-skin, wall+skin).Moved(away, 0), Mode: t.Mode}, in)
		past := slices.DeleteFunc(c.motions[known:], func(n physics.Motion) bool { return (n.X0-wall)*away >= 0 && (n.X1-wall)*away >= 0 })
		c.motions = c.motions[:known+len(past)]
	}
}

func leavesGround(m physics.Motion) bool { return !m.Grounded() || m.Contact&physics.WalkedOff != 0 }

// displace adds the take-offs from up to the margin along the ground from each real one.
func (c *Checker) displace(t *tracked, in physics.Buttons) error {
	jumps := in&physics.Jump != 0 && !t.JumpHeld
	c.spans = c.spans[:0]
	for i := range c.motions {
		if m := &c.motions[i]; leavesGround(*m) {
			var overhang bool
			c.spans, overhang = c.w.Spread(c.spans, physics.Span{Piece: t.Piece, X0: m.From.X0, X1: m.From.X1}, c.margin, c.margin)
			// An engine that is out by the margin would have dropped the body before it jumped.
			if overhang && jumps && c.w.Body.CoyoteTicks == 0 {
				return reject(ClaimReach, m.From.Bounds(), "a jump starts within the margin of a ledge")
			}
		}
	}
	if len(c.spans) == 0 {
		return nil
	}
	// The spans hold the real take-offs too, so those need not be kept twice.
	c.motions = slices.DeleteFunc(c.motions, leavesGround)
	stay := len(c.motions)
	for _, span := range c.spans {
		moved := physics.Box{Area: c.w.On(span), Mode: t.Mode}
		moved.Piece = span.Piece
		c.motions = c.w.MoveBox(c.motions, moved, in)
	}
	leave := slices.DeleteFunc(c.motions[stay:], func(m physics.Motion) bool { return !leavesGround(m) })
	c.motions = c.motions[:stay+len(leave)]
	return nil
}

// slide widens a landing on a slope. An engine slides the rest of the tick's
// move along the slope, which shifts the body by up to (m*dy - m*m*dx) / (1 + m*m).
func (c *Checker) slide(m physics.Motion) error {
	slopes := [...]int64{m.Struck, m.Struck}
	if m.Grounded() {
		slopes[1] = c.w.Pieces[m.Piece].Slope
	}
	var left, right int64
	for _, slope := range slopes {
		shift := (m.Impact.Y - slope*m.Impact.X/physics.Fine) * slope / (physics.Fine + slope*slope/physics.Fine)
		left, right = max(left, -shift), max(right, shift)
	}
	if left == 0 && right == 0 {
		return nil
	}
	overhang := true
	if m.Grounded() {
		c.spans, overhang = c.w.Spread(c.spans[:0], physics.Span{Piece: m.Piece, X0: m.X0, X1: m.X1}, left, right)
	}
	if overhang {
		return reject(ClaimReach, m.Bounds(), "a landing on a slope may slide off its end")
	}
	for _, span := range c.spans {
		m.Area, m.Piece = c.w.On(span), span.Piece
		c.motions = append(c.motions, m)
	}
	return nil
}

// staysSafe checks a motion against the level's edges and hazards, and notes its figures.
func (c *Checker) staysSafe(m *physics.Motion) error {
	end, f := m.Bounds(), &c.run.Figures
	if m.Contact&physics.Glanced != 0 {
		return reject(ClaimReach, end, "a run glances off a slope, which engines do not agree on")
	}
	if !c.w.Alive.Grown(-c.margin).Contains(end) {
		return reject(ClaimReach, end, "a run falls out of the level")
	}
	swept := end.Union(m.From.Bounds())
	f.Tube = f.Tube.Union(swept)
	if m.Grounded() {
		f.Steepest = max(f.Steepest, physics.Abs(c.w.Pieces[m.Piece].Slope))
	}
	reach := c.w.Body.HalfWidth + f.Clearance
	hazards := c.w.Hazards.Near(swept.X0-reach, swept.X1+reach)
	for i := range hazards {
		f.Clearance = min(f.Clearance, c.w.Body.Gap(&hazards[i], m.From, m.Area, f.Clearance))
		if f.Clearance < c.margin {
			return reject(ClaimClearance, end, "a run touches the hazard %q", c.w.Level.Shapes[hazards[i].Shape].ID)
		}
	}
	return c.spend(1+len(hazards)/4, end)
}

// meetTargets follows a box past the targets near its motion, from the one at
// index first. The only contact allowed is a sure landing on a target that the
// segment claims to take.
func (c *Checker) meetTargets(next *pool, t tracked, m *physics.Motion, first int) error {
	b, reach := &c.w.Body, c.w.Body.HalfWidth+c.margin
	targets := c.w.Targets.Near(min(m.From.X0, m.X0)-reach, max(m.From.X1, m.X1)+reach)
	c.Work -= len(targets) / 4
	for i := first; i < len(targets) && !t.Empty(); i++ {
		z := &targets[i]
		bit := c.run.bit(z.Shape)
		if c.run.gone.Has(z.Shape) || t.taken&bit != 0 || bit == 0 && !z.Harmful && b.Bounce == 0 ||
			min(m.From.Bounds().Y0, t.Bounds().Y0) >= z.Y1 || b.Gap(z, m.From, t.Area, c.margin) >= c.margin {
			continue
		}
		falling := m.Contact == 0 && !m.Grounded() && m.Impact.Y < 0
		low := t.Below(physics.Level(z.Y1 - 1))
		if falling && low.Empty() {
			continue
		}
		// A state that began the tick under the top must have been inside the target,
		// where only an earlier landing can have put it. From beside it, it runs into the side.
		inside, under := b.Touching(z.Rect), low.Moved(-m.Impact.X, -m.Impact.Y).Below(physics.Level(z.Y1-1))
		top, sideways := inside.Grown(-c.margin), !under.Empty() && (under.X0 < inside.X0 || under.X1 > inside.X1)
		if bit == 0 || !falling || sideways || low.X0 < top.X0 || low.X1 > top.X1 || low.Bounds().Y0 < top.Y0 {
			return reject(ClaimReach, t.Bounds(), "a run meets the target %q other than by a claimed, sure landing", c.w.Level.Shapes[z.Shape].ID)
		}
		if err := c.meetTargets(next, tracked{physics.Box{Area: low, Mode: b.Bounced(t.Mode)}, t.taken | bit, t.ticks}, m, i+1); err != nil {
			return err
		}
		// The top may be lower by the margin, so some states both land and go on.
		t.Area = t.Above(physics.Level(z.Y1 - c.margin))
	}
	c.meetItems(next, t, 0)
	return c.spend(0, t.Bounds())
}

// meetItems marks the states that surely touch the items that the segment claims to take.
func (c *Checker) meetItems(next *pool, t tracked, first int) {
	for i := first; i < len(c.run.items) && !t.Empty(); i++ {
		z := c.run.items[i]
		touching, bit := c.w.Body.Touching(z.Rect).Grown(-c.margin), c.run.bit(z.Shape)
		if t.taken&bit != 0 || !touching.Meets(t.Bounds()) || c.Work < 0 {
			continue
		}
		for _, area := range t.Outside(nil, touching) {
			c.Work--
			c.meetItems(next, tracked{physics.Box{Area: area, Mode: t.Mode}, t.taken, t.ticks}, i+1)
		}
		t.Area, t.taken = t.Within(touching), t.taken|bit
	}
	c.meetGoals(next, t, 0)
}

// meetGoals drops the states that have surely won, and pools the rest.
func (c *Checker) meetGoals(next *pool, t tracked, first int) {
	if t.Empty() {
		return
	}
	if c.run.mayWin && t.taken == c.run.all && c.Work >= 0 {
		goals := c.w.Goals.Near(t.X0-c.w.Body.HalfWidth, t.X1+c.w.Body.HalfWidth)
		c.Work -= len(goals) / 4
		for i := first; i < len(goals); i++ {
			// A run may end as soon as it touches the goal, and must once it is the margin inside.
			touching := c.w.Body.Touching(goals[i].Rect)
			if ending := t.Within(touching); !ending.Empty() {
				c.run.Exit = c.run.Exit.Union(ending.Bounds())
			}
			if touching = touching.Grown(-c.margin); t.Within(touching).Empty() {
				continue
			}
			c.run.Ticks = max(c.run.Ticks, int(t.ticks))
			for _, t.Area = range t.Outside(nil, touching) {
				c.Work--
				c.meetGoals(next, t, i+1)
			}
			return
		}
	}
	if c.w.Wrap == (physics.Vec{}) {
		c.Work -= next.add(&t)
		return
	}
	c.boxes = c.w.Wrapped(c.boxes[:0], t.Box)
	for _, t.Box = range c.boxes {
		c.Work -= next.add(&t)
	}
}
