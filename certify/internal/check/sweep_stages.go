package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A denial is what a sweep must do without: some boosts, the zone with a shape's index, and perhaps what Godot adds to the rules.
type denial struct {
	boosts physics.Stage
	field  int
	engine bool
}

// Sweep returns the closure of some states of the checker's world. If enough is not nil it may
// end the sweep early, and then the closure shows only what it has found so far.
func (c *Checker) Sweep(from []physics.Box, enough func(*Closure) bool) (*Closure, error) {
	return c.sweepAll(from, c.w.Stage, denial{field: -1}, enough)
}

// SweepStage returns the closure of the start for a player who has no boosts but some of a stage's.
func (c *Checker) SweepStage(stage physics.Stage) (*Closure, error) {
	c.w = c.root
	return c.sweepAll([]physics.Box{c.root.Start.Box()}, stage, denial{boosts: ^stage, field: -1, engine: c.listsByRules}, nil)
}

// SweepWithout returns the closure of the start for a player who does without a shape, and is granted the other boosts among some.
func (c *Checker) SweepWithout(shape int, granted Taken, enough func(*Closure) bool) (*Closure, error) {
	c.w = c.root
	denied := c.denialOf(shape)
	return c.sweepAll([]physics.Box{c.root.Start.Box()}, c.root.StageOf(granted.Has)&^denied.boosts, denied, enough)
}

func (c *Checker) denialOf(shape int) denial {
	return denial{boosts: c.root.StageOf(func(i int) bool { return i == shape }), field: shape}
}

// sweepAll begins again with each boost that it touches, granted from the start.
// The last sweep touches none that it did not have, so it covers every order of taking them.
func (c *Checker) sweepAll(from []physics.Box, stage physics.Stage, denied denial, enough func(*Closure) bool) (*Closure, error) {
	if err := c.needsBounds(ClaimClosed); err != nil {
		return nil, err
	}
	home := c.w
	defer func() { c.w = home }()
	if !denied.engine {
		// What Godot adds seldom makes a large sweep half as long again. At this price, a level that fits the budget by the rules still does.
		c.Work += c.Work / 2
		defer func() { c.Work -= c.Work / 3 }()
	}
	began := origin{home, slices.Clone(from), stage, denied}
	for {
		grows := func(cl *Closure) bool { return cl.Boosts&^(stage|denied.boosts) != 0 }
		s := c.newSweep(stage, denied, from)
		s.begin(from, home.Stage == stage)
		if err := s.run(func(cl *Closure) bool { return grows(cl) || enough != nil && enough(cl) }); err != nil {
			return nil, err
		}
		if !grows(&s.Closure) {
			s.origin = began
			return &s.Closure, nil
		}
		stage |= s.Boosts &^ denied.boosts
	}
}

// A perch is a region that the sweep does not look into. A player who meets it may be anywhere in it, and rise from there.
type perch struct {
	physics.Rect
	rise int64
	// stood is where the feet may be on the door or the platform. It is nothing for a zone.
	stood          physics.Rect
	moves, reached bool
}

// findPerches lists the tops of the doors that open, the tracks of the platforms, and the zones that help a jump.
func (s *sweep) findPerches(fields physics.Zones, steepest int64) {
	b := &s.w.Body
	add := func(r, stood physics.Rect, rise int64, speed physics.Vec) {
		// It reaches a tick further, since the sweep sees only where ticks end.
		across := s.speed + s.margin + speed.X
		r.X0, r.X1, r.Y0, r.Y1 = r.X0-across, r.X1+across, r.Y0-speed.Y, r.Y1+speed.Y
		s.perches = append(s.perches, perch{Rect: s.floated(r.Grown(physics.Seam + 2)), rise: rise, stood: stood})
	}
	for i := range s.w.Doors {
		if door := &s.w.Doors[i]; door.Boost&s.w.Stage != 0 {
			top := b.Touching(door.Rect).Grown(1)
			top.Y0 = top.Y1
			add(top, top, b.Launch(0, 0), physics.Vec{})
		}
	}
	for i := range s.w.Platforms {
		// Solids may turn a carry off the track: along the ground, or aside.
		z, speed := &s.w.Platforms[i], s.w.Platforms[i].Mover.Speed
		astray := physics.Vec{X: speed.X + speed.Y, Y: speed.X * steepest / physics.Fine}
		// Some engines add a platform's upward speed to a jump.
		berth := b.Berth(z)
		if s.lenient && !z.Solid {
			// Godot's lift is deeper by the platform's own rise.
			berth.Y0 -= physics.LiftOf(&s.w.Level.Shapes[z.Shape]) + speed.Y
		}
		add(berth, b.Berth(z), b.Launch(0, 0)+speed.Y, astray)
		s.perches[len(s.perches)-1].moves = true
	}
	for i := range fields {
		if z := &fields[i]; z.Effect.Lifts() {
			add(z.Rect, nothing, s.rise, physics.Vec{Y: s.rise})
		}
	}
}

// meetPerches lets a player who is in a rectangle go on from each perch that it meets.
func (s *sweep) meetPerches(r physics.Rect) {
	b := &s.w.Body
	s.Work -= len(s.perches) / 8
	for i := 0; i < len(s.perches) && s.Work >= 0; i++ {
		if p := &s.perches[i]; !p.reached && p.Meets(r) {
			if p.reached = true; p.stood != nothing {
				s.Perches, s.Rides = append(s.Perches, p.stood), s.Rides || p.moves
				// A platform that leaves, or a door that opens, may leave the body pushing at a wall.
				s.cling(p.stood)
			}
			s.add(p.Rect, flight{high: max(p.rise, 0), airJumps: b.AirJumps, takeOff: true})
			s.goOn(p.Rect, flight{airJumps: b.AirJumps, coyote: b.CoyoteTicks})
		}
	}
}

// inTime narrows where the player can be alive to how far the time limit lets them get from some states.
func (s *sweep) inTime(from []physics.Box, steepest int64) {
	w := s.w
	// A steep slope pushes a body along faster than it runs.
	steep := func(slab physics.Slab) bool {
		return slices.ContainsFunc(slab.Layers, func(l physics.Layer) bool {
			return max(physics.Abs(l.Floor.Slope), physics.Abs(l.Ceiling.Slope)) > w.Body.MaxSlope
		})
	}
	if w.TimeLimit == 0 || w.Wrap.X != 0 || slices.ContainsFunc(w.Slabs, steep) || slices.ContainsFunc(s.root.Slabs, steep) {
		return
	}
	pace := s.speed + s.margin + s.carried.X
	if s.lenient {
		// Godot turns some of a rise or a fall that meets a slope into a move across, and is a little faster downhill.
		pace += (s.speed + s.rise + w.Body.FallGravity) * min(steepest, physics.Fine/2) / physics.Fine
	}
	around, distance := nothing, min(pace, 1<<32)*w.TimeLimit
	for _, b := range from {
		around = around.Union(b.Bounds())
	}
	w.Alive.X0, w.Alive.X1 = max(w.Alive.X0, around.X0-distance), min(w.Alive.X1, around.X1+distance)
}
