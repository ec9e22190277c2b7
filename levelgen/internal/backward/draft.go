package backward

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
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

// file writes the level down, without the gates, which are yet to be tried.
func (d *draft) file(seed uint64) *cert.File {
	laid := d.Draft(d.AllShapes())
	laid.Gates = nil
	return laid.File(d.Config, seed)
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
	room, cfg := *s.Space, *s.Config
	room.Config = &cfg
	room.Length = s.goal().end() + s.FinishLength
	for _, p := range s.pieces {
		room.Length = max(room.Length, p.end()+s.FinishLength)
	}
	if filling != fullFilling {
		cfg.Level.Relief = 0
		cfg.Level.SideRoutes = 0
		room.Steepest = 0
		room.SteepestJump = 0
	}
	b := build.New(&room, seed)
	b.Care = build.Checking
	if filling != fullFilling {
		b.Care = build.Plain
	}
	return &draft{Builder: b, survey: s, ids: map[*Thing]string{}}
}

// windows works back from the goal, and gives each jump the widest window, up to what
// the difficulty asks for, that leaves room for the pieces on either side.
func (s *survey) windows() []challenges.Site {
	sites := make([]challenges.Site, len(s.pieces))
	next := s.goal().end()
	for i, p := range slices.Backward(s.pieces) {
		previous := s.startRoom()
		sites[i] = p.site
		if i > 0 {
			previous = s.pieces[i-1].end()
		}
		for window := s.plannedWindow(p.before, p.x); p.isJump() && window > p.before.NarrowestWindow(); window -= challenges.Tick / 2 {
			site, ok := s.siteOf(p, p.before, window)
			if !ok {
				continue
			}
			between := p.x+site.Ground[0].X >= previous && p.x+site.Ground.End().X <= next
			if between && s.topOf(&site) <= s.topOf(&p.site) {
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
	d := s.newDraft(seed, filling)
	sites := s.windows()
	room := d.Space
	for i, p := range s.pieces {
		d.Space = room.WithPlayer(p.before)
		low, high := s.heights(i)
		d.LowestGround = low
		d.HighestGround = max(min(high, d.HighestGround), low)
		d.Limit = p.x + sites[i].Ground[0].X
		walkBack := i > 0 && s.walksBack(s.pieces[i-1], p)
		fills := filling != noFilling && !walkBack && d.Weights != [rhythm.IdeaCount]int64{}
		if i == 0 {
			d.layStartRegion(fills && d.Limit > d.RunUpEnd()+2*d.Span)
		}
		d.HighestGround = max(d.HighestGround, d.Ground.End().Y)
		if fills {
			d.fill(i > 0)
		}
		d.Ground = d.Ground.To(d.Limit, 0)
		site := sites[i].Moved(physics.Vec{X: p.x, Y: d.Ground.End().Y})
		if walkBack {
			d.addApproach(p)
			// The gate is claimed for the segment that begins beside it.
			x := d.Limit - d.Overrun() - d.Body.HalfWidth
			if x > s.pieces[i-1].end() {
				d.AddSegment(cert.Move, "rest", build.RunTo(d.RoundDown(x)))
			}
		}
		d.lay(p, &site)
		if p.after != p.before {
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
		n.claim.Needs = d.ids[n.giver]
		if n.worthTrying {
			d.gates = append(d.gates, n.claim)
		}
	}
	d.Space = room
	d.LayRemainder()
	return d
}

// walksBack reports whether the ground from a pickup to the next piece is kept empty, for a player who skipped it to go back.
func (s *survey) walksBack(pickup, p *piece) bool {
	return pickup.isPickup() && slices.Contains(s.needs(p), pickup) && p.begin()-pickup.end() <= longestWalkBack*s.Span
}

// layStartRegion lays level ground, and begins the witness from all of it that leaves room for a run-up.
func (d *draft) layStartRegion(fills bool) {
	y := d.CellDown(d.WantedHeight(0))
	flatTo := d.Limit
	if fills {
		flatTo = max(d.RunUpEnd(), d.survey.startRoom())
	}
	d.Ground = challenges.Ground{{Y: y}}.To(flatTo, 0)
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
