package sweep

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A flight bounds the vertical speed of a move, and holds the counters after it.
type flight struct {
	low, high int64
	// pace is nil unless the sweep knows of run-ups.
	pace             *pace
	airJumps, coyote int8
	// A hover stands for every slower rise too: it may stay where it is until
	// its fastest speed has run out, and only then falls. Since the sweep takes no
	// account of time, that covers the flights that begin to fall sooner.
	hover bool
	// A takeOff gets the margin.
	takeOff bool
	// A climb passes down through one-way floors.
	climb bool
}

// jumping returns the first move of a jump.
func jumping(speeds physics.Speeds, airJumps int8, p *pace) flight {
	return flight{low: speeds.Low, high: speeds.High, pace: p, airJumps: airJumps}
}

// loosened returns a flight that, in a loose sweep, stands for all that are lower.
func (s *sweep) loosened(f flight) flight {
	if s.loose {
		// A climb or a dive may go down faster than any fall.
		f.low = min(f.low, -s.World.Body.MaxFall)
		f.hover = f.high > 0
	}
	return f
}

// arrive takes the states in which a flight's move has ended, and goes on in a turn with those that live.
func (s *sweep) arrive(when turn, r physics.Rect, moved flight) {
	w := s.World
	s.found.Death = s.found.Death || !w.Alive.Contains(r)
	alive := physics.AreaOf(r).Within(w.Alive)
	if alive.Empty() {
		return
	}
	if w.Wrap == (physics.Vec{}) && !s.mayTouch(w.Hazards, r) && !s.mayTouch(w.Goals, r) {
		s.goOn(when, alive.Bounds(), moved)
		return
	}
	var parts [4]physics.Area
	var boxes [4]physics.Box
	for _, part := range s.Survivors(parts[:0], alive) {
		for _, b := range w.Wrapped(boxes[:0], physics.Box{Area: part, Mode: physics.Mode{Piece: physics.Airborne}}) {
			s.goOn(when, b.Bounds(), moved)
		}
	}
}

// goOn adds every next move of states in the air: on with the flight in a turn, a cut, a jump, or onto a ladder.
func (s *sweep) goOn(when turn, r physics.Rect, moved flight) {
	b := &s.World.Body
	s.gripLadders(r)
	s.meetPerches(physics.Rect{X0: r.X0, Y0: r.Y0 + min(b.Pull(moved.high), 0), X1: r.X1, Y1: r.Y1})
	if moved.coyote > 0 {
		s.addInTurn(turnOf(moved.coyote == 1), r, jumping(b.Jumps(0, 0), moved.airJumps, moved.pace))
	}
	if moved.airJumps > 0 {
		jump := jumping(b.AirJumpSpeeds(), moved.airJumps-1, moved.pace)
		// An air jump can start anywhere, so it is made loose: a hover has no cuts
		// to follow, and one that may drop to the floor is like all its neighbours.
		if jump.high > 0 {
			jump.low = -b.MaxFall
			jump.hover = true
		}
		atApex := moved.high > 0 && b.Pull(moved.high) <= 0
		s.addInTurn(max(when, turnOf(atApex)), s.inStep(physics.Rect{X0: r.X0, Y0: r.Y0, X1: r.X1, Y1: roundUp(r.Y1, 2*s.row)}, jump), jump)
	}

	next := flight{low: b.Pull(moved.low), high: b.Pull(moved.high), pace: moved.pace, airJumps: moved.airJumps, coyote: max(moved.coyote-1, 0)}
	switch {
	case moved.hover && next.high > 0:
		next.low = min(moved.low, 0)
		next.hover = true
	case moved.hover:
		next.low = min(b.Pull(0), b.Pull(1), moved.low)
		next.high = 0
	case moved.low <= 0 && moved.high > 0:
		// Gravity changes at zero, so the ends of the range may not stay its ends.
		next.low = min(next.low, b.Pull(1))
		next.high = max(next.high, b.Pull(0))
	case moved.high == -b.MaxFall:
		// Falls at the top speed are put in step with each other, or long shafts would hold too many.
		r.Y1 = roundUp(r.Y1, b.MaxFall)
	}
	s.addInTurn(max(when, s.turnOfFall(moved.high, next.high)), s.inStep(r, next), next)
	if left, cuts := b.Cut(next.high); cuts && next.high > 0 && !next.hover {
		// A cut on the last tick of a rise has no slower rises to stand for.
		next.hover = b.Pull(next.high) > 0
		next.low, next.high = 0, left
		s.addInTurn(last, s.inStep(r, next), next)
	}
}

// inStep raises the top of a flight that is not exact anyway, until its apex is
// on a row. A flight keeps its apex, so this does not add up from tick to tick.
func (s *sweep) inStep(r physics.Rect, f flight) physics.Rect {
	if b := &s.World.Body; (f.hover || f.low < f.high) && f.high > -b.MaxFall {
		toApex := physics.Coast(max(-f.high, 0), b.FallGravity)
		if f.high > 0 {
			toApex = f.high + physics.Coast(f.high, b.Gravity)
		}
		r.Y1 = roundUp(r.Y1+toApex, s.row) - toApex
	}
	return r
}

// gripLadders lets a player who touches a ladder be anywhere on it, and climb, drop or jump from there.
func (s *sweep) gripLadders(r physics.Rect) {
	b := &s.World.Body
	ladders := s.near(s.World.Ladders, r)
	for i := range ladders {
		if grip := b.Gripping(ladders[i].Rect, physics.Down); grip.Meets(r) && !s.ladders[ladders[i].Index] {
			s.ladders[ladders[i].Index] = true
			s.add(grip, flight{low: -b.Climb, high: b.Climb, airJumps: b.AirJumps, coyote: 1, takeOff: true, climb: true})
			s.goOn(now, grip, flight{airJumps: b.AirJumps, coyote: 1})
		}
	}
}

func roundUp(v, step int64) int64 { return v + (step-v%step)%step }
