package witness

import (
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
	if d.entry != nil && len(d.entry.allOutside(states)) > 0 {
		return k.Lingered()
	}
	return k
}

// outside returns the parts of a standing box that are not in the doorway.
func (d *Doorway) outside(parts []physics.Box, b physics.Box) []physics.Box {
	if b.Carried() != d.Carried && !b.Empty() {
		return append(parts, b)
	}
	for _, span := range d.Spans {
		if span.Piece != b.Piece || b.Empty() {
			continue
		}
		if left := b.Between(b.X0, span.X0-1); !left.Empty() {
			parts = append(parts, physics.Box{Area: left, Mode: b.Mode})
		}
		b.Area = b.Between(span.X1+1, b.X1)
	}
	if b.Empty() {
		return parts
	}
	return append(parts, b)
}

func (d *Doorway) allOutside(states []physics.Box) (outside []physics.Box) {
	for _, b := range states {
		outside = d.outside(outside, b)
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
