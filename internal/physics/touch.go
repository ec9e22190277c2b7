package physics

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

// Upright returns all that the middle of the body covers, from its feet to its head, while its feet are in a rectangle.
func (b *Body) Upright(feet Rect) Rect { return Rect{feet.X0, feet.Y0, feet.X1, feet.Y1 + b.Height} }

// Covering returns all that the body covers while its feet are in a rectangle.
func (b *Body) Covering(feet Rect) Rect {
	return Rect{feet.X0 - b.HalfWidth, feet.Y0, feet.X1 + b.HalfWidth, feet.Y1 + b.Height}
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
	return max(
		z.X0-feet.X1-b.HalfWidth,
		feet.X0-b.HalfWidth-z.X1,
		z.Y0-feet.Y1-b.Height,
		feet.Y0-z.Y1,
	)
}

// Clears reports whether the body keeps at least distance from the zone, across
// or up, as it moves straight from one point to another. A distance of 0 allows
// them to abut.
func (b *Body) Clears(z *Zone, from, to Vec, distance int64) bool {
	if b.gapAcross(z, between(from, to)) >= distance {
		return true
	}
	path := []Vec{from, to}
	for _, axis := range z.axes {
		if b.gapAlong(axis, z, path) >= distance {
			return true
		}
	}
	return from != to && b.gapAlong(normal(to.Minus(from)), z, path) >= distance
}

// Gap returns a distance that [Body.Clears] confirms for every straight move
// from one area to the other. It stops refining the figure at enough.
func (b *Body) Gap(z *Zone, from, to Area, enough int64) int64 {
	gap := b.gapAcross(z, from.Bounds().Union(to.Bounds()))
	if gap >= enough {
		return gap
	}
	starts, ends := from.Corners(), to.Corners()
	hull := [8]Vec{starts[0], starts[1], starts[2], starts[3], ends[0], ends[1], ends[2], ends[3]}
	for _, axis := range z.axes {
		gap = max(gap, b.gapAlong(axis, z, hull[:]))
	}
	// Clears does not use these very axes, so leave room for its rounding.
	for _, d := range [...]Vec{{Fine, from.Slope}, ends[0].Minus(starts[0])} {
		if d.X != 0 && d.Y != 0 {
			gap = max(gap, b.gapAlong(normal(d), z, hull[:])-axisError)
		}
	}
	return gap
}
