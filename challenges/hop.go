package challenges

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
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
	b := j.Body
	stride := max(h.speed/4, 1)
	b.Jump -= j.mostLoss
	var window int64
	for x = h.nearest; (x-h.farthest)*h.direction >= 0; x -= stride * h.direction {
		y := h.ground.Highest(max(x-b.HalfWidth, h.ground[0].X), min(x+b.HalfWidth, h.ground.End().X))
		arc := j.arc(0, y, b.Launch(h.speed, h.ground.Slope(x)*h.direction))
		arc.Run = h.speed
		if slices.ContainsFunc(h.over, func(p physics.Vec) bool { return arc.At((p.X-x)*h.direction) < p.Y }) {
			window = 0
			continue
		}
		window += stride
		if window > j.returnWindow(h.speed) {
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
	d.near, d.far = infinite, -infinite
	sideRoom := j.Body.HalfWidth + j.Margin + pad
	if site.isPit() {
		d.near = site.Edge + j.Body.HalfWidth - pad
		d.far = site.Lip - j.Body.HalfWidth + pad
	}
	var points []physics.Vec
	if beat := site.Beat; beat.Walk > 0 {
		points = Corners(beat.X0, beat.Y0, beat.X1, beat.Y1)
	}
	for _, shape := range site.Shapes {
		if shape.Look == "spikes" {
			points = append(points, shape.Points...)
		}
	}
	for _, p := range points {
		top := p.Y + j.Margin + pad
		d.spikes = append(d.spikes, physics.Vec{X: p.X - sideRoom, Y: top}, physics.Vec{X: p.X + sideRoom, Y: top})
		d.near = min(d.near, p.X-sideRoom)
		d.far = max(d.far, p.X+sideRoom)
	}
	// Spikes at the foot of a cliff are behind a body that stands on it.
	cliff := d.far - sideRoom
	if d.spikes != nil && !site.isPit() && site.Ground.At(cliff+1) > site.Ground.At(cliff)+j.SpikeHeight() {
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
