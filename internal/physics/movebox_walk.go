package physics

// walkFreely is a short cut. If a box's whole walk stays on one piece, it makes the walk and returns true.
func (w *World) walkFreely(b *Box) bool {
	if b.VX == 0 {
		return true
	}
	p := &w.Pieces[b.Piece]
	if b.X0+b.VX < p.X0 || b.X1+b.VX > p.X1 {
		return false
	}
	if isOnLevel := p.Slope == 0 && b.Slope == 0 && b.Low == p.Y && b.High == p.Y; isOnLevel {
		b.X0 += b.VX
		b.X1 += b.VX
		return true
	}
	direction := sign(b.VX)
	dx := direction * (Abs(b.VX) * Fine / w.effort(b.Piece, direction, true, Fine))
	b.Area = along(p.Line, b.X0+dx, b.X1+dx)
	return true
}

// runAll mirrors the start of walk, for a whole tick on the ground at the motion's speed.
func (w *World) runAll(out []Motion, m Motion) []Motion {
	direction := sign(m.VX)
	budget := Abs(m.VX) * Fine
	// A walker that is further along has as good as spent the effort to get there.
	rear := m.X0
	if direction < 0 {
		rear = m.X1
	}
	headStart := (m.X1 - m.X0) * w.effort(m.Piece, direction, true, Fine)
	return w.walkBox(out, m, rear, direction, budget, budget+headStart, true)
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
			out = w.walkOffBox(out, &part, s.Span, direction)
			continue
		}
		part.Area = w.On(s.Span)
		if s.stop == Wall {
			part.VX = 0
			part.Contact |= HitWall
		}
		out = append(out, part)
	}
	return out
}

// walkOffBox mirrors walk at a ledge, for walkers that would end in a span past the end of its piece.
func (w *World) walkOffBox(out []Motion, m *Motion, past Span, direction int64) []Motion {
	m.Piece = Airborne
	m.Contact |= WalkedOff
	p := &w.Pieces[past.Piece]
	ledge := p.End(direction)
	ends := along(Level(p.Height(ledge)), past.X0, past.X1)
	at := w.SlabAt(ledge)
	slab := &w.Slabs[at]
	layer := &slab.Layers[slab.under(ledge, ends.High)]
	// The rest of the tick is level, so it does not matter where it is taken to start.
	dx := direction * (Abs(m.Impact.X) + past.X1 - past.X0)
	starts := ends.Moved(-dx, 0)
	return w.crossBox(out, &flight{Motion: *m, dx: dx}, &starts, at, layer)
}

// A stride is where some of a set of walkers end their walk.
type stride struct {
	Span
	// stop is Wall or Ledge if they reached one. Past a ledge, X0 and X1 are in the air.
	stop int32
}

// walkAll appends the ends of the walks that start at x on a piece and spend
// from least to most effort. Slopes cost extra only if tiring is set.
func (w *World) walkAll(out []stride, piece int32, x, direction, least, most int64, tiring bool) []stride {
	spanOf := func(near, distant int64) Span {
		a, b := x+direction*near, x+direction*distant
		return Span{piece, min(a, b), max(a, b)}
	}
	effort := w.effort(piece, direction, tiring, Fine)
	for {
		p := &w.Pieces[piece]
		room := (p.End(direction) - x) * direction
		next := p.Next(direction)
		nextEffort := w.effort(next, direction, tiring, effort)
		toEnd := room * effort
		toLeave := toEnd + nextEffort
		if least < toLeave {
			out = append(out, stride{Span: spanOf(min(least/effort, room), min(most/effort, room))})
		}
		if most < toLeave {
			return out
		}
		x = p.End(direction)
		least = max(least, toLeave) - toEnd
		most -= toEnd
		switch next {
		case Wall:
			return append(out, stride{spanOf(0, 0), Wall})
		case Ledge:
			return append(out, stride{spanOf(least/nextEffort, most/nextEffort), Ledge})
		}
		piece = next
		effort = nextEffort
	}
}

// Spread appends the span and all the ground up to left and right units along
// from it, stopping at walls. It also reports whether that reaches over a ledge.
func (w *World) Spread(out []Span, s Span, left, right int64) (spans []Span, overhang bool) {
	var buffer [8]stride
	strides := w.walkAll(buffer[:0], s.Piece, s.X0, -1, 0, left*Fine, false)
	strides = w.walkAll(strides, s.Piece, s.X1, 1, 0, right*Fine, false)
	for _, t := range strides {
		switch {
		case t.stop == Ledge:
			overhang = true
		case t.Piece == s.Piece:
			s.X0, s.X1 = min(s.X0, t.X0), max(s.X1, t.X1)
		case t.stop != Wall:
			out = append(out, t.Span)
		}
	}
	return append(out, s), overhang
}
