package picture

import (
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A chart is a picture in the making.
type chart struct {
	file    *cert.File
	options *Options
	theme   *theme
	fonts   *fonts
	crusts  []crust
	proof   proof
	locks   map[string]lock
	// reach is how high the head gets in a plain jump.
	reach float64
	layout
	// grain is a pixel of the picture, or less when a big level has been scaled down.
	grain float64

	// world draws in the level's coordinates, and page in the picture's.
	world, page  pen
	legend       []thing
	labels       []label
	captions     []caption
	inscriptions []inscription
	// keepClear holds what labels should not cover, in the level's coordinates.
	keepClear []rect
}

func compose(f *cert.File, o *Options) (*scene, error) {
	if len(f.Chunks) > 0 {
		return composePack(f, o)
	}
	c, err := newChart(f, o)
	if err != nil {
		return nil, err
	}
	c.drawAreas()
	c.drawProofBehind()
	c.drawEncounters()
	c.drawLevel()
	c.drawProofInFront()
	c.drawFindings()
	for i := range c.panels {
		c.drawPanel(&c.panels[i])
	}
	c.drawLabels()
	title := c.drawTitle()
	height := math.Ceil(c.drawLegend())
	sheet := figure{paths: []path{box(0, 0, c.width, height).Points()}, colour: paper}
	return &scene{int(c.width), int(height), title, slices.Insert(c.page.figures, 0, sheet), c.fonts}, nil
}

func newChart(f *cert.File, o *Options) (*chart, error) {
	fonts, err := loadFonts()
	if err != nil {
		return nil, err
	}
	c := &chart{file: f, options: o, fonts: fonts, crusts: survey(&f.Level), locks: locksOf(&f.Level)}
	c.theme = themeOf(&f.Level, c.crusts)
	if f.Certificate != nil && !o.HideProof {
		c.proof = replayProof(f)
	}
	// A jump is the measure of a level: it is drawn about this tall, whatever the player's size.
	const jumpHeight = 100
	body := physics.NewBody(&f.Player)
	reach := physics.Pixels(headReach(&body, 0))
	c.reach = reach
	sights := c.sights(reach)
	extent := box(0, 0, f.Level.Width, f.Level.Height)
	if f.Level.Edges.Top == level.Open {
		for _, s := range sights {
			extent.Y1 = max(extent.Y1, min(s.Y1+reach/8, f.Level.Height+1.2*reach))
		}
	}
	for _, m := range o.Marks {
		extent = bounds(append(extent.Points(), grown(around(m.At, 0, 0), 1).Points()...))
	}
	wanted := min(max(jumpHeight/reach, 0.1), 3)
	c.layout = arrange(&subject{extent, sights, c.wholes()}, wanted)
	c.grain = min(max(1.3/wanted, 0.3/c.scale), 1/c.scale)
	c.world.dot, c.page.dot = 1/c.scale, 1
	return c, nil
}

func (c *chart) startBox() rect {
	p, start := &c.file.Player, c.file.Level.Start
	return box(start.X-p.Width/2, start.Y, start.X+p.Width/2, start.Y+p.Height)
}

// draw draws a thing in the level, and lists it in the legend.
func (c *chart) draw(t thing, outline path) {
	t.draw(&c.world, c.theme, outline)
	c.list(t)
}

func (c *chart) drawLevel() {
	l := &c.file.Level
	start, finish := thing{"start", drawPlayer, pt(12, 16)}, thing{"goal", drawGoal, pt(20, 18)}
	if c.list(start); len(l.Goals) > 0 {
		c.list(finish)
	}
	kinds := func(kinds ...level.Kind) {
		for i := range l.Shapes {
			if s := &l.Shapes[i]; slices.Contains(kinds, s.Kind) && !isTerrain(s) {
				c.drawShape(s)
			}
		}
	}
	// What is sunk into the terrain is hidden by it.
	kinds(level.Zone)
	c.drawTracks()
	kinds(level.Solid, level.OneWay, level.Door)
	drawTerrain(&c.world, c.theme, l.Shapes, c.crusts, c.grain)
	for _, s := range c.options.Ground {
		if len(s.Points) > 0 {
			drawStretch(&c.world, s.Reach, s.Points)
		}
	}
	kinds(level.Ladder, level.Hazard)
	for _, goal := range l.Goals {
		// A goal may be a strip with no top or bottom to speak of, and its flag must still show.
		goal.Y0 = min(max(goal.Y0, 0), goal.Y1)
		c.draw(finish, goal.Points())
	}
	kinds(level.Item, level.Target)
	for _, u := range l.Unmodelled {
		for _, fill := range u.Fills {
			c.draw(thing{"a proof keeps clear", drawFill, pt(26, 16)}, fill.Points())
		}
	}
	for _, u := range l.Unmodelled {
		c.draw(thing{"not modelled", drawUnmodelled, pt(16, 14)}, path{pt(u.X, u.Y)})
	}
	c.draw(start, c.startBox().Points())
	// A pointer shows the start even when the body is a speck.
	dot := c.world.dot
	c.world.fill(ink, within(around(pt(l.Start.X, c.startBox().Y1+10*dot), 5*dot, 4*dot), 0, 1, 0.5, 0, 1, 1))
	c.keepClear = append(append(c.keepClear, c.startBox()), l.Goals...)
}

// drawProofBehind draws the parts of the proof that are in the air, where things may cover them.
func (c *chart) drawProofBehind() {
	drawEnvelope(&c.world, c.proof.envelope...)
	for _, leg := range c.proof.legs {
		for _, arcs := range leg.flights {
			drawTube(&c.world, segmentColours[leg.segment.Kind], arcs)
		}
	}
}

func (c *chart) drawProofInFront() {
	number := 0
	c.labels = append(c.labels, c.gateLabels()...)
	for _, leg := range c.proof.legs {
		s, colour := leg.segment, segmentColours[leg.segment.Kind]
		if leg.flights != nil {
			c.list(tubeKey(s.Kind))
		}
		c.drawTiming(&leg)
		if s.Kind == cert.Move {
			continue
		}
		drawWindow(&c.world, colour, leg.window)
		number++
		l := label{at: leg.takeOff, colour: colour, badge: strconv.Itoa(number), text: s.Name}
		if l.text == "" && s.Window == (cert.Window{}) {
			// The prover's jumps have no names and come by the dozen, so tags would only hide the level.
			continue
		}
		if s.Window.Ticks >= 1 {
			l.note = count(math.Floor(s.Window.Ticks), "tick")
		}
		c.labels = append(c.labels, l)
	}
	if slices.ContainsFunc(c.proof.legs, func(l leg) bool { return l.window != nil && l.segment.Kind != cert.Move }) {
		c.list(windowKey)
	}
	if c.proof.envelope != nil {
		c.list(envelopeKey)
	}
}

// drawTiming draws where a witness waits, watches and rides, and where it leaves each platform.
func (c *chart) drawTiming(l *leg) {
	colour := segmentColours[l.segment.Kind]
	for _, outline := range l.partings {
		drawGhost(&c.world, colour, outline)
	}
	if l.rides != nil {
		drawRide(&c.world, colour, l.rides...)
		c.list(rideKey)
	}
	for _, cue := range l.cues {
		sign := around(pt(cue.at.X, cue.at.Y+c.file.Player.Height/2+4*c.world.dot), 8*c.world.dot, 8*c.world.dot)
		c.draw(cue.thing, sign.Points())
		c.keepClear = append(c.keepClear, sign)
	}
}

func (c *chart) drawFindings() {
	for _, s := range c.options.Ground {
		if len(s.Points) > 0 {
			c.list(stretchKey(s.Reach))
		}
	}
	for _, arc := range c.options.Arcs {
		if len(arc) > 0 {
			drawFailure(&c.world, arc)
			c.list(failureKey)
			c.keepClear = append(c.keepClear, bounds(arc))
		}
	}
	var labels []label
	for _, m := range c.options.Marks {
		drawRing(&c.world, vermilion, m.At)
		c.keepClear = append(c.keepClear, around(m.At, 8*c.world.dot, 8*c.world.dot))
		if m.Label != "" {
			labels = append(labels, label{at: m.At, colour: vermilion, text: m.Label})
		}
	}
	// Findings matter most, so they get the first choice of place.
	c.labels = append(labels, c.labels...)
}

func (c *chart) drawPanel(v *panel) {
	c.page.figures = append(c.page.figures, figure{paths: []path{v.frame.Points()}, colour: c.theme.high, fade: c.theme.low})
	scenery := pen{dot: c.world.dot}
	c.theme.scenery(&scenery, v.view, c.theme)
	c.page.show(v, scenery.figures)
	c.page.show(v, c.world.figures)
	// A mount hides the ends of lines that were cut at the frame.
	c.page.fill(paper, grown(v.frame, 4).Points(), reversed(rounded(v.frame, 5)))
	c.page.stroke(faint(ink, 0.18), 1, closed(rounded(v.frame, 5)))
	c.drawInscriptions(v)
	c.drawRulers(v)
}
