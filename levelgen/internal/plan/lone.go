package plan

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// Lone returns the plan of one room of a maze, to be put among a designer's own. It is a hall, or a stairwell with two or
// three doors. It stands so far through its level, and has rock at its sides for the far ends of its porches.
func Lone(s *space.Space, seed uint64, kind Kind, doors int, along int64) *Plan {
	p := &Plan{Scale: newScale(s), Seed: seed}
	d := dice.New(seed, 3)
	plot, _ := p.chooseLocks(nil) // only a set piece can be refused
	r := Room{Kind: kind, Along: along, Role: Role(d.Between(int64(Vary), int64(Combine))), Motif: d.Rand.IntN(Motifs)}
	size := physics.Vec{X: plot.X + p.Down(plot.X*d.Between(40, 100)/100), Y: plot.Y}
	r.Doors = []Door{{-1, p.Floor(), NoLock}, {1, p.Floor(), NoLock}}
	if kind == Stairwell {
		size = physics.Vec{X: plot.X, Y: 2 * plot.Y}
		upper := Door{2*d.Between(0, 1) - 1, plot.Y + p.Floor(), NoLock}
		r.Doors = append(r.Doors[:doors-1], upper)
	}
	aside := 2*p.Wall() + p.Porch()
	r.Bounds = physics.Rect{X0: aside, X1: aside + size.X, Y1: size.Y}
	p.Width, p.Height = size.X+2*aside, size.Y+p.Wall()
	p.Rooms, p.Visits = []Room{r}, []Visit{{To: len(r.Doors) - 1}}
	return p
}
