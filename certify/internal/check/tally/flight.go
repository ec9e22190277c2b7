package tally

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A strip is some states of a flight: a rectangle of positions, a range of vertical speeds and an account.
type strip struct {
	physics.Rect
	physics.Speeds
	account
	// in is the cell that the strip's move has ended in.
	in cell
}

// slopeStep is the most height that one flight from a slope begins in. The whole of it gets the highest take-off.
const slopeStep = 2 * physics.Pixel

// flyFrom follows every flight from an area to its end.
func (t *tally) flyFrom(from physics.Area, off *takeOff, a account) {
	width := from.X1 - from.X0 + 1
	if from.Slope != 0 {
		width = max(slopeStep*physics.Fine/physics.Abs(from.Slope), 1)
	}
	for x := from.X0; x <= from.X1 && !t.stopped(); x += width {
		t.fly(from.Between(x, x+width-1).Bounds(), off, a)
	}
}

func (t *tally) fly(from physics.Rect, off *takeOff, a account) {
	t.enter(a.stage)
	g := t.gait
	// Godot holds a body a little off the floor.
	from.Y1 += physics.Skin
	t.flying = append(t.flying[:0], strip{Rect: from, Speeds: physics.Speeds{Low: off.low, High: off.high}, account: a})
	var outcomes []outcome
	for ticks := 1; len(t.flying) > 0 && !t.stopped(); ticks++ {
		if ticks == len(off.heights) {
			t.refuse(from, "stays in the air so long")
			return
		}
		// Each tick may step up by a Seam, onto a floor or into a layer.
		limit := limits{reach: g.pace, highest: from.Y1 + off.heights[ticks] + int64(ticks)*physics.Seam}
		if ticks == 1 {
			limit.reach = off.reach
			limit.sinks = off.sinks
		}
		t.ends = t.ends[:0]
		for _, s := range t.flying {
			s.account = t.later(s.account)
			if t.affords(s.account) {
				t.enter(s.stage)
				t.move(&s, limit)
			}
		}
		t.flying = t.flying[:0]
		for _, end := range t.ends {
			t.enter(end.stage)
			t.lift(&end)
			speeds := g.speedsAfter(end.Speeds, off, ticks)
			outcomes = t.endTick(outcomes[:0], physics.AreaOf(end.Rect), end.account)
			for _, o := range outcomes {
				t.goOn(o, speeds)
			}
		}
	}
}

// goOn keeps some states in flight for another tick.
func (t *tally) goOn(o outcome, speeds physics.Speeds) {
	t.enter(o.stage)
	t.meetRails(o.Area, o.account)
	var boxes [2]physics.Box
	for _, b := range t.World.Wrapped(boxes[:0], physics.Box{Area: o.Area, Mode: physics.Mode{Piece: physics.Airborne}}) {
		t.flying = append(t.flying, strip{Rect: b.Bounds(), Speeds: speeds, account: o.account})
	}
}

// end notes where a move has ended. Strips that differ only in their place within one cell are joined, so that there are few.
func (t *tally) end(s strip) {
	t.Work.Pay(work.Comparison, len(t.ends))
	for i := range t.ends {
		if old := &t.ends[i]; old.in == s.in && old.account == s.account && old.Speeds == s.Speeds {
			old.Rect = old.Union(s.Rect)
			return
		}
	}
	t.ends = append(t.ends, s)
}

// lift posts the one-way floors that Godot lifts the end of a move onto. It may stand there, or go on rising.
func (t *tally) lift(end *strip) {
	for _, lift := range t.World.Lifts(nil, physics.AreaOf(end.Rect)) {
		t.stand(lift.Onto, end.account)
		if end.High > 0 {
			t.skim(lift.Onto, end.account)
		}
	}
}

// skim posts a span that a rise has met.
func (t *tally) skim(span physics.Span, a account) {
	t.post(rail{kind: skim, area: t.ground(span.Piece).area}, t.World.On(span), a)
}
