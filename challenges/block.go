package challenges

import "github.com/surefoot-pcg/surefoot/level"

// under returns the stretch in which something this high is cleared by the whole tube.
func (f *fitting) under(top int64) (x0, x1 int64, ok bool) {
	c, ok := f.tube.Cross(top + f.Margin + pad)
	x0 = f.CellUp(c.Up + f.sideRoom())
	x1 = f.CellDown(c.First - f.sideRoom())
	return x0, x1, ok && x1-x0 >= f.Share(20)
}

// block fills the space under the tube with a block.
func (f *fitting) block() bool {
	var crown int64
	if f.Obstacle == SpikedBlock {
		crown = f.SpikeHeight()
	}
	top := f.CellNear(f.Ground.At(f.Middle.X+f.Span/2) + max(f.Share(30+f.Size*38/100)-crown/2, f.Tile))
	x0, x1, ok := f.under(top + crown)
	if !ok || !f.standsOut(x0, x1, top, f.Share(12)) || !f.climbable(x0, x1, top) {
		return false
	}
	f.addBlock(x0, x1, top)
	f.Extent, f.past = x1-x0, x1
	if crown > 0 {
		f.add(level.Hazard, "spikes", Corners(x0, top, x1, top+crown)...)
		return true
	}
	tier := top + f.Cells(f.Share(24))
	t0, t1, ok := f.under(tier)
	if ok && x1-x0 > f.Rise && min(t0-x0, x1-t1) >= f.Share(12) {
		f.add(level.Solid, "block", Corners(t0, top, t1, tier)...)
	}
	return true
}

// standsOut reports whether a top is this far above every place where a body beside or under it stands.
func (f *fitting) standsOut(x0, x1, top, by int64) bool {
	return top-f.Ground.Highest(x0-2*f.Body.HalfWidth, x1+2*f.Body.HalfWidth) >= by
}

// climbable reports whether a top can be jumped onto from both sides, so that it shuts no one in.
func (f *fitting) climbable(x0, x1, top int64) bool {
	return top-min(f.Ground.At(x0), f.Ground.At(x1)) <= f.Share(85)
}
