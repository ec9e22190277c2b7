package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file gives a sweep what Godot does and the rules do not. Most of it comes to one thing:
// Godot counts a body as on the floor in some places where the rules have it in the air.

// An engine is what a sweep keeps in order to allow for that.
type engine struct {
	// lenient is false for a sweep by the rules alone.
	lenient bool
	// flings says that sloped ceilings may give speed across.
	flings bool
	// fall bounds the speed of a landing.
	fall int64
	// flung is the most speed across that the ceilings which have been met may give.
	flung int64
	// overshot has the ends of floors, and ramps the floors, that have been gone on from.
	overshot map[floorEnd]bool
	ramps    map[physics.Ramp]bool
	// hanging holds the places where a body is on the floor with no ground under it, until they have been gone on from.
	hanging []physics.Rect
	hung    map[physics.Rect]bool
}

type floorEnd struct {
	floor        physics.Line
	x, direction int64
}

func newEngine(denied denial) engine {
	return engine{
		lenient:  !denied.engine,
		flings:   !denied.engine && !denied.flings,
		overshot: map[floorEnd]bool{},
		ramps:    map[physics.Ramp]bool{},
		hung:     map[physics.Rect]bool{},
	}
}

// boundFall works out the fastest landing on a slope, for a player who is no heavier than one body and no abler than another.
func (s *sweep) boundFall(feeblest, ablest *physics.Body) {
	w := s.World
	// A climb down, and a jump that inherits a descent, are not held to the fastest fall.
	sinking := s.dip
	if len(w.Ladders) > 0 {
		sinking = max(sinking, w.Body.Climb)
	}
	s.fall = max(feeblest.MaxFall, sinking)
	if w.Wrap.Y != 0 || !w.Sloped && !s.cells.glancing && len(w.OneWayRamps) == 0 {
		return
	}
	// Twice the height leaves room for the speed that a steep slope lets a fall gain.
	depth := max(2*physics.Fixed(w.Level.Height), setting.Depth(s.Root, ablest, s.rise))
	// A fall may begin with one of those, or with the last pull on a rise, as if it had begun higher.
	first := min(sinking+feeblest.Gravity, feeblest.MaxFall)
	depth += first * first / (2 * feeblest.FallGravity)
	s.fall = max(feeblest.FallSpeed(depth), sinking)
}

// fallsAway reports whether the ground past one end of a piece is lower than the piece's own line.
func (s *sweep) fallsAway(p *physics.Piece, direction int64) bool {
	next := p.Next(direction)
	return next == physics.Ledge || next >= 0 && s.World.Pieces[next].Slope*direction < p.Slope*direction
}

// overshoot goes on from past the end of a floor. A tick that meets the floor leaves the body on it,
// although the rest of the move follows the floor's line out into the air: over a crest, or off a ledge.
func (s *sweep) overshoot(floor physics.Line, end, direction int64, p *pace) {
	key := floorEnd{floor, end, direction}
	if !s.lenient || s.overshot[key] {
		return
	}
	s.overshot[key] = p == nil
	slope, vy := floor.Slope*direction, s.rise
	if slope < 0 {
		vy = -s.fall
	}
	furthest := s.lastFree(floor, end, end+direction*s.World.Body.Overshoot(s.speed, vy, slope))
	s.standAlong(physics.Ramp{Line: floor, X0: min(end, furthest), X1: max(end, furthest)}, p)
}

// lastFree returns how far from one x toward another a line goes before a wall stops it.
func (s *sweep) lastFree(l physics.Line, from, to int64) int64 {
	direction := min(max(to-from, -1), 1)
	for at := s.World.SlabAt(from); ; at += int(direction) {
		border := s.World.Slabs[at].End(direction)
		s.Work.Pay(work.Step, 1)
		if (to-border)*direction <= 0 {
			return to
		}
		// A ceiling or a floor may have turned the move, so it goes on if there is room at its first height too.
		next := &s.World.Slabs[at+int(direction)]
		x := border + direction
		if next.LayerAt(x, l.At(x)) < 0 && next.LayerAt(x, l.At(from)) < 0 {
			return border
		}
	}
}

// standAlong lets the body be on the floor anywhere along a line, which is cut into rows if it slopes.
func (s *sweep) standAlong(line physics.Ramp, p *pace) {
	area := line.Area()
	all := area.Bounds()
	if line.Slope == 0 {
		s.hang(all, p)
		return
	}
	for top := roundUp(all.Y0, s.row); top-s.row < all.Y1 && !s.Work.Spent(); top += s.row {
		if part := area.Within(physics.Rect{X0: all.X0, Y0: top - s.row + 1, X1: all.X1, Y1: top}); !part.Empty() {
			s.hang(physics.Rect{X0: part.X0, Y0: part.Bounds().Y0, X1: part.X1, Y1: top}, nil)
		}
	}
}

// walkRamp lets a player who has met a floor that is only just too steep walk all of it.
func (s *sweep) walkRamp(ramp physics.Ramp) {
	if !s.lenient || s.ramps[ramp] {
		return
	}
	s.ramps[ramp] = true
	s.found.Perches = append(s.found.Perches, ramp.Area().Bounds())
	s.standAlong(ramp, nil)
	s.overshoot(ramp.Line, ramp.X0, -1, nil)
	s.overshoot(ramp.Line, ramp.X1, 1, nil)
}

