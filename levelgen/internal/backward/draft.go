package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// A filling says what goes between the pieces of a plan.
type filling uint8

const (
	noFilling    filling = iota
	levelFilling         // groups on level ground, with no side routes
	fullFilling
)

// longestWalkBack is how many jumps' length of ground is left empty between a pickup and the thing that needs it.
const longestWalkBack = 6

// A draft is a builder that follows a survey.
type draft struct {
	*build.Builder
	survey *survey
	zones  []Buffer
	// gates holds the claims that are worth trying for the needs.
	needs []draftNeed
	gates []cert.Gate
	// ends counts the segments up to the end of each piece.
	ends []int
	// ids names the shape of each pickup and zone.
	ids map[*Thing]string
}

// A draftNeed is a need, and the gate that would prove it.
type draftNeed struct {
	Need
	giver       *Thing
	claim       cert.Gate
	worthTrying bool
}

// buffers lists the buffer zones back from the goal.
func (d *draft) buffers() []Buffer {
	zones := append([]Buffer{}, d.zones...)
	slices.Reverse(zones)
	return zones
}

// report lists the needs back from the goal, given the gates that the checker accepted.
func (d *draft) report(gates []cert.Gate) []Need {
	needs := []Need{}
	for _, n := range slices.Backward(d.needs) {
		n.Gate = slices.ContainsFunc(gates, func(g cert.Gate) bool { return g.Node == n.claim.Node && g.Needs == n.claim.Needs })
		n.Retry = n.Gate && n.claim.Retry
		needs = append(needs, n.Need)
	}
	return needs
}

func (s *survey) newDraft(seed uint64, filling filling) *draft {
	frame, cfg := *s.Space, *s.Config
	frame.Config, frame.Length = &cfg, s.goal().end()+s.FinishLength
	for _, p := range s.pieces {
		frame.Length = max(frame.Length, p.end()+s.FinishLength)
	}
	if filling != fullFilling {
		cfg.Level.Relief, cfg.Level.SideRoutes, frame.Steepest, frame.SteepestJump = 0, 0, 0, 0
	}
	return &draft{Builder: build.New(&frame, seed), survey: s, ids: map[*Thing]string{}}
}

// windows works back from the goal, and gives each jump the widest window, up to what
// the difficulty asks for, that leaves room for the pieces on either side.
func (s *survey) windows() []challenges.Site {
	sites, next := make([]challenges.Site, len(s.pieces)), s.goal().end()
	for i, p := range slices.Backward(s.pieces) {
		previous := s.startRoom()
		if sites[i] = p.site; i > 0 {
			previous = s.pieces[i-1].end()
		}
		for window := s.plannedWindow(p.before, p.x); p.isJump() && window > p.before.NarrowestWindow(); window -= challenges.Tick / 2 {
			if site, ok := s.siteOf(p, p.before, window); ok && p.x+site.Ground[0].X >= previous && p.x+site.Ground.End().X <= next && s.topOf(&site) <= s.topOf(&p.site) {
				sites[i] = site
				break
			}
		}
		next = p.x + sites[i].Ground[0].X
	}
	return sites
}

// build lays out a survey that has no conflicts.
func (s *survey) build(seed uint64, filling filling) *draft {
	d, sites := s.newDraft(seed, filling), s.windows()
	frame := d.Space
	for i, p := range s.pieces {
		d.Space = frame.WithPlayer(p.before)
		low, high := s.heights(i)
		d.LowestGround, d.HighestGround, d.Limit = low, max(min(high, d.HighestGround), low), p.x+sites[i].Ground[0].X
		walkBack := i > 0 && s.walksBack(s.pieces[i-1], p)
		fills := filling != noFilling && !walkBack && d.Weights != [rhythm.IdeaCount]int64{}
		if i == 0 {
			d.layStartRegion(fills && d.Limit > d.RunUpEnd()+2*d.Span)
		}
		if d.HighestGround = max(d.HighestGround, d.Ground.End().Y); fills {
			d.fill(i > 0)
		}
		d.Ground = d.Ground.To(d.Limit, 0)
		site := sites[i].Moved(physics.Vec{X: p.x, Y: d.Ground.End().Y})
		if walkBack {
			d.addApproach(p)
			// The gate is claimed for the segment that begins beside it.
			if x := d.Limit - d.Overrun() - d.Body.HalfWidth; x > s.pieces[i-1].end() {
				d.AddSegment(cert.Move, "rest", build.RunTo(d.RoundDown(x)))
			}
		}
		if d.lay(p, &site); p.after != p.before {
			d.ChangePlayer(p.after)
		}
		d.ends = append(d.ends, len(d.Segments))
		for _, giver := range s.needs(p) {
			gate := cert.Gate{Node: len(d.Segments) - 1, Retry: walkBack && giver == s.pieces[i-1]}
			d.needs = append(d.needs, draftNeed{Need{Thing: p.Name, Needs: giver.Name}, giver.Thing, gate, s.mayGate(p, giver)})
		}
	}
	// A zone gets its shape only where it ends.
	for i := range d.needs {
		n := &d.needs[i]
		if n.claim.Needs = d.ids[n.giver]; n.worthTrying {
			d.gates = append(d.gates, n.claim)
		}
	}
	d.Space = frame
	d.LayRemainder()
	return d
}

// walksBack reports whether the ground from a pickup to the next piece is kept empty, for a player who skipped it to go back.
func (s *survey) walksBack(pickup, p *piece) bool {
	return pickup.isPickup() && slices.Contains(s.needs(p), pickup) && p.begin()-pickup.end() <= longestWalkBack*s.Span
}

