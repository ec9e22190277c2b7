package tally

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A rail is a place from which a flight may begin. Its parts are told apart along one axis only:
// a body that is on it is taken to be anywhere across it.
type rail struct {
	kind railKind
	// piece is that of the ground, in the world of the account's stage.
	piece int32
	// upright says that its parts are told apart by height.
	upright bool
	area    physics.Area
}

type railKind uint8

const (
	ground  railKind = iota
	hanging          // past a ledge or a crest, or against a wall, where the rules have coyote time and Godot has the body on the floor
	skim             // along a slope or a one-way floor that a rise has met, and may go on from
	ladder
	loose // around a platform's track, a target that bounces or a power-up, where the body may have any speed
)

func (t *tally) ground(piece int32) rail {
	p := &t.World.Pieces[piece]
	return rail{kind: ground, piece: piece, area: t.World.On(physics.Span{Piece: piece, X0: p.X0, X1: p.X1})}
}

// railOf returns the rail that fills a rectangle, along its longer side.
func railOf(kind railKind, r physics.Rect) rail {
	return rail{kind: kind, upright: r.Y1-r.Y0 > r.X1-r.X0, area: physics.AreaOf(r)}
}

// under returns the part of the rail that is level with an area, or in line with it.
func (r *rail) under(a physics.Area) interval {
	if r.upright {
		own, other := r.area.Bounds(), a.Bounds()
		return interval{max(own.Y0, other.Y0), min(own.Y1, other.Y1)}
	}
	return interval{max(r.area.X0, a.X0), min(r.area.X1, a.X1)}
}

// at returns the positions of a part of the rail.
func (r *rail) at(part interval) physics.Area {
	if r.upright {
		return r.area.Within(physics.Rect{X0: r.area.X0, Y0: part.low, X1: r.area.X1, Y1: part.high})
	}
	return r.area.Between(part.low, part.high)
}

// visit ends a tick on a stop, and goes on from where that leaves the account as it was. The rest is posted anew.
func (t *tally) visit(s *stop) {
	var unchanged intervals
	for _, part := range s.parts {
		t.enter(s.stage)
		for _, o := range t.endTick(nil, s.at(part), s.account) {
			if t.stopped() {
				return
			}
			if o.account == s.account {
				unchanged = unchanged.with(s.under(o.Area))
			} else {
				t.repost(s, o)
			}
		}
	}
	for _, part := range unchanged {
		t.record(s, part)
		t.leave(s.rail, s.at(part), s.account)
	}
}

// repost posts a stop's rail with another account.
func (t *tally) repost(s *stop, o outcome) {
	if s.kind != ground || o.stage == s.stage {
		t.post(s.rail, o.Area, o.account)
		return
	}
	// The new stage numbers its pieces in its own way, and the body may have stood on a door that is now open.
	t.enter(s.stage)
	old := t.World
	standing := physics.Box{Area: s.at(s.under(o.Area)), Mode: physics.Mode{Piece: s.piece}}
	t.enter(o.stage)
	unheld := standing.X1 - standing.X0 + 1
	for _, b := range t.World.Rebased(nil, old, standing) {
		t.post(t.ground(b.Piece), b.Area, o.account)
		unheld -= b.X1 - b.X0 + 1
	}
	if unheld != 0 {
		t.post(rail{kind: hanging, area: s.area}, standing.Area, o.account)
	}
}

// leave makes every next tick of a body that is on a part of a rail.
func (t *tally) leave(r rail, from physics.Area, a account) {
	t.enter(a.stage)
	g := t.gait
	switch r.kind {
	case ground:
		t.leaveGround(physics.Span{Piece: r.piece, X0: from.X0, X1: from.X1}, a)
	case hanging:
		t.snap(from.Bounds(), a)
		t.cling(from.Bounds(), a)
		t.flyFrom(from, &g.offHanging, a)
	case skim:
		t.flyFrom(from, &g.offSkim, a)
	case ladder:
		t.flyFrom(from, &g.offLadder, a)
	case loose:
		t.snap(from.Bounds(), a)
		t.cling(from.Bounds(), a)
		t.flyFrom(from, &g.offLoose, a)
	}
	// A flight's own ends meet the rails in the air. These are for the ticks that end on the floor.
	if r.kind == hanging || r.kind == skim {
		t.enter(a.stage)
		t.meetRails(from, a)
	}
}

