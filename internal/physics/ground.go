package physics

import (
	"slices"
)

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
	y := floor.Height(x) * Fine
	next := &w.Slabs[slab+int(direction)]
	i := next.LayerAt(x+direction, y)
	if i < 0 {
		return Wall
	}
	onto := next.Layers[i].Floor
	switch {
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
	w.joinPieces()
	w.linkPieces()
	w.Sloped = slices.ContainsFunc(w.Pieces, func(p Piece) bool { return p.Slope != 0 })
	w.findSnags()
}

// joinPieces gives every walkable floor a piece, and notes what kinds of floor each slab has.
func (w *World) joinPieces() {
	w.Pieces = make([]Piece, 0, len(w.Slabs))
	for at := range w.Slabs {
		slab := &w.Slabs[at]
		for i := range slab.Layers {
			layer := &slab.Layers[i]
			slab.hasOneWay = slab.hasOneWay || layer.OneWay
			if !w.walkable(layer.Floor) {
				continue
			}
			slab.steepest = max(slab.steepest, Abs(layer.Floor.Slope))
			if left := w.continuedLayer(at, i); left != nil {
				layer.Piece = left.Piece
				w.Pieces[left.Piece].X1 = slab.X1
				continue
			}
			layer.Piece = int32(len(w.Pieces)) //nolint:gosec // the budget of cutting bounds it
			effort := [2]int64{w.Body.Effort(-layer.Floor.Slope), w.Body.Effort(layer.Floor.Slope)}
			w.Pieces = append(w.Pieces, Piece{Line: layer.Floor, X0: slab.X0, X1: slab.X1, effort: effort})
		}
	}
}

// continuedLayer returns the layer on the left whose floor goes straight on as that of layer i of a slab, or nil.
// Walking must lead from each of the two onto the other.
func (w *World) continuedLayer(at, i int) *Layer {
	slab := &w.Slabs[at]
	floor := slab.Layers[i].Floor
	j := w.beyond(at, floor, -1)
	if j < 0 {
		return nil
	}
	left := &w.Slabs[at-1].Layers[j]
	if !left.Floor.same(floor, slab.X0) || w.beyond(at-1, left.Floor, 1) != i {
		return nil
	}
	return left
}

// linkPieces records what lies past each end of each piece.
func (w *World) linkPieces() {
	for i := range w.Pieces {
		p := &w.Pieces[i]
		for _, direction := range [...]int64{-1, 1} {
			at := w.SlabAt(p.End(direction))
			next := int32(w.beyond(at, p.Line, direction)) //nolint:gosec // the budget of cutting bounds it
			if next >= 0 {
				next = w.Slabs[at+int(direction)].Layers[next].Piece
			}
			p.next[side(direction)] = next
		}
	}
}

// GroundIn appends all the ground that lies in a rectangle.
func (w *World) GroundIn(spans []Span, r Rect) []Span {
	for at := w.SlabAt(r.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= r.X1; at++ {
		slab := &w.Slabs[at]
		first, end := slab.LayersNear(r)
		for i := first; i < end; i++ {
			piece := slab.Layers[i].Piece
			if piece == Airborne {
				continue
			}
			p := &w.Pieces[piece]
			inside := along(p.Line, p.X0, p.X1).Within(r)
			// A span is listed by the slab in which it begins.
			if !inside.Empty() && slab.X0 <= inside.X0 && inside.X0 <= slab.X1 {
				spans = append(spans, Span{piece, inside.X0, inside.X1})
			}
		}
	}
	return spans
}

// IsSteeperIn reports whether some piece at any height between x0 and x1 is steeper than a slope.
func (w *World) IsSteeperIn(x0, x1, slope int64) bool {
	for at := w.SlabAt(x0); at < len(w.Slabs) && w.Slabs[at].X0 <= x1; at++ {
		if w.Slabs[at].steepest > slope {
			return true
		}
	}
	return false
}

// On returns the positions of a body that stands on the span.
func (w *World) On(s Span) Area { return along(w.Pieces[s.Piece].Line, s.X0, s.X1) }
