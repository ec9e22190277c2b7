package physics

// A Box is a set of states that differ only in position.
type Box struct {
	Area
	Mode
}

// A Motion is what becomes of a part of a box during one tick.
type Motion struct {
	// From holds where the part started, and Box where it ended. If Contact has
	// Glanced, Box says only roughly where that happened.
	From Area
	Box
	Contact Contact
	// Impact is the move that was under way, and Struck the slope that it first landed on.
	Impact Vec
	Struck int64
}

// MoveBox appends motions that together hold [World.Move] of every state in the
// box. Each function below mirrors the one of move.go that it names, and splits
// the set where that one branches.
func (w *World) MoveBox(out []Motion, b Box, in Buttons) []Motion {
	if len(w.Fields)+len(w.Ladders) == 0 {
		return w.moveAll(out, b.Area, b.Mode, in, false, nil)
	}
	return w.moveThrough(out, b, in, w.Fields.Near(b.X0, b.X1))
}

// moveThrough gives each state the effect of the first of the fields that holds it.
func (w *World) moveThrough(out []Motion, b Box, in Buttons, fields Zones) []Motion {
	if len(fields) == 0 {
		return w.moveIn(out, b, in, nil)
	}
	out = w.moveIn(out, Box{b.Within(fields[0].Rect), b.Mode}, in, fields[0].Effect)
	var buffer [4]Area
	for _, b.Area = range b.Outside(buffer[:0], fields[0].Rect) {
		out = w.moveThrough(out, b, in, fields[1:])
	}
	return out
}

func (w *World) moveIn(out []Motion, b Box, in Buttons, field *Effect) []Motion {
	ladders := w.Ladders.Near(b.X0, b.X1)
	if len(ladders) == 0 || !b.Climbing && in&(Up|Down) == 0 {
		return w.moveAll(out, b.Area, b.Mode, in, false, field)
	}
	free := []Area{b.Area}
	for i := range ladders {
		grip := w.Body.Gripping(ladders[i].Rect, in)
		var rest []Area
		for _, a := range free {
			out, rest = w.moveAll(out, a.Within(grip), b.Mode, in, true, field), a.Outside(rest, grip)
		}
		free = rest
	}
	for _, a := range free {
		out = w.moveAll(out, a, b.Mode, in, false, field)
	}
	return out
}

func (w *World) moveAll(out []Motion, a Area, mode Mode, in Buttons, atLadder bool, field *Effect) []Motion {
	w.control(&mode, in, atLadder, field)
	m := Motion{From: a, Box: Box{a, mode}, Impact: Vec{mode.VX, mode.VY}}
	switch {
	case a.Empty():
		return out
	case mode.Grounded() && mode.VX == 0:
		return append(out, m)
	case mode.Grounded():
		// A walker that is further along has as good as spent the effort to get there.
		direction, rear := sign(mode.VX), a.X0
		if direction < 0 {
			rear = a.X1
		}
		budget := Abs(mode.VX) * Fine
		if p := &w.Pieces[mode.Piece]; p.X0 <= a.X0+mode.VX && a.X1+mode.VX <= p.X1 {
			// A short cut, for a walk that stays on one piece.
			dx := mode.VX
			if effort := w.effort(mode.Piece, direction, true, Fine); effort != Fine {
				dx = direction * (budget / effort)
			}
			m.Area = along(p.Line, a.X0+dx, a.X1+dx)
			return append(out, m)
		}
		return w.walkBox(out, m, rear, direction, budget, budget+(a.X1-a.X0)*w.effort(mode.Piece, direction, true, Fine), true)
	}
	return w.flyAll(out, &m)
}

// CarryBox appends motions that hold the carrying of every rider in the box by a platform's move.
func (w *World) CarryBox(out []Motion, b Box, by Vec) []Motion {
	return w.flyAll(out, &Motion{From: b.Area, Box: b, Impact: by})
}

