package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// extent returns all that the picture may show: the level, the jumps above an open top, and the marks.
func (c *chart) extent(sights []rect) rect {
	l := &c.file.Level
	extent := box(0, 0, l.Width, l.Height)
	if l.Edges.Top == level.Open {
		highest := l.Height + 1.2*c.reach
		for _, s := range sights {
			extent.Y1 = max(extent.Y1, min(s.Y1+c.reach/8, highest))
		}
	}
	for _, m := range c.options.Marks {
		extent = bounds(append(extent.Points(), around(m.At, 1, 1).Points()...))
	}
	return extent
}

// sights returns the places that cropping must keep.
func (c *chart) sights() []rect {
	l := &c.file.Level
	sights := []rect{grown(c.startBox(), c.reach/4)}
	for _, goal := range l.Goals {
		// A goal that counts at any height would fill its row with sky.
		goal.Y1 = max(min(goal.Y1, l.Height), goal.Y0)
		sights = append(sights, goal)
	}
	for i := range c.loose {
		sights = append(sights, c.sightsOf(&c.loose[i])...)
	}
	if t := c.tiling; t != nil {
		t.each(func(column, row int, _ tiles.Cell) {
			if t.depth(column, row) < 2 && t.rims(column, row) != nil {
				// The top of a roof is nothing to see.
				cell := t.cell(column, row)
				cell.Y1 = max(min(cell.Y1, l.Height-c.reach/8), cell.Y0)
				sights = append(sights, cell)
			}
		})
	}
	for i := range l.Encounters {
		sights = append(sights, l.Encounters[i].Room)
	}
	for _, a := range c.options.Areas {
		sights = append(sights, a.Rect)
	}

	lines := slices.Concat(c.proof.envelope, c.options.Arcs)
	for _, crust := range c.crusts {
		lines = append(lines, crust.top)
	}
	for _, leg := range c.proof.legs {
		lines = append(lines, slices.Concat(leg.flights...)...)
	}
	for _, u := range l.Unmodelled {
		lines = append(lines, path{pt(u.X, u.Y)})
	}
	for _, s := range c.options.Ground {
		lines = append(lines, s.Points)
	}
	for _, m := range c.options.Marks {
		lines = append(lines, path{m.At})
	}
	return append(sights, along(lines...)...)
}

// sightsOf returns the parts of a shape that must be seen.
func (c *chart) sightsOf(s *level.Shape) []rect {
	b := s.Bounds()
	switch {
	case s.Kind == level.Zone || c.pursues(s):
		return nil // these often reach the sky, and are seen wherever the player is
	case s.Kind == level.Door:
		b.Y1 = min(b.Y1, b.Y0+c.reach)
	case s.Motion != nil || s.Roams != nil:
		b = s.Track()
	case s.Ceiling:
		return along(underside(s.Points, 0)...)
	case s.Look == "ground" && s.Kind == level.Solid && c.crusts != nil:
		return nil // its crust is all that there is to see
	case s.Look == "pillar" || s.Look == "lava":
		return along(within(b, 0, 1, 1, 1))
	case s.Look == "island":
		b.Y0 = min(b.Y0+c.reach/2, b.Y1) // no label hangs from its underside
	}
	return []rect{b}
}

// along returns the bounds of each step of the lines.
func along(lines ...path) []rect {
	var steps []rect
	for _, line := range lines {
		for i, p := range line {
			before := line[max(i-1, 0)]
			steps = append(steps, bounds(path{before, p}))
		}
	}
	return steps
}

// wholes returns what should not be split between two rows.
func (c *chart) wholes() []rect {
	var wholes []rect
	for i := range c.file.Level.Encounters {
		wholes = append(wholes, c.file.Level.Encounters[i].Room)
	}
	for i := range c.loose {
		s := &c.loose[i]
		if !isTerrain(s) && !c.pursues(s) {
			wholes = append(wholes, s.Track())
		}
	}
	for _, leg := range c.proof.legs {
		for _, arcs := range leg.flights {
			wholes = append(wholes, bounds(slices.Concat(arcs...)))
		}
		for _, ride := range leg.rides {
			wholes = append(wholes, bounds(ride))
		}
		for _, l := range leg.window {
			wholes = append(wholes, bounds(l.line))
		}
	}
	for _, arc := range c.options.Arcs {
		wholes = append(wholes, bounds(arc))
	}
	return wholes
}
