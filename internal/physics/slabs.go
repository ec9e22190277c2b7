package physics

import (
	"math/bits"
)

// A Layer is the free space between a floor and the solid ceiling above it. A
// one-way floor starts a new layer under the same ceiling.
type Layer struct {
	Floor, Ceiling Line
	// Piece is the floor's index in [World.Pieces], or Airborne if it is too steep to stand on.
	Piece  int32
	OneWay bool
	// lift is how far under a one-way floor an engine lifts a body onto it.
	lift int32
}

// A Slab is an upright strip, from X0 to X1 included, in which no edge starts,
// ends or crosses another. Its layers are listed from the bottom up.
type Slab struct {
	X0, X1 int64
	Layers []Layer
	// steepest is the greatest slope of its pieces, up or down, and hasOneWay says that some layer is one-way.
	steepest  int64
	hasOneWay bool
}

// End returns the slab's last x in a direction, which is 1 or -1.
func (s *Slab) End(direction int64) int64 {
	if direction > 0 {
		return s.X1
	}
	return s.X0
}

// LayerAt returns the index of the layer that holds the fine height y at x, or
// -1 if that is more than a Seam inside a solid.
func (s *Slab) LayerAt(x, y int64) int {
	i := s.under(x, y)
	if i < 0 || y > s.Layers[i].Ceiling.At(x)+fineSeam {
		return -1
	}
	return i
}

// under returns the index of the highest floor that is at most a Seam above the fine height y, or -1.
func (s *Slab) under(x, y int64) int {
	low, high := 0, len(s.Layers)
	for low < high {
		middle := (low + high) >> 1
		if s.Layers[middle].Floor.At(x)-fineSeam <= y {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low - 1
}

// LayersNear returns a range of indexes that has every layer whose floor, or the space between that
// and the next floor, comes within a Seam of a rectangle. The rectangle must reach into the slab.
func (s *Slab) LayersNear(r Rect) (first, end int) {
	// Floors are straight and do not cross, so the rectangle's corners decide.
	left, right := max(r.X0, s.X0), min(r.X1, s.X1)
	bottom := (r.Y0 - 2*Seam - 1) * Fine
	first = max(min(s.under(left, bottom), s.under(right, bottom)), 0)
	top := (r.Y1 + 1 + Seam) * Fine
	end = first
	for end < len(s.Layers) && s.Layers[end].Floor.lowest(left, right) <= top {
		end++
	}
	return first, end
}

// nearest returns the height in the layer at x that is nearest to y.
func (l *Layer) nearest(x, y int64) int64 { return clamp(y, l.Floor.Height(x), l.Ceiling.Height(x)) }

// solidBelow returns the layer at i or, for a body that passes one-way floors, the solid one under it.
func (s *Slab) solidBelow(i int, passOneWay bool) *Layer {
	for passOneWay && s.Layers[i].OneWay {
		i--
	}
	return &s.Layers[i]
}

// SlabAt returns the index of the slab that holds x.
func (w *World) SlabAt(x int64) int {
	lastCell := int64(len(w.index.first) - 2)
	cell := min(max(x>>w.index.shift+1, 0), lastCell)
	low, high := int(w.index.first[cell]), int(w.index.first[cell+1])
	for low < high {
		middle := (low + high) >> 1
		if w.Slabs[middle].X1 < x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// A slabIndex narrows the search for a slab to one cell of a grid along the level.
type slabIndex struct {
	shift int
	// first holds 0, then the slab at the left end of each cell from x 0 on, then the last slab.
	first []int32
}

func indexSlabs(slabs []Slab, width int64) slabIndex {
	cells := 2 * len(slabs)
	index := slabIndex{
		shift: bits.Len64(uint64(width / int64(cells))),
		first: make([]int32, 1, cells+4),
	}
	at := int32(0)
	for x := int64(0); x <= width; x += 1 << index.shift {
		for slabs[at].X1 < x {
			at++
		}
		index.first = append(index.first, at)
	}
	index.first = append(index.first, int32(len(slabs)-1))
	return index
}
