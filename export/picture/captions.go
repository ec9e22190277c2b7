package picture

import (
	"image/color"
	"math"
)

// A caption is a few small words beside a thing. Unlike a label it has no stem, and is left out in a crowd.
type caption struct {
	of     rect
	text   string
	colour color.NRGBA
}

// drawCaptions draws those that the panel sees, and returns the rest.
func (c *chart) drawCaptions(tags *pen, space *tagSpace, v *panel, captions []caption) (rest []caption) {
	const height, padding, gap = 16, 5, 6
	for _, words := range captions {
		seen := clipPolygon(words.of.Points(), v.view)
		if len(seen) == 0 || centre(words.of).X > v.view.X1 && v != &c.panels[len(c.panels)-1] {
			rest = append(rest, words)
			continue
		}
		b := bounds(seen)
		b = bounds(path{v.project(pt(b.X0, b.Y0)), v.project(pt(b.X1, b.Y1))})
		width, best, least := c.fonts.width(words.text, smallFont)+2*padding, rect{}, math.Inf(1)
		for rank, y := range [...]float64{b.Y0 - gap - height, b.Y1 + gap, b.Y0 - 2*(gap+height)} {
			x := math.Round(max(min(centre(b).X-width/2, space.frame.X1-width), space.frame.X0))
			y = math.Round(max(min(y, space.frame.Y1-height), space.frame.Y0))
			place := box(x, y, x+width, y+height)
			if cost := float64(rank) + 3*overlaps(place, space.things); cost < least && overlaps(place, space.tags) == 0 {
				best, least = place, cost
			}
		}
		if math.IsInf(least, 1) {
			continue
		}
		space.tags = append(space.tags, best)
		tags.fill(faint(white, 0.9), rounded(best, height/2))
		tags.stroke(faint(words.colour, 0.7), 1, closed(rounded(best, height/2)))
		tags.write(words.text, smallFont, ink, pt(best.X0+padding, best.Y1-4), 0)
	}
	return rest
}
