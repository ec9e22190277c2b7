package picture

import (
	"cmp"
	"fmt"
	"math"
)

// drawTitle returns the title as plain text.
func (c *chart) drawTitle() string {
	baseline := 50.0
	if limits := c.limits(); limits != "" {
		baseline = 38
		limits = c.fonts.fit(limits, strongFont, c.width-leftMargin-rightMargin)
		c.page.write(limits, strongFont, ink, pt(leftMargin, baseline+25), flushLeft)
	}
	verdict, colour := "no certificate", slate
	terms := ""
	if claim := c.file.Certificate; claim != nil {
		shown := verdictShown(c.file)
		verdict, colour = string(shown), verdictColours[shown]
		terms = fmt.Sprintf("slack %s · margin %s px", count(float64(claim.Slack), "tick"), number(claim.Margin))
	}
	pillWidth := c.fonts.width(verdict, strongFont) + 24
	right := c.width - rightMargin
	rest := 18 + pillWidth + 14 + c.fonts.width(terms, bodyFont)
	name := c.fonts.fit(cmp.Or(c.file.Level.Name, "untitled"), titleFont, right-leftMargin-rest)
	c.page.write(name, titleFont, ink, pt(leftMargin, baseline), flushLeft)

	x := math.Round(leftMargin + c.fonts.width(name, titleFont))
	pill := box(x+18, baseline-22, x+18+pillWidth, baseline+4)
	// A picture of the level alone does not miss a certificate.
	if c.file.Certificate != nil || !c.options.HideProof {
		c.page.fill(colour, rounded(pill, 13))
		c.page.write(verdict, strongFont, white, pt(centre(pill).X, baseline-4), centred)
	}
	c.page.write(terms, bodyFont, ink, pt(pill.X1+14, baseline-4), flushLeft)

	facts := c.facts()
	if x+rest+30+c.fonts.width(facts, bodyFont) < right {
		c.page.write(facts, bodyFont, slate, pt(right, baseline-4), flushRight)
	}
	return name + ": " + verdict
}

// facts returns the sizes of the level and the player.
func (c *chart) facts() string {
	l, player := &c.file.Level, &c.file.Player
	noun := "level"
	if len(c.file.Chunks) > 0 {
		noun = "apron"
	}
	facts := fmt.Sprintf("%s %s × %s px · player %s × %s px at %d Hz",
		noun, number(l.Width), number(l.Height), number(player.Width), number(player.Height), player.TickRate)
	if hasOneGrid(&l.Source) {
		return "rulers in tiles · " + facts
	}
	return facts
}
