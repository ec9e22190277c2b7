package diagnosis

import (
	"cmp"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A jump is a try at getting from one point to another.
type jump struct {
	from, to physics.Vec
	// short and low are how far the best flight falls short, across and upward.
	short, low int64
}

func (j jump) length() int64 { return physics.Abs(j.to.X - j.from.X) }

// byMiss puts the nearest miss first, and of those that miss by as much, the shortest.
func byMiss(a, b jump) int {
	return cmp.Or(cmp.Compare(a.short+2*a.low, b.short+2*b.low), cmp.Compare(distance(a.from, a.to), distance(b.from, b.to)))
}

// A takeOff is a point to jump from, and the bound on the flights from it.
type takeOff struct {
	at     physics.Vec
	flight *physics.Envelope
}

func (c *chart) jumpBetween(from takeOff, to physics.Vec) jump {
	j := jump{from: from.at, to: to}
	flight := from.flight
	rise := to.Y - from.at.Y
	descent := flight.Heights[flight.Apex:]
	ticksAbove, _ := slices.BinarySearchFunc(descent, rise-1, func(height, limit int64) int { return cmp.Compare(limit, height) })
	ticks := flight.Apex + max(ticksAbove, 1)
	j.low = max(rise-flight.Rise(), 0)
	j.short = max(j.length()-int64(ticks)*c.body.Run, 0)
	return j
}

// takeOffs returns points of the reached footing around a leg.
func (c *chart) takeOffs(l *leg, o *Obstacle) (points []takeOff) {
	around := between(o.From, o.To).Grown(c.jumpLength())
	way := heading(o.From, o.To)
	flights := map[int64]*physics.Envelope{c.body.Launch(0, 0): &c.flight}
	for _, span := range c.progress.Ground {
		near := c.w.On(span).Within(around)
		if near.Empty() {
			continue
		}
		launch := max(c.body.Launch(way*c.body.Run, c.w.Pieces[span.Piece].Slope), c.body.Launch(0, 0))
		if flights[launch] == nil {
			flights[launch] = new(c.body.Envelope(launch, around.Y1-around.Y0))
		}
		points = append(points, takeOff{pointOn(c.w, span, o.To.X), flights[launch]})
		for x := near.X0; x < near.X1+c.size.X; x += c.size.X {
			points = append(points, takeOff{pointOn(c.w, span, x), flights[launch]})
		}
	}
	for _, perch := range c.progress.Perches {
		if perch.Meets(around) {
			points = append(points, takeOff{physics.Vec{X: clamp(o.To.X, perch.X0, perch.X1), Y: perch.Y1}, &c.flight})
		}
	}
	if held, ok := c.lastHold(l); ok {
		points = append(points, takeOff{held, &c.flight})
	}
	return points
}

// lastHold returns the last place where a leg begins a flight from something other than ground, before it cheats.
func (c *chart) lastHold(l *leg) (at physics.Vec, ok bool) {
	for _, s := range l.steps[:len(l.steps)-1] {
		if s.cheat != fair {
			break
		}
		if positions, _, isHeld := c.holdAt(c.cellAround(s.at)); s.marks.has(hold) && isHeld {
			at = pointIn(positions, l.steps[len(l.steps)-1].at)
			ok = true
		}
	}
	return at, ok
}

// inSight reports whether nothing but a ceiling or a hazard could stop a jump that was strong enough.
func (c *chart) inSight(j jump) bool {
	rooms, through := follow(c.w, j.from, j.to)
	highest := max(j.to.Y, j.from.Y+c.flight.Rise()) + physics.Seam
	isWall := func(r room) bool { return r.floor > highest }
	return through && rooms[len(rooms)-1].distanceTo(j.to.Y) <= physics.Seam && !slices.ContainsFunc(rooms, isWall)
}

// bestJump returns the nearest miss of any of the landings.
func (c *chart) bestJump(l *leg, landings []physics.Vec, o *Obstacle) (best jump, inSight bool) {
	var jumps []jump
	for _, from := range c.takeOffs(l, o) {
		best = c.jumpBetween(from, landings[0])
		for _, to := range landings[1:] {
			if j := c.jumpBetween(from, to); byMiss(j, best) < 0 {
				best = j
			}
		}
		jumps = append(jumps, best)
	}
	slices.SortStableFunc(jumps, byMiss)
	if i := slices.IndexFunc(jumps, c.inSight); i >= 0 {
		return jumps[i], true
	}
	return c.jumpBetween(takeOff{o.From, &c.flight}, o.To), false
}

// measureJump says why the best jump along a leg fails.
func (c *chart) measureJump(l *leg, landings []physics.Vec, o *Obstacle) {
	j, inSight := c.bestJump(l, landings, o)
	if top, ok := c.summitBetween(j.from, j.to); !inSight && ok && top.Y > max(j.to.Y, j.from.Y+c.flight.Rise()) {
		// The way has gone under a wall, or over one that is barely too high.
		o.To = top
		o.InAir = false
		j, _ = c.bestJump(l, append(c.groundAround(between(top, top).Grown(physics.Seam), o), top), o)
	}
	o.From = j.from
	o.To = j.to
	o.At = j.from
	o.Short = j.short
	o.Low = j.low
	o.Arc = c.bestTry(j)
	switch {
	case (j.low > 0 || j.short > 0 && c.isOnOneWay(j.from)) && c.measureHighWall(j, o):
	case j.low > 0 && j.short == 0:
		o.Kind = Ledge
		o.Shape = c.groundAt(j.to)
	case j.short > 0:
		c.measureGap(j, o)
	default:
		c.measureCut(j, o)
	}
}

func (c *chart) isOnOneWay(feet physics.Vec) bool {
	slab := &c.w.Slabs[c.w.SlabAt(feet.X)]
	i := slab.LayerAt(feet.X, feet.Y*physics.Fine)
	return i >= 0 && slab.Layers[i].OneWay
}

// groundAt returns the shape that a body stands on.
func (c *chart) groundAt(feet physics.Vec) int {
	return shapeAt(c.w.Level, c.underside(feet), isGround)
}

// measureHighWall reports whether a jump is onto a wall whose foot the player can walk up to.
func (c *chart) measureHighWall(j jump, o *Obstacle) bool {
	foot := c.footOf(j)
	way := heading(j.from, j.to)
	isAtFoot := physics.Abs(foot.X-j.to.X) <= c.jumpLength()/2
	for y := foot.Y + c.size.Y; y < j.to.Y-physics.Seam; y += c.size.Y {
		isAtFoot = isAtFoot && !fits(c.w, physics.Vec{X: j.to.X + way*physics.Seam, Y: y})
	}
	if !isAtFoot || o.InAir || foot.Y+c.flight.Rise() >= j.to.Y {
		return false
	}
	o.Kind = HighWall
	o.At = foot
	o.Shape = c.groundAt(j.to)
	// A take-off that is higher but further back is no better if the jump is coming down by the wall.
	o.Low = j.to.Y - max(foot.Y+c.flight.Rise(), j.from.Y+c.flight.At(j.length()))
	if j.short == 0 {
		o.Low = j.low
	}
	o.Short = 0
	return true
}

// footOf returns the reached point that is nearest to the face under a jump's landing, on the side that it comes from.
func (c *chart) footOf(j jump) physics.Vec {
	way := heading(j.from, j.to)
	var feet []physics.Vec
	for _, span := range c.progress.Ground {
		point := pointOn(c.w, span, j.to.X)
		if ahead := (j.to.X - point.X) * way; point.Y < j.to.Y && ahead >= 0 && ahead <= c.jumpLength()/2 {
			feet = append(feet, point)
		}
	}
	// A step across counts for more than one down, since a face is upright.
	offFace := func(p physics.Vec) int64 { return 4*physics.Abs(j.to.X-p.X) + j.to.Y - p.Y }
	slices.SortStableFunc(feet, func(a, b physics.Vec) int { return cmp.Compare(offFace(a), offFace(b)) })
	i := slices.IndexFunc(feet, func(p physics.Vec) bool {
		r, ok := roomAt(c.w, p.X, p.Y, anyRoom)
		return ok && r.ceiling >= j.from.Y
	})
	if i < 0 {
		return j.from
	}
	return feet[i]
}

// measureGap notes the hazard that fills a gap, if one does.
func (c *chart) measureGap(j jump, o *Obstacle) {
	o.Kind = Gap
	onward := physics.Vec{X: j.from.X + heading(j.from, j.to)*c.size.X, Y: j.from.Y}
	if r, ok := roomAt(c.w, onward.X, onward.Y, anyRoom); ok && r.floor > onward.Y-c.size.X {
		onward.Y = r.floor
	}
	if z := c.touched(c.hazardsIn(between(onward, onward)), onward); z != nil {
		o.Over = z.Shape
	}
}

// measureCut says what spoils a jump that is high enough and long enough.
func (c *chart) measureCut(j jump, o *Obstacle) {
	if c.measureCorridor(crossing{before: j.from, after: j.to}, o) {
		return
	}
	flown := between(j.from, j.to)
	flown.Y1 = max(flown.Y1, j.from.Y+c.flight.Rise())
	hazards := c.hazardsIn(flown)
	// What lies on the ground is there to be jumped. What hangs over it, or is too tall, is not.
	spoiler := slices.IndexFunc(hazards, func(z *physics.Zone) bool {
		under := c.floorUnder(physics.Vec{X: (z.X0 + z.X1) / 2, Y: z.Y1})
		return z.Y1 >= flown.Y1 || z.Y0 > max(under.Y, min(j.from.Y, j.to.Y))+c.body.Height/2
	})
	lowest := c.lowestCeiling(j)
	switch {
	case spoiler >= 0:
		o.Kind = Hazard
		o.Shape = hazards[spoiler].Shape
	case lowest.ceiling < flown.Y1:
		roof := physics.Vec{X: lowest.x, Y: lowest.ceiling + c.body.Height}
		o.Kind = Ceiling
		o.Shape = shapeAt(c.w.Level, c.underside(roof), isSolid)
		o.Extent = flown.Union(between(roof, roof))
		o.Extent.Y1 = roof.Y
		if len(hazards) > 0 {
			o.Over = tallest(hazards).Shape
		}
	case c.lacksRunUp(j):
		o.Kind = RunUp
	case len(hazards) > 0:
		o.Kind = Hazard
		o.Shape = tallest(hazards).Shape
	}
}

func tallest(hazards []*physics.Zone) *physics.Zone {
	return slices.MaxFunc(hazards, func(a, b *physics.Zone) int { return cmp.Compare(a.Y1, b.Y1) })
}

// lowestCeiling returns the room with the lowest ceiling over a jump or, if that leaves room for all of it, just before or after.
func (c *chart) lowestCeiling(j jump) room {
	lowest := room{ceiling: math.MaxInt64}
	look := func(from, to physics.Vec) {
		rooms, _ := follow(c.w, from, to)
		for _, r := range rooms {
			if r.ceiling < lowest.ceiling {
				lowest = r
			}
		}
	}
	look(j.from, j.to)
	if lowest.ceiling >= j.from.Y+c.flight.Rise() {
		further := heading(j.from, j.to) * c.jumpLength() / 4
		look(j.from, physics.Vec{X: j.from.X - further, Y: j.from.Y})
		look(j.to, physics.Vec{X: j.to.X + further, Y: j.to.Y})
	}
	return lowest
}

// lacksRunUp reports whether the ground before a jump is too short to get to top speed on.
func (c *chart) lacksRunUp(j jump) bool {
	needed := physics.Coast(c.body.Run, c.body.Acceleration)
	back := c.walkBack(j, needed)
	return physics.Abs(back.X-j.from.X) < needed*3/4
}

// walkBack returns the point of the reached ground that is up to some way before a jump's take-off.
func (c *chart) walkBack(j jump, by int64) physics.Vec {
	way := heading(j.from, j.to)
	furthest := j.from
	for _, under := range c.w.GroundIn(nil, between(j.from, j.from).Grown(physics.Seam)) {
		spans, _ := c.w.Spread(nil, under, by, by)
		for _, span := range spans {
			point := pointOn(c.w, span, j.from.X-way*by)
			if (furthest.X-point.X)*way > 0 && c.progress.standsIn(between(point, point).Grown(physics.Seam)) {
				furthest = point
			}
		}
	}
	return furthest
}
