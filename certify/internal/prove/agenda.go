package prove

import (
	"container/heap"
)

// An Effort says how hard to search.
type Effort struct {
	// Tries is how often each aim may be tried, and Work the budget in ticks.
	Tries, Work int
	// Watch, if not nil, is told each time that one more hundredth of the budget has been used.
	Watch func(percent int)
}

// RanOut reports whether the last search stopped for want of budget, and not of things to try.
func (c *shared) RanOut() bool { return c.ranOut }

// earlyTries is how many tries at an aim it takes for the easy ways to have all been drawn.
const earlyTries = 24

// A task is an aim from one state, and how often it has been tried.
type task struct {
	from     *state
	to       aim
	tries    int
	cost     int64
	guidance guidance
}

// An agenda holds the tasks of a search.
type agenda struct{ cheapestFirst[*task] }

func (a *agenda) add(t *task) { a.put(t, t.cost) }

// workThrough takes tasks from the agenda and hands them to try, until that says that the
// search is over or the effort is spent. Tasks that are still open stay for a greater effort.
func (p *Prover) workThrough(tasks *agenda, effort Effort, isOpen func(*task) bool, try func(*task) (over bool)) {
	var spent []*task
	for tasks.Len() > 0 && p.work < effort.Work && p.ctx.Err() == nil {
		t := tasks.take()
		if !isOpen(t) {
			continue
		}
		if t.tries >= effort.Tries {
			spent = append(spent, t)
			continue
		}
		before := p.work
		over := try(t)
		if effort.Watch != nil && 100*p.work/effort.Work > 100*before/effort.Work {
			effort.Watch(min(100*p.work/effort.Work, 100))
		}
		if t.tries < earlyTries {
			t.cost += p.jumpLength / 4
		} else {
			// Once the easy ways have all been tried, it is better to keep at what is nearest the goal.
			t.cost += p.jumpLength / 32
		}
		t.tries++
		tasks.add(t)
		if over {
			break
		}
	}
	p.ranOut = tasks.Len() > 0 && p.work >= effort.Work
	for _, t := range spent {
		tasks.add(t)
	}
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
