package picture

import (
	"image/color"
	"math"
)

// A label is a tag on a stem: a challenge's number, name and window, or a mark's text.
type label struct {
	at                point
	colour            color.NRGBA
	badge, text, note string
}

const (
	tagHeight  = 22
	tagPadding = 7
	// maxLabels is more than any picture has room for.
	maxLabels = 1000
)

func (c *chart) drawLabels() {
	c.labels = atMost(maxLabels, c.labels)
	done := make([]bool, len(c.labels))
	var tags pen
	captions := atMost(maxLabels, c.captions)
	for i := range c.panels {
		v := &c.panels[i]
		space := tagSpace{frame: grown(v.frame, -4)}
		for _, r := range c.keepClear {
			if meets(r, v.view) {
				space.things = append(space.things, v.projectRect(r))
			}
		}
		captions = c.drawCaptions(&tags, &space, v, captions)
		c.drawWaymarks(&tags, &space, v)
		for j, l := range c.labels {
			if !done[j] && holds(v.view, l.at) {
				done[j] = true
				c.drawLabel(&tags, &space, l, v.project(l.at))
			}
		}
	}
	c.page.figures = append(c.page.figures, tags.figures...)
}

// drawLabel draws the stem on the page and the tag with a pen of its own, so that no stem crosses a tag.
func (c *chart) drawLabel(tags *pen, space *tagSpace, l label, at point) {
	room := 620.0
	if l.badge != "" {
		room = 170
	}
	inPanel := max(space.frame.X1-space.frame.X0-2*tagPadding, 170)
	l.text = c.fonts.fit(l.text, strongFont, min(room, inPanel))
	padded := func(text string, f font) float64 {
		if text == "" {
			return 0
		}
		return c.fonts.width(text, f) + tagPadding
	}
	badge := 0.0
	if l.badge != "" {
		badge = max(padded(l.badge, strongFont)+3, tagHeight)
	}
	tag, free := space.place(at, badge+tagPadding+padded(l.text, strongFont)+padded(l.note, bodyFont))
	if !free && l.badge != "" {
		// In a crowd, the number alone has to do.
		space.tags = space.tags[:len(space.tags)-1]
		l.text, l.note = "", ""
		tag, _ = space.place(at, badge)
	}
	end := pt(clamp(at.X, tag.X0+tagPadding, tag.X1-tagPadding), centre(tag).Y)
	stem := path{between(at, end, 8/max(distance(at, end), 8)), end}
	c.page.stroke(faint(white, 0.85), 3, stem)
	c.page.stroke(l.colour, 1.3, stem)

	outline := rounded(tag, 6)
	baseline := tag.Y1 - 6
	tags.fill(white, outline)
	if l.badge != "" {
		tags.fill(l.colour, clipPolygon(outline, box(tag.X0, tag.Y0, tag.X0+badge, tag.Y1)))
		tags.write(l.badge, strongFont, white, pt(tag.X0+badge/2, baseline), centred)
	}
	tags.stroke(l.colour, 1, closed(outline))
	tags.write(l.text, strongFont, ink, pt(tag.X0+badge+tagPadding, baseline), flushLeft)
	tags.write(l.note, bodyFont, slate, pt(tag.X1-tagPadding, baseline), flushRight)
}

// A tagSpace is one panel, and what is already in it.
type tagSpace struct {
	frame        rect
	things, tags []rect
}

// place takes the best place near a point. Under it is best, since that is
// usually solid ground. It reports whether the place is free of other tags.
func (s *tagSpace) place(at point, width float64) (tag rect, free bool) {
	const collision = 1e6
	best := math.Inf(1)
	var near []rect
	for _, r := range s.things {
		if meets(r, around(at, width, 140)) {
			near = append(near, r)
		}
	}
	for rank, dy := range [...]float64{38, 64, 90, -40, -66, -92, -118} {
		for shift, share := range [...]float64{0.5, 0.1, 0.9} {
			r := s.inFrame(pt(at.X-share*width, at.Y+dy-tagHeight/2), width, tagHeight)
			cost := float64(2*rank+shift) + collision*overlaps(grown(r, 2), s.tags) + 20*overlaps(r, near)
			if holds(grown(r, 10), at) {
				cost += 50
			}
			if cost < best {
				best, tag = cost, r
			}
		}
	}
	s.tags = append(s.tags, tag)
	return tag, best < collision
}

// inFrame returns a rectangle of whole pixels, as near to a top left corner as the frame allows.
func (s *tagSpace) inFrame(corner point, width, height float64) rect {
	x := math.Round(max(min(corner.X, s.frame.X1-width), s.frame.X0))
	y := math.Round(max(min(corner.Y, s.frame.Y1-height), s.frame.Y0))
	return box(x, y, x+width, y+height)
}

// overlaps counts the others that a rectangle meets.
func overlaps(r rect, others []rect) (n float64) {
	for _, o := range others {
		if meets(r, o) {
			n++
		}
	}
	return n
}
