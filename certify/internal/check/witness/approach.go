package witness

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Doorway is the set of states from which a segment can be played.
type Doorway struct {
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

// outside returns the parts of a standing box that are not in the doorway, which is sorted by X0.
func (d *Doorway) outside(parts []physics.Box, b physics.Box) []physics.Box {
	for _, span := range d.Spans {
		if span.Piece != b.Piece || b.Carried() != d.Carried || b.Empty() {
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

// DoorwayOf returns a segment's entry or, if it has one, its approach.
//
// An approach rests on the tapping lemma. Each tap toward the entry moves the
// body forward, and by no more than [physics.Body.Tap]. So if the entry is at least that wide,
// or ends at a wall, some tap stops inside it.
func (c *Checker) DoorwayOf(s *cert.Segment) (Doorway, error) {
	entry, bounds := physics.FixedRect(s.Entry.Rect), physics.FixedRect(s.Approach)
	d := Doorway{Spans: c.World.GroundIn(nil, entry), Carried: Carried(&c.World.Body, &s.Entry)}
	if s.Approach == (level.Rect{}) || len(d.Spans) == 0 {
		return d, c.Work.Spend(work.Step, len(d.Spans), entry)
	}
	if move := c.World.Body.UnboundedOnFoot(); move != "" {
		return d, claim.Reject(claim.Chain, entry, "nothing bounds how far the move %q takes a tap, so there can be no approach", move)
	}
	if !AtRest(d.Carried) || !bounds.Contains(entry) {
		return d, claim.Reject(claim.Chain, entry, "an approach must surround an entry at rest")
	}
	d.entry, d.Spans = &Doorway{Spans: d.Spans}, c.surface(d.Spans[0].Piece, bounds.X0, bounds.X1)
	slowest, b := c.World.Runners(bounds.X0, bounds.X1)
	first, last := d.Spans[0], d.Spans[len(d.Spans)-1]
	for _, span := range d.Spans {
		area, slope := c.World.On(span), physics.Abs(c.World.Pieces[span.Piece].Slope)
		inEntry := area.Between(entry.X0, entry.X1)
		if !bounds.Contains(area.Bounds()) || !inEntry.Empty() && !entry.Contains(inEntry.Bounds()) {
			return d, claim.Reject(claim.Chain, area.Bounds(), "the ground of the approach leaves its bounds")
		}
		if slowest.Steer(0, 1, true)*physics.Fine < b.Effort(slope) {
			return d, claim.Reject(claim.Reach, area.Bounds(), "a tap does not move the body on this slope")
		}
	}
	wide := min(entry.X1, last.X1)-max(entry.X0, first.X0)+1 >= b.Tap(c.slack)
	stops := func(end physics.Span, x, direction int64) bool {
		p := &c.World.Pieces[end.Piece]
		return wide || p.Next(direction) == physics.Wall && (x-p.End(direction))*direction >= 0
	}
	if first.X0 < entry.X0 && !stops(last, entry.X1, 1) || last.X1 > entry.X1 && !stops(first, entry.X0, -1) {
		return d, claim.Reject(claim.Reach, entry, "a tap of %.1f px may overshoot the entry", physics.Pixels(b.Tap(c.slack)))
	}
	return d, c.Work.Spend(work.Step, len(d.Spans), entry)
}

// surface returns, from left to right, the ground between x0 and x1 that can be walked to and back from a piece.
func (c *Checker) surface(piece int32, x0, x1 int64) []physics.Span {
	var spans []physics.Span
	for _, direction := range [...]int64{-1, 1} {
		slices.Reverse(spans)
		for at := piece; ; {
			p := &c.World.Pieces[at]
			if p.X1 < x0 || p.X0 > x1 {
				break
			}
			if at != piece || direction < 0 {
				spans = append(spans, physics.Span{Piece: at, X0: max(p.X0, x0), X1: min(p.X1, x1)})
			}
			next := p.Next(direction)
			if next < 0 || c.World.Pieces[next].Next(-direction) != at || c.World.Pieces[next].End(-direction) != p.End(direction)+direction {
				break
			}
			at = next
		}
	}
	return spans
}

// CheckApproach checks that walking an approach meets no hazard, nothing that
// would act, and no edge of the level, however long it takes.
func (c *Checker) CheckApproach(s *cert.Segment, d *Doorway, gone setting.Taken) error {
	if s.Approach == (level.Rect{}) {
		return nil
	}
	c.begin(gone, nil, false)
	defer func(k Counters) { c.Before = k }(c.Before)
	c.Before, c.run.lingers = c.Before.Lingered(), true
	_, runner := c.World.Runners(physics.Fixed(s.Approach.X0), physics.Fixed(s.Approach.X1))
	for i, span := range d.Spans {
		here := physics.Box{Area: c.World.On(span), Mode: c.World.Body.Standing(span.Piece, 0)}
		// One tick's path is a chord, which may cut the corners between pieces.
		for j := i; j < len(d.Spans) && d.Spans[j].X0 <= span.X1+runner.Run; j++ {
			m := physics.Motion{From: here.Area, Box: here}
			if j > i {
				m.From = here.Between(d.Spans[j].X0-runner.Run, span.X1)
				m.Area = c.World.On(d.Spans[j]).Between(span.X1, span.X1+runner.Run)
			}
			t := tracked{Box: m.Box}
			c.motions = append(c.motions[:0], m)
			if err := cmp.Or(c.board(&t), c.carry(&c.pools[0], &t, &m)); err != nil {
				return err
			}
		}
		var buffer [2]physics.Box
		if wrapped := c.World.Wrapped(buffer[:0], here); len(wrapped) != 1 || wrapped[0].Bounds() != here.Bounds() {
			return claim.Reject(claim.Chain, here.Bounds(), "the approach crosses an edge that wraps")
		}
	}
	return nil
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
