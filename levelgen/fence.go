package levelgen

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A fence is the top corner of a gate, which no flight may get to from the level before it.
type fence struct {
	physics.Vec
	// reach is that of a player who lacks what the gate needs, and from is where the gate's own level ground begins.
	reach challenges.Reach
	from  int64
}

func (b *builder) newFence() fence {
	return fence{reach: b.FarthestReach(b.steepest, physics.Fixed(b.cfg.Level.Height)), from: b.ground.End().X}
}

// overshoot returns how far past the fence a flight from a place might get.
func (f *fence) overshoot(x, y int64) int64 { return x + f.reach.Gap(f.Y-y) - f.X }

// raiseFence puts a fence at a corner. It returns how much further on that has to be, which the fence then is.
func (b *builder) raiseFence(f fence, x, y int64) (short int64) {
	f.Vec = physics.Vec{X: x, Y: y}
	stride, farthest := b.RoundUp(b.Span/12), f.reach.Gap(-physics.Fixed(b.cfg.Level.Height))
	for at := f.from; at > max(x-farthest, b.ground[0].X); at -= stride {
		short = max(short, f.overshoot(at, max(b.ground.Highest(at-stride, at), b.standing.highest(at-stride, at))))
	}
	for _, top := range b.lookouts {
		short = max(short, f.overshoot(top.X, top.Y))
	}
	f.X += b.RoundUp(short)
	b.fences = append(b.fences, f)
	return b.RoundUp(short)
}

// keepRoofOff raises a cave's roof as if there were a place to stand here. A gate's sweep takes off from
// such places, and lets a head that grazes sloping rock slide along it to any distance.
func (b *builder) keepRoofOff(x0, x1, y int64) {
	if b.cfg.Level.Style == DoublySloped {
		b.standing.raise(x0-b.topSpeed-b.Margin, x1+b.topSpeed+b.Margin, y)
	}
}

// isRooted reports whether an island bears a gate. It then goes all the way down, or a sweep could slide under it.
func (b *builder) isRooted(top challenges.Ground) bool {
	return slices.ContainsFunc(b.fences, func(f fence) bool { return top[0].X <= f.X && f.X <= top.End().X })
}

// overlooks reports whether a place to stand would let a player skip a gate.
func (b *builder) overlooks(x, y int64) bool {
	for i := range b.fences {
		if f := &b.fences[i]; x < f.X && f.overshoot(x, y) > 0 {
			return true
		}
	}
	return false
}
