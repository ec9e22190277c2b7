package challenges

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A hop is a jump that the witness does not make, but a player may have to: one made back, or after a long wait.
type hop struct {
	// direction is 1 or -1. It takes off from the ground, anywhere from x = nearest back to farthest.
	direction, nearest, farthest int64
	ground                       Ground
	speed                        int64
	// over holds the points that the feet must pass above.
	over []physics.Vec
}

// returnWindow is the length of ground from which a hop must work: about half the slack, and the margin.
func (j *Jumper) returnWindow(speed int64) int64 { return (j.Slack+2)/2*speed + j.Margin }

// takeOffFor returns the far end of the nearest window from which the weakest jump makes a hop.
func (j *Jumper) takeOffFor(h *hop) (x int64, ok bool) {
	b, stride := j.Body, max(h.speed/4, 1)
	b.Jump -= j.weakest
	var window int64
	for x = h.nearest; (x-h.farthest)*h.direction >= 0; x -= stride * h.direction {
		y := h.ground.Highest(max(x-b.HalfWidth, h.ground[0].X), min(x+b.HalfWidth, h.ground.End().X))
		arc := j.arc(0, y, b.Launch(h.speed, h.ground.Slope(x)*h.direction))
		arc.Run = h.speed
		if slices.ContainsFunc(h.over, func(p physics.Vec) bool { return arc.At((p.X-x)*h.direction) < p.Y }) {
			window = 0
		} else if window += stride; window > j.returnWindow(h.speed) {
			return x, true
		}
	}
	return 0, false
}

// A danger is the stretch of a site that has to be jumped.
type danger struct {
	// A body can stand as far right as near, and as far left as far.
	near, far int64
	// spikes holds the points that a flight must pass above to clear them.
	spikes []physics.Vec
}

func (j *Jumper) dangerOf(site *Site) (d danger, ok bool) {
	d.near, d.far = 1<<60, -1<<60
	sideRoom := j.Body.HalfWidth + j.Margin + pad
	if site.isPit() {
		d.near, d.far = site.Edge+j.Body.HalfWidth-pad, site.Lip-j.Body.HalfWidth+pad
	}
	for _, shape := range site.Shapes {
		if shape.Look != "spikes" {
			continue
		}
		for _, p := range shape.Points {
			top := p.Y + j.Margin + pad
			d.spikes = append(d.spikes, physics.Vec{X: p.X - sideRoom, Y: top}, physics.Vec{X: p.X + sideRoom, Y: top})
			d.near, d.far = min(d.near, p.X-sideRoom), max(d.far, p.X+sideRoom)
		}
	}
	// Spikes at the foot of a cliff are behind a body that stands on it.
	if cliff := d.far - sideRoom; d.spikes != nil && !site.isPit() && site.Ground.At(cliff+1) > site.Ground.At(cliff)+j.SpikeHeight() {
		d.far = cliff - j.Body.HalfWidth + pad
		d.spikes = slices.DeleteFunc(d.spikes, func(p physics.Vec) bool { return p.X > d.far })
	}
	return d, d.near < d.far
}

// between returns the points over the spikes from x0 to x1.
func (d *danger) between(x0, x1 int64) []physics.Vec {
	return slices.DeleteFunc(slices.Clone(d.spikes), func(p physics.Vec) bool { return p.X < x0 || p.X > x1 })
}

// footing returns the point above which a body comes down on a site's ground at x.
func (j *Jumper) footing(site *Site, x int64) physics.Vec {
	return physics.Vec{X: x, Y: site.Ground.Highest(x-j.Body.HalfWidth, x+j.Body.HalfWidth) + pad}
}

