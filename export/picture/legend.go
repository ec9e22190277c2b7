package picture

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// list puts a thing in the legend, once.
func (c *chart) list(t thing) {
	if !slices.ContainsFunc(c.legend, func(listed thing) bool { return listed.name == t.name }) {
		c.legend = append(c.legend, t)
	}
}

// drawLegend returns the y at which the page ends.
func (c *chart) drawLegend() float64 {
	const lineHeight, gap = 32, 24
	at := pt(leftMargin, c.bottom+14)
	for _, t := range c.legend {
		width := t.sample.X + 8 + c.fonts.width(t.name, bodyFont)
		if at.X+width > c.width-rightMargin {
			at = pt(leftMargin, at.Y+lineHeight)
		}
		sample := pen{dot: 1}
		t.draw(&sample, c.theme, around(point{}, t.sample.X/2, t.sample.Y/2).Points())
		place := panel{view: around(point{}, 30, 30), frame: around(pt(at.X+t.sample.X/2, at.Y), 30, 30)}
		c.page.show(&place, sample.figures)
		c.page.write(t.name, bodyFont, ink, pt(at.X+t.sample.X+8, at.Y+5), flushLeft)
		at.X = math.Round(at.X + width + gap)
	}
	return at.Y + lineHeight
}

// The legend's entries for what is drawn over the level.
var (
	windowEntry = thing{"take-off window", func(p *pen, _ *theme, outline path) {
		drawWindow(p, blue, []ledge{{line: outline[2:]}})
	}, pt(22, 5)}
	envelopeEntry = thing{"jump envelope", func(p *pen, _ *theme, outline path) { drawEnvelope(p, outline[:2]) }, pt(24, 0)}
	failureEntry  = thing{"the jump at fault", func(p *pen, _ *theme, outline path) {
		drawFailure(p, sampleArc(bounds(outline), 0, 0.85))
	}, pt(32, 12)}
)

func tubeEntry(kind cert.SegmentKind) thing {
	return thing{string(kind) + ", early to late", func(p *pen, _ *theme, outline path) {
		drawTube(p, segmentColours[kind], []path{sampleArc(bounds(outline), 0, 0.72), sampleArc(bounds(outline), 0.28, 1)})
	}, pt(34, 16)}
}

func stretchEntry(reach Reach) thing {
	return thing{string(reach), func(p *pen, _ *theme, outline path) { drawStretch(p, reach, outline[:2]) }, pt(30, 12)}
}

// sampleArc returns a jump as tall as the rectangle, between two shares of its width.
func sampleArc(r rect, from, to float64) path {
	var arc path
	for i := range 13 {
		t := float64(i) / 12
		arc = append(arc, within(r, from+(to-from)*t, 4*t*(1-t))...)
	}
	return arc
}
