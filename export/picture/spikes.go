package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

func isSpikes(s *level.Shape) bool {
	return s.Kind == level.Hazard && s.Look == "spikes" && isStrip(s.Points)
}

// backingOf returns the still solids of a level that has spikes.
func backingOf(l *level.Level) *physics.World {
	if !slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return isSpikes(&s) }) {
		return nil
	}
	return speckWorld(l, l.Shapes, func(s *level.Shape) bool { return s.Kind == level.Solid && s.Motion == nil })
}

// rooted turns a strip of spikes so that its first side, from which the teeth grow, is against
// a solid: the floor if it can be, and otherwise a ceiling or a wall.
func (c *chart) rooted(strip path) path {
	if c.backing == nil {
		return strip
	}
	b := bounds(strip)
	for _, first := range [...]int{0, 2, 1, 3} {
		// A strip that lies on a one-way platform may well end at a wall.
		if first%2 == 1 && b.X1-b.X0 >= b.Y1-b.Y0 {
			break
		}
		root := between(strip[first], strip[(first+1)%4], 0.5)
		behind := between(root, centre(b), -1/max(distance(root, centre(b)), 1))
		x, y := physics.Fixed(behind.X), physics.Fixed(behind.Y)
		if c.backing.Slabs[c.backing.SlabAt(x)].LayerAt(x, y*physics.Fine) < 0 {
			return slices.Concat(strip[first:], strip[:first])
		}
	}
	return strip
}
