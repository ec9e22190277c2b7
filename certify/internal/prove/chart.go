package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A chart is the graph of the aims of one stage: which might be got to from which. No move has been tried for it.
//
// Its spots are numbered: first the ground map's places, then the moving platforms, then the goals and the things that matter.
type chart struct {
	// bounds, exits and entrances are indexed by spot.
	bounds           []physics.Rect
	exits, entrances [][]hop
	firstPlatform    int
	// things holds the spot of each thing by its shape, and goals that of each goal by its aim's rectangle.
	things map[int]int
	goals  map[physics.Rect]int
	// required holds the aim at each spot that is a required thing.
	required map[int]aim
}

// A hop is an edge of a chart, as seen from one of its ends.
type hop struct {
	// spot is the other end.
	spot int
	cost int64
}

// workPerSpot is what charting one spot counts for, in ticks flown.
const workPerSpot = 100

func (p *Prover) newChart() *chart {
	c := &chart{firstPlatform: len(p.ground.places), things: map[int]int{}, goals: map[physics.Rect]int{}, required: map[int]aim{}}
	stands := slices.Clone(p.ground.places)
	for platform := range p.w.Platforms {
		stands = append(stands, p.trackOf(platform))
	}
	for i := range stands {
		c.add(stands[i].Rect)
	}
	for goal := range each(p.w.Goals) {
		to := p.aimAt(goal, atEnd)
		c.goals[to.Rect] = c.add(to.Rect)
	}
	for z, kind := range p.things(p.w.Targets, p.w.Items) {
		if z.Required || z.Boost != 0 {
			c.things[z.Shape] = c.add(p.aimAt(z, kind).Rect)
		}
		if z.Required {
			c.required[c.things[z.Shape]] = p.aimAt(z, kind)
		}
	}
	for i := range stands {
		p.chartExits(c, i, &stands[i])
	}
	p.work += workPerSpot * len(stands)
	return c
}

func (c *chart) add(bounds physics.Rect) (spot int) {
	c.bounds = append(c.bounds, bounds)
	c.exits = append(c.exits, nil)
	c.entrances = append(c.entrances, nil)
	return len(c.bounds) - 1
}

func (p *Prover) chartExits(c *chart, spot int, from *place) {
	link := func(to aim) {
		next, ok := c.spotOf(&to)
		if !ok {
			return
		}
		cost := p.jumpLength/2 + distance(from.Rect, to.Rect) + p.difficulty(from, &to)
		c.exits[spot] = append(c.exits[spot], hop{next, cost})
		c.entrances[next] = append(c.entrances[next], hop{spot, cost})
	}
	ladders := p.laddersNear(from)
	reach := p.reachOf(from.Rect) + p.w.Wrap.X
	p.offerPlaces(from, ladders, link)
	for goal := range each(p.w.Goals.Near(from.X0-reach, from.X1+reach)) {
		p.offer(from, ladders, p.aimAt(goal, atEnd), link)
	}
	for z, kind := range p.thingsNear(from.Rect, reach) {
		if z.Required || z.Boost != 0 {
			p.offer(from, ladders, p.aimAt(z, kind), link)
		}
	}
}

// spotOf returns the spot that an aim is at, if it has one.
func (c *chart) spotOf(to *aim) (spot int, ok bool) {
	switch to.kind {
	case atPlace:
		return to.index, true
	case atPlatform:
		return c.firstPlatform + to.index, true
	case atEnd:
		spot, ok = c.goals[to.unshifted()]
	default:
		spot, ok = c.things[to.index]
	}
	return spot, ok
}

// spotUnder returns the spot on which a state rests, if it has one.
func (c *chart) spotUnder(at *state, ground *groundMap) (spot int, ok bool) {
	if at.rides() {
		return c.firstPlatform + at.via.platform(), true
	}
	least := farAway
	for i, p := range ground.placesIn(&at.place) {
		if gap := gapAcross(p.Rect, at.footing); gap < least {
			spot, least = i, gap
		}
	}
	return spot, least < farAway
}

// reachedFrom marks the spots that hops lead to from one.
func (c *chart) reachedFrom(first int) []bool {
	reached := make([]bool, len(c.bounds))
	reached[first] = true
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		for _, h := range c.exits[queue[0]] {
			if !reached[h.spot] {
				reached[h.spot] = true
				queue = append(queue, h.spot)
			}
		}
	}
	return reached
}

// leadsToWin reports whether hops lead from a spot to a goal, and to each required thing.
func (c *chart) leadsToWin(first int) bool {
	reached := c.reachedFrom(first)
	for spot := range c.required {
		if !reached[spot] {
			return false
		}
	}
	for _, spot := range c.goals {
		if reached[spot] {
			return true
		}
	}
	return false
}

// eras numbers the spots so that those which lead to each other share a number, and no hop leads to a lower one.
// To go on to a higher number is to pass a point of no return.
func (c *chart) eras() []int {
	// This is Kosaraju's algorithm for strongly connected components.
	var finished []int
	seen := make([]bool, len(c.bounds))
	var visit func(spot int)
	visit = func(spot int) {
		if seen[spot] {
			return
		}
		seen[spot] = true
		for _, h := range c.exits[spot] {
			visit(h.spot)
		}
		finished = append(finished, spot)
	}
	for spot := range c.bounds {
		visit(spot)
	}

	eras := make([]int, len(c.bounds))
	var gather func(spot, era int)
	gather = func(spot, era int) {
		if eras[spot] != 0 {
			return
		}
		eras[spot] = era
		for _, h := range c.entrances[spot] {
			gather(h.spot, era)
		}
	}
	for i, spot := range slices.Backward(finished) {
		gather(spot, len(finished)-i)
	}
	return eras
}
