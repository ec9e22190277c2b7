package picture

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A route that winds, or has a crowd of challenges, is drawn as one line with arrows and small
// numbers. A tag and an envelope for each hop would hide the level.

// isCrowded reports whether the proof is to be drawn in that way.
func (c *chart) isCrowded() bool {
	var ahead, back, upOrDown, tags, room float64
	for _, l := range c.proof.legs {
		for _, line := range l.trail {
			from, to := line[0], line[len(line)-1]
			ahead += max(to.X-from.X, 0)
			back += max(from.X-to.X, 0)
			upOrDown += math.Abs(to.Y - from.Y)
		}
		if l.segment.Kind != cert.Move && l.segment.Name != "" {
			tags++
		}
	}
	for _, v := range c.panels {
		room += v.frame.X1 - v.frame.X0
	}
	const tagWidth = 130
	return min(ahead, back) > 0.15*(ahead+back) || upOrDown > 0.7*(ahead+back) || tags*tagWidth > room
}

// drawRoute draws the line of the body's middle. It takes the colour of each key and power-up that
// it picks up, and shifts a little, so that the way back shows beside the way there.
func (c *chart) drawRoute() {
	finds := map[string]color.NRGBA{}
	for i := range c.file.Level.Shapes {
		if s := &c.file.Level.Shapes[i]; s.Effect != nil || c.locks[s.ID] != (lock{}) {
			finds[s.ID] = cmp.Or(c.locks[s.ID].colour, teal)
		}
	}
	first := blue
	if len(c.options.Ground) > 0 {
		first = ink // the ground that can be reached is blue
	}
	colour, lap := first, 0
	var lines []path
	at := c.file.Level.Start
	for i := range c.proof.legs {
		l := &c.proof.legs[i]
		l.colour = colour
		for j, line := range l.trail {
			// The runs do not quite meet, and an approach is a walk. Either is joined up where it is level.
			if s := l.segment; j == 0 && (holds(grown(s.Entry.Rect, 1), at) || holds(grown(s.Approach, 1), at)) && math.Abs(at.Y-line[0].Y) < 1 {
				line = append(path{at}, line...)
			}
			lines = append(lines, raised(line, c.file.Player.Height*(0.35+0.35*float64(lap%2))))
			at = line[len(line)-1]
		}
		for _, id := range l.segment.Takes {
			if found, isFind := finds[id]; isFind {
				drawTrail(&c.world, colour, lines...)
				colour, lap, lines = found, lap+1, nil
			}
		}
	}
	drawTrail(&c.world, colour, lines...)
	name := "route"
	if lap > 0 {
		name = "route, in the colour of its last key or power-up"
	}
	c.list(thing{name, func(p *pen, _ *theme, outline path) { drawTrail(p, first, outline[:2]) }, pt(44, 0)})
}

// drawTrail draws lines with arrowheads at even steps along them.
func drawTrail(p *pen, colour color.NRGBA, lines ...path) {
	const apart = 56
	var heads []path
	next := apart / 2 * p.dot
	for _, line := range lines {
		first, last := line[0], line[len(line)-1]
		for i := 1; i < len(line); i++ {
			from, to := line[i-1], line[i]
			length := distance(from, to)
			// The fall at the end of a hop upward would point the wrong way.
			leadsOn := (to.X-from.X)*(last.X-first.X)+(to.Y-from.Y)*(last.Y-first.Y) > 0
			if next -= length; next < 0 && leadsOn {
				next = apart * p.dot
				tip, dx, dy := between(from, to, 0.7), (to.X-from.X)/length*p.dot, (to.Y-from.Y)/length*p.dot
				heads = append(heads, path{pt(tip.X+5*dx, tip.Y+5*dy), pt(tip.X-4*dx-4*dy, tip.Y-4*dy+4*dx), pt(tip.X-4*dx+4*dy, tip.Y-4*dy-4*dx)})
			}
		}
	}
	p.stroke(faint(white, 0.7), 3.6, lines...)
	p.stroke(colour, 1.7, lines...)
	p.fill(colour, heads...)
}

// A waymark is the number of a challenge, at its take-off. Only the first of each name bears that too.
type waymark struct {
	at     point
	colour color.NRGBA
	number int
	name   string
}

func (c *chart) addWaymark(l *leg, number int) {
	m := waymark{l.takeOff, l.colour, number, l.segment.Name}
	if len(c.waymarks) == maxLabels {
		return
	}
	if slices.ContainsFunc(c.waymarks, func(earlier waymark) bool { return earlier.name == m.name }) {
		m.name = ""
	}
	c.waymarks = append(c.waymarks, m)
}

// drawWaymarks puts each number just under its take-off, or beside that, and then the names where there is room.
func (c *chart) drawWaymarks(tags *pen, space *tagSpace, v *panel) {
	const height = 15
	type named struct {
		waymark
		place rect
	}
	var names []named
	for _, m := range c.waymarks {
		if !holds(v.view, m.at) {
			continue
		}
		at, text := v.project(m.at), strconv.Itoa(m.number)
		width := max(c.fonts.width(text, tinyFont)+5, height)
		for _, shift := range [...]point{{Y: 3}, {X: -width, Y: 3}, {X: width, Y: 3}, {Y: 4 + height}} {
			place := space.inFrame(pt(at.X+shift.X-width/2, at.Y+shift.Y), width, height)
			if overlaps(grown(place, -1), space.tags) == 0 {
				space.tags = append(space.tags, place)
				tags.outlined(white, m.colour, rounded(place, height/2))
				tags.write(text, tinyFont, ink, pt(centre(place).X, place.Y1-4), centred)
				names = append(names, named{m, place})
				break
			}
		}
	}
	for _, m := range names {
		text := c.fonts.fit(m.name, smallFont, 130)
		width := c.fonts.width(text, smallFont) + 8
		for _, x := range [...]float64{m.place.X1 + 1, m.place.X0 - 1 - width} {
			place := box(x, m.place.Y0, x+width, m.place.Y1)
			if text != "" && overlaps(grown(place, -1), space.tags)+overlaps(grown(place, -2), space.things) == 0 && x > space.frame.X0 && x+width < space.frame.X1 {
				space.tags = append(space.tags, place)
				tags.fill(faint(white, 0.88), rounded(place, 4))
				tags.write(text, smallFont, ink, pt(x+4, place.Y1-4), flushLeft)
				break
			}
		}
	}
}
