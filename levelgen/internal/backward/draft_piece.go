package backward

import (
	"cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
)

// addApproach claims, for the pickup that was just laid, that it can be walked to from as far as the next piece's thing.
func (d *draft) addApproach(next *piece) {
	taking := d.LastSegment()
	taking.Approach = taking.Entry.Rect
	taking.Approach.X1 = physics.Pixels(d.RoundDown(next.x - d.Body.HalfWidth - d.Margin - px))
}

// lay adds a piece's ground, its shapes and its segments.
func (d *draft) lay(p *piece, site *challenges.Site) {
	d.EndRoadsAt(site.Ground[0].X)
	d.addBuffer(p, site)
	if p.setPiece != nil {
		d.laySetPiece(p)
		return
	}
	d.addWayBack(p)
	// A pickup can be skipped, and may be needed later.
	d.NeedsWayBack = d.NeedsWayBack || p.isPickup()
	if p.isJump() {
		plan := d.survey.attackSpec(p.Thing)
		first := len(d.Shapes)
		if _, avoided := plannedObstacles[p.Kind]; avoided {
			plan = challenges.Spec{}
		}
		d.AddSite(site, &plan)
		d.nameShapesFrom(first, p.Name)
		d.LastSegment().Name = p.Name
		d.AddCoins(site)
		return
	}
	d.NoteFlight(site.Ground[0].X, site.Ground.End().X, max(site.Crest, d.Ground.End().Y))
	d.Ground = d.Ground.Through(site.Ground...)
	d.addShapes(p, site)
	switch {
	case p.isPickup():
		d.AddSegment(cert.Move, "stop", build.RunTo(site.Jump), cert.Phase{Until: cert.Rest})
		// The tick with nothing held lets go of any jump that came before.
		taking := d.AddSegment(cert.Move, p.Name, cert.Phase{Until: cert.Ticks, At: 1}, cert.Phase{Hold: "J", Until: cert.Grounded}, d.speedUp(p.after))
		y := d.Ground.End().Y
		taking.Entry.Rect = physics.Rect{X0: site.Window[0], Y0: y, X1: site.Window[1], Y1: y}.Pixels()
		taking.Takes = []string{d.ids[p.Thing]}
	case site.RunTo != 0:
		d.AddSegment(cert.Move, p.Name, build.RunTo(site.RunTo))
	}
}

// addShapes adds the shapes of a piece, with what they do.
func (d *draft) addShapes(p *piece, site *challenges.Site) {
	shapes := site.Shapes
	if p.leaving {
		shapes = []challenges.Shape{d.zoneUpTo(p)}
	}
	for _, fitted := range shapes {
		if fitted.Kind == level.Door {
			// It reaches out of the level, so that no jump clears it.
			fitted.Points = challenges.Corners(fitted.Points[0].X, fitted.Points[0].Y, fitted.Points[2].X, d.RoundUp(d.Height+d.HighestFlight()))
		}
		shape := d.AddFitted(fitted)
		shape.Origin = p.Name
		d.ids[p.Thing] = shape.ID
		shape.Required = fitted.Kind == level.Target
		shape.Harmful = p.Kind == kindEnemy
		effect := cmp.Or(p.entry, p).effect
		if effect != (level.Effect{}) {
			shape.Effect = &effect
		}
		if p.key != nil {
			shape.Key = d.ids[p.key.Thing]
		}
	}
}

// nameShapesFrom gives the shapes from an index on the name of the thing that they stand for.
func (d *draft) nameShapesFrom(first int, name string) {
	for i := first; i < len(d.Shapes); i++ {
		d.Shapes[i].Origin = name
	}
}

// zoneUpTo returns the zone that ends at an edge. It is no higher than the flights in it, since a gate must hold for a player who flies anywhere there.
func (d *draft) zoneUpTo(edge *piece) challenges.Shape {
	x0 := edge.entry.x
	j := cmp.Or(edge.before, d.Jumper)
	top := max(d.Flying.Highest(x0, edge.x), d.Ground.End().Y+j.Rise)
	for _, p := range d.Ground {
		if p.X >= x0 {
			top = max(top, p.Y+j.Rise)
		}
	}
	return challenges.Box(level.Zone, "feather", physics.Rect{X0: x0, X1: edge.x, Y1: d.RoundUp(top + d.Body.Height + d.Share(15))})
}

// addBuffer notes a site's buffer zone. The flag has none, and nor has the edge of a zone that leaves the speed alone.
func (d *draft) addBuffer(p *piece, site *challenges.Site) {
	if p.Kind != kindFlag && (p.Kind != kindZone || site.RunTo != 0) && p.fits {
		d.zones = append(d.zones, Buffer{p.Name, d.boundsOf(site).Pixels()})
	}
}

// boundsOf returns a rectangle around a site's ground, its flights and what it passes over.
func (d *draft) boundsOf(site *challenges.Site) physics.Rect {
	first := site.Ground[0]
	last := site.Ground.End()
	top := max(site.Crest, first.Y, last.Y)
	for _, fitted := range site.Shapes {
		if fitted.Kind != level.Door {
			top = max(top, fitted.Points[len(fitted.Points)-1].Y-d.Body.Height)
		}
	}
	return physics.Rect{X0: first.X, Y0: min(first.Y, last.Y), X1: last.X, Y1: d.RoundUp(top + d.Body.Height)}
}
