package diagnosis

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// ChallengeAt names the challenge of a route that a move from one point to another is part of, as in: challenge 3 (pit).
// It returns nothing if that part of the route has no name, or is no challenge.
func ChallengeAt(route []cert.Segment, from, to physics.Vec) string {
	middle := physics.Vec{X: (from.X + to.X) / 2, Y: from.Y}
	name := ""
	least := int64(math.MaxInt64)
	number := 0
	for i := range route {
		s := &route[i]
		stretch := stretchOf(route, i)
		if s.Kind != cert.Move {
			number++
		}
		// Stretches overlap where one segment ends and the next begins, and there the earlier has done its work.
		off := physics.Abs(middle.X-(stretch.X0+stretch.X1)/2) + physics.Abs(middle.Y-(stretch.Y0+stretch.Y1)/2)
		around := stretch.Grown(stretch.X1 - stretch.X0)
		isAlong := stretch.X0 <= middle.X && middle.X <= stretch.X1 && around.Holds(middle.X, middle.Y)
		if !isAlong || off >= least {
			continue
		}
		least = off
		name = ""
		if s.Kind != cert.Move && s.Name != "" {
			name = fmt.Sprintf("challenge %d (%s)", number, s.Name)
		}
	}
	return name
}
