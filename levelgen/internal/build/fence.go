package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A fence is the top corner of a gate, which no flight may get to from the level before it.
type fence struct {
	physics.Vec
	// reach is that of a player who lacks what the gate needs, and from is where the gate's own level ground begins.
	reach challenges.Reach
	from  int64
}

func (b *Builder) newFence() fence {
	return fence{reach: b.FarthestReach(b.Steepest, physics.Fixed(b.Config.Level.Height)), from: b.Ground.End().X}
}

// overshoot returns how far past the fence a flight from a place might get.
func (f *fence) overshoot(x, y int64) int64 { return x + f.reach.Gap(f.Y-y) - f.X }

// raiseFence puts a fence at a corner. It returns how much further on that has to be, which the fence then is.
func (b *Builder) raiseFence(f fence, x, y int64) (short int64) {
	f.Vec = physics.Vec{X: x, Y: y}
	stride := b.RoundUp(b.Span / 12)
	farthest := f.reach.Gap(-physics.Fixed(b.Config.Level.Height))
	for at := f.from; at > max(x-farthest, b.Ground[0].X); at -= stride {
		short = max(short, f.overshoot(at, max(b.Ground.Highest(at-stride, at), b.Standing.Highest(at-stride, at))))
	}
	for _, top := range b.lookouts {
		short = max(short, f.overshoot(top.X, top.Y))
	}
	f.X += b.CellUp(short)
	b.fences = append(b.fences, f)
	return b.CellUp(short)
}

// keepRoofOff raises a cave's roof as if there were a place to stand here. A gate's sweep takes off from
// such places, and lets a head that grazes sloping rock slide along it to any distance.
func (b *Builder) keepRoofOff(x0, x1, y int64) {
	if b.Config.Level.Style == settings.DoublySloped {
		b.Standing.Raise(x0-b.TopSpeed-b.Margin, x1+b.TopSpeed+b.Margin, y)
	}
}

// isRooted reports whether an island bears a gate. It then goes all the way down, or a sweep could slide under it.
func (b *Builder) isRooted(top challenges.Ground) bool {
	return slices.ContainsFunc(b.fences, func(f fence) bool { return top[0].X <= f.X && f.X <= top.End().X })
}

// overlooks reports whether a place to stand would let a player skip a gate.
func (b *Builder) overlooks(x, y int64) bool {
	for i := range b.fences {
		f := &b.fences[i]
		if x < f.X && f.overshoot(x, y) > 0 {
			return true
		}
	}
	return false
}
