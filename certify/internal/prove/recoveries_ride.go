package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// getOff looks for a recovery from the middle of a moving platform to a safe place, and reports whether it found one.
func (r *RecoverySearch) getOff(platform int, effort Effort) bool {
	deck := r.body.Deck(&r.w.Platforms[platform], physics.Vec{})
	from := r.restingOn(r.trackOf(platform))
	from.via = &move{riding: int16(platform + 1), offset: width(deck) / 2}

	var aims []aim
	r.offerPlaces(&from.place, nil, func(to aim) {
		if to.kind == atPlace && r.outlook.Safe(nodeOf(to.index)) {
			aims = append(aims, to)
		}
	})
	r.alsoTakes = nil
	for try := range effort.Tries {
		for i := range aims {
			if r.work >= effort.Work {
				return false
			}
			if r.tryGettingOff(from, &aims[i], try) {
				return true
			}
		}
	}
	return false
}

// tryGettingOff makes one try at leaving a platform for a place, and records the recovery if it holds.
func (r *RecoverySearch) tryGettingOff(from *state, to *aim, try int) bool {
	m, pinned := r.drawRide(from, to, try)
	if !r.fly(&m, from, pinned) {
		return false
	}
	found := r.outcome(from, pinned)
	if found == nil || found.ends || found.riding != 0 || len(found.takes) > 0 {
		return false
	}
	node := r.nodeAfter(found)
	if !r.outlook.Safe(node) {
		return false
	}

	platform := from.via.platform()
	z := &r.w.Platforms[platform]
	entryWidth := r.entryWidth(&from.place)
	entry := r.deckAt(z, m.startTime+m.period-1)
	entry.X0 = roundDown(entry.X0 + from.via.offset - entryWidth/2)
	entry.X1 = entry.X0 + entryWidth
	s := cert.Segment{
		Kind:   cert.Avoid,
		To:     []int{node},
		Rides:  r.w.Level.Shapes[z.Shape].ID,
		Entry:  cert.Footing{Rect: outward(entry)},
		Phases: slices.Clone(r.pilot.phases),
	}
	r.checker.Work.Reset(workPerMove)
	figures, ends, err := r.checker.Alight(&s, from.gone, platform)
	r.chargeForChecking()
	if err != nil || len(ends) == 0 {
		return false
	}
	s.Exit.Rect = outward(figures.Exit)
	s.Ticks = figures.Ticks
	found.segment = s

	landing, ok := r.ground.placeOf(ends, from.gone)
	if !ok || landing != found.to || r.nodeAfter(found) != node {
		return false
	}
	s.With = r.idsOf(r.shapesIn(from.gone))
	r.recoveries = append(r.recoveries, s)
	return true
}
