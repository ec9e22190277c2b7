package physics

import "math/bits"

const (
	// Pixel is the number of units in a pixel. Positions are units, and speeds are units a tick.
	Pixel = 1 << 16
	// Fine is the slope of 45 degrees. Heights along a slope are kept Fine times
	// as large as units, so that following a line never rounds.
	Fine     = 1 << fineBits
	fineBits = 20

	// Seam is the tallest step that does not stop the body. It welds edges that
	// were meant to meet, and is smaller than any step that an engine notices.
	Seam     = Pixel / 32
	fineSeam = Seam * Fine

	// far is beyond every coordinate, and small enough that no product overflows.
	far = 1 << 21 * Pixel
	// terminalSpeed caps a fall that the player leaves uncapped.
	terminalSpeed = 1024 * Pixel
)

// Abs returns the magnitude of v.
func Abs(v int64) int64 { return max(v, -v) }

func sign(v int64) int64 { return clamp(v, -1, 1) }

// clamp returns the number from low to high that is nearest to v. If the two cross, it is high.
func clamp(v, low, high int64) int64 { return min(max(v, low), high) }

// divRound divides by a positive number, rounding halves away from zero.
func divRound(a, b int64) int64 { return (a + sign(a)*(b/2)) / b }

// sqrt returns the square root of a positive number, rounded down.
func sqrt(n int64) int64 {
	root := int64(1) << ((bits.Len64(uint64(n)) + 1) / 2) //nolint:gosec // n is positive
	for root*root > n {
		root = (root + n/root) / 2
	}
	return root
}
