package tally

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A strip is some states of a flight: a rectangle of positions, a range of vertical speeds and an account.
type strip struct {
	physics.Rect
	physics.Speeds
	account
	// lifted is what one-way floors may have added to the flight's height.
	lifted int64
	// canJump says that the flight's own jump has yet to be made.
	canJump bool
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
	t.flying = append(t.flying[:0], strip{Rect: from, Speeds: off.Speeds, account: a, canJump: off.jumpsFor > 0})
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
			if !t.affords(s.account) || t.stopped() {
				continue
			}
			t.enter(s.stage)
			t.move(&s, limit)
			if s.canJump && ticks <= off.jumpsFor {
				// It may be an air jump, which the speeds of a first tick do not allow for.
				s.Speeds = g.anyJump
				s.canJump = false
				t.move(&s, limit)
			}
		}
		t.flying = t.flying[:0]
		for _, end := range t.ends {
			end.Speeds = g.speedsAfter(end.Speeds)
			t.goOn(end)
			t.lift(end)
		}
	}
}

// goOn ends a tick in the air, and keeps the runs that live in flight. The strip has the speeds of the next tick.
func (t *tally) goOn(s strip) {
	t.enter(s.stage)
	t.outcomes = t.endTick(t.outcomes[:0], physics.AreaOf(s.Rect), s.account)
	for _, o := range t.outcomes {
		if t.stopped() {
			return
		}
		t.enter(o.stage)
		if !t.Soars {
			t.meetRails(o.Area, o.account)
		}
		var boxes [2]physics.Box
		for _, b := range t.World.Wrapped(boxes[:0], physics.Box{Area: o.Area, Mode: physics.Mode{Piece: physics.Airborne}}) {
			s.Rect = b.Bounds()
			s.account = o.account
			t.flying = append(t.flying, s)
		}
	}
}

// end notes where a move has ended. Strips in one cell that move alike are joined, which only adds states, so that there are few.
func (t *tally) end(s strip) {
	t.Work.Pay(work.Containment, len(t.ends))
	for i := range t.ends {
		if old := &t.ends[i]; old.in == s.in && old.account == s.account && moveAlike(old.Speeds, s.Speeds) {
			old.Rect = old.Union(s.Rect)
			old.Speeds = joined(old.Speeds, s.Speeds)
			old.lifted = max(old.lifted, s.lifted)
			old.canJump = old.canJump || s.canJump
			return
		}
	}
	t.ends = append(t.ends, s)
}

// moveAlike reports whether little is lost by joining two ranges of speed. A strip that surely rises cannot land, which is worth keeping.
func moveAlike(a, b physics.Speeds) bool {
	return a == b || max(a.Low, b.Low) <= min(a.High, b.High, 0)
}

// brisk returns a rise that is sure to take a lifted body out of touch with the floor, with much to spare.
// Godot's touch reaches a Skin over the floor, and its lift may leave the body a fiftieth of the way short.
func brisk(lift physics.Lift) int64 { return physics.Pixel + lift.Height/16 }

// lift goes on from the one-way floors that Godot lifts the end of a move onto. The body is then on the floor, unless it rises briskly on.
func (t *tally) lift(s strip) {
	t.enter(s.stage)
	w := t.World
	for _, lift := range w.Lifts(nil, physics.AreaOf(s.Rect)) {
		if s.Low > brisk(lift) {
			lifted := s
			lifted.Rect = lift.From.Bounds().Union(w.On(lift.Onto).Bounds())
			lifted.Y1 += physics.Skin
			lifted.lifted += lift.Height + physics.Skin
			t.goOn(lifted)
			t.enter(s.stage)
			continue
		}
		t.stand(lift.Onto, s.account)
		if s.High > 0 {
			t.skim(lift.Onto, s.account)
		}
	}
	for _, onto := range setting.SlantedLifts(w, s.Rect, t.gait.shove) {
		t.stand(onto, s.account)
		if s.High > 0 {
			t.skim(onto, s.account)
		}
	}
}

// skim posts a span that a rise has met.
func (t *tally) skim(span physics.Span, a account) {
	t.post(rail{kind: skim, area: t.ground(span.Piece).area}, t.World.On(span), a)
}