// layStartRegion lays level ground, and begins the witness from all of it that leaves room for a run-up.
func (d *draft) layStartRegion(fills bool) {
	y := d.RoundDown(d.WantedHeight(0))
	d.Ground = challenges.Ground{{Y: y}}.To(pick(fills, max(d.RunUpEnd(), d.survey.startRoom()), d.Limit), 0)
	region := d.survey.startBefore(d.Ground.End())
	d.Start = physics.Vec{X: min(max(d.StartX, region.X0), region.X1), Y: y}
	d.AddSegment(cert.Move, "start", d.speedUp(d.Jumper)).Entry.Rect = region.Pixels()
}

// startBefore returns the ground from which a player at rest is at top speed by a point.
func (s *survey) startBefore(at physics.Vec) physics.Rect {
	return physics.Rect{X0: s.RoundUp(s.Body.HalfWidth + px), Y0: at.Y, X1: at.X - s.lead(), Y1: at.Y}
}

func (d *draft) speedUp(j *challenges.Jumper) cert.Phase {
	return cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: j.Body.PixelsPerSecond(j.Body.Run)}
}

// fill plays the generator's groups up to the limit.
func (d *draft) fill(restFirst bool) {
	d.FillGroups(restFirst)
	// A slope that is too short to see would look like a mistake.
	if d.Ground.End().X+d.Span/4 < d.Limit {
		d.LayEasyGround(d.Limit)
	}
}

// addApproach claims, for the pickup that was just laid, that it can be walked to from as far as the next piece's thing.
func (d *draft) addApproach(next *piece) {
	taking := d.LastSegment()
	taking.Approach = taking.Entry.Rect
	taking.Approach.X1 = physics.Pixels(d.RoundDown(next.x - d.Body.HalfWidth - d.Margin - px))
}

// lay adds a piece's ground, its shapes and its segments.
func (d *draft) lay(p *piece, site *challenges.Site) {
	d.Attacks = append(d.Attacks, site.Ground[0].X)
	if d.addBuffer(p, site); p.setPiece != nil {
		d.laySetPiece(p)
		return
	}
	d.addWayBack(p)
	// A pickup can be skipped, and may be needed later.
	d.NeedsWayBack = d.NeedsWayBack || p.isPickup()
	if p.isJump() {
		plan, first := d.survey.attackSpec(p.Thing), len(d.Shapes)
		if _, avoided := plannedObstacles[p.Kind]; avoided {
			plan = challenges.Spec{}
		}
		d.AddSite(site, &plan)
		d.nameShapesFrom(first, p.Name)
		d.LastSegment().Name = p.Name
		d.AddArc(site)
		return
	}
	d.NoteFlight(site.Ground[0].X, site.Ground.End().X, max(site.Crest, d.Ground.End().Y))
	d.Ground = d.Ground.Through(site.Ground...)
	d.addThings(p, site)
	switch {
	case p.isPickup():
		d.AddSegment(cert.Move, "stop", build.RunTo(site.Jump), cert.Phase{Until: cert.Rest})
		// The tick with nothing held lets go of any jump that came before.
		taking := d.AddSegment(cert.Move, p.Name, cert.Phase{Until: cert.Ticks, At: 1}, cert.Phase{Hold: "J", Until: cert.Grounded}, d.speedUp(p.after))
		y := d.Ground.End().Y
		taking.Entry.Rect, taking.Takes = physics.Rect{X0: site.Window[0], Y0: y, X1: site.Window[1], Y1: y}.Pixels(), []string{d.ids[p.Thing]}
	case site.RunTo != 0:
		d.AddSegment(cert.Move, p.Name, build.RunTo(site.RunTo))
	}
}

// addThings adds the shapes of a piece, with what they do.
func (d *draft) addThings(p *piece, site *challenges.Site) {
	things := site.Shapes
	if p.leaving {
		things = []challenges.Shape{d.zoneUpTo(p)}
	}
	for _, thing := range things {
		if thing.Kind == level.Door {
			// It reaches out of the level, so that no jump clears it.
			thing.Points = challenges.Corners(thing.Points[0].X, thing.Points[0].Y, thing.Points[2].X, d.RoundUp(d.Height+d.HighestFlight()))
		}
		shape := d.AddFitted(thing)
		shape.Origin, d.ids[p.Thing] = p.Name, shape.ID
		shape.Required, shape.Harmful = thing.Kind == level.Target, p.Kind == kindEnemy
		if effect := cmp.Or(p.entry, p).effect; effect != (level.Effect{}) {
			shape.Effect = &effect
		}
		if p.key != nil {
			shape.Key = d.ids[p.key.Thing]
		}
	}
}

// zoneUpTo returns the zone that ends at an edge. It is no higher than the flights in it, since a gate must hold for a player who flies anywhere there.
func (d *draft) zoneUpTo(edge *piece) challenges.Shape {
	x0, j := edge.entry.x, cmp.Or(edge.before, d.Jumper)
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
	first, last := site.Ground[0], site.Ground.End()
	top := max(site.Crest, first.Y, last.Y)
	for _, thing := range site.Shapes {
		if thing.Kind != level.Door {
			top = max(top, thing.Points[len(thing.Points)-1].Y-d.Body.Height)
		}
	}
	return physics.Rect{X0: first.X, Y0: min(first.Y, last.Y), X1: last.X, Y1: d.RoundUp(top + d.Body.Height)}
}

// nameShapesFrom gives the shapes from an index on the name of the thing that they stand for.
func (d *draft) nameShapesFrom(first int, name string) {
	for i := first; i < len(d.Shapes); i++ {
		d.Shapes[i].Origin = name
	}
}
