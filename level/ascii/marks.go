package ascii

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/grid"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// marks returns the starts, goals and unmodelled things, in reading order.
func (s *sheet) marks() []grid.Block {
	var classes [256]symbol
	for i, m := range s.meanings {
		if m.Has(meaning.Start | meaning.Goal | meaning.Unmodelled | meaning.MayHelp) {
			classes[i] = symbol(i)
		}
	}
	return s.join(&classes, func(m meaning.Meaning) grid.Join {
		switch {
		case m.Has(meaning.Start|meaning.Pole) || (m.Kind == "" && !m.Has(meaning.Goal)):
			return 0
		case m.Kind == level.OneWay:
			return grid.Across
		}
		return grid.Across | grid.Down
	})
}

// chosen returns the marks that have a flag, less those that "first" or "last" rules out.
func (s *sheet) chosen(marks []grid.Block, flag meaning.Flags) []grid.Block {
	var list []grid.Block
	for _, b := range marks {
		m := s.meanings[b.Class]
		if !m.Has(flag) {
			continue
		}
		earlier := -1
		if m.Has(meaning.First | meaning.Last) {
			earlier = slices.IndexFunc(list, func(other grid.Block) bool { return other.Class == b.Class })
		}
		if earlier < 0 {
			list = append(list, b)
		} else if m.Has(meaning.Last) {
			list[earlier] = b
		}
	}
	return list
}

func (s *sheet) addGoals(l *level.Level, marks []grid.Block) {
	for _, b := range s.chosen(marks, meaning.Goal) {
		goal := s.rect(b)
		m := s.meanings[b.Class]
		switch {
		case m.Has(meaning.Pole):
			goal = place.Column(goal.X0, goal.X1)
			for _, row := range s.rows[:b.Y0] {
				if b.X0 < len(row) {
					row[b.X0] = 0
				}
			}
		case m.Kind == level.Solid: // a door, which is reached by standing against it, even with a margin
			reach := (goal.X1 - goal.X0) / 4
			goal.X0, goal.X1 = goal.X0-reach, goal.X1+reach
		}
		l.Goals = append(l.Goals, goal)
	}
}

func (s *sheet) addUnmodelled(l *level.Level, marks []grid.Block, with *rules.Rules) {
	for _, b := range marks {
		if m := s.meanings[b.Class]; m.Has(meaning.Unmodelled | meaning.MayHelp) {
			at := s.feet(b)
			thing := level.Unmodelled{What: cmp.Or(m.Label, "thing"), X: at.X, Y: at.Y, MayHelp: m.Has(meaning.MayHelp)}
			thing.Rule = with.Amended(rules.Line("char", s.keys[b.Class], m.Modelled().String()))
			if m.InTheWay() {
				thing.Fills = []level.Rect{s.rect(b)}
			}
			l.Unmodelled = append(l.Unmodelled, thing)
		}
	}
}

// addRulesToDoors gives each door whose key cannot be told the rule that shuts it for good.
func (s *sheet) addRulesToDoors(l *level.Level, with *rules.Rules) {
	for i := range l.Unmodelled {
		if u := &l.Unmodelled[i]; u.Rule == "" {
			row := len(s.rows) - 1 - int(u.Y/s.tile)
			column := int(u.X / s.tile)
			u.Rule = with.Amended(rules.Line("char", s.keys[s.rows[row][column]], string(level.Solid)))
		}
	}
}

// feet returns the bottom middle of a block's first tile.
func (s *sheet) feet(b grid.Block) level.Point {
	return level.Point{X: (float64(b.X0) + 0.5) * s.tile, Y: float64(len(s.rows)-b.Y0-1) * s.tile}
}

// addStart reports whether the start was given, rather than found.
func (s *sheet) addStart(l *level.Level, marks []grid.Block, with *rules.Rules) (bool, error) {
	starts := s.chosen(marks, meaning.Start)
	switch {
	case with.Start != "":
		return true, nil
	case len(starts) > 1:
		first := l.Source.Locate(s.feet(starts[0]))
		return false, s.fault(starts[1].X0, starts[1].Y0, "there is already a start at "+first, "keep one of them")
	case len(starts) == 1:
		l.Start = s.feet(starts[0])
		return true, nil
	case with.DefaultStart != "":
		err := s.findStart(l, with.DefaultStart)
		says := "the start, which is not marked, is the floor at " + l.Source.Locate(l.Start)
		l.Doubts = append(l.Doubts, level.Doubt{
			About: level.AboutStart,
			Bars:  level.BarsNothing,
			Says:  says,
			X:     l.Start.X,
			Y:     l.Start.Y,
		})
		return false, err
	}
	hint := "give its place with --start"
	chars := s.characters(func(m meaning.Meaning) bool { return m.Has(meaning.Start) })
	if chars != "" {
		hint = "mark it with " + chars + ", or " + hint
	}
	cause := fmt.Sprintf("there is no start in rows %d to %d, columns 1 to %d", s.skipped+1, s.skipped+len(s.rows), s.width)
	return false, &level.Error{Key: "start", Cause: cause, Hint: hint}
}

// findStart puts the start in a safe tile that has a flat floor under it.
func (s *sheet) findStart(l *level.Level, where string) error {
	rank, err := place.SearchFor(where)
	if err != nil {
		return err
	}
	var carries, blocks [256]bool
	for i, m := range s.meanings {
		carries[i] = (m.Kind == level.Solid || m.Kind == level.OneWay) && !m.Has(sloping|meaning.Moving)
		blocks[i] = m.Kind == level.Solid || m.Kind == level.OneWay || m.Kind == level.Hazard || m.Kind == level.Door
	}
	least := math.Inf(1)
	for y := len(s.rows) - 1; y >= 0; y-- {
		for x, floor := range s.rows[y] {
			if !carries[floor] || (y > 0 && x < len(s.rows[y-1]) && blocks[s.rows[y-1][x]]) {
				continue
			}
			if at := s.feet(grid.Block{X0: x, Y0: y - 1}); rank(at.X, at.Y) < least {
				l.Start = at
				least = rank(at.X, at.Y)
			}
			break // every search prefers the left
		}
	}
	if math.IsInf(least, 1) {
		return &level.Error{
			Key:   "start",
			Cause: "there is no start, and no floor to put one on",
			Hint:  "check that the rules fit the file, or give the place with --start",
		}
	}
	return nil
}
