// Package repair looks for the smallest changes, to a level or to its player,
// that get the player past an obstacle. It offers only what has been proven.
package repair

import (
	"slices"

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
	// Try looks for a route through it that the checker accepts.
	Try func(*Game, Effort) Trial
	// Margin is the one that it is proven with, in pixels.
	Margin float64
}

// An Effort says how long a judge should go on where it makes no progress.
type Effort int

// The efforts.
const (
	// Brief finds only an easy way, so a size that it settles on may be larger than is needed.
	Brief Effort = iota
	// Moderate is for a part of a level, and Full for all of it.
	Moderate
	Full
	// Utmost is for a place that no repair gets past, and where nothing is seen to be in the way.
	Utmost
)

// A Trial is what came of trying to prove a game.
type Trial struct {
	Proven bool
	// Obstacle, unless it is nil, looks for what was in the way.
	Obstacle func() (diagnosis.Obstacle, bool)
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
		fitted, ok := s.fit(c, Moderate)
		if !ok {
			continue
		}
		// A change to this place does nothing for the next one.
		if next == nil || c.everywhere {
			size, beyond, whole := s.complete(fitted)
			if whole && size == fitted.size {
				size = s.trimmed(fitted)
			}
			repair := c.made(size, *g)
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
func (s *site) fit(c change, effort Effort) (sized, bool) {
	size, ok := smallest(c.least, c.most, s.isProvenBy(c, s.nearby(), effort))
	return sized{c, size}, ok
}

// complete sizes a change on the whole game, and reports whether that is then proven. If not, next may be what else is in the way.
func (s *site) complete(c sized) (size int, next *diagnosis.Obstacle, whole bool) {
	repair := c.made(c.size, *s.game)
	trial := s.judge.Try(&repair.Game, Full)
	if trial.Proven {
		return c.size, nil, true
	}
	if !c.everywhere {
		if next = s.obstacleElsewhere(trial); next != nil {
			return c.size, next, false
		}
	}
	size, whole = s.enlarged(c)
	return size, nil, whole
}

// enlarged returns a greater size with which the whole game is proven. Each try is dear, so it makes few, and may miss the least.
func (s *site) enlarged(c sized) (int, bool) {
	works := s.isProvenBy(c.change, *s.game, Full)
	room := min(c.most-c.size, c.most/4+1)
	tooSmall := c.size
	for _, size := range [...]int{c.size + room/4, c.size + room} {
		if size > tooSmall && works(size) {
			return halve(tooSmall, size, max(room/16, 1), works), true
		}
		tooSmall = size
	}
	return c.size, false
}

// trimmed returns the least size with which the whole game is proven. That may offer a longer run-up than its part, or a goal that is easier to touch.
func (s *site) trimmed(c sized) int {
	works := s.isProvenBy(c.change, *s.game, Full)
	if c.size == c.least || !works(c.size-1) {
		return c.size
	}
	return halve(c.least-1, c.size-1, 1, works)
}

// isProvenBy returns the test of a change's sizes on a game.
func (s *site) isProvenBy(c change, g Game, effort Effort) func(size int) bool {
	return func(size int) bool {
		r := c.made(size, g)
		return s.judge.Try(&r.Game, effort).Proven
	}
}

// obstacleElsewhere returns what a trial was stopped by, unless that is this place or is not known.
func (s *site) obstacleElsewhere(trial Trial) *diagnosis.Obstacle {
	if trial.Obstacle == nil {
		return nil
	}
	o, found := trial.Obstacle()
	if !found || s.isHere(&o) {
		return nil
	}
	return &o
}

// getPast returns a repair if a player is then proven to get past the obstacle, from just before it.
func (s *site) getPast(c sized) (Repair, bool) {
	works := s.isProvenBy(c.change, s.alone(), Full)
	if !works(c.size) {
		return Repair{}, false
	}
	repair := c.made(c.size, *s.game)
	repair.Text += " (this gets past here, but the rest of the level is not proven)"
	return repair, true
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
	return halve(tooSmall, enough, 1, works), true
}

// halve returns a size that works, and is within a precision of one that does not.
func halve(tooSmall, enough, precision int, works func(int) bool) int {
	for enough-tooSmall > precision {
		middle := (tooSmall + enough) / 2
		if works(middle) {
			enough = middle
		} else {
			tooSmall = middle
		}
	}
	return enough
}
