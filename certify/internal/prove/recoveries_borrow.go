package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Borrow tries the stretches of a route that lead from rest to rest as recoveries, the last first. A generated
// route may hold a move that is hard to find, such as a timed one, and every place before it depends on that.
func (r *RecoverySearch) Borrow(route []cert.Segment) {
	end := len(route)
	for first, s := range slices.Backward(route) {
		if s.Entry.VX != 0 {
			continue
		}
		stretch := route[first:end]
		end = first
		if !slices.ContainsFunc(stretch, func(s cert.Segment) bool { return len(s.Takes) > 0 || len(s.To) != 1 }) {
			r.borrow(stretch)
		}
	}
}

func (r *RecoverySearch) borrow(stretch []cert.Segment) {
	entry := physics.FixedRect(stretch[0].Entry.Rect)
	index := slices.IndexFunc(r.states, func(at *state) bool { return at != nil && at.Contains(entry) })
	if index < 0 || r.outlook.Safe(nodeOf(index)) {
		return
	}
	from := r.states[index]
	m := move{stage: from.stage, segment: cert.Segment{Kind: stretch[0].Kind, To: []int{0}}}
	for i := range stretch {
		m.segment.Phases = append(m.segment.Phases, stretch[i].Phases...)
	}
	start := r.entryAt(&from.place, middle(entry))
	r.enterAt(&m.segment, &from.place, &start)
	if r.holds(from, &m) && !m.ends && r.isOfUse(nodeOf(index), &m) {
		m.segment.To = []int{r.nodeAfter(&m)}
		r.add(nodeOf(index), m.segment, from, nil)
	}
}
