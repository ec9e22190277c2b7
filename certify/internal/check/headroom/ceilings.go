package headroom

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A stretch is a straight line from x0 to x1.
type stretch struct {
	physics.Line
	x0, x1 int64
}

func (s stretch) moved(dx int64) stretch {
	s.X += dx
	s.x0 += dx
	s.x1 += dx
	return s
}

// ceilings holds what headroom is measured against.
type ceilings struct {
	// world has every door open, and a body with every boost and zone at once.
	world physics.World
	// sides are the sides of the shapes marked as ceiling, in order of x0.
	sides  []stretch
	widest int64
	height int64
	// stride is the most that a tick moves the body across, even on a platform.
	stride int64
	// jump bounds the flights from the ground, and bounce those from a target.
	jump, bounce physics.Envelope
}

func newCeilings(open *physics.World) *ceilings {
	c := &ceilings{world: *open, height: physics.Fixed(open.Level.Height)}
	w := &c.world
	body, carried := open.Fastest()
	w.Body = body
	c.stride = body.Run + carried.X
	for i := range w.Level.Shapes {
		shape := &w.Level.Shapes[i]
		if !shape.Ceiling {
			continue
		}
		for j, p := range shape.Points {
			c.addSide(p, shape.Points[(j+1)%len(shape.Points)])
		}
	}
	if w.Wrap.X != 0 {
		// A flight over an edge that wraps meets the ceilings of the other side.
		for _, side := range slices.Clone(c.sides) {
			c.sides = append(c.sides, side.moved(-w.Wrap.X), side.moved(w.Wrap.X))
		}
	}
	slices.SortFunc(c.sides, func(a, b stretch) int { return cmp.Compare(a.x0, b.x0) })
	depth := c.height + body.Height
	c.jump = body.Envelope(body.FastestLaunch(setting.Steepest(w)), depth)
	c.bounce = body.Envelope(body.Bounce, depth)
	return c
}

func (c *ceilings) addSide(p, q level.Point) {
	from := physics.Vec{X: physics.Fixed(p.X), Y: physics.Fixed(p.Y)}
	to := physics.Vec{X: physics.Fixed(q.X), Y: physics.Fixed(q.Y)}
	if from.X > to.X || from.X == to.X && from.Y > to.Y {
		from, to = to, from
	}
	// The level's height is a ceiling too, so what is above it adds nothing.
	if min(from.Y, to.Y) >= c.height {
		return
	}
	line := physics.Line{X: from.X, Y: from.Y * physics.Fine}
	if from.X != to.X && from.Y != to.Y {
		// One less makes up for the rounding, so that the line is never above the side.
		line.Slope = (to.Y-from.Y)*physics.Fine/(to.X-from.X) - 1
	}
	c.sides = append(c.sides, stretch{line, from.X, to.X})
	c.widest = max(c.widest, to.X-from.X)
}
