package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// alight looks for a recovery from the middle of a moving platform to a safe place, and reports whether it found one.
func (r *Rescue) alight(platform int, effort Effort) bool {
	z := &r.w.Platforms[platform]
	deck := r.body.Deck(z, physics.Vec{})
	track := Place{r.aimAboard(platform).Rect, -1 - platform}
	from := &state{Place: track, gone: r.goneAt(r.w.Stage), boosts: r.w.Stage, footing: track.Rect}
	from.via = &move{riding: int16(platform + 1), offset: (deck.X1 - deck.X0) / 2} //nolint:gosec // a level has at most 10,000
	var aims []aim
	r.placesNear(&track, nil, func(to aim) {
		if to.kind == atPlace && r.outlook.Safe(to.index+1) {
			aims = append(aims, to)
		}
	})
	r.alsoTakes = nil
	for try := 0; try < effort.Tries*len(aims) && r.work < effort.Work; try++ {
		m, to := r.drawRide(from, &aims[try%len(aims)], try/len(aims))
		if !r.fly(&m, from, to) {
			continue
		}
		found := r.outcome(from, to)
		if found == nil || found.ends || found.riding != 0 || len(found.takes) > 0 || !r.outlook.Safe(r.nodeAt(found)) {
			continue
		}
		start := r.body.Deck(z, z.Mover.Offset(m.at+m.period-1))
		start.X0 = down(start.X0 + from.via.offset - r.tap(&track)/2)
		start.X1 = start.X0 + r.tap(&track)
		s := cert.Segment{Kind: cert.Avoid, To: []int{r.nodeAt(found)}, Rides: r.w.Level.Shapes[z.Shape].ID, Phases: slices.Clone(r.pilot.phases)}
		s.Entry.Rect = Outward(start)
		r.checker.Work.Reset(workPerMove)
		figures, ends, err := r.checker.Alight(&s, from.gone, platform)
		r.work += 3 * (workPerMove - r.checker.Work.Left())
		if err != nil || len(ends) == 0 {
			continue
		}
		s.Exit.Rect, s.Ticks = Outward(figures.Exit), figures.Ticks
		found.segment = s
		if place, ok := r.atlas.placeOf(ends, from.gone); ok && place == found.to && r.nodeAt(found) == s.To[0] {
			s.With = r.idsOf(r.shapesIn(from.gone))
			r.recoveries = append(r.recoveries, s)
			return true
		}
	}
	return false
}
