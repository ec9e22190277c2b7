package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A foothold is a part of a piece on which a run goes on. Reaching any of it reaches all of it.
type foothold struct {
	x0, x1 int64
	// It is settled once it has been reached at the top speed.
	reached, settled bool
}

// walk reaches the footholds and ledges that are up to left and right along the ground from a span, at some pace.
func (s *sweep) walk(from physics.Span, left, right int64, p *pace) {
	var spans [4]physics.Span
	var boxes [2]physics.Box
	spread, _ := s.World.Spread(spans[:0], from, left, right)
	if slices.ContainsFunc(spread, s.slopes) {
		// On a slope a body does not move by its speed.
		p = nil
	}
	for _, span := range spread {
		s.Work.Pay(work.Step, 1)
		if s.Work.Spent() {
			return
		}
		area := s.World.On(span)
		s.collect(area)
		s.goOffEnds(span, p)
		s.found.Death = s.found.Death || !s.World.Alive.Contains(area.Bounds())
		for _, b := range s.World.Wrapped(boxes[:0], physics.Box{Area: area, Mode: physics.Mode{Piece: span.Piece}}) {
			s.reachFootholds(physics.Span{Piece: b.Piece, X0: b.X0, X1: b.X1}, p)
		}
	}
}

func (s *sweep) slopes(span physics.Span) bool { return s.World.Pieces[span.Piece].Slope != 0 }

// goOffEnds goes on from those ends of a piece that a span holds, if the ground falls away there.
func (s *sweep) goOffEnds(span physics.Span, p *pace) {
	piece := &s.World.Pieces[span.Piece]
	for end, direction := range directions {
		x := piece.End(direction)
		if x < span.X0 || span.X1 < x || s.goneOff[span.Piece][end] || !s.fallsAway(piece, direction) {
			continue
		}
		s.goneOff[span.Piece][end] = p == nil
		s.overshoot(piece.Line, x, direction, p)
		ledge := physics.Rect{X0: x, Y0: piece.Height(x), X1: x, Y1: piece.Height(x)}
		switch {
		case piece.Next(direction) != physics.Ledge:
		case s.runUps != nil:
			past := ledge.Moved(physics.Vec{X: direction * s.speed})
			s.visit(stand{Rect: ledge, kind: offLedge}, ledge.Union(past), p)
		default:
			s.dropFrom(ledge, nil)
		}
	}
}

// dropFrom adds the rest of a tick that walks off a ledge.
func (s *sweep) dropFrom(ledge physics.Rect, p *pace) {
	b := &s.World.Body
	s.snap(ledge, p)
	s.addInTurn(early, ledge, flight{pace: p, airJumps: b.AirJumps, coyote: b.CoyoteTicks, takeOff: true})
}

// reachFootholds reaches those that a span meets.
func (s *sweep) reachFootholds(span physics.Span, p *pace) {
	holds := s.footholds(span.Piece)
	s.Work.Pay(work.Scan, len(holds))
	for i := range holds {
		h := &holds[i]
		if h.settled || span.X1 < h.x0 || h.x1 < span.X0 {
			continue
		}
		whole := physics.Span{Piece: span.Piece, X0: h.x0, X1: h.x1}
		if !h.reached {
			h.reached = true
			s.found.Ground = append(s.found.Ground, whole)
		}
		if s.runUps == nil || s.slopes(span) {
			h.settled = true
			s.walkers = append(s.walkers, whole)
			continue
		}
		met := physics.Rect{X0: max(span.X0, h.x0), X1: min(span.X1, h.x1)}
		s.visit(stand{Rect: s.World.On(whole).Bounds(), kind: onGround, piece: span.Piece, hold: h}, met, p)
	}
}

func (s *sweep) footholds(piece int32) []foothold {
	if s.footing[piece] == nil {
		p := &s.World.Pieces[piece]
		area := s.World.On(physics.Span{Piece: piece, X0: p.X0, X1: p.X1}).Within(s.World.Alive).Within(s.World.Home())
		s.footing[piece] = []foothold{}
		for _, part := range s.Survivors(nil, area) {
			s.footing[piece] = append(s.footing[piece], foothold{x0: part.X0, x1: part.X1})
		}
	}
	return s.footing[piece]
}

// standOn adds all that can follow from standing on a span at any speed: a tick's walk, and every jump.
func (s *sweep) standOn(span physics.Span) {
	s.walkOn(span, nil)
	s.jumpFrom(span, nil)
}

func (s *sweep) walkOn(span physics.Span, p *pace) {
	s.walk(span, s.speed+s.Margin, s.speed+s.Margin, p)
	if p == nil {
		s.stood[span.Piece] = [2]int64{span.X0 - 1, span.X1 + 1}
	}
}

// jumpFrom adds every jump from a span. The pace is used only if that is level.
func (s *sweep) jumpFrom(span physics.Span, at *pace) {
	b := &s.World.Body
	p := &s.World.Pieces[span.Piece]
	jump := jumping(b.Jumps(0, 0), b.AirJumps, at)
	jump.takeOff = true
	area := s.World.On(span)
	all := area.Bounds()
	if p.Slope == 0 {
		s.leave(now, all, jump)
		return
	}
	// A slope is cut into rows. From each, a hover stands for the jump at any
	// speed, and for any rise that meets the slope and slides on up it.
	slide := flight{high: s.rise, hover: true, airJumps: b.AirJumps, takeOff: true}
	// A jump that inherits the speed of a run downhill may begin as a fall.
	dive := flight{low: min(b.Jumps(s.speed, p.Slope).Low, b.Jumps(-s.speed, p.Slope).Low), airJumps: b.AirJumps, takeOff: true}
	for top := roundUp(all.Y0, s.row); top-s.row < all.Y1 && !s.Work.Spent(); top += s.row {
		if part := area.Within(physics.Rect{X0: all.X0, Y0: top - s.row + 1, X1: all.X1, Y1: top}); !part.Empty() {
			r := physics.Rect{X0: part.X0, Y0: top - s.row, X1: part.X1, Y1: top}
			s.leave(turnOf(top >= all.Y1), r, slide)
			if dive.low < 0 {
				s.addInTurn(last, r, dive)
			}
		}
	}
}

func (s *sweep) leave(when turn, r physics.Rect, jump flight) {
	s.Work.Pay(work.Step, 1)
	s.brush(physics.Rect{X0: r.X0 - s.speed, Y0: r.Y0, X1: r.X1 + s.speed, Y1: r.Y1}, 0, setting.Nothing())
	s.gripLadders(physics.Rect{X0: r.X0 - s.Margin, Y0: r.Y0, X1: r.X1 + s.Margin, Y1: r.Y1})
	s.meetPerches(physics.Rect{X0: r.X0, Y0: r.Y0 - s.dip, X1: r.X1, Y1: r.Y1 + s.dip})
	s.addInTurn(when, s.floated(r), jump)
}
