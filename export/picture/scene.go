package picture

import "image/color"

// A scene is a whole picture, ready for either back end. Its y axis points
// down, and its figures are already cut to size, so neither has to clip.
type scene struct {
	width, height int
	title         string
	figures       []figure
	fonts         *fonts
}

// A figure is some paths that are filled or stroked as one, or a line of text.
type figure struct {
	paths  []path
	colour color.NRGBA
	// fade, unless it is zero, is the colour at the bottom of a fill that has colour at its top.
	fade color.NRGBA
	// stroke is the width of the lines, or 0 to fill them by the nonzero rule.
	stroke float64
	dashes []float64

	text string
	font font
	// at is on the text's baseline.
	at     point
	anchor anchor
}

// An anchor is the share of a text that lies left of its point.
type anchor float64

const (
	flushLeft  anchor = 0
	centred    anchor = 0.5
	flushRight anchor = 1
)

func (f *figure) fades() bool { return f.fade != color.NRGBA{} }

// A pen collects figures. Their points are in its own coordinates, but the
// widths of lines are always pixels of the picture.
type pen struct {
	figures []figure
	// dot is the size of one pixel of the picture.
	dot float64
	// details counts the teeth, rungs and joints so far.
	details int
}

func (p *pen) fill(c color.NRGBA, polygons ...path) {
	p.figures = append(p.figures, figure{paths: polygons, colour: c})
}

func (p *pen) stroke(c color.NRGBA, width float64, lines ...path) { p.dashed(c, width, nil, lines...) }

func (p *pen) dashed(c color.NRGBA, width float64, dashes []float64, lines ...path) {
	p.figures = append(p.figures, figure{paths: lines, colour: c, stroke: width, dashes: dashes})
}

func (p *pen) outlined(inside, edge color.NRGBA, polygon path) {
	p.fill(inside, polygon)
	p.stroke(edge, 1.2, closed(polygon))
}

func (p *pen) write(text string, f font, c color.NRGBA, at point, a anchor) {
	p.figures = append(p.figures, figure{text: text, font: f, colour: c, at: at, anchor: a})
}

// repeats returns how many details fit along a length, about step apart. They
// are never too small to see, and one picture has only so many.
func (p *pen) repeats(length, step float64) int {
	const most = 100_000
	fitting := int(length/max(step, 6*p.dot) + 0.5)
	allowed := min(most/50, most-p.details)
	n := max(min(fitting, allowed), 1)
	p.details += n
	return n
}

// A panel shows a part of the level, whose y axis points up, at a place in the picture.
type panel struct {
	view, frame rect
}

func (v *panel) project(p point) point {
	return pt(
		v.frame.X0+(p.X-v.view.X0)*(v.frame.X1-v.frame.X0)/(v.view.X1-v.view.X0),
		v.frame.Y1-(p.Y-v.view.Y0)*(v.frame.Y1-v.frame.Y0)/(v.view.Y1-v.view.Y0),
	)
}

// show draws the part of the figures that the panel sees.
func (p *pen) show(v *panel, figures []figure) {
	for _, f := range figures {
		var shown []path
		for _, points := range v.clip(&f) {
			for i := range points {
				points[i] = v.project(points[i])
			}
			points = thinned(points)
			if len(points) > 1 {
				shown = append(shown, points)
			}
		}
		if shown != nil {
			f.paths = shown
			p.figures = append(p.figures, f)
		}
	}
}

// clip returns a copy of the parts of a figure's paths that are in view.
func (v *panel) clip(f *figure) []path {
	var parts []path
	for _, points := range f.paths {
		if !meets(bounds(points), v.view) {
			continue
		}
		if f.stroke > 0 {
			parts = append(parts, clipLine(points, v.view)...)
		} else {
			parts = append(parts, clipPolygon(points, v.view))
		}
	}
	return parts
}

func (v *panel) projectRect(r rect) rect {
	return bounds(path{v.project(pt(r.X0, r.Y0)), v.project(pt(r.X1, r.Y1))})
}
