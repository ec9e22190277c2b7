package diagnosis

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A crossing is where a leg goes through what is solid to the body.
type crossing struct {
	// first is the index of its first step, and before and after are points on each side.
	first         int
	before, after physics.Vec
	// worst is the greatest cheat of it, and upright says that it goes further up or down than across.
	worst   cheat
	upright bool
}

// firstCrossing returns the first place where the leg is in a solid, if there is one.
func (c *chart) firstCrossing(l *leg) (crossing, bool) {
	first := slices.IndexFunc(l.steps, func(s step) bool { return s.cheat >= squeezing })
	if first < 0 {
		return crossing{}, false
	}
	x := crossing{first: first, before: l.steps[first-1].at}
	for _, s := range l.steps[first:] {
		x.worst = max(x.worst, s.cheat)
		x.after = s.at
		if s.marks.has(open) {
			break
		}
	}
	moved := x.after.Minus(x.before)
	x.upright = physics.Abs(moved.Y)/c.size.Y > physics.Abs(moved.X)/c.size.X
	x.before = c.roomIn(x.before, x.after)
	x.after = c.roomIn(x.after, x.before)
	return x, true
}

// endOnWall makes a leg that digs through a wall end on top of it instead, if there is room there.
func (c *chart) endOnWall(l *leg) {
	x, ok := c.firstCrossing(l)
	if !ok || x.worst != digging || x.upright {
		return
	}
	if top, ok := c.summitBetween(x.before, x.after); ok && top.Y > max(x.before.Y, x.after.Y)+c.size.Y {
		l.steps = append(l.steps[:x.first], step{at: top, marks: open | ground, cheat: floating})
		l.aim = nil
	}
}

// summitBetween returns the highest floor on the way across from one point to another, if there is a way.
func (c *chart) summitBetween(from, to physics.Vec) (physics.Vec, bool) {
	rooms, through := follow(c.w, from, to)
	if !through {
		return physics.Vec{}, false
	}
	top := slices.MaxFunc(rooms, func(a, b room) int { return cmp.Compare(a.floor, b.floor) })
	return physics.Vec{X: top.x, Y: top.floor}, true
}

// measureBarrier reports whether a leg is stopped by something that no jump would get past, and says what that is.
func (c *chart) measureBarrier(l *leg, o *Obstacle) bool {
	x, ok := c.firstCrossing(l)
	if !ok {
		return false
	}
	o.From = c.progress.nearest(x.before)
	switch {
	case c.measureDoor(x, o):
		return true
	case x.upright:
		return c.measureShaft(x, o) || x.worst == digging && c.measureSlab(x, o)
	}
	return c.measureCorridor(x, o) || c.measureFullWall(x, o)
}

// measureWallUnder makes a low opening that is out of reach the fault of the wall that it is in.
func (c *chart) measureWallUnder(o *Obstacle) {
	wall := *o
	wall.To = o.At
	wall.Onto = physics.Rect{X0: o.Extent.X0, Y0: o.At.Y, X1: o.Extent.X1, Y1: o.At.Y}
	j := c.jumpBetween(takeOff{o.From, &c.flight}, wall.To)
	if j.low > 0 && c.measureHighWall(j, &wall) {
		*o = wall
	}
}

// roomIn returns a point of a cell at which the body fits, as far as can be from another point.
func (c *chart) roomIn(middle, awayFrom physics.Vec) physics.Vec {
	cell := c.cellAround(middle)
	best := middle
	for at := c.w.SlabAt(cell.X0); at <= c.w.SlabAt(cell.X1); at++ {
		slab := &c.w.Slabs[at]
		r, ok := roomAt(c.w, clamp(middle.X, slab.X0, slab.X1), middle.Y, anyRoom)
		point := physics.Vec{X: r.x, Y: clamp(middle.Y, r.floor, r.ceiling)}
		isBetter := !fits(c.w, best) || distance(point, awayFrom) > distance(best, awayFrom)
		if ok && cell.Grown(c.size.Y).Holds(point.X, point.Y) && isBetter {
			best = point
		}
	}
	return best
}

func (c *chart) measureDoor(x crossing, o *Obstacle) bool {
	if x.worst != unlocking {
		return false
	}
	passed := between(x.before, x.after).Grown(max(c.size.X, c.size.Y))
	i := slices.IndexFunc(c.w.Doors, func(z physics.Zone) bool {
		return z.Boost&c.w.Stage == 0 && c.body.Touching(z.Rect).Meets(passed)
	})
	if i < 0 {
		return false
	}
	z := &c.w.Doors[i]
	o.Kind = Door
	o.Shape = z.Shape
	o.At = physics.Vec{X: (z.X0 + z.X1) / 2, Y: z.Y0}
	return true
}

// measureCorridor reports whether a squat body gets across, through an opening that is too low for the real one.
func (c *chart) measureCorridor(x crossing, o *Obstacle) bool {
	rooms, through := follow(c.squat, x.before, x.after)
	// A squeeze may go round a corner, and then its first part is the one to mend.
	if !through && x.worst != squeezing {
		return false
	}
	extra := c.body.Height - c.squat.Body.Height
	var worst, first, last room
	var most int64
	for _, r := range rooms {
		lack := extra - (r.ceiling - r.floor)
		if lack <= 0 {
			continue
		}
		if most == 0 {
			first = r
		}
		last = r
		if lack > most {
			worst = r
			most = lack
		}
	}
	if most == 0 {
		return false
	}
	way := heading(x.before, x.after)
	o.Kind = LowOpening
	o.Low = most
	o.At = physics.Vec{X: first.x, Y: first.floor}
	o.Extent = between(o.At, physics.Vec{X: last.x, Y: last.floor})
	roof := worst.ceiling + c.squat.Body.Height
	o.Extent.Y1 = roof
	o.Shape = shapeAt(c.w.Level, c.underside(physics.Vec{X: worst.x + way*physics.Seam, Y: roof}), isSolid)
	return true
}

