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
	if m == nil || t.period == 0 || int64(t.period)%m.Period != 0 {
		return before, after, false
	}
	return m.Offset(int64(t.phase) - 1), m.Offset(int64(t.phase)), true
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
	b, z := &c.World.Body, &c.World.Platforms[t.Riding-1]
	before, after, ok := t.offsets(z.Mover)
	if !ok {
		return claim.Reject(claim.Reach, t.Bounds(), "a run rides %q without knowing the clock", c.ID(z))
	}
	by, deck, onward := after.Minus(before), b.Deck(z, before), b.Deck(z, after)
	from := func(a physics.Area) {
		c.motions = c.motions[:0]
		for _, carried := range c.World.CarryBox(nil, physics.Box{Area: a, Mode: t.Mode}, by) {
			first := len(c.motions)
			if c.motions = append(c.motions, carried); carried.Contact&physics.Glanced == 0 {
				c.motions = c.World.MoveBox(c.motions[:first], carried.Box, in)
			}
			for i := first; i < len(c.motions); i++ {
				c.motions[i].From, c.motions[i].Contact = a, c.motions[i].Contact|carried.Contact
			}
		}
	}
	from(t.Area)
	c.drift = physics.Abs(by.X)
	if !slices.ContainsFunc(c.motions, func(m physics.Motion) bool {
		return !m.Stands() || m.Contact&physics.WalkedOff != 0 || m.Riding != 0 && (m.X0 < onward.X0 || m.X1 > onward.X1)
	}) {
		return nil
	}
	// Some leave the platform, so they get the margin.
	x0, x1 := t.X0-c.Margin, t.X1+c.Margin
	if in&physics.Jump != 0 && !t.JumpHeld && b.CoyoteTicks == 0 && (x0 < deck.X0 || x1 > deck.X1) {
		return claim.Reject(claim.Reach, t.Bounds(), "a jump starts within the margin of a ledge")
	}
	from(physics.AreaOf(deck).Between(x0, x1))
	c.drift += c.Margin
	return nil
}

// board mirrors the function of that name in package physics, for all of c.motions.
func (c *Checker) board(t *tracked) error {
	b, all := &c.World.Body, setting.Nothing()
	for i := range c.motions {
		m := &c.motions[i]
		m.Riding, all = 0, all.Union(m.Bounds()).Union(m.From.Bounds())
	}
	first, end := c.World.Platforms.Span(all.X0-b.HalfWidth-c.Margin, all.X1+b.HalfWidth+c.Margin)
	if err := c.Work.Spend(work.Step, (end-first)*len(c.motions), all); err != nil {
		return err
	}
	for i := first; i < end; i++ {
		z := &c.World.Platforms[i]
		before, _, ok := t.offsets(z.Mover)
		for j := range c.motions {
			m := &c.motions[j]
			from := m.From.Bounds()
			if !ok && b.Berth(z).Grown(c.Margin).Meets(from.Union(m.Bounds())) {
				return claim.Reject(claim.Reach, m.Bounds(), "a run crosses the track of %q without a clock guard that its period divides", c.ID(z))
			}
			if ok && z.Solid && from.Y0 < z.Home.Y1+before.Y-physics.Seam && c.gap(t, z, m, c.Margin) < c.Margin {
				return claim.Reject(claim.Reach, m.Bounds(), "a run meets %q from the side or from below", c.ID(z))
			}
		}
	}
	for i := first; i < end; i++ {
		if err := c.boardOne(t, i); err != nil {
			return err
		}
	}
	for i := first; i < end && c.Margin > 0; i++ {
		if err := c.missesLift(t, &c.World.Platforms[i]); err != nil {
			return err
		}
	}
	return nil
}

// boardOne splits each motion into the part that may end on a platform, and the part that may not.
func (c *Checker) boardOne(t *tracked, platform int) error {
	b, z := &c.World.Body, &c.World.Platforms[platform]
	before, after, ok := t.offsets(z.Mover)
	deck, sill := b.Deck(z, after), z.Home.Y1+before.Y-physics.Seam
	for j, n := 0, len(c.motions); ok && j < n; j++ {
		m := c.motions[j]
		from, may := m.From.Bounds(), deck
		if may.Y0 = m.Bounds().Y0; m.Stands() || m.Climbing {
			may.Y1--
		}
		// Only those that began the tick at the sill or above can board. In free flight their ends tell which those are.
		must := may
		if from.Y0 < sill {
			if must = setting.Nothing(); m.Contact == 0 && !t.Stands() && !m.Stands() {
				may.Y0 = sill + m.Impact.Y
				if must = may; m.Impact.Y > 0 {
					// A rising body may have stepped up by a Seam.
					must.Y0 += physics.Seam + 1
				}
			}
		}
		on := m.Within(may)
		if from.Y1 < sill || may.Y0 > may.Y1 || on.Empty() {
			continue
		}
		if c.World.Roofed(physics.Rect{X0: on.X0, Y0: on.Bounds().Y0, X1: on.X1, Y1: deck.Y1}) {
			return claim.Reject(claim.Reach, on.Bounds(), "%q may lift a run into a ceiling", c.ID(z))
		}
		rest := m.Outside(nil, must)
		c.motions[j].Box = physics.Box{Area: physics.AreaOf(deck).Between(on.X0, on.X1), Mode: b.Boarded(m.Mode, platform)}
		for _, m.Area = range rest {
			c.motions = append(c.motions, m)
		}
	}
	return c.Work.Spend(work.Step, len(c.motions), deck)
}

// watch follows the distance to the watched adversary through a motion, whatever that does.
func (c *Checker) watch(t, was *tracked, m *physics.Motion) {
	least, most := m.Impact.X, m.Impact.X
	tiring := was.Grounded() && c.World.Sloped
	if tiring {
		// A walker may also stop at the foot of a slope, with too little effort left for one step up it.
		p := &c.World.Pieces[was.Piece]
		tiring = m.Piece != was.Piece || m.Contact != 0 || c.drift != 0 || p.Slope != 0 || m.X0 == p.X0 || m.X1 == p.X1
	}
	if tiring || m.Contact&physics.HitWall != 0 || was.Riding != 0 {
		least, most = min(least, 0), max(most, 0)
	}
	if was.Riding != 0 {
		// A rider's own move and its platform's may each be cut short.
		least, most = least-c.drift, most+c.drift
	}
	z := &c.World.Roamers[c.run.foe]
	left, right := z.Mover.Reach(c.elapsed(t))
	t.near = max(t.near-most-c.drift-z.Mover.Speed.X, left-t.X1)
	t.far = min(t.far-least+c.drift+z.Mover.Speed.X, right-t.X0)
}

// gapToFoe returns a distance that a motion keeps from an adversary, wherever that has gone.
func (c *Checker) gapToFoe(foe int, t *tracked, m *physics.Motion, enough int64) int64 {
	b, z := &c.World.Body, &c.World.Roamers[foe]
	left, right := z.Mover.Reach(c.elapsed(t))
	reach := physics.Zone{Rect: z.Home.Rect}
	reach.X0, reach.X1 = reach.X0+left, reach.X1+right
	gap := b.Gap(&reach, m.From, m.Area, enough)
	if foe != c.run.foe || gap >= enough {
		return gap
	}
	// In the adversary's frame the body's x is the opposite of what the box keeps.
	from, to := m.From.Bounds(), m.Bounds()
	from.X0, from.X1, to.X0, to.X1 = -c.was.far-c.drift, -c.was.near+c.drift, -t.far, -t.near
	return max(gap, b.Gap(z.Home, physics.AreaOf(from), physics.AreaOf(to), enough))
}
