package tally

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// snap posts the ground that Godot brings a body down to, in no time, if it is on the floor in a rectangle.
func (t *tally) snap(from physics.Rect, a account) {
	under := from
	under.Y0 -= t.gait.snap
	// Only the landings count. Where the move ends in the air is forgotten when the next flight begins.
	t.ends = t.ends[:0]
	t.moveTo(&strip{Rect: from, account: a}, under, false)
}

// clingStep is how far down a wall a body gets before it is looked at again. The step takes no time, so it stands for a snap of any length.
const clingStep = 8 * physics.Pixel

// cling posts the walls that a body which is on the floor in a rectangle meets within a tick. Godot takes such a wall for a floor, and snaps the body down it.
func (t *tally) cling(from physics.Rect, a account) {
	w := t.World
	near := from
	near.X0 -= t.gait.pace + physics.Skin
	near.X1 += t.gait.pace + physics.Skin
	for at := w.SlabAt(near.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= near.X1; at++ {
		first, end := w.Slabs[at].LayersNear(near)
		t.Work.Pay(work.Step, 1+end-first)
		for layer := first; layer < end; layer++ {
			t.clingIn(cell{at, layer}, -1, near, a)
			t.clingIn(cell{at, layer}, 1, near, a)
		}
	}
}

// clingIn posts one side of a cell, if it is a wall somewhere in a rectangle.
func (t *tally) clingIn(c cell, direction int64, near physics.Rect, a account) {
	w := t.World
	slab := &w.Slabs[c.slab]
	x := slab.End(direction)
	if x < near.X0 || near.X1 < x {
		return
	}
	side := physics.Rect{
		X0: x - physics.Skin,
		Y0: max(slab.Layers[c.layer].Floor.Height(x), w.Alive.Y0),
		X1: x + physics.Skin,
		Y1: roofOf(slab, c.layer).Height(x),
	}
	// A body that has ground under it does not cling.
	low := max(near.Y0, side.Y0+physics.Seam+1)
	high := min(near.Y1, side.Y1)
	if low > high || isOpen(&w.Slabs[c.slab+int(direction)], x+direction, low, high) {
		return
	}
	passed := physics.Rect{X0: x, Y0: low - clingStep, X1: x, Y1: high}
	t.post(rail{kind: hanging, upright: true, area: physics.AreaOf(side)}, physics.AreaOf(passed), a)
}

// isOpen reports whether a slab is free at x, all the way from one height to another.
func isOpen(slab *physics.Slab, x, low, high int64) bool {
	i := slab.LayerAt(x, low*physics.Fine)
	return i >= 0 && high <= slab.Layers[i].Ceiling.Height(x)+physics.Seam
}
