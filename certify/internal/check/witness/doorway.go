package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Doorway is the set of states from which a segment can be played.
type Doorway struct {
	// Spans is their ground, in order of X0.
	Spans []physics.Span
	// Carried is the whole of their mode, as far as standing does not settle it.
	Carried physics.Mode
	// entry is the part of it in which no approach is needed, or nil if that is all of it.
	entry *Doorway
}

// entering returns the counters with which some states get to the entry. An approach may take any time.
func (d *Doorway) entering(states []physics.Box, k Counters) Counters {
	needsApproach := func(b physics.Box) bool { return len(d.entry.outside(nil, &b)) > 0 }
	if d.entry != nil && slices.ContainsFunc(states, needsApproach) {
		return k.Lingered()
	}
	return k
}

// outside appends the parts of a standing box that are not in the doorway.
func (d *Doorway) outside(parts []physics.Box, b *physics.Box) []physics.Box {
	// All that is left of the box is from x0 on.
	x0 := b.X0
	if b.Carried() == d.Carried {
		for _, span := range d.Spans {
			if span.Piece != b.Piece {
				continue
			}
			parts = appendBetween(parts, b, x0, span.X0-1)
			x0 = max(x0, span.X1+1)
		}
	}
	return appendBetween(parts, b, x0, b.X1)
}

func appendBetween(parts []physics.Box, b *physics.Box, x0, x1 int64) []physics.Box {
	if x0 > x1 {
		return parts
	}
	part := physics.Box{Area: b.Between(x0, x1), Mode: b.Mode}
	if part.Empty() {
		return parts
	}
	return append(parts, part)
}

func (d *Doorway) allOutside(states []physics.Box) (outside []physics.Box) {
	for i := range states {
		outside = d.outside(outside, &states[i])
	}
	return outside
}

// NotIn returns the parts of the states that are outside a doorway, if the budget allows.
func (c *Checker) NotIn(d *Doorway, states []physics.Box) ([]physics.Box, error) {
	c.Work.Pay(work.Comparison, len(states)*len(d.Spans))
	if err := c.Work.Spend(work.Step, 1, c.World.Start.Box().Bounds()); err != nil {
		return nil, err
	}
	return d.allOutside(states), nil
}

// Carried returns the mode that a segment's entry or exit states, as [physics.Mode.Carried] gives it.
func Carried(b *physics.Body, f *cert.Footing) physics.Mode {
	return physics.Mode{VX: b.Speed(f.VX), Timers: f.Timers}
}

// AtRest reports whether a carried mode is that of a body which stands still with no timer running.
func AtRest(carried physics.Mode) bool { return carried == physics.Mode{} }