// leaveGround walks and jumps. The margin moves the body only before a tick that leaves the ground.
func (t *tally) leaveGround(from physics.Span, a account) {
	g := t.gait
	w := t.World
	for _, span := range t.spread(from, g.pace, g.pace) {
		t.stand(span, t.later(a))
	}
	farthest := g.pace + t.Margin
	for _, span := range t.spread(from, farthest, farthest) {
		t.overstep(span, interval{from.X0 - farthest, from.X1 + farthest}, t.later(a))
	}
	for _, span := range t.spread(from, t.Margin, t.Margin) {
		t.enter(a.stage)
		t.meetRails(w.On(span), a)
		if w.Pieces[span.Piece].Slope == 0 {
			t.flyFrom(w.On(span), &g.offFlat, a)
		} else {
			t.flyFrom(w.On(span), &g.offSlope, a)
		}
	}
}

// spread returns a span and the ground that is up to left and right along from it.
func (t *tally) spread(from physics.Span, left, right int64) []physics.Span {
	spans, _ := t.World.Spread(nil, from, left, right)
	t.Work.Pay(work.Step, len(spans))
	return spans
}

// stand posts a span of ground, on the near side of any edge that wraps.
func (t *tally) stand(span physics.Span, a account) {
	var boxes [2]physics.Box
	for _, b := range t.World.Wrapped(boxes[:0], physics.Box{Area: t.World.On(span), Mode: physics.Mode{Piece: span.Piece}}) {
		t.post(t.ground(b.Piece), b.Area, a)
	}
}

// overstep posts where a tick that stays between two x ends, if it has met the floor in a span and gone on past a ledge or a crest.
// The rules keep the body level there, and Godot keeps it on the floor's line.
func (t *tally) overstep(span physics.Span, across interval, a account) {
	g := t.gait
	p := &t.World.Pieces[span.Piece]
	for _, direction := range [...]int64{-1, 1} {
		end, next := p.End(direction), p.Next(direction)
		fallsAway := next == physics.Ledge || next >= 0 && t.World.Pieces[next].Slope*direction < p.Slope*direction
		if end < span.X0 || span.X1 < end || !fallsAway {
			continue
		}
		length := g.pace + t.Margin
		if p.Slope*direction < 0 {
			length += g.slide(-g.fall, p.Slope)
		}
		brink := physics.Rect{X0: end, Y0: p.Height(end), X1: end, Y1: p.Height(end)}
		brink = brink.Union(brink.Moved(physics.Vec{X: direction * length, Y: direction * length * p.Slope / physics.Fine}))
		t.post(rail{kind: hanging, area: physics.AreaOf(brink)}, physics.Area{X0: across.low, X1: across.high}, a)
	}
}

// meetRails posts the ladders and the loose rails that a tick which has ended in an area is on.
func (t *tally) meetRails(at physics.Area, a account) {
	for _, r := range t.railsAt(at) {
		t.post(r, at.Within(r.area.Bounds()), a)
	}
}

// railsAt returns the ladders and the loose rails that an area meets, in the stage in hand.
func (t *tally) railsAt(at physics.Area) (rails []rail) {
	w := t.World
	b := &w.Body
	meet := func(kind railKind, r physics.Rect) {
		if !at.Within(r).Empty() {
			rails = append(rails, railOf(kind, r))
		}
	}
	for _, z := range t.NearRect(w.Ladders, b.Covering(at.Bounds())) {
		meet(ladder, b.Gripping(z.Rect, physics.Down))
	}
	near := b.Covering(t.withinATick(at.Bounds()))
	// Every tick in which a platform carries, boards, lifts or shoves the body begins on its rail.
	for _, z := range t.NearRect(w.Platforms, near.Grown(physics.Pixel)) {
		meet(loose, t.withinATick(b.Berth(&z)))
	}
	for _, z := range t.NearRect(w.Targets, near) {
		if b.Bounce > 0 || z.Boost&t.powerUps != 0 {
			meet(loose, t.reachOf(&z))
		}
	}
	if t.powerUps == 0 {
		return rails
	}
	// A flight's bounds are those of the body that began it, so one that takes a power-up begins again here.
	for _, z := range t.NearRect(w.Items, near) {
		if z.Boost&t.powerUps&t.gait.stage != 0 {
			meet(loose, t.reachOf(&z))
		}
	}
	return rails
}

// withinATick returns the positions from which one tick may pass through a rectangle, or at which such a tick may end.
func (t *tally) withinATick(r physics.Rect) physics.Rect {
	g := t.gait
	upOrDown := max(g.rise, g.fall) + t.Margin + physics.Skin
	across := g.stride + t.Margin
	return physics.Rect{X0: r.X0 - across, Y0: r.Y0 - upOrDown, X1: r.X1 + across, Y1: r.Y1 + upOrDown}
}
