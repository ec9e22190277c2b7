package levelgen

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A relief is the height that the ground tries to follow: one broad shape, with noise on it.
type relief struct {
	hills, bumps curve
	phase        int64
	wavelength   int64
	// trend holds the broad shape's height at the start, the middle and the end, from -1 to 1.
	trend [3]int64
}

func (b *builder) newRelief() relief {
	trends := [...][3]int64{{-1, 0, 1}, {1, 0, -1}, {-1, 1, -1}, {1, -1, 1}, {0, 0, 0}, {-1, 1, 0}, {0, -1, 1}}
	return relief{
		hills: b.newCurve(), bumps: b.newCurve(), phase: b.between(0, whole),
		wavelength: b.Span * b.between(50, 90) / 10, trend: trends[b.random.IntN(len(trends))],
	}
}

func (b *builder) newCurve() curve { return curve{b.random.Uint64(), b.cfg.Noise} }

// wanted returns the height that the ground would like to have at x.
func (b *builder) wanted(x int64) int64 {
	r := &b.relief
	along := min(2*x/(b.length/whole+1), 2*whole-1)
	half, t := along/whole, along%whole
	trend := r.trend[half]*(whole-t) + r.trend[half+1]*t
	u := x/(r.wavelength/whole+1) + r.phase
	swing := min(max((60*trend+105*r.hills.at(u)+35*r.bumps.at(u*7/3))/100, -whole), whole)
	// A very tall level would otherwise ask for nothing but the steepest slope.
	room := min(b.high-b.low, 12*b.Rise) * physics.Fixed(b.cfg.Level.Relief) / whole
	return b.low + room*(whole+swing)/(2*whole)
}

// steer returns the slope, within limits, that leads from a point toward the wanted height a length further on.
func (b *builder) steer(from physics.Vec, length, down, up int64) int64 {
	slope := (b.wanted(from.X+length) - from.Y) * physics.Fine / length
	return b.allowed(from, length, slope, down, up)
}

// allowed rounds a slope to a notch and keeps it, and the height that it leads to, within limits.
func (b *builder) allowed(from physics.Vec, length, slope, down, up int64) int64 {
	down = min(down, (from.Y-b.low)*physics.Fine/length)
	up = min(up, (b.high-from.Y)*physics.Fine/length)
	slope = min(max(slope, -max(down, 0)), max(up, 0)) / notch * notch
	// A slope that can hardly be seen looks like a mistake.
	if physics.Abs(slope) < min(2*notch, b.steepest) {
		return 0
	}
	return slope
}

// A lie is how the ground around a challenge is shaped.
type lie uint8

const (
	natural lie = iota // follows the relief
	even               // flat
	incline            // a marked slope, whichever way the relief leans
	hollow             // down, then up
	ridge              // up, then down
)

// slopesFor returns the slopes of a challenge's take-off, flight and landing.
func (b *builder) slopesFor(shape lie) (slopes [3]int64) {
	if shape == even || b.cfg.Level.Relief == 0 {
		return slopes
	}
	from, length := b.ground.End(), b.Span*8/5
	descent := min(b.steepest, b.climb*5/4)
	marked := max(b.climb*b.between(55, 100)/100, min(2*notch, b.climb))
	slope := b.steer(from, length, descent, b.climb)
	if shape == incline && physics.Abs(slope) < marked {
		if slope < 0 || slope == 0 && 2*from.Y > b.low+b.high {
			marked = -marked
		}
		if slope = b.allowed(from, length, marked, descent, b.climb); slope == 0 {
			slope = b.allowed(from, length, -marked, descent, b.climb)
		}
	}
	if shape == hollow || shape == ridge {
		if shape == hollow {
			marked = -marked
		}
		if first := b.allowed(from, length/2, marked, descent, b.climb); first != 0 {
			return [3]int64{first, 0, -min(max(first, -b.climb), b.climb) / notch * notch}
		}
	}
	// The landing eases toward what comes next, so that the ground curves.
	ahead := physics.Vec{X: from.X + length*2/3, Y: from.Y + length*2/3*slope/physics.Fine}
	landing := b.allowed(ahead, length/2, (slope+b.steer(ahead, length, descent, b.climb))/2, descent, b.climb)
	return [3]int64{slope, slope, landing}
}

// stepFor returns how much higher the far side of a gap should be, leaning the given way if it can.
func (b *builder) stepFor(lean int64) int64 {
	if b.cfg.Level.Relief == 0 {
		return 0
	}
	from := b.ground.End()
	step := b.wanted(from.X+2*b.Span) - from.Y
	if lean != 0 {
		step = lean * b.Share(b.between(35, 60))
	}
	step = min(max(step, -b.Share(75), b.low-from.Y), b.Share(55), b.high-from.Y)
	if physics.Abs(step) < b.Share(14) {
		return 0
	}
	return step / b.Grid * b.Grid
}

// roll lays easy ground up to x, in short pieces that bend gently.
func (b *builder) roll(x int64) {
	slope := b.ground.Slope(b.ground.End().X)
	for from := b.ground.End(); from.X < x; from = b.ground.End() {
		length := b.RoundUp(max(b.Span*b.between(22, 36)/100, 2*b.Body.HalfWidth))
		if x-from.X < length*3/2 {
			length = x - from.X
		}
		wish := b.steer(from, b.Span, b.steepest, b.steepest)
		slope = b.allowed(from, length, min(max(wish, slope-5*notch), slope+5*notch), b.steepest, b.steepest)
		b.ground = b.ground.To(from.X+length, slope)
	}
}

// terrace lays flat ground up to x, with a step down in it if the relief asks for one and there is room.
func (b *builder) terrace(x int64) {
	from := b.ground.End()
	drop := b.RoundDown(min(from.Y-b.wanted(x), b.Share(60)))
	edge := b.RoundUp(from.X + b.Span/8)
	if drop >= b.Share(20) && edge+b.DropLength(drop)+b.Overrun()+b.Body.HalfWidth <= x {
		b.ground = b.ground.To(edge, 0).Cliff(from.Y - drop)
		b.flown(edge, edge+b.DropLength(drop), from.Y)
	}
	b.ground = b.ground.To(x, 0)
}

// longestStretch keeps a shape well under the limit on its points.
const longestStretch = 4096

// stretches yields the runs of ground between bottomless pits, cutting any that is very long.
func stretches(g challenges.Ground, yield func(challenges.Ground)) {
	first := 0
	for i := 0; i <= len(g); i++ {
		if i == len(g) || g[i].Y == challenges.Void {
			if i > first {
				yield(g[first:i])
			}
			first = i + 1
		} else if i-first >= longestStretch && g[i-1].X < g[i].X && i+1 < len(g) && g[i].X < g[i+1].X {
			yield(g[first : i+1])
			first = i
		}
	}
}
