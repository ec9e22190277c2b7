package physics

import (
	"math"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
)

// This file puts a body's numbers into its controller's [moves.Bounds]. It is all that the sweep and the envelope know of the moves.

// Speeds is a range of vertical speeds.
type Speeds struct{ Low, High int64 }

// Unbounded names a move of the player's that nothing here bounds, and is empty if there is none.
// No claim that rests on the sweep or on an envelope may be granted while there is one.
func (b *Body) Unbounded() string { return b.moves.Bounds().Unbounded }

// UnboundedOnFoot is [Body.Unbounded] for a body that only walks and stops.
func (b *Body) UnboundedOnFoot() string { return b.moves.Bounds().UnboundedOnFoot }

// Jumps returns the speeds with which a jump may leave ground of this slope at vx. On level ground they are also those from a ladder, and in coyote time.
func (b *Body) Jumps(vx, slope int64) Speeds { return b.launches(b.moves.Bounds().Jumps, vx, slope) }

// AirJumpSpeeds returns the speeds with which an air jump may begin.
func (b *Body) AirJumpSpeeds() Speeds { return b.launches(b.moves.Bounds().AirJumps, 0, 0) }

func (b *Body) launches(keys []*moves.Key, vx, slope int64) Speeds {
	speeds := Speeds{Low: math.MaxInt64, High: math.MinInt64}
	for _, key := range keys {
		low := b.launchAt(b.number(key), vx, slope)
		high := low
		if b.GravityOnJumpTick {
			// The ablest body stands for weaker ones, and gravity may take less from their jumps.
			high = b.mostAfterPull(b.number(key) + b.inherited(vx, slope))
		}
		speeds = Speeds{min(speeds.Low, low), max(speeds.High, high)}
	}
	return speeds
}

// Launch returns the fastest of [Body.Jumps].
func (b *Body) Launch(vx, slope int64) int64 { return b.Jumps(vx, slope).High }

// MostAirAcceleration returns the most that one tick in the air adds to the speed across.
func (b *Body) MostAirAcceleration() int64 {
	most := int64(1)
	for _, key := range b.moves.Bounds().AirRates {
		most = max(most, b.number(key))
	}
	return most
}

// Cut returns the most that is left of a vertical speed once a rule has cut it short, and whether any rule takes anything away.
func (b *Body) Cut(vy int64) (left int64, cuts bool) {
	left = min(vy, 0)
	for _, key := range b.moves.Bounds().Cuts {
		if share := b.number(key); share < Pixel {
			left, cuts = max(left, scaleRise(vy, share)), true
		}
	}
	if !cuts {
		return vy, false
	}
	return left, true
}
