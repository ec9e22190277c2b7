// Package dice draws the random numbers of a level, in integers, so that a seed gives the same on every machine.
package dice

import (
	"math/rand/v2"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Whole is 1 in fractions such as a chance or a difficulty. It is what [physics.Fixed] makes of 1.
const Whole = physics.Pixel

// Dice draws the random numbers of one level. Copies draw from the same stream.
type Dice struct{ Rand *rand.Rand }

// New returns the dice for a seed. Each stream of a seed is independent of the others.
func New(seed, stream uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, stream))} }

// Between returns a number from low to high, both included.
func (d Dice) Between(low, high int64) int64 { return low + d.Rand.Int64N(high-low+1) }

// Chance returns true with a probability, which is a fraction of [Whole].
func (d Dice) Chance(fraction int64) bool { return d.Rand.Int64N(Whole) < fraction }

// Toss returns true half of the time.
func (d Dice) Toss() bool { return d.Chance(Whole / 2) }
