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
	// at is on the text's baseline, and anchor is the share of the text that lies left of it.
	at     point
	anchor float64
}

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

func (p *pen) write(text string, f font, c color.NRGBA, at point, anchor float64) {
	p.figures = append(p.figures, figure{text: text, font: f, colour: c, at: at, anchor: anchor})
}

// repeats returns how many details fit along a length, about step apart. They
// are never too small to see, and one picture has only so many.
func (p *pen) repeats(length, step float64) int {
	const most = 100_000
	n := max(1, min(int(length/max(step, 6*p.dot)+0.5), most/50, most-p.details))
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
		var parts []path
		for _, points := range f.paths {
			switch {
			case !meets(bounds(points), v.view):
			case f.stroke > 0:
				parts = append(parts, clipLine(points, v.view)...)
			default:
				parts = append(parts, clipPolygon(points, v.view))
			}
		}
		f.paths = nil
		for _, part := range parts {
			for i := range part {
				part[i] = v.project(part[i])
			}
			if part = thinned(part); len(part) > 1 {
				f.paths = append(f.paths, part)
			}
		}
		if f.paths != nil {
			p.figures = append(p.figures, f)
		}
	}
}