// meetOneWayRamps walks those that a move within a rectangle might come down on, or be lifted onto.
func (s *sweep) meetOneWayRamps(swept physics.Rect) {
	s.Work.Pay(work.Scan, len(s.World.OneWayRamps))
	swept.Y1 += s.World.MostLift
	for _, ramp := range s.World.OneWayRamps {
		if !ramp.Area().Within(swept.Grown(physics.Seam)).Empty() {
			s.walkRamp(ramp)
		}
	}
}

// hang notes places where a body may be on the floor with no ground under it, less those where it would not live.
func (s *sweep) hang(r physics.Rect, p *pace) {
	s.found.Death = s.found.Death || !s.World.Alive.Contains(r)
	s.collect(physics.AreaOf(r))
	for _, part := range s.Survivors(nil, physics.AreaOf(r).Within(s.World.Alive)) {
		for _, b := range s.World.Wrapped(nil, physics.Box{Area: part, Mode: physics.Mode{Piece: physics.Airborne}}) {
			if home := b.Bounds(); s.runUps != nil {
				s.visit(stand{Rect: home, kind: hanging}, home, p)
			} else if !s.hung[home] {
				s.hung[home] = true
				s.hanging = append(s.hanging, home)
				s.Work.Pay(work.Band, 1)
			}
		}
	}
}

// leaveHanging adds all that can follow from being on the floor in a rectangle: a jump, a step off it, and a cling.
func (s *sweep) leaveHanging(r physics.Rect, p *pace) {
	b := &s.World.Body
	// The margin is not added to what Godot does, but it gets the same flights as a slope, so that they are made only once.
	if r.Y0 == r.Y1 {
		s.leave(now, r, jumping(b.Jumps(0, 0), b.AirJumps, p))
	} else {
		s.leave(last, r, flight{high: s.rise, pace: p, hover: true, airJumps: b.AirJumps, takeOff: true})
	}
	if r.Y0 == r.Y1 || b.CoyoteTicks > 0 {
		s.addInTurn(last, s.floated(r), flight{pace: p, airJumps: b.AirJumps, coyote: b.CoyoteTicks})
	}
	s.snap(r, p)
	s.cling(r, p)
}

// snap walks the ground that Godot may bring a body down to, within a tick of being on the floor in a rectangle.
// A drop finds that ground too, but not past a hazard, nor with the speed of a body that runs down a stair and is never in the air.
func (s *sweep) snap(r physics.Rect, p *pace) {
	if !s.lenient {
		return
	}
	w := s.World
	r.X0 -= s.speed
	r.X1 += s.speed
	lowest := r.Y0 - setting.Snap(s.dip)
	for at := w.SlabAt(r.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= r.X1; at++ {
		s.Work.Pay(work.Step, 1)
		here := s.inSlabs(r, at, at)
		first, end := s.cells.near(at, r.Y0*physics.Fine, r.Y1*physics.Fine)
		for _, layer := range w.Slabs[at].Layers[first:end] {
			floor := lineIn(layer.Floor, physics.Rect{X0: here.X0, Y0: lowest, X1: here.X1, Y1: r.Y1})
			if layer.Piece != physics.Airborne && !floor.Empty() {
				s.walk(physics.Span{Piece: layer.Piece, X0: floor.X0, X1: floor.X1}, 0, 0, p)
			}
		}
	}
}

// floated returns a rectangle of take-offs with those that an engine's skin holds a little higher.
func (s *sweep) floated(r physics.Rect) physics.Rect {
	if s.lenient {
		r.Y1 += physics.Skin
	}
	return r
}

// lift goes on from the one-way floors that are just too high for the ends of a move, since Godot lifts a body onto them.
// A floor that some of the ends are above has been met already.
func (s *sweep) lift(ends physics.Rect, moved flight) {
	if !s.lenient {
		return
	}
	ends.Y0 = ends.Y1
	s.lifts = s.World.Lifts(s.lifts[:0], physics.AreaOf(ends))
	for _, lift := range s.lifts {
		// A tick may end before the lift is complete.
		s.collect(physics.AreaOf(lift.From.Bounds().Union(s.World.On(lift.Onto).Bounds())))
		s.walk(lift.Onto, 0, 0, moved.pace)
		if moved.high > 0 {
			s.arrive(last, s.floated(s.World.On(lift.Onto).Bounds()), moved)
		}
	}
}

// liftAslant walks the one-way slopes that Godot may lift the ends of a move onto. A rise goes on as one of a slope's take-offs.
func (s *sweep) liftAslant(ends physics.Rect) {
	if !s.lenient || s.cells.shove == 0 {
		return
	}
	s.Work.Pay(work.Scan, s.World.SlabAt(ends.X1+s.cells.shove)-s.World.SlabAt(ends.X0-s.cells.shove)+1)
	for _, onto := range setting.SlantedLifts(s.World, ends, s.cells.shove) {
		s.walk(onto, 0, 0, nil)
	}
}
