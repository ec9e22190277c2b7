package challenges

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Beat is a stretch of level ground along which enemies walk to and fro.
type Beat struct {
	// Rect bounds all the places where they may be.
	physics.Rect
	// Walk is how far each one goes.
	Walk int64
}

// Walkers returns up to so many enemies, at the left end of a beat from x0 to x1. There are none if it is too short.
func (j *Jumper) Walkers(x0, x1, y, count int64) ([]Shape, Beat) {
	width, height := j.walkerSize()
	pitch := j.RoundUp(width * 4 / 3)
	count = min(count, (x1-x0)/(2*pitch)+1)
	beat := Beat{physics.Rect{X0: x0, Y0: y, X1: x1, Y1: y + height}, x1 - x0 - width - (count-1)*pitch}
	if beat.Walk < width/2 {
		return nil, Beat{}
	}
	walkers := make([]Shape, count)
	for i := range count {
		walkers[i] = Shape{level.Target, "enemy", Corners(x0+i*pitch, y, x0+i*pitch+width, y+height)}
	}
	return walkers, beat
}

func (j *Jumper) walkerSize() (width, height int64) { return j.FixedShare(30), j.FixedShare(27) }

// walkers gives enemies all the level ground that the tube clears, so that the jump works wherever they are.
func (f *fitting) walkers() bool {
	y := f.Ground.End().Y
	_, height := f.walkerSize()
	c, ok := f.tube.Cross(y + height + f.Margin + pad)
	x0, x1 := f.RoundUp(c.Up+f.sideRoom()), f.RoundDown(c.First-f.sideRoom())
	if !ok || x1 <= x0 || f.Slopes != [3]int64{} {
		return false
	}
	f.Shapes, f.Beat = f.Walkers(x0, x1, y, 1+f.Size/50)
	f.Extent, f.past = x1-x0, x1
	return f.Shapes != nil
}