// Unstrand makes a site one that a player can go on from after stopping anywhere, however tired, by leaving room
// for a run-up after it. If back is set, it can be crossed from right to left as well, by way of a plank if
// need be. It returns false if that cannot be done.
func (j *Jumper) Unstrand(site *Site, back bool) bool {
	end := site.Ground.End()
	slope := site.Ground.Slope(end.X)
	free := site.Ground[0].X
	for _, shape := range site.Shapes {
		for _, p := range shape.Points {
			if shape.Kind == level.Solid {
				free = max(free, p.X+j.Body.HalfWidth)
			}
		}
	}
	if d, ok := j.dangerOf(site); ok {
		if j.Loss < j.weakest && !j.crossesTired(site, &d) {
			return false
		}
		free = max(free, d.far)
		if back {
			if free, ok = j.wayBack(site, &d, slices.Clone(site.Ground).To(end.X+j.Span, slope)); !ok {
				return false
			}
		}
	}
	site.Ground = site.Ground.To(j.RunUpFrom(free), slope)
	return true
}

// RunUpFrom returns where a site may end, if a player at rest at x is to be at top speed for the
// next jump. That begins with a window's worth of free ground.
func (j *Jumper) RunUpFrom(x int64) int64 { return j.RoundUp(x + j.RunUp() - j.Slack*j.Body.Run) }

// WayBack returns what lets a player back up a given drop, with or without a pit at its foot, if they need anything.
// If one jump will not do, it returns false and a guess, for a pit that is very narrow or that takes an air jump.
func (j *Jumper) WayBack(g FixedObstacle) ([]Shape, bool) {
	if g.Obstacle != Pit {
		return j.stairs(physics.Vec{}, g.Step), true
	}
	site := Site{Ground: Ground{{X: -j.Span}}.Through(g.Ground()...).To(g.Width+j.Span, 0), Lip: g.Width}
	if j.Unstrand(&site, true) {
		return site.Shapes, true
	}
	width := max(j.shelfWidth(), j.RoundDown(g.Width/3))
	return j.withStairs(&site, physics.Rect{Y0: g.Step - j.FixedShare(9), X1: min(width, g.Width), Y1: g.Step}), false
}

func (j *Jumper) crossesTired(site *Site, d *danger) bool {
	_, ok := j.takeOffFor(&hop{
		direction: 1, nearest: d.near, farthest: site.Ground[0].X, ground: site.Ground, speed: j.Body.Run,
		over: append(d.between(d.near, d.far), j.footing(site, d.far)),
	})
	return ok
}

// wayBack returns where the jump back over a danger takes off. It adds what that has to land on, if it cannot get all the way.
func (j *Jumper) wayBack(site *Site, d *danger, ground Ground) (takeOff int64, ok bool) {
	onto := func(landing physics.Vec) (int64, bool) {
		return j.takeOffFor(&hop{
			direction: -1, nearest: d.far, farthest: d.far + j.Span/2, ground: ground, speed: j.Body.Run,
			over: append(d.between(landing.X, d.far), landing),
		})
	}
	if takeOff, ok = onto(j.footing(site, d.near)); ok {
		return takeOff, true
	}
	candidates := j.planks
	if site.isPit() {
		candidates = j.shelves
	}
	for _, top := range candidates(site, d) {
		if takeOff, ok = onto(physics.Vec{X: top.X1 + j.Body.HalfWidth - pad, Y: top.Y1 + pad}); ok {
			// They go first, since a site's target is its last shape.
			site.Shapes = slices.Concat(j.withStairs(site, top), site.Shapes)
			return takeOff, true
		}
	}
	return 0, false
}

