package ascii

import (
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/grid"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/rigging"
)

const sloping = meaning.Rising | meaning.Falling

// addShapes joins the tiles into rectangles, and makes a triangle of each slope.
func (s *sheet) addShapes(l *level.Level, locks *rigging.Locks) error {
	blocks := s.join(s.shapeClasses(), func(m meaning.Meaning) grid.Join {
		if m.Has(sloping) {
			return 0
		}
		return grid.JoinOf(m.Kind)
	})
	if len(blocks) > maxBlocks {
		return errTooIntricate()
	}
	l.Shapes = make([]level.Shape, len(blocks))
	points := make([]level.Point, 4*len(blocks))
	var id []byte
	for i, b := range blocks {
		m := &s.meanings[b.Class]
		r := s.rect(b)
		corners := points[4*i : 4*i : 4*i+4]
		corners = append(corners, level.Point{X: r.X0, Y: r.Y0}, level.Point{X: r.X1, Y: r.Y0})
		if !m.Has(meaning.Falling) {
			corners = append(corners, level.Point{X: r.X1, Y: r.Y1})
		}
		if !m.Has(meaning.Rising) {
			corners = append(corners, level.Point{X: r.X0, Y: r.Y1})
		}
		id = strconv.AppendInt(append(append(id[:0], m.Kind...), '-'), int64(i+1), 10)
		l.Shapes[i] = m.Shape(string(id), corners, nil)
		if m.Kind == level.Door {
			locks.Door(i, m.Needs())
		} else if m.Key != "" {
			locks.Key(i, m.Key)
		}
	}
	return nil
}

// shapeClasses maps each symbol to the first that makes the same shape, so that a cannon joins the wall that it stands in.
func (s *sheet) shapeClasses() *[256]symbol {
	same := func(a, b meaning.Meaning) bool {
		const shaping = sloping | meaning.Required | meaning.Harmful | meaning.Ceiling | meaning.Restores
		return a.Kind == b.Kind && a.Flags&shaping == b.Flags&shaping && a.Look() == b.Look() && a.Key == b.Key && a.Figure == b.Figure
	}
	var classes [256]symbol
	for i, m := range s.meanings {
		classes[i] = symbol(slices.IndexFunc(s.meanings, func(other meaning.Meaning) bool { return same(m, other) }))
	}
	return &classes
}
