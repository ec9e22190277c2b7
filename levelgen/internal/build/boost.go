package build

import (
	"sort"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Boost is a way to make the player abler.
type Boost string

// The boosts, as a plan names them.
const (
	BoostJump    Boost = "jump"
	BoostSpeed   Boost = "speed"
	BoostGravity Boost = "gravity"
	BoostAirJump Boost = "air-jump"
)

const (
	// MostAirJumps is the most that power-ups may leave a player with.
	MostAirJumps = 8
	// LargestGain is the most px/s that one effect may add.
	LargestGain = 5000
)

// Effect returns so many steps of the boost: px/s, air jumps, or hundredths of gravity.
func (b Boost) Effect(steps int) level.Effect {
	switch b {
	case BoostSpeed:
		return level.Effect{RunSpeed: float64(steps)}
	case BoostAirJump:
		return level.Effect{AirJumps: steps}
	case BoostGravity:
		return level.Effect{GravityScale: float64(100-steps) / 100}
	}
	return level.Effect{JumpSpeed: float64(steps)}
}

// Most returns the largest boost that is ever worked out: one that doubles the jump's speed or the run's, quarters gravity, or adds two air jumps.
func (b Boost) Most(p *level.Player) int {
	switch b {
	case BoostSpeed:
		return int(min(p.RunSpeed, LargestGain))
	case BoostAirJump:
		return 2
	case BoostGravity:
		return 75
	}
	return int(min(p.JumpSpeed, LargestGain))
}

// LeastSteps returns the least number of steps up to most that works, or false. It walks up in strides
// before it halves, since too large a boost can fail where a smaller one works.
func LeastSteps(most int, works func(steps int) bool) (int, bool) {
	if works(0) {
		return 0, true
	}
	stride := most/16 + 1
	for from := 0; from < most; from += stride {
		to := min(from+stride, most)
		if works(to) {
			return from + 1 + sort.Search(to-from-1, func(n int) bool { return works(from + 1 + n) }), true
		}
	}
	return 0, false
}