// shelves lists ever wider ledges on the near wall of a pit, level with its far side. The way on
// from one is no easier than the way back, so it takes nothing from the challenge.
func (j *Jumper) shelves(site *Site, d *danger) (tops []physics.Rect) {
	y, limit := site.Ground.At(site.Lip+1), (site.Edge+site.Lip)/2
	for _, p := range d.spikes {
		limit = min(limit, p.X-j.Body.HalfWidth-j.Body.Run)
	}
	for x := site.Edge + j.shelfWidth(); x <= limit && site.Ground.At(site.Edge)-y >= j.Share(12); x += j.Share(6) {
		if top := (physics.Rect{X0: site.Edge, Y0: y - j.FixedShare(9), X1: x, Y1: y}); j.passesOver(site, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

func (j *Jumper) shelfWidth() int64 { return j.RoundUp(max(j.FixedShare(26), 2*j.Body.Run)) }

// planks lists places just over a field of spikes from which its near end can be jumped to, the nearest first.
func (j *Jumper) planks(site *Site, d *danger) (tops []physics.Rect) {
	b := &j.Body
	// It holds a landing at full speed, and the braking after it.
	width := j.RoundUp(max(j.FixedShare(36), physics.Coast(b.Run, b.Braking)+2*b.Run))
	speed := b.Steer(0, 1, true)
	for ran := speed; ran < width && speed < b.Run; ran += speed {
		speed = b.Steer(speed, 1, true)
	}
	// Any nearer than a third of the way, and it would be a place to start the jump from.
	for x := j.RoundUp(d.near + (d.far-d.near)/3); x+width+2*b.HalfWidth < d.far; x += j.Share(8) {
		y := j.RoundUp(site.Ground.Highest(x-2*b.HalfWidth-j.Margin, x+width+2*b.HalfWidth+j.Margin) + j.SpikeHeight() + j.Margin + j.FixedShare(4))
		top := physics.Rect{X0: x, Y0: y - j.FixedShare(9), X1: x + width, Y1: y}
		_, leads := j.takeOffFor(&hop{
			direction: -1, nearest: x - b.HalfWidth + pad, farthest: x + width/2, ground: Ground{{X: x, Y: y}, {X: x + width, Y: y}}, speed: speed,
			over: append(d.between(d.near, x-b.HalfWidth), j.footing(site, d.near)),
		})
		if leads && j.passesOver(site, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

// passesOver reports whether the witness's flights, and a target, all keep above a plank.
func (j *Jumper) passesOver(site *Site, top physics.Rect) bool {
	sideRoom := j.Body.HalfWidth + j.Margin + pad
	for _, shape := range site.Shapes {
		if shape.Kind != level.Hazard && shape.Look != "pillar" && slices.ContainsFunc(shape.Points, func(p physics.Vec) bool { return p.X < top.X1+2*sideRoom }) {
			return false
		}
	}
	return site.flights.Under(top.X1+sideRoom) > top.Y1+j.Margin+pad
}

// withStairs returns a plank and, if it is far down a pit's wall, the shelves that lead up from it.
func (j *Jumper) withStairs(site *Site, top physics.Rect) []Shape {
	shapes := []Shape{Box(level.OneWay, "platform", top)}
	if site.isPit() {
		shapes = append(shapes, j.stairs(physics.Vec{X: site.Edge, Y: site.Ground.At(site.Edge)}, top.Y1)...)
	}
	return shapes
}

// stairs returns the ledges by which a cliff that faces right can be climbed from a height to its edge.
func (j *Jumper) stairs(edge physics.Vec, from int64) (shapes []Shape) {
	steps := (edge.Y - from + j.Share(80) - 1) / j.Share(80)
	for i := int64(1); i < steps; i++ {
		y := j.RoundDown(from + (edge.Y-from)*i/steps)
		shapes = append(shapes, Box(level.OneWay, "platform", physics.Rect{X0: edge.X, Y0: y - j.FixedShare(9), X1: edge.X + j.shelfWidth(), Y1: y}))
	}
	return shapes
}

// FitUnstranded is [Jumper.Fit] and then [Jumper.Unstrand]. A jump that a tired player could not make is fitted to one.
func (j *Jumper) FitUnstranded(from physics.Vec, spec Spec, back bool) (Site, bool) {
	site, ok := j.Fit(from, spec)
	if !ok || j.Unstrand(&site, back) {
		return site, ok
	}
	if j.Loss == j.weakest {
		return Site{}, false
	}
	tired := *j
	tired.Loss = j.weakest
	return tired.FitUnstranded(from, spec, back)
}
