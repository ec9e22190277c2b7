// Package repair looks for the smallest changes, to a level or to its player,
// that get the player past an obstacle. It offers only what has been proven.
package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Game is a level and its player.
type Game struct {
	Level  level.Level
	Player level.Player
}

// A Repair is a change in words, and the game that it makes.
type Repair struct {
	Text string
	Game
}

// A Judge says what a changed game is like.
type Judge struct {
	// Proves reports whether the checker accepts a route through it.
	Proves func(*Game) bool
	// Obstacle returns what is still in the way of a proof, if it can tell.
	Obstacle func(*Game) (diagnosis.Obstacle, bool)
	// Margin is the one that it is proven with, in pixels.
	Margin float64
}

// A change is one kind of repair, in sizes from least to most.
type change struct {
	least, most int
	// everywhere says that it acts on the whole level, and so may mend other places too.
	everywhere bool
	apply      func(size int, g *Game)
	describe   func(size int) string
}

// made returns the repair of one size. The game is left as it is.
func (c change) made(size int, g Game) Repair {
	g.Level.Shapes = slices.Clone(g.Level.Shapes)
	g.Level.Goals = slices.Clone(g.Level.Goals)
	c.apply(size, &g)
	return Repair{c.describe(size), g}
}

// A sized change is one with the least size that gets past its obstacle, when that is tried on its own.
type sized struct {
	change
	size int
}

// Find returns the smallest size of each kind of change that makes the game provable. If it is broken in
// several places, it returns a repair that mends them all, and those that only get past this one.
func Find(g *Game, o *diagnosis.Obstacle, judge Judge) (repairs []Repair) {
	s := newSite(g, o, judge)
	var partial []sized
	var next *diagnosis.Obstacle
	for _, c := range s.changes() {
		fitted, ok := s.fit(c)
		if !ok {
			continue
		}
		// A change to this place does nothing for the next one.
		if next == nil || c.everywhere {
			repair, beyond, whole := s.complete(fitted)
			if whole {
				repairs = append(repairs, repair)
				continue
			}
			if beyond != nil {
				next = beyond
				repairs = append(repairs, s.mendAll(repair, beyond)...)
			}
		}
		partial = append(partial, fitted)
	}
	if next == nil && len(repairs) > 0 {
		return repairs
	}
	for _, fitted := range partial {
		if repair, ok := s.getPast(fitted); ok {
			repairs = append(repairs, repair)
		}
	}
	return repairs
}

// fit sizes a change on the part of the level that is around the obstacle, which is quick however large the level is.
func (s *site) fit(c change) (sized, bool) {
	nearby := s.nearby()
	size, ok := smallest(c.least, c.most, func(size int) bool {
		r := c.made(size, nearby)
		return s.judge.Proves(&r.Game)
	})
	return sized{c, size}, ok
}

// complete sizes a change on the whole game. If it leaves something else in the way, it returns the repair so far and that obstacle.
func (s *site) complete(c sized) (repair Repair, next *diagnosis.Obstacle, whole bool) {
	works := func(size int) bool {
		r := c.made(size, *s.game)
		return s.judge.Proves(&r.Game)
	}
	repair = c.made(c.size, *s.game)
	least, most := c.size+1, min(c.most, c.size+c.most/4+1)
	switch {
	case works(c.size):
		// The whole level may offer a longer run-up, or a goal that is easier to touch.
		if c.size == c.least || !works(c.size-1) {
			return repair, nil, true
		}
		least, most = c.least, c.size-1
	case !c.everywhere:
		if o, found := s.judge.Obstacle(&repair.Game); found && !s.isHere(&o) {
			return repair, &o, false
		}
	}
	size, whole := smallest(least, most, works)
	return c.made(size, *s.game), nil, whole
}

// getPast returns a repair if a player is then proven to get past the obstacle, from just before it.
func (s *site) getPast(c sized) (Repair, bool) {
	trial := c.made(c.size, s.alone())
	if !s.judge.Proves(&trial.Game) {
		return Repair{}, false
	}
	repair := c.made(c.size, *s.game)
	repair.Text += " (this gets past here, but there is more to mend)"
	return repair, true
}

// mostPlaces is how many places one repair may mend.
const mostPlaces = 12

// mendAll goes on from a repair of this place, and mends one obstacle after another until the game is proven.
func (s *site) mendAll(first Repair, next *diagnosis.Obstacle) []Repair {
	steps := []string{s.located(first.Text)}
	game := first.Game
	for next != nil && len(steps) < mostPlaces {
		place := newSite(&game, next, s.judge)
		repair, beyond, whole := place.mend()
		steps = append(steps, place.located(repair.Text))
		if whole {
			repair.Text = fmt.Sprintf("mend %d places: %s", len(steps), strings.Join(steps, "; "))
			return []Repair{repair}
		}
		game = repair.Game
		next = beyond
	}
	return nil
}

// mend returns what [site.complete] does, for the first change to the level that gets past here.
func (s *site) mend() (repair Repair, next *diagnosis.Obstacle, whole bool) {
	for _, c := range s.levelChanges() {
		if fitted, ok := s.fit(c); ok {
			repair, next, whole = s.complete(fitted)
		}
		if whole || next != nil {
			break
		}
	}
	return repair, next, whole
}

// smallest takes ever longer steps from the least size until one works, and then halves back toward the last that did not.
func smallest(least, most int, works func(int) bool) (int, bool) {
	if least > most {
		return least, false
	}
	tooSmall := least - 1
	enough := least
	for step := max((most-least)/16, 1); !works(enough); step *= 2 {
		if enough >= most {
			return least, false
		}
		tooSmall = enough
		enough = min(enough+step, most)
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