// flyAll mirrors the start of fly, for the move in the motion's Impact.
func (w *World) flyAll(out []Motion, m *Motion) []Motion {
	a, dx, dy := m.From, m.Impact.X, m.Impact.Y
	if end := a.Moved(dx, dy); w.inOpenAir(a.Bounds().Union(end.Bounds())) {
		m.Area = end
		return append(out, *m)
	}
	f := flight{Motion: *m, dx: dx, dy: dy, slope: slopeOfMove(dx, dy), keepsFrom: true}
	for at := w.SlabAt(a.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= a.X1; at++ {
		slab := &w.Slabs[at]
		rest := a.Between(slab.X0, slab.X1)
		for i := len(slab.Layers) - 1; i >= 0 && !rest.Empty(); i-- {
			var above Area
			above, rest = rest.split(slab.Layers[i].Floor.raised(-fineSeam - 1))
			out = w.flyBox(out, f, above.Below(slab.Layers[i].Ceiling.raised(fineSeam)), at, i)
		}
	}
	return out
}

// inOpenAir reports whether the rectangle is clear of every floor and ceiling.
// It is only a short cut, for the commonest tick.
func (w *World) inOpenAir(r Rect) bool {
	for at := w.SlabAt(r.X0); w.Slabs[at].X0 <= r.X1; at++ {
		slab := &w.Slabs[at]
		i := slab.under(max(r.X0, slab.X0), r.Y1*Fine)
		for _, x := range [...]int64{max(r.X0, slab.X0), min(r.X1, slab.X1)} {
			if i < 0 || slab.Layers[i].Floor.At(x) >= (r.Y0-Seam)*Fine || slab.Layers[i].Ceiling.At(x) <= (r.Y1+Seam)*Fine ||
				i+1 < len(slab.Layers) && slab.Layers[i+1].Floor.At(x) <= (r.Y1+Seam)*Fine {
				return false
			}
		}
	}
	return true
}

// walkBox mirrors walk, for walkers that start at x and spend from least to most effort.
func (w *World) walkBox(out []Motion, m Motion, x, direction, least, most int64, tiring bool) []Motion {
	var buffer [4]stride
	for _, s := range w.walkAll(buffer[:0], m.Piece, x, direction, least, most, tiring) {
		part := m
		part.Piece = s.Piece
		if tiring {
			// No walker comes from further back than its speed.
			part.From = m.From.Between(s.X0-max(m.VX, 0), s.X1-min(m.VX, 0))
			if s.stop == Wall {
				part.From = m.From.Between(s.X0-Abs(m.VX), s.X1+Abs(m.VX))
			}
		}
		if s.stop == Ledge {
			p := &w.Pieces[s.Piece]
			part.Piece, part.Contact = Airborne, m.Contact|WalkedOff
			// The rest of the tick is level, so it does not matter where it is taken to start.
			dx := direction * (Abs(m.Impact.X) + s.X1 - s.X0)
			ends := along(Level(p.Height(p.End(direction))), s.X0, s.X1)
			at := w.SlabAt(p.End(direction))
			i := w.Slabs[at].under(p.End(direction), ends.High)
			out = w.crossBox(out, flight{Motion: part, dx: dx}, ends.Moved(-dx, 0), at, &w.Slabs[at].Layers[i])
			continue
		}
		if part.Area = w.On(s.Span); s.stop == Wall {
			part.VX, part.Contact = 0, m.Contact|HitWall
		}
		out = append(out, part)
	}
	return out
}

// A flight is a straight move by (dx, dy). The areas that go with it hold the
// starts of that move, which after a bump or a ledge are not the real starts.
type flight struct {
	Motion
	dx, dy, slope int64
	keepsFrom     bool
}

// of returns the motion of those that start in a.
func (f *flight) of(a Area, contact Contact) Motion {
	m := f.Motion
	if m.Area, m.Contact = a, m.Contact|contact; f.keepsFrom {
		m.From = a
	}
	return m
}

// passing returns the starts of the paths that have the fine height y at x.
func (f *flight) passing(x, y int64) Line { return Line{x, y, f.slope} }

// flyBox mirrors one turn of the loop in fly, for those that are in a layer of a slab.
func (w *World) flyBox(out []Motion, f flight, a Area, at, index int) []Motion {
	if a.Empty() {
		return out
	}
	slab, direction := &w.Slabs[at], sign(f.dx)
	layer := slab.solidBelow(index, f.Climbing && f.dy < 0)
	if ending := a.Between(slab.X0-f.dx, slab.X1-f.dx); !ending.Empty() {
		out = w.settleBox(out, &f, ending, layer)
	}
	border := slab.End(direction)
	if direction > 0 {
		a = a.Between(border-f.dx+1, a.X1)
	} else {
		a = a.Between(a.X0, border-f.dx-1)
	}
	if a.Empty() || direction == 0 {
		return out
	}
	floor, ceiling := layer.Floor.At(border), layer.Ceiling.At(border)
	var part Area
	if f.dy <= 0 && layer.Piece != Airborne {
		if a, part = a.split(f.passing(border, floor)); !part.Empty() {
			m := f.of(part, Landed)
			m.Struck = layer.Floor.Slope
			w.Body.land(&m.Mode, layer.Piece)
			near, distant := Abs(part.X0+f.dx-border), Abs(part.X1+f.dx-border)
			out = w.walkBox(out, m, border, direction, min(near, distant)*Fine, max(near, distant)*Fine, false)
		}
	} else if a, part = a.split(f.passing(border, floor-fineSeam-1)); !part.Empty() {
		out = append(out, f.of(part, Glanced))
	}
	part, a = a.split(f.passing(border, ceiling+fineSeam))
	switch {
	case part.Empty():
	case layer.Ceiling.Slope != 0:
		out = append(out, f.of(part, Glanced))
	default:
		bumped := flight{Motion: f.of(part, HitCeiling), dx: f.dx}
		bumped.VY = 0
		out = w.crossBox(out, bumped, along(Level(layer.Ceiling.Height(border)), part.X0, part.X1), at, layer)
	}
	return w.crossBox(out, f, a, at, layer)
}

// crossBox mirrors the end of the loop in fly: into a layer of the next slab, or against a wall.
func (w *World) crossBox(out []Motion, f flight, a Area, at int, layer *Layer) []Motion {
	direction := sign(f.dx)
	border, next := w.Slabs[at].End(direction), &w.Slabs[at+int(direction)]
	for i := len(next.Layers) - 1; i >= -1 && !a.Empty(); i-- {
		blocked := a
		if i >= 0 {
			var inside Area
			inside, a = a.split(f.passing(border, next.Layers[i].Floor.At(border+direction)-fineSeam-1))
			blocked, inside = inside.split(f.passing(border, next.Layers[i].Ceiling.At(border+direction)+fineSeam))
			out = w.flyBox(out, f, inside, at+int(direction), i)
		}
		if !blocked.Empty() {
			stopped, heights := flight{Motion: f.of(blocked, HitWall), dy: f.dy}, blocked.Bounds()
			stopped.VX = 0
			out = w.settleBox(out, &stopped, AreaOf(Rect{border, heights.Y0, border, heights.Y1}), layer)
		}
	}
	return out
}

// settleBox mirrors settle.
func (w *World) settleBox(out []Motion, f *flight, starts Area, layer *Layer) []Motion {
	motion := func(ends Area, contact Contact) Motion {
		m := f.of(ends.Moved(-f.dx, -f.dy), contact)
		m.Area = ends
		return m
	}
	lands := f.VY <= 0 && layer.Piece != Airborne
	floor := layer.Floor
	if !lands {
		floor = floor.raised(-Fine)
	}
	free, low := starts.Moved(f.dx, f.dy).split(floor)
	high, free := free.split(layer.Ceiling)
	if !free.Empty() {
		out = append(out, motion(free, 0))
	}
	if !low.Empty() {
		m := motion(low, 0)
		switch m.Area = along(layer.Floor, low.X0, low.X1); {
		case lands:
			m.Contact, m.Struck = m.Contact|Landed, layer.Floor.Slope
			w.Body.land(&m.Mode, layer.Piece)
		case layer.Piece == Airborne || layer.Floor.Slope != 0:
			m.Contact |= Glanced
		}
		out = append(out, m)
	}
	if !high.Empty() {
		m := motion(high, HitCeiling)
		if m.Area, m.VY = along(layer.Ceiling, high.X0, high.X1), min(m.VY, 0); layer.Ceiling.Slope != 0 {
			m.Contact |= Glanced
		}
		out = append(out, m)
	}
	return out
}
