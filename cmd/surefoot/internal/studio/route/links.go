package route

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// While a route is being mended its links are relative, so that it can be cut and joined:
// each To says how many places further down the list a segment is.

// relative returns a copy of a route with relative links.
func relative(route []cert.Segment) []cert.Segment {
	indexOf := map[int]int{}
	for i := range route {
		indexOf[route[i].From] = i
	}
	segments := slices.Clone(route)
	for i := range segments {
		segments[i].To = nil
		for _, node := range route[i].To {
			segments[i].To = append(segments[i].To, indexOf[node]-i)
		}
	}
	return segments
}

// linked is the inverse of relative. A link past the end of the list is left out.
func linked(segments []cert.Segment) []cert.Segment {
	route := slices.Clone(segments)
	for i := range route {
		route[i].From = i
		route[i].Rank = len(route) - i
		route[i].To = []int{}
		for _, further := range segments[i].To {
			if i+further < len(route) {
				route[i].To = append(route[i].To, i+further)
			}
		}
	}
	return route
}

// chained says of each segment whether it begins just where the one before it ends, and nowhere else.
func chained(segments []cert.Segment) []bool {
	isChained := make([]bool, len(segments))
	for i := 1; i < len(segments); i++ {
		isChained[i] = segments[i].Approach == (level.Rect{}) && slices.Equal(segments[i-1].To, []int{1})
	}
	for i := range segments {
		for _, further := range segments[i].To {
			if further > 1 && i+further < len(segments) {
				isChained[i+further] = false
			}
		}
	}
	return isChained
}
