package prove

import (
	"container/heap"
	"math/bits"
)

// An Effort says how hard to search.
type Effort struct {
	// Tries is how often each aim may be tried, and Work the budget in ticks.
	Tries, Work int
	// WastePerAim, unless it is 0, limits the work that the tries at one aim may waste.
	WastePerAim int
	// Patience, unless it is 0, is the most work that a route's search may do without getting any further.
	Patience int
	// TrustsChart lets a route's search stop as soon as its guide sees no way to win, though there may be one.
	TrustsChart bool
	// Watch, if not nil, is told each time that one more hundredth of the budget has been used.
	Watch func(percent int)
}

// RanOut reports whether the last search stopped for want of budget, and not of things to try.
func (c *shared) RanOut() bool { return c.ranOut }

// isSpent reports whether a search must stop.
func (c *shared) isSpent(effort Effort) bool {
	hasStalled := effort.Patience > 0 && c.work-c.workAtProgress >= effort.Patience
	return c.work >= effort.Work || hasStalled || effort.TrustsChart && c.seesNoWay || c.ctx.Err() != nil
}

// noteProgress gives a search all its patience back.
func (c *shared) noteProgress() { c.workAtProgress = c.work }

// noteNewGround gives back the patience that a few easy moves take, so that a long way round does not use it up.
func (c *shared) noteNewGround() {
	const refund = 8000
	c.workAtProgress = min(c.workAtProgress+refund, c.work)
}

// dearestTry is the most patience that one try can use up.
const dearestTry = 4000

// earlyTries is how many tries at an aim it takes for the easy ways to have all been drawn.
const earlyTries = 24

// A task is an aim from one state, and how often it has been tried.
type task struct {
	from  *state
	to    aim
	tries int
	// cost says how late to try it at first, and delay how much later its failures have made that.
	cost, delay int64
	// wasted is the work of its tries. One that came close counts for less.
	wasted int
	// done says that a try has found a move, if the search keeps track of that.
	done     bool
	guidance guidance
}

// An agenda holds the tasks of a search.
type agenda struct {
	cheapestFirst[*task]
	// forgiven is how much of each costPerLack in a task's cost does not count.
	forgiven int64
}

func (a *agenda) add(t *task) {
	lacks := (t.cost + costPerLack/2) / costPerLack
	a.put(t, t.cost+t.delay-lacks*a.forgiven)
}

// forgive changes how much of the cost of each lack does not count.
func (a *agenda) forgive(amount int64) {
	if amount == a.forgiven {
		return
	}
	queued := a.cheapestFirst
	*a = agenda{forgiven: amount}
	for _, entry := range queued {
		a.add(entry.item)
	}
}

// workThrough takes tasks from the agenda and hands them to try, until that says that the
// search is over or the effort is spent. Tasks that are still open stay for a greater effort.
func (p *Prover) workThrough(tasks *agenda, effort Effort, isOpen func(*task) bool, try func(*task) (over bool)) {
	var spent []*task
	over := false
	for !over && tasks.Len() > 0 && !p.isSpent(effort) {
		t := tasks.take()
		if !isOpen(t) {
			continue
		}
		if t.tries >= effort.Tries || effort.WastePerAim > 0 && t.wasted >= effort.WastePerAim {
			spent = append(spent, t)
			continue
		}
		over = p.tryAndNote(t, effort, try)
		tasks.add(t)
	}
	p.ranOut = tasks.Len() > 0 && p.isSpent(effort)
	for _, t := range spent {
		tasks.add(t)
	}
}

// tryAndNote makes one try at a task, and notes what that has cost.
func (p *Prover) tryAndNote(t *task, effort Effort, try func(*task) (over bool)) (over bool) {
	before := p.work
	p.cameClose = false
	over = try(t)
	t.tries++
	// A move that is dear to check needs as many tries as any other.
	p.workAtProgress += max(p.work-before-dearestTry, 0)
	if p.cameClose {
		t.wasted += (p.work - before) / 4
	} else {
		t.wasted += p.work - before
	}
	t.delay = p.delayFor(t.wasted)
	if effort.Watch != nil && 100*p.work/effort.Work > 100*before/effort.Work {
		effort.Watch(min(100*p.work/effort.Work, 100))
	}
	return over
}

// delayFor says how much later to come back to a task on which some work has been wasted. Each doubling of that costs
// the same, so of two aims the one that is further from the goal gets a fixed share of the other's work.
func (p *Prover) delayFor(wasted int) int64 {
	// A doubling is counted in steps, and the first takes about as much work as one try of the general search.
	const steps, firstDoubling = 16, 400
	units := uint(steps + steps*wasted/firstDoubling)
	doublings := bits.Len(units) - bits.Len(steps)
	toNext := int(units>>doublings) - steps
	perDoubling := p.jumpLength * 3 / 4
	return perDoubling * int64(doublings*steps+toNext) / steps
}

// A cheapestFirst is a priority queue. Its exported methods are for package heap.
type cheapestFirst[T any] []priced[T]

type priced[T any] struct {
	item T
	cost int64
}

// put does what heap.Push would, without the allocation that passing it the entry costs.
func (q *cheapestFirst[T]) put(item T, cost int64) {
	*q = append(*q, priced[T]{item, cost})
	heap.Fix(q, len(*q)-1)
}

func (q *cheapestFirst[T]) take() T { return heap.Pop(q).(T) }

func (q *cheapestFirst[T]) Len() int           { return len(*q) }
func (q *cheapestFirst[T]) Less(i, j int) bool { return (*q)[i].cost < (*q)[j].cost }
func (q *cheapestFirst[T]) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *cheapestFirst[T]) Push(entry any)     { *q = append(*q, entry.(priced[T])) }

func (q *cheapestFirst[T]) Pop() any {
	last := len(*q) - 1
	item := (*q)[last].item
	*q = (*q)[:last]
	return item
}
