package smt

import (
	"fmt"
	"slices"
	"sort"

	"github.com/surefoot-pcg/surefoot/level"
)

func (d *dossier) stateHeadroom(s *segment) {
	if s.Safety.Headroom == nil {
		return
	}
	if s.wraps() {
		d.omit("%v: headroom in a level that wraps", s)
		return
	}
	b, ends := s.ablest, boxOf(s.Entry.Rect).union(boxOf(s.Exit.Rect))
	if s.Approach != (level.Rect{}) {
		ends = ends.union(boxOf(s.Approach))
	}
	// The ground behind the start and past the goal belongs to the segments there.
	if s.index == 0 {
		ends.x0 = min(ends.x0, 0)
	}
	if len(s.To) == 0 {
		ends.x1 = max(ends.x1, units(s.level.Width))
	}
	stretch := box{ends.x0, -b.height, ends.x1, units(s.level.Height) - 1}
	solids := s.near(b.filling(stretch), func(o *outline) bool { return o.Kind == level.Solid && o.still() })
	ground := s.treads(stretch, func(o *outline) bool { return o.carries() && o.still() })
	tracks := s.treads(stretch, func(o *outline) bool { return o.carries() && !o.still() })
	feet := boundsOf(ground)
	feet.x0, feet.x1 = stretch.x0, stretch.x1
	standing := and(onAny(withoutTips(ground)), not(s.overlapping(solids, feet, -leeway)), not(s.engulfed(solids, feet)))
	d.stateFlights(s, "headroom", "jump from any ground or moving platform", stretch, slices.Concat(ground, tracks), or(standing, onAny(tracks)), b.fastestLaunch(s.steepest))
	if b.bounce == 0 {
		return
	}
	// A bounce begins where the tick ends, which may be a stride past the target.
	var tops []line
	stride := b.run + s.carried.x
	for _, o := range s.near(b.filling(stretch), func(o *outline) bool { return o.Kind == level.Target }) {
		top := b.touching(o.box)
		tops = append(tops, line{point{top.x0 - stride, top.y1}, point{top.x1 + stride, top.y1}})
	}
	if len(tops) > 0 {
		d.stateFlights(s, "bounce-headroom", "bounce from a target", boundsOf(tops), tops, onAny(tops), b.bounce)
	}
}

// withoutTips shortens level treads by the leeway. Within that of a wall, the body would stand on the seam between two solids.
func withoutTips(treads []line) []line {
	shorter := slices.Clone(treads)
	for i, t := range shorter {
		if !t.sloped() {
			shorter[i].left.x, shorter[i].right.x = t.left.x+leeway+1, t.right.x-leeway-1
		}
	}
	return shorter
}

func boundsOf(all []line) box {
	bounds := nothing
	for _, l := range all {
		bounds = bounds.union(l.bounds())
	}
	return bounds
}

// onAny says that (x, y) is on one of the lines, of which none is upright.
func onAny(all []line) string {
	terms := make([]string, len(all))
	for i, l := range all {
		terms[i] = and(l.spans("x"), term("(= y %v)", l.height("x")))
	}
	return lines("or", "false", terms)
}

// stateFlights states the headroom of the flights that begin on some lines, inside a stretch.
func (d *dossier) stateFlights(s *segment, name, what string, stretch box, from []line, takeOff string, launch length) {
	b, room, height := s.ablest, units(*s.Safety.Headroom), units(s.level.Height)
	top := min(boundsOf(from).y1, stretch.y1)
	heights := b.highest(launch, top+b.height)
	if heights == nil || len(from) == 0 {
		d.omit("%v: headroom, since it has no ground or a flight lasts over %d ticks", s, longestFlight)
		return
	}
	apex := slices.Index(heights, slices.Max(heights))
	ceilings, furthest := s.ceilingsNear(stretch, heights[apex:], apex, top+b.height+room)
	sc := newScript("QF_LRA", fmt.Sprintf("%s, %v", d.subject, s), fmt.Sprintf(
		"Any %s between x = %.2f and %.2f, with every air jump, power-up and zone, keeps the head %g px under the ceilings and the level's height, to within 1/32 px.",
		what, stretch.x0.pixels(), stretch.x1.pixels(), *s.Safety.Headroom))
	sc.comment("The feet take off from (x, y).")
	sc.declare("Real", "x", "y")
	sc.assume(stretch.holds("x", "y"), takeOff)
	sc.comment("Later they are up to a distance away and have risen, and the body is still in the level. Past the apex, each tick costs height.")
	sc.declare("Real", "distance", "risen")
	sc.assume("(>= distance 0.0)", term("(<= risen %v)", heights[apex]), term("(>= (+ y risen) %v)", -b.height))
	for tick := apex; tick < furthest; tick++ {
		fall := line{point{length(tick) * b.run, heights[tick]}, point{length(tick+1) * b.run, heights[tick+1]}}
		sc.assume(term("(<= risen %v)", fall.height("distance")))
	}
	sc.comment("The point (cx, cy) is in line with the body, and on a ceiling or at the level's height. Ceilings that are well out of reach are left out.")
	sc.declare("Real", "cx", "cy")
	overhead := []string{term("(= cy %v)", height)}
	for _, side := range ceilings {
		overhead = append(overhead, and(side.spans("cx"), term("(= cy %v)", side.height("cx"))))
	}
	sc.assume(within("cx", "x", term("(+ distance %v)", b.halfWidth)), lines("or", "false", overhead))
	d.add(fmt.Sprintf("%s-%03d", name, s.index), sc.claim(term("(<= (+ y risen %v %v) (+ cy %v))", b.height, room, leeway)))
}

// ceilingsNear returns the sides of ceilings that a flight from a stretch might need, given its descent from the
// apex and the height that it needs at take-off. It also returns the tick after which it needs none of them.
func (s *segment) ceilingsNear(stretch box, descent []length, apex int, needed length) (sides []line, furthest int) {
	// Anything that is closer than this is for the solver to decide.
	const spare = 8 * pixel
	b := s.ablest
	reach := length(apex+len(descent))*b.run + b.halfWidth
	around := box{stretch.x0 - reach, -far, stretch.x1 + reach, units(s.level.Height) - 1}
	for _, o := range s.near(around, func(o *outline) bool { return o.Ceiling }) {
		for _, side := range meeting(o.sides, around) {
			past := sort.Search(len(descent)-1, func(i int) bool { return needed+descent[i]+spare < side.bounds().y0 })
			gap := max(side.left.x-stretch.x1, stretch.x0-side.right.x) - b.halfWidth
			if needed+descent[0]+spare >= side.bounds().y0 && gap <= length(apex+past)*b.run {
				sides, furthest = append(sides, side), max(furthest, apex+past)
			}
		}
	}
	return sides, furthest
}
