package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A perch is a region that the sweep does not look into. A player who meets it may be anywhere in it, and rise from there.
type perch struct {
	physics.Rect
	rise int64
	// stood is where the feet may be on the door or the platform. It is nothing for a zone.
	stood          physics.Rect
	moves, reached bool
}

// findPerches lists the tops of the doors that open, the tracks of the platforms, and the zones that help a jump.
func (s *sweep) findPerches(zones physics.Zones, steepest int64) {
	b := &s.World.Body
	add := func(r, stood physics.Rect, rise int64, speed physics.Vec) {
		// It reaches a tick further, since the sweep sees only where ticks end.
		across := s.speed + s.Margin + speed.X
		r.X0 -= across
		r.X1 += across
		r.Y0 -= speed.Y
		r.Y1 += speed.Y
		s.perches = append(s.perches, perch{Rect: s.floated(r.Grown(physics.Seam + 2)), rise: rise, stood: stood})
	}
	for i := range s.World.Doors {
		if door := &s.World.Doors[i]; door.Boost&s.World.Stage != 0 {
			top := b.Touching(door.Rect).Grown(1)
			top.Y0 = top.Y1
			add(top, top, b.Launch(0, 0), physics.Vec{})
		}
	}
	for i := range s.World.Platforms {
		// Solids may turn a carry off the track: along the ground, or aside.
		z := &s.World.Platforms[i]
		speed := s.World.Platforms[i].Mover.Speed
		astray := physics.Vec{X: speed.X + speed.Y, Y: speed.X * steepest / physics.Fine}
		// Some engines add a platform's upward speed to a jump.
		berth := b.Berth(z)
		if s.lenient && !z.Solid {
			// Godot's lift is deeper by the platform's own rise.
			berth.Y0 -= physics.LiftOf(&s.World.Level.Shapes[z.Shape]) + speed.Y
		}
		add(berth, b.Berth(z), b.Launch(0, 0)+speed.Y, astray)
		s.perches[len(s.perches)-1].moves = true
	}
	for i := range zones {
		if z := &zones[i]; z.Effect.Lifts() {
			add(z.Rect, setting.Nothing(), s.rise, physics.Vec{Y: s.rise})
		}
	}
}

// meetPerches lets a player who is in a rectangle go on from each perch that it meets.
func (s *sweep) meetPerches(r physics.Rect) {
	b := &s.World.Body
	s.Work.Pay(work.Scan, len(s.perches))
	for i := 0; i < len(s.perches) && !s.Work.Spent(); i++ {
		if p := &s.perches[i]; !p.reached && p.Meets(r) {
			p.reached = true
			if p.stood != setting.Nothing() {
				s.found.Perches = append(s.found.Perches, p.stood)
				s.found.Rides = s.found.Rides || p.moves
				// A platform that leaves, or a door that opens, may leave the body pushing at a wall.
				s.cling(p.stood, nil)
			}
			s.addInTurn(soon, p.Rect, flight{high: max(p.rise, 0), airJumps: b.AirJumps, takeOff: true})
			s.goOn(last, p.Rect, flight{airJumps: b.AirJumps, coyote: b.CoyoteTicks})
		}
	}
}
