package diagnosis

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// ChallengeAt names the challenge of a route that a move from one point to another is part of, as in: challenge 3 (pit).
// It returns nothing if that part of the route has no name, or is no challenge.
func ChallengeAt(route []cert.Segment, from, to physics.Vec) string {
	index := segmentAt(route, from, to)
	if index == None || !isChallenge(&route[index]) {
		return ""
	}
	number := 0
	for i := range index + 1 {
		if route[i].Kind != cert.Move {
			number++
		}
	}
	return fmt.Sprintf("challenge %d (%s)", number, route[index].Name)
}

func isChallenge(s *cert.Segment) bool { return s.Kind != cert.Move && s.Name != "" }

// segmentAt returns the index of the segment that a move is most in the middle of, or None.
func segmentAt(route []cert.Segment, from, to physics.Vec) int {
	move := physics.Vec{X: (from.X + to.X) / 2, Y: from.Y}
	index := None
	least := int64(math.MaxInt64)
	for i := range route {
		stretch := physics.FixedRect(route[i].Entry.Rect).Union(physics.FixedRect(route[i].Exit.Rect))
		// A flight goes about as far up as across.
		width := stretch.X1 - stretch.X0
		isAlong := widened(stretch.Grown(width), -width).Holds(move.X, move.Y)
		if off := distance(move, middleOf(stretch)); isAlong && off < least {
			index = i
			least = off
		}
	}
	return index
}

// NameAfter gives the name of each challenge of an earlier route to the jump of a route that takes the same thing or,
// if it took none, to the first that goes over it in the same direction.
func NameAfter(route, earlier []cert.Segment) {
	for i := range earlier {
		old := &earlier[i]
		if !isChallenge(old) {
			continue
		}
		passes := func(s cert.Segment) bool { return s.Kind != cert.Move && s.Name == "" && doesTheSame(&s, old) }
		if j := slices.IndexFunc(route, passes); j >= 0 {
			route[j].Name = old.Name
		}
	}
}

func doesTheSame(s, old *cert.Segment) bool {
	if len(old.Takes) > 0 {
		return slices.Contains(s.Takes, old.Takes[0])
	}
	from, to := FlightOf(s)
	oldFrom, oldTo := FlightOf(old)
	summit := middleOf(between(oldFrom, oldTo))
	reach := physics.Abs(oldTo.X - oldFrom.X)
	passed := widened(between(from, to).Grown(reach/2), -reach/2)
	return heading(from, to) == heading(oldFrom, oldTo) && passed.Holds(summit.X, summit.Y)
}

// FlightOf returns about where a segment leaves the ground, and where it ends.
func FlightOf(s *cert.Segment) (from, to physics.Vec) {
	from = middleOf(entryOf(s))
	if len(s.Phases) > 1 && (s.Phases[0].Until == cert.XAtLeast || s.Phases[0].Until == cert.XAtMost) {
		from.X = physics.Fixed(s.Phases[0].At)
	}
	return from, middleOf(exitOf(s))
}

func middleOf(r physics.Rect) physics.Vec {
	return physics.Vec{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
}
