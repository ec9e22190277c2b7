// Package repair looks for the smallest changes, to a level or to its player,
// that get the player past a jump that fails. It offers only what has been proven.
package repair

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Repair is a change in words, and the level and player that it makes.
type Repair struct {
	Text   string
	Level  level.Level
	Player level.Player
}

// A change is one kind of repair, in sizes from 1 to most.
type change struct {
	most     int
	apply    func(size int, l *level.Level, p *level.Player)
	describe func(size int) string
}

// made returns the repair of one size. The level and the player are left as they are.
func (c change) made(size int, l *level.Level, p *level.Player) Repair {
	r := Repair{Text: c.describe(size), Level: *l, Player: *p}
	r.Level.Shapes = slices.Clone(l.Shapes)
	c.apply(size, &r.Level, &r.Player)
	return r
}

// Find returns the smallest size of each kind of change that makes
// the level provable. If none does, it returns those that get past the gap.
func Find(l *level.Level, p *level.Player, gap *prove.Gap, provable func(*level.Level, *level.Player) bool) []Repair {
	changes := append(levelChanges(l, p, gap), playerChanges(p, gap)...)
	repairs := smallestOfEach(changes, l, p, provable)
	if len(repairs) > 0 {
		return repairs
	}
	getsPast := func(l *level.Level, p *level.Player) bool {
		endPastGap(l, p, gap)
		return provable(l, p)
	}
	repairs = smallestOfEach(changes, l, p, getsPast)
	for i := range repairs {
		repairs[i].Text += " (this gets past here, but more is broken beyond)"
	}
	return repairs
}

// smallestOfEach returns the smallest repair that works, of each change that has one. works is given copies, which it may alter.
func smallestOfEach(changes []change, l *level.Level, p *level.Player, works func(*level.Level, *level.Player) bool) (repairs []Repair) {
	for _, c := range changes {
		size, ok := smallest(c.most, func(size int) bool {
			r := c.made(size, l, p)
			return works(&r.Level, &r.Player)
		})
		if ok {
			repairs = append(repairs, c.made(size, l, p))
		}
	}
	return repairs
}

// smallest doubles a size until it works, and then halves back toward the last that did not.
func smallest(most int, works func(int) bool) (int, bool) {
	tooSmall := 0
	enough := max(most/32, 1)
	for !works(enough) {
		if enough >= most {
			return 0, false
		}
		tooSmall = enough
		enough = min(2*enough, most)
	}
	for enough-tooSmall > 1 {
		middle := (tooSmall + enough) / 2
		if works(middle) {
			enough = middle
		} else {
			tooSmall = middle
		}
	}
	return enough, true
}

// endPastGap makes the far side of the gap the goal, and asks for nothing else.
func endPastGap(l *level.Level, p *level.Player, gap *prove.Gap) {
	onto := gap.Onto.Pixels()
	// Only a body that is well over it, and near its top, touches this.
	inset := min(p.Width, (onto.X1-onto.X0)/2)
	l.Goals = []level.Rect{{X0: onto.X0 + inset, Y0: onto.Y0 + p.Height/2, X1: onto.X1 - inset, Y1: onto.Y1 + p.Height}}
	for i := range l.Shapes {
		l.Shapes[i].Required = false
	}
}
