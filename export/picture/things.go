package picture

import (
	"image/color"

	"github.com/surefoot-pcg/surefoot/level"
)

// A thing is a way to draw a shape, and its name in the legend.
type thing struct {
	name string
	draw drawing
	// sample is the width and height of its example in the legend.
	sample point
}

type drawing = func(p *pen, t *theme, outline path)

// thingOf returns how to draw a shape that is not terrain. A look counts only
// where it agrees with the rules, so that nothing deadly looks safe.
func thingOf(s *level.Shape) thing {
	switch {
	case s.Kind == level.Solid:
		return thing{"block", drawMasonry, pt(18, 16)}
	case s.Kind == level.OneWay:
		return thing{"one-way platform", drawPlatform, pt(26, 8)}
	case s.Kind == level.Ladder:
		return thing{"ladder", drawLadder, pt(12, 18)}
	case isSpikes(s):
		return thing{"spikes", drawSpikes(vermilion), pt(26, 12)}
	case s.Kind == level.Hazard && s.Look == "lava":
		return thing{"lava", drawLava, pt(26, 12)}
	case s.Kind == level.Hazard:
		return thing{"hazard", drawHazard, pt(22, 14)}
	case s.Harmful:
		return thing{"enemy", drawEnemy, pt(18, 16)}
	case s.Kind == level.Target && s.Look == "jewel":
		return thing{"jewel", drawJewel, pt(18, 16)}
	case s.Kind == level.Target && s.Look == "switch":
		return thing{"switch", drawSwitch(purple), pt(20, 12)}
	case s.Kind == level.Target:
		return thing{"target", drawTarget, pt(16, 16)}
	case s.Look == "gem":
		return thing{"gem", drawGem, pt(13, 16)}
	case s.Look == "coin":
		return thing{"coin", drawCoin, pt(12, 12)}
	}
	return thing{"item", drawCoin, pt(12, 12)}
}

// isStrip reports whether the points are a bottom left, bottom right, top right and top left corner.
func isStrip(p path) bool {
	return len(p) == 4 && p[0].X < p[1].X && p[3].X < p[2].X && p[0].Y < p[3].Y && p[1].Y < p[2].Y
}

// visible returns the outline's bounds, grown if they are too small to see.
func (p *pen) visible(outline path) rect {
	b := bounds(outline)
	return around(centre(b), max((b.X1-b.X0)/2, 2.5*p.dot), max((b.Y1-b.Y0)/2, 2.5*p.dot))
}

func drawMasonry(p *pen, t *theme, outline path) {
	p.fill(t.stone, outline)
	b := bounds(outline)
	p.fill(faint(white, 0.45), clipPolygon(outline, box(b.X0, b.Y1-4*p.dot, b.X1, b.Y1)))
	p.fill(faint(ink, 0.14), clipPolygon(outline, box(b.X1-min(5*p.dot, (b.X1-b.X0)/4), b.Y0, b.X1, b.Y1)))
	p.stroke(faint(ink, 0.2), 1, p.bricks(outline)...)
	p.stroke(t.earth, 1.4, closed(outline))
}

// bricks returns the edges of the bricks in a wall, or none if it is too large or too intricate.
func (p *pen) bricks(outline path) []path {
	b := bounds(outline)
	courses := p.repeats(b.Y1-b.Y0, 14*p.dot)
	across := p.repeats(b.X1-b.X0, 26*p.dot)
	if courses*across >= 400 || len(outline) > 32 {
		return nil
	}
	var edges []path
	for row := range courses {
		y0, y1 := float64(row)/float64(courses), float64(row+1)/float64(courses)
		// Every other course begins with half a brick.
		for x := -float64(row%2) / 2; x < float64(across); x++ {
			brick := clipPolygon(outline, part(b, x/float64(across), y0, (x+1)/float64(across), y1))
			if len(brick) > 0 {
				edges = append(edges, closed(brick))
			}
		}
	}
	p.details += len(edges)
	return edges
}

