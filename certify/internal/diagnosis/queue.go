package diagnosis

import (
	"cmp"
	"slices"
)

// A queue gives the cheapest visit first, and of those the youngest. Nothing that is put in is cheaper than what was last taken.
// Most moves are free and prices are few, so it keeps lists and not a heap.
type queue struct {
	// byAge holds the visits at the present price. There are so many of them, and none is younger than youngest.
	price           int64
	byAge           [][]visit
	count, youngest int
	// later holds the dearer visits, and prices its keys, with the dearest first.
	later  map[int64]*[]visit
	prices []int64
}

func newQueue(ages int) queue {
	return queue{byAge: make([][]visit, ages), later: map[int64]*[]visit{}}
}

func (q *queue) isEmpty() bool { return q.count == 0 && len(q.prices) == 0 }

func (q *queue) put(price int64, v visit) {
	if price == q.price {
		q.byAge[v.age] = append(q.byAge[v.age], v)
		q.youngest = min(q.youngest, int(v.age))
		q.count++
		return
	}
	list := q.later[price]
	if list == nil {
		list = new([]visit)
		q.later[price] = list
		at, _ := slices.BinarySearchFunc(q.prices, price, func(listed, price int64) int { return cmp.Compare(price, listed) })
		q.prices = slices.Insert(q.prices, at, price)
	}
	*list = append(*list, v)
}

func (q *queue) take() (int64, visit) {
	if q.count == 0 {
		q.price = q.prices[len(q.prices)-1]
		q.prices = q.prices[:len(q.prices)-1]
		q.youngest = len(q.byAge)
		for _, v := range *q.later[q.price] {
			q.put(q.price, v)
		}
		delete(q.later, q.price)
	}
	for len(q.byAge[q.youngest]) == 0 {
		q.youngest++
	}
	list := q.byAge[q.youngest]
	q.byAge[q.youngest] = list[:len(list)-1]
	q.count--
	return q.price, list[len(list)-1]
}
