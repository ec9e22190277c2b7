package picture

import (
	"image/color"
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// This file draws the things that move, or that change the player or the level.

// badge returns a square about a pickup's middle, big enough for a sign to be read in it.
func (p *pen) badge(outline path) rect {
	b := bounds(outline)
	half := max(min(b.X1-b.X0, b.Y1-b.Y0)/2, 8*p.dot)
	return around(centre(b), half, half)
}

func drawPowerUp(e *level.Effect) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := p.badge(outline)
		p.fill(faint(teal, 0.2), oval(grown(b, 3*p.dot)))
		p.outlined(teal, ink, oval(b))
		switch {
		case e.AirJumps != 0:
			p.stroke(white, 2, within(b, 0.28, 0.52, 0.5, 0.76, 0.72, 0.52), within(b, 0.28, 0.26, 0.5, 0.5, 0.72, 0.26))
		case e.RunSpeed != 0 && e.JumpSpeed == 0:
			p.stroke(white, 2, within(b, 0.52, 0.28, 0.76, 0.5, 0.52, 0.72), within(b, 0.26, 0.28, 0.5, 0.5, 0.26, 0.72))
		default:
			p.stroke(white, 2, within(b, 0.28, 0.54, 0.5, 0.78, 0.72, 0.54), within(b, 0.5, 0.76, 0.5, 0.24))
		}
	}
}

// drawZone draws a tinted region, with arrows that point up if it helps and down if it hinders.
func drawZone(helps bool) drawing {
	colour, tip := teal, 1.0
	if !helps {
		colour, tip = darkWood, 0
	}
	return func(p *pen, _ *theme, outline path) {
		b := p.visible(outline)
		p.fill(faint(colour, 0.12), b.Points())
		var arrows []path
		across, up := p.repeats(b.X1-b.X0, 40*p.dot), p.repeats(b.Y1-b.Y0, 40*p.dot)
		if across*up < 2000 {
			for i := range across * up {
				at := cellCentre(b, i, across, up)
				arrows = append(arrows, within(around(at, 5*p.dot, 2.5*p.dot), 0, 1-tip, 0.5, tip, 1, 1-tip))
			}
			p.details += across * up
		}
		p.stroke(faint(colour, 0.4), 1.6, arrows...)
		p.dashed(faint(colour, 0.7), 1.2, []float64{7, 4}, closed(b.Points()))
	}
}

func drawKey(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := grown(p.badge(outline), 2*p.dot)
		lines := []path{
			closed(oval(part(b, 0.04, 0.3, 0.44, 0.7))),
			within(b, 0.44, 0.5, 0.95, 0.5, 0.95, 0.28), within(b, 0.72, 0.5, 0.72, 0.32),
		}
		p.stroke(ink, 4.6, lines...)
		p.stroke(colour, 2.8, lines...)
	}
}

// drawDoor draws a shutter with a keyhole on every few slats, since either end may be out of sight.
func drawDoor(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := p.visible(outline)
		p.outlined(colour, ink, b.Points())
		var slats, holes []path
		n := p.repeats(b.Y1-b.Y0, 20*p.dot)
		for i := range n {
			slat := part(b, 0, float64(i)/float64(n), 1, float64(i+1)/float64(n))
			slats = append(slats, within(slat, 0, 0, 1, 0))
			if i%3 == min(n-1, 1) {
				hole := around(centre(slat), 2.5*p.dot, 5*p.dot)
				holes = append(holes, oval(part(hole, 0, 0.5, 1, 1)), within(hole, 0.1, 0, 0.9, 0, 0.5, 0.8))
			}
		}
		p.stroke(faint(ink, 0.35), 1, slats...)
		p.fill(white, holes...)
	}
}

func drawHealthPack(p *pen, _ *theme, outline path) {
	b := p.badge(outline)
	p.outlined(white, ink, rounded(b, 3*p.dot))
	p.fill(green, part(b, 0.38, 0.16, 0.62, 0.84).Points(), part(b, 0.16, 0.38, 0.84, 0.62).Points())
}

// drawRestorer draws a bolt of lightning.
func drawRestorer(p *pen, _ *theme, outline path) {
	p.outlined(yellow, ink, within(grown(p.badge(outline), p.dot), 0.3, 0, 0.88, 0.6, 0.56, 0.6, 0.72, 1, 0.12, 0.4, 0.44, 0.4))
}

