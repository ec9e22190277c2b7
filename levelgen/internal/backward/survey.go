package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A survey is a plan's pieces from left to right, measured against the player. The last is the goal.
type survey struct {
	// The stage is the plain player's, with the room overhead that the ablest one needs.
	*space.Space
	plain  space.Space
	pieces []*piece
	// things holds the plan's things and then its goal.
	things []Thing
	// asked is the length of the level if the goal has no place of its own.
	asked float64
}

func newSurvey(plan *Plan) (*survey, error) {
	s := &survey{things: plan.named(), asked: plan.Level.Length}
	if err := s.setSpace(plan.Config); err != nil {
		return nil, err
	}
	// A zone is cut short, in the order, where the next one begins. The two then overlap like any other pieces.
	order := map[*piece]int64{}
	var zones []*piece
	for i := range plan.Things {
		p := &piece{Thing: &s.things[i], x: s.units(s.things[i].X)}
		if s.pieces, order[p] = append(s.pieces, p), 2*p.x; p.Kind == kindZone {
			zones = append(zones, p)
		}
	}
	slices.SortStableFunc(zones, func(a, b *piece) int { return cmp.Compare(a.x, b.x) })
	for i, zone := range zones {
		edge := &piece{Thing: zone.Thing, x: zone.x + s.units(zone.Width), leaving: true, entry: zone}
		if order[edge] = 2 * edge.x; i+1 < len(zones) {
			order[zones[i+1]] = max(order[zones[i+1]], order[zone]+2)
			order[edge] = min(order[edge], order[zones[i+1]]-1)
		}
		s.pieces, order[edge] = append(s.pieces, edge), max(order[edge], order[zone])
	}
	slices.SortStableFunc(s.pieces, func(a, b *piece) int { return cmp.Compare(order[a], order[b]) })
	s.pieces = append(s.pieces, &piece{Thing: &s.things[len(plan.Things)], x: s.units(plan.Goal.X)})
	s.measure()
	return s, nil
}

func (s *survey) setSpace(cfg settings.Config) error {
	// The goal sets the length, and a level that is too short is a conflict that can be mended.
	cfg.Level.Length = level.MaxSize
	plain, err := space.New(&cfg)
	if err == nil {
		s.Space, s.plain = plain, *plain
	}
	return err
}

func (s *survey) goal() *piece { return s.pieces[len(s.pieces)-1] }

// jumperWith returns the player under some effects, or nil if they then cannot jump.
func (s *survey) jumperWith(effects ...level.Effect) *challenges.Jumper {
	j, jumps := s.plain.Jumper, true
	for _, e := range effects {
		j, jumps = j.With(e)
	}
	if !jumps || j.Body.Run < s.plain.Body.Run/8 || j.Body.AirJumps > build.MostAirJumps {
		return nil
	}
	return j
}

// effectsOf lists the effects of the pieces, but for one.
func effectsOf(held []*piece, but *piece) (effects []level.Effect) {
	for _, p := range held {
		if p != but {
			effects = append(effects, p.effect)
		}
	}
	return effects
}

// heldAfter returns what acts on the player beyond the piece, given what did before it.
func (p *piece) heldAfter(held []*piece) []*piece {
	held = slices.Clone(held)
	zone := slices.IndexFunc(held, func(h *piece) bool { return h.Kind == kindZone })
	switch {
	case p.leaving && zone >= 0:
		return held[:zone]
	case p.leaving || p.Kind != kindPowerUp && p.Kind != kindZone:
		return held
	case zone >= 0:
		return slices.Insert(held, zone, p)
	}
	return append(held, p)
}

// measure follows the player along the pieces, and finds each one's least site.
func (s *survey) measure() {
	frame := s.plain
	s.Space, frame.Length = &frame, max(s.goal().x, px)
	floats := s.goal().X == 0
	if floats {
		frame.Length = s.units(s.asked)
		s.goal().x = frame.Length
	}
	var held, keys []*piece
	j := s.plain.Jumper
	for i, p := range s.pieces {
		p.held, p.before, p.after, p.effect, p.key, p.tap = held, j, j, p.Effect, nil, 0
		if p.Kind == kindPowerUp || p.Kind == kindZone {
			if p.effect == (level.Effect{}) && !p.leaving {
				p.effect = s.reward(i)
			}
			held = p.heldAfter(held)
			j = s.jumperWith(effectsOf(held, nil)...)
			p.after = j
		}
		for _, key := range keys {
			if p.Kind == kindDoor && (p.Key == "" || p.Key == key.Name) {
				p.key = key
			}
		}
		if zone := len(p.held) - 1; p.isPickup() && zone >= 0 && p.held[zone].Kind == kindZone {
			if outside := s.jumperWith(effectsOf(p.held[:zone], nil)...); outside != nil {
				p.tap = outside.Body.Tap(int(s.Slack))
			}
		}
		s.chooseSetPiece(i)
		if p.site, p.fits = s.siteOf(p, p.before, 0); p.rejection != "" {
			p.fits = false
		}
		if p.Kind == kindKey {
			keys = append(keys, p)
		}
	}
	if s.makeHeadroom(); floats {
		s.goal().x -= s.goal().end() + s.FinishLength - s.Length
	}
}

