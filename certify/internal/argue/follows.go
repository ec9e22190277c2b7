package argue

import (
	"cmp"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

func middleOf(r physics.Rect) physics.Vec {
	return physics.Vec{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
}

func (a arguer) placeOf(shape int) physics.Vec {
	return middleOf(physics.FixedRect(a.Root.Level.Shapes[shape].Bounds()))
}

func (a arguer) start() physics.Vec { return physics.Vec{X: a.Root.Start.X, Y: a.Root.Start.Y} }

func distance(p, q physics.Vec) int64 { return physics.Abs(p.X-q.X) + physics.Abs(p.Y-q.Y) }

// detours returns ever longer lists of required things to follow, from none on. Each adds those that lie furthest off the way so far.
func (a arguer) detours() [][]int {
	lists := [][]int{nil}
	left := a.required()
	way := []physics.Vec{a.start(), middleOf(a.Root.Goals[0].Rect)}
	var chosen []int
	for len(left) > 0 && len(chosen) < mostRequired {
		furthest, at, most := 0, 0, int64(-1)
		for i, shape := range left {
			if leg, extra := cheapestLeg(way, a.placeOf(shape)); extra > most {
				furthest, at, most = i, leg, extra
			}
		}
		way = slices.Insert(way, at+1, a.placeOf(left[furthest]))
		chosen = append(chosen, left[furthest])
		left = slices.Delete(left, furthest, furthest+1)
		if len(chosen) == 1 || len(chosen) == mostRequired || len(left) == 0 {
			lists = append(lists, slices.Clone(chosen))
		}
	}
	return lists
}

// cheapestLeg returns the leg of a way that a place adds least to, and what it adds.
func cheapestLeg(way []physics.Vec, place physics.Vec) (leg int, extra int64) {
	extra = math.MaxInt64
	for i := range len(way) - 1 {
		if more := distance(way[i], place) + distance(place, way[i+1]) - distance(way[i], way[i+1]); more < extra {
			leg, extra = i, more
		}
	}
	return leg, extra
}

// healsToFollow returns the heals to follow. A heal that comes too early or too late is what a sum cannot see, so they are those at the two ends of the way.
func (a arguer) healsToFollow() (heals []int) {
	for shape := range a.Root.Level.Shapes {
		if a.Root.Level.Shapes[shape].Heals > 0 {
			heals = append(heals, shape)
		}
	}
	slices.SortStableFunc(heals, func(p, q int) int {
		return cmp.Compare(distance(a.start(), a.placeOf(p)), distance(a.start(), a.placeOf(q)))
	})
	if len(heals) > mostHeals {
		heals = slices.Delete(heals, mostHeals/2, len(heals)-mostHeals/2)
	}
	return heals
}

// mostSuspects is the most lists that are tried for an argument about order.
const mostSuspects = 6

// suspects returns lists of required things that seem to rule out a win: one after which the goal, a key or
// a power-up is out of reach, or two that are out of each other's reach. Each is judged from the ground nearest to it.
func (a arguer) suspects() (lists [][]int) {
	sweeper := sweep.In(a.Setting)
	all, err := sweeper.Sweep([]physics.Box{a.Root.Start.Box()}, nil)
	if err != nil || len(all.Ground) == 0 {
		return nil
	}
	sweeper.World = all.World
	// open holds the things from which all else is in reach, and so is from wherever one of them is.
	var open, cornered []int
	isOpen := func(cl *sweep.Closure) bool {
		return cl.MayWin() && cl.Boosts == all.Boosts || slices.ContainsFunc(open, func(shape int) bool { return cl.Touched[shape] })
	}
	after := map[int]*sweep.Closure{}
	fromSpan := map[physics.Span]*sweep.Closure{}
	// Of the things over one piece of ground, the lowest is the least likely to be snatched in passing.
	required := a.required()
	slices.SortStableFunc(required, func(p, q int) int { return cmp.Compare(a.placeOf(p).Y, a.placeOf(q).Y) })
	for _, shape := range required {
		span := groundNearest(all, a.placeOf(shape))
		if fromSpan[span] == nil {
			fromSpan[span], err = sweeper.Sweep([]physics.Box{setting.Standing(all.World, span)}, isOpen)
			if err != nil {
				break
			}
		} else if !isOpen(fromSpan[span]) {
			// Another thing on this ground stands for it.
			continue
		}
		after[shape] = fromSpan[span]
		if isOpen(after[shape]) {
			open = append(open, shape)
		} else {
			cornered = append(cornered, shape)
		}
	}
	for i, shape := range cornered {
		for _, other := range cornered[:i] {
			if !after[shape].Touched[other] && !after[other].Touched[shape] && len(lists) < mostSuspects {
				lists = append(lists, []int{other, shape})
			}
		}
	}
	for _, shape := range cornered {
		if !after[shape].Goal {
			lists = append(lists, []int{shape})
		}
	}
	if len(a.Root.Boosts) > 0 {
		lists = append(lists, nil)
	}
	for _, shape := range cornered {
		if after[shape].Goal && after[shape].Boosts != all.Boosts {
			lists = append(lists, []int{shape})
		}
	}
	return lists[:min(len(lists), mostSuspects)]
}

// groundNearest returns the ground of a closure that is nearest to a place. Ground above it counts as far.
func groundNearest(cl *sweep.Closure, place physics.Vec) physics.Span {
	awayFrom := func(span physics.Span) int64 {
		r := cl.World.On(span).Bounds()
		away := max(r.X0-place.X, place.X-r.X1, 0) + max(place.Y-r.Y1, 0)
		return away + 16*max(r.Y0-place.Y, 0)
	}
	return slices.MinFunc(cl.Ground, func(p, q physics.Span) int { return cmp.Compare(awayFrom(p), awayFrom(q)) })
}
