package prove

import (
	"container/heap"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// within reports whether a flight from somewhere in one rectangle might get to the other.
func (p *Prover) within(from, to physics.Rect) bool {
	dx, _ := apart(from, to)
	return p.envelopeFor(from, to).At(dx-p.margin) >= to.Y0-from.Y1
}

// reachOf returns how far to the side of a rectangle any flight from it can get.
func (p *Prover) reachOf(from physics.Rect) int64 {
	ticks := len(p.lifted.Heights) - 1
	for ticks > p.lifted.Apex && from.Y1+p.lifted.Heights[ticks-1] < p.w.Alive.Y0 {
		ticks--
	}
	return int64(ticks+1)*p.fastest + p.w.Body.HalfWidth
}

// offer yields an aim for each way that it might be in reach: straight, across an edge that wraps, and by each ladder.
func (p *Prover) offer(from *Place, ladders []*physics.Zone, to aim, yield func(aim)) {
	for _, shift := range []int64{0, -p.w.Wrap.X, p.w.Wrap.X}[:pick(p.w.Wrap.X == 0, 1, 3)] {
		moved := to
		moved.X0, moved.X1, moved.shift = to.X0+shift, to.X1+shift, shift
		if p.within(from.Rect, moved.Rect) || p.atlas.dynamic && to.kind == atPlace && p.atlas.adjoins(from, to.index) {
			yield(moved)
		}
	}
	for _, ladder := range ladders {
		if dx, _ := apart(ladder.Rect, to.Rect); to.moving == nil && from.surface >= 0 && dx < 2*p.span && p.within(ladder.Rect, to.Rect) {
			to.ladder = ladder
			yield(to)
		}
	}
}

// laddersNear returns the ladders that a flight from a place might catch.
func (p *Prover) laddersNear(from *Place) (ladders []*physics.Zone) {
	for zones, i := p.w.Ladders.Near(from.X0-p.span, from.X1+p.span), 0; i < len(zones); i++ {
		grip := p.w.Body.Gripping(zones[i].Rect, physics.Down)
		if _, dy := apart(from.Rect, grip); dy < 3*p.best.Rise()+px && p.within(from.Rect, grip) {
			ladders = append(ladders, &zones[i])
		}
	}
	return ladders
}

// placesNear offers the atlas's places and the moving platforms around a place, other than its own.
func (p *Prover) placesNear(from *Place, ladders []*physics.Zone, yield func(aim)) {
	reach := p.reachOf(from.Rect) + pick(len(ladders) > 0, 2*p.span, 0) + p.w.Wrap.X
	for _, i := range p.atlas.near(from.X0-reach, from.X1+reach) {
		if to := &p.atlas.places[i]; to.surface != from.surface || to.X1 < from.X0 || to.X0 > from.X1 {
			p.offer(from, ladders, aim{Rect: to.Rect, kind: atPlace, index: i}, yield)
		}
	}
	if p.atlas.dynamic && from.surface >= 0 {
		// A walk can go further than any flight.
		for i := p.atlas.surfaces[from.surface].firstPlace; i < p.atlas.surfaces[from.surface].endPlace; i++ {
			if dx, _ := apart(from.Rect, p.atlas.places[i].Rect); dx > reach && p.atlas.adjoins(from, i) {
				yield(aim{Rect: p.atlas.places[i].Rect, kind: atPlace, index: i})
			}
		}
	}
	for i, end := p.w.Platforms.Span(from.X0-reach, from.X1+reach); i < end; i++ {
		if from.surface != -1-i {
			p.offer(from, nil, p.aimAboard(i), yield)
		}
	}
}

// aimAboard returns the aim at one of the world's moving platforms.
func (p *Prover) aimAboard(platform int) aim {
	z := &p.w.Platforms[platform]
	tops := p.body.Touching(z.Rect)
	tops.Y0, tops.Y1 = z.Sill(), z.Y1
	return aim{Rect: tops, kind: atPlatform, index: platform, moving: z}
}

// aimAt returns the aim that takes a target or an item, or touches a goal or a hazard.
func (p *Prover) aimAt(z *physics.Zone, kind aimKind) aim {
	to := aim{Rect: p.w.Body.Touching(z.Rect).Grown(-p.margin), kind: kind, index: z.Shape}
	if kind == atTarget {
		to.Y0, to.Y1, to.moving = z.Sill(), z.Y1, pick(z.Mover != nil, z, nil)
	}
	if kind == atEnd {
		to.index = -1
	}
	return to
}

// strain says how near an aim is to the limit of the jump, as a distance to add to its cost.
func (p *Prover) strain(from *Place, to *aim) int64 {
	if to.ladder != nil || p.atlas.dynamic && to.kind == atPlace && p.atlas.adjoins(from, to.index) {
		dx, _ := apart(from.Rect, to.Rect)
		return p.span/4 + pick(to.ladder == nil, dx, 0)
	}
	dx, dy := apart(from.Rect, to.Rect)
	best := p.envelopeFor(from.Rect, to.Rect)
	strain := max(dy-best.Rise(), 0) / 2
	// A short run-up, and a take-off that is early by the slack, both shorten the jump.
	b := &p.w.Body
	lost := max(p.runUp-(from.X1-from.X0), 0)/2 + (p.slack+1)*b.Run
	if rise := to.Y0 - from.Y1; best.At(dx+lost) < rise {
		strain += 3 * p.span
	} else if best.At(dx+dx/4+lost) < rise {
		strain += p.span / 2
	}
	// Ground that is narrower than the slack's run is hard to stop on, and to leave.
	if to.kind == atPlace && to.X1-to.X0 < (p.slack+1)*b.Run+2*p.margin {
		strain += p.span
	}
	return strain + dx/4
}

// A task is an aim from one state, and how often it has been tried.
type task struct {
	from  *state
	to    aim
	tries int
	cost  int64
}

// An agenda is a heap of tasks, the cheapest first.
type agenda []*task

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].cost < a[j].cost }
func (a agenda) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(t any)        { *a = append(*a, t.(*task)) } //nolint:forcetypeassert // only tasks are pushed

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

// An Effort says how hard to search.
type Effort struct {
	// Tries is how often each aim may be tried, and Work the budget in ticks.
	Tries, Work int
}

// pursue takes tasks from the agenda and hands them to try, until that returns
// false or the effort is spent. Tasks that are still open stay for a greater effort.
func (p *Prover) pursue(tasks *agenda, effort Effort, open func(*task) bool, try func(*task) bool) {
	var spent []*task
	for going := true; going && tasks.Len() > 0 && p.work < effort.Work && p.ctx.Err() == nil; {
		t := heap.Pop(tasks).(*task) //nolint:forcetypeassert // only tasks are pushed
		switch {
		case !open(t):
		case t.tries >= effort.Tries:
			spent = append(spent, t)
		default:
			going = try(t)
			// Once the easy ways have all been tried, it is better to keep at what is nearest the goal.
			t.tries, t.cost = t.tries+1, t.cost+p.span/pick[int64](t.tries < 24, 4, 32)
			heap.Push(tasks, t)
		}
	}
	for _, t := range spent {
		heap.Push(tasks, t)
	}
}