// makeHeadroom lowers the stage by as much as all the helpful effects together add to a flight.
func (s *survey) makeHeadroom() {
	ablest, best := s.plain.Body, physics.Effect{Gravity: whole}
	for _, p := range s.pieces {
		e := ablest.NewEffect(&p.effect)
		help := physics.Effect{Jump: max(e.Jump, 0), Run: max(e.Run, 0), Gravity: min(e.Gravity, whole), AirJumps: e.AirJumps}
		if p.Kind == kindPowerUp {
			ablest = ablest.With(&help)
		} else {
			best = physics.Effect{Jump: max(best.Jump, help.Jump), Run: max(best.Run, help.Run), Gravity: min(best.Gravity, help.Gravity)}
		}
	}
	ablest = ablest.With(&best)
	ablest.AirJumps, ablest.ExtraJumps = ablest.AirJumps+ablest.ExtraJumps, 0
	s.MakeRoom(s.Jumper, ablest)
}

// heights returns the range of heights that the ground may have before a piece, for it and all after it to have room.
func (s *survey) heights(from int) (low, high int64) {
	var ground, lowest, highest int64
	for _, p := range s.pieces[from:] {
		if highest = max(highest, ground+s.topOf(&p.site)); p.setPiece != nil {
			highest = max(highest, ground+p.setPiece.Stands)
		}
		ground += p.site.Ground.End().Y
		lowest, highest = min(lowest, ground), max(highest, ground)
	}
	return s.LowestGround - lowest, s.RoundDown(s.HighestStand - highest)
}

// topOf returns the height of the highest thing in a site that can be stood on or bounced from.
func (s *survey) topOf(site *challenges.Site) (top int64) {
	for _, thing := range site.Shapes {
		if s.CanBear(thing.Kind) {
			top = max(top, thing.Points[len(thing.Points)-1].Y)
		}
	}
	return top
}

// startRoom is the least level ground before the first buffer zone: for a start a tap wide, and the run-up from it.
func (s *survey) startRoom() int64 {
	return s.RoundUp(s.Body.HalfWidth+px) + s.RoundUp(s.Body.Tap(int(s.Slack))) + s.lead()
}

// lead is how far the player may run from rest before the next segment can begin.
func (s *survey) lead() int64 { return s.RoundUp(s.RunUp() + s.Overrun() + s.Body.HalfWidth) }

func (s *survey) passes(p *piece, effects []level.Effect) bool {
	_, ok := s.siteOf(p, s.jumperWith(effects...), 0)
	return ok
}

// reward works out the effect of a power-up or a zone that has none: the least with which the player passes, with
// all the slack and margin, every jump before the zone ends or another such thing can help.
func (s *survey) reward(index int) level.Effect {
	giver := s.pieces[index]
	boost := giver.boost()
	held, need := giver.heldAfter(giver.held), 0
	for _, p := range s.pieces[index+1:] {
		if p.Thing == giver.Thing || p.Kind == kindPowerUp || p.Kind == kindZone && p.Effect == (level.Effect{}) && !p.leaving {
			break
		}
		if p.effect = p.Effect; p.isJump() {
			steps, _ := build.LeastSteps(boost.Most(&s.Config.Player), func(steps int) bool {
				giver.effect = boost.Effect(steps)
				return s.passes(p, effectsOf(held, nil))
			})
			need = max(need, steps)
		}
		held = p.heldAfter(held)
	}
	// One that nothing needs is a small treat.
	return boost.Effect(cmp.Or(need, max(boost.Most(&s.Config.Player)/10, 1)))
}

// needs returns the key, or the power-ups and the zone, without any one of which the piece has no proof.
func (s *survey) needs(p *piece) (needed []*piece) {
	if p.key != nil {
		return []*piece{p.key}
	}
	for _, giver := range p.held {
		if p.isJump() && !s.passesWithout(p, giver, false) {
			needed = append(needed, giver)
		}
	}
	return needed
}

// mayGate reports whether it is worth asking the checker to show that no input passes a piece without its giver.
func (s *survey) mayGate(p, giver *piece) bool {
	if _, attacked := plannedAttacks[p.Kind]; !attacked {
		return giver == p.key || !s.passesWithout(p, giver, true)
	}
	// A target that the feet can get above can be landed on somehow.
	j := s.jumperWith(effectsOf(p.held, giver)...)
	return j == nil || slices.ContainsFunc(p.site.Shapes, func(t challenges.Shape) bool {
		return t.Kind == level.Target && t.Points[len(t.Points)-1].Y > j.Rise*int64(1+j.Body.AirJumps)
	})
}

// passesWithout reports whether a player who lacks one effect passes a piece. A perfect one is never late or out of place.
func (s *survey) passesWithout(p, giver *piece, perfect bool) bool {
	// What was fitted to the abler player stays that large.
	sized, fixed := *p.Thing, *p
	if _, ok := plannedObstacles[p.Kind]; ok {
		g := s.obstacleOf(p, p.before)
		sized.Width, sized.Height = physics.Pixels(g.Width), physics.Pixels(g.Height+g.Step)
	}
	fixed.Thing = &sized
	j := s.jumperWith(effectsOf(p.held, giver)...)
	if j != nil && perfect {
		exact := *j
		exact.Slack, exact.Margin, j = 0, 0, &exact
	}
	_, ok := s.siteOf(&fixed, j, 0)
	return ok
}
