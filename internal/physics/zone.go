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
	// Index is the zone's place in the world's list of its kind.
	Index int
	// reach is the greatest X1 of this zone and those before it.
	reach int64
	// storeys is set on the first zone of a list that is spread over a great height.
	storeys *storeys
}

// Acts reports whether taking the thing changes more than whether it is there.
func (z *Zone) Acts() bool { return z.Boost != 0 || z.Heals > 0 || z.Restores }

// Zones is a list of zones in order of X0.
type Zones []Zone

func (zones Zones) index() {
	zones.sort()
	for i := range zones {
		zones[i].Index = i
		zones[i].storeys = nil
	}
	zones.measureReach()
	if fewestForStoreys <= len(zones) && len(zones) <= mostForStoreys {
		zones[0].storeys = newStoreys(zones)
	}
}

// sort puts the zones in order of X0, and keeps the order of equals. Zones are large, so each is moved only once.
func (zones Zones) sort() {
	order := make([]*Zone, len(zones))
	for i := range zones {
		order[i] = &zones[i]
	}
	byLeftSide := func(a, b *Zone) int { return cmp.Compare(a.X0, b.X0) }
	if slices.IsSortedFunc(order, byLeftSide) {
		return
	}
	slices.SortStableFunc(order, byLeftSide)
	sorted := make(Zones, len(zones))
	for i, z := range order {
		sorted[i] = *z
	}
	copy(zones, sorted)
}

func (zones Zones) measureReach() {
	reach := int64(-2 * far)
	for i := range zones {
		reach = max(reach, zones[i].X1)
		zones[i].reach = reach
	}
}

// Near returns a part of the list that has every zone between x0 and x1, at any height.
func (zones Zones) Near(x0, x1 int64) Zones {
	first, end := zones.Span(x0, x1)
	return zones[first:end]
}

// NearRect returns, in the list's order, some zones among which are all that meet a rectangle.
// They may be copies. It takes no longer in a tall level than in a low one.
func (zones Zones) NearRect(r Rect) Zones {
	// Most lists are empty, so this much is small enough to be inlined.
	if len(zones) == 0 {
		return nil
	}
	return zones.search(r)
}

func (zones Zones) search(r Rect) Zones {
	if zones[0].X0 > r.X1 || zones[len(zones)-1].reach < r.X0 {
		return nil
	}
	if s := zones[0].storeys; s != nil && s.areOf(zones) {
		zones = s.holding(r.Y0, r.Y1)
	}
	first, end := zones.Span(r.X0, r.X1)
	return zones[first:end]
}

// Span is [Zones.Near] as a range of indexes.
func (zones Zones) Span(x0, x1 int64) (first, end int) {
	first = zones.firstReaching(x0)
	end = first
	for end < len(zones) && zones[end].X0 <= x1 {
		end++
	}
	return first, end
}

// firstReaching returns the index of the first zone that does not end before x.
func (zones Zones) firstReaching(x int64) int {
	low, high := 0, len(zones)
	for low < high {
		middle := (low + high) >> 1
		if zones[middle].reach < x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// shaped returns the zone with a convex outline.
func (z Zone) shaped(corners []Vec) Zone {
	z.Rect = boundsOf(corners)
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if a.X != b.X && a.Y != b.Y {
			z.axes = append(z.axes, normal(b.Minus(a)))
		}
	}
	if z.axes != nil {
		z.corners = corners
	}
	return z
}