// underside returns a thin rectangle that holds the ceiling which the top of a body touches.
func (c *chart) underside(head physics.Vec) physics.Rect {
	return widened(between(head, head).Grown(physics.Seam), c.body.HalfWidth)
}

// measureShaft reports whether a slim body gets up or down, through an opening that is too narrow for the real one.
func (c *chart) measureShaft(x crossing, o *Obstacle) bool {
	passed := between(x.before, x.after)
	extra := 2 * (c.body.HalfWidth - c.slim.Body.HalfWidth)
	var narrowest physics.Rect
	for y := passed.Y0; y <= passed.Y1; y += c.size.Y / 4 {
		run, ok := c.slimRun(widened(physics.Rect{X0: passed.X0, Y0: y, X1: passed.X1, Y1: y}, c.size.X))
		if !ok {
			return false
		}
		if lack := extra - (run.X1 - run.X0); lack > o.Short {
			o.Short = lack
			narrowest = run
		}
	}
	if o.Short == 0 {
		return false
	}
	o.Kind = NarrowOpening
	o.Extent = widened(narrowest, c.slim.Body.HalfWidth)
	o.Extent.Y0 = passed.Y0
	o.Extent.Y1 = passed.Y1 + c.body.Height
	o.At = physics.Vec{X: (narrowest.X0 + narrowest.X1) / 2, Y: narrowest.Y0 + c.body.Height/2}
	o.Shape = shapeAt(c.w.Level, widened(o.Extent, physics.Seam), isSolid)
	return true
}

// slimRun returns the positions of a slim body from wall to wall at one height, for the first place in a line where it fits.
// It looks no further than the body is wide.
func (c *chart) slimRun(line physics.Rect) (run physics.Rect, ok bool) {
	w := c.slim
	fitsIn := func(at int) bool {
		slab := &w.Slabs[at]
		return fits(w, physics.Vec{X: clamp((line.X0+line.X1)/2, slab.X0, slab.X1), Y: line.Y0})
	}
	left := w.SlabAt(line.X0)
	for !fitsIn(left) {
		if w.Slabs[left].X1 >= line.X1 {
			return run, false
		}
		left++
	}
	right := left
	limit := widened(line, 2*c.body.HalfWidth)
	for w.Slabs[left].X0 > limit.X0 && fitsIn(left-1) {
		left--
	}
	for w.Slabs[right].X1 < limit.X1 && fitsIn(right+1) {
		right++
	}
	return physics.Rect{X0: w.Slabs[left].X0, Y0: line.Y0, X1: w.Slabs[right].X1, Y1: line.Y0}, true
}

// measureSlab describes a floor or a ceiling that the way digs through.
func (c *chart) measureSlab(x crossing, o *Obstacle) bool {
	// Any place would do for the way, so the one that is straight above or under the player is taken.
	if fits(c.w, physics.Vec{X: o.From.X, Y: x.before.Y}) && fits(c.w, physics.Vec{X: o.From.X, Y: x.after.Y}) {
		x.before.X = o.From.X
		x.after.X = o.From.X
	}
	r, ok := roomAt(c.w, x.before.X, x.before.Y, anyRoom)
	if !ok {
		return false
	}
	o.Kind = Slab
	o.Short = 0
	o.At = c.floorUnder(physics.Vec{X: r.x, Y: min(x.before.Y+c.size.Y, r.ceiling)})
	if x.after.Y > x.before.Y {
		o.At.Y = r.ceiling + c.body.Height
	}
	o.Extent = widened(between(x.before, x.after), c.body.HalfWidth)
	o.Extent.Y1 += c.body.Height
	o.Shape = shapeAt(c.w.Level, c.underside(o.At), isGround)
	return true
}

// measureFullWall reports whether the way across ends at a wall that nothing gets over.
func (c *chart) measureFullWall(x crossing, o *Obstacle) bool {
	rooms, through := follow(c.w, x.before, x.after)
	if through || len(rooms) == 0 {
		return false
	}
	way := heading(x.before, x.after)
	face := rooms[len(rooms)-1]
	// The passage begins at the floor that is under the way, which may be a one-way platform.
	foot := c.floorUnder(physics.Vec{X: face.x, Y: clamp(x.before.Y+c.size.Y/2, face.floor, face.ceiling)})
	o.Kind = FullWall
	o.At = foot
	o.Extent = between(foot, physics.Vec{X: x.after.X, Y: max(foot.Y, x.after.Y)})
	o.Extent.Y1 += c.body.Height
	o.Shape = c.wallAt(foot, way)
	return true
}

// floorUnder returns the floor under a point, or the point itself if that is more than a jump down.
func (c *chart) floorUnder(feet physics.Vec) physics.Vec {
	slab := &c.w.Slabs[c.w.SlabAt(feet.X)]
	if i := slab.LayerAt(feet.X, feet.Y*physics.Fine); i >= 0 {
		if floor := slab.Layers[i].Floor.Height(feet.X); feet.Y-floor <= c.flight.Rise() {
			feet.Y = floor
		}
	}
	return feet
}

// wallAt returns the shape that a body is pushing at.
func (c *chart) wallAt(feet physics.Vec, way int64) int {
	x := feet.X + way*c.body.HalfWidth
	flank := physics.Rect{X0: x, Y0: feet.Y + c.body.Height/4, X1: x, Y1: feet.Y + 3*c.body.Height/4}
	return shapeAt(c.w.Level, widened(flank, physics.Pixel), isSolid)
}
