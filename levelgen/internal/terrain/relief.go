package terrain

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A relief is the height that the ground tries to follow: one broad shape, with noise on it.
type relief struct {
	hills, bumps curve
	phase        int64
	wavelength   int64
	// trend holds the broad shape's height at the start, the middle and the end, from -1 to 1.
	trend [3]int64
}

func (t *Terrain) newRelief() relief {
	trends := [...][3]int64{{-1, 0, 1}, {1, 0, -1}, {-1, 1, -1}, {1, -1, 1}, {0, 0, 0}, {-1, 1, 0}, {0, -1, 1}}
	return relief{
		hills: t.newCurve(), bumps: t.newCurve(), phase: t.Between(0, whole),
		wavelength: t.Span * t.Between(50, 90) / 10, trend: trends[t.Rand.IntN(len(trends))],
	}
}

func (t *Terrain) newCurve() curve { return curve{t.Rand.Uint64(), t.Config.Noise} }

// WantedHeight returns the height that the ground would like to have at x.
func (t *Terrain) WantedHeight(x int64) int64 {
	r := &t.relief
	along := min(2*x/(t.Length/whole+1), 2*whole-1)
	half := along / whole
	part := along % whole
	trend := r.trend[half]*(whole-part) + r.trend[half+1]*part
	u := x/(r.wavelength/whole+1) + r.phase
	swing := min(max((60*trend+105*r.hills.at(u)+35*r.bumps.at(u*7/3))/100, -whole), whole)
	return t.LowestGround + t.ReliefRoom()*(whole+swing)/(2*whole)
}

// ReliefRoom returns how far over the lowest ground the relief goes.
func (t *Terrain) ReliefRoom() int64 {
	// A very tall level would otherwise ask for nothing but the steepest slope.
	return min(t.HighestGround-t.LowestGround, 12*t.Rise) * physics.Fixed(t.Config.Level.Relief) / whole
}

// Lean returns 1 if the ground would like to be higher a distance past its end, and otherwise -1.
func (t *Terrain) Lean(distance int64) int64 {
	end := t.Ground.End()
	if t.WantedHeight(end.X+distance) > end.Y {
		return 1
	}
	return -1
}

// SetTrend sets the broad shape of the relief: its height, from -1 to 1, at three places.
func (t *Terrain) SetTrend(start, middle, end int64) { t.relief.trend = [3]int64{start, middle, end} }
