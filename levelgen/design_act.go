package levelgen

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// plannedActs names the generator's set pieces that a plan may place, by their keys in [Pieces].
var plannedActs = map[ThingKind]string{
	"relic": "relics", "ferry": "ferries", "lift": "lifts", "crushers": "crushers", "saws": "saws", "patrol": "patrols", "guard": "guards",
	"rally": "rallies", "duel": "duels", "skirmish": "skirmishes",
}

// castAct gives a piece its act, if it is a set piece. That depends on its place and on
// the like pieces before it, and not on the seed, so that a mend holds for every seed.
func (s *survey) castAct(index int) {
	p := s.pieces[index]
	kind := slices.IndexFunc(setPieces, func(kind setPiece) bool { return kind.key == plannedActs[p.Kind] })
	if kind < 0 {
		return
	}
	p.act = &act{setPiece: &setPieces[kind], along: min(max(p.x, 0)/(s.length/whole+1), whole-1)}
	for _, earlier := range s.pieces[:index] {
		if earlier.Kind == p.Kind {
			p.act.nth++
			p.act.seed++
		}
	}
}

// actSite rehearses a set piece, and returns its ground.
func (s *stage) actSite(a *act, j *challenges.Jumper) (challenges.Site, bool) {
	acts := []act{*a}
	b, failed := s.playedBy(j).rehearse(acts)
	if failed != nil {
		return challenges.Site{Ground: challenges.Ground{{}, {X: j.RoundUp(j.Span)}}}, false
	}
	*a = acts[0]
	// A piece that waits for a clock may end further on than one that only runs.
	b.level(2 * j.Overrun())
	floor := b.ground[0].Y
	return challenges.Site{Ground: challenges.Ground{{}}.Through(b.ground.Moved(physics.Vec{Y: -floor})[1:]...), Crest: max(b.flying.heights[0]-floor, a.stands, j.Rise)}, true
}

// layAct builds a set piece from the end of the ground, and names its shapes after the thing.
func (d *draft) layAct(p *piece) {
	// It must meet the same player as in its rehearsal.
	frame, profiles, first := d.stage, d.profiles, len(d.shapes)
	d.stage, d.profiles = frame.playedBy(p.before), []profileFrom{{0, p.before}}
	d.perform(p.act)
	d.ground = d.ground.To(p.end(), 0)
	for i := range d.shapes[first:] {
		d.shapes[first+i].Origin = p.Name
	}
	d.stage, d.profiles = frame, profiles
}
