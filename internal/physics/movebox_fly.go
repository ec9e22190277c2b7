package physics

// A flight is a straight move by (dx, dy). The areas that go with it hold the starts of that move.
type flight struct {
	Motion
	dx, dy, slope int64
	// realStarts says that those are where the tick began. After a bump or a ledge they are not.
	realStarts bool
}

// of returns the motion of those that start in a.
func (f *flight) of(a *Area, contact Contact) Motion {
	m := f.Motion
	m.Area = *a
	m.Contact |= contact
	if f.realStarts {
		m.From = *a
	}
	return m
}

// ending appends the motion of those whose move ends in an area, and returns it too.
func (f *flight) ending(out []Motion, ends *Area) ([]Motion, *Motion) {
	out = append(out, f.Motion)
	m := &out[len(out)-1]
	m.Area = *ends
	if f.realStarts {
		m.From = *ends
		m.From.shift(Vec{-f.dx, -f.dy})
	}
	return out, m
}

// passing returns the starts of the paths that have the fine height y at x.
func (f *flight) passing(x, y int64) Line { return Line{x, y, f.slope} }

// flyAll mirrors the start of fly. It replaces the last motion with those that the move in its Impact leads to.
func (w *World) flyAll(out []Motion) []Motion {
	var f flight
	f.Motion = out[len(out)-1]
	out = out[:len(out)-1]
	f.dx, f.dy = f.Impact.X, f.Impact.Y
	f.slope = slopeOfMove(f.dx, f.dy)
	f.realStarts = true
	bounds := f.From.bounds()
	for at := w.SlabAt(bounds.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= bounds.X1; at++ {
		slab := &w.Slabs[at]
		var part, spare Area
		part.setBetween(&f.From, slab.X0, slab.X1)
		rest := &part
		_, end := slab.LayersNear(bounds)
		for i := end - 1; i >= 0 && rest != nil; i-- {
			layer := &slab.Layers[i]
			var above *Area
			above, rest = rest.split(layer.Floor.raised(-fineSeam-1), &spare)
			if above != nil {
				above.keepBelow(layer.Ceiling.raised(fineSeam))
				out = w.flyBox(out, &f, above, at, i)
			}
		}
	}
	return out
}

// flyFreely is a short cut. If a motion's whole move is clear of every floor and ceiling, it makes the move and returns true.
func (w *World) flyFreely(m *Motion) bool {
	starts := m.bounds()
	if !w.inOpenAir(starts.Union(starts.Moved(m.Impact))) {
		return false
	}
	m.shift(m.Impact)
	return true
}

// inOpenAir reports whether the rectangle is clear of every floor and ceiling.
func (w *World) inOpenAir(r Rect) bool {
	bottom := (r.Y0 - Seam) * Fine
	top := (r.Y1 + Seam) * Fine
	for at := w.SlabAt(r.X0); ; at++ {
		slab := &w.Slabs[at]
		left, right := max(r.X0, slab.X0), min(r.X1, slab.X1)
		i := slab.under(left, r.Y1*Fine)
		if i < 0 {
			return false
		}
		layer := &slab.Layers[i]
		if layer.Floor.highest(left, right) >= bottom || layer.Ceiling.lowest(left, right) <= top {
			return false
		}
		// The next floor up may be one-way, and so under the ceiling.
		if i+1 < len(slab.Layers) && slab.Layers[i+1].Floor.lowest(left, right) <= top {
			return false
		}
		if r.X1 <= slab.X1 {
			return true
		}
	}
}

// flyBox mirrors one turn of the loop in fly, for those that are in a layer of a slab. Like the steps after it, it uses up their area.
func (w *World) flyBox(out []Motion, f *flight, a *Area, at, index int) []Motion {
	if a == nil || a.isEmpty() {
		return out
	}
	slab := &w.Slabs[at]
	layer := slab.solidBelow(index, f.Climbing && f.dy < 0)
	var endsHere Area
	endsHere.setBetween(a, slab.X0-f.dx, slab.X1-f.dx)
	if !endsHere.isEmpty() {
		out = w.settleBox(out, f, &endsHere, layer)
	}

	// The others go on past this slab. What have they met by the border?
	direction := sign(f.dx)
	border := slab.End(direction)
	if direction > 0 {
		a.setBetween(a, border-f.dx+1, a.X1)
	} else {
		a.setBetween(a, a.X0, border-f.dx-1)
	}
	if a.isEmpty() || direction == 0 {
		return out
	}

	floor := layer.Floor.At(border)
	var spares [2]Area
	var low *Area
	if f.dy <= 0 && layer.Piece != Airborne {
		a, low = a.split(f.passing(border, floor), &spares[0])
		if low != nil {
			out = w.landAndWalkBox(out, f, low, layer, border)
		}
	} else {
		a, low = a.split(f.passing(border, floor-fineSeam-1), &spares[0])
		if low != nil {
			out = append(out, f.of(low, Glanced))
		}
	}

	high, free := a.split(f.passing(border, layer.Ceiling.At(border)+fineSeam), &spares[1])
	switch {
	case high == nil:
	case layer.Ceiling.Slope != 0:
		out = append(out, f.of(high, Glanced))
	default:
		bumped := flight{Motion: f.of(high, HitCeiling), dx: f.dx}
		bumped.VY = 0
		underCeiling := along(Level(layer.Ceiling.Height(border)), high.X0, high.X1)
		out = w.crossBox(out, &bumped, &underCeiling, at, layer)
	}
	if free == nil {
		return out
	}
	return w.crossBox(out, f, free, at, layer)
}

// landAndWalkBox mirrors fly for those that have landed by the border of a slab, and walk the rest of their move.
func (w *World) landAndWalkBox(out []Motion, f *flight, starts *Area, layer *Layer, border int64) []Motion {
	m := f.of(starts, Landed)
	m.Struck = layer.Floor.Slope
	w.Body.land(&m.Mode, layer.Piece)
	fromLeft := Abs(starts.X0+f.dx-border) * Fine
	fromRight := Abs(starts.X1+f.dx-border) * Fine
	return w.walkBox(out, m, border, sign(f.dx), min(fromLeft, fromRight), max(fromLeft, fromRight), false)
}

// crossBox mirrors the end of the loop in fly: into a layer of the next slab, or against a wall.
func (w *World) crossBox(out []Motion, f *flight, a *Area, at int, layer *Layer) []Motion {
	direction := sign(f.dx)
	border := w.Slabs[at].End(direction)
	next := at + int(direction)
	layers := w.Slabs[next].Layers
	// No path is over a floor that the highest of them is under.
	fromLeft := a.High + f.slope*(border-a.X0)
	fromRight := fromLeft + (a.Slope-f.slope)*(a.X1-a.X0)
	highest := w.Slabs[next].under(border+direction, max(fromLeft, fromRight))
	var spares [2]Area
	for i := highest; i >= 0 && a != nil; i-- {
		floor := layers[i].Floor.At(border + direction)
		ceiling := layers[i].Ceiling.At(border + direction)
		overFloor, underFloor := a.split(f.passing(border, floor-fineSeam-1), &spares[0])
		overCeiling, inside := overFloor.split(f.passing(border, ceiling+fineSeam), &spares[1])
		out = w.flyBox(out, f, inside, next, i)
		if overCeiling != nil {
			out = w.hitWallBox(out, f, overCeiling, layer, border)
		}
		a = underFloor
	}
	if a != nil && !a.isEmpty() {
		out = w.hitWallBox(out, f, a, layer, border)
	}
	return out
}

// hitWallBox stops a flight at the border of a slab, and lets it finish its move up or down.
func (w *World) hitWallBox(out []Motion, f *flight, starts *Area, layer *Layer, border int64) []Motion {
	stopped := flight{Motion: f.of(starts, HitWall), dy: f.dy}
	stopped.VX = 0
	bounds := starts.bounds()
	atWall := AreaOf(Rect{border, bounds.Y0, border, bounds.Y1})
	return w.settleBox(out, &stopped, &atWall, layer)
}

// settleBox mirrors settle.
func (w *World) settleBox(out []Motion, f *flight, starts *Area, layer *Layer) []Motion {
	lands := f.VY <= 0 && layer.Piece != Airborne
	floor := layer.Floor
	if !lands {
		// One that cannot land is free while it is exactly on the floor.
		floor = floor.raised(-Fine)
	}
	var spares [2]Area
	ends := starts
	ends.shift(Vec{f.dx, f.dy})
	overFloor, low := ends.split(floor, &spares[0])
	high, free := overFloor.split(layer.Ceiling, &spares[1])
	var m *Motion
	if free != nil {
		out, _ = f.ending(out, free)
	}
	if low != nil {
		out, m = f.ending(out, low)
		m.Area = along(layer.Floor, low.X0, low.X1)
		switch {
		case lands:
			m.Contact |= Landed
			m.Struck = layer.Floor.Slope
			w.Body.land(&m.Mode, layer.Piece)
		case layer.Piece == Airborne || layer.Floor.Slope != 0:
			m.Contact |= Glanced
		}
	}
	if high != nil {
		out, m = f.ending(out, high)
		m.Contact |= HitCeiling
		m.Area = along(layer.Ceiling, high.X0, high.X1)
		m.VY = min(m.VY, 0)
		if layer.Ceiling.Slope != 0 {
			m.Contact |= Glanced
		}
	}
	return out
}
