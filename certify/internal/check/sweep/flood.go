package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A flood is the scratch space for finding the cells that one move can pass through.
type flood struct {
	// swept is the box that holds the whole move.
	swept physics.Rect
	// The cells that have been found are those in which the move may meet something, and the clearings.
	cells     []cell
	clearings []clearing
	// An entry is stamp if this move has found the cell with that number, or has that slab in a clearing.
	seen, cleared []int
	stamp         int
	// exits holds, for each cell that has been found, the sides by which the move may leave it.
	exits []sides
	// stride is the width of the widest slab that one path may cross. After a bump it is all the room beside the ceiling.
	stride int64
	ends   []physics.Rect
	// mayLift says that the move may end just under a one-way floor.
	mayLift bool
	prizes  prizes
}

// sides is a set of the two sides of a cell.
type sides uint8

const bothSides sides = 3

func sideOf(direction int64) sides { return sides(direction+3) / 2 }

// A clearing is a run of slabs in each of which one cell holds all the heights of the move, with room to spare.
// The move can be in no other cell of those slabs, and goes freely from each to the next.
type clearing struct{ left, right cell }

func (f *flood) begin(from, swept physics.Rect) {
	f.swept = swept
	f.stride = from.X0 - swept.X0 + swept.X1 - from.X1
	f.cells = f.cells[:0]
	f.clearings = f.clearings[:0]
	f.ends = f.ends[:0]
	f.mayLift = false
	f.stamp++
}

// fill finds the cells of a move from a rectangle.
func (s *sweep) fill(from physics.Rect, f flight) {
	w, fl := s.World, &s.flood
	for at := w.SlabAt(from.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= from.X1; at++ {
		if fl.cleared[at] != fl.stamp {
			s.enter(at, max(from.X0, w.Slabs[at].X0), min(from.X1, w.Slabs[at].X1), from.Y0*physics.Fine, from.Y1*physics.Fine, bothSides)
		}
	}
	for cells, clearings := 0, 0; !s.Work.Spent(); {
		switch {
		case cells < len(fl.cells):
			c := fl.cells[cells]
			cells++
			exits := fl.exits[s.cells.number(c)]
			for _, direction := range directions {
				if exits&sideOf(direction) != 0 {
					s.cross(c, direction, from, f)
				}
			}
			s.passOneWays(c, from, f, exits)
		case clearings < len(fl.clearings):
			c := fl.clearings[clearings]
			clearings++
			s.cross(c.left, -1, from, f)
			s.cross(c.right, 1, from, f)
		default:
			return
		}
	}
}

// enter reaches the layers of a slab that meet the fine heights from low to high, between x0 and x1.
func (s *sweep) enter(at int, x0, x1, low, high int64, exits sides) {
	if low > high {
		return
	}
	first, end := s.cells.near(at, low, high)
	s.Work.Pay(work.Step, end-first)
	for layer := first; layer < end; layer++ {
		if c := (cell{at, layer}); s.cells.meets(c, x0, x1, low, high) {
			s.reach(c, exits)
		}
	}
}

// reach finds a cell. One that has been found already is listed again if it has a new exit.
func (s *sweep) reach(c cell, exits sides) {
	f := &s.flood
	n := s.cells.number(c)
	if f.seen[n] != f.stamp {
		f.exits[n] = 0
	}
	if exits&^f.exits[n] == 0 || f.cleared[c.slab] == f.stamp {
		return
	}
	f.seen[n] = f.stamp
	f.exits[n] |= exits
	if !s.cells.bounds[n].clears(f.swept) {
		f.cells = append(f.cells, c)
		return
	}
	f.cleared[c.slab] = f.stamp
	run := clearing{s.clearOn(c, -1), s.clearOn(c, 1)}
	f.clearings = append(f.clearings, run)
	s.Work.Pay(work.Lookup, run.right.slab-run.left.slab)
}

// clearOn follows a clearing from one of its cells, and returns its last in a direction.
func (s *sweep) clearOn(c cell, direction int64) cell {
	f := &s.flood
	for s.goesPast(c.slab, direction) {
		next, clears := s.cells.clearing(c.slab+int(direction), f.swept)
		if !clears {
			break
		}
		c = next
		f.cleared[c.slab] = f.stamp
	}
	return c
}

// goesPast reports whether the move's box goes on past one end of a slab.
func (s *sweep) goesPast(at int, direction int64) bool {
	if direction > 0 {
		return s.flood.swept.X1 > s.World.Slabs[at].X1
	}
	return s.flood.swept.X0 < s.World.Slabs[at].X0
}

// cross reaches a cell's neighbours across one border.
func (s *sweep) cross(c cell, direction int64, from physics.Rect, f flight) {
	next := c.slab + int(direction)
	if !s.goesPast(c.slab, direction) || s.flood.cleared[next] == s.flood.stamp {
		return
	}
	border := s.World.Slabs[c.slab].End(direction)
	low, high := s.cells.at(c, border)
	top := min(s.flood.swept.Y1, s.highestAt(border, from, f))
	// No one path crosses a wide slab. Without that, a deep fall from a long floor would flood through a doorway and up the far side.
	exits := bothSides
	if slab := &s.World.Slabs[next]; slab.X1-slab.X0 > s.flood.stride {
		exits = sideOf(-direction)
	}
	s.enter(next, border+direction, border+direction, max(low, s.flood.swept.Y0*physics.Fine), min(high, top*physics.Fine), exits)
}

// highestAt bounds the height at which a move from a rectangle passes x. A fall has lost some of its height by then.
func (s *sweep) highestAt(x int64, from physics.Rect, f flight) int64 {
	if f.high >= 0 || f.takeOff {
		return from.Y1 + max(f.high, 0)
	}
	// An engine meets a corner a skin sooner, and a skin higher.
	across := max(x-from.X1, from.X0-x) - physics.Skin
	if across <= 0 {
		return from.Y1 + physics.Skin
	}
	return from.Y1 + f.high*across/s.speed + physics.Skin
}

// passOneWays reaches a cell's neighbours through one-way floors.
func (s *sweep) passOneWays(c cell, from physics.Rect, f flight, exits sides) {
	slab := &s.World.Slabs[c.slab]
	here := s.inSlabs(s.flood.swept, c.slab, c.slab)
	layer := &slab.Layers[c.layer]
	if f.climb && layer.OneWay && max(layer.Floor.At(here.X0), layer.Floor.At(here.X1)) >= here.Y0*physics.Fine {
		s.reach(cell{c.slab, c.layer - 1}, exits)
	}
	above := c.layer + 1
	if above == len(slab.Layers) || !slab.Layers[above].OneWay {
		return
	}
	floor := bottomOf(&slab.Layers[above], here.X0, here.X1)
	if floor <= here.Y1*physics.Fine {
		s.reach(cell{c.slab, above}, exits)
	}
	// Only the top of the move's ends is lifted, and the ceiling may have lowered that.
	top := from.Y1 + f.high
	lowered := min(top, layer.Ceiling.Height(here.X0), layer.Ceiling.Height(here.X1))
	if heightOf(floor) <= top+s.World.MostLift+physics.Seam && lowered <= heightOf(topOf(slab, c.layer, here.X0, here.X1))+physics.Seam {
		s.flood.mayLift = true
	}
}

// inSlabs returns the part of a rectangle that is in the slabs from left to right.
func (s *sweep) inSlabs(r physics.Rect, left, right int) physics.Rect {
	r.X0 = max(r.X0, s.World.Slabs[left].X0)
	r.X1 = min(r.X1, s.World.Slabs[right].X1)
	return r
}
