package prove

import (
	"container/heap"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Tour finds ways from the start to all the places, and things, that a closure leaves in reach.
type Tour struct {
	Search
	// open marks the atlas's places that the closure reaches.
	open []bool
	// takenBy holds, for each wanted shape, the first state that has taken it, or nil.
	takenBy map[int]*state
}

// Tour begins a tour. The prover's purpose must be check.Visiting.
func (p *Prover) Tour(closure *check.Closure, things bool) *Tour {
	t := &Tour{Search: Search{Prover: p, seen: map[seenKey]bool{}}, open: p.placesIn(closure), takenBy: map[int]*state{}}
	for shape, touched := range closure.Touched {
		if touched && things {
			t.takenBy[shape] = nil
		}
	}
	if start, ok := p.settle(); ok {
		t.explore(&state{Place: start})
	}
	return t
}

// placesIn marks the atlas's places that have some of a closure's ground.
func (p *Prover) placesIn(closure *check.Closure) []bool {
	marks := make([]bool, len(p.atlas.places))
	for _, span := range closure.Ground {
		if on := p.atlas.surfaceOf[span.Piece]; on >= 0 {
			for i := p.atlas.surfaces[on].firstPlace; i < p.atlas.surfaces[on].endPlace; i++ {
				marks[i] = marks[i] || p.atlas.places[i].X0 <= span.X1 && span.X0 <= p.atlas.places[i].X1
			}
		}
	}
	return marks
}

func (t *Tour) wants(shape int) bool {
	by, wanted := t.takenBy[shape]
	return wanted && by == nil
}

func (t *Tour) isOpen(to *aim) bool {
	if to.kind == atPlace {
		return t.open[to.index] && !t.seen[seenKey{0, t.atlas.places[to.index]}]
	}
	return t.wants(to.index)
}

func (t *Tour) explore(at *state) {
	t.mark(at)
	ladders := t.laddersNear(&at.Place)
	queue := func(to aim) {
		if t.isOpen(&to) {
			// Places go first: the ways to them pick up many of the things.
			cost := distance(at.Rect, to.Rect)/4 + t.strain(&at.Place, &to) + pick(to.kind == atPlace, 0, t.span/2)
			heap.Push(&t.tasks, &task{from: at, to: to, cost: cost})
		}
	}
	t.placesNear(&at.Place, ladders, queue)
	reach := t.reachOf(at.Rect) + t.w.Wrap.X
	for kind, all := range [...]physics.Zones{atTarget: t.w.Targets, atItem: t.w.Items} {
		for zones, i := all.Near(at.X0-reach, at.X1+reach), 0; i < len(zones); i++ {
			if z := &zones[i]; t.w.Home().Holds((z.X0+z.X1)/2, (z.Y0+z.Y1)/2) {
				t.offer(&at.Place, ladders, t.aimAt(z, aimKind(kind)), queue)
			}
		}
	}
}

// Run goes on with the tour until it has been everywhere or the effort is spent.
func (t *Tour) Run(effort Effort) {
	t.pursue(&t.tasks, effort, func(k *task) bool { return t.isOpen(&k.to) }, func(k *task) bool {
		// Claiming all that the pilot touched saves moves, but fails if some of it was only grazed.
		t.alsoTakes = pick(k.tries%2 == 0, t.wants, nil)
		m := t.attempt(&k.from.Place, k.from.gone, &k.to, k.tries, func(m *move) bool {
			return t.isNew(0, &m.to) || slices.ContainsFunc(m.takes, t.wants)
		})
		if m == nil {
			return true
		}
		next := &state{Place: m.to, gone: k.from.gone.With(m.takes), parent: k.from, via: m}
		for _, shape := range m.takes {
			if t.wants(shape) {
				t.takenBy[shape] = next
			}
		}
		if t.isNew(0, &m.to) {
			t.explore(next)
		}
		return true
	})
}

// Takes reports whether the tour has a way that takes a shape.
func (t *Tour) Takes(shape int) bool { return t.takenBy[shape] != nil }

// Stands returns a state of rest that the tour has a way to, on the surface of a piece.
// The number stands for that way in [Tour.Ways].
func (t *Tour) Stands(piece int32) (way int, at physics.Box, ok bool) {
	way = slices.IndexFunc(t.states, func(s *state) bool { return s.surface == t.atlas.surfaceOf[piece] })
	if way < 0 {
		return 0, at, false
	}
	x := t.w.Start.X
	if via := t.states[way].via; via != nil {
		x = physics.Fixed((via.segment.Exit.X0 + via.segment.Exit.X1) / 2)
	}
	place := &t.states[way].Place
	x = min(max(x, place.X0), place.X1)
	on, y := t.atlas.pieceAt(place, x)
	return way, (&physics.State{X: x, Y: y, Mode: t.w.Body.Standing(on, 0)}).Box(), true
}

// Ways returns the tree of segments that takes every thing found and leads to
// the given ways' ends, and the node of each of those.
func (t *Tour) Ways(ends []int) (ways []cert.Segment, nodes []int) {
	numbers := map[*state]int{}
	var number func(*state) int
	number = func(at *state) int {
		if at.via != nil && numbers[at] == 0 {
			segment := at.via.segment
			segment.From = number(at.parent)
			numbers[at] = len(ways) + 1
			segment.To = []int{numbers[at]}
			ways = append(ways, segment)
		}
		return numbers[at]
	}
	for _, end := range ends {
		nodes = append(nodes, number(t.states[end]))
	}
	for shape := range t.w.Level.Shapes {
		if at := t.takenBy[shape]; at != nil {
			number(at)
		}
	}
	return ways, nodes
}
