package prove

import (
	"container/heap"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/softlock"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An Exodus grows, backward from death and the goal, the set of surfaces from
// which one or the other can be reached. Here each surface is one place.
type Exodus struct {
	*Prover
	tasks agenda
	// from holds a state for each place that needs an escape, and nil for the rest.
	from []*state
	// node is each place's number among the escapes, from 1, or 0 if it has none yet.
	node    []int
	escapes []cert.Segment
	// waiting holds, for each place with no escape yet, the moves that lead to it.
	waiting map[int][]pending
}

type pending struct {
	from int
	via  *move
}

// Exodus begins the search, for the closure's stage. The prover's purpose must be witness.Escaping. route
// is the first segment of a proven route, or nil.
func (p *Prover) Exodus(closure *sweep.Closure, route *cert.Segment) *Exodus {
	p = p.at(closure.World.Stage)
	places, gone := p.atlas.places, p.goneAt(p.w.Stage)
	e := &Exodus{Prover: p, from: make([]*state, len(places)), node: make([]int, len(places)), waiting: map[int][]pending{}}
	for i, reached := range p.placesIn(closure) {
		if reached {
			e.from[i] = &state{Place: places[i], gone: gone, boosts: p.w.Stage}
			e.seekEnds(e.from[i])
		}
	}
	if route != nil && len(p.w.Required) > 0 && softlock.LeadsHome(closure.World) {
		e.goHome(route)
	}
	return e
}

func (e *Exodus) indexOf(p *Place) int { return e.atlas.surfaces[p.surface].firstPlace }

func (e *Exodus) queue(from *state, penalty int64) func(aim) {
	return func(to aim) {
		heap.Push(&e.tasks, &task{from: from, to: to, cost: penalty + distance(from.Rect, to.Rect)/2 + e.strain(&from.Place, &to)})
	}
}

// seekEnds queues the ways to be done from a place: a goal, a hazard, a fall, or one more boost.
func (e *Exodus) seekEnds(from *state) {
	ladders, reach := e.laddersNear(&from.Place), 2*e.span
	ends := e.w.Hazards.Near(from.X0-reach, from.X1+reach)
	if len(e.w.Required) == 0 {
		ends = slices.Concat(ends, e.w.Goals.Near(from.X0-reach, from.X1+reach))
	}
	for _, z := range e.w.Items.Near(from.X0-reach, from.X1+reach) {
		if z.Boost&^e.w.Stage != 0 {
			ends = append(slices.Clip(ends), z)
		}
	}
	for zones, i := e.w.Targets.Near(from.X0-reach, from.X1+reach), 0; i < len(zones); i++ {
		if z := &zones[i]; z.Boost&^e.w.Stage != 0 && z.Mover == nil {
			e.offer(&from.Place, ladders, e.aimAt(z, atTarget), e.queue(from, 0))
		}
	}
	for i := range ends {
		if _, dy := apart(from.Rect, ends[i].Rect); dy < 4*e.span {
			e.offer(&from.Place, ladders, e.aimAt(&ends[i], atEnd), e.queue(from, 0))
		}
	}
	for _, direction := range [...]int64{-1, 1} {
		end := pick(direction > 0, from.X1, from.X0)
		if _, y := e.atlas.pieceAt(&from.Place, end); e.atlas.endsIn(&from.Place, direction) != physics.Wall {
			near, distant := end+direction, end+direction*e.span/4
			below := physics.Rect{X0: min(near, distant), Y0: y - e.span/4, X1: max(near, distant), Y1: y - e.span/4}
			e.queue(from, 0)(aim{Rect: below, kind: atEnd, index: -1})
		}
	}
}

// goHome frees the surface on which a route begins, by a segment that only gets into that route's entry.
func (e *Exodus) goHome(route *cert.Segment) {
	ground := e.w.GroundIn(nil, physics.FixedRect(route.Entry.Rect))
	if len(ground) == 0 || route.Entry.VX != 0 || e.atlas.surfaceOf[ground[0].Piece] < 0 {
		return
	}
	home := e.atlas.surfaces[e.atlas.surfaceOf[ground[0].Piece]].firstPlace
	s := cert.Segment{
		Kind: cert.Move, To: []int{cert.Home}, Approach: e.atlas.written(&e.atlas.places[home]), Entry: route.Entry, Exit: route.Entry,
		Ticks: 1, Phases: []cert.Phase{{Until: cert.Ticks, At: 1}},
	}
	a, b := physics.FixedRect(s.Approach), physics.FixedRect(s.Entry.Rect)
	s.Approach = a.Union(b).Pixels()
	e.checker.Work.Reset(workPerMove)
	e.checker.Before = witness.Counters{}
	if _, _, err := drafting.Segment(e.checker, &s, nil, nil); err == nil && e.from[home] != nil {
		e.free(home, s)
	}
}

// free records a place's escape, and looks for ways onto it.
func (e *Exodus) free(place int, s cert.Segment) {
	e.node[place] = len(e.escapes) + 1
	s.From, s.Rank = e.node[place], e.node[place]
	for i, boost := range e.w.Boosts {
		if e.w.Stage>>i&1 != 0 {
			s.With = append(s.With, e.w.Level.Shapes[boost.Shape].ID)
		}
	}
	e.escapes = append(e.escapes, s)
	for _, w := range e.waiting[place] {
		if e.node[w.from] == 0 {
			w.via.segment.To = []int{e.node[place]}
			e.free(w.from, w.via.segment)
		}
	}
	to := &e.atlas.places[place]
	reach := 3*e.span + e.w.Wrap.X
	for _, i := range e.atlas.near(to.X0-reach, to.X1+reach) {
		if from := e.from[i]; from != nil && e.node[i] == 0 {
			e.offer(&from.Place, e.laddersNear(&from.Place), aim{Rect: to.Rect, kind: atPlace, index: place}, e.queue(from, e.span/4))
		}
	}
}

// Run goes on with the search until every surface has an escape or the effort is spent.
func (e *Exodus) Run(effort Effort) {
	open := func(t *task) bool { i := e.indexOf(&t.from.Place); return e.node[i] == 0 && e.from[i] != nil }
	e.pursue(&e.tasks, effort, open, func(t *task) bool {
		from := e.indexOf(&t.from.Place)
		m := e.attempt(t.from, &t.to, t.tries, func(m *move) bool {
			if m.ends {
				return true
			}
			to := e.indexOf(&m.to)
			return to != from && !slices.ContainsFunc(e.waiting[to], func(w pending) bool { return w.from == from })
		})
		switch {
		case m == nil:
		case m.ends:
			m.segment.To = []int{}
			e.free(from, m.segment)
		case e.node[e.indexOf(&m.to)] != 0:
			m.segment.To = []int{e.node[e.indexOf(&m.to)]}
			e.free(from, m.segment)
		default:
			e.waiting[e.indexOf(&m.to)] = append(e.waiting[e.indexOf(&m.to)], pending{from, m})
		}
		return true
	})
}

// Gone returns the power-ups and keys of the search's stage.
func (e *Exodus) Gone() setting.Taken { return e.goneAt(e.w.Stage) }

// Stuck returns a span of each surface that has no escape yet and has not been given up.
func (e *Exodus) Stuck() (spans []physics.Span) {
	for i, from := range e.from {
		if from != nil && e.node[i] == 0 {
			all := e.atlas.surfaces[from.surface].spans
			spans = append(spans, all[len(all)/2])
		}
	}
	return spans
}

// GiveUp stops looking for escapes from the ground of a closure that has none.
func (e *Exodus) GiveUp(trap *sweep.Closure) {
	for i, trapped := range e.placesIn(trap) {
		if trapped {
			e.from[i] = nil
		}
	}
}

// Escapes returns the escapes, each before those that it leads to.
func (e *Exodus) Escapes() []cert.Segment {
	escapes := slices.Clone(e.escapes)
	slices.Reverse(escapes)
	return escapes
}
