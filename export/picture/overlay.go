package picture

import (
	"image/color"
	"slices"
)

func drawEnvelope(p *pen, lines ...path) { p.dashed(faint(ink, 0.36), 1.1, []float64{3, 5}, lines...) }

// drawTube fills the band that the arcs sweep. Neighbouring arcs cross near the
// top, so the way up and the way down are filled apart.
func drawTube(p *pen, c color.NRGBA, arcs []path) {
	var band []path
	for i := 1; i < len(arcs); i++ {
		a, b := arcs[i-1], arcs[i]
		if slices.Equal(a, b) {
			continue
		}
		topA, topB := summit(a), summit(b)
		band = append(band, ribbon(a[:topA+1], b[:topB+1]), ribbon(a[topA:], b[topB:]))
	}
	p.fill(faint(c, 0.22), band...)
	edges := []path{arcs[0]}
	if last := arcs[len(arcs)-1]; !slices.Equal(last, arcs[0]) {
		edges = append(edges, last)
	}
	p.stroke(faint(c, 0.8), 1.3, edges...)
}

func summit(arc path) int {
	top := 0
	for i, p := range arc {
		if p.Y > arc[top].Y {
			top = i
		}
	}
	return top
}

func drawWindow(p *pen, c color.NRGBA, window []ledge) {
	var bars, casing []path
	lift := 0.0
	for _, l := range window {
		lift = max(lift, min(l.lift, 4*p.dot))
	}
	for _, l := range window {
		bar := ribbon(raised(l.line, p.dot), raised(l.line, -lift-6*p.dot))
		bars = append(bars, bar)
		casing = append(casing, closed(bar))
	}
	p.stroke(white, 3.5, casing...)
	p.fill(c, bars...)
	p.stroke(c, 1, casing...)
}

// A shade is how ground of one reach is drawn.
type shade struct {
	colour color.NRGBA
	dashes []float64
}

var shades = map[Reach]shade{
	Reachable:   {blue, nil},
	Unreachable: {ink, []float64{5, 8}},
	Softlocked:  {vermilion, []float64{12, 7, 0.5, 7}},
	Undecided:   {orange, []float64{0.5, 7}},
}

func drawStretch(p *pen, reach Reach, line path) {
	if b := bounds(line); max(b.X1-b.X0, b.Y1-b.Y0) < 2*p.dot {
		line = within(around(centre(b), p.dot, 0), 0, 0, 1, 0)
	}
	s := shades[reach]
	p.fill(faint(s.colour, 0.2), ribbon(line, raised(line, 13*p.dot)))
	p.stroke(white, 6.5, line)
	p.dashed(s.colour, 4, s.dashes, line)
}

// drawFailure draws an arc that ends in a cross.
func drawFailure(p *pen, arc path) {
	end := around(arc[len(arc)-1], 4*p.dot, 4*p.dot)
	cross := []path{within(end, 0, 0, 1, 1), within(end, 0, 1, 1, 0)}
	p.stroke(faint(white, 0.8), 5, append(cross, arc)...)
	p.dashed(vermilion, 2.2, []float64{6, 5}, arc)
	p.stroke(vermilion, 2.6, cross...)
}
