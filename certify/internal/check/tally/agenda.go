package tally

import (
	"cmp"
	"container/heap"
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A stop is some parts of a rail on which a tick may end, with one account.
type stop struct {
	stopKey
	parts intervals
	// healed counts the heals that have been taken, and serial the stops that were made before it.
	healed, serial int
}

type stopKey struct {
	rail
	account
}

// A record holds the parts of a rail that have been gone on from with some wounds.
type record struct {
	wounds int64
	parts  intervals
}

type recordKey struct {
	rail
	holding
}

// An agenda holds the stops that are yet to be visited, and a record of those that have been.
type agenda struct {
	queue   queue
	waiting map[stopKey]*stop
	records map[recordKey][]record
	serial  int
}

func newAgenda() agenda {
	return agenda{waiting: map[stopKey]*stop{}, records: map[recordKey][]record{}}
}

// post notes that a tick may end on the part of a rail that an area is on.
func (t *tally) post(r rail, at physics.Area, a account) {
	t.Work.Pay(work.Step, 1)
	part := r.under(at)
	if part.low > part.high || !t.affords(a) {
		return
	}
	records := t.records[recordKey{r, a.holding}]
	t.Work.Pay(work.Scan, len(records))
	if slices.ContainsFunc(records, func(old record) bool { return t.outdoes(old.wounds, a) && old.parts.holds(part) }) {
		return
	}
	key := stopKey{r, a}
	s := t.waiting[key]
	if s == nil {
		t.Work.Pay(work.Band, 1)
		t.serial++
		s = &stop{stopKey: key, healed: bits.OnesCount32(a.followed & t.heals), serial: t.serial}
		t.waiting[key] = s
		heap.Push(&t.queue, s)
	}
	t.Work.Pay(work.Comparison, len(s.parts))
	s.parts = s.parts.with(part)
}

// pop returns the cheapest stop, less the parts that have been outdone, or nil if there is none.
func (t *tally) pop() *stop {
	if len(t.queue) == 0 {
		return nil
	}
	s := heap.Pop(&t.queue).(*stop) //nolint:forcetypeassert // only stops are pushed
	delete(t.waiting, s.stopKey)
	for _, old := range t.records[recordKey{s.rail, s.holding}] {
		t.Work.Pay(work.Scan, 1+len(s.parts))
		if t.outdoes(old.wounds, s.account) {
			s.parts = s.parts.without(old.parts)
		}
	}
	return s
}

// record notes that a part of a stop has been gone on from.
func (t *tally) record(s *stop, part interval) {
	key := recordKey{s.rail, s.holding}
	records := t.records[key]
	// Stops come up in order of their wounds, so only the last record can be of the same.
	if len(records) == 0 || records[len(records)-1].wounds != s.wounds {
		t.Work.Pay(work.Band, 1)
		records = append(records, record{wounds: s.wounds})
		t.records[key] = records
	}
	last := &records[len(records)-1]
	t.Work.Pay(work.Comparison, len(last.parts))
	last.parts = last.parts.with(part)
}

// A queue is a heap of stops. No tick leads to a stop that comes earlier in it: only a heal lowers the wounds, and only a wound the clock.
type queue []*stop

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(s any)   { *q = append(*q, s.(*stop)) } //nolint:forcetypeassert // only stops are pushed

func (q queue) Less(i, j int) bool {
	a, b := q[i], q[j]
	return cmp.Or(cmp.Compare(a.healed, b.healed), cmp.Compare(a.wounds, b.wounds), cmp.Compare(a.clock, b.clock), cmp.Compare(a.serial, b.serial)) < 0
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	s := (*q)[last]
	*q = (*q)[:last]
	return s
}
