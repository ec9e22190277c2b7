package backward

import "github.com/surefoot-pcg/surefoot/levelgen/internal/build"

// setPieceKeys names the generator's set pieces that a plan may place, by their keys in [Pieces].
var setPieceKeys = map[ThingKind]string{
	"relic": "relics", "ferry": "ferries", "lift": "lifts", "crushers": "crushers", "saws": "saws", "patrol": "patrols", "guard": "guards",
	"rally": "rallies", "duel": "duels", "skirmish": "skirmishes",
}

// chooseSetPiece says which of the generator's set pieces a piece is, if any. That depends on its place and on
// the like pieces before it, and not on the seed, so that a mend holds for every seed.
func (s *survey) chooseSetPiece(index int) {
	p := s.pieces[index]
	key, ok := setPieceKeys[p.Kind]
	if !ok {
		return
	}
	p.setPiece = &build.SetPiece{Key: key, Along: s.Along(max(p.x, 0))}
	for _, earlier := range s.pieces[:index] {
		if earlier.Kind == p.Kind {
			p.setPiece.Nth++
			p.setPiece.Seed++
		}
	}
}

// laySetPiece builds a set piece from the end of the ground, and names its shapes after the thing.
func (d *draft) laySetPiece(p *piece) {
	first := len(d.Shapes)
	d.LayPieceFor(p.setPiece, p.before)
	d.Ground = d.Ground.To(p.end(), 0)
	d.nameShapesFrom(first, p.Name)
}
