package picture

import (
	"math"
	"slices"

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
	// tiling is nil unless the level is made of tiles. loose holds the shapes that are not in it, and crusts their tops.
	tiling *tiling
	loose  []level.Shape
	crusts []crust
	// backing says where the solids are, for spikes to point away from. It is nil if that is not known.
	backing *physics.World
	proof   proof
	// crowded says that the proof is drawn as a route with waymarks.
	crowded bool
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
	waymarks     []waymark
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
	c.drawDecor()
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
	return c.finish(), nil
}

// finish adds the title and the legend, and puts the paper behind it all.
func (c *chart) finish() *scene {
	title := c.drawTitle()
	height := math.Ceil(c.drawLegend())
	sheet := figure{paths: []path{box(0, 0, c.width, height).Points()}, colour: paper}
	return &scene{
		width:   int(c.width),
		height:  int(height),
		title:   title,
		figures: slices.Insert(c.page.figures, 0, sheet),
		fonts:   c.fonts,
	}
}

func newChart(f *cert.File, o *Options) (*chart, error) {
	fonts, err := loadFonts()
	if err != nil {
		return nil, err
	}
	c := &chart{file: f, options: o, fonts: fonts, locks: locksOf(&f.Level), tiling: tilingOf(&f.Level)}
	for i := range f.Level.Shapes {
		if c.tiling == nil || !c.tiling.holds[i] {
			c.loose = append(c.loose, f.Level.Shapes[i])
		}
	}
	c.crusts = survey(&f.Level, c.loose)
	c.backing = backingOf(&f.Level)
	c.theme = themeOf(&f.Level, c.crusts)
	if c.tiling != nil {
		c.theme = tileThemes[c.tiling.look]
	}
	if f.Certificate != nil && !o.HideProof {
		c.proof = replayProof(f)
	}
	body := physics.NewBody(&f.Player)
	c.reach = physics.Pixels(headReach(&body, 0))
	// A jump is the measure of a level: it is drawn about this tall, whatever the player's size.
	const jumpHeight = 100
	wanted := clamp(jumpHeight/c.reach, 0.1, 3)
	sights := c.sights()
	c.layout = arrange(&subject{c.extent(sights), sights, c.wholes(), f.Level.Start}, wanted)
	c.crowded = c.isCrowded()
	c.grain = clamp(1.3/wanted, 0.3/c.scale, 1/c.scale)
	c.world.dot = 1 / c.scale
	c.page.dot = 1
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

func (c *chart) drawDecor() {
	if c.tiling != nil {
		c.tiling.decorate(&c.world, &c.file.Level, c.startBox())
	}
}

func (c *chart) drawLevel() {
	l := &c.file.Level
	start := thing{"start", drawPlayer, pt(12, 16)}
	finish := thing{"goal", drawGoal, pt(20, 18)}
	c.list(start)
	if len(l.Goals) > 0 {
		c.list(finish)
	}
	// What is sunk into the terrain is hidden by it.
	c.drawShapes(level.Zone)
	c.drawTracks()
	c.drawShapes(level.Solid, level.OneWay, level.Door)
	drawTerrain(&c.world, c.theme, c.loose, c.crusts, c.grain)
	if c.tiling != nil {
		c.tiling.draw(&c.world, l.Shapes)
	}
	for _, s := range c.options.Ground {
		if len(s.Points) > 0 {
			drawStretch(&c.world, s.Reach, s.Points)
		}
	}
	c.drawShapes(level.Ladder, level.Hazard)
	for _, goal := range l.Goals {
		// A goal may be a strip with no top or bottom to speak of, and its flag must still show.
		goal.Y0 = clamp(goal.Y0, 0, goal.Y1)
		c.draw(finish, goal.Points())
	}
	c.drawShapes(level.Item, level.Target)
	for _, u := range l.Unmodelled {
		for _, fill := range u.Fills {
			if !c.options.HideProof {
				c.draw(thing{"a proof keeps clear", drawFill, pt(26, 16)}, fill.Points())
			}
		}
	}
	for _, u := range l.Unmodelled {
		c.draw(thing{"not modelled", drawUnmodelled, pt(16, 14)}, path{pt(u.X, u.Y)})
	}
	c.draw(start, c.startBox().Points())
	// A pointer shows the start even when the body is a speck.
	dot := c.world.dot
	pointer := around(pt(l.Start.X, c.startBox().Y1+10*dot), 5*dot, 4*dot)
	c.world.fill(ink, within(pointer, 0, 1, 0.5, 0, 1, 1))
	c.keepClear = append(c.keepClear, c.startBox())
	c.keepClear = append(c.keepClear, l.Goals...)
}

// drawShapes draws the shapes of some kinds, except for the terrain.
func (c *chart) drawShapes(kinds ...level.Kind) {
	for i := range c.loose {
		s := &c.loose[i]
		if slices.Contains(kinds, s.Kind) && !isTerrain(s) {
			c.drawShape(s)
		}
	}
}

func (c *chart) drawPanel(v *panel) {
	c.page.figures = append(c.page.figures, figure{paths: []path{v.frame.Points()}, colour: c.theme.high, fade: c.theme.low})
	scenery := pen{dot: c.world.dot}
	for _, draw := range c.theme.scenery {
		draw(&scenery, v.view, c.theme)
	}
	c.page.show(v, scenery.figures)
	c.page.show(v, c.world.figures)
	// A mount hides the ends of lines that were cut at the frame.
	c.page.fill(paper, grown(v.frame, 4).Points(), reversed(rounded(v.frame, 5)))
	c.page.stroke(faint(ink, 0.18), 1, closed(rounded(v.frame, 5)))
	c.drawInscriptions(v)
	c.drawRulers(v)
}
