package physics

import "github.com/surefoot-pcg/surefoot/level"

// A Piece is a straight stretch of ground, from X0 to X1 included.
type Piece struct {
	Line
	X0, X1 int64
	// next and effort are indexed by side: 0 for going left and 1 for going right.
	next   [2]int32
	effort [2]int64
}

// What can lie past the end of a piece, other than another piece.
const (
	Ledge = -1
	Wall  = -2
)

func side(direction int64) int64 { return (direction + 1) / 2 }

// End returns the piece's last x in a direction, which is 1 or -1.
func (p *Piece) End(direction int64) int64 {
	if direction > 0 {
		return p.X1
	}
	return p.X0
}

// Next returns the piece that walking past the end leads onto, or Ledge or Wall.
func (p *Piece) Next(direction int64) int32 { return p.next[side(direction)] }

// A Span is the part of a piece from X0 to X1 included.
type Span struct {
	Piece  int32
	X0, X1 int64
}

func (w *World) walkable(floor Line) bool {
	return Abs(floor.Slope) <= w.Body.MaxSlope && floor.Y > -far*Fine
}

// beyond returns the layer of the next slab that walking off a floor leads onto, or Ledge or Wall.
func (w *World) beyond(slab int, floor Line, direction int64) int {
	x := w.Slabs[slab].End(direction)
	y, next := floor.Height(x)*Fine, &w.Slabs[slab+int(direction)]
	i := next.LayerAt(x+direction, y)
	if i < 0 {
		return Wall
	}
	switch onto := next.Layers[i].Floor; {
	case onto.At(x+direction) < y-fineSeam:
		return Ledge
	case w.walkable(onto):
		return i
	case onto.Slope*direction > 0:
		return Wall
	}
	return Ledge
}

// layGround joins the walkable floors of the slabs into pieces, and links the pieces.
func (w *World) layGround() {
	w.index = indexSlabs(w.Slabs, Fixed(w.Level.Width))
	w.Pieces, w.Sloped = make([]Piece, 0, len(w.Slabs)), false
	for s := range w.Slabs {
		slab := &w.Slabs[s]
		for i := range slab.Layers {
			layer := &slab.Layers[i]
			if !w.walkable(layer.Floor) {
				continue
			}
			if j := w.beyond(s, layer.Floor, -1); j >= 0 {
				if left := &w.Slabs[s-1].Layers[j]; left.Floor.same(layer.Floor, slab.X0) && w.beyond(s-1, left.Floor, 1) == i {
					layer.Piece, w.Pieces[left.Piece].X1 = left.Piece, slab.X1
					continue
				}
			}
			layer.Piece = int32(len(w.Pieces)) //nolint:gosec // the sweep's budget bounds it
			effort := [2]int64{w.Body.Effort(-layer.Floor.Slope), w.Body.Effort(layer.Floor.Slope)}
			w.Pieces = append(w.Pieces, Piece{Line: layer.Floor, X0: slab.X0, X1: slab.X1, effort: effort})
		}
	}
	for i := range w.Pieces {
		p := &w.Pieces[i]
		w.Sloped = w.Sloped || p.Slope != 0
		for _, direction := range [...]int64{-1, 1} {
			s := w.SlabAt(p.End(direction))
			next := int32(w.beyond(s, p.Line, direction)) //nolint:gosec // as above
			if next >= 0 {
				next = w.Slabs[s+int(direction)].Layers[next].Piece
			}
			p.next[side(direction)] = next
		}
	}
	w.findSnags()
}

// GroundIn appends all the ground that lies in a rectangle.
func (w *World) GroundIn(spans []Span, r Rect) []Span {
	first := w.SlabAt(r.X0)
	for s := first; s < len(w.Slabs) && w.Slabs[s].X0 <= r.X1; s++ {
		for _, layer := range w.Slabs[s].Layers {
			if layer.Piece == Airborne || (s > first && w.Pieces[layer.Piece].X0 < w.Slabs[s].X0) {
				continue
			}
			p := &w.Pieces[layer.Piece]
			if a := w.On(Span{layer.Piece, p.X0, p.X1}).Within(r); !a.Empty() {
				spans = append(spans, Span{layer.Piece, a.X0, a.X1})
			}
		}
	}
	return spans
}

// On returns the positions of a body that stands on the span.
func (w *World) On(s Span) Area { return along(w.Pieces[s.Piece].Line, s.X0, s.X1) }

// A stride is where some of a set of walkers end their walk.
type stride struct {
	Span
	// stop is Wall or Ledge if they reached one. Past a ledge, X0 and X1 are in the air.
	stop int32
}

// walkAll appends the ends of the walks that start at x on a piece and spend
// from least to most effort. Slopes cost extra only if tiring is set.
func (w *World) walkAll(out []stride, piece int32, x, direction, least, most int64, tiring bool) []stride {
	between := func(near, distant int64) Span {
		a, b := x+direction*near, x+direction*distant
		return Span{piece, min(a, b), max(a, b)}
	}
	for effort := w.effort(piece, direction, tiring, Fine); ; {
		p := &w.Pieces[piece]
		room, next := (p.End(direction)-x)*direction, p.Next(direction)
		toll := w.effort(next, direction, tiring, effort)
		leave := room*effort + toll
		if least < leave {
			out = append(out, stride{Span: between(min(least/effort, room), min(most/effort, room))})
		}
		if most < leave {
			return out
		}
		x, least, most = p.End(direction), max(least, leave)-room*effort, most-room*effort
		switch next {
		case Wall:
			return append(out, stride{between(0, 0), Wall})
		case Ledge:
			return append(out, stride{between(least/toll, most/toll), Ledge})
		}
		piece, effort = next, toll
	}
}

// effort returns what one unit onto a piece, or off a ledge or into a wall, costs a
// walker who has just paid last. Godot does not speed up past a crest until the next tick.
func (w *World) effort(piece int32, direction int64, tiring bool, last int64) int64 {
	effort := int64(Fine)
	if piece >= 0 && tiring {
		effort = w.Pieces[piece].effort[side(direction)]
	}
	if w.Body.SlopeSpeed == level.SlopeGodot {
		return max(effort, last)
	}
	return effort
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
