package plan

import "github.com/surefoot-pcg/surefoot/levelgen/internal/dice"

// Motifs is how many challenges a level makes its own.
const Motifs = 3

// castRoles develops the theme: each motif is taught and varied, then twisted and combined, with rests between and a climax near the end.
func (p *Plan) castRoles(d dice.Dice) {
	var met [Motifs]Role
	count := int64(len(p.Rooms))
	sinceRest, motif := 0, 0
	for i := range p.Rooms {
		r := &p.Rooms[i]
		r.Along = (2*int64(i) + 1) * whole / (2 * count)
		switch {
		case count > 2 && int64(i) == p.climax():
			r.Role, r.Motif = Climax, 0
		case r.Holds == Gem || sinceRest >= 3 && d.Toss():
			r.Role, sinceRest = Rest, 0
		default:
			r.Role, r.Motif = met[motif], motif
			met[motif] = min(met[motif]+1, Combine)
			// A short level has no time to stay with one.
			if count < 4*Motifs && r.Role == Vary {
				met[motif] = Combine
			}
			if r.Role > Teach || d.Toss() {
				motif = (motif + 1) % Motifs
			}
			sinceRest++
		}
	}
}

// climax returns the index of the last room that the route has to get through.
func (p *Plan) climax() int64 {
	if len(p.Visits) > 1 {
		return int64(p.Visits[len(p.Visits)-2].Room)
	}
	return int64(len(p.Rooms)) - 1
}