// drawHurting draws a hazard that can be survived: paler than a deadly one, and dotted where that is striped.
func drawHurting(p *pen, _ *theme, outline path) {
	p.fill(orange, outline)
	b := bounds(outline)
	var dots []path
	across, up := p.repeats(b.X1-b.X0, 8*p.dot), p.repeats(b.Y1-b.Y0, 8*p.dot)
	if across*up < 1000 && len(outline) <= 8 {
		for i := range across * up {
			at := cellCentre(b, i, across, up)
			dots = append(dots, clipPolygon(outline, around(at, 1.2*p.dot, 1.2*p.dot)))
		}
		p.details += across * up
	}
	p.fill(rust, dots...)
	p.stroke(rust, 1.2, closed(outline))
}

// drawFire draws tongues of flame over the true outline.
func drawFire(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.fill(faint(orange, 0.3), outline)
	n := float64(p.repeats(b.X1-b.X0, 24*p.dot))
	for i := 0.0; i < n; i++ {
		flame := part(b, i/n, 0, (i+1)/n, 1)
		p.outlined(orange, rust, within(flame, 0.15, 0, 0.85, 0, 1, 0.25, 0.88, 0.78, 0.72, 0.58, 0.48, 1, 0.28, 0.55, 0.1, 0.7, 0, 0.25))
		p.fill(yellow, within(flame, 0.34, 0.02, 0.66, 0.02, 0.76, 0.2, 0.5, 0.55, 0.24, 0.2))
	}
}

// drawCrusher draws a striped weight with teeth under it.
func drawCrusher(p *pen, t *theme, outline path) {
	b := bounds(outline)
	hem := b.Y0 + min(8*p.dot, (b.Y1-b.Y0)/3)
	drawSpikes(vermilion)(p, t, path{pt(b.X0, hem), pt(b.X1, hem), pt(b.X1, b.Y0), pt(b.X0, b.Y0)})
	drawHazard(p, t, box(b.X0, hem, b.X1, b.Y1).Points())
}

func drawStar(p *pen, _ *theme, outline path) {
	b := grown(p.badge(outline), 2*p.dot)
	var star path
	for i := range 10 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		radius := 0.52 - 0.28*float64(i%2)
		star = append(star, within(b, 0.5+radius*sin, 0.47+radius*cos)...)
	}
	p.outlined(yellow, ink, star)
}

func drawMovingBlock(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(rgb(0x93a1b3), ink, b.Points())
	p.fill(faint(white, 0.5), box(b.X0, max(b.Y1-3*p.dot, b.Y0), b.X1, b.Y1).Points())
	for _, at := range within(b, 0.12, 0.45, 0.88, 0.45) {
		p.fill(ink, oval(around(at, 1.3*p.dot, 1.3*p.dot)))
	}
}

// drawSaw draws a blade over the true outline, whose corners kill too.
func drawSaw(p *pen, _ *theme, outline path) {
	const teeth = 10
	b := p.visible(outline)
	p.fill(faint(vermilion, 0.3), outline)
	var blade path
	for i := range 2 * teeth {
		sin, cos := math.Sincos(float64(i) * math.Pi / teeth)
		radius := 0.5 - 0.14*float64(i%2)
		blade = append(blade, within(b, 0.5+radius*cos, 0.5+radius*sin)...)
	}
	p.outlined(vermilion, rust, blade)
	p.outlined(white, rust, oval(part(b, 0.38, 0.38, 0.62, 0.62)))
}

// drawGuard draws a helmet with a slit: unlike an enemy, it cannot be landed on.
func drawGuard(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.outlined(rust, ink, rounded(b, 2*p.dot))
	p.fill(vermilion, within(b, 0.08, 0.06, 0.92, 0.06, 0.92, 0.38, 0.5, 0.22, 0.08, 0.38))
	p.fill(yellow, within(b, 0.14, 0.76, 0.14, 0.6, 0.5, 0.48, 0.86, 0.6, 0.86, 0.76, 0.5, 0.64))
}

