package diagnosis

import (
	"math"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A room is the heights at which the feet fit at one x, between a solid floor and a ceiling.
type room struct{ x, floor, ceiling int64 }

func (r room) distanceTo(y int64) int64 { return max(r.floor-y, y-r.ceiling, 0) }

func (r room) joins(o room) bool {
	return r.floor <= o.ceiling+physics.Seam && o.floor <= r.ceiling+physics.Seam
}

// roomAt returns the room at x that is nearest to the height y, of those that will do.
func roomAt(w *physics.World, x, y int64, willDo func(room) bool) (nearest room, ok bool) {
	slab := &w.Slabs[w.SlabAt(x)]
	for i := range slab.Layers {
		layer := &slab.Layers[i]
		if layer.OneWay {
			continue
		}
		r := room{x, layer.Floor.Height(x), layer.Ceiling.Height(x)}
		if willDo(r) && (!ok || r.distanceTo(y) < nearest.distanceTo(y)) {
			nearest = r
			ok = true
		}
	}
	return nearest, ok
}

func anyRoom(room) bool { return true }

// follow goes across from one point to the x of another, through rooms that join, as near as it can to the other's height.
// It returns the room at each end of each slab, and whether it got through. It pays no heed to gravity.
func follow(w *physics.World, from, to physics.Vec) (rooms []room, through bool) {
	way := heading(from, to)
	r, ok := roomAt(w, from.X, from.Y, anyRoom)
	for ok {
		rooms = append(rooms, r)
		slab := &w.Slabs[w.SlabAt(r.x)]
		layer := &slab.Layers[max(slab.LayerAt(r.x, (r.floor+physics.Seam/2)*physics.Fine), 0)]
		end := clamp(to.X, slab.X0, slab.X1)
		r = room{end, layer.Floor.Height(end), layer.Ceiling.Height(end)}
		rooms = append(rooms, r)
		if end == to.X {
			return rooms, true
		}
		// A one-way floor that is under both points keeps the body from what is below it.
		lowest := clamp(min(from.Y, to.Y)+w.Body.Height/2, r.floor, r.ceiling)
		if under := slab.LayerAt(end, lowest*physics.Fine); under >= 0 {
			r.floor = slab.Layers[under].Floor.Height(end)
		}
		r, ok = roomAt(w, end+way, to.Y, r.joins)
	}
	return rooms, false
}

// fits reports whether a world's body fits at a point.
func fits(w *physics.World, feet physics.Vec) bool {
	return w.Slabs[w.SlabAt(feet.X)].LayerAt(feet.X, feet.Y*physics.Fine) >= 0
}

// shapeAt returns the index of the shape that is nearest to a rectangle, of those that do not move and are of some kinds.
// Of several that touch it, it returns the smallest, which is the likeliest to have been put there on its own.
func shapeAt(l *level.Level, r physics.Rect, isOfKind func(*level.Shape) bool) int {
	best := None
	least := math.Inf(1)
	around := r.Pixels()
	for i := range l.Shapes {
		s := &l.Shapes[i]
		if !isOfKind(s) || s.Motion != nil || !physics.FixedRect(s.Bounds()).Meets(r) || !overlaps(s.Points, around) {
			continue
		}
		b := s.Bounds()
		if size := b.X1 - b.X0 + b.Y1 - b.Y0; size < least {
			best = i
			least = size
		}
	}
	return best
}

func isSolid(s *level.Shape) bool { return s.Kind == level.Solid }

func isGround(s *level.Shape) bool { return s.Kind == level.Solid || s.Kind == level.OneWay }

// overlaps reports whether a polygon has a side that passes through a rectangle, or holds all of it.
func overlaps(polygon []level.Point, r level.Rect) bool {
	inside := false
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if crosses(a, b, r) {
			return true
		}
		spansCorner := (a.X <= r.X0) != (b.X <= r.X0)
		if spansCorner && heightOn(a, b, r.X0) > r.Y0 {
			inside = !inside
		}
	}
	return inside
}

// crosses reports whether the line from a to b passes through a rectangle.
func crosses(a, b level.Point, r level.Rect) bool {
	x0 := max(min(a.X, b.X), r.X0)
	x1 := min(max(a.X, b.X), r.X1)
	if x0 > x1 {
		return false
	}
	y0, y1 := a.Y, b.Y
	if a.X != b.X {
		y0 = heightOn(a, b, x0)
		y1 = heightOn(a, b, x1)
	}
	return min(y0, y1) <= r.Y1 && max(y0, y1) >= r.Y0
}

func heightOn(a, b level.Point, x float64) float64 { return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X) }
