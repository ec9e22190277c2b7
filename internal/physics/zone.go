package physics

import (
	"cmp"
	"slices"
)

// A Zone is a convex region that the body can touch and pass through: a goal, a
// target, an item, a ladder, a field, a moving platform, a fill or a part of a hazard.
type Zone struct {
	Rect
	// Shape is an index into the level's shapes, its goals or its unmodelled things.
	Shape             int
	Harmful, Required bool
	// Solid marks a moving platform that is not one-way.
	Solid    bool
	Restores bool
	Snag     Snag
	// Boost is the stage that taking this adds, or that opens this door.
	Boost         Stage
	Damage, Heals int64
	Effect        *Effect
	// A zone with a Mover is the whole track of a moving thing, whose outline is Home.
	Mover *Mover
	Home  *Zone
	// corners and axes are nil for a rectangle.
	corners []Vec
	axes    []Vec
	// reach is the greatest X1 of this zone and those before it.
	reach int64
}

// Acts reports whether taking the thing changes more than whether it is there.
func (z *Zone) Acts() bool { return z.Boost != 0 || z.Heals > 0 || z.Restores }

// Zones is a list of zones in order of X0.
type Zones []Zone

func (zones Zones) index() {
	slices.SortStableFunc(zones, func(a, b Zone) int { return cmp.Compare(a.X0, b.X0) })
	reach := int64(-2 * far)
	for i := range zones {
		reach = max(reach, zones[i].X1)
		zones[i].reach = reach
	}
}

// Near returns a part of the list that has every zone between x0 and x1.
func (zones Zones) Near(x0, x1 int64) Zones {
	if len(zones) == 0 || zones[0].X0 > x1 || zones[len(zones)-1].reach < x0 {
		return nil
	}
	first, end := zones.Span(x0, x1)
	return zones[first:end]
}

// Span is [Zones.Near] as a range of indexes.
func (zones Zones) Span(x0, x1 int64) (first, end int) {
	for end = len(zones); first < end; {
		if middle := (first + end) / 2; zones[middle].reach < x0 {
			first = middle + 1
		} else {
			end = middle
		}
	}
	for end = first; end < len(zones) && zones[end].X0 <= x1; {
		end++
	}
	return first, end
}

// Around returns the two x between which no zone lies, on either side of x0 to x1. If one may lie there, they cross.
func (zones Zones) Around(x0, x1 int64) (left, right int64) {
	left, right = -4*far, 4*far
	first, end := zones.Span(x0, x1)
	if first > 0 {
		left = zones[first-1].reach
	}
	if first < len(zones) {
		right = zones[first].X0
	}
	if first < end {
		return 4 * far, -4 * far
	}
	return left, right
}

// shaped returns the zone with a convex outline.
func (z Zone) shaped(corners []Vec) Zone {
	z.Rect = boundsOf(corners)
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; a.X != b.X && a.Y != b.Y {
			z.axes = append(z.axes, normal(Vec{b.X - a.X, b.Y - a.Y}))
		}
	}
	if z.axes != nil {
		z.corners = corners
	}
	return z
}

// Touching returns the positions at which the body overlaps the rectangle.
func (b *Body) Touching(r Rect) Rect {
	return Rect{r.X0 - b.HalfWidth, r.Y0 - b.Height, r.X1 + b.HalfWidth, r.Y1}.Grown(-1)
}

// Gripping returns the positions at which these buttons keep or take hold of a
// ladder. From its very top, only going down does.
func (b *Body) Gripping(ladder Rect, in Buttons) Rect {
	if in.axis(Down, Up) >= 0 {
		ladder.Y1--
	}
	ladder.Y0 -= b.Height - 1
	return ladder
}

const (
	axisBits = 24
	// axisError bounds how far the rounding of an axis can move a gap, anywhere in a level.
	axisError = Pixel / 4
)

// normal returns a direction across d, scaled so that |x| + |y| is at most 1 << axisBits.
func normal(d Vec) Vec {
	length := max(Abs(d.X)+Abs(d.Y), 1)
	return Vec{-d.Y << axisBits / length, d.X << axisBits / length}
}

// gapAlong returns the gap between the shadows that the zone, and the body at
// the points, cast on an axis. Any axis gives a lower bound on their distance.
func (b *Body) gapAlong(axis Vec, z *Zone, points []Vec) int64 {
	shadow := func(points []Vec) (low, high int64) {
		low, high = 1<<62, -1<<62
		for _, p := range points {
			d := axis.X*(p.X-z.X0) + axis.Y*(p.Y-z.Y0)
			low, high = min(low, d), max(high, d)
		}
		return low, high
	}
	corners := z.corners
	if corners == nil {
		corners = []Vec{{z.X0, z.Y0}, {z.X1, z.Y0}, {z.X1, z.Y1}, {z.X0, z.Y1}}
	}
	zoneLow, zoneHigh := shadow(corners)
	low, high := shadow(points)
	low += min(axis.Y, 0)*b.Height - Abs(axis.X)*b.HalfWidth
	high += max(axis.Y, 0)*b.Height + Abs(axis.X)*b.HalfWidth
	return max(low-zoneHigh, zoneLow-high) >> axisBits
}

// gapAcross is the gap along the upright and level axes, for a body whose feet stay in a rectangle.
func (b *Body) gapAcross(z *Zone, feet Rect) int64 {
	return max(z.X0-feet.X1-b.HalfWidth, feet.X0-b.HalfWidth-z.X1, z.Y0-feet.Y1-b.Height, feet.Y0-z.Y1)
}

// Clears reports whether the body keeps at least distance from the zone, across
// or up, as it moves straight from one point to another. A distance of 0 allows
// them to abut.
func (b *Body) Clears(z *Zone, from, to Vec, distance int64) bool {
	path := []Vec{from, to}
	if b.gapAcross(z, boundsOf(path)) >= distance {
		return true
	}
	for _, axis := range z.axes {
		if b.gapAlong(axis, z, path) >= distance {
			return true
		}
	}
	return from != to && b.gapAlong(normal(Vec{to.X - from.X, to.Y - from.Y}), z, path) >= distance
}

// Gap returns a distance that [Body.Clears] confirms for every straight move
// from one area to the other. It stops refining the figure at enough.
func (b *Body) Gap(z *Zone, from, to Area, enough int64) int64 {
	gap := b.gapAcross(z, from.Bounds().Union(to.Bounds()))
	if gap >= enough {
		return gap
	}
	var hull [8]Vec
	*(*[4]Vec)(hull[:4]), *(*[4]Vec)(hull[4:]) = from.Corners(), to.Corners()
	for _, axis := range z.axes {
		gap = max(gap, b.gapAlong(axis, z, hull[:]))
	}
	// Clears does not use these very axes, so leave room for its rounding.
	for _, d := range [...]Vec{{Fine, from.Slope}, {hull[4].X - hull[0].X, hull[4].Y - hull[0].Y}} {
		if d.X != 0 && d.Y != 0 {
			gap = max(gap, b.gapAlong(normal(d), z, hull[:])-axisError)
		}
	}
	return gap
}
