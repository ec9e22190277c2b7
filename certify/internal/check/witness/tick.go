package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// tick puts into next every state that one tick can lead to from a state of
// now, whatever the adversary does. It rejects if any of them might be lost.
func (c *Checker) tick(now, next *pool, in physics.Buttons) error {
	next.reset()
	for i := range now.boxes {
		t := &now.boxes[i]
		if t.Empty() {
			continue
		}
		c.World = c.worldOf(t)
		if c.Work.Spent() {
			break
		}
		if !t.pressesJump(in) && c.run.watched == noAdversary {
			moved := next.push(t)
			moved.advance()
			if c.glide(moved, in) {
				next.joinLast(c.Work)
				c.Work.Pay(work.Step, 1)
				continue
			}
			next.dropLast()
		}
		if err := c.tickTired(next, t, in); err != nil {
			return err
		}
	}
	return c.Work.Check(c.run.Tube)
}

func (t *tracked) pressesJump(in physics.Buttons) bool { return in&physics.Jump != 0 && !t.JumpHeld }

// tickTired plays a box's tick with each strength that its jump may have.
func (c *Checker) tickTired(next *pool, t *tracked, in physics.Buttons) error {
	world := c.World
	var tiredest int64
	if t.pressesJump(in) {
		tiredest = world.Fatigue.At(int64(t.age))
	}
	c.was = *t
	c.was.advance()
	// Only the worst age is kept, so a jump is made at every step of fatigue up to it.
	for steps := range tiredest + 1 {
		c.World = world.Tired(steps)
		if err := c.tickBox(next, &c.was, in); err != nil {
			return err
		}
	}
	return nil
}

func (c *Checker) tickBox(next *pool, t *tracked, in physics.Buttons) error {
	if err := c.move(t, in); err != nil {
		return err
	}
	for i := range c.motions {
		m := &c.motions[i]
		if (m.Piece != t.Piece || m.Contact != 0) && c.World.Sloped {
			c.noteSlopes(m.Bounds().Union(m.From.Bounds()))
		}
		if t.Stands() {
			// An entry may lie inside a target, so a tick that starts on the ground is no fall onto one.
			m.Impact.Y = 0
		}
		var after tracked
		after.Box = m.Box
		after.known = t.known
		after.usage = t.usage
		if c.run.watched != noAdversary {
			c.watch(&after, t, m)
		}
		if err := c.carry(next, &after, m); err != nil {
			return err
		}
	}
	return nil
}

// noteSlopes counts the ground that a tick leaves or crosses as ground that is stood on.
func (c *Checker) noteSlopes(swept physics.Rect) {
	if !c.World.IsSteeperIn(swept.X0, swept.X1, c.run.Steepest) {
		return
	}
	c.spans = c.World.GroundIn(c.spans[:0], swept)
	for _, span := range c.spans {
		c.run.Steepest = max(c.run.Steepest, physics.Abs(c.World.Pieces[span.Piece].Slope))
	}
	c.Work.Pay(work.Lookup, len(c.spans))
}

// move fills c.motions with the box's motions, and those that the margin adds.
func (c *Checker) move(t *tracked, in physics.Buttons) error {
	err := c.fillMotions(t, in)
	// Only a landing on a slope slides.
	if err == nil && c.Margin > 0 && c.World.Sloped {
		err = c.slideLandings()
	}
	if c.Margin > 0 && c.World.MostLift > 0 {
		c.lift()
	}
	if len(c.World.Fields)+len(c.World.Ladders) > 0 {
		// Each part of the box has been tried against each of these.
		bounds := t.Bounds()
		near := len(c.World.Fields.NearRect(bounds)) + len(c.World.Ladders.NearRect(c.World.Body.Upright(bounds)))
		c.Work.Pay(work.Scan, near*len(c.motions))
	}
	if err != nil || len(c.World.Platforms) == 0 {
		return err
	}
	return c.board(t)
}

func (c *Checker) fillMotions(t *tracked, in physics.Buttons) error {
	c.drift = 0
	if t.Riding != 0 {
		return c.ride(t, in)
	}
	c.motions = c.World.MoveBox(c.motions[:0], &t.Box, in)
	if c.Margin <= 0 {
		return nil
	}
	if t.Grounded() {
		return c.displace(t, in)
	}
	c.roundCorners(t, in)
	return nil
}

func (c *Checker) slideLandings() error {
	drift := c.drift
	for i := range len(c.motions) {
		if c.motions[i].Contact&physics.Landed == 0 {
			continue
		}
		if err := c.slide(c.motions[i], drift); err != nil {
			return err
		}
	}
	return nil
}

func leavesGround(m physics.Motion) bool { return !m.Grounded() || m.Contact&physics.WalkedOff != 0 }

// displace adds the take-offs from up to the margin along the ground from each real one.
func (c *Checker) displace(t *tracked, in physics.Buttons) error {
	c.spans = c.spans[:0]
	for i := range c.motions {
		if m := &c.motions[i]; leavesGround(*m) {
			var overhang bool
			c.spans, overhang = c.World.Spread(c.spans, physics.Span{Piece: t.Piece, X0: m.From.X0, X1: m.From.X1}, c.Margin, c.Margin)
			// An engine that is out by the margin would have dropped the body before it jumped.
			if overhang && t.pressesJump(in) && c.World.Body.CoyoteTicks == 0 {
				return claim.Reject(claim.Reach, m.From.Bounds(), "a jump starts within the margin of a ledge")
			}
		}
	}
	if len(c.spans) == 0 {
		return nil
	}
	// The spans hold the real take-offs too, so those need not be kept twice.
	c.motions = slices.DeleteFunc(c.motions, leavesGround)
	stay := len(c.motions)
	c.drift = c.Margin
	for _, span := range c.spans {
		moved := physics.Box{Area: c.World.On(span), Mode: t.Mode}
		moved.Piece = span.Piece
		c.motions = c.World.MoveBox(c.motions, &moved, in)
	}
	leave := slices.DeleteFunc(c.motions[stay:], func(m physics.Motion) bool { return !leavesGround(m) })
	c.motions = c.motions[:stay+len(leave)]
	return nil
}

// slide widens a landing on a slope. An engine slides the rest of the tick's
// move along the slope, which shifts the body by up to (m*dy - m*m*dx) / (1 + m*m).
func (c *Checker) slide(m physics.Motion, drift int64) error {
	endsOn := m.Struck
	if m.Grounded() {
		endsOn = c.World.Pieces[m.Piece].Slope
	}
	var left, right int64
	for _, slope := range [...]int64{m.Struck, endsOn} {
		shift := (m.Impact.Y - slope*m.Impact.X/physics.Fine) * slope / (physics.Fine + slope*slope/physics.Fine)
		left = max(left, -shift)
		right = max(right, shift)
	}
	if left == 0 && right == 0 {
		return nil
	}
	c.drift = max(c.drift, drift+max(left, right))
	overhang := true
	if m.Grounded() {
		c.spans, overhang = c.World.Spread(c.spans[:0], physics.Span{Piece: m.Piece, X0: m.X0, X1: m.X1}, left, right)
	}
	if overhang {
		return claim.Reject(claim.Reach, m.Bounds(), "a landing on a slope may slide off its end")
	}
	for _, span := range c.spans {
		m.Area = c.World.On(span)
		m.Piece = span.Piece
		c.motions = append(c.motions, m)
	}
	return nil
}