// drawPlatform draws a firm top over an open body, since only the top stops anything.
func drawPlatform(p *pen, _ *theme, outline path) {
	p.fill(faint(timber, 0.45), outline)
	var planks, tops, struts []path
	sides := closed(anticlockwise(outline))
	for i, a := range sides[1:] {
		if b := sides[i]; a.X < b.X {
			top := path{a, b}
			tops = append(tops, top)
			planks = append(planks, ribbon(top, raised(top, -5*p.dot)))
			n := p.repeats(distance(a, b), 12*p.dot)
			for j := 1; j < n; j++ {
				at := between(a, b, float64(j)/float64(n))
				struts = append(struts, path{at, pt(at.X, at.Y-5*p.dot)})
			}
		}
	}
	p.fill(timber, planks...)
	p.stroke(faint(darkWood, 0.6), 1, struts...)
	p.stroke(darkWood, 1.8, tops...)
}

func drawLadder(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	bars := []path{within(b, 0.15, 0, 0.15, 1), within(b, 0.85, 0, 0.85, 1)}
	n := p.repeats(b.Y1-b.Y0, 7*p.dot)
	for i := range n {
		y := (float64(i) + 0.5) / float64(n)
		bars = append(bars, within(b, 0.15, y, 0.85, y))
	}
	p.stroke(darkWood, 1.8, bars...)
}

func drawSpikes(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, strip path) {
		n := float64(p.repeats(distance(strip[0], strip[1]), 0.75*distance(strip[0], strip[3])))
		teeth := path{strip[0]}
		var shaded []path
		for i := 0.0; i < n; i++ {
			tip := between(strip[3], strip[2], (i+0.5)/n)
			underTip := between(strip[0], strip[1], (i+0.5)/n)
			foot := between(strip[0], strip[1], (i+1)/n)
			teeth = append(teeth, tip, foot)
			shaded = append(shaded, path{tip, foot, underTip})
		}
		p.fill(colour, teeth)
		p.fill(faint(rust, 0.45), shaded...)
		p.stroke(rust, 0.8, closed(teeth))
	}
}

func drawLava(p *pen, _ *theme, outline path) {
	b := bounds(outline)
	p.fill(vermilion, outline)
	p.stroke(vermilion, 1, closed(outline))
	p.fill(faint(orange, 0.55), clipPolygon(outline, box(b.X0, b.Y1-8*p.dot, b.X1, b.Y1)))
	p.fill(yellow, clipPolygon(outline, box(b.X0, b.Y1-2.5*p.dot, b.X1, b.Y1)))
}

// drawHazard draws warning stripes, which suit any form.
func drawHazard(p *pen, _ *theme, outline path) {
	p.fill(vermilion, outline)
	// Sheared, the slanting stripes stand upright, where they can be clipped.
	shear := func(points path, by float64) path {
		out := make(path, len(points))
		for i, q := range points {
			out[i] = pt(q.X+by*q.Y, q.Y)
		}
		return out
	}
	upright := shear(outline, -1)
	b := bounds(upright)
	var stripes []path
	n := float64(p.repeats(b.X1-b.X0, 10*p.dot))
	if len(outline) <= 200 {
		for i := 0.0; i < n; i++ {
			stripe := clipPolygon(upright, part(b, (i+0.3)/n, 0, (i+0.7)/n, 1))
			stripes = append(stripes, shear(stripe, 1))
		}
	}
	p.fill(faint(rust, 0.6), stripes...)
	p.stroke(rust, 1.2, closed(outline))
}

// drawEnemy fills the box with a body. A wide one gets more feet, and the same face.
func drawEnemy(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	size := min(b.X1-b.X0, 1.15*(b.Y1-b.Y0))
	hem := b.Y0 + 0.13*size
	var feet path
	n := 2 * max(p.repeats(b.X1-b.X0, size/3), 2)
	for i := range n + 1 {
		feet = append(feet, within(box(b.X0, b.Y0, b.X1, hem), float64(i)/float64(n), float64(i%2))...)
	}
	p.outlined(vermilion, rust, append(feet, upperHalf(rounded(b, 0.42*size))...))
	face := around(pt(centre(b).X, b.Y1-size/2.3), size/2, size/2.3)
	p.fill(white, within(face, 0.16, 0.72, 0.18, 0.38, 0.44, 0.38, 0.44, 0.58), within(face, 0.84, 0.72, 0.82, 0.38, 0.56, 0.38, 0.56, 0.58))
	p.fill(ink, within(face, 0.27, 0.6, 0.27, 0.4, 0.39, 0.4, 0.39, 0.58), within(face, 0.61, 0.58, 0.61, 0.4, 0.73, 0.4, 0.73, 0.6))
}

