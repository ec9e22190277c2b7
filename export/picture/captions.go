package picture

import (
	"image/color"
	"math"
	"slices"
)

// A caption is a few small words beside a thing. Unlike a label it has no stem, and is left out in a crowd.
type caption struct {
	of     rect
	text   string
	colour color.NRGBA
}

// drawCaptions draws those that the panel sees, and returns the rest.
func (c *chart) drawCaptions(tags *pen, space *tagSpace, v *panel, captions []caption) (rest []caption) {
	const padding = 5
	for _, words := range captions {
		seen := clipPolygon(words.of.Points(), v.view)
		belongsElsewhere := !holds(v.view, centre(words.of)) && c.shows(centre(words.of))
		if len(seen) == 0 || belongsElsewhere {
			rest = append(rest, words)
			continue
		}
		width := c.fonts.width(words.text, smallFont) + 2*padding
		place, found := space.placeCaption(v.projectRect(bounds(seen)), width)
		if !found {
			continue
		}
		outline := rounded(place, captionHeight/2)
		tags.fill(faint(white, 0.9), outline)
		tags.stroke(faint(words.colour, 0.7), 1, closed(outline))
		tags.write(words.text, smallFont, ink, pt(place.X0+padding, place.Y1-4), flushLeft)
	}
	return rest
}

func (c *chart) shows(p point) bool {
	return slices.ContainsFunc(c.panels, func(v panel) bool { return holds(v.view, p) })
}

const captionHeight = 16

// placeCaption takes the best free place over or under a thing, if there is one.
func (s *tagSpace) placeCaption(of rect, width float64) (best rect, found bool) {
	const gap = 6
	over, under, farOver := of.Y0-gap-captionHeight, of.Y1+gap, of.Y0-2*(gap+captionHeight)
	least := math.Inf(1)
	for rank, y := range [...]float64{over, under, farOver} {
		place := s.inFrame(pt(centre(of).X-width/2, y), width, captionHeight)
		cost := float64(rank) + 3*overlaps(place, s.things)
		if cost < least && overlaps(place, s.tags) == 0 {
			best, least = place, cost
			found = true
		}
	}
	if found {
		s.tags = append(s.tags, best)
	}
	return best, found
}
