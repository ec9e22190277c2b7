package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// offsets returns where a path was before this tick and is after it, if the box knows the clock well enough.
func (t *tracked) offsets(m *physics.Mover) (before, after physics.Vec, ok bool) {
	if m == nil || !t.knowsClock(m.Period) {
		return before, after, false
	}
	before, after = m.Move(int64(t.phase))
	return before, after, true
}

// gap is [physics.Body.Gap] for a motion past a zone: in its own frame if it moves and the clock is known, and else past its whole track.
func (c *Checker) gap(t *tracked, z *physics.Zone, m *physics.Motion, enough int64) int64 {
	if before, after, ok := t.offsets(z.Mover); ok {
		return c.World.Body.Gap(z.Home, m.From.Moved(-before.X, -before.Y), m.Moved(-after.X, -after.Y), enough)
	}
	return c.World.Body.Gap(z, m.From, m.Area, enough)
}

// ride fills c.motions for a box on a moving platform.
func (c *Checker) ride(t *tracked, in physics.Buttons) error {
	b := &c.World.Body
	z := &c.World.Platforms[t.Riding-1]
	before, after, ok := t.offsets(z.Mover)
	if !ok {
		return claim.Reject(claim.Reach, t.Bounds(), "a run rides %q without knowing the clock", c.ID(z))
	}
	by := after.Minus(before)
	deck := b.Deck(z, before)
	onward := b.Deck(z, after)
	moveFrom := func(a physics.Area) {
		c.motions = c.motions[:0]
		c.carried = c.World.CarryBox(c.carried[:0], physics.Box{Area: a, Mode: t.Mode}, by)
		for j := range c.carried {
			carried := &c.carried[j]
			first := len(c.motions)
			if carried.Contact&physics.Glanced == 0 {
				c.motions = c.World.MoveBox(c.motions, &carried.Box, in)
			} else {
				c.motions = append(c.motions, *carried)
			}
			for i := first; i < len(c.motions); i++ {
				c.motions[i].From = a
				c.motions[i].Contact |= carried.Contact
			}
		}
	}
	moveFrom(t.Area)
	c.drift = physics.Abs(by.X)
	leaves := func(m physics.Motion) bool {
		overhangs := m.Riding != 0 && (m.X0 < onward.X0 || m.X1 > onward.X1)
		return !m.Stands() || m.Contact&physics.WalkedOff != 0 || overhangs
	}
	if !slices.ContainsFunc(c.motions, leaves) {
		return nil
	}
	// Some leave the platform, so they get the margin.
	x0, x1 := t.X0-c.Margin, t.X1+c.Margin
	if t.pressesJump(in) && b.CoyoteTicks == 0 && (x0 < deck.X0 || x1 > deck.X1) {
		return claim.Reject(claim.Reach, t.Bounds(), "a jump starts within the margin of a ledge")
	}
	moveFrom(physics.AreaOf(deck).Between(x0, x1))
	c.drift += c.Margin
	return nil
}

// A passing platform is one that is near the box in hand. Its offsets before and after the tick are there if the clock is known.
type passing struct {
	*physics.Zone
	before, after physics.Vec
	known         bool
}

// board mirrors the function of that name in package physics, for all of c.motions.
func (c *Checker) board(t *tracked) error {
	b, all := &c.World.Body, setting.Nothing()
	for i := range c.motions {
		m := &c.motions[i]
		m.Riding = 0
		all = all.Union(m.Bounds()).Union(m.From.Bounds())
	}
	near := b.Covering(all).Grown(c.Margin)
	near.Y1 += c.World.MostHoist
	c.platforms = c.platforms[:0]
	platforms := c.World.Platforms.NearRect(near)
	c.Work.Pay(work.Scan, len(platforms))
	for i := range platforms {
		if z := &platforms[i]; z.Meets(near) {
			before, after, known := t.offsets(z.Mover)
			c.platforms = append(c.platforms, passing{z, before, after, known})
		}
	}
	if len(c.platforms) == 0 {
		return nil
	}
	for i := range c.platforms {
		if err := c.isNotShoved(t, &c.platforms[i]); err != nil {
			return err
		}
	}
	for i := range c.platforms {
		if err := c.boardOne(t, &c.platforms[i]); err != nil {
			return err
		}
	}
	for i := 0; i < len(c.platforms) && c.Margin > 0; i++ {
		if err := c.missesLift(&c.platforms[i]); err != nil {
			return err
		}
	}
	return nil
}

// isNotShoved checks that each motion meets a platform only from above, and only if it knows where that is.
func (c *Checker) isNotShoved(t *tracked, z *passing) error {
	if z.known && !z.Solid {
		return nil
	}
	for i := range c.motions {
		m := &c.motions[i]
		from := m.From.Bounds()
		if !z.known && c.World.Body.Berth(z.Zone).Grown(c.Margin).Meets(from.Union(m.Bounds())) {
			return claim.Reject(claim.Reach, m.Bounds(), "a run crosses the track of %q without a clock guard that its period divides", c.ID(z.Zone))
		}
		if z.known && from.Y0 < z.Home.Y1+z.before.Y-physics.Seam && c.gap(t, z.Zone, m, c.Margin) < c.Margin {
			return claim.Reject(claim.Reach, m.Bounds(), "a run meets %q from the side or from below", c.ID(z.Zone))
		}
	}
	return c.Work.Spend(work.Step, len(c.motions), z.Rect)
}

// boardOne splits each motion into the part that may end on a platform, and the part that may not.
func (c *Checker) boardOne(t *tracked, z *passing) error {
	if !z.known {
		return nil
	}
	b := &c.World.Body
	deck := b.Deck(z.Zone, z.after)
	sill := z.Home.Y1 + z.before.Y - physics.Seam
	for j := range len(c.motions) {
		m := &c.motions[j]
		from, may := m.From.Bounds(), deck
		may.Y0 = m.Bounds().Y0
		if m.Stands() || m.Climbing {
			may.Y1--
		}
		// Only those that began the tick at the sill or above can board. In free flight their ends tell which those are.
		must := may
		if from.Y0 < sill {
			must = setting.Nothing()
			if m.Contact == 0 && !t.Stands() && !m.Stands() {
				may.Y0 = sill + m.Impact.Y
				must = may
				if m.Impact.Y > 0 {
					// A rising body may have stepped up by a Seam.
					must.Y0 += physics.Seam + 1
				}
			}
		}
		if from.Y1 < sill || may.Y0 > may.Y1 {
			continue
		}
		on := m.Within(may)
		if on.Empty() {
			continue
		}
		if c.World.Roofed(physics.Rect{X0: on.X0, Y0: on.Bounds().Y0, X1: on.X1, Y1: deck.Y1}) {
			return claim.Reject(claim.Reach, on.Bounds(), "%q may lift a run into a ceiling", c.ID(z.Zone))
		}
		var buffer [4]physics.Area
		for _, outside := range m.Outside(buffer[:0], must) {
			c.motions = append(c.motions, c.motions[j])
			c.motions[len(c.motions)-1].Area = outside
		}
		// Appending may have moved the list.
		m = &c.motions[j]
		m.Area = physics.AreaOf(deck).Between(on.X0, on.X1)
		m.Mode = b.Boarded(m.Mode, z.Index)
	}
	return c.Work.Spend(work.Step, len(c.motions), deck)
}
