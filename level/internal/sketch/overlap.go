package sketch

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// eachCell calls visit with the middle of every tile, and each of its tags.
func (s *Sketch) eachCell(visit func(middle level.Point, t *Tag)) {
	for _, g := range s.Grids {
		for _, c := range g.Cells {
			middle := g.Place.Point(level.Point{X: (float64(c.X) + 0.5) * g.Size.X, Y: (float64(c.Y) + 0.5) * g.Size.Y})
			for _, part := range c.Stamp.Parts {
				visit(middle, part.Tag)
			}
		}
	}
}

// sampleOf returns the middles of the first few tiles that have one of the tags.
func (s *Sketch) sampleOf(tags []*Tag) []level.Point {
	const enough = 2000
	wanted := map[*Tag]bool{}
	for _, t := range tags {
		wanted[t] = true
	}
	var sample []level.Point
	s.eachCell(func(middle level.Point, t *Tag) {
		if len(sample) < enough && wanted[t] {
			sample = append(sample, middle)
		}
	})
	return sample
}

// objectsCover reports whether solid objects lie over most of some tiles, as they do over their own picture.
func (s *Sketch) objectsCover(tiles []*Tag) bool {
	var boxes []level.Rect
	for _, o := range s.Objects {
		if isGround(o.Tag.Guess.Kind) {
			boxes = append(boxes, Bounds(o.Outlines...))
		}
	}
	sample := s.sampleOf(tiles)
	covered := 0
	for _, middle := range sample {
		if slices.ContainsFunc(boxes, func(box level.Rect) bool { return holds(box, middle) }) {
			covered++
		}
	}
	return 2*covered > len(sample)
}

// paintedOnGround returns the layers that have half their tiles or more where the ground is. Only a picture is drawn so.
func (s *Sketch) paintedOnGround(layers [][]*Tag) (painted []*Tag) {
	const mostLayers = 16
	for _, tags := range atMost(mostLayers, layers) {
		unmet := map[level.Point]bool{}
		for _, middle := range s.sampleOf(tags) {
			unmet[middle] = true
		}
		all := len(unmet)
		s.eachCell(func(middle level.Point, t *Tag) {
			if t.Guess.Kind == level.Solid {
				delete(unmet, middle)
			}
		})
		if 2*(all-len(unmet)) >= all || s.objectsCover(tags) {
			painted = append(painted, tags...)
		}
	}
	return painted
}

func holds(r level.Rect, p level.Point) bool {
	return r.X0 <= p.X && p.X <= r.X1 && r.Y0 <= p.Y && p.Y <= r.Y1
}

// lowestGroundTiles returns the middles of some tiles of the lowest row that has ground.
func (s *Sketch) lowestGroundTiles() []level.Point {
	const enough = 2000
	var lowest []level.Point
	s.eachCell(func(middle level.Point, t *Tag) {
		switch {
		case !isGround(t.Guess.Kind):
		case lowest == nil || middle.Y > lowest[0].Y:
			lowest = append(lowest[:0], middle)
		case middle.Y == lowest[0].Y && len(lowest) < enough:
			lowest = append(lowest, middle)
		}
	})
	return lowest
}

// runsUnder reports whether a box lies below a row of tiles, or flat along that row and through some of them.
func (s *Sketch) runsUnder(box level.Rect, row []level.Point) bool {
	if len(row) == 0 || box.Y0 < row[0].Y-s.tileSide()/2 {
		return false
	}
	return box.Y0 > row[0].Y || slices.ContainsFunc(row, func(middle level.Point) bool { return holds(box, middle) })
}
