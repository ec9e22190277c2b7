package challenges

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// shelves lists ever wider ledges on the near wall of a pit, level with its far side. The way on
// from one is no easier than the way back, so it takes nothing from the challenge.
func (j *Jumper) shelves(site *Site, d *danger) (tops []physics.Rect) {
	y := j.CellNear(site.Ground.At(site.Lip + 1))
	limit := (site.Edge + site.Lip) / 2
	for _, p := range d.spikes {
		limit = min(limit, p.X-j.Body.HalfWidth-j.Body.Run)
	}
	for x := site.Edge + j.shelfWidth(); x <= limit && site.Ground.At(site.Edge)-y >= j.Share(12); x += j.Cells(j.Share(6)) {
		top := (physics.Rect{X0: site.Edge, Y0: y - j.FixedShare(9), X1: x, Y1: y})
		if j.passesOver(site, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

func (j *Jumper) shelfWidth() int64 { return j.CellUp(max(j.FixedShare(26), 2*j.Body.Run)) }

// planks lists places just over a field of spikes from which its near end can be jumped to, the nearest first.
func (j *Jumper) planks(site *Site, d *danger) (tops []physics.Rect) {
	b := &j.Body
	// It holds a landing at full speed, and the braking after it.
	width := j.CellUp(max(j.FixedShare(36), physics.Coast(b.Run, b.Braking)+2*b.Run))
	speed := b.Steer(0, 1, true)
	for ran := speed; ran < width && speed < b.Run; ran += speed {
		speed = b.Steer(speed, 1, true)
	}
	// Any nearer than a third of the way, and it would be a place to start the jump from.
	for x := j.CellUp(d.near + (d.far-d.near)/3); x+width+2*b.HalfWidth < d.far; x += j.Cells(j.Share(8)) {
		y := j.CellUp(site.Ground.Highest(x-2*b.HalfWidth-j.Margin, x+width+2*b.HalfWidth+j.Margin) + j.SpikeHeight() + j.Margin + j.FixedShare(4))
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
	steps := (edge.Y - from + j.Stair(80) - 1) / j.Stair(80)
	for i := int64(1); i < steps; i++ {
		y := j.CellDown(from + (edge.Y-from)*i/steps)
		shapes = append(shapes, Box(level.OneWay, "platform", physics.Rect{X0: edge.X, Y0: y - j.FixedShare(9), X1: edge.X + j.shelfWidth(), Y1: y}))
	}
	return shapes
}
