package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// sights returns the places that cropping must keep.
func (c *chart) sights(reach float64) []rect {
	l := &c.file.Level
	sights := []rect{grown(c.startBox(), reach/4)}
	for _, goal := range l.Goals {
		// A goal that counts at any height would fill its row with sky.
		goal.Y1 = max(min(goal.Y1, l.Height), goal.Y0)
		sights = append(sights, goal)
	}
	along := func(lines ...path) {
		for _, line := range lines {
			for i := range line {
				sights = append(sights, bounds(line[max(i-1, 0):i+1]))
			}
		}
	}
	for i := range l.Shapes {
		switch s := &l.Shapes[i]; {
		case s.Kind == level.Zone || c.pursues(s):
			// These often reach the sky, and are seen wherever the player is.
		case s.Kind == level.Door:
			b := s.Bounds()
			b.Y1 = min(b.Y1, b.Y0+reach)
			sights = append(sights, b)
		case s.Motion != nil || s.Roams != nil:
			sights = append(sights, s.Track())
		case s.Ceiling:
			for _, band := range underside(s.Points, 0) {
				along(band)
			}
		case s.Look == "ground" && s.Kind == level.Solid && c.crusts != nil:
			// Its crust is all that there is to see.
		case s.Look == "pillar" || s.Look == "lava":
			along(within(s.Bounds(), 0, 1, 1, 1))
		case s.Look == "island":
			b := s.Bounds()
			b.Y0 = min(b.Y0+reach/2, b.Y1) // no label hangs from its underside
			sights = append(sights, b)
		default:
			sights = append(sights, s.Bounds())
		}
	}
	for _, crust := range c.crusts {
		along(crust.top)
	}
	along(c.proof.envelope...)
	for _, leg := range c.proof.legs {
		along(slices.Concat(leg.flights...)...)
	}
	for i := range l.Encounters {
		sights = append(sights, l.Encounters[i].Room)
	}
	for _, u := range l.Unmodelled {
		along(path{pt(u.X, u.Y)})
	}
	for _, s := range c.options.Ground {
		along(s.Points)
	}
	for _, a := range c.options.Areas {
		sights = append(sights, a.Rect)
	}
	along(c.options.Arcs...)
	for _, m := range c.options.Marks {
		along(path{m.At})
	}
	return sights
}

// wholes returns what should not be split between two rows.
func (c *chart) wholes() []rect {
	var wholes []rect
	for i := range c.file.Level.Encounters {
		wholes = append(wholes, c.file.Level.Encounters[i].Room)
	}
	for i := range c.file.Level.Shapes {
		if s := &c.file.Level.Shapes[i]; !isTerrain(s) && !c.pursues(s) {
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
