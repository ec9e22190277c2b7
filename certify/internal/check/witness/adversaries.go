package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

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
	z := &c.World.Roamers[c.run.watched]
	left, right := z.Mover.Reach(c.elapsed(t))
	t.near = max(t.near-most-c.drift-z.Mover.Speed.X, left-t.X1)
	t.far = min(t.far-least+c.drift+z.Mover.Speed.X, right-t.X0)
}

// roamed bounds all the places that an adversary can have got to in the time that a box's runs have taken.
func (c *Checker) roamed(z *physics.Zone, t *tracked) physics.Rect {
	left, right := z.Mover.Reach(c.elapsed(t))
	home := z.Home
	return physics.Rect{X0: home.X0 + left, Y0: home.Y0, X1: home.X1 + right, Y1: home.Y1}
}

// gapToAdversary returns a distance that a motion keeps from an adversary, wherever that has gone.
func (c *Checker) gapToAdversary(adversary int, t *tracked, m *physics.Motion, enough int64) int64 {
	b := &c.World.Body
	z := &c.World.Roamers[adversary]
	gap := b.Gap(&physics.Zone{Rect: c.roamed(z, t)}, m.From, m.Area, enough)
	if adversary != c.run.watched || gap >= enough {
		return gap
	}
	// In the adversary's frame the body's x is the opposite of what the box keeps.
	from, to := m.From.Bounds(), m.Bounds()
	from.X0 = -c.was.far - c.drift
	from.X1 = -c.was.near + c.drift
	to.X0 = -t.far
	to.X1 = -t.near
	return max(gap, b.Gap(z.Home, physics.AreaOf(from), physics.AreaOf(to), enough))
}

// noAdversary is the one that a segment watches if none of its guards is a distance.
const noAdversary = -1

// findWatched notes which adversary a segment's guards watch.
func (c *Checker) findWatched(s *cert.Segment) error {
	for _, phase := range s.Phases {
		if phase.Of == "" {
			continue
		}
		c.Work.Pay(work.Scan, len(c.World.Roamers))
		named := c.World.RoamerNamed(phase.Of)
		watchesAnother := c.run.watched != noAdversary && c.run.watched != named
		if named < 0 || watchesAnother {
			return claim.Reject(claim.Reach, physics.FixedRect(s.Entry.Rect), "%q is not an adversary, or the segment watches another too", phase.Of)
		}
		c.run.watched = named
	}
	return nil
}
