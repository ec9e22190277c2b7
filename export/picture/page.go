package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

func number(v float64) string { return strconv.FormatFloat(v, 'g', 7, 64) }

func count(n float64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// drawTitle returns the title as plain text.
func (c *chart) drawTitle() string {
	l, player, baseline := &c.file.Level, &c.file.Player, 50.0
	if limits := c.limits(); limits != "" {
		baseline = 38
		c.page.write(c.fonts.fit(limits, strongFont, c.width-leftMargin-rightMargin), strongFont, ink, pt(leftMargin, baseline+25), 0)
	}
	verdict, colour, terms := "no certificate", slate, ""
	if claim := c.file.Certificate; claim != nil {
		verdict, colour = string(verdictShown(c.file)), verdictColours[verdictShown(c.file)]
		terms = fmt.Sprintf("slack %s · margin %s px", count(float64(claim.Slack), "tick"), number(claim.Margin))
	}
	pillWidth := c.fonts.width(verdict, strongFont) + 24
	right := c.width - rightMargin
	rest := 18 + pillWidth + 14 + c.fonts.width(terms, bodyFont)
	name := c.fonts.fit(cmp.Or(l.Name, "untitled"), titleFont, right-leftMargin-rest)
	c.page.write(name, titleFont, ink, pt(leftMargin, baseline), 0)

	x := math.Round(leftMargin + c.fonts.width(name, titleFont))
	pill := box(x+18, baseline-22, x+18+pillWidth, baseline+4)
	c.page.fill(colour, rounded(pill, 13))
	c.page.write(verdict, strongFont, white, pt(centre(pill).X, baseline-4), 0.5)
	c.page.write(terms, bodyFont, ink, pt(pill.X1+14, baseline-4), 0)

	facts := fmt.Sprintf("level %s × %s px · player %s × %s px at %d Hz",
		number(l.Width), number(l.Height), number(player.Width), number(player.Height), player.TickRate)
	if len(c.file.Chunks) > 0 {
		facts = "apron" + strings.TrimPrefix(facts, "level")
	}
	if _, _, tiled := axesOf(&l.Source); tiled {
		facts = "rulers in tiles · " + facts
	}
	if x+rest+30+c.fonts.width(facts, bodyFont) < right {
		c.page.write(facts, bodyFont, slate, pt(right, baseline-4), 1)
	}
	return name + ": " + verdict
}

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
		c.page.show(&panel{around(point{}, 30, 30), around(pt(at.X+t.sample.X/2, at.Y), 30, 30)}, sample.figures)
		c.page.write(t.name, bodyFont, ink, pt(at.X+t.sample.X+8, at.Y+5), 0)
		at.X = math.Round(at.X + width + gap)
	}
	return at.Y + lineHeight
}

// The legend's entries for what is drawn over the level.
var (
	windowKey = thing{"take-off window", func(p *pen, _ *theme, outline path) {
		drawWindow(p, blue, []ledge{{line: outline[2:]}})
	}, pt(22, 5)}
	envelopeKey = thing{"jump envelope", func(p *pen, _ *theme, outline path) { drawEnvelope(p, outline[:2]) }, pt(24, 0)}
	failureKey  = thing{"the jump at fault", func(p *pen, _ *theme, outline path) {
		drawFailure(p, sampleArc(bounds(outline), 0, 0.85))
	}, pt(32, 12)}
)

func tubeKey(kind cert.SegmentKind) thing {
	return thing{string(kind) + ", early to late", func(p *pen, _ *theme, outline path) {
		drawTube(p, segmentColours[kind], []path{sampleArc(bounds(outline), 0, 0.72), sampleArc(bounds(outline), 0.28, 1)})
	}, pt(34, 16)}
}

func stretchKey(reach Reach) thing {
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
