package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A crust is a stretch of terrain whose top is open to the air. Under each
// point of top is a point of base, where the solid ends.
type crust struct{ top, base path }

// isMasonry reports whether a solid is drawn as a thing of its own, and not as part of the terrain.
func isMasonry(s *level.Shape) bool {
	return s.Look == "block" || s.Look == "pillar" || s.Look == "tower" || s.Look == "beam"
}

func isTerrain(s *level.Shape) bool { return s.Kind == level.Solid && !isMasonry(s) && s.Motion == nil }

func isLava(s *level.Shape) bool {
	return s.Kind == level.Hazard && s.Look == "lava" && s.Motion == nil && s.Roams == nil
}

// survey finds the terrain's crusts. Solids may abut and overlap, so it asks
// the physics where a mere speck could stand. Terrain too intricate for that has none.
func survey(l *level.Level, shapes []level.Shape) []crust {
	world := speckWorld(l, shapes, func(s *level.Shape) bool {
		// Lava counts, so that nothing grows under it. It is drawn over its own crust.
		return isLava(s) || isTerrain(s)
	})
	if world == nil {
		return nil
	}
	// Nothing grows on a roof, or on the rock that hangs in it.
	var roofs []rect
	for i := range shapes {
		if shapes[i].Ceiling {
			roofs = append(roofs, part(shapes[i].Bounds(), 0, 1, 1, 1))
		}
	}
	return slices.DeleteFunc(crustsOf(world.Slabs), func(c crust) bool {
		top := grown(bounds(c.top), 0.5)
		return !c.slopes() && slices.ContainsFunc(roofs, func(roof rect) bool { return meets(top, roof) })
	})
}

// speckWorld returns a world in which some shapes are solid and the player is a speck, or nil if it is too intricate.
func speckWorld(l *level.Level, shapes []level.Shape, isSolid func(*level.Shape) bool) *physics.World {
	bare := level.Level{Width: l.Width, Height: l.Height, Start: pt(0, level.MaxSize+1)}
	for i := range shapes {
		if isSolid(&shapes[i]) {
			bare.Shapes = append(bare.Shapes, level.Shape{Kind: level.Solid, Points: shapes[i].Points})
		}
	}
	speck := level.DefaultPlayer()
	speck.Width, speck.Height = 1.0/16, 1.0/16
	world, err := physics.NewWorld(&bare, &speck)
	if err != nil {
		return nil
	}
	return world
}

// crustsOf joins the floors of neighbouring slabs wherever they meet.
func crustsOf(slabs []physics.Slab) []crust {
	var crusts []crust
	// ends holds the crusts that reach the slab in hand, from the bottom up.
	var ends, next []int
	for _, slab := range slabs {
		across := func(line physics.Line) path {
			return path{pixels(slab.X0, line.Height(slab.X0)), pixels(slab.X1, line.Height(slab.X1))}
		}
		for i := 1; i < len(slab.Layers); i++ {
			top := across(slab.Layers[i].Floor)
			base := across(slab.Layers[i-1].Ceiling)
			gap := func(c int) float64 { return top[0].Y - crusts[c].top[len(crusts[c].top)-1].Y }
			for len(ends) > 0 && gap(ends[0]) > 0.1 {
				ends = ends[1:]
			}
			c := len(crusts)
			if len(ends) > 0 && gap(ends[0]) > -0.1 {
				c = ends[0]
				ends = ends[1:]
			} else {
				crusts = append(crusts, crust{})
			}
			crusts[c].top = append(crusts[c].top, top...)
			crusts[c].base = append(crusts[c].base, base...)
			next = append(next, c)
		}
		ends, next = next, nil
	}
	return crusts
}

func pixels(x, y int64) point { return pt(physics.Pixels(x), physics.Pixels(y)) }

func (c crust) slopes() bool {
	b := bounds(c.top)
	return b.Y1-b.Y0 > 0.5
}

// stratum returns the part of the crust within a depth of its top.
func (c crust) stratum(depth float64) path {
	var under path
	spare := func(i int) float64 { return c.top[i].Y - depth - c.base[i].Y }
	for i, p := range c.top {
		if i > 0 && (spare(i-1) < 0) != (spare(i) < 0) {
			under = append(under, between(c.base[i-1], c.base[i], spare(i-1)/(spare(i-1)-spare(i))))
		}
		under = append(under, pt(p.X, max(p.Y-depth, c.base[i].Y)))
	}
	return ribbon(c.top, under)
}

// drawTerrain fills the solids as one, so that no seam shows between tiles.
// The depths of its strata are so many grains.
func drawTerrain(p *pen, t *theme, shapes []level.Shape, crusts []crust, grain float64) {
	var mass, thin, soil, shadow, lit []path
	for i := range shapes {
		s := &shapes[i]
		if !isTerrain(s) {
			continue
		}
		mass = append(mass, anticlockwise(s.Points))
		b := s.Bounds()
		if len(s.Points) == 2 || min(b.X1-b.X0, b.Y1-b.Y0) < p.dot {
			thin = append(thin, closed(s.Points))
		}
	}
	for i := range crusts {
		soil = append(soil, crusts[i].stratum(24*grain))
		shadow = append(shadow, crusts[i].stratum(8*grain))
		lit = append(lit, crusts[i].stratum(5.5*grain))
	}
	p.fill(t.earth, mass...)
	p.stroke(t.earth, 2, thin...)
	p.fill(t.soil, soil...)
	p.fill(faint(ink, 0.25), shadow...)
	p.fill(t.lit, lit...)
	for i := range shapes {
		if shapes[i].Ceiling && isTerrain(&shapes[i]) {
			bands := underside(shapes[i].Points, 9*grain)
			p.fill(t.soil, slices.DeleteFunc(bands, func(band path) bool { return hasRockUnder(band, shapes) })...)
		}
	}
}

// hasRockUnder reports whether rock hangs from the whole of a band of a roof, and so hides that side of it.
func hasRockUnder(band path, shapes []level.Shape) bool {
	b := bounds(band)
	return slices.ContainsFunc(shapes, func(s level.Shape) bool {
		top := grown(part(s.Bounds(), 0, 1, 1, 1), 0.5)
		return isTerrain(&s) && !s.Ceiling && holds(top, pt(b.X0, b.Y0)) && holds(top, pt(b.X1, b.Y0))
	})
}

// underside returns a band inside each run of a polygon's sides that face down.
func underside(polygon path, depth float64) []path {
	var bands []path
	var run path
	roof := bounds(polygon).Y1
	outline := closed(anticlockwise(polygon))
	for i, p := range outline {
		run = append(run, p)
		if i+1 < len(outline) && outline[i+1].X > p.X {
			continue
		}
		if len(run) > 1 {
			inner := raised(run, depth)
			for j := range inner {
				inner[j].Y = min(inner[j].Y, roof)
			}
			bands = append(bands, ribbon(run, inner))
		}
		run = nil
	}
	return bands
}