// drawPursuer draws a wall with teeth, and arrows that run ahead of it, since it may begin out of sight.
func drawPursuer(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	depth := min(7*p.dot, (b.X1-b.X0)/2)
	wall := path{pt(b.X0, b.Y1), pt(b.X0, b.Y0)}
	var arrows []path
	n := p.repeats(b.Y1-b.Y0, 12*p.dot)
	for i := range 2*n + 1 {
		at := pt(b.X1-depth*float64(1-i%2), b.Y0+(b.Y1-b.Y0)*float64(i)/float64(2*n))
		wall = append(wall, at)
		if i%8 == 5 {
			ahead := pt(max(at.X, 0)+10*p.dot, at.Y)
			arrows = append(arrows, within(around(ahead, 3*p.dot, 5*p.dot), 0, 0, 1, 0.5, 0, 1))
		}
	}
	p.outlined(vermilion, rust, wall)
	p.fill(faint(rust, 0.6), box(b.X0, b.Y0, centre(b).X-depth/2, b.Y1).Points())
	p.stroke(faint(vermilion, 0.7), 2, arrows...)
}

// drawRange draws all that a guard may cover, with an arrow to each end.
func drawRange(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.fill(faint(vermilion, 0.14), b.Points())
	drawPatrol(p, within(b, 0, 0.5, 1, 0.5))
}

// drawPatrol draws a line from left to right, with an arrow at each end.
func drawPatrol(p *pen, line path) {
	first, last := line[0], line[len(line)-1]
	left := around(pt(first.X+2.5*p.dot, first.Y), 2.5*p.dot, 3.5*p.dot)
	right := around(pt(last.X-2.5*p.dot, last.Y), 2.5*p.dot, 3.5*p.dot)
	p.dashed(vermilion, 1.4, []float64{2, 4}, line)
	p.stroke(vermilion, 1.4, within(left, 1, 0, 0, 0.5, 1, 1), within(right, 0, 0, 1, 0.5, 0, 1))
}

// drawGhost draws a place that a moving thing is in at another time.
func drawGhost(p *pen, colour color.NRGBA, outline path) {
	p.fill(faint(colour, 0.12), outline)
	p.dashed(faint(colour, 0.7), 1, []float64{3, 3}, closed(outline))
}

func drawRail(p *pen, colour color.NRGBA, line path) {
	p.stroke(faint(white, 0.7), 3.5, line)
	p.stroke(colour, 1.3, line)
}

func drawRide(p *pen, colour color.NRGBA, lines ...path) {
	p.dashed(colour, 3, []float64{0.5, 6}, lines...)
}

// drawWait draws a clock face.
func drawWait(p *pen, _ *theme, outline path) {
	b := p.badge(outline)
	p.outlined(white, ink, oval(b))
	p.stroke(ink, 1.5, within(b, 0.5, 0.8, 0.5, 0.5, 0.7, 0.38))
}

// drawWatch draws an eye.
func drawWatch(p *pen, _ *theme, outline path) {
	b := p.badge(outline)
	lid := sampleArc(part(b, -0.1, 0.5, 1.1, 0.86), 0, 1)
	under := make(path, len(lid))
	for i, q := range lid {
		under[i] = pt(q.X, b.Y0+b.Y1-q.Y)
	}
	p.outlined(white, ink, ribbon(lid, under))
	p.fill(ink, oval(part(b, 0.3, 0.3, 0.7, 0.7)))
}

// The legend's entries for movement, and for how a witness deals with it.
var (
	rangeEntry = thing{"guard's range", drawRange, pt(32, 14)}
	pathEntry  = thing{"path, and its end", func(p *pen, _ *theme, outline path) {
		b := bounds(outline)
		drawGhost(p, slate, part(b, 0.55, 0, 1, 1).Points())
		drawRail(p, slate, within(b, 0, 0.5, 0.78, 0.5))
	}, pt(32, 10)}
	patrolEntry = thing{"patrol", func(p *pen, _ *theme, outline path) { drawPatrol(p, outline[:2]) }, pt(32, 0)}
	rideEntry   = thing{"ride", func(p *pen, _ *theme, outline path) { drawRide(p, blue, outline[:2]) }, pt(26, 0)}
	waitEntry   = thing{"waits for the clock", drawWait, pt(16, 16)}
	watchEntry  = thing{"reacts to a guard", drawWatch, pt(18, 16)}
)
