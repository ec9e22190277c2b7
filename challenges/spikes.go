package challenges

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// SpikeHeight returns how tall the spikes are that [Jumper.Fit] lays.
func (j *Jumper) SpikeHeight() int64 { return j.FixedShare(16) }

// clearsSpikes reports whether the tube passes over spikes on the ground from x0 to x1.
func (f *fitting) clearsSpikes(x0, x1 int64) bool {
	room := min(f.tube.Under(x0-f.sideRoom()), f.tube.Under(x1+f.sideRoom()+f.recoil)) - f.Margin - pad
	return room >= f.Ground.Highest(x0, x1)+f.SpikeHeight()
}

// spikeRoom returns the longest stretch of ground that can bear spikes.
func (f *fitting) spikeRoom() (x0, x1 int64, ok bool) {
	stride := f.RoundUp(f.Body.Run)
	x0 = f.RoundUp(f.past)
	for end := x0 + f.Span; !f.clearsSpikes(x0, x0); x0 += stride {
		if x0 > end {
			return 0, 0, false
		}
	}
	for f.clearsSpikes(x0-f.Grid, x0-f.Grid) {
		x0 -= f.Grid
	}
	// Both ends and every bend are enough: the tube is concave and the ground straight between bends.
	bends := f.Ground[f.Ground.side(x0):]
	x1 = x0
	for _, step := range [...]int64{stride, f.Grid} {
		for ; f.clearsSpikes(x1+step, x1+step); x1 += step {
			for len(bends) > 0 && bends[0].X < x1+step && f.clearsSpikes(bends[0].X, bends[0].X) {
				bends = bends[1:]
			}
			if len(bends) > 0 && bends[0].X < x1+step {
				break
			}
		}
	}
	return x0, x1, x1-x0 >= f.SpikeHeight()
}

// laySpikes puts a strip of spikes on each straight part of the ground from x0 to x1.
func (f *fitting) laySpikes(x0, x1 int64) {
	part := f.Ground.part(x0, x1)
	height := f.SpikeHeight()
	for i, b := range part[1:] {
		a := part[i]
		if a.X < b.X {
			f.add(level.Hazard, "spikes", a, b, physics.Vec{X: b.X, Y: b.Y + height}, physics.Vec{X: a.X, Y: a.Y + height})
		}
	}
}

// spikes covers all the ground that the tube clears.
func (f *fitting) spikes() bool {
	x0, x1, ok := f.spikeRoom()
	x0, x1 = f.CellUp(x0), f.CellDown(x1)
	ok = ok && x1 > x0
	if ok {
		f.laySpikes(x0, x1)
		f.Extent, f.past = x1-x0, x1
	}
	return ok
}
