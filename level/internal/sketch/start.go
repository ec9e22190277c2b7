package sketch

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const markTheStart = "name an object Player or Spawn, or give the place with --start"

// A start is one guess at where the player begins.
type start struct {
	level.Answer
	at level.Point
	// bars is empty for a start that was stated.
	bars level.Bar
}

// findStarts lists the guesses at the start, the likeliest first.
func (d *draft) findStarts() error {
	if d.with.Start != "" {
		stated := level.Level{Source: d.Source}
		err := place.Start(&stated, d.with.Start)
		d.starts = []start{{at: stated.Start}}
		d.startMarked = true
		return err
	}
	things := joinTouching(clearest(chosen(d.pieces, meaning.Start)))
	d.startMarked = len(things) > 0
	if !d.startMarked {
		return d.guessStarts()
	}
	if d.roomsAreLevels() {
		things = things[:1]
	}
	for _, thing := range things {
		p := thing[0]
		one := start{at: d.feet(p)}
		one.Answer = level.Answer{
			Says: "the start is " + d.nameOf(p),
			Rule: d.ruleChoosing(thing, things, "start", d.editorPlace(one.at)),
		}
		if len(things) == 1 {
			one.Says = "the start is " + p.origin
		}
		if !p.isStated() {
			one.bars = level.BarsNothing
		}
		p.tag.doubtful = p.tag.doubtful || len(things) > 1
		d.starts = append(d.starts, one)
	}
	return nil
}

// clearest returns the starts that no other outweighs: the engine's or Surefoot's own marks beat a rule's, which beat names.
func clearest(marks []piece) []piece {
	const certain = 3
	weight := func(p piece) int {
		switch {
		case p.Rank >= certain:
			return p.Rank
		case p.isStated():
			return certain - 1
		}
		return 0
	}
	slices.SortStableFunc(marks, func(a, b piece) int { return cmp.Or(weight(b)-weight(a), b.Rank-a.Rank) })
	if len(marks) == 0 {
		return nil
	}
	best := weight(marks[0])
	return slices.DeleteFunc(marks, func(p piece) bool { return weight(p) < best })
}

// guessStarts lists where a player might begin in a level that marks no start: at what may be a way in, or on the first floor.
// The game may put them anywhere, so nothing is called impossible from there.
func (d *draft) guessStarts() error {
	bars := level.BarsRefutation
	if d.with.DefaultStart != "" {
		bars = level.BarsNothing
	}
	add := func(at level.Point, says string) {
		answer := level.Answer{Says: says, Rule: rules.Line("", "start", "editor:"+d.editorPlace(at))}
		d.starts = append(d.starts, start{answer, at, bars})
	}
	rank, err := place.SearchFor(cmp.Or(d.with.DefaultStart, "bottom-left"))
	if err != nil {
		return err
	}
	addWaysIn := func(label string) {
		for _, p := range d.unmodelled {
			mayBeWayIn := p.Label == label && p.tag.hasWord("spawn", "spawner", "entrance", "entry", "arrival", "door") && !p.tag.saysLocked()
			if mayBeWayIn && d.with.DefaultStart == "" && len(d.starts) <= level.MaxAlternatives {
				add(d.feet(p), "the start, which is not marked, is "+d.nameOf(p))
			}
		}
	}
	addWaysIn(unrecognisedObject)
	if floor, found := findFloor(&d.Level, rank); found {
		add(floor, "the start, which is not marked, is the floor at "+d.Source.Locate(floor))
	}
	addWaysIn(doorOrTrigger)
	addWaysIn(spawner)
	if d.starts == nil {
		return &level.Error{Key: "start", Cause: "there is no start, and no floor to put one on", Hint: markTheStart}
	}
	return nil
}

// startNotes returns what a designer should be told about how the start was chosen.
func (d *draft) startNotes(taken start) []string {
	switch {
	case !d.startMarked:
		return []string{fmt.Sprintf("no start is marked, so the player starts at %s: %s", d.Source.Locate(taken.at), markTheStart)}
	case len(d.starts) > 1:
		return []string{fmt.Sprintf("%d things could be the start, and the verdict must hold for each", len(d.starts))}
	}
	return nil
}

// buriesStart reports whether a start is in the ground, by more than the feet of a marker that was placed roughly.
func (d *draft) buriesStart(s start) bool {
	side := d.sketch.tileSide()
	knees := level.Point{X: s.at.X, Y: s.at.Y + side/4}
	head := level.Point{X: s.at.X, Y: s.at.Y + float64(side*0.9)}
	return d.isSolidAt(knees) && d.isSolidAt(head)
}

// hasGroundUnder reports whether a player who begins at a start has anything to land on.
func (d *draft) hasGroundUnder(s start) bool {
	side := d.sketch.tileSide()
	below := level.Rect{X0: s.at.X - side, Y0: math.Inf(-1), X1: s.at.X + side, Y1: s.at.Y + side}
	for i := range d.Shapes {
		if isGround(d.Shapes[i].Kind) && place.Overlap(below, d.boxes[i]) {
			return true
		}
	}
	return false
}
