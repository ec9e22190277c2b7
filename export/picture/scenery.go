package picture

import "math"

// A scenery draws the distance in one panel. It is faint and has no outline, so that nobody takes it for terrain.
type scenery = func(p *pen, view rect, t *theme)

// swell is a smooth wave from 0 to 1 that never quite repeats.
func swell(x float64) float64 {
	return 0.5 + 0.28*math.Sin(x) + 0.15*math.Sin(2.3*x+1) + 0.07*math.Sin(4.9*x+2)
}

// skyline samples a height, given as a share of the view's, every few pixels across the view.
func skyline(p *pen, view rect, height func(x float64) float64) path {
	var line path
	for x := view.X0 / p.dot; x < view.X1/p.dot+12; x += 12 {
		line = append(line, pt(x*p.dot, view.Y0+(view.Y1-view.Y0)*height(x)))
	}
	return line
}

func drawHills(p *pen, view rect, t *theme) {
	if view.Y1-view.Y0 > 700*p.dot {
		return // they would stretch into spires
	}
	for _, depth := range [...]float64{1, 0} {
		ridge := skyline(p, view, func(x float64) float64 { return 0.25 + 0.17*depth + 0.36*swell(x/(150+70*depth)+5*depth) })
		p.fill(faint(t.distant, 0.09), append(ridge, pt(view.X1, view.Y0), pt(view.X0, view.Y0)))
	}
}

func drawDrips(p *pen, view rect, t *theme) {
	drip := func(x float64) float64 { return 0.2 + 0.3*swell(x/170)*swell(x/23) }
	roof := skyline(p, view, func(x float64) float64 { return 1 - drip(x) })
	roof = append(roof, pt(view.X1, view.Y1), pt(view.X0, view.Y1))
	floor := skyline(p, view, func(x float64) float64 { return drip(x + 900) })
	floor = append(floor, pt(view.X1, view.Y0), pt(view.X0, view.Y0))
	p.fill(faint(t.distant, 0.07), roof, floor)
}

func drawClouds(p *pen, view rect, _ *theme) {
	const apart = 290
	var puffs []path
	for n := math.Floor(view.X0 / p.dot / apart); n*apart*p.dot < view.X1+apart*p.dot; n++ {
		size := (30 + 50*swell(7*n)) * p.dot
		at := pt((n+swell(3*n))*apart*p.dot, view.Y0+(view.Y1-view.Y0)*swell(2.1*n+1))
		puffs = append(puffs,
			rounded(around(at, size, size/5), size/5),
			oval(around(pt(at.X-0.3*size, at.Y+0.2*size), 0.34*size, 0.3*size)),
			oval(around(pt(at.X+0.2*size, at.Y+0.26*size), 0.42*size, 0.4*size)))
	}
	p.fill(faint(white, 0.5), puffs...)
}
