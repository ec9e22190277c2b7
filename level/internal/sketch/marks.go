package sketch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// chosen returns the pieces that have a flag, less those that "first" or "last" rules out.
func chosen(pieces []piece, flag meaning.Flags) []piece {
	var list []piece
	places := map[selector]int{}
	for _, p := range pieces {
		if !p.Has(flag) {
			continue
		}
		i, seen := places[p.selector()]
		switch {
		case !seen || !p.Has(meaning.First|meaning.Last):
			places[p.selector()] = len(list)
			list = append(list, p)
		case p.Has(meaning.Last):
			list[i] = p
		}
	}
	return list
}

// joinTouching groups the tiles that touch, since one flag or door is often drawn with several.
// It stops once there are more things than could be tried.
func joinTouching(pieces []piece) [][]piece {
	var things [][]piece
	var boxes []level.Rect
	for _, p := range pieces {
		if len(things) > 4*level.MaxAlternatives {
			break
		}
		thing := []piece{p}
		box := Bounds(p.outlines...)
		for i := len(things) - 1; i >= 0 && p.tag.isTile(); i-- {
			around := level.Rect{X0: box.X0 - 1, Y0: box.Y0 - 1, X1: box.X1 + 1, Y1: box.Y1 + 1}
			if things[i][0].tag.isTile() && place.Overlap(around, boxes[i]) {
				thing = append(things[i], thing...)
				box = Union(box, boxes[i])
				things = slices.Delete(things, i, i+1)
				boxes = slices.Delete(boxes, i, i+1)
			}
		}
		things = append(things, thing)
		boxes = append(boxes, box)
	}
	return things
}

func (t *Tag) isTile() bool { return t.Form == Cell || t.Form == Picture }

func boundsOf(pieces []piece) level.Rect {
	box := nowhere
	for _, p := range pieces {
		box = Union(box, Bounds(p.outlines...))
	}
	return box
}

func tagsOf(pieces []piece) []*Tag {
	var tags []*Tag
	for _, p := range pieces {
		if len(tags) == 0 || tags[len(tags)-1] != p.tag {
			tags = append(tags, p.tag)
		}
	}
	return tags
}

// nameOf says what a piece is called, and where it is.
func (d *draft) nameOf(p piece) string {
	return fmt.Sprintf("%s at %s", p.origin, d.Source.Locate(d.feet(p)))
}

// editorPlace writes a point as a rules file does after "editor:".
func (d *draft) editorPlace(p level.Point) string {
	return fmt.Sprintf("%g,%g", tidy(d.Source.Left+p.X), tidy(d.Source.Bottom-p.Y))
}

// ruleChoosing returns the rule that leaves one start or goal of several. A line that ignores the
// others by name serves the game's other levels too, so a place is given only if there is none.
func (d *draft) ruleChoosing(one []piece, all [][]piece, key, where string) string {
	own := tagsOf(one)
	var others []*Tag
	for _, thing := range all {
		if &thing[0] != &one[0] {
			others = append(others, tagsOf(thing)...)
		}
	}
	lines, exact := d.sketch.linesFor(others, "ignore")
	sharesTiles := slices.ContainsFunc(others, func(t *Tag) bool { return slices.Contains(own, t) })
	worthTheLines := len(lines) == 1 || (len(lines) > 1 && len(d.Source.Rooms) > 0)
	if exact && !sharesTiles && worthTheLines {
		return strings.Join(lines, "\n")
	}
	return rules.Line("", key, "editor:"+where)
}

// isSolidAt reports whether a point is inside the ground.
func (d *draft) isSolidAt(p level.Point) bool {
	const speck = 1.0 / 64
	probe := level.Rect{X0: p.X - speck, Y0: p.Y - speck, X1: p.X + speck, Y1: p.Y + speck}
	for i := range d.Shapes {
		s := &d.Shapes[i]
		if s.Kind == level.Solid && s.Motion == nil && place.Overlap(probe, d.boxes[i]) && place.Meets(probe, s.Points) {
			return true
		}
	}
	return false
}

// placeOf returns where the first thing with one of the tags is, or else the fallback.
func (d *draft) placeOf(tags []*Tag, fallback level.Point) level.Point {
	if i := slices.IndexFunc(d.pieces, func(p piece) bool { return p.tag == tags[0] }); i >= 0 {
		return d.feet(d.pieces[i])
	}
	return fallback
}
