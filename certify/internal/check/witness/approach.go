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

// DoorwayOf returns a segment's entry or, if it has one, its approach.
//
// An approach rests on the tapping lemma. Each tap toward the entry moves the
// body forward, and by no more than [physics.Body.Tap]. So if the entry is at least that wide,
// or ends at a wall, some tap stops inside it.
func (c *Checker) DoorwayOf(s *cert.Segment) (Doorway, error) {
	entry := physics.FixedRect(s.Entry.Rect)
	bounds := physics.FixedRect(s.Approach)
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
	d.entry = &Doorway{Spans: d.Spans}
	d.Spans = c.surface(d.Spans[0].Piece, bounds.X0, bounds.X1)
	slowest, b := c.World.Runners(bounds.X0, bounds.X1)
	first := d.Spans[0]
	last := d.Spans[len(d.Spans)-1]
	for _, span := range d.Spans {
		area := c.World.On(span)
		slope := physics.Abs(c.World.Pieces[span.Piece].Slope)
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
	overshootsRight := first.X0 < entry.X0 && !stops(last, entry.X1, 1)
	overshootsLeft := last.X1 > entry.X1 && !stops(first, entry.X0, -1)
	if overshootsRight || overshootsLeft {
		return d, claim.Reject(claim.Reach, entry, "a tap of %.1f px may overshoot the entry", physics.Pixels(b.Tap(c.slack)))
	}
	return d, c.Work.Spend(work.Step, len(d.Spans), entry)
}

// surface returns, from left to right, the ground between x0 and x1 that can be walked to and back from a piece.
func (c *Checker) surface(piece int32, x0, x1 int64) []physics.Span {
	leftward := c.appendWalk(nil, piece, -1, x0, x1)
	if len(leftward) == 0 {
		return nil
	}
	slices.Reverse(leftward)
	// Both walks begin with the piece itself.
	return c.appendWalk(leftward[:len(leftward)-1], piece, 1, x0, x1)
}

// appendWalk appends the ground between x0 and x1 that a walk from a piece passes, while it could turn back.
func (c *Checker) appendWalk(spans []physics.Span, piece int32, direction, x0, x1 int64) []physics.Span {
	for {
		p := &c.World.Pieces[piece]
		if p.X1 < x0 || p.X0 > x1 {
			return spans
		}
		spans = append(spans, physics.Span{Piece: piece, X0: max(p.X0, x0), X1: min(p.X1, x1)})
		next := p.Next(direction)
		if next < 0 {
			return spans
		}
		beyond := &c.World.Pieces[next]
		if beyond.Next(-direction) != piece || beyond.End(-direction) != p.End(direction)+direction {
			return spans
		}
		piece = next
	}
}

// CheckApproach checks that walking an approach meets no hazard, nothing that
// would act, and no edge of the level, however long it takes.
func (c *Checker) CheckApproach(s *cert.Segment, d *Doorway, gone setting.Taken) error {
	if s.Approach == (level.Rect{}) {
		return nil
	}
	c.begin(gone, nil, false)
	defer func(k Counters) { c.Before = k }(c.Before)
	c.Before = c.Before.Lingered()
	c.run.lingers = true
	_, runner := c.World.Runners(physics.Fixed(s.Approach.X0), physics.Fixed(s.Approach.X1))
	for i, span := range d.Spans {
		here := setting.Standing(c.World, span)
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
		wrapped := c.World.Wrapped(buffer[:0], here)
		if len(wrapped) != 1 || wrapped[0].Bounds() != here.Bounds() {
			return claim.Reject(claim.Chain, here.Bounds(), "the approach crosses an edge that wraps")
		}
	}
	return nil
}