func drawJewel(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(purple, ink, within(b, 0.5, 0, 1, 0.66, 0.78, 1, 0.22, 1, 0, 0.66))
	p.fill(faint(white, 0.5), within(b, 0.04, 0.66, 0.96, 0.66, 0.76, 0.96, 0.24, 0.96))
	p.fill(faint(white, 0.25), within(b, 0.5, 0.04, 0.7, 0.66, 0.5, 0.96, 0.3, 0.66))
}

func drawSwitch(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := p.visible(outline)
		p.outlined(colour, ink, rounded(part(b, 0.14, 0.1, 0.86, 1), 3*p.dot))
		p.outlined(slate, ink, within(b, 0, 0, 1, 0, 1, 0.35, 0, 0.35))
	}
}

func drawTarget(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(purple, ink, rounded(b, 3*p.dot))
	p.fill(white, within(b, 0.25, 0.7, 0.5, 0.25, 0.75, 0.7))
}

func drawCoin(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(yellow, rgb(0x9a6a00), oval(b))
	p.stroke(faint(white, 0.8), 1.2, within(b, 0.5, 0.33, 0.5, 0.67))
}

func drawGem(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(skyBlue, rgb(0x004a75), within(b, 0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5))
	p.fill(faint(white, 0.6), within(b, 0.5, 0.5, 0.5, 0.92, 0.08, 0.5))
}

func drawPlayer(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(white, ink, rounded(b, (b.X1-b.X0)/4))
	p.fill(blue, rounded(part(b, 0.35, 0.56, 0.92, 0.8), (b.X1-b.X0)/8))
}

// drawGoal draws the region that wins, with a chequered flag in it.
func drawGoal(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.fill(faint(green, 0.14), b.Points())
	p.dashed(faint(green, 0.8), 1.2, []float64{4, 4}, closed(b.Points()))
	height := clamp(b.Y1-b.Y0-4*p.dot, 15*p.dot, 56*p.dot)
	foot := pt(centre(b).X-0.22*height, b.Y0)
	flag := box(foot.X, foot.Y+0.6*height, foot.X+0.54*height, foot.Y+height)
	p.outlined(white, ink, flag.Points())
	var squares []path
	for row := range 3 {
		for column := row % 2; column < 4; column += 2 {
			x, y := float64(column), float64(row)
			squares = append(squares, part(flag, x/4, y/3, (x+1)/4, (y+1)/3).Points())
		}
	}
	p.fill(ink, squares...)
	p.stroke(ink, 2, path{foot, pt(foot.X, flag.Y1)})
}

// drawFill draws the space of something that is not modelled.
func drawFill(p *pen, _ *theme, outline path) {
	r := p.visible(outline)
	p.fill(faint(yellow, 0.35), r.Points())
	p.dashed(faint(ink, 0.7), 1.2, []float64{3, 3}, closed(r.Points()))
}

// drawUnmodelled draws a warning sign.
func drawUnmodelled(p *pen, _ *theme, outline path) {
	b := around(centre(bounds(outline)), 8*p.dot, 7*p.dot)
	p.outlined(yellow, ink, within(b, 0, 0, 1, 0, 0.5, 1))
	p.stroke(ink, 1.6, within(b, 0.5, 0.62, 0.5, 0.4), within(b, 0.5, 0.2, 0.5, 0.17))
}

func drawRing(p *pen, c color.NRGBA, at point) {
	ring := closed(oval(around(at, 7*p.dot, 7*p.dot)))
	p.stroke(white, 5, ring)
	p.stroke(c, 2.4, ring)
}
