package terrain

import (
	"math"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A curve is one strand of smooth noise. Its argument and its value, which is
// from -1 to 1, are multiples of whole.
type curve struct {
	seed   uint64
	source settings.Noise
}

func (c curve) at(x int64) int64 {
	if c.source != nil {
		// Each strand is its own row of the source, far from the others.
		v := c.source.Eval2(physics.Pixels(x), float64(c.seed>>44))
		if math.IsNaN(v) {
			return 0
		}
		return physics.Fixed(min(max(v, -1), 1))
	}
	// Gradient noise: each whole number has a slope of its own, and a smooth step blends neighbours.
	cell, t := x>>16, x&(whole-1)
	left := c.gradient(cell) * t / whole
	right := c.gradient(cell+1) * (t - whole) / whole
	blend := t * t / whole * (3*whole - 2*t) / whole
	return 2 * (left + (right-left)*blend/whole)
}

// gradient is a slope from a half to one, up or down. Gentler ones would leave long dull stretches.
func (c curve) gradient(cell int64) int64 {
	// The finaliser of SplitMix64.
	h := c.seed + uint64(cell)*0x9E3779B97F4A7C15 //nolint:gosec // a hash
	h = (h ^ h>>30) * 0xBF58476D1CE4E5B9
	h = (h ^ h>>27) * 0x94D049BB133111EB
	return (int64(h>>49) + whole/2) * (int64(h>>48&1)*2 - 1) //nolint:gosec // 15 bits and 1 bit
}
